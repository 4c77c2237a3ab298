package community

import (
	"math/rand/v2"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
)

// climber raises the modularity of partitions, in memory that it keeps.
// Gains are in edges: m times the change in modularity.
type climber struct {
	threads budget.Threads
	random  *rand.Rand
	penalty float64 // γ/2m
	enough  float64 // an iteration that gains no more is the last

	stages  []*stage // by depth
	ties    []ties   // by thread
	order   []graph.Node
	queues  [2][]graph.Node
	queued  []uint8
	volume  []uint32 // of each label
	unused  []uint32 // labels
	number  []uint32
	grouped groups
}

// coarsening says what becomes one node on the next level.
type coarsening bool

const (
	wholeCommunities coarsening = false // as in Louvain: quick, but it never splits a community
	refinedParts     coarsening = true  // as in Leiden
)

// sketch returns a quick partition.
func (c *climber) sketch(l *level) []uint32 {
	label := singletons(nil, l.nodes())
	c.move(l, label)
	c.merge(l, label)
	return label
}

// merge joins whole communities and then moves single nodes. It returns the gain of those moves.
func (c *climber) merge(l *level, label []uint32) (corrections float64) {
	c.climb(l, label, 0, wholeCommunities)
	return c.move(l, label)
}

// polish runs Leiden iterations on a partition whose nodes have just been moved.
func (c *climber) polish(l *level, label []uint32) {
	for moved := 0.0; moved+c.climb(l, label, 0, refinedParts) > c.enough; {
		moved = c.move(l, label)
	}
}

// climb moves the nodes of each level above l in turn, and returns the gain.
func (c *climber) climb(l *level, label []uint32, depth int, by coarsening) float64 {
	communities := c.renumber(label)
	if communities == l.nodes() {
		return 0
	}
	if depth == len(c.stages) {
		c.stages = append(c.stages, new(stage))
	}
	s, parts := c.stages[depth], l.nodes()
	if by == refinedParts {
		s.part = c.refine(l, label, communities, s.part)
		parts = c.renumber(s.part)
	}
	if parts == l.nodes() {
		s.part, parts = append(s.part[:0], label...), communities
	}
	c.aggregate(s, l, label, parts)
	gain := c.move(&s.coarse, s.label)
	above := c.climb(&s.coarse, s.label, depth+1, by)
	if by == wholeCommunities && above > 0 {
		above += c.move(&s.coarse, s.label)
	}
	s.project(label)
	return gain + above
}

// shuffled returns the nodes in a random order, which holds until the next step.
func (c *climber) shuffled(l *level) []graph.Node {
	order := graph.Resize(c.order, l.nodes())
	for v := range graph.Node(len(order)) {
		at := c.random.Uint32N(v + 1)
		order[v] = order[at]
		order[at] = v
	}
	c.order = order
	return order
}

// mostTasks bounds the spans of one parallel step, and so the threads that help.
const mostTasks = 256

// inParallel calls do for spans of the groups in c.grouped, with ties for labels.
func (c *climber) inParallel(l *level, labels int, do func(t *ties, from, to int)) {
	threads, size := c.threads, c.grouped.len()/mostTasks+1
	if l.work() < 1<<17 {
		threads, size = 1, c.grouped.len()
	}
	threads.Spans(c.grouped.len(), size, func(worker, from, to int) {
		c.ties[worker].reserve(labels)
		do(&c.ties[worker], from, to)
	})
}
