package community

import (
	"math"
	"slices"
	"sync/atomic"
)

// A graph gets √(sketchBudget/work) sketches and its core groups restartBudget/work
// restarts, up to mostTries of each. Tries thus take milliseconds, and a large graph has one.
const (
	sketchBudget  = 1_000_000
	restartBudget = 30_000
	mostTries     = 12
)

// consensus improves the sketch of a small graph by many tries.
//
// Nodes that stay together in several sketches make a core group (Ovelgönne and
// Geyer-Schulz's idea). Their graph is small and holds the choices that are still
// open, so restarts on it are cheap and seldom end at a poor local maximum.
func (c *climber) consensus(l *level, label []uint32) {
	sketches := min(int(math.Sqrt(sketchBudget/float64(l.work()))), mostTries)
	if sketches < 2 {
		return
	}
	c.renumber(label)
	cores, count := &stage{part: slices.Clone(label)}, 0
	offer := c.keepBest(l, label)
	for range sketches - 1 {
		other, _ := c.sketch(l)
		c.move(l, other)
		c.renumber(other)
		count = c.intersect(cores.part, other)
		offer(other)
	}
	c.renumber(label)
	c.aggregate(cores, l, label, count, &cores.memory)
	c.move(&cores.coarse, cores.label)
	c.polish(&cores.coarse, cores.label)
	offer = c.keepBest(&cores.coarse, cores.label)
	for range min(restartBudget/cores.coarse.work(), mostTries) {
		other, _ := c.sketch(&cores.coarse)
		c.polish(&cores.coarse, other)
		offer(other)
	}
	cores.project(label)
	c.move(l, label)
}

// keepBest returns a function that copies a partition into best if its modularity is higher, and returns the gain.
func (c *climber) keepBest(l *level, best []uint32) func(other []uint32) float64 {
	least := c.loss(l, best)
	return func(other []uint32) float64 {
		loss := c.loss(l, other)
		gain := (least - loss) / 2
		if gain > 0 {
			least = loss
			copy(best, other)
		}
		return gain
	}
}

// quality returns the modularity q − γP.
func (c *climber) quality(l *level, label []uint32) float64 { return 1 - c.loss(l, label)/(2*c.edges) }

// loss returns 2m times (1 − modularity).
func (c *climber) loss(l *level, label []uint32) float64 {
	var cut atomic.Uint64
	c.threadsFor(l.work()).Spans(l.nodes(), 8*l.chunk(), func(_, from, to int) {
		var sum uint64
		for v := from; v < to; v++ {
			row, own := l.rows[v], label[v]
			for i, u := range l.links[row.from:row.to] {
				weight := uint32(1)
				if l.weight != nil {
					weight = l.weight[int(row.from)+i]
				}
				sum += uint64(weight) * uint64(oneIf(label[u] != own))
			}
		}
		cut.Add(sum)
	})
	var squares uint64
	c.total = volumes(c.total, l, label)
	for _, volume := range c.total {
		squares += uint64(volume) * uint64(volume)
	}
	return float64(cut.Load()) + float64(c.penalty*float64(squares))
}
