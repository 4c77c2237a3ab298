package community

import (
	"slices"

	"github.com/ergmsim/ergmsim/graph"
)

// A partition gives each node a label, which is below the number of nodes.

// singletons returns the partition that labels each node with its own number, in buffer if that has room.
func singletons(buffer []uint32, nodes int) []uint32 {
	buffer = graph.Resize(buffer, nodes)
	for v := range buffer {
		buffer[v] = uint32(v)
	}
	return buffer
}

// renumber closes the gaps between the labels, and returns their count.
func (c *climber) renumber(label []uint32) int {
	number := graph.Zeros(c.number, int(slices.Max(label))+1)
	for _, old := range label {
		number[old] = 1
	}
	var count uint32
	for old, used := range number {
		number[old] = count
		count += used
	}
	for v, old := range label {
		label[v] = number[old]
	}
	c.number = number
	return int(count)
}

// volumes returns the volume of each label, in buffer if that has room.
func volumes(buffer []uint32, l *level, label []uint32) []uint32 {
	buffer = graph.Zeros(buffer, int(slices.Max(label))+1)
	for v, own := range label {
		buffer[own] += l.volume[v]
	}
	return buffer
}

// intersect splits the groups of part wherever other does, and returns their count.
func (c *climber) intersect(part, other []uint32) int {
	c.waiting = singletons(c.waiting, len(part))
	c.grouped.sort(c.waiting, part, len(part))
	number := graph.Zeros(c.number, len(part))
	var count uint32
	for p := range c.grouped.len() {
		earlier := count // numbers up to this belong to other groups
		for _, v := range c.grouped.group(p) {
			if number[other[v]] <= earlier {
				count++
				number[other[v]] = count
			}
			part[v] = number[other[v]] - 1
		}
	}
	c.number = number
	return int(count)
}

// groups lists the nodes that carry each label.
type groups struct {
	start []uint32
	nodes []graph.Node
}

// sort groups the nodes by their labels, which are below count, and keeps their order.
func (g *groups) sort(order []graph.Node, label []uint32, count int) {
	start := graph.Zeros(g.start, count+2)
	for _, c := range label {
		start[c+2]++
	}
	for c := range count {
		start[c+2] += start[c+1]
	}
	g.nodes = graph.Resize(g.nodes, len(order))
	for _, v := range order {
		next := &start[label[v]+1]
		g.nodes[*next] = v
		*next++
	}
	g.start = start[:count+1]
}

func (g *groups) len() int { return len(g.start) - 1 }

func (g *groups) group(c int) []graph.Node { return g.nodes[g.start[c]:g.start[c+1]] }
