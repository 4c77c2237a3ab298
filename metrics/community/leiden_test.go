package community

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/internal/testkit"
)

func detect(g *graph.Graph, resolution float64, seed int) [][]graph.Node {
	return testkit.Must(Leiden(g, LeidenOptions{Resolution: resolution, Seed: uint64(seed)}))
}

func checkPartition(t *testing.T, g *graph.Graph, communities [][]graph.Node) {
	t.Helper()
	if all := slices.Sorted(slices.Values(slices.Concat(communities...))); !slices.Equal(all, allInOne(g)[0]) {
		t.Fatalf("%v is no partition of %d nodes", communities, g.Nodes())
	}
	distance := testkit.Must(Evaluate(g, communities, Options{Scores: []Score{AvgDistance}})).Community[AvgDistance]
	for i, members := range communities {
		if len(members) != 1 && math.IsNaN(distance[i]) {
			t.Fatalf("%v is not connected", members)
		}
		if !slices.IsSorted(members) || i > 0 && len(members) > len(communities[i-1]) {
			t.Fatalf("%v is out of order", communities)
		}
	}
}

func TestLeidenGivesConnectedPartitions(t *testing.T) {
	checkPartition(t, new(graph.Graph), detect(new(graph.Graph), 1, 0))
	resolutions := []float64{5e-324, 0.01, 0.5, 1, 1, 1, 2, 10, 1000, math.MaxFloat64}
	for seed := range 300 {
		r := seeded(seed)
		nodes := 1 + r.IntN(120)
		g := uniform(r, nodes, r.IntN(3*nodes))
		if seed%3 == 0 {
			g = hubs(r, nodes, r.IntN(nodes))
		}
		checkPartition(t, g, detect(g, resolutions[seed%len(resolutions)], seed))
	}
}

// quality returns q − γP.
func (l literal) quality(label []int, resolution float64) (total float64) {
	for u := range label {
		for v := range label {
			if label[u] == label[v] {
				total += l.a[u][v] - resolution*l.k[u]*l.k[v]/(2*l.m)
			}
		}
	}
	return total / (2 * l.m)
}

// optimum tries every way to extend label, which uses count labels so far.
func (l literal) optimum(label []int, count int, resolution float64) float64 {
	if len(label) == len(l.k) {
		return l.quality(label, resolution)
	}
	most := math.Inf(-1)
	for next := range count + 1 {
		most = max(most, l.optimum(append(label, next), max(count, next+1), resolution))
	}
	return most
}

func TestLeidenFindsTheOptimumOfTinyGraphs(t *testing.T) {
	for seed := range 60 {
		g, resolution := uniform(seeded(seed), 8, 8+seed/3), []float64{0.5, 1, 2}[seed%3]
		label := make([]int, g.Nodes())
		for c, members := range detect(g, resolution, seed) {
			for _, v := range members {
				label[v] = c
			}
		}
		l := newLiteral(g)
		if got, want := l.quality(label, resolution), l.optimum(nil, 0, resolution); !near(got, want, 1e-12, 1) {
			t.Errorf("seed %d at resolution %v: %v, want %v", seed, resolution, got, want)
		}
	}
}

func TestResolutionSetsTheScale(t *testing.T) {
	const cliques, size = 40, 5
	g := build(cliques*size, func(link func(u, v int)) {
		for v := range cliques * size {
			link(v, (v+1)%(cliques*size))
			for u := v - v%size; u < v; u++ {
				link(u, v)
			}
		}
	})
	for resolution, want := range map[float64]int{1e-4: 1, 2: cliques, 1000: cliques * size} {
		if got := detect(g, resolution, 1); len(got) != want || len(got[0]) != g.Nodes()/want {
			t.Errorf("resolution %v: %d communities of up to %d nodes, want %d of one size", resolution, len(got), len(got[0]), want)
		}
	}
}

func TestLeidenReachesPlantedModularity(t *testing.T) {
	for seed, mixing := range []float64{0.05, 0.3, 0.5, 0.6, 0.72} {
		g, communities := planted(seeded(seed), 100, 100, 110_000, mixing)
		found := detect(g, 1, seed)
		checkPartition(t, g, found)
		if got, want := modularityOf(g, found), modularityOf(g, communities); got < want-0.002 {
			t.Errorf("mixing %v: modularity %v, and %v was planted", mixing, got, want)
		}
	}
}

// These are large enough for the short cuts. A random graph should come close to 0.97·⟨√k⟩/⟨k⟩ (Reichardt and Bornholdt).
func TestLeidenOnLargeGraphs(t *testing.T) {
	clearCut, communities := planted(seeded(1), 700, 100, 600_000, 0.01)
	for name, c := range map[string]struct {
		g     *graph.Graph
		least float64
	}{
		"random":    {uniform(seeded(1), 70_000, 525_000), 0.97 / math.Sqrt(15)},
		"sparse":    {uniform(seeded(1), 100_000, 300_000), 0.43}, // plain Leiden iterations end near 0.4285
		"clear-cut": {clearCut, modularityOf(clearCut, communities)},
	} {
		if got := modularityOf(c.g, detect(c.g, 1, 1)); got < c.least-1e-9 {
			t.Errorf("%s: modularity %v, want %v or more", name, got, c.least)
		}
	}
}

func TestLeidenDependsOnTheSeedAlone(t *testing.T) {
	for _, g := range []*graph.Graph{hubs(seeded(1), 8000, 20_000), uniform(seeded(2), 70_000, 525_000)} {
		want := testkit.Must(Leiden(g, LeidenOptions{Resolution: 1, Seed: 5, Threads: 1}))
		if got := testkit.Must(Leiden(g, LeidenOptions{Resolution: 1, Seed: 5, Threads: 5})); !reflect.DeepEqual(got, want) {
			t.Errorf("%d nodes: threads change the result", g.Nodes())
		}
		if reflect.DeepEqual(detect(g, 1, 6), want) {
			t.Errorf("%d nodes: two seeds give one result", g.Nodes())
		}
	}
}

func TestConnectSplitsCommunities(t *testing.T) {
	c := &climber{threads: 1, ties: make([]ties, 1), random: seeded(1)}
	l, linked := c.firstLevel(grid(7, 1))
	found, label := lookUp(nil, linked, []uint32{0, 1, 0, 0, 1, 1, 1}), make([]uint32, 7)
	c.connect(l, found)
	for i, v := range linked {
		label[v] = linked[found[i]]
	}
	if got, want := c.listed(label), [][]graph.Node{{4, 5, 6}, {2, 3}, {0}, {1}}; !reflect.DeepEqual(got, want) {
		t.Errorf("%v, want %v", got, want)
	}
}

func TestLeidenReportsProgress(t *testing.T) {
	var calls, last, end int64
	testkit.Must(Leiden(hubs(seeded(1), 500, 500), LeidenOptions{Resolution: 1, Progress: func(done, total int64) {
		if done <= last || done > total {
			t.Errorf("progress went from %d to %d of %d", last, done, total)
		}
		calls, last, end = calls+1, done, total
	}}))
	if calls < 10 || last != end {
		t.Errorf("%d calls ended at %d of %d", calls, last, end)
	}
}

func TestBadResolutionIsQuoted(t *testing.T) {
	for _, resolution := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		_, err := Leiden(ring(3), LeidenOptions{Resolution: resolution})
		if err == nil || !strings.Contains(err.Error(), fmt.Sprint("resolution = ", resolution)) {
			t.Errorf("resolution %v: error %v", resolution, err)
		}
	}
}
