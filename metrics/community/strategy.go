package community

import (
	"math"
	"sync"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/metrics"
)

// A graph of this much work is spared the steps that would add little.
const largeWork = 1 << 21

// search returns the labels of l, the first level of g. The first sketch tells which steps will pay.
func (c *climber) search(g *graph.Graph, l *level) []uint32 {
	label, sketched := c.sketch(l)
	large, counts := l.work() >= largeWork, sync.OnceValue(func() metrics.Summary { return metrics.Count(g, c.threads).Summary() })
	if large && c.penalty <= 1/(2*c.edges) && l.sketchedByChance(sketched) && !clustered(counts()) && !twoMode(counts()) {
		c.searchRandom(l, label, sketched)
		return label
	}
	misplaced := c.anneal(l, label) / c.edges
	if large && misplaced < 1e-4 { // the communities are clear-cut
		return label
	}
	if misplaced > 0.003 && c.sharpening() >= 2 && clustered(counts()) {
		c.sharpen(l, label)
	}
	c.consensus(l, label)
	c.polish(l, label)
	return label
}

// sharpening is the factor on the resolution in sharpen. The resolution limit grows as √m.
func (c *climber) sharpening() float64 { return math.Sqrt(c.edges) / 40 }

// sharpen makes a second start, and keeps the better one in label.
//
// Where communities are faint, the first merges join fragments of many, and later
// iterations hardly undo that. Merging at a higher resolution first lets the fragments
// find each other, but does harm where there are no communities.
func (c *climber) sharpen(l *level, label []uint32) {
	penalty := c.penalty
	c.penalty *= c.sharpening()
	other, _ := c.sketch(l)
	c.anneal(l, other)
	c.penalty = penalty
	c.climb(l, other, 0, wholeCommunities)
	c.anneal(l, other)
	c.keepBest(l, label)(other)
}

// chanceTriangles returns (wedges/m)³/6, about what a graph's degrees give by chance.
func chanceTriangles(s metrics.Summary) float64 {
	branching := ratio(s.Wedges, s.Edges)
	return branching * branching * branching / 6
}

func clustered(s metrics.Summary) bool { return float64(s.Triangles-20) > 1.5*chanceTriangles(s) }

// twoMode tells whether a graph seems to have two kinds of node. Its best partitions are then unlike a random graph's.
func twoMode(s metrics.Summary) bool { return s.Triangles == 0 && chanceTriangles(s) > 10 }
