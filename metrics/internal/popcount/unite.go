package popcount

import "math/bits"

// Block is a set of 512 bits, which fills one cache line.
type Block = [BlockWords]uint64

// What Unite says of a set.
const (
	Full  = 1 // all its bits are set
	Grown = 2
)

// LinksAhead is how early a set is fetched. Unite reads so many links past the last row.
const LinksAhead = 32

// stride is the number of links between two checks for a full set.
const stride = 32

type uniter func(next, sets []Block, nodes []uint32, start []int64, links, weight []uint32, states []uint8, gained *Block)

// Unite sets next[v], for each of the nodes, to the union of sets[v] and the sets of its row,
// links[start[v]:start[v+1]], which must not be empty. It describes the i-th union in states[i], and
// sets each word of gained to Σ weight[v]·(new bits of v in that word). Nothing is checked.
func Unite(next, sets []Block, nodes []uint32, start []int64, links, weight []uint32, states []uint8, gained *Block) {
	fastestUniter(next, sets, nodes, start, links, weight, states, gained)
}

var fastestUniter = uniters()[0]

func unitePortable(next, sets []Block, nodes []uint32, start []int64, links, weight []uint32, states []uint8, gained *Block) {
	*gained = Block{}
	for i, v := range nodes {
		own, set := &sets[v], &next[v]
		row, full := links[start[v]:start[v+1]], false
		for from := own; len(row) > 0 && !full; from, row = set, row[min(stride, len(row)):] {
			full = include(set, from, sets, row[:min(stride, len(row))])
		}
		states[i] = 0
		if count(gained, set, own, uint64(weight[v])) {
			states[i] = Grown
		}
		if full {
			states[i] |= Full
		}
	}
}

// half is as much of a Block as stays in registers.
type half = [BlockWords / 2]uint64

// include makes set the union of from and the sets of the nodes, and tells whether that is full.
func include(set, from *Block, sets []Block, nodes []uint32) bool {
	all := uint64(1<<64 - 1)
	for word := 0; word < BlockWords; word += len(half{}) {
		h := (*half)(from[word:])
		a, b, c, d := h[0], h[1], h[2], h[3]
		for _, u := range nodes {
			h = (*half)(sets[u][word:])
			a, b, c, d = a|h[0], b|h[1], c|h[2], d|h[3]
		}
		h = (*half)(set[word:])
		h[0], h[1], h[2], h[3] = a, b, c, d
		all &= a & b & c & d
	}
	return all == 1<<64-1
}

// count adds weight to gained for each bit in which set differs from old, and tells whether there is any.
//
//go:noinline
func count(gained, set, old *Block, weight uint64) bool {
	var news uint64
	for word := range set {
		bit := set[word] ^ old[word]
		news |= bit
		gained[word] += weight * uint64(bits.OnesCount64(bit))
	}
	return news != 0
}
