package sample

import (
	"github.com/ergmsim/ergmsim/graph"
)

// Swapper draws graphs with the degrees of a given one, uniformly among all
// simple graphs that have them, one after another in the same memory. The zero
// value is ready. What its methods return holds until the next draw.
//
// It swaps edges a–b, c–d for a–d, c–b, many at a time: two nodes a and c pool
// the neighbours that only one of them has, and deal them out again at random
// (a Curveball trade; Strona et al. 2014, Carstens et al. 2018). Single swaps
// between random edges have the same law, but nearly all fail in a dense or a nested graph.
//
// Each trade is as likely as its undoing. Which nodes trade, and for how long,
// depends on the degrees alone, and each order of trades is as likely as its
// reverse. So the chain is reversible, and the uniform law is stationary.
type Swapper struct {
	own      layout // of the graph given to Draw
	trader   trader
	schedule schedule
	cursor   []uint32
	out      graph.Graph
}

// SwapBytes returns the memory that a Swapper takes for a graph. A Chain takes less.
func SwapBytes(nodes, edges float64) float64 { return 45*nodes + 20*edges }

// Draw returns a random graph in which every node has its degree in g, which
// may be the last one drawn. It runs two legs of the chain, each of some rounds
// of O(nodes + edges) time.
func (s *Swapper) Draw(g *graph.Graph, seed uint64) (*graph.Graph, error) {
	if err := s.load(g); err != nil {
		return nil, err
	}
	s.run(&s.own, 2, seed)
	return s.storeLabelled(&s.own), nil
}

// Chain is a graph prepared for a test against many null graphs with its
// degrees. It is safe for concurrent use.
//
// One leg of swaps leads from the observed graph to a point of departure, and
// one more from there to each null graph (Besag and Clifford 1989). If the
// observed graph is uniform, it and the null graphs are then exchangeable, so a
// p-value from their ranks is exact however well the swaps mix. And any two of
// them lie as far apart as a graph and its Draw.
type Chain struct {
	layout    layout
	departure []edgeEnd
}

// NewChain runs the first leg. Its seed must be none of those given to Labelled or Null.
func NewChain(g *graph.Graph, seed uint64) (*Chain, error) {
	var s Swapper
	if err := s.load(g); err != nil {
		return nil, err
	}
	s.run(&s.own, 1, seed)
	return &Chain{s.own, s.trader.ends}, nil
}

// Labelled returns the chain's null graph that belongs to the seed.
func (s *Swapper) Labelled(c *Chain, seed uint64) *graph.Graph {
	s.leave(c, seed)
	return s.storeLabelled(&c.layout)
}

// Null is Labelled with the nodes numbered anew, by falling degree, which is faster to make and to measure.
func (s *Swapper) Null(c *Chain, seed uint64) *graph.Graph {
	s.leave(c, seed)
	s.out.HubsFirst = true
	return s.store(&c.layout, func(v graph.Node) graph.Node { return v })
}

// Ranks returns, for each node of the observed graph, its number in the graphs of Null. Do not change them.
func (c *Chain) Ranks() []graph.Node { return c.layout.rank }

// leave runs a leg from the point of departure.
func (s *Swapper) leave(c *Chain, seed uint64) {
	s.trader.ends = append(graph.Resize(s.trader.ends, len(c.departure))[:0], c.departure...)
	s.run(&c.layout, 1, seed)
}
