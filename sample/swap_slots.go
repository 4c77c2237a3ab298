package sample

import (
	"fmt"
	"math"
	"sort"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
)

// layout is what swaps leave as it is. They number nodes by falling degree, and
// give each a row of slots, one for its end of each edge.
type layout struct {
	hubsFirst bool         // by label
	degree    []uint32     // by label
	rank      []graph.Node // by label
	start     []uint32     // where each node's slots begin; one more entry ends the last
	linked    graph.Node   // the number of nodes with an edge
	leg       []round
}

func (l *layout) slots(a graph.Node) uint32 { return l.start[a+1] - l.start[a] }

func (l *layout) slotsOf(nodes span) span { return span{l.start[nodes.from], l.start[nodes.to]} }

// owner returns the node that has a slot.
func (l *layout) owner(slot uint64) graph.Node {
	return graph.Node(sort.Search(int(l.linked), func(a int) bool { return uint64(l.start[a+1]) > slot }))
}

// edgeEnd is one end of an edge, in a slot of its node.
type edgeEnd struct {
	other graph.Node
	twin  uint32 // the slot of the edge's other end
}

// load fills the slots from g.
func (s *Swapper) load(g *graph.Graph) error {
	if g.Edges() > math.MaxInt32 {
		return fmt.Errorf("a graph of %d edges: swaps take at most %d", g.Edges(), math.MaxInt32)
	}
	if err := budget.CheckMemory("swapping edges", SwapBytes(float64(g.Nodes()), float64(g.Edges()))); err != nil {
		return err
	}
	l := &s.own
	l.degree, l.hubsFirst = g.Degrees(l.degree), g.HubsFirst
	l.rank = graph.RankByDegree(l.degree, l.rank)
	l.start, l.linked = graph.Zeros(l.start, g.Nodes()+1), 0
	for v, a := range l.rank {
		l.start[a] = l.degree[v]
		l.linked += min(l.degree[v], 1)
	}
	s.cursor = l.shuffleTies(s.cursor)
	for a := range l.rank { // slots fill from the back, so each start ends at its node's first one
		l.start[a+1] += l.start[a]
	}
	ends := graph.Resize(s.trader.ends, 2*len(g.Links))
	for v, row := range g.Rows() {
		for _, u := range row {
			a, b := l.rank[v], l.rank[u]
			l.start[a]--
			l.start[b]--
			ends[l.start[a]], ends[l.start[b]] = edgeEnd{b, l.start[b]}, edgeEnd{a, l.start[a]}
		}
	}
	s.trader.ends, l.leg = ends, l.appendLeg(l.leg[:0])
	return nil
}

// shuffleTies puts the nodes of each degree in an order of no meaning, while start
// holds the degrees. Else neighbours would often trade side by side, and stay close.
func (l *layout) shuffleTies(buffer []graph.Node) []graph.Node {
	var random stream
	random.seed(0, 0)
	shuffled, first := graph.Resize(buffer, len(l.rank)), 0
	for a := range shuffled {
		if shuffled[a] = graph.Node(a); l.start[a+1] != l.start[a] {
			shuffle(shuffled[first:a+1], &random)
			first = a + 1
		}
	}
	for v, a := range l.rank {
		l.rank[v] = shuffled[a]
	}
	return shuffled
}

// storeLabelled returns the graph in the slots, with the labels that load met.
func (s *Swapper) storeLabelled(l *layout) *graph.Graph {
	s.cursor = graph.Resize(s.cursor, len(l.rank))
	label := s.cursor
	for v, a := range l.rank {
		label[a] = graph.Node(v)
	}
	for i, end := range s.trader.ends {
		s.trader.ends[i].other = label[end.other]
	}
	s.out.HubsFirst = l.hubsFirst
	return s.store(l, func(v graph.Node) graph.Node { return l.rank[v] })
}

// store returns the graph in the slots, which it uses up. They name nodes as the result is to.
func (s *Swapper) store(l *layout, rank func(graph.Node) graph.Node) *graph.Graph {
	nodes, ends := len(l.rank), s.trader.ends
	start, cursor := graph.Zeros(s.out.Start, nodes+1), graph.Resize(s.cursor, nodes)
	for v := range graph.Node(nodes) { // moves the later neighbours to the front, without branches
		row, later := ends[l.start[rank(v)]:l.start[rank(v)+1]], 0
		for _, end := range row {
			row[later].other = end.other
			later += int((v - end.other) >> 31)
		}
		cursor[v], start[v+1] = uint32(start[v]), start[v]+int64(len(row)-later)
	}
	links := graph.Resize(s.out.Links, len(ends)/2)
	for u := range graph.Node(nodes) { // rows fill by rising neighbour
		for _, end := range ends[l.start[rank(u)] : l.start[rank(u)+1]-uint32(start[u+1]-start[u])] {
			links[cursor[end.other]] = u
			cursor[end.other]++
		}
	}
	s.out.Start, s.out.Links, s.cursor = start, links, cursor
	return &s.out
}
