package plots

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// look is how a series or a rule is drawn. It is a [plot.Thumbnailer].
type look struct {
	sizes
	mark   Mark
	ink    pen
	hollow bool
	ranged bool // it has error bars
}

func (l look) glyph() draw.GlyphStyle {
	return draw.GlyphStyle{Color: l.ink.color, Radius: l.marker, Shape: newMarker(l.ink.marker, l.hollow)}
}

func (l look) edge() draw.LineStyle { return l.ink.solid(edgeWidth * l.unit).lineStyle() }

// Thumbnail implements [plot.Thumbnailer].
func (l look) Thumbnail(c *draw.Canvas) {
	middle, reach := c.Center(), 0.4*l.legend
	patch := draw.Canvas{Canvas: c.Canvas, Rectangle: rectangle(c.Min.X, middle.Y-reach, c.Max.X, middle.Y+reach)}
	switch l.mark {
	case Band:
		(&plotter.Polygon{Color: l.ink.tint()}).Thumbnail(&patch)
	case Bars:
		if !l.hollow {
			(&plotter.Polygon{Color: l.ink.tint()}).Thumbnail(&patch)
		}
		c.SetLineStyle(l.ink.lineStyle())
		c.Stroke(patch.Path())
	case Line, LinePoints:
		(&plotter.Line{LineStyle: l.ink.lineStyle()}).Thumbnail(c)
	}
	if l.mark == Points || l.mark == LinePoints {
		if l.ranged {
			c.StrokeLine2(l.edge(), middle.X, middle.Y-1.2*reach, middle.X, middle.Y+1.2*reach)
		}
		c.DrawGlyph(l.glyph(), middle)
	}
}

// rulePlotter is the [plot.Plotter] of a rule.
type rulePlotter struct {
	Rule
	ink pen
}

// Plot implements [plot.Plotter].
func (r rulePlotter) Plot(c draw.Canvas, p *plot.Plot) {
	for _, v := range views(c, p) {
		if at := v.at(r.Value, r.Value); r.Vertical && v.ContainsX(at.X) {
			v.StrokeLine2(r.ink.lineStyle(), at.X, v.Min.Y, at.X, v.Max.Y)
		} else if !r.Vertical && v.ContainsY(at.Y) {
			v.StrokeLine2(r.ink.lineStyle(), v.Min.X, at.Y, v.Max.X, at.Y)
		}
	}
}

// seriesPlotter is the [plot.Plotter] of a series. It hands gonum's plotters the
// points that are neither missing nor hidden.
type seriesPlotter struct {
	*Series
	look
	logX bool
}

// Plot implements [plot.Plotter].
func (s seriesPlotter) Plot(c draw.Canvas, p *plot.Plot) {
	for _, v := range views(c, p) {
		switch s.Mark {
		case Band:
			s.fill(v, s.byX())
		case Bars:
			steps := s.steps()
			if !s.Hollow {
				s.fill(v, steps)
			}
			s.stroke(v, steps.X, steps.High, false)
		case Line, LinePoints:
			s.stroke(v, s.X, s.Y, s.logX)
		}
		if len(s.Low) > 0 && s.Mark != Band {
			s.errorBars(v)
		}
		if s.Mark == Points || s.Mark == LinePoints {
			scatter(v, s.X, s.Y, s.glyph())
		}
	}
}

// stroke draws lines, and a dot for a piece too short to see. If apart is set, no line leads out of the x axis's gutter.
func (s seriesPlotter) stroke(v view, xs, ys []float64, apart bool) {
	var dots Series
	page := make([]vg.Point, len(xs))
	for i := range page {
		page[i] = v.at(xs[i], ys[i])
	}
	var lines [][]int
	for from, to := range runs(len(xs), func(i int) bool { return !missing(page[i]) }, func(i int) bool { return apart && xs[i] <= 0 }) {
		if slices.ContainsFunc(page[from:to], func(p vg.Point) bool { return distance(page[from], p) >= pixel }) {
			lines = append(lines, extremes(page, from, to))
		} else if s.Mark == Line {
			dots.X, dots.Y = append(dots.X, xs[from]), append(dots.Y, ys[from])
		}
	}
	for _, line := range visibleLines(v.Rectangle, page, lines, s.ink.width) {
		points := make(plotter.XYs, len(line))
		for k, i := range line {
			points[k] = plotter.XY{X: xs[i], Y: ys[i]}
		}
		(&plotter.Line{XYs: points, LineStyle: s.ink.lineStyle()}).Plot(v.Canvas, v.plot)
	}
	scatter(v, dots.X, dots.Y, draw.GlyphStyle{Color: s.ink.color, Radius: 1.2 * s.ink.width, Shape: newMarker(0, false)})
}

func scatter(v view, xs, ys []float64, style draw.GlyphStyle) {
	points, inked := plotter.Scatter{GlyphStyle: style}, newCover(v.Rectangle, len(xs), style.Radius)
	for i := range xs {
		if at := v.at(xs[i], ys[i]); v.Contains(at) && inked.adds(at, at) {
			points.XYs = append(points.XYs, plotter.XY{X: xs[i], Y: ys[i]})
		}
	}
	points.Plot(v.Canvas, v.plot)
}

func (s seriesPlotter) errorBars(v view) {
	bars := plotter.YErrorBars{LineStyle: s.edge(), CapWidth: 1.6 * s.marker}
	inked := newCover(v.Rectangle, len(s.X), bars.CapWidth/2)
	for i, x := range s.X {
		y := s.Y[i]
		end := func(v float64) float64 {
			if !finite(2 * v) {
				return y
			}
			return v
		}
		low, high := min(end(s.Low[i]), end(s.High[i])), max(end(s.Low[i]), end(s.High[i]))
		// gonum takes the distances from y, so a bar that misses y is centred on its nearer end.
		middle := min(max(y, low), high)
		if bottom, top := v.at(x, low), v.at(x, high); finite(2*y) && v.ContainsX(top.X) && distance(bottom, top) >= pixel && inked.adds(bottom, top) {
			bars.XYs = append(bars.XYs, plotter.XY{X: x, Y: middle})
			bars.YErrors = append(bars.YErrors, struct{ Low, High float64 }{middle - low, high - middle})
		}
	}
	bars.Plot(v.Canvas, v.plot)
}

// fill paints a band whose points run from left to right.
func (s seriesPlotter) fill(v view, band *Series) {
	present := func(i int) bool { return finite(band.X[i]) && finite(band.Low[i]) && finite(band.High[i]) }
	var rings []plotter.XYs
	inked := newCover(v.Rectangle, len(band.X), 2*s.unit)
	for from, to := range runs(len(band.X), present, func(i int) bool { return s.Mark == Band && s.logX && band.X[i] <= 0 }) {
		spans := envelope(v, band, from, to)
		ring := make(plotter.XYs, 2*len(spans))
		for i, e := range spans {
			ring[i], ring[len(ring)-1-i] = plotter.XY{X: e.x, Y: e.high}, plotter.XY{X: e.x, Y: e.low}
		}
		if top, foot := v.at(ring[0].X, ring[0].Y), v.at(spans[0].x, spans[0].low); v.at(band.X[to-1], 1).X-top.X >= pixel {
			rings = append(rings, ring)
		} else if inked.adds(foot, top) { // too narrow to see
			v.StrokeLines(draw.LineStyle{Color: s.ink.tint(), Width: 2 * s.unit}, v.ClipLinesXY([]vg.Point{foot, top})...)
		}
	}
	(&plotter.Polygon{XYs: rings, Color: s.ink.tint()}).Plot(v.Canvas, v.plot)
}

// byX returns the series from left to right. Points with no x keep their place
// if the rest are in order, and then break the fill.
func (s *Series) byX() *Series {
	if slices.IsSorted(slices.DeleteFunc(slices.Clone(s.X), math.IsNaN)) {
		return s
	}
	order := make([]int, len(s.X))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(s.X[i], s.X[j]), i-j) })
	pick := func(values []float64) []float64 {
		picked := make([]float64, min(len(values), len(order)))
		for k := range picked {
			picked[k] = values[order[k]]
		}
		return picked
	}
	if s.Mark == Band {
		return &Series{X: pick(s.X), Low: pick(s.Low), High: pick(s.High)}
	}
	return &Series{X: pick(s.X), Y: pick(s.Y)}
}

// steps returns a histogram as a band with a stepped top, which stays clear with any number of bins.
func (s *Series) steps() *Series {
	steps, bins, half := &Series{}, s.byX(), s.binWidth()/2
	end := math.NaN() // of the last bar
	for i, x := range bins.X {
		if y := bins.Y[i]; finite(x-half) && finite(x+half) && finite(y) {
			if !(x-half-end < half/1000) {
				steps.X, steps.High = append(steps.X, end, math.NaN(), x-half), append(steps.High, 0, 0, 0)
			}
			steps.X, steps.High, end = append(steps.X, x-half, x+half), append(steps.High, y, y), x+half
		}
	}
	steps.X, steps.High = append(steps.X, end), append(steps.High, 0)
	steps.Low = make([]float64, len(steps.X))
	return steps
}
