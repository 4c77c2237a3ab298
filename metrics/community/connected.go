package community

import (
	"cmp"
	"slices"

	"github.com/ergmsim/ergmsim/graph"
)

// connect splits the communities into their connected parts, which can only
// raise the modularity. It labels each part with its first node.
func (c *climber) connect(l *level, label []uint32) {
	c.begin(l, label, nil)
	c.grouped.sort(c.waiting, label, len(c.total))
	chunk := l.chunk()
	c.threadsFor(l.work()).Spans(len(c.total), len(c.total)>>10+1, func(worker, from, to int) {
		t := &c.ties[worker]
		for community := from; community < to; community++ {
			members := c.grouped.group(community)
			for _, v := range members {
				t.marks[v/64] |= 1 << (v % 64)
			}
			// A breadth-first search clears the marks, and ends as soon as none is left.
			queue, found := grown(t.spare, len(members)+1), 0
			for i, first := range members {
				start, next := found, found
				for found = reach(t.marks, members[i:i+1], queue, found); next < found && found < len(members); {
					t.fetchRows(l, queue[next:min(next+chunk, found)])
					next, found = next+len(t.rows), reach(t.marks, t.far, queue, found)
				}
				for _, v := range queue[start:found] {
					label[v] = first
				}
			}
			t.spare = queue
		}
	})
}

// reach moves the marked ones of the nodes into queue, behind count others, and returns the new count.
//
//go:noinline
func reach(marks []uint64, nodes, queue []graph.Node, count int) int {
	for _, v := range nodes {
		if marks[v/64]&(1<<(v%64)) != 0 {
			marks[v/64] &^= 1 << (v % 64)
			queue[count] = v
			count++
		}
	}
	return count
}

// listed returns the communities of label: the largest first, then those with the first node.
func (c *climber) listed(label []uint32) [][]graph.Node {
	var parts groups
	count := c.renumber(label)
	c.waiting = singletons(c.waiting, len(label))
	parts.sort(c.waiting, label, count)
	communities := make([][]graph.Node, 0, count)
	for i := range count {
		if members := parts.group(i); len(members) > 1 {
			communities = append(communities, slices.Clip(members))
		}
	}
	slices.SortFunc(communities, func(a, b []graph.Node) int {
		return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a[0], b[0]))
	})
	for i := range count { // single nodes are often the most by far, and each is its own label, so they are in order
		if members := parts.group(i); len(members) == 1 {
			communities = append(communities, slices.Clip(members))
		}
	}
	return communities
}
