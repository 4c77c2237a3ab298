package fit

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/metrics/community"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/observable"
)

var long = flag.Bool("long", false, "calibrate the tests at full size")

func standsOut(v Verdict) bool { return v == Higher || v == Lower }

func anyStandsOut(members []Member) bool {
	return slices.ContainsFunc(members, func(m Member) bool { return standsOut(m.Verdict) })
}

// blocks cuts the nodes into runs of so many.
func blocks(nodes, size int) [][]graph.Node {
	all := make([]graph.Node, nodes)
	for v := range all {
		all[v] = graph.Node(v)
	}
	return slices.Collect(slices.Chunk(all, size))
}

// withEdges returns g with further edges, whose ends are taken two at a time.
func withEdges(g *graph.Graph, ends ...graph.Node) *graph.Graph {
	for v, row := range g.Rows() {
		for _, u := range row {
			ends = append(ends, u, v)
		}
	}
	return testkit.FromPairs(g.Nodes(), ends...)
}

func clique(nodes ...graph.Node) (ends []graph.Node) {
	for i, v := range nodes {
		for _, u := range nodes[:i] {
			ends = append(ends, u, v)
		}
	}
	return ends
}

// rejections runs every test on g, and tells which found something.
func rejections(t *testing.T, g *graph.Graph, given [][]graph.Node, seed uint64, search bool) map[string]bool {
	s := Sampling{Graphs: LeastGraphs, Seed: seed, Threads: 1}
	_, c := compare(t, g, CompareOptions{Graphs: s.Graphs, Seed: seed, Threads: 1, Observables: observable.OfGraphs, PerNode: true})
	groups := testkit.Must(CompareCommunities(g, given, s))
	rejected := map[string]bool{"any node": anyStandsOut(c.Nodes), "any community": anyStandsOut(groups.EdgesInside), "given modularity": standsOut(groups.Modularity.Verdict)}
	for name, test := range c.Swaps.Tests {
		rejected[name] = standsOut(test.Verdict)
	}
	if search {
		found := testkit.Must(community.Leiden(g, community.LeidenOptions{Resolution: 1, Seed: seed, Threads: 1}))
		rejected["found modularity"] = standsOut(testkit.Must(CompareModularity(g, found, 1, s)).Verdict)
	}
	return rejected
}

func TestGraphsOfTheModelKeepTheLevel(t *testing.T) {
	for name, p := range map[string]model.Params{
		"warm": {Gamma: 2.1, Tc: 1, Mu: 6, T: 1}, "cool": {Gamma: 2.1, Tc: 1, Mu: 5, T: 0.5}, "cold": {Gamma: 2.1, Tc: 1, Mu: 4.5, T: 0.1},
	} {
		t.Run(name, func(t *testing.T) { keepsTheLevel(t, p) })
	}
}

func keepsTheLevel(t *testing.T, p model.Params) {
	trials, searched := 40, 4
	if *long {
		trials, searched = 1000, 200
	}
	results := make([]map[string]bool, trials)
	budget.Threads(0).Each(trials, func(_, i int) { // blocks of nodes are bands of energy, which the edges do not choose
		results[i] = rejections(t, modelGraph(t, p, 150, uint64(i)), blocks(150, 6), uint64(i), i < searched)
	})
	rates := map[string]string{}
	for name := range results[0] {
		var tried, rejected float64
		for _, result := range results {
			if found, ok := result[name]; ok {
				if tried++; found {
					rejected++
				}
			}
		}
		if rates[name] = fmt.Sprint(rejected, "/", tried); (distuv.Binomial{N: tried, P: Level}).Survival(rejected-1) < 1e-4 {
			t.Errorf("%s stood out in %s graphs", name, rates[name])
		}
	}
	t.Log(rates)
}

func TestPlantedCommunitiesAreFound(t *testing.T) {
	const nodes, size = 200, 20
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 0))
		var ends []graph.Node
		for range 600 {
			v := random.Uint32N(nodes)
			ends = append(ends, v, v/size*size+random.Uint32N(size))
		}
		g := withEdges(modelGraph(t, model.Params{Gamma: 3, Tc: 1, Mu: 3.5, T: 1}, nodes, seed), ends...)
		rejected := rejections(t, g, blocks(nodes, size), seed, true)
		for _, name := range []string{"triangles", "C1", "C1_deg2", "C2", "any community", "given modularity", "found modularity"} {
			if !rejected[name] {
				t.Errorf("seed %d: %s did not stand out", seed, name)
			}
		}
	}
}

// Among thousands of tests, 39 graphs must be enough to single out the few that differ.
func TestCorrectionKeepsItsResolution(t *testing.T) {
	const nodes = 6000
	planted := []graph.Node{5000, 5001, 5002, 5003, 5004, 5005, 5006, 5007, 5008, 5009}
	g := withEdges(modelGraph(t, model.Params{Gamma: 3, Tc: 1, Mu: 7.5, T: 1}, nodes, 1), clique(planted...)...)
	_, c := compare(t, g, CompareOptions{Graphs: LeastGraphs, Seed: 1, PerNode: true})
	for v, m := range c.Nodes {
		if want := map[bool]Verdict{true: Higher, false: Typical}[slices.Contains(planted, graph.Node(v))]; m.Verdict != want {
			t.Errorf("node %d is %+v, want %s", v, m, want)
		}
	}
	groups := testkit.Must(CompareCommunities(g, blocks(nodes, 10), Sampling{Graphs: LeastGraphs, Seed: 1}))
	for i, m := range groups.EdgesInside {
		if got, want := fmt.Sprint(m.Verdict, groups.Conductance[i].Verdict), map[bool]string{true: "higherlower", false: "typicaltypical"}[i == 500]; got != want {
			t.Errorf("community %d is %s, want %s: %+v", i, got, want, m)
		}
	}
}

func TestADeficitIsLower(t *testing.T) {
	const side = 30 // each node links to ten of the other side, so there is no triangle, and no edge within a side
	var ends []graph.Node
	for v := range graph.Node(side * 10) {
		ends = append(ends, v/10, side+(v/10+v%10)%side)
	}
	g := testkit.FromPairs(2*side+1, ends...)
	groups := testkit.Must(CompareCommunities(g, blocks(2*side+1, side), Sampling{Graphs: LeastGraphs}))
	inside, conductance, alone := groups.EdgesInside[0], groups.Conductance[0], groups.Conductance[2]
	const expected = 300 * (side - 1) / (2 * (2*side - 1.0)) // of a node's 59 equally likely neighbours, 29 are on its side
	if inside.Verdict != Lower || inside.PCorrected != Level || math.Abs(inside.Mean-expected) > 4*inside.StdDev/math.Sqrt(LeastGraphs) {
		t.Errorf("edges inside: %+v, want a mean of %v", inside, expected)
	}
	if conductance.Verdict != Higher || math.Abs(conductance.Mean-(1-inside.Mean/150)) > 1e-12 || math.Abs(conductance.Z+inside.Z) > 1e-9 {
		t.Errorf("conductance: %+v", conductance)
	}
	if alone.Verdict != NoVerdict || !math.IsNaN(alone.PCorrected) {
		t.Errorf("the conductance of an isolated node: %+v", alone)
	}
	if _, c := compare(t, g, CompareOptions{Graphs: LeastGraphs}); c.Swaps.Triangles.Verdict != Lower {
		t.Errorf("triangles: %+v", c.Swaps.Triangles)
	}
}

// The pooled figures of each node, straight from the graphs of EachSwapped.
func TestNodesAgainstTheirDefinition(t *testing.T) {
	const graphs = 50
	g := modelGraph(t, model.Params{Gamma: 2.1, Tc: 1, Mu: 5, T: 1}, 120, 3)
	all := make([]metrics.Counts, graphs)
	err := EachSwapped(g, Sampling{Graphs: graphs, Seed: 4}, func(index int, swapped *graph.Graph, threads budget.Threads) error {
		all[index] = metrics.Count(swapped, threads)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	own := metrics.Count(g, 0)
	_, c := compare(t, g, CompareOptions{Graphs: graphs, Seed: 4, PerNode: true})
	for v, m := range c.Nodes {
		var alike []float64
		for _, counts := range append(all[:graphs:graphs], own) {
			for u, k := range counts.Degree {
				if k == own.Degree[v] {
					alike = append(alike, float64(counts.Triangles[u]))
				}
			}
		}
		ranked, swapped := NewTest(m.Observed, alike), newSpread(alike[:len(alike)/(graphs+1)*graphs])
		testkit.Close(t, "mean", m.Mean, swapped.Mean, 1e-12)
		testkit.Close(t, "spread", m.StdDev, swapped.StdDev, 1e-9)
		testkit.Close(t, "p", m.PTwoSided, min(1, 2*float64(min(ranked.AsHigh, ranked.AsLow))/float64(len(alike))), 1e-12)
	}
}

func ExampleCompareStatistic() {
	var edges []graph.Edge // a ring of 100 nodes, each linked to the next two
	for v := range graph.Node(100) {
		edges = append(edges, graph.Edge{U: v, V: (v + 1) % 100}, graph.Edge{U: v, V: (v + 2) % 100})
	}
	g, _ := graph.FromEdges(100, 0, edges)
	acrossHalves := func(g *graph.Graph, _ budget.Threads) (count float64) {
		for v, earlier := range g.Rows() {
			for _, u := range earlier {
				if u < 50 && v >= 50 {
					count++
				}
			}
		}
		return count
	}
	test, _ := CompareStatistic(g, Sampling{Graphs: 199, Seed: 1}, acrossHalves)
	fmt.Println(test.Observed, test.Verdict, test.PTwoSided)
	// Output: 6 lower 0.01
}
