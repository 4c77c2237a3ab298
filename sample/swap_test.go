package sample

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/model"
)

// swapAllGraphs lists every simple graph with the given degrees.
func swapAllGraphs(degrees []int) (all []*graph.Graph) {
	var extend func(edges []graph.Edge, u, v int)
	extend = func(edges []graph.Edge, u, v int) {
		switch {
		case u == len(degrees):
			g, _ := graph.FromEdges(len(degrees), 1, edges)
			all = append(all, g)
		case degrees[u] == 0:
			extend(edges, u+1, u+2)
		case v < len(degrees):
			extend(edges, u, v+1)
			if degrees[v] > 0 {
				degrees[u], degrees[v] = degrees[u]-1, degrees[v]-1
				extend(append(edges, graph.Edge{U: graph.Node(u), V: graph.Node(v)}), u, v+1)
				degrees[u], degrees[v] = degrees[u]+1, degrees[v]+1
			}
		}
	}
	extend(nil, 0, 1)
	return all
}

func swapKey(g *graph.Graph) (bits uint64) {
	for v, row := range g.Rows() {
		for _, u := range row {
			bits |= 1 << (v*(v-1)/2 + u)
		}
	}
	return bits
}

func TestSwapsAreUniform(t *testing.T) {
	for _, degrees := range [][]int{
		{1, 1, 1, 1}, {1, 2, 2, 1}, {2, 2, 2, 2, 2, 2}, {4, 4, 4, 4, 4, 4}, {1, 0, 3, 2, 2, 1, 3},
		{1, 5, 1, 1, 3, 1, 1, 1}, {5, 5, 4, 4, 3, 3, 2}, {7, 6, 5, 4, 4, 3, 3, 2, 2}, {8, 7, 7, 6, 5, 5, 4, 3, 2, 1},
	} {
		all := swapAllGraphs(degrees)
		seen := map[uint64]float64{}
		for _, g := range all {
			seen[swapKey(g)] = 0
		}
		var s Swapper
		draws := max(4000, 8*len(all))
		for seed := range uint64(draws) {
			g, _ := s.Draw(all[0], seed)
			seen[swapKey(g)]++
		}
		if len(seen) != len(all) {
			t.Fatalf("%v: a graph with other degrees was drawn", degrees)
		}
		var chiSquared float64
		for _, count := range seen {
			expected := float64(draws) / float64(len(all))
			chiSquared += (count - expected) * (count - expected) / expected
		}
		p := distuv.ChiSquared{K: float64(len(all) - 1)}.Survival(chiSquared)
		t.Logf("%v: %d graphs, p = %.3f", degrees, len(all), p)
		if !(p > 1e-3) {
			t.Errorf("%v: χ² = %.1f over %d graphs, p = %.2g", degrees, chiSquared, len(all), p)
		}
	}
}

func swapModelGraph(t testing.TB, mu, temperature float64, nodes int) *graph.Graph {
	t.Helper()
	ensemble, err := New(model.Params{Gamma: 2.1, Tc: 1, Mu: mu, T: temperature}, nodes)
	if err != nil {
		t.Fatal(err)
	}
	return new(Drawer).Draw(ensemble, 1, 0)
}

// swapRing links each node to the next few, which makes as many triangles as its degrees allow.
func swapRing(nodes, reach uint32) *graph.Graph {
	var edges []graph.Edge
	for v := range nodes {
		for step := range reach {
			edges = append(edges, graph.Edge{U: v, V: (v + step + 1) % nodes})
		}
	}
	g, _ := graph.FromEdges(int(nodes), 0, edges)
	return g
}

func TestSwapsKeepDegreesInReusedMemory(t *testing.T) {
	var reused Swapper
	for i, g := range []*graph.Graph{
		swapModelGraph(t, 8, 1, 3000), {}, swapRing(5, 0), swapRing(2, 1), swapRing(41, 20), swapRing(42, 20),
		swapModelGraph(t, 6, 0, 500), swapModelGraph(t, 6, 0.1, 1000), swapRing(300, 2),
	} {
		fresh, err := new(Swapper).Draw(g, 7)
		if err != nil {
			t.Fatal(err)
		}
		got, _ := reused.Draw(g, 7)
		if !slices.Equal(got.Start, fresh.Start) || !slices.Equal(got.Links, fresh.Links) {
			t.Errorf("graph %d: earlier draws changed the result", i)
		}
		got, _ = reused.Draw(got, 8)
		if !reflect.DeepEqual(got.Degrees(nil), g.Degrees(nil)) {
			t.Errorf("graph %d: the degrees changed", i)
		}
		for v, row := range got.Rows() {
			for k, u := range row {
				if u >= v || k > 0 && u <= row[k-1] {
					t.Fatalf("graph %d: row %d is %v", i, v, row)
				}
			}
		}
	}
}

func TestSwapsKeepDegreesBeyondTheCaches(t *testing.T) {
	g := swapModelGraph(t, 12, 1, 1e5)
	if 2*g.Edges() <= cachedSlots {
		t.Fatalf("%d edges are too few to look ahead", g.Edges())
	}
	swapped := testkit.Must(new(Swapper).draw(g, 1, 2))
	if !slices.Equal(swapped.Degrees(nil), g.Degrees(nil)) {
		t.Error("the degrees changed")
	}
	if shared := swapSharedEdges(g, swapped); shared > float64(g.Edges())/2 {
		t.Errorf("%v of %d edges stayed", shared, g.Edges())
	}
}

func swapSharedEdges(a, b *graph.Graph) (shared float64) {
	for v, row := range a.Rows() {
		for _, u := range row {
			if _, found := slices.BinarySearch(b.Earlier(v), u); found {
				shared++
			}
		}
	}
	return shared
}

// swapCheckDoubling compares draws of the usual and of twice the usual length.
// The edges still shared with g are the slowest to forget it.
func swapCheckDoubling(t *testing.T, g *graph.Graph, draws int) {
	var s Swapper
	var counter metrics.Counter
	names := []string{"triangles", "C1", "shared edges"}
	var values [2][3][]float64
	for length := range values {
		for draw := range uint64(draws) {
			swapped, _ := s.draw(g, Derive(draw, uint64(length)), (1+length)*swapRounds(g.Edges()))
			m := counter.Count(swapped, 1).Summary()
			for q, value := range []float64{float64(m.Triangles), m.C1(), swapSharedEdges(g, swapped)} {
				values[length][q] = append(values[length][q], value)
			}
		}
	}
	for q, name := range names {
		usual, usualVariance := stat.MeanVariance(values[0][q], nil)
		doubled, doubledVariance := stat.MeanVariance(values[1][q], nil)
		stderr := math.Sqrt((usualVariance + doubledVariance) / float64(draws))
		t.Logf("%s: %.6g, doubled %.6g, error of the difference %.2g", name, usual, doubled, stderr)
		if !(math.Abs(usual-doubled) <= 4*stderr+1e-14*usual) {
			t.Errorf("doubling the swaps changed the %s", name)
		}
	}
}

func TestDoublingSwapsChangesNothing(t *testing.T) {
	for name, g := range map[string]*graph.Graph{
		"ring": swapRing(1000, 3), "nearly complete": swapRing(64, 30),
		"warm": swapModelGraph(t, 8, 1, 1500), "cool": swapModelGraph(t, 7, 0.5, 1500), "cold": swapModelGraph(t, 6, 0.05, 1000),
	} {
		t.Run(name, func(t *testing.T) { swapCheckDoubling(t, g, 30) })
	}
}

func TestDoublingSwapsOnRealNetworks(t *testing.T) {
	for _, file := range []string{
		"USAir97.net", "ca-GrQc.txt", "email-Eu-core.txt.gz", "football.gml",
		"karate.mtx", "out.ego-facebook", "polblogs.graph", "quaker-edges.csv",
	} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			network, err := graphio.ReadFile(testkit.NetworkPath(t, file), graphio.Options{})
			if err != nil {
				t.Fatal(err)
			}
			swapCheckDoubling(t, network.Graph, min(500, int(6e5/network.Graph.Edges())))
		})
	}
}

func ExampleSwapper() {
	path, _ := graph.FromEdges(5, 1, []graph.Edge{{U: 0, V: 1}, {U: 1, V: 2}, {U: 2, V: 3}, {U: 3, V: 4}})
	var s Swapper
	swapped, _ := s.Draw(path, 1)
	fmt.Println(swapped.Degrees(nil))
	// Output: [1 2 2 2 1]
}

func BenchmarkSwapper(b *testing.B) {
	for _, c := range []struct {
		name  string
		graph func(testing.TB) *graph.Graph
	}{
		{"small", func(b testing.TB) *graph.Graph { return swapModelGraph(b, 10, 1, 1e4) }},
		{"million", func(b testing.TB) *graph.Graph { return swapModelGraph(b, 15, 1, 1e6) }},
		{"cold", func(b testing.TB) *graph.Graph { return swapModelGraph(b, 10, 0.1, 1e5) }},
		{"regular", func(testing.TB) *graph.Graph { return swapRing(1e5, 3) }},
		{"half full", func(testing.TB) *graph.Graph { return swapRing(1000, 250) }},
		{"nearly complete", func(testing.TB) *graph.Graph { return swapRing(1000, 495) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			g := c.graph(b)
			var s Swapper
			for b.Loop() {
				_, _ = s.Draw(g, 1)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(g.Edges()), "ns/edge")
		})
	}
}
