package fit

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/sample"
)

var testNames = []string{"triangles", "C1", "C1_deg2", "C2"}

func compare(t *testing.T, g *graph.Graph, o CompareOptions) (Result, Comparison) {
	t.Helper()
	fitted, err := Energies(g.Degrees(nil), 0)
	if err != nil {
		t.Fatal(err)
	}
	c, err := Compare(g, fitted, o)
	if err != nil {
		t.Fatal(err)
	}
	return fitted, c
}

// rates counts how often each null, quantity and side is significant at 5%.
type rates [2][4][2]int

func (r *rates) add(c Comparison) {
	for n, null := range []Null{c.Fitted, c.Swaps} {
		for q, test := range null.tests() {
			for side, p := range []float64{test.PHigh, test.PTwoSided} {
				if p <= 0.05 {
					r[n][q][side]++
				}
			}
		}
	}
}

// trials draws graphs from the fit to a model graph, changes them, refits and compares.
func trials(t *testing.T, mu, temperature float64, nodes, count int, change func(*graph.Graph, uint64) *graph.Graph) (r rates) {
	source := modelGraph(t, model.Params{Gamma: 2.1, Tc: 1, Mu: mu, T: temperature}, nodes, 1)
	fitted, _ := compare(t, source, CompareOptions{})
	ensemble, err := sample.FromEnergies(linking, fitted.Energies)
	if err != nil {
		t.Fatal(err)
	}
	var drawer sample.Drawer
	for seed := range uint64(count) {
		_, c := compare(t, change(drawer.Draw(ensemble, seed, 1), seed), CompareOptions{Graphs: 39, Seed: seed})
		r.add(c)
	}
	t.Logf("%d edges; of %d, [high two-sided] for %v: fitted %v, swaps %v", source.Edges(), count, testNames, r[0], r[1])
	return r
}

func TestNullsKeepTheirLevel(t *testing.T) {
	const count = 100
	// By their rank among the fitted graphs alone, most of the cold ones have a significant C1.
	for _, c := range [][2]float64{{7, 1}, {6, 0.5}, {5.5, 0.1}} {
		r := trials(t, c[0], c[1], 300, count, func(g *graph.Graph, _ uint64) *graph.Graph { return g })
		for n, null := range r {
			for q, sides := range null {
				if most := slices.Max(sides[:]); (distuv.Binomial{N: count, P: 0.05}).Survival(float64(most-1)) < 1e-3 {
					t.Errorf("T = %v, null %d: %s was significant in %d of %d graphs", c[1], n, testNames[q], most, count)
				}
			}
		}
	}
}

func TestNullsFindPlantedTriangles(t *testing.T) {
	const nodes, planted, count = 400, 100, 30
	r := trials(t, 9, 1, nodes, count, func(g *graph.Graph, seed uint64) *graph.Graph {
		var ends []graph.Node
		for v, row := range g.Rows() {
			for _, u := range row {
				ends = append(ends, u, v)
			}
		}
		random := rand.New(rand.NewPCG(seed, 0))
		for range planted {
			a, b, c := random.Uint32N(nodes), random.Uint32N(nodes), random.Uint32N(nodes)
			ends = append(ends, a, b, b, c, c, a)
		}
		return testkit.FromPairs(nodes, ends...)
	})
	for n, null := range r {
		for q, sides := range null {
			if sides[0] < count*9/10 {
				t.Errorf("null %d: %s was significant in only %d of %d graphs", n, testNames[q], sides[0], count)
			}
		}
	}
}

func TestTwoTrianglesAgainstExactLaws(t *testing.T) {
	const graphs = 20_000
	_, c := compare(t, testkit.FromPairs(6, 0, 1, 1, 2, 2, 0, 3, 4, 4, 5, 5, 3), CompareOptions{Graphs: graphs})
	// Of the 70 graphs with six degrees of 2, ten are two triangles. The fit has p = 2/5.
	const p, q = 0.4, 0.6
	matchings := math.Pow(q, 15) + 15*p*math.Pow(q, 14) + 45*p*p*math.Pow(q, 13) + 15*p*p*p*math.Pow(q, 12)
	for name, x := range map[string]struct{ got, want, deviation float64 }{
		"swaps: p":            {c.Swaps.Triangles.PHigh, 1.0 / 7, 0.35},
		"swaps: two-sided p":  {c.Swaps.C1.PTwoSided, 2.0 / 7, 0.7},
		"swaps: triangles":    {c.Swaps.Triangles.Mean, 2.0 / 7, 0.7},
		"swaps: z":            {c.Swaps.C2.Z, math.Sqrt(6), 3.5},
		"swaps: wedges":       {c.Swaps.Wedges.Mean + c.Swaps.Wedges.StdDev, 6, 0},
		"fitted: triangles":   {c.Fitted.Triangles.Mean, 20 * p * p * p, 1.6},
		"fitted: wedges":      {c.Fitted.Wedges.Mean, 60 * p * p, 6.4},
		"fitted: C2 is 0/0":   {1 - float64(c.Fitted.C2.Defined)/graphs, matchings, 0.15},
		"fitted: C2's p":      {c.Fitted.C2.PHigh, c.Swaps.C2.PHigh, 0},
		"fitted: triangles p": {c.Fitted.Triangles.PHigh, float64(1+c.Fitted.Triangles.AsHigh) / (1 + graphs), 0},
	} {
		if !(math.Abs(x.got-x.want) <= 4*x.deviation/math.Sqrt(graphs)) {
			t.Errorf("%s = %v, want %v", name, x.got, x.want)
		}
	}
	if got, want := fmt.Sprint(c.Bins, c.Swaps.Bands[:2]), "[{2 2 6 1} {3 3 0 NaN} {4 4 0 NaN} {5 5 0 NaN}] [{20000 0 0 1} {0 NaN NaN NaN}]"; got != want {
		t.Errorf("c(k) is %s, want %s", got, want)
	}
}

func TestDegreesThatFixTheGraph(t *testing.T) {
	for name, g := range map[string]*graph.Graph{
		"threshold": modelGraph(t, model.Params{Gamma: 2.1, Tc: 1, Mu: 4, T: 0}, 400, 1),
		"star":      testkit.FromPairs(4, 3, 0, 3, 1, 3, 2), "one edge": testkit.FromPairs(3, 0, 1), "one node": testkit.FromPairs(1), "no nodes": {},
	} {
		_, c := compare(t, g, CompareOptions{Graphs: 5})
		for q, test := range slices.Concat(c.Fitted.tests(), c.Swaps.tests()) {
			want := fmt.Sprint(5, 0, math.NaN(), 1, 1)
			if math.IsNaN(test.Observed) {
				want = "0 NaN NaN NaN NaN"
			}
			if got := fmt.Sprint(test.Defined, test.StdDev, test.Z, test.PHigh, test.PTwoSided); got != want {
				t.Errorf("%s, %s: R, spread, z and the p-values are %s, want %s", name, testNames[q%4], got, want)
			}
		}
	}
}

func TestTiesAndUndefinedValues(t *testing.T) {
	got := newTest(0.3, []float64{0.1, math.NaN(), math.Nextafter(0.3, 0), 0.1, 0.1}, sumRounding)
	if !floats.EqualApprox([]float64{float64(got.Defined), got.Mean, got.StdDev, got.Z, got.PHigh, got.PLow, got.PTwoSided},
		[]float64{4, 0.15, 0.1, 1.5, 0.4, 1, 0.8}, 1e-14) {
		t.Errorf("got %+v", got)
	}
}

func TestCompareIgnoresThreads(t *testing.T) {
	g := modelGraph(t, model.Params{Gamma: 2.1, Tc: 1, Mu: 8, T: 1}, 1000, 2)
	var calls []int64
	fitted, one := compare(t, g, CompareOptions{Graphs: 30, Seed: 3, Threads: 1})
	_, many := compare(t, g, CompareOptions{Graphs: 30, Seed: 3, Threads: 7, Progress: func(done, total int64) { calls = append(calls, total-done) }})
	if fmt.Sprint(one) != fmt.Sprint(many) {
		t.Error("the thread count changed the comparison")
	}
	if slices.Reverse(calls); len(calls) != 60 || calls[0] != 0 || !slices.IsSorted(calls) {
		t.Errorf("the graphs left at each report of progress, last first: %v", calls)
	}
	if s := one.Fitted.Triangles; math.Abs(s.Mean-fitted.Triangles) > 4*s.StdDev/math.Sqrt(30) {
		t.Errorf("%v ± %v triangles were sampled, and %v expected", s.Mean, s.StdDev, fitted.Triangles)
	}

	counts := metrics.Count(g, 0)
	var binned int64
	for _, bin := range one.Bins {
		var nodes, sum float64
		for v, k := range counts.Degree {
			if bin.From <= int(k) && int(k) <= bin.To {
				nodes, sum = nodes+1, sum+counts.Local(v)
			}
		}
		if float64(bin.Nodes) != nodes || nodes > 0 && !(math.Abs(bin.C-sum/nodes) <= 1e-13) {
			t.Errorf("bin %+v: want %v nodes with c = %v", bin, nodes, sum/nodes)
		}
		binned += bin.Nodes
	}
	if binned != one.Observed.Centres {
		t.Errorf("the bins hold %d nodes of %d", binned, one.Observed.Centres)
	}
}

func TestCompareRefusals(t *testing.T) {
	g, fitted := testkit.FromPairs(2, 0, 1), Result{Energies: []float64{-20, -20}}
	_, negative := Compare(g, fitted, CompareOptions{Graphs: -1})
	_, endless := Compare(g, fitted, CompareOptions{Graphs: math.MaxInt})
	_, foreign := Compare(g, Result{}, CompareOptions{})
	for want, err := range map[string]error{"-1 graphs": negative, "of memory": endless, "a fit of 0 nodes": foreign} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}

// The reference is 20,000 graphs from igraph's rewire, 3000 steps apart.
func TestKarateClubAgainstPlainSwaps(t *testing.T) {
	_, c := compare(t, realNetwork(t, "karate.mtx"), CompareOptions{Graphs: 10_000})
	if s := c.Swaps.Triangles; math.Abs(s.Mean-39.34) > 0.22 || math.Abs(s.StdDev-4.54) > 0.16 { // four standard errors
		t.Errorf("%v ± %v triangles, want 39.34 ± 4.54", s.Mean, s.StdDev)
	}
}

func ExampleCompare() {
	var edges []graph.Edge // a ring in which each node links to the next two
	for v := range graph.Node(100) {
		edges = append(edges, graph.Edge{U: v, V: (v + 1) % 100}, graph.Edge{U: v, V: (v + 2) % 100})
	}
	g, _ := graph.FromEdges(100, 0, edges)
	fitted, _ := Energies(g.Degrees(nil), 0)
	c, _ := Compare(g, fitted, CompareOptions{Graphs: 99, Seed: 1})
	fmt.Printf("%d triangles, %.1f expected, p = %v\n", c.Observed.Triangles, fitted.Triangles, c.Swaps.Triangles.PHigh)
	// Output: 100 triangles, 10.7 expected, p = 0.01
}
