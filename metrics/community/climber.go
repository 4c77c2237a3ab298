package community

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
)

// climber raises the modularity of partitions, in memory that it keeps.
// Gains are in edges: m times the change in modularity.
type climber struct {
	mover
	threads budget.Threads
	random  *rand.Rand
	edges   float64
	penalty float64        // γ/2m
	enough  float64        // an iteration that gains no more is the last
	visited func(work int) // is told of each pass over a level

	stages  []*stage // by depth
	ties    []ties   // by thread
	number  []uint32
	cuts    []int
	grouped groups
}

// coarsening says what becomes one node on the next level.
type coarsening bool

const (
	wholeCommunities coarsening = false // as in Louvain: quick, but it never splits a community
	refinedParts     coarsening = true  // as in Leiden
)

// sketch returns a quick partition, whose single nodes have yet to be moved, and its modularity.
func (c *climber) sketch(l *level) (label []uint32, quality float64) {
	label = singletons(nil, l.nodes())
	c.move(l, label)
	if above := c.climb(l, label, 0, wholeCommunities); above != nil {
		return label, c.quality(&above.coarse, above.label) // the same, from fewer links
	}
	return label, c.quality(l, label)
}

// polish runs Leiden iterations while they gain enough, and undoes one that loses.
func (c *climber) polish(l *level, label []uint32) {
	offer, next := c.keepBest(l, label), slices.Clone(label)
	for gain := math.Inf(1); gain > c.enough; gain = offer(next) {
		c.climb(l, next, 0, refinedParts)
		c.move(l, next, warm, warm)
	}
}

// climb moves the nodes of each level above l in turn; whole communities, once more on the way down.
// It returns the step to the next level, or nil if each node is a community.
func (c *climber) climb(l *level, label []uint32, depth int, by coarsening) *stage {
	communities := c.renumber(label)
	if communities == l.nodes() {
		return nil
	}
	if depth == len(c.stages) {
		c.stages = append(c.stages, new(stage))
	}
	s, parts := c.stages[depth], l.nodes()
	if by == refinedParts {
		s.part = c.refine(l, label, s.part)
		parts = c.renumber(s.part)
	}
	if parts == l.nodes() {
		s.part, parts = append(s.part[:0], label...), communities
	}
	if by == refinedParts {
		c.aggregate(s, l, label, parts, &c.stages[depth%2].memory) // no level below l is visited again
		c.move(&s.coarse, s.label, warm, warm)
		c.climb(&s.coarse, s.label, depth+1, by)
	} else {
		c.aggregate(s, l, label, parts, &s.memory)
		c.move(&s.coarse, s.label)
		c.climb(&s.coarse, s.label, depth+1, by)
		c.move(&s.coarse, s.label)
	}
	s.project(label)
	return s
}

// shuffle puts whole blocks of nodes in random order.
func (c *climber) shuffle(nodes []graph.Node, block int) {
	for from := block; from+block <= len(nodes); from += block {
		to := block * c.random.IntN(from/block+1)
		for i := range block {
			nodes[from+i], nodes[to+i] = nodes[to+i], nodes[from+i]
		}
	}
}

// threadsFor returns the threads that a step of so many links is worth.
func (c *climber) threadsFor(work int) budget.Threads {
	return min(c.threads, budget.Threads(work>>15+1))
}
