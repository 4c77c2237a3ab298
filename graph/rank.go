package graph

import "slices"

// RankByDegree returns each node's place by falling degree, in buffer if that
// has room. Nodes of one degree keep their order.
func RankByDegree(degrees []uint32, buffer []Node) []Node {
	rank := Resize(buffer, len(degrees))
	if len(degrees) == 0 {
		return rank
	}
	next := make([]Node, slices.Max(degrees)+1) // by degree: its nodes, and then its next free place
	for _, k := range degrees {
		next[k]++
	}
	var higher Node
	for k, nodes := range slices.Backward(next) {
		next[k], higher = higher, higher+nodes
	}
	for v, k := range degrees {
		rank[v] = next[k]
		next[k]++
	}
	return rank
}
