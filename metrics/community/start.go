package community

import (
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/metrics"
)

// start returns the first sketch of g, whose level is l.
//
// Where communities are faint, the first merges join fragments of many, and later
// iterations hardly undo that. Merging at a higher resolution first lets the fragments
// find each other, but does harm where there are no communities. So that is a second
// try, made if many nodes were misplaced and triangles hint at structure.
func (c *climber) start(g *graph.Graph, l *level) []uint32 {
	label := singletons(nil, l.nodes())
	c.move(l, label)
	fragments := slices.Clone(label)
	edges, penalty := float64(g.Edges()), c.penalty
	sharpening := math.Sqrt(edges) / 40 // the resolution limit grows as √m
	if c.merge(l, label) < 0.003*edges || sharpening < 2 || !clustered(g, c.threads) {
		return label
	}
	c.penalty *= sharpening
	c.merge(l, fragments)
	c.penalty = penalty
	c.merge(l, fragments)
	c.keepBest(l, label)(fragments)
	return label
}

// clustered tells whether g has well over the (wedges/m)³/6 triangles that its degrees give by chance.
func clustered(g *graph.Graph, threads budget.Threads) bool {
	s := metrics.Count(g, threads).Summary()
	branching := ratio(s.Wedges, s.Edges)
	return s.Triangles > 20 && float64(s.Triangles) > 1.5*branching*branching*branching/6
}
