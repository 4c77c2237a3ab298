package community

import "github.com/ergmsim/ergmsim/graph"

// A partition gives each node a label, which is below the number of nodes.

// singletons returns the partition that labels each node with its own number, in buffer if that has room.
func singletons(buffer []uint32, nodes int) []uint32 {
	buffer = graph.Resize(buffer, nodes)
	for v := range buffer {
		buffer[v] = uint32(v)
	}
	return buffer
}

// renumber makes the labels run from 0 in order of first use, and returns their count.
func (c *climber) renumber(label []uint32) int {
	number := graph.Zeros(c.number, len(label)) // 1 + the new label, or 0
	var count uint32
	for v, old := range label {
		if number[old] == 0 {
			count++
			number[old] = count
		}
		label[v] = number[old] - 1
	}
	c.number = number
	return int(count)
}

// intersect splits the groups of part wherever other does, and returns their count.
func (c *climber) intersect(part, other []uint32) int {
	c.order = singletons(c.order, len(part))
	c.grouped.sort(c.order, part, len(part))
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
