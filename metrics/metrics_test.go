package metrics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/sample"
)

func TestKnownGraphs(t *testing.T) {
	pendant := metrics.Count(testkit.FromPairs(4, 0, 1, 1, 2, 2, 0, 2, 3), 0).Summary()
	testkit.Close(t, "C1", pendant.C1(), 7.0/12, 1e-15)
	testkit.Close(t, "C1_deg2", pendant.C1Deg2(), 7.0/9, 1e-15)
	testkit.Close(t, "C2", pendant.C2(), 3.0/5, 1e-15)

	star := []graph.Node{1, 2}
	for leaf := range graph.Node(70_000) {
		star = append(star, 0, leaf+1)
	}
	testkit.Close(t, "C2 of the star", metrics.Count(testkit.FromPairs(70_001, star...), 0).Summary().C2(), 3.0/2449965002, 1e-15)

	for _, g := range []*graph.Graph{new(graph.Graph), testkit.FromPairs(5000), testkit.FromPairs(2, 0, 1)} {
		if s := metrics.Count(g, 0).Summary(); !math.IsNaN(s.C2()) || !math.IsNaN(s.C1Deg2()) || s.Triangles != 0 {
			t.Errorf("%d nodes without a wedge: %+v", g.Nodes(), s)
		}
	}
}

// byMarking counts, for each node, the links among its neighbours.
func byMarking(g *graph.Graph) []int64 {
	adjacency, triangles, marks := g.Adjacency(), make([]int64, g.Nodes()), make([]int, g.Nodes())
	for v := range triangles {
		for _, u := range adjacency.Neighbours(graph.Node(v)) {
			for _, w := range g.Earlier(u) {
				if marks[w] == v+1 {
					triangles[v]++
				}
			}
			marks[u] = v + 1
		}
	}
	return triangles
}

func shuffled(g *graph.Graph, random *rand.Rand) *graph.Graph {
	names := random.Perm(g.Nodes())
	var ends []graph.Node
	for v, row := range g.Rows() {
		for _, u := range row {
			ends = append(ends, graph.Node(names[u]), graph.Node(names[v]))
		}
	}
	return testkit.FromPairs(g.Nodes(), ends...)
}

func TestCountsAgainstMarking(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	ring := []graph.Node{}
	for v := range graph.Node(9000) {
		ring = append(ring, v, (v+1)%9000, v, (v+2)%9000, v, (v+3)%9000)
	}
	var arcs []graph.Node // clustered, with hubs of all sizes
	for v := range graph.Node(20_000) {
		for step := range graph.Node(min(3/random.Float64(), 3000)) {
			arcs = append(arcs, v, (v+1+step)%20_000)
		}
	}
	graphs := []*graph.Graph{testkit.FromPairs(9000, ring...), shuffled(testkit.FromPairs(20_000, arcs...), random)}
	for _, c := range []struct {
		nodes int
		mu, t float64
	}{{1, 2, 1}, {65, 1, 1}, {513, 3, 5}, {1100, 6, 2}, {2100, 8, 2}, {5000, 7, 0}, {20_000, 10, 1}, {20_000, 9, 0.3}} {
		e := testkit.Must(sample.New(model.Params{Gamma: 2.1, Tc: 1, Mu: c.mu, T: c.t}, c.nodes))
		g := new(sample.Drawer).Draw(e, 1, 0)
		graphs = append(graphs, g, shuffled(g, random))
	}
	var counter metrics.Counter
	for _, g := range graphs {
		want := byMarking(g)
		for _, threads := range []budget.Threads{1, 5, 2} {
			if !slices.Equal(counter.Count(g, threads).Triangles, want) {
				t.Errorf("%d nodes, %d edges, hubs first %t, %d threads: wrong triangles", g.Nodes(), g.Edges(), g.HubsFirst, threads)
			}
		}
	}
}

func TestGroups(t *testing.T) {
	counts := metrics.Count(testkit.FromPairs(5, 0, 1, 1, 2, 2, 0, 2, 3), 1)
	if got, want := counts.ByDegree(), []metrics.Group{{1, 0, 0}, {1, 0, 0}, {2, 2, 2}, {1, 1, 3}}; !slices.Equal(got, want) {
		t.Errorf("by degree %v, want %v", got, want)
	}
	got := counts.ByEnergy([]float64{0, 1, 0.9, 2, 2}, metrics.Bands{To: 2, Count: 2})
	if want := []metrics.Group{{2, 2, 4}, {3, 1, 1}}; !slices.Equal(got, want) {
		t.Errorf("by energy %v, want %v", got, want)
	}
}

func TestWeightedCountsAgainstAllTriples(t *testing.T) {
	const nodes = 40
	var drawer sample.Drawer
	var counter metrics.WeightedCounter
	for seed, temperature := range []float64{0, 0.3, 3} {
		g := drawer.DrawWeighted(testkit.Must(sample.NewWeighted(model.Params{Gamma: 2.1, Tc: 1, Mu: 8, T: temperature}, nodes)), uint64(seed))
		var edge [nodes][nodes]float64
		for v, row := range g.Rows() {
			for i, u := range row {
				edge[u][v] = g.EdgeWeights[g.Start[v]+int64(i)]
				edge[v][u] = edge[u][v]
			}
		}
		for v, got := range counter.Count(g.Graph, g.NodeWeights, g.EdgeWeights) {
			var want metrics.WeightedNode
			for a, weight := range g.NodeWeights {
				want.Links += edge[v][a] * weight
				for b := range a {
					wedge := edge[v][a] * weight * edge[v][b] * g.NodeWeights[b]
					want.Wedges, want.Triangles = want.Wedges+wedge, want.Triangles+wedge*edge[a][b]
				}
			}
			testkit.Close(t, "links", got.Links, want.Links, 1e-13)
			testkit.Close(t, "wedges", got.Wedges, want.Wedges, 1e-13)
			testkit.Close(t, "triangles", got.Triangles, want.Triangles, 1e-13)
		}
	}
}

func Example() {
	// A triangle with one pendant node.
	g, _ := graph.FromEdges(4, 0, []graph.Edge{{U: 0, V: 1}, {U: 1, V: 2}, {U: 2, V: 0}, {U: 2, V: 3}})
	s := metrics.Count(g, 0).Summary()
	fmt.Printf("C1 = %.4f, C2 = %.4f\n", s.C1(), s.C2())
	// Output: C1 = 0.5833, C2 = 0.6000
}
