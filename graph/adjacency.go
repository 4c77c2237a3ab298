package graph

// Adjacency lists each edge at both of its ends, in eight bytes an edge.
type Adjacency struct {
	Start []int64 // where each node's row begins in Links; one more entry ends the last
	Links []Node
}

// Neighbours returns all neighbours of v, in rising order.
func (a *Adjacency) Neighbours(v Node) []Node { return a.Links[a.Start[v]:a.Start[v+1]] }

// Adjacency returns the neighbour lists of g, in O(nodes + edges) time.
func (g *Graph) Adjacency() *Adjacency {
	a := &Adjacency{Start: Zeros[int64](nil, g.Nodes()+1), Links: Zeros[Node](nil, 2*len(g.Links))}
	next := Zeros[int64](nil, g.Nodes())
	for v, degree := range g.Degrees(nil) {
		a.Start[v+1] = a.Start[v] + int64(degree)
	}
	for v, row := range g.Rows() {
		next[v] = a.Start[v] + int64(copy(a.Links[a.Start[v]:], row))
		for _, u := range row {
			a.Links[next[u]] = v
			next[u]++
		}
	}
	return a
}
