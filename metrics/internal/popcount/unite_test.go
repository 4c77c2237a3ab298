package popcount

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestUnitersAgainstSingleBits(t *testing.T) {
	const size = 150
	random := rand.New(rand.NewPCG(1, 2))
	sets, weight, start := make([]Block, size), make([]uint32, size), []int64{0}
	var links, nodes []uint32
	for v := range uint32(size) {
		for word := range sets[v] {
			sets[v][word] = random.Uint64() & random.Uint64() & random.Uint64()
		}
		links = append(links, v) // alone, it adds nothing
		for range v / 2 * (v % 3) {
			links = append(links, random.Uint32N(size))
		}
		weight[v], start = random.Uint32(), append(start, int64(len(links)))
		if v%7 != 1 {
			nodes = append(nodes, v)
		}
	}
	want, wantStates, wantGained := make([]Block, size), make([]uint8, len(nodes)), Block{}
	for i, v := range nodes {
		wantStates[i] = Full
		for bit := range 64 * BlockWords {
			has := func(u uint32) bool { return sets[u][bit/64]>>(bit%64)&1 == 1 }
			if !slices.ContainsFunc(links[start[v]:start[v+1]], has) {
				wantStates[i] &^= Full
				continue
			}
			want[v][bit/64] |= 1 << (bit % 64)
			if !has(v) {
				wantStates[i] |= Grown
				wantGained[bit/64] += uint64(weight[v])
			}
		}
	}
	if !slices.Contains(wantStates, 0) || !slices.Contains(wantStates, Grown) || !slices.Contains(wantStates, Grown|Full) {
		t.Fatalf("a state is missing from %v", wantStates)
	}
	for i, unite := range uniters() {
		next, states, gained := make([]Block, size), make([]uint8, len(nodes)), Block{1}
		unite(next, sets, nodes, start, slices.Grow(links, LinksAhead), weight, states, &gained)
		if !slices.Equal(next, want) || !slices.Equal(states, wantStates) || gained != wantGained {
			t.Errorf("kernel %d: states %v and gains %v, want %v and %v", i, states, gained, wantStates, wantGained)
		}
	}
}
