package check

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/observable"
	"github.com/ergmsim/ergmsim/plots"
	"gonum.org/v1/gonum/floats"
)

const (
	mostFamilies = 12
	curvePoints  = 81
)

type figure struct {
	name string
	draw func([]result) *plots.Figure
}

func (k *Check) figures() (all []figure) {
	for _, o := range []*observable.Observable{observable.Kappa, observable.C1, observable.C2} {
		all = append(all,
			figure{o.Name + "_vs_T", func(results []result) *plots.Figure { return k.againstT(o, results) }},
			figure{o.Name + "_vs_N", func(results []result) *plots.Figure { return k.againstN(o, results) }})
	}
	all = append(all, figure{"c_vs_energy", k.againstEnergy}, figure{"degrees", k.degreeFigure})
	for _, c := range k.claims {
		all = append(all, figure{c.file, func(results []result) *plots.Figure { return k.claimFigure(c, results) }})
	}
	return all
}

// family is the points that differ in T and N alone.
type family struct {
	label string
	style plots.Style
	at    func(temperature, size int) int // the point at those places on the two axes
}

// families returns those that the figures show: all, or some evenly spaced.
func (k *Check) families() (all []family) {
	stride := len(k.Temperatures) * len(k.Sizes)
	total := k.Points() / stride
	var named []string
	for _, axis := range k.Axes() {
		if axis.Name == "mu" || axis.Name == "mean_degree" || axis.Size > 1 && (axis.Name == "gamma" || axis.Name == "Tc") {
			named = append(named, axis.Name)
		}
	}
	for i := range min(total, mostFamilies) {
		first := i * total / min(total, mostFamilies) * stride
		all = append(all, family{
			cmp.Or(k.settings(k.Row(first, "", 0), named...), "theory"), solid(i), func(temperature, size int) int { return first + temperature*len(k.Sizes) + size },
		})
	}
	return all
}

func solid(i int) plots.Style { return plots.Style{Color: plots.AutoStyle(i).Color, Dash: "solid"} }

func dotted(colour string) plots.Style { return plots.Style{Color: colour, Dash: "dotted", Width: 0.7} }

// settings names the values of some columns in a row of the results, as in "T = 0, N = 100".
func (k *Check) settings(row int, names ...string) string {
	var parts []string
	for _, column := range k.Known().Pick(names...).Columns {
		parts = append(parts, chart.Setting(column.Name, column.Number(row)))
	}
	return strings.Join(parts, ", ")
}

func (k *Check) largest() int { return slices.Index(k.Sizes, slices.Max(k.Sizes)) }

// newFigure has the fixed axes of a point as its title.
func (k *Check) newFigure(point int, x plots.Axis, y string, fixed ...string) *plots.Figure {
	return &plots.Figure{Title: k.settings(k.Row(point, "", 0), fixed...), Panel: plots.Panel{X: x, Y: plots.Axis{Label: y, Log: true}}}
}

// addCurves draws the exact theory of a quantity through a point, and the continuum's where that differs.
func (k *Check) addCurves(figure *plots.Figure, f family, o *observable.Observable, point int, axis string, x []float64) {
	theory, err := k.Theory(o.Exact().Name, o.Continuum.Name)(k.Row(point, "", 0), axis, x)
	if err != nil { // the points can do without
		return
	}
	x = theory.Numbers(axis)
	figure.Series = append(figure.Series, plots.Series{Label: f.label, Style: f.style, X: x, Y: theory.Numbers(o.Exact().Name)})
	if o.Continuum != o.Exact() {
		figure.Series = append(figure.Series, plots.Series{Style: dotted(f.style.Color), X: x, Y: theory.Numbers(o.Continuum.Name)})
	}
}

// along draws a quantity along T or N. point returns the point of a family at a place on that axis.
func (k *Check) along(figure *plots.Figure, o *observable.Observable, results []result, axis string, places int, point func(f family, place int) int, x []float64) *plots.Figure {
	column, _ := k.Known().Column(axis)
	for _, f := range k.families() {
		k.addCurves(figure, f, o, point(f, 0), axis, x)
		for place := range places {
			r := results[point(f, place)].find(k.Request(o))
			addPoint(figure, f.style.Color, r, column.Number(k.Row(r.point, "", 0)), r.Value, r.Stderr)
		}
	}
	if o.Continuum != o.Exact() {
		figure.Series = append(figure.Series, plots.Series{Label: "continuum", Style: dotted("grey")})
	}
	return explainMarks(figure)
}

func (k *Check) againstT(o *observable.Observable, results []result) *plots.Figure {
	temperatures := slices.DeleteFunc(slices.Sorted(slices.Values(k.Temperatures)), func(t float64) bool { return !finite(t) })
	if len(temperatures) == 0 {
		temperatures = []float64{0, 1}
	}
	low, high := temperatures[0], temperatures[len(temperatures)-1]
	figure := k.newFigure(k.largest(), plots.Axis{Label: "T", Log: low > 0 && high > 30*low}, o.Label, "nodes")
	x := floats.Span(make([]float64, curvePoints), low, high)
	if figure.X.Log {
		floats.LogSpan(x, low, high)
	}
	return k.along(figure, o, results, "T", len(k.Temperatures), func(f family, t int) int { return f.at(t, k.largest()) }, x)
}

func (k *Check) againstN(o *observable.Observable, results []result) *plots.Figure {
	figure := k.newFigure(k.plotted*len(k.Sizes), plots.Axis{Label: "N", Log: true}, o.Label, "T")
	x := floats.LogSpan(make([]float64, curvePoints), max(float64(slices.Min(k.Sizes))/2, 3), min(2*float64(slices.Max(k.Sizes)), 9e18))
	return k.along(figure, o, results, "nodes", len(k.Sizes), func(f family, size int) int { return f.at(k.plotted, size) }, x)
}

// againstEnergy shows each band's expectation as a step.
func (k *Check) againstEnergy(results []result) *plots.Figure {
	figure := k.newFigure(k.plotted*len(k.Sizes)+k.largest(), plots.Axis{Label: k.Label("energy_fraction")}, observable.LocalC.Label, "T", "nodes")
	for _, f := range k.families() {
		steps := plots.Series{Label: f.label, Style: f.style}
		for _, r := range results[f.at(k.plotted, k.largest())].exact {
			if from, to := float64(r.place)/bands, float64(r.place+1)/bands; r.request == k.bands {
				steps.X, steps.Y = append(steps.X, from, to, to), append(steps.Y, r.theory, r.theory, math.NaN())
				addPoint(figure, f.style.Color, r, (from+to)/2, r.Value, r.Stderr)
			}
		}
		figure.Series = append(figure.Series, steps)
	}
	return explainMarks(figure)
}

// degreeFigure shows the chance of each degree over the mixed binomial, at the largest N at which all families have plain graphs.
func (k *Check) degreeFigure(results []result) *plots.Figure {
	size := slices.Index(k.Sizes, slices.Min(k.Sizes))
	for i, nodes := range k.Sizes {
		if nodes > k.Sizes[size] && !slices.ContainsFunc(k.families(), func(f family) bool { return results[f.at(k.plotted, i)].bins == nil }) {
			size = i
		}
	}
	figure := k.newFigure(k.plotted*len(k.Sizes)+size, plots.Axis{Label: "k + 1", Log: true}, observable.DegreeShare.Label, "T", "nodes")
	least := 1.0
	for _, f := range k.families() {
		theory := plots.Series{Label: f.label, Style: f.style}
		for _, r := range results[f.at(k.plotted, size)].bins {
			width, x := r.at.To-r.at.From+1, math.Sqrt((r.at.From+1)*(r.at.To+1))
			theory.X, theory.Y = append(theory.X, x), append(theory.Y, r.theory/width)
			if addPoint(figure, f.style.Color, r, x, r.Value/width, r.Stderr/width); r.Value > 0 {
				least = min(least, r.Value/width)
			}
		}
		figure.Series = append(figure.Series, theory)
	}
	if figure.Y.Min = new(least / 10); !slices.ContainsFunc(results, func(r result) bool { return r.bins != nil }) {
		figure.Title = "no plain graphs fit, and only they show degrees"
	}
	return explainMarks(figure)
}
