package metrics

import "github.com/ergmsim/ergmsim/graph"

// WeightedNode holds a node's links, and the wedges and triangles centred on it.
// Each counts as the product of the weights of its edges and of its other nodes.
type WeightedNode struct{ Links, Wedges, Triangles float64 }

// WeightedCounter measures small weighted graphs in O(nodes·edges) time. The zero value is ready.
type WeightedCounter struct {
	nodes     []WeightedNode
	triangles []float64
	matrix    []float64 // edge weights below the diagonal, times the earlier node's weight
	row       []float64
}

// Count takes a weight above 0 for each node, and one for each edge in the
// order of g.Links. Its result holds until the next call.
func (c *WeightedCounter) Count(g *graph.Graph, nodeWeights, edgeWeights []float64) []WeightedNode {
	n := g.Nodes()
	c.nodes = graph.Zeros(c.nodes, n)
	c.triangles, c.matrix, c.row = graph.Zeros(c.triangles, n), graph.Zeros(c.matrix, n*n), graph.Zeros(c.row, n)
	attach := func(v graph.Node, weight float64) {
		c.nodes[v].Wedges += weight * c.nodes[v].Links
		c.nodes[v].Links += weight
	}
	for v, earlier := range g.Rows() {
		reach := 0 // every weight of this row beyond it is 0
		for i, b := range earlier {
			weight := edgeWeights[g.Start[v]+int64(i)]
			if weight == 0 {
				continue
			}
			attach(v, weight*nodeWeights[b])
			attach(b, weight*nodeWeights[v])
			all := c.closeOver(c.matrix[int(b)*n:][:reach], weight*nodeWeights[v]*nodeWeights[b])
			c.triangles[v] += all
			c.triangles[b] += all
			c.row[b], c.matrix[int(v)*n+int(b)], reach = weight, weight*nodeWeights[b], int(b)+1
		}
		clear(c.row[:reach])
	}
	for v := range c.nodes {
		c.nodes[v].Triangles = c.triangles[v] / nodeWeights[v]
	}
	return c.nodes
}

// closeOver credits each node a with the triangle of it and the edge (v, b),
// whose weight and those of its ends make scale, and returns their total.
func (c *WeightedCounter) closeOver(ofB []float64, scale float64) (all float64) {
	ofV, triangles := c.row[:len(ofB)], c.triangles[:len(ofB)]
	for a, weight := range ofB {
		weight *= ofV[a] * scale
		triangles[a] += weight
		all += weight
	}
	return all
}
