package check

import (
	"math"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/sweep"
	"github.com/ergmsim/ergmsim/plots"
	"gonum.org/v1/gonum/floats"
)

var figures = []struct {
	name string
	draw func(*Check, []result) *plots.Figure
}{
	{"kappa_vs_T", kappa.againstT}, {"C1_vs_T", c1.againstT}, {"C2_vs_T", c2.againstT},
	{"kappa_vs_N", kappa.againstN}, {"C1_vs_N", c1.againstN}, {"C2_vs_N", c2.againstN},
	{"c_vs_energy", (*Check).againstEnergy}, {"degrees", (*Check).degreeFigure},
}

const (
	mostFamilies = 12
	curvePoints  = 81
)

// family is the points that share γ, Tc and μ, or the mean degree.
type family struct {
	label string
	style plots.Style
	at    func(temperature, size int) int // the point at those places on the two axes
}

// families returns those that the figures show: all, or some evenly spaced.
func (k *Check) families() (all []family) {
	sizes := len(k.sweep.Sizes)
	stride := len(k.sweep.Temperatures) * sizes
	total, m := len(k.points)/stride, k.config.Model
	varies := func(a config.Axis) bool { return len(a.Values()) > 1 }
	for i := range min(total, mostFamilies) {
		first := i * total / min(total, mostFamilies) * stride
		p := k.points[first]
		parts := []string{chart.Setting("mu", p.Mu)}
		if p.MeanDegree != 0 {
			parts[0] = chart.Setting("mean_degree", p.MeanDegree)
		}
		if varies(m.Gamma) {
			parts = append(parts, chart.Setting("gamma", p.Gamma))
		}
		if varies(m.Tc) {
			parts = append(parts, chart.Setting("Tc", p.Tc))
		}
		style := plots.AutoStyle(i)
		style.Dash = "solid"
		all = append(all, family{strings.Join(parts, ", "), style, func(temperature, size int) int { return first + temperature*sizes + size }})
	}
	return all
}

func (k *Check) largest() int { return slices.Index(k.sweep.Sizes, slices.Max(k.sweep.Sizes)) }

// setting names the fixed T and N of a figure.
func (k *Check) setting(temperature, size bool) string {
	var parts []string
	if temperature {
		parts = append(parts, chart.Setting("T", k.sweep.Temperatures[k.plotted]))
	}
	if size {
		parts = append(parts, chart.Setting("nodes", float64(slices.Max(k.sweep.Sizes))))
	}
	return strings.Join(parts, ", ")
}

// marks returns the rows as points with error bars: filled, and hollow where unresolved.
func (f family) marks(x []float64, rows []row) []plots.Series {
	series := []plots.Series{{Label: f.label, Mark: plots.Points, Style: f.style}, {Mark: plots.Points, Style: f.style, Hollow: true}}
	for i, r := range rows {
		s := &series[0]
		if r.verdict == unresolved {
			s = &series[1]
		}
		s.X, s.Y, s.Low, s.High = append(s.X, x[i]), append(s.Y, r.Value), append(s.Low, r.Value-r.Stderr), append(s.High, r.Value+r.Stderr)
	}
	return series
}

// curves returns the finite-N theory along x, and the continuum's value where that differs.
// A point outside the domain leaves a gap.
func (q quantity) curves(f family, x []float64, at func(x float64) (sweep.Point, error)) []plots.Series {
	exact := plots.Series{Label: f.label, Style: f.style, X: x}
	continuum := plots.Series{Style: plots.Style{Color: f.style.Color, Dash: "dotted", Width: 0.7}, X: x}
	var c integrate.Continuum
	for _, place := range x {
		y, infinite := math.NaN(), math.NaN()
		if p, err := at(place); err == nil && c.Solve(p.Params) == nil {
			if y, infinite = q.of(c.Coefficients), q.of(c.Coefficients); q == c1 {
				finite, _ := c.Finite(p.Nodes) // 0, and so a gap, on an error
				y = finite.C1
			}
		}
		exact.Y, continuum.Y = append(exact.Y, y), append(continuum.Y, infinite)
	}
	if q != c1 {
		return []plots.Series{exact}
	}
	return []plots.Series{exact, continuum, {Label: "N = ∞", Style: plots.Style{Color: "grey", Dash: "dotted", Width: 0.7}}}
}

func (q quantity) figure(setting string, x plots.Axis) *plots.Figure {
	title := setting + " (hollow points are unresolved)"
	return &plots.Figure{Title: title, Panel: plots.Panel{X: x, Y: plots.Axis{Label: chart.Label(q.String()), Log: true}}}
}

func (q quantity) againstT(k *Check, results []result) *plots.Figure {
	temperatures, x := k.sweep.Temperatures, make([]float64, curvePoints)
	finite := slices.DeleteFunc(slices.Clone(temperatures), func(t float64) bool { return math.IsInf(t, 1) })
	if len(finite) == 0 {
		finite = []float64{0, 1}
	}
	low, high := slices.Min(finite), slices.Max(finite)
	figure := q.figure(k.setting(false, true), plots.Axis{Label: "T", Log: low > 0 && high > 30*low})
	if floats.Span(x, low, high); figure.X.Log {
		floats.LogSpan(x, low, high)
	}
	for _, f := range k.families() {
		var rows []row
		for t := range temperatures {
			rows = append(rows, results[f.at(t, k.largest())].rows[q])
		}
		p := k.points[f.at(0, k.largest())]
		figure.Series = slices.Concat(figure.Series, f.marks(temperatures, rows),
			q.curves(f, x, func(t float64) (sweep.Point, error) { return p.Moved(t, p.Nodes) }))
	}
	return figure
}

func (q quantity) againstN(k *Check, results []result) *plots.Figure {
	figure := q.figure(k.setting(true, false), plots.Axis{Label: "N", Log: true})
	var sizes []float64
	for _, nodes := range k.sweep.Sizes {
		sizes = append(sizes, float64(nodes))
	}
	x := floats.LogSpan(make([]float64, curvePoints), max(slices.Min(sizes)/2, 3), 2*slices.Max(sizes))
	for i := range x {
		x[i] = math.Round(x[i])
	}
	for _, f := range k.families() {
		var rows []row
		for size := range sizes {
			rows = append(rows, results[f.at(k.plotted, size)].rows[q])
		}
		p := k.points[f.at(k.plotted, 0)]
		figure.Series = slices.Concat(figure.Series, f.marks(sizes, rows),
			q.curves(f, x, func(nodes float64) (sweep.Point, error) { return p.Moved(p.T, int64(nodes)) }))
	}
	return figure
}

// againstEnergy shows each band's expectation as a step, over the curve c(ε).
func (k *Check) againstEnergy(results []result) *plots.Figure {
	figure := firstBand.figure(k.setting(true, true), plots.Axis{Label: chart.Label("energy_fraction")})
	for _, f := range k.families() {
		i := f.at(k.plotted, k.largest())
		rows, p := results[i].rows[firstBand:], k.points[i]
		steps := plots.Series{Label: f.label, Style: f.style}
		var middles []float64
		for band, r := range rows {
			from, to := float64(band)/bands, float64(band+1)/bands
			middles = append(middles, (from+to)/2)
			steps.X, steps.Y = append(steps.X, from, to, to), append(steps.Y, r.theory, r.theory, math.NaN())
		}
		curve := plots.Series{Style: plots.Style{Color: f.style.Color, Dash: "dotted", Width: 0.7}, X: floats.Span(make([]float64, curvePoints), 0, 1)}
		c, _ := integrate.Solve(p.Params) // measure has solved it
		for _, fraction := range curve.X {
			local, _ := c.Local(min(fraction, 1) * p.Mu)
			curve.Y = append(curve.Y, local.C)
		}
		figure.Series = append(append(figure.Series, f.marks(middles, rows)...), steps, curve)
	}
	return figure
}

// degreeFigure shows the chance of each degree, over the mixed binomial.
func (k *Check) degreeFigure(results []result) *plots.Figure {
	figure := &plots.Figure{Title: k.setting(true, true), Panel: plots.Panel{X: plots.Axis{Label: "k + 1", Log: true}, Y: plots.Axis{Label: "P(k)", Log: true}}}
	least := 1.0
	for _, f := range k.families() {
		i := f.at(k.plotted, k.largest())
		theory, bounds := plots.Series{Label: f.label, Style: f.style}, k.points[i].degrees
		var rows []row
		for bin, share := range results[i].shares {
			width, e := float64(bounds[bin+1]-bounds[bin]), results[i].degrees[bin]
			e.Value, e.Stderr = e.Value/width, e.Stderr/width
			if rows = append(rows, row{Estimate: e}); e.Value > 0 {
				least = min(least, e.Value)
			}
			theory.X, theory.Y = append(theory.X, math.Sqrt(float64(bounds[bin]+1)*float64(bounds[bin+1]))), append(theory.Y, share/width)
		}
		figure.Series = append(append(figure.Series, f.marks(theory.X, rows)...), theory)
	}
	figure.Y.Min = new(least / 10)
	return figure
}
