package community

import (
	"math"
	"slices"
)

// A graph gets √(sketchBudget/work) sketches and its core groups restartBudget/work
// restarts, up to mostTries of each. Tries thus take milliseconds, and a large graph has one.
const (
	sketchBudget  = 2_500_000
	restartBudget = 60_000
	mostTries     = 20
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
	cores, count := &stage{part: slices.Clone(label)}, 0
	offer := c.keepBest(l, label)
	for range sketches - 1 {
		other := c.sketch(l)
		count = c.intersect(cores.part, other)
		offer(other)
	}
	c.renumber(label)
	c.aggregate(cores, l, label, count)
	c.move(&cores.coarse, cores.label)
	c.polish(&cores.coarse, cores.label)
	offer = c.keepBest(&cores.coarse, cores.label)
	for range min(restartBudget/cores.coarse.work(), mostTries) {
		other := c.sketch(&cores.coarse)
		c.polish(&cores.coarse, other)
		offer(other)
	}
	cores.project(label)
	c.move(l, label)
}

// keepBest returns a function that copies a partition into best if its modularity is higher.
func (c *climber) keepBest(l *level, best []uint32) func(other []uint32) {
	least := c.loss(l, best)
	return func(other []uint32) {
		if loss := c.loss(l, other); loss < least {
			least = loss
			copy(best, other)
		}
	}
}

// loss returns 2m times (1 − modularity).
func (c *climber) loss(l *level, label []uint32) float64 {
	var cut, squares uint64
	for v, row := range l.rows {
		for at := row.from; at < row.to; at++ {
			cut += uint64(l.weightAt(at)) * uint64(oneIf(label[l.links[at]] != label[v]))
		}
	}
	for _, volume := range c.volumes(l, label) {
		squares += uint64(volume) * uint64(volume)
	}
	return float64(cut) + float64(c.penalty*float64(squares))
}
