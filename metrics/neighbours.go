package metrics

import "github.com/ergmsim/ergmsim/graph"

// NeighbourDegrees returns, for each degree k up to the largest, the sum of the
// degrees of the neighbours of all nodes of degree k. Over k times the number of
// those nodes, that is knn(k).
func NeighbourDegrees(g *graph.Graph, degrees []uint32) []int64 {
	var largest uint32
	for _, k := range degrees {
		largest = max(largest, k)
	}
	sums := make([]int64, largest+1)
	for v, earlier := range g.Rows() {
		own, total := int64(degrees[v]), int64(0)
		for _, u := range earlier {
			total += int64(degrees[u])
			sums[degrees[u]] += own
		}
		sums[own] += total
	}
	return sums
}
