package community

import (
	"cmp"
	"slices"

	"github.com/ergmsim/ergmsim/graph"
)

// connectedParts splits the communities of label into their connected parts, which
// can only raise the modularity. The largest come first, then those with the first node.
func connectedParts(g *graph.Graph, label []uint32) [][]graph.Node {
	parent := singletons(nil, g.Nodes()) // a forest in which no parent comes after its child
	root := func(v graph.Node) graph.Node {
		for parent[v] != v {
			parent[v] = parent[parent[v]]
			v = parent[v]
		}
		return v
	}
	for v, row := range g.Rows() {
		own := v
		for _, u := range row {
			if label[u] == label[v] && parent[u] != own {
				other := root(u)
				parent[max(own, other)] = min(own, other)
				own = min(own, other)
			}
		}
	}
	part, count := parent, 0
	for v, p := range parent {
		if int(p) == v {
			part[v] = uint32(count)
			count++
		} else {
			part[v] = part[p]
		}
	}
	var parts groups
	parts.sort(singletons(nil, g.Nodes()), part, count)
	communities := make([][]graph.Node, 0, count)
	add := func(single bool) {
		for c := range count {
			if members := parts.group(c); (len(members) == 1) == single {
				communities = append(communities, slices.Clip(members))
			}
		}
	}
	add(false)
	slices.SortFunc(communities, func(a, b []graph.Node) int {
		return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a[0], b[0]))
	})
	add(true) // often the most by far, and in order already
	return communities
}
