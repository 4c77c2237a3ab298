package community

import "github.com/ergmsim/ergmsim/graph"

// stage is the step from one level to the next.
type stage struct {
	part   []uint32 // the coarse node of each node
	coarse level
	label  []uint32 // of the coarse nodes
}

// project gives each node the label of its coarse node.
func (s *stage) project(label []uint32) {
	for v, p := range s.part {
		label[v] = s.label[p]
	}
}

// refine splits the communities into connected parts, in the memory of part.
// In random order, each node that is still alone joins its best neighbouring part.
func (c *climber) refine(l *level, label []uint32, communities int, part []uint32) []uint32 {
	part = singletons(part, l.nodes())
	volume := c.volumes(l, part)
	c.grouped.sort(c.shuffled(l), label, communities)
	c.inParallel(l, l.nodes(), func(t *ties, from, to int) {
		nodes := c.grouped.nodes[c.grouped.start[from]:c.grouped.start[to]]
		for i, v := range nodes {
			l.prefetch(nodes, i)
			if k := l.volume[v]; volume[v] == k {
				part[v], _ = t.best(t.gatherWithin(l, v, part, label), volume, c.penalty*float64(k), v, 0)
				volume[v] -= k
				volume[part[v]] += k
			}
		}
	})
	return part
}

// aggregate builds the coarse level of s from its parts, each of which lies
// within one community. Both kinds of label must run from 0 without gaps.
func (c *climber) aggregate(s *stage, l *level, label []uint32, parts int) {
	coarse := &s.coarse
	coarse.rows, coarse.volume, s.label = graph.Zeros(coarse.rows, parts), graph.Zeros(coarse.volume, parts), graph.Resize(s.label, parts)
	for v, p := range s.part {
		coarse.rows[p].to += l.rows[v].len()
		coarse.volume[p] += l.volume[v]
		s.label[p] = label[v]
	}
	var room uint32 // each row gets the most it can need, so threads fill them in any order
	for p, row := range coarse.rows {
		coarse.rows[p].from = room
		room += min(row.to, uint32(parts))
	}
	coarse.links, coarse.weight = graph.Resize(coarse.links, int(room)), graph.Resize(coarse.weight, int(room))
	c.order = singletons(c.order, l.nodes())
	c.grouped.sort(c.order, s.part, parts)
	c.inParallel(l, parts, func(t *ties, from, to int) {
		for p := from; p < to; p++ {
			count := 0
			for i, v := range c.grouped.group(p) {
				l.prefetch(c.grouped.nodes, int(c.grouped.start[p])+i)
				count = t.gather(l, v, s.part, count)
			}
			coarse.rows[p].to = t.writeRow(coarse, uint32(p), count)
		}
	})
}

// writeRow empties the count labels met into the row of p, and returns where that ends.
func (t *ties) writeRow(l *level, p uint32, count int) uint32 {
	at, links, weight, tied := l.rows[p].from, l.links, l.weight, t.weight
	for _, other := range t.met[:count] {
		if other != p {
			links[at], weight[at] = other, tied[other]
			at++
		}
		tied[other] = 0
	}
	return at
}
