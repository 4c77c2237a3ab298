package sample

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
)

// swapRounds returns the length of a draw. What is left of the first graph
// falls about e-fold in a round, and half as fast if the graph is nearly nested.
func swapRounds(edges int64) int { return max(12, 1+int(math.Log1p(float64(edges)))) }

// Swapper draws graphs with the degrees of a given one, uniformly among all
// simple graphs that have them, one after another in the same memory. The zero
// value is ready.
//
// It swaps edges a–b, c–d for a–d, c–b, many at a time: two nodes a and c pool
// the neighbours that only one of them has, and deal them out again at random
// (a Curveball trade; Strona et al. 2014, Carstens et al. 2018). Which nodes
// trade never depends on the edges, and a trade that changes nothing counts
// like any other, so the uniform law is stationary. Single swaps between random
// edges have the same law, but nearly all fail in a dense or a nested graph.
type Swapper struct {
	label  []graph.Node // the nodes that have edges, by falling degree; elsewhere a node is its place here
	start  []uint32     // where each node's slots begin in ends
	ends   []swapEnd
	mark   []swapMark
	pool   []uint32     // the slots of a partner that are open to the trade
	degree []uint32     // by label
	place  []graph.Node // by label
	out    graph.Graph
}

// swapEnd is one end of an edge, in a slot of its node.
type swapEnd struct {
	other graph.Node
	twin  uint32 // the slot of the edge's other end
}

// swapMark tells how a node stands to the one whose turn it is.
type swapMark uint8

const (
	swapStranger  swapMark = iota
	swapNeighbour          // it may be handed over
	swapPinned             // a neighbour of both, or one of the two
)

// SwapBytes returns the memory that a Swapper takes for a graph.
func SwapBytes(nodes, edges float64) float64 { return 29*nodes + 20*edges }

// Draw returns a random graph in which every node has its degree in g. It holds
// until the next draw, which it may start. It takes max(12, ⌈ln edges⌉) rounds
// of O(nodes + edges) time, in each of which every node offers all its edges.
func (s *Swapper) Draw(g *graph.Graph, seed uint64) (*graph.Graph, error) {
	return s.draw(g, seed, swapRounds(g.Edges()))
}

func (s *Swapper) draw(g *graph.Graph, seed uint64, rounds int) (*graph.Graph, error) {
	if g.Edges() > math.MaxInt32 {
		return nil, fmt.Errorf("a graph of %d edges: swaps take at most %d", g.Edges(), math.MaxInt32)
	}
	if err := budget.CheckMemory("swapping edges", SwapBytes(float64(g.Nodes()), float64(g.Edges()))); err != nil {
		return nil, err
	}
	s.load(g)
	var random stream
	random.seed(seed, 0)
	for range rounds {
		s.round(&random)
	}
	s.out.HubsFirst = g.HubsFirst
	return s.store(), nil
}

// round gives each node a turn, in which it trades with a run of later nodes
// whose degrees add up to about its own. A turn takes O(degree) time.
func (s *Swapper) round(random *stream) {
	nodes := graph.Node(len(s.label))
	// Small nodes take their partners from where the last left off, which spares cache misses.
	stretch := uint32(min(512, len(s.ends)/512))
	var partner graph.Node
	var pickAt uint32
	var ownTwins, partnerTwins lookahead
	for a := graph.Node(0); a+1 < nodes; a++ {
		from, to := s.start[a], s.start[a+1]
		if from >= pickAt {
			partner, pickAt = s.anyAfter(random, a), from+min(stretch, math.MaxUint32-from)
		}
		ownTwins.reach(s.ends, from, to)
		for _, end := range s.ends[from:to] {
			s.mark[end.other] = swapNeighbour
		}
		s.mark[a] = swapPinned
		if to-from > a/8 { // a hub, which may have all the neighbours of any much smaller node
			s.trade(random, a, s.soonAfter(random, a))
		}
		for left, budget := nodes-a-1, int64(to-from); left > 0; left-- {
			if partner <= a || partner == nodes {
				partner = a + 1
			}
			partnerTwins.reach(s.ends, s.start[partner], s.start[partner+1])
			s.trade(random, a, partner)
			cost := int64(s.start[partner+1] - s.start[partner])
			partner++
			if budget -= cost; 2*budget <= cost {
				break
			}
		}
		for _, end := range s.ends[from:to] {
			s.mark[end.other] = swapStranger
		}
		s.mark[a] = swapStranger
	}
}

// anyAfter returns a node after a in proportion to its degree, as a plain swap would.
func (s *Swapper) anyAfter(random *stream, a graph.Node) graph.Node {
	first := s.start[a+1]
	slot := first + uint32(random.below(uint64(len(s.ends))-uint64(first)))
	return s.ends[s.ends[slot].twin].other
}

// soonAfter returns one of the next 1, 2, 4, … nodes after a, each half as often as the last.
func (s *Swapper) soonAfter(random *stream, a graph.Node) graph.Node {
	scale := uint64(1) << bits.TrailingZeros64(random.Uint64()|1<<32)
	return a + 1 + graph.Node(random.below(min(scale, uint64(len(s.label))-uint64(a)-1)))
}

// trade deals out again the neighbours that only one of a and c has. Those of a
// are marked, and it has no fewer than c.
func (s *Swapper) trade(random *stream, a, c graph.Node) {
	ends, mark := s.ends, s.mark
	row := ends[s.start[c]:s.start[c+1]]
	pool, open := s.pool[:len(row)], 0
	for i, end := range row { // without branches: a neighbour becomes pinned, and a stranger joins the pool
		m := mark[end.other]
		pool[open] = s.start[c] + uint32(i)
		open += int(0b001 >> m & 1)
		mark[end.other] = (m + 1) &^ 1
	}
	mark[c] *= 2 // pins a neighbour, as halving frees it
	pinned := open < len(row)

	// A partial Fisher–Yates shuffle of c's open slots and a's slots, which draws again on meeting a pinned one.
	first, size := s.start[a], uint64(s.start[a+1]-s.start[a])
	for open > 0 {
		choice := random.below(size + uint64(open))
		if choice >= size { // c keeps this one
			open--
			pool[choice-size] = pool[open]
			continue
		}
		mine := first + uint32(choice)
		given := ends[mine]
		if mark[given.other] == swapPinned {
			continue
		}
		open--
		theirs := pool[open]
		taken := ends[theirs]
		ends[mine], ends[theirs] = taken, given
		ends[taken.twin], ends[given.twin] = swapEnd{a, mine}, swapEnd{c, theirs}
		mark[taken.other], mark[given.other] = swapNeighbour, swapStranger
	}

	if pinned { // c's row still holds them
		for _, end := range row {
			mark[end.other] /= 2
		}
	}
	mark[a], mark[c] = swapPinned, mark[c]/2
}
