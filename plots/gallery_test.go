package plots

import (
	"fmt"
	"math"
	"math/rand/v2"
)

var nan, inf = math.NaN(), math.Inf(1)

func steps(from, to float64, n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = from + (to-from)*float64(i)/float64(n-1)
	}
	return values
}

func apply(xs []float64, f func(float64) float64) []float64 {
	ys := make([]float64, len(xs))
	for i, x := range xs {
		ys[i] = f(x)
	}
	return ys
}

func decades(from, to float64, n int) []float64 {
	return apply(steps(from, to, n), func(x float64) float64 { return math.Pow(10, x) })
}

func curve(label string, xs []float64, f func(float64) float64) Series {
	return Series{Label: label, X: xs, Y: apply(xs, f)}
}

func plotOf(x, y Axis, series ...Series) *Figure {
	return &Figure{Panel: Panel{X: x, Y: y, Series: series}}
}

func heatOf(xs, ys []float64, f func(x, y float64) float64) *Figure {
	h := &HeatMap{X: xs, Y: ys, Scale: Axis{Label: "c(ε)"}, Contours: true}
	for _, y := range ys {
		h.Z = append(h.Z, apply(xs, func(x float64) float64 { return f(x, y) })...)
	}
	return &Figure{Panel: Panel{X: Axis{Label: "x"}, Y: Axis{Label: "y"}}, Heat: h}
}

func with(f *Figure, change func(*Figure)) *Figure {
	change(f)
	return f
}

// limitsFigure has curves that leave true limits as T², and an inset that tells those from wrong ones.
func limitsFigure() *Figure {
	f := plotOf(Axis{Label: "T", Log: true}, Axis{Label: "C_1"})
	f.Inset = &Panel{X: Axis{Label: "T", Log: true, Max: new(1.0)}, Y: Axis{Label: "1 − C_1", Log: true}}
	for _, c := range []struct{ mu, wrong, limit float64 }{
		{20, 4.17543e-6, 7.42277e-6}, {10, 1.02171e-3, 1.80386e-3}, {5, 0.0160475, 0.0255187}, {2, 0.0935876, 0.0871110},
	} {
		label := fmt.Sprintf("μ = %g", c.mu)
		gap := func(t float64) float64 {
			return c.limit + (0.5-c.limit)/(1+0.2/(t*t*c.limit))*0.1 + 0.9*(0.5-c.limit)/(1+math.Pow(c.mu/t, 4))
		}
		f.Series = append(f.Series, curve(label, decades(-2, 2, 200), func(t float64) float64 { return 1 - gap(t) }))
		f.Inset.Series = append(f.Inset.Series, curve(label, decades(-2, 2, 200), gap))
		f.Inset.Rules = append(f.Inset.Rules,
			Rule{Label: "Eq. 20", Value: c.wrong, Group: label, Style: Style{Color: "red", Dash: "dash-dotted"}},
			Rule{Label: "T = 0 limit", Value: c.limit, Group: label})
	}
	return f
}

func manyCurves(n int) *Figure {
	f := plotOf(Axis{Label: "T"}, Axis{Label: "κ"})
	for i := range n {
		f.Series = append(f.Series, curve(fmt.Sprintf("μ = %d", i+1), steps(0, 10, 50), func(x float64) float64 { return math.Tanh(x / float64(i+1)) }))
	}
	return f
}

// gallery returns ordinary and awkward figures, by name.
func gallery() map[string]*Figure {
	var linear Axis
	log := Axis{Log: true}
	few := []float64{1, 2, 3, 4, 5, 6}
	saddle := func(x, y float64) float64 { return math.Sin(x) * math.Cos(y) }
	return map[string]*Figure{
		"limits":      limitsFigure(),
		"inset-box":   with(limitsFigure(), func(f *Figure) { f.InsetBox, f.Inset.Rules = &Box{0.4, 0.4, 0.95, 0.95}, nil }),
		"inset-full":  with(manyCurves(12), func(f *Figure) { f.Inset = &manyCurves(2).Panel }),
		"legend-40":   manyCurves(40),
		"legend-130":  manyCurves(130),
		"empty":       {},
		"empty-log":   plotOf(log, log, Series{Label: "nothing"}),
		"point-log":   plotOf(log, log, Series{X: []float64{0.1}, Y: []float64{0.37}}),
		"zero-log":    plotOf(log, log, curve("zero", few, func(float64) float64 { return 0 })),
		"constant":    plotOf(linear, linear, curve("", few, func(float64) float64 { return 0.5 })),
		"narrow":      plotOf(linear, log, curve("", steps(0.999990, 0.999996, 9), func(x float64) float64 { return x })),
		"wide":        plotOf(log, log, curve("", decades(-128, 3, 50), func(x float64) float64 { return 1e-4 * math.Pow(x, 0.01) })),
		"extreme":     plotOf(linear, log, Series{Mark: LinePoints, X: []float64{-math.MaxFloat64, math.MaxFloat64}, Y: []float64{5e-324, math.MaxFloat64}}),
		"small-large": plotOf(linear, linear, curve("", steps(0, 3e7, 9), func(x float64) float64 { return -x * 1e-13 })),
		"gaps":        plotOf(linear, log, Series{X: steps(1, 12, 12), Y: []float64{1, 2, nan, 3, inf, 4, 5, 0, 6, 7, -1, 8}}),
		"clipped":     plotOf(Axis{Min: new(2.0), Max: new(9.0)}, Axis{Min: new(-0.5), Max: new(0.8)}, curve("sin x", steps(0, 12, 200), math.Sin)),
		"marks": with(plotOf(Axis{Label: "N"}, Axis{Label: "⟨k⟩"},
			Series{Label: "theory", Mark: Band, X: few, Low: []float64{1, 2, 3, 4, 5, 5.5}, High: []float64{2, 3, 4, 5, 6, 7}},
			Series{Label: "theory", X: few, Y: []float64{1.5, 2.5, 3.5, 4.5, 5.5, 6.2}},
			Series{Label: "sampled", Mark: Points, X: few, Y: few, Low: apply(few, math.Sqrt), High: apply(few, func(x float64) float64 { return 1.2 * x })},
			Series{Label: "hollow", Mark: LinePoints, Hollow: true, X: few, Y: apply(few, math.Log)},
			Series{Label: "round", Mark: Points, Hollow: true, Style: Style{Marker: "circle"}, X: few, Y: apply(few, math.Cos)},
		), func(f *Figure) { f.Rules = []Rule{{Label: "T_c", Value: 7, Vertical: true}} }),
		"bars": with(plotOf(Axis{Label: "triangles"}, Axis{Label: "graphs"},
			Series{Label: "model", Mark: Bars, X: []float64{1, 2, 3, 4, 5, 7}, Y: []float64{1, 4, 9, 0, 3, 1}},
			Series{Label: "swaps", Mark: Bars, Hollow: true, X: few, Y: few},
		), func(f *Figure) { f.Rules = []Rule{{Label: "observed", Value: 12, Vertical: true}} }),
		"bars-log": plotOf(log, log, Series{Mark: Bars, X: steps(0, 5, 6), Y: []float64{500, 100, 40, 0, 3, 1}}),
		"text": with(plotOf(
			Axis{Label: "C_{1,k≥2}, 10^{-3}, 10⁻³, e^{-x^2}, k_i^2, k̄, ⟨k⟩ ∝ N^{γ−1} ≪ ∞"},
			Axis{Label: "1 − C_1 at T/T_c = -2, αβγδεκμ Δ"},
			curve(Literal(`<a href="x">my_file^2 & {b}\ -1 中`+"\x00\xff"), few, math.Exp),
			curve("A label that is far too long for one line of the legend, and so has to be wrapped", few, math.Sqrt),
		), func(f *Figure) {
			f.Title = "The paper's Fig. 2: a map of c(ε) for Erdős–Rényi graphs, e.g. at N = 1e6"
		}),
		"heat": with(heatOf(steps(0, 10, 60), decades(-2, 2, 60), func(x, t float64) float64 { return 0.5 + (math.Tanh(x-4)/2)/(1+t) }),
			func(f *Figure) { f.Y.Log = true }),
		"latex": with(plotOf(
			Axis{Label: `$\frac{\langle k^2\rangle}{\sqrt{N\ln N}} \propto e^{-\beta\varepsilon_\mathrm{max}}$, $\bar{k}\,\hat\mu\,\tilde{C}\,\vec{x}\,\overline{kT}$`},
			Axis{Label: `$C_2/\kappa$, $\mathcal{L}\ \mathbb{E}[\mathbf{A}]$`},
			curve(`$\gamma=2.1,\ T\lesssim T_c$`, few, math.Exp), curve(`$\sqrt{x}\pm\sum_i p_i'$`, few, math.Sqrt),
		), func(f *Figure) { f.Legend = "right" }),
		"zeros": plotOf(log, log,
			Series{Label: "band", Mark: Band, X: steps(0, 5, 6), Low: []float64{1, 2, 0, 0, 1, 2}, High: []float64{9, 8, 7, 6, 5, 4}},
			Series{Label: "line", X: steps(0, 5, 6), Y: []float64{3, 4, 2, 0, 0, 3}},
			Series{Label: "points", Mark: Points, X: steps(0, 5, 6), Y: []float64{0, 1, 0, 5, -1, 20}}),
		"panels": {
			Title: "Four panels", Columns: 2, ShareX: true, ShareY: true, Page: Page{Width: 480, FontSize: 8},
			Panels: []Figure{*with(manyCurves(3), func(f *Figure) { f.Title = "A heading" }), *manyCurves(4), *manyCurves(20), *heatOf(few, few, saddle)},
		},
		"small-inset": with(limitsFigure(), func(f *Figure) { f.Page = Page{Width: 244, Height: 200, FontSize: 8} }),
		"heat-flat":   heatOf(few, few, func(_, _ float64) float64 { return 0.5 }),
		"heat-row":    heatOf(few, []float64{0.1}, saddle),
		"heat-cell":   heatOf([]float64{0}, []float64{3}, saddle),
		"heat-none":   heatOf(few, few, func(_, _ float64) float64 { return nan }),
		"heat-holes": with(heatOf(steps(0, 9, 30), steps(0, 7, 30), saddle), func(f *Figure) {
			f.Heat.Z[100], f.Heat.Z[465], f.Heat.Z[700] = nan, inf, nan
			f.Heat.Scale.Min, f.Heat.Scale.Max = new(-0.8), new(0.8)
			f.Heat.Levels = []float64{-0.5, 0, 0.5}
			f.Series = []Series{curve("x = y", few, math.Abs)}
		}),
		"heat-log": with(heatOf([]float64{0, 0.1, 0.2, 1, 5, 100, inf}, few, func(x, y float64) float64 { return math.Pow(x, y) }),
			func(f *Figure) { f.X.Log, f.Heat.Scale.Log = true, true }),
	}
}

// largeFigures returns figures of about side² values each.
func largeFigures(side int) map[string]*Figure {
	random := rand.New(rand.NewPCG(1, 2))
	noise := func(float64) float64 { return random.NormFloat64() }
	xs, grid := steps(0, 10, side*side), steps(0, 10, side)
	wave := apply(xs, math.Sin)
	below, above := apply(wave, func(y float64) float64 { return y - random.Float64() }), apply(wave, func(y float64) float64 { return y + random.Float64() })
	var linear Axis
	one := func(s Series) *Figure {
		s.Label = "data"
		return plotOf(linear, linear, s)
	}
	return map[string]*Figure{
		"smooth":     one(Series{X: xs, Y: wave}),
		"noise":      one(Series{X: xs, Y: apply(xs, noise)}),
		"broken":     one(Series{X: xs, Y: apply(xs, func(x float64) float64 { return math.Sqrt(noise(x)) })}),
		"scribble":   one(Series{X: apply(xs, noise), Y: apply(xs, noise)}),
		"scatter":    one(Series{Mark: Points, X: apply(xs, noise), Y: apply(xs, noise)}),
		"error-bars": one(Series{Mark: Points, X: xs, Y: wave, Low: below, High: above}),
		"band":       one(Series{Mark: Band, X: xs, Low: below, High: above}),
		"histogram":  one(Series{Mark: Bars, X: xs, Y: apply(above, math.Exp)}),
		"map":        heatOf(grid, grid, func(x, y float64) float64 { return math.Sin(x) * math.Cos(y) }),
		"map-noise":  heatOf(grid, grid, func(x, _ float64) float64 { return noise(x) }),
	}
}
