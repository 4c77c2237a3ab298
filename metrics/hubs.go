package metrics

import (
	"math"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/metrics/internal/popcount"
)

// hubBlock is the number of nodes in one block of bits.
const hubBlock = 64 * popcount.BlockWords

// hubMatrix holds the links among the first nodes as a symmetric matrix of bits.
type hubMatrix struct {
	size   int // nodes; in a dense graph, all
	stride int // words in a row
	bits   []uint64
}

// mostHubs keeps a matrix of more than two blocks within four bytes an edge.
func mostHubs(g *graph.Graph) int {
	return max(2*hubBlock, int(math.Sqrt(32*float64(g.Edges()))))
}

// hubCount takes blocks of nodes while their rows are long enough for bits to beat lists.
func hubCount(g *graph.Graph) int {
	size := min(2*hubBlock, g.Nodes())
	for size < g.Nodes() {
		next := min(size+hubBlock, g.Nodes())
		meanRow := (g.Start[next] - g.Start[size]) / int64(next-size)
		if meanRow*128 < int64(next) || next > mostHubs(g) {
			break
		}
		size = next
	}
	return size
}

func (m *hubMatrix) fill(g *graph.Graph, threads budget.Threads) {
	m.size = hubCount(g)
	m.stride = (m.size + hubBlock - 1) / hubBlock * popcount.BlockWords
	bands := (m.size + 63) / 64
	m.bits = graph.Zeros(m.bits, 64*bands*m.stride)
	// A band of 64 rows writes its own squares and their mirror images, which no other band touches.
	threads.Each(bands, func(_, band int) {
		for v := 64 * band; v < min(64*band+64, m.size); v++ {
			setBits(m.bits[v*m.stride:], g.Earlier(graph.Node(v)))
		}
		for word := range band + 1 {
			var square [64]uint64
			var used uint64
			for i := range square {
				square[i] = m.bits[(64*band+i)*m.stride+word]
				used |= square[i]
			}
			if used == 0 {
				continue
			}
			transpose(&square)
			for i, bits := range &square {
				m.bits[(64*word+i)*m.stride+band] |= bits
			}
		}
	})
}

// setBits works from both halves of the list, since writes to one word wait for each other.
func setBits(set []uint64, nodes []graph.Node) {
	upper := nodes[len(nodes)/2:]
	for i, v := range upper {
		u := nodes[i]
		set[u/64] |= 1 << (u % 64)
		set[v/64] |= 1 << (v % 64)
	}
}

// transpose mirrors a square of bits, by swapping ever smaller blocks across the diagonal.
func transpose(square *[64]uint64) {
	for width, mask := 32, uint64(1<<32-1); width > 0; width, mask = width/2, mask^mask<<(width/2) {
		for i := 0; i < 64; i = (i + width + 1) &^ width {
			swap := (square[i]>>width ^ square[(i+width)%64]) & mask
			square[i] ^= swap << width
			square[(i+width)%64] ^= swap
		}
	}
}
