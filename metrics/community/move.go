package community

import "github.com/ergmsim/ergmsim/graph"

// move takes each node, in random order, to the community where it is worth
// most, and returns the gain. A node comes up again when a neighbour has moved.
func (c *climber) move(l *level, label []uint32) (gain float64) {
	nodes := l.nodes()
	volume := c.volumes(l, label)
	unused, queued := c.unused[:0], graph.Resize(c.queued, nodes)
	for i, total := range volume {
		queued[i] = 1
		if total == 0 {
			unused = append(unused, uint32(i))
		}
	}
	t := &c.ties[0]
	t.reserve(nodes)
	for round, queue := 0, c.shuffled(l); len(queue) > 0; round++ {
		next, waiting := graph.Resize(c.queues[round%2], nodes+1), 0
		for i, v := range queue {
			l.prefetch(queue, i)
			queued[v] = 0
			own, k := label[v], l.volume[v]
			count, cost := t.gather(l, v, label, 0), c.penalty*float64(k)
			volume[own] -= k
			stay := worth(t.weight[own], volume[own], cost)
			best, most := own, stay+float64(1e-13*float64(k)) // a rounding error is no gain
			if most < 0 {                                     // better alone; as own holds another node, some label is unused
				best, most = unused[len(unused)-1], 0
			}
			best, most = t.best(count, volume, cost, best, most)
			volume[best] += k
			if best == own {
				continue
			}
			if volume[best] == k {
				unused = unused[:len(unused)-1]
			}
			if volume[own] == 0 {
				unused = append(unused, own)
			}
			label[v] = best
			gain += most - stay
			waiting = wake(l.neighbours(v), label, best, queued, next, waiting)
		}
		c.queues[round%2], queue = next, next[:waiting]
	}
	c.unused, c.queued = unused, queued
	return gain
}

// wake puts the nodes outside a community behind those waiting in queue, unless
// they are queued, and returns the new count.
//
//go:noinline
func wake(nodes []graph.Node, label []uint32, community uint32, queued []uint8, queue []graph.Node, waiting int) int {
	for _, u := range nodes {
		was := queued[u]
		now := was | uint8(oneIf(label[u] != community))
		queued[u], queue[waiting] = now, u
		waiting += int(now - was)
	}
	return waiting
}

// volumes returns the volume of each label, which holds until the next step.
func (c *climber) volumes(l *level, label []uint32) []uint32 {
	c.volume = graph.Zeros(c.volume, l.nodes())
	for v, own := range label {
		c.volume[own] += l.volume[v]
	}
	return c.volume
}
