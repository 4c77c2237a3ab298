package sample

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"sort"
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

// swapFor is Draw with a given number of legs.
func swapFor(s *Swapper, g *graph.Graph, legs int, seed uint64) *graph.Graph {
	if err := s.load(g); err != nil {
		panic(err)
	}
	s.run(&s.own, legs, seed)
	return s.storeLabelled(&s.own)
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
		swapModelGraph(t, 6, 0, 500), swapModelGraph(t, 6, 0.1, 1000), swapRing(300, 2), swapRing(20_000, 2),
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
		swapCheckSimple(t, got)
	}
}

// After one round of either kind, a graph becomes another as often as that becomes it.
func TestRoundsAreReversible(t *testing.T) {
	const draws = 6000
	all := swapAllGraphs([]int{4, 3, 2, 2, 2, 1})
	for _, r := range []round{matched, 2, 6} {
		var s Swapper
		moves := map[[2]uint64]float64{}
		for i, g := range all {
			for draw := range uint64(draws) {
				_ = s.load(g)
				s.own.leg = append(s.own.leg[:0], r)
				s.run(&s.own, 1, Derive(draw, uint64(i)))
				moves[[2]uint64{swapKey(g), swapKey(s.storeLabelled(&s.own))}]++
			}
		}
		for move, count := range moves {
			if move[0] != move[1] {
				within(t, fmt.Sprint("round ", r, ", move ", move), count, count+moves[[2]uint64{move[1], move[0]}], 0.5)
			}
		}
	}
}

func TestNullGraphsOfAChain(t *testing.T) {
	observed := testkit.Must(new(Swapper).Draw(swapModelGraph(t, 7, 0.6, 4000), 1))
	degrees := observed.Degrees(nil)
	slices.Sort(degrees)
	slices.Reverse(degrees)
	chain := testkit.Must(NewChain(observed, 2))
	var s, other Swapper
	var counter metrics.Counter
	var triangles []float64
	for seed := range uint64(20) {
		g := s.Null(chain, 3+seed)
		if !slices.Equal(g.Degrees(nil), degrees) {
			t.Fatal("the degrees changed, or do not fall")
		}
		swapCheckSimple(t, g)
		triangles = append(triangles, float64(counter.Count(g, 1).Summary().Triangles))
	}
	if !slices.Equal(s.Null(chain, 3).Links, other.Null(chain, 3).Links) {
		t.Error("earlier draws changed the result")
	}
	var renumbered []graph.Edge
	for v, row := range other.Labelled(chain, 3).Rows() {
		for _, u := range row {
			renumbered = append(renumbered, graph.Edge{U: chain.Ranks()[u], V: chain.Ranks()[v]})
		}
	}
	if g, _ := graph.FromEdges(len(degrees), 1, renumbered); !slices.Equal(g.Links, s.Null(chain, 3).Links) {
		t.Error("the labelled graph is another")
	}
	mean, spread := stat.MeanStdDev(triangles, nil)
	if z := (float64(counter.Count(observed, 1).Summary().Triangles) - mean) / spread; !(math.Abs(z) < 3.5) {
		t.Errorf("a uniform graph has z = %.1f", z)
	}
}

func swapCheckSimple(t *testing.T, g *graph.Graph) {
	t.Helper()
	for v, row := range g.Rows() {
		for k, u := range row {
			if u >= v || k > 0 && u <= row[k-1] {
				t.Fatalf("row %d is %v", v, row)
			}
		}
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

// swapCheckMixing compares draws with chains four times as long. Given the degrees,
// the assortativity is linear in the sum of their products over the edges.
func swapCheckMixing(t *testing.T, g *graph.Graph, draws int) {
	var s Swapper
	var counter metrics.Counter
	degrees, names := g.Degrees(nil), []string{"triangles", "C1", "assortativity", "shared edges"}
	var values [2][4][]float64
	for length, legs := range []int{2, 8} {
		for draw := range uint64(draws) {
			swapped, products := swapFor(&s, g, legs, Derive(draw, uint64(length))), 0.0
			for v, row := range swapped.Rows() {
				for _, u := range row {
					products += float64(degrees[u]) * float64(degrees[v])
				}
			}
			m := counter.Count(swapped, 1).Summary()
			for q, value := range []float64{float64(m.Triangles), m.C1(), products, swapSharedEdges(g, swapped)} {
				values[length][q] = append(values[length][q], value)
			}
		}
	}
	for q, name := range names {
		usual, usualVariance := stat.MeanVariance(values[0][q], nil)
		longer, longerVariance := stat.MeanVariance(values[1][q], nil)
		stderr := math.Sqrt((usualVariance + longerVariance) / float64(draws))
		t.Logf("%s: %.6g, after longer chains %.6g: %.1f errors apart", name, usual, longer, (usual-longer)/stderr)
		if !(math.Abs(usual-longer) <= 4*stderr+1e-12*usual) {
			t.Errorf("longer chains changed the %s", name)
		}
	}
}

func swapGraphOf(nodes int, linked func(u, v int) bool) *graph.Graph {
	g := &graph.Graph{Start: []int64{0}}
	for v := range nodes {
		for u := range v {
			if linked(u, v) {
				g.Links = append(g.Links, graph.Node(u))
			}
		}
		g.Start = append(g.Start, g.Edges())
	}
	return g
}

// swapMostNested returns the graph with g's degrees in which the highest node links to the next highest, and so on (Havel and Hakimi).
func swapMostNested(g *graph.Graph) *graph.Graph {
	left := g.Degrees(nil)
	slices.Sort(left)
	slices.Reverse(left)
	var edges []graph.Edge
	for v := 0; left[v] > 0; v++ {
		rest := left[v+1:]
		least := rest[left[v]-1]
		tied := sort.Search(len(rest), func(i int) bool { return rest[i] <= least })
		end := sort.Search(len(rest), func(i int) bool { return rest[i] < least })
		for i := range int(left[v]) {
			if i >= tied { // the last of the tied nodes, so that the order holds
				i += end - int(left[v])
			}
			rest[i]--
			edges = append(edges, graph.Edge{U: graph.Node(v), V: graph.Node(v + 1 + i)})
		}
	}
	nested, _ := graph.FromEdges(len(left), 1, edges)
	return nested
}

func TestLongerChainsChangeNothing(t *testing.T) {
	size, draws := 1, 12
	if *long {
		size, draws = 2, 100
	}
	nested := func(mu, temperature float64) *graph.Graph {
		return swapMostNested(swapModelGraph(t, mu, temperature, 1500*size))
	}
	n := 130 * size
	for name, g := range map[string]*graph.Graph{
		"ring": swapRing(2500*uint32(size), 3), "nearly complete": swapRing(64, 30),
		"warm": nested(9, 1), "cool": nested(7, 0.5), "cold": nested(6.5, 0.1),
		"nearly threshold": swapGraphOf(n, func(u, v int) bool { return (u+v < n) != (Derive(uint64(u*n+v))%500 == 0) }),
		"two cliques":      swapGraphOf(n, func(u, v int) bool { return (u < 2*n/3) == (v < 2*n/3) }),
		"hubs":             swapGraphOf(30*n, func(u, v int) bool { return u < 8 && v%(u+2) > 0 && v > 40*u && v%3 > 0 || u == v-1 }),
	} {
		t.Run(name, func(t *testing.T) { swapCheckMixing(t, g, draws) })
	}
}

func TestLongerChainsOnRealNetworks(t *testing.T) {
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
			swapCheckMixing(t, network.Graph, min(200, int(1.5e5/network.Graph.Edges())))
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

func BenchmarkNullGraph(b *testing.B) {
	for _, c := range []struct {
		name  string
		graph func(testing.TB) *graph.Graph
	}{
		{"small", func(b testing.TB) *graph.Graph { return swapModelGraph(b, 10, 1, 1e4) }},
		{"million", func(b testing.TB) *graph.Graph { return swapModelGraph(b, 15, 1, 1e6) }},
		{"cold", func(b testing.TB) *graph.Graph { return swapModelGraph(b, 10, 0.1, 1e5) }},
		{"regular", func(testing.TB) *graph.Graph { return swapRing(1e5, 3) }},
		{"path", func(testing.TB) *graph.Graph { return swapRing(1e6, 1) }},
		{"half full", func(testing.TB) *graph.Graph { return swapRing(1000, 250) }},
		{"nearly complete", func(testing.TB) *graph.Graph { return swapRing(1000, 495) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			g := c.graph(b)
			chain := testkit.Must(NewChain(g, 0))
			var s Swapper
			for b.Loop() {
				s.Null(chain, 1)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(g.Edges()), "ns/edge")
		})
	}
}
