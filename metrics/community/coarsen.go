package community

import (
	"github.com/ergmsim/ergmsim/graph"
)

// stage is the step from one level to the next.
type stage struct {
	part   []uint32 // the coarse node of each node
	coarse level
	label  []uint32 // of the coarse nodes
	memory []uint32 // for the links of this stage or a deeper one
}

// project gives each node the label of its coarse node.
func (s *stage) project(label []uint32) {
	for v, p := range s.part {
		label[v] = s.label[p]
	}
}

// refine splits the communities into parts, in the memory of part.
// Each node that is still alone joins its best neighbouring part.
func (c *climber) refine(l *level, label, part []uint32) []uint32 {
	part = singletons(part, l.nodes())
	c.begin(l, part, label)
	c.sweep(cold)
	return part
}

// aggregate builds the coarse level of s from its parts, each of which lies
// within one community. Both kinds of label must run from 0 without gaps.
// The links go into memory.
func (c *climber) aggregate(s *stage, l *level, label []uint32, parts int, memory *[]uint32) {
	coarse := &s.coarse
	coarse.rows, coarse.volume, s.label = graph.Zeros(coarse.rows, parts), graph.Zeros(coarse.volume, parts), graph.Resize(s.label, parts)
	for v, p := range s.part {
		coarse.rows[p].to += l.rows[v].len()
		coarse.volume[p] += l.volume[v]
		s.label[p] = label[v]
	}
	var room, links uint32 // each row gets the most it can need, so threads fill them in any order
	c.cuts = append(c.cuts[:0], 0)
	for p, row := range coarse.rows {
		coarse.rows[p].from = room
		room += min(row.to, uint32(parts))
		if links += row.to; links >= 4*chunkLinks || p == parts-1 {
			c.cuts, links = append(c.cuts, p+1), 0
		}
	}
	*memory = graph.Resize(*memory, 2*int(room))
	coarse.links, coarse.weight = (*memory)[:room], (*memory)[room:]
	c.waiting = singletons(c.waiting, l.nodes())
	c.grouped.sort(c.waiting, s.part, parts)
	start, chunk := c.grouped.start, uint32(l.chunk())
	c.threadsFor(l.work()).Each(len(c.cuts)-1, func(worker, task int) {
		t, end := &c.ties[worker], start[c.cuts[task+1]]
		var fetched span // among the grouped nodes
		for p := c.cuts[task]; p < c.cuts[task+1]; p++ {
			t.open(coarse.rows[p].to, parts)
			for at := start[p]; at < start[p+1]; at = fetched.to {
				if at >= fetched.to {
					fetched = span{at, min(at+chunk, end)}
					t.fetch(l, c.grouped.nodes[fetched.from:fetched.to], s.part, nil)
				}
				t.add(t.ends[at-fetched.from], t.ends[min(start[p+1], fetched.to)-fetched.from])
			}
			t.writeRow(coarse, uint32(p))
		}
	})
	coarse.size = 0
	for _, row := range coarse.rows {
		coarse.size += int(row.len())
	}
	c.visited(l.work())
}

// writeRow empties the table into the row of p.
func (t *ties) writeRow(l *level, p uint32) {
	at, links, weight, table := l.rows[p].from, l.links, l.weight, t.table
	for _, slot := range t.met {
		if found := table[slot]; found.label() != p {
			links[at], weight[at] = found.label(), found.weight()
			at++
		}
		table[slot] = 0
	}
	l.rows[p].to = at
}
