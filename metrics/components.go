package metrics

import "github.com/ergmsim/ergmsim/graph"

// Components holds the connected components of a graph. Each is known by its lowest node.
type Components struct {
	Root    []graph.Node // of each node's component
	Size    []uint32     // of each component, at its root; 0 at other nodes
	Count   int
	Largest graph.Node // the root of the largest; of several, the lowest
}

// Find sets c to the components of g, in c's memory and in nearly O(nodes + edges) time.
func (c *Components) Find(g *graph.Graph) {
	parent := graph.Resize(c.Root, g.Nodes()) // never above the node itself
	for v, earlier := range g.Rows() {
		root := v
		parent[v] = v
		for _, u := range earlier {
			if parent[u] == root {
				continue
			}
			for ; parent[u] != u; u = parent[u] {
				parent[u] = parent[parent[u]]
			}
			parent[max(u, root)], root = min(u, root), min(u, root)
		}
	}
	*c = Components{Root: parent, Size: graph.Zeros(c.Size, len(parent))}
	for v := range parent {
		parent[v] = parent[parent[v]]
		c.Size[parent[v]]++
	}
	for root, size := range c.Size {
		if size > 0 {
			c.Count++
		}
		if size > c.Size[c.Largest] {
			c.Largest = graph.Node(root)
		}
	}
}

// LargestSize returns the number of nodes in the largest component.
func (c *Components) LargestSize() int {
	if c.Count == 0 {
		return 0
	}
	return int(c.Size[c.Largest])
}

// LargestNodes returns the nodes of the largest component, in rising order.
func (c *Components) LargestNodes() []graph.Node {
	nodes := make([]graph.Node, 0, c.LargestSize())
	for v, root := range c.Root {
		if root == c.Largest {
			nodes = append(nodes, graph.Node(v))
		}
	}
	return nodes
}
