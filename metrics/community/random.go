package community

import (
	"cmp"
	"math"
	"slices"
)

// chance returns about the highest modularity of a random graph with the degrees of l: ⟨√k⟩/⟨k⟩.
func (l *level) chance() float64 {
	var roots float64
	for _, k := range l.volume {
		roots += math.Sqrt(float64(k))
	}
	return roots / float64(l.size)
}

// Above this chance, that of degree 9, a graph is sparse: small trees of nodes must move
// together, which annealing cannot do, and a sketch may exceed the formula.
const sparseChance = 1.0 / 3

// sketchedByChance tells whether the sketch of a random graph could have this modularity.
func (l *level) sketchedByChance(quality float64) bool {
	chance := l.chance()
	return quality < chance || chance > sparseChance && quality < 1.2*chance
}

// searchRandom improves a sketch that shows no communities.
//
// The best partitions of a random graph have about eight, or more if it is sparse. A sketch
// has many more, and moves are slow to empty them, so it is folded to that number first.
func (c *climber) searchRandom(l *level, label []uint32, sketched float64) {
	chance := l.chance()
	c.fold(l, label, int(max(8, 200*chance*chance*chance)))
	c.anneal(l, label)
	if chance > sparseChance {
		c.enough = 1e-3 * c.edges
	} else if q := c.quality(l, label); q > max(sketched, 0.85*chance) && q < 1.1*chance { // as random as it looked
		return
	}
	c.polish(l, label)
}

// fold deals the communities, largest first, to the lightest of so many heaps.
func (c *climber) fold(l *level, label []uint32, count int) {
	c.total = volumes(c.total, l, label)
	order, heapOf := singletons(nil, len(c.total)), make([]uint32, len(c.total))
	slices.SortStableFunc(order, func(a, b uint32) int { return cmp.Compare(c.total[b], c.total[a]) })
	heaps := make([]uint32, count)
	for _, community := range order {
		lightest := slices.Index(heaps, slices.Min(heaps))
		heaps[lightest] += c.total[community]
		heapOf[community] = uint32(lightest)
	}
	lookUp(label, label, heapOf)
}
