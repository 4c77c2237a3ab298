package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ergmsim/ergmsim/fit"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/observable"
	"github.com/ergmsim/ergmsim/plots"
	"github.com/ergmsim/ergmsim/sample"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// fitted compares a triangle with a tail, beside 3 hubs that share 6 neighbours and no triangle.
func fitted(graphs int) *Fit {
	ends := []graph.Node{0, 1, 1, 2, 2, 0, 2, 3}
	for i := range graph.Node(18) {
		ends = append(ends, 4+i%3, 7+i/3)
	}
	g := testkit.FromPairs(13, ends...)
	f := &Fit{Model: testkit.Must(fit.Energies(g.Degrees(nil), 1)), Graphs: graphs}
	f.Comparison = testkit.Must(fit.Compare(g, f.Model, fit.CompareOptions{Graphs: graphs}))
	return f
}

func TestEachNullPlotShowsItsOwnQuantity(t *testing.T) {
	f := fitted(199)
	for quantity, want := range map[*observable.Observable]struct {
		label    string
		observed float64
		nulls    []fit.Test
	}{
		observable.C1: {"C_1", 7.0 / 3 / 13, []fit.Test{f.Swaps.C1, f.Fitted.C1}},
		observable.C2: {"C_2", 3.0 / 68, []fit.Test{f.Swaps.C2, f.Fitted.C2}},
	} {
		figure := f.quantityFigure(quantity)
		testkit.Close(t, "the rule of "+want.label, figure.Rules[0].Value, want.observed, 1e-14)
		for i, bars := range figure.Series {
			if figure.X.Label != want.label || bars.Label != []string{"edge swaps", "fitted model"}[i] || floats.Sum(bars.Y) != 199 ||
				math.Abs(stat.Mean(bars.X, bars.Y)-want.nulls[i].Mean) > (bars.X[1]-bars.X[0])/2 {
				t.Errorf("%s, %s: %+v, want a mean of %v", figure.X.Label, bars.Label, bars, want.nulls[i].Mean)
			}
		}
	}
}

func TestDegreePlotKeepsZerosAndDrawsOnlyTrueBands(t *testing.T) {
	for graphs, bands := range map[int]int{38: 0, 199: 2} {
		series := fitted(graphs).degreeFigure().Series
		if points := series[len(series)-1]; fmt.Sprintf("%v %.4f", points.X, points.Y) != "[2 3 6] [1.0000 0.0476 0.0000]" {
			t.Errorf("the observed c(k) is %v at %v", points.Y, points.X)
		}
		if got := len(slices.DeleteFunc(series, func(s plots.Series) bool { return s.Mark != plots.Band })); got != bands {
			t.Errorf("%d graphs give %d bands", graphs, got)
		}
	}
}

// A few hubs set the level of a whole graph, so only the theory of its own energies runs through its points.
func TestDrawnGraphsLieOnTheirTheory(t *testing.T) {
	for seed, temperature := range []float64{0, 0.3, 1} {
		p := model.Params{Gamma: 2.1, Tc: 1, Mu: 7.5, T: temperature}
		var drawer sample.Drawer
		g := drawer.Draw(testkit.Must(sample.New(p, 3000)), uint64(seed), 1)
		m := Measured{Graph: observable.Measure(g, 1), Energies: drawer.Energies(), Linking: p.Linking()}
		degrees, energies := testkit.Must(m.byDegree(0)), testkit.Must(m.byEnergy(0))
		for name, c := range map[string]struct {
			profile
			column string
		}{"P(k)": {degrees, "share"}, "c(k)": {degrees, "c"}, "knn(k)": {degrees, "knn"}, "c(ε)": {energies, "c"}} {
			var misses []float64 // in units of 1/√nodes, the noise of a count
			nodes, expected := c.Numbers("nodes"), c.Numbers("expected_"+c.column)
			for i, got := range c.Numbers(c.column) {
				if nodes[i] >= 30 && expected[i] > 0 {
					misses = append(misses, math.Abs(got/expected[i]-1)*math.Sqrt(nodes[i]))
				}
			}
			allowed := 1.5
			if temperature == 0 { // the energies fix the graph
				allowed = 0.02
			}
			if miss := stat.Mean(misses, nil); !(miss < allowed) || len(misses) < 3 {
				t.Errorf("T = %v: %s is off by %.3f on average, in %d rows", temperature, name, miss, len(misses))
			}
		}
	}
}

func TestDegreeBinsHoldEveryNodeWithEdges(t *testing.T) {
	var ends []graph.Node // two stars, of 6 and 7 leaves, and an isolated node
	for leaf := range graph.Node(13) {
		ends = append(ends, leaf%2, 2+leaf)
	}
	p := testkit.Must(Measured{Graph: observable.Measure(testkit.FromPairs(16, ends...), 1), NoTheory: true}.byDegree(1))
	got := fmt.Sprintf("%v %v %.4f %v", p.Numbers("degree_to"), p.Numbers("share"), p.Numbers("knn"), p.Numbers("c")[5])
	if want := "[1 2 3 4 5 7] [0.8125 0 0 0 0 0.0625] [6.5385 NaN NaN NaN NaN 1.0000] 0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOnlyALongWaitIsAnnounced(t *testing.T) {
	for wait, want := range map[time.Duration]string{9 * time.Second: "[]", 40 * time.Second: "about 40 seconds", 290 * time.Second: "about 5 minutes", 3 * time.Hour: "about 3 hours"} {
		if got := fmt.Sprint(DistanceWarning(wait)); !strings.Contains(got, want) {
			t.Errorf("%v gives %s", wait, got)
		}
	}
}

func TestRatiosOfCountsFillTheirBinsEvenly(t *testing.T) {
	var values []float64
	for count := range 60 {
		values = append(values, float64(count+7)/348)
	}
	if bars := histogram(values); fmt.Sprint(bars.Y) != fmt.Sprint(slices.Repeat([]float64{5}, 12)) {
		t.Errorf("the bars are %v", bars.Y)
	}
}

func TestSkewedHistogramsAreNotOneBar(t *testing.T) {
	sizes := distribution(append(slices.Repeat([]float64{1, 2, 2, 3}, 100), 40, 50, 3000, math.NaN()), "size", "")
	steps := sizes.Series[0]
	if got := fmt.Sprint(sizes.X.Log, sizes.Y.Log, steps.X[0], steps.High[0], steps.X[2], steps.High[2], steps.X[10], steps.High[10], steps.X[22], steps.High[22]); got != "true true 1 100 2 300 32 2 2048 1" {
		t.Errorf("sizes: %s", got)
	}
	conductances := distribution(append(make([]float64, 400), 0.1, 0.2, 0.25), "conductance", "")
	if bars := conductances.Series[0].Y; conductances.X.Log || !conductances.Y.Log || bars[0] != 400 || bars[len(bars)-1] != 1 || bars[1] >= *conductances.Y.Min {
		t.Errorf("conductances: %+v", conductances.Panel)
	}
	for _, values := range [][]float64{nil, {math.NaN()}, {0}, {0.5, 0.5}, slices.Repeat([]float64{-3}, 50)} {
		if err := distribution(values, "", "").Validate(); err != nil {
			t.Errorf("%v: %v", values, err)
		}
	}
}
