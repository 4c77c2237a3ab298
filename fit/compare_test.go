package fit

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/observable"
)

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

func TestTwoTrianglesAgainstExactLaws(t *testing.T) {
	const graphs = 20_000
	_, c := compare(t, testkit.FromPairs(6, 0, 1, 1, 2, 2, 0, 3, 4, 4, 5, 5, 3), CompareOptions{Graphs: graphs, Observables: observable.OfGraphs, PerNode: true})
	// Of the 70 graphs with six degrees of 2, ten are two triangles. The fit has p = 2/5.
	const p, q = 0.4, 0.6
	matchings := math.Pow(q, 15) + 15*p*math.Pow(q, 14) + 45*p*p*math.Pow(q, 13) + 15*p*p*p*math.Pow(q, 12)
	for name, x := range map[string]struct{ got, want, deviation float64 }{
		"swaps: p":           {c.Swaps.Triangles.PHigh, 1.0 / 7, 0.35},
		"swaps: two-sided p": {c.Swaps.C1.PTwoSided, 2.0 / 7, 0.7},
		"swaps: triangles":   {c.Swaps.Triangles.Mean, 2.0 / 7, 0.7},
		"swaps: z":           {c.Swaps.C2.Z, math.Sqrt(6), 3.5},
		"swaps: wedges":      {c.Swaps.Wedges.Mean + c.Swaps.Wedges.StdDev, 6, 0},
		"fitted: triangles":  {c.Fitted.Triangles.Mean, 20 * p * p * p, 1.6},
		"fitted: wedges":     {c.Fitted.Wedges.Mean, 60 * p * p, 6.4},
		"fitted: C2 is 0/0":  {1 - float64(c.Fitted.C2.Defined)/graphs, matchings, 0.15},
		"node: triangles":    {c.Nodes[0].Mean, 1.0 / 7, 0.35},
		"node: spread":       {c.Nodes[0].StdDev, math.Sqrt(6) / 7, 0.4},
		"node: two-sided p":  {c.Nodes[0].PTwoSided, 2.0 / 7, 0.7},
		"components":         {c.Swaps.Tests["components"].Mean, 8.0 / 7, 0.35},
		"giant: low p":       {c.Swaps.Tests["giant"].PLow, 1.0 / 7, 0.35},
	} {
		if !(math.Abs(x.got-x.want) <= 4*x.deviation/math.Sqrt(graphs)) {
			t.Errorf("%s = %v, want %v", name, x.got, x.want)
		}
	}
	for name, test := range c.Fitted.Tests {
		if !math.IsNaN(test.Z) || !math.IsNaN(test.PHigh) || !math.IsNaN(test.PTwoSided) || test.Verdict != NoVerdict {
			t.Errorf("the fitted null tests %s: z = %v, p = %v", name, test.Z, test.PHigh)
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
		_, c := compare(t, g, CompareOptions{Graphs: LeastGraphs, Observables: observable.OfGraphs, PerNode: true})
		for _, quantity := range c.Quantities {
			test, want := c.Swaps.Tests[quantity.Name], "39 0 NaN 1 1typical"
			if math.IsNaN(test.Observed) {
				want = "0 NaN NaN NaN NaN"
			} else if quantity.FixedByDegrees() {
				want = "39 0 NaN NaN NaN"
			}
			if got := fmt.Sprint(test.Defined, test.StdDev, test.Z, test.PHigh, test.PTwoSided, test.Verdict); got != want {
				t.Errorf("%s, %s: R, spread, z, the p-values and the verdict are %s, want %s", name, quantity.Name, got, want)
			}
		}
		for v, m := range c.Nodes {
			if got := fmt.Sprint(m.Mean-m.Observed, m.StdDev, m.Z, m.PTwoSided, m.PCorrected, m.Verdict); got != "0 0 NaN 1 1typical" {
				t.Errorf("%s, node %d: %+v", name, v, m)
			}
		}
	}
}

func TestTiesAndUndefinedValuesOfAnySign(t *testing.T) {
	for sign, tails := range map[float64][]float64{1: {0.4, 1}, -1: {1, 0.4}} {
		got := NewTest(sign*0.3, []float64{sign * 0.1, math.NaN(), sign * math.Nextafter(0.3, 0), sign * 0.1, sign * 0.1})
		if !floats.EqualApprox([]float64{float64(got.Defined), got.Mean, got.StdDev, got.Z, got.PTwoSided, got.PHigh, got.PLow},
			append([]float64{4, sign * 0.15, 0.1, sign * 1.5, 0.8}, tails...), 1e-14) {
			t.Errorf("got %+v", got)
		}
	}
	if got := NewTest(1e15, []float64{1e15 - 1}); got.AsHigh != 0 {
		t.Error("counts that differ by one were tied")
	}
}

// Each rank is as likely as any under the null, so the shares below are the level and the band's coverage.
func TestVerdictsAndBandsAtEveryRank(t *testing.T) {
	for _, graphs := range []int{19, 38, 39, 40, 41, 78, 79, DefaultGraphs(1), DefaultGraphs(2e6), DefaultGraphs(1e9)} {
		values, sampled := make([]float64, graphs), make([]measurement, graphs)
		for i := range values {
			values[i], sampled[i].profile = float64(i-graphs), profile{{1, float64(i - graphs)}}
		}
		verdicts, band := map[Verdict]int{}, newBand(0, sampled)
		for rank := range graphs + 1 {
			value := float64(rank-graphs) - 0.5
			verdict := NewTest(value, values).Verdict
			if verdicts[verdict]++; (verdict == Higher) != (value > band.High) || (verdict == Lower) != (value < band.Low) {
				t.Errorf("%d graphs: %v is %q, with the band %+v", graphs, value, verdict, band)
			}
		}
		tail := (graphs + 1) * 25 / 1000
		if verdicts[Higher] != tail || verdicts[Lower] != tail || (tail == 0) != (verdicts[Typical] == 0) || (tail == 0) != math.IsNaN(band.Low) {
			t.Errorf("%d graphs: the verdicts are %v, and the band %+v", graphs, verdicts, band)
		}
	}
	if DefaultGraphs(1e6) != 199 || DefaultGraphs(1e9) != 39 {
		t.Errorf("the default is from %d to %d graphs", DefaultGraphs(1e6), DefaultGraphs(1e9))
	}
}

func TestCompareIgnoresThreads(t *testing.T) {
	g := modelGraph(t, model.Params{Gamma: 2.1, Tc: 1, Mu: 8, T: 1}, 1000, 2)
	var calls []int64
	fitted, one := compare(t, g, CompareOptions{Graphs: 30, Seed: 3, Threads: 1, PerNode: true})
	_, many := compare(t, g, CompareOptions{Graphs: 30, Seed: 3, Threads: 7, PerNode: true, Progress: func(done, total int64) { calls = append(calls, total-done) }})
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

// BenchmarkCompare gives the time for one graph from each null, on one thread.
func BenchmarkCompare(b *testing.B) {
	g := modelGraph(b, model.Params{Gamma: 2.1, Tc: 1, Mu: 15, T: 1}, 1e6, 1)
	fitted := testkit.Must(Energies(g.Degrees(nil), 0))
	b.ResetTimer()
	testkit.Must(Compare(g, fitted, CompareOptions{Graphs: b.N, Threads: 1}))
}
