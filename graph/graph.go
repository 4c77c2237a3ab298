// Package graph holds a simple undirected graph in four bytes an edge.
package graph

import "iter"

// MaxNodes is the largest number of nodes in a graph.
const MaxNodes = 1<<31 - 1

// Bytes returns the most memory that it takes to build and measure a graph.
func Bytes(nodes, edges float64) float64 { return 64*nodes + 16*edges }

// Node is the number of a node, from 0.
type Node = uint32

// Graph is a simple undirected graph. Each edge is stored once, in the row of
// its later node. The zero value has no nodes.
type Graph struct {
	// Start[v] is where the row of v begins in Links; one more entry ends the last row.
	Start []int64
	// Links holds the rows. That of v lists its neighbours below v, in rising order.
	Links []Node
	// HubsFirst tells that degrees tend to fall with the node number, which
	// saves algorithms from sorting the nodes. It never changes a result.
	HubsFirst bool
}

// Nodes returns the number of nodes.
func (g *Graph) Nodes() int { return max(len(g.Start)-1, 0) }

// Edges returns the number of edges.
func (g *Graph) Edges() int64 { return int64(len(g.Links)) }

// Earlier returns the neighbours of v below v, in rising order.
func (g *Graph) Earlier(v Node) []Node { return g.Links[g.Start[v]:g.Start[v+1]] }

// Rows yields every node in order, with its earlier neighbours.
func (g *Graph) Rows() iter.Seq2[Node, []Node] {
	return func(yield func(Node, []Node) bool) {
		for v := range Node(g.Nodes()) {
			if !yield(v, g.Earlier(v)) {
				return
			}
		}
	}
}

// Degrees returns each node's degree, in buffer if that has room.
func (g *Graph) Degrees(buffer []uint32) []uint32 {
	degree := Resize(buffer, g.Nodes())
	for v := range degree {
		degree[v] = uint32(g.Start[v+1] - g.Start[v])
	}
	for _, u := range g.Links {
		degree[u]++
	}
	return degree
}
