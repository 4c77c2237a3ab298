package community

import (
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/internal/testkit"
)

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }

// near allows an error of tolerance·max(|want|, floor). NaN is near only to itself.
func near(got, want, tolerance, floor float64) bool {
	return math.IsNaN(got) && math.IsNaN(want) || math.Abs(got-want) <= tolerance*max(math.Abs(want), floor)
}

func number(cell string) float64 {
	if cell == "" {
		return math.NaN()
	}
	return testkit.Must(strconv.ParseFloat(cell, 64))
}

// build returns the graph of the pairs that edges passes to link.
func build(nodes int, edges func(link func(u, v int))) *graph.Graph {
	var list []graph.Edge
	edges(func(u, v int) { list = append(list, graph.Edge{U: graph.Node(u), V: graph.Node(v)}) })
	g, _ := graph.FromEdges(nodes, 0, list)
	return g
}

func uniform(r *rand.Rand, nodes, edges int) *graph.Graph {
	return build(nodes, func(link func(u, v int)) {
		for range edges {
			link(r.IntN(nodes), r.IntN(nodes))
		}
	})
}

// hubs returns a connected graph with heavy-tailed degrees: a tree and extra edges.
func hubs(r *rand.Rand, nodes, extra int) *graph.Graph {
	below := func(limit int) int { return int(float64(limit) * math.Pow(r.Float64(), 4)) }
	return build(nodes, func(link func(u, v int)) {
		for v := 1; v < nodes; v++ {
			link(v, below(v))
		}
		for range extra {
			link(below(nodes), below(nodes))
		}
	})
}

func grid(width, height int) *graph.Graph {
	return build(width*height, func(link func(u, v int)) {
		for v := range width * height {
			if v%width > 0 {
				link(v, v-1)
			}
			if v >= width {
				link(v, v-width)
			}
		}
	})
}

func ring(nodes int) *graph.Graph {
	return build(nodes, func(link func(u, v int)) {
		for v := range nodes {
			link(v, (v+1)%nodes)
		}
	})
}

// planted returns count communities of one size, on shuffled node numbers. The
// share mixing of the edges ignores them.
func planted(r *rand.Rand, count, size, edges int, mixing float64) (*graph.Graph, [][]graph.Node) {
	nodes := count * size
	name := r.Perm(nodes)
	communities := make([][]graph.Node, count)
	for i, v := range name {
		communities[i/size] = append(communities[i/size], graph.Node(v))
	}
	return build(nodes, func(link func(u, v int)) {
		for range edges {
			u, v := r.IntN(nodes), r.IntN(nodes)
			if r.Float64() >= mixing {
				v = u - u%size + v%size
			}
			link(name[u], name[v])
		}
	}), communities
}

// allInOne returns the partition with one community.
func allInOne(g *graph.Graph) [][]graph.Node { return [][]graph.Node{singletons(nil, g.Nodes())} }

func modularityOf(g *graph.Graph, communities [][]graph.Node) float64 {
	return testkit.Must(Evaluate(g, communities, Options{Scores: []Score{NewmanGirvanModularity}})).Partition[NewmanGirvanModularity]
}

// partitionBy groups the nodes by a label below their number. Some groups may be empty.
func partitionBy(nodes int, label func(v int) int) (communities [][]graph.Node) {
	for v := range nodes {
		c := label(v)
		for c >= len(communities) {
			communities = append(communities, nil)
		}
		communities[c] = append(communities[c], graph.Node(v))
	}
	return communities
}
