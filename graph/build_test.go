package graph_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
)

// skewedEdges draws pairs whose ends crowd towards node 0, or towards the last node.
func skewedEdges(random *rand.Rand, nodes, count int, hubsLast bool) []graph.Edge {
	end := func() graph.Node {
		v := random.IntN(random.IntN(nodes) + 1)
		if hubsLast {
			v = nodes - 1 - v
		}
		return graph.Node(v)
	}
	edges := make([]graph.Edge, count)
	for i := range edges {
		edges[i] = graph.Edge{U: end(), V: end()}
	}
	return edges
}

func byLaterEnd(a, b graph.Edge) int {
	return cmp.Or(cmp.Compare(max(a.U, a.V), max(b.U, b.V)), cmp.Compare(min(a.U, a.V), min(b.U, b.V)))
}

func byEarlierEnd(a, b graph.Edge) int { return cmp.Compare(min(a.U, a.V), min(b.U, b.V)) }

func TestFromEdgesMatchesSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range [][2]int{{0, 0}, {1, 3}, {2, 9}, {5, 0}, {64, 40}, {300, 70000}, {1 << 16, 5}, {5000000, 3000}, {70000, 90000}} {
		for round, order := range []func(a, b graph.Edge) int{nil, nil, byLaterEnd, byEarlierEnd} {
			nodes, edges := size[0], skewedEdges(random, size[0], size[1], round == 1)
			if order != nil {
				slices.SortFunc(edges, order)
			}
			g, dropped := graph.FromEdges(nodes, budget.Threads(round+1), edges[:len(edges)/3], nil, edges[len(edges)/3:])

			var want, got []graph.Edge
			for _, e := range edges {
				if e.U != e.V {
					want = append(want, graph.Edge{U: min(e.U, e.V), V: max(e.U, e.V)})
				}
			}
			proper := len(want)
			slices.SortFunc(want, byLaterEnd)
			want = slices.Compact(want)
			for v, row := range g.Rows() {
				for _, u := range row {
					got = append(got, graph.Edge{U: u, V: v})
				}
			}
			wantDropped := graph.Dropped{Loops: int64(len(edges) - proper), Repeats: int64(proper - len(want))}
			if g.Nodes() != nodes || g.Edges() != int64(len(want)) || !slices.Equal(got, want) || dropped != wantDropped {
				t.Errorf("size %v, round %d: %d edges and %+v, want %d and %+v", size, round, len(got), dropped, len(want), wantDropped)
			}
		}
	}
}

func BenchmarkFromEdges(b *testing.B) {
	const nodes = 1_000_000
	edges := skewedEdges(rand.New(rand.NewPCG(1, 2)), nodes, 7*nodes, false)
	build := func(b *testing.B) {
		for b.Loop() {
			graph.FromEdges(nodes, 0, edges)
		}
	}
	b.Run("shuffled", build)
	slices.SortFunc(edges, byLaterEnd)
	b.Run("sorted", build)
}
