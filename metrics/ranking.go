package metrics

import (
	"slices"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
)

// ranking renumbers a graph by falling degree.
type ranking struct {
	rank   []graph.Node
	places [][]uint32 // by part and row: where in the row that part's next link goes
	graph  graph.Graph
}

// worthRanking weighs the search as the nodes stand, which reads a node's row
// once for each later neighbour, against ranking, which costs about 40 reads an edge.
func worthRanking(g *graph.Graph, degrees []uint32) bool {
	reads := 0.0
	for v, degree := range degrees {
		earlier := g.Start[v+1] - g.Start[v]
		reads += float64(earlier * (int64(degree) - earlier))
	}
	return reads > 40*float64(g.Edges())
}

// sort returns g renumbered by rank. Its rows are in no order.
func (r *ranking) sort(g *graph.Graph, degrees []uint32, threads budget.Threads) *graph.Graph {
	nodes := g.Nodes()
	r.rank = graph.RankByDegree(degrees, r.rank)

	// A counting sort, over a few parts with equal shares of the edges; each costs four bytes a node.
	parts := min(threads.Count(), 4)
	if len(r.places) != parts {
		r.places = make([][]uint32, parts)
	}
	threads.Each(parts, func(_, part int) {
		r.places[part] = graph.Zeros(r.places[part], nodes)
		r.distribute(g, part, false)
	})
	start := graph.Resize(r.graph.Start, nodes+1)
	start[0] = 0
	for v := range nodes {
		length := uint32(0)
		for _, places := range r.places {
			places[v], length = length, length+places[v]
		}
		start[v+1] = start[v] + int64(length)
	}
	r.graph = graph.Graph{Start: start, Links: graph.Resize(r.graph.Links, len(g.Links))}
	threads.Each(parts, func(_, part int) { r.distribute(g, part, true) })
	return &r.graph
}

// distribute gives each edge of one part the next place in its new row, and stores it there if asked.
func (r *ranking) distribute(g *graph.Graph, part int, store bool) {
	firstRow := func(part int) int {
		v, _ := slices.BinarySearch(g.Start, g.Edges()*int64(part)/int64(len(r.places)))
		return v
	}
	rank, places, start, links := r.rank, r.places[part], r.graph.Start, r.graph.Links
	for v, end := firstRow(part), firstRow(part+1); v < end; v++ {
		own := rank[v]
		for _, u := range g.Earlier(graph.Node(v)) {
			other := rank[u]
			earlier := other + (own-other)&uint32(int32(own-other)>>31) // the minimum, without a branch
			row := own ^ other ^ earlier
			if store {
				links[start[row]+int64(places[row])] = earlier
			}
			places[row]++
		}
	}
}
