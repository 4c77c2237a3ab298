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
		*set = *own
		row, full := links[start[v]:start[v+1]], false
		for ; len(row) > 0 && !full; row = row[min(stride, len(row)):] {
			full = include(set, sets, row[:min(stride, len(row))])
		}
		var news uint64
		for word := range set {
			news |= set[word] ^ own[word]
			gained[word] += uint64(weight[v]) * uint64(bits.OnesCount64(set[word]^own[word]))
		}
		states[i] = 0
		if news != 0 {
			states[i] = Grown
		}
		if full {
			states[i] |= Full
		}
	}
}

// include adds the sets of the nodes to set, and tells whether that is full. Unlike an array, variables stay in registers.
func include(set *Block, sets []Block, nodes []uint32) bool {
	a, b, c, d, e, f, g, h := set[0], set[1], set[2], set[3], set[4], set[5], set[6], set[7]
	for _, u := range nodes {
		s := &sets[u]
		a, b, c, d, e, f, g, h = a|s[0], b|s[1], c|s[2], d|s[3], e|s[4], f|s[5], g|s[6], h|s[7]
	}
	*set = Block{a, b, c, d, e, f, g, h}
	return a&b&c&d&e&f&g&h == 1<<64-1
}
