package plots

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// look is how a series or a rule is drawn. It is a [plot.Thumbnailer].
type look struct {
	sizes
	mark   Mark
	ink    Style // with nothing left automatic
	hollow bool
	ranged bool // it has error bars
}

func (l look) glyph() draw.GlyphStyle {
	return draw.GlyphStyle{Color: l.ink.paint(opaque), Radius: l.marker, Shape: marker{markerOutlines[l.ink.Marker], l.hollow}}
}

func (l look) edge() draw.LineStyle {
	return Style{Color: l.ink.Color, Width: edgeWidth * l.unit.Points()}.line()
}

// Thumbnail leaves a gap before the label.
func (l look) Thumbnail(key *draw.Canvas) {
	c := draw.Crop(*key, 0, -keyGap*l.unit, 0, 0)
	middle, reach := c.Center(), 0.4*l.legend
	patch := rectangle(c.Min.X, middle.Y-reach, c.Max.X, middle.Y+reach).Path()
	if l.mark == Band || l.mark == Bars && !l.hollow {
		c.SetColor(l.ink.paint(tint))
		c.Fill(patch)
	}
	switch l.mark {
	case Bars:
		c.SetLineStyle(l.ink.line())
		c.Stroke(patch)
	case Line, LinePoints:
		c.StrokeLine2(l.ink.line(), c.Min.X, middle.Y, c.Max.X, middle.Y)
	}
	if l.mark == Points || l.mark == LinePoints {
		if l.ranged {
			c.StrokeLine2(l.edge(), middle.X, middle.Y-1.2*reach, middle.X, middle.Y+1.2*reach)
		}
		c.DrawGlyph(l.glyph(), middle)
	}
}

func (r Rule) draw(v view, l look) {
	if at := v.at(r.Value, r.Value); r.Vertical && v.ContainsX(at.X) {
		v.StrokeLine2(l.ink.line(), at.X, v.Min.Y, at.X, v.Max.Y)
	} else if !r.Vertical && v.ContainsY(at.Y) {
		v.StrokeLine2(l.ink.line(), v.Min.X, at.Y, v.Max.X, at.Y)
	}
}

// draw hands gonum's plotters the points that are neither missing nor hidden.
func (s *Series) draw(v view, l look) {
	switch s.Mark {
	case Band:
		l.fill(v, s.spans())
	case Bars:
		steps := s.steps()
		if !s.Hollow {
			l.fill(v, steps)
		}
		xs, tops := make([]float64, len(steps)), make([]float64, len(steps))
		for i, step := range steps {
			xs[i], tops[i] = step.x, step.high
		}
		l.stroke(v, xs, tops)
	case Line, LinePoints:
		l.stroke(v, s.X, s.Y)
	}
	if len(s.Low) > 0 && s.Mark != Band {
		l.errorBars(v, s)
	}
	if s.Mark == Points || s.Mark == LinePoints {
		scatter(v, s.X, s.Y, l.glyph())
	}
}

// alone tells whether x lies in a gutter, out of which no line or band leads.
func (l look) alone(v view, x float64) bool {
	return x <= 0 && l.mark != Bars && gutterOf(&v.plot.X) > 0
}

// stroke draws lines, and a dot for a piece too short to see.
func (l look) stroke(v view, xs, ys []float64) {
	var dots Series
	page := make([]vg.Point, len(xs))
	for i := range page {
		page[i] = v.at(xs[i], ys[i])
	}
	var lines [][]int
	for from, to := range runs(len(xs), func(i int) bool { return !missing(page[i]) }, func(i int) bool { return l.alone(v, xs[i]) }) {
		if slices.ContainsFunc(page[from:to], func(p vg.Point) bool { return distance(page[from], p) >= pixel }) {
			lines = append(lines, extremes(page, from, to))
		} else if l.mark == Line {
			dots.X, dots.Y = append(dots.X, xs[from]), append(dots.Y, ys[from])
		}
	}
	for _, line := range visibleLines(v.Rectangle, page, lines, vg.Length(l.ink.Width)) {
		points := make(plotter.XYs, len(line))
		for k, i := range line {
			points[k] = plotter.XY{X: xs[i], Y: ys[i]}
		}
		(&plotter.Line{XYs: points, LineStyle: l.ink.line()}).Plot(v.Canvas, v.plot)
	}
	scatter(v, dots.X, dots.Y, draw.GlyphStyle{Color: l.ink.paint(opaque), Radius: vg.Length(1.2 * l.ink.Width), Shape: marker{outline: circle()}})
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

func (l look) errorBars(v view, s *Series) {
	bars := plotter.YErrorBars{LineStyle: l.edge(), CapWidth: 1.6 * l.marker}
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

// fill paints a band that runs from left to right.
func (l look) fill(v view, band []span) {
	present := func(i int) bool { return finite(band[i].x) && finite(band[i].low) && finite(band[i].high) }
	area, inked := plotter.Polygon{Color: l.ink.paint(tint)}, newCover(v.Rectangle, len(band), 2*l.unit)
	for from, to := range runs(len(band), present, func(i int) bool { return l.alone(v, band[i].x) }) {
		spans := band[from:to]
		if len(band) > fewMarks {
			spans = envelope(v, spans)
		}
		ring := make(plotter.XYs, 2*len(spans))
		for i, e := range spans {
			ring[i], ring[len(ring)-1-i] = plotter.XY{X: e.x, Y: e.high}, plotter.XY{X: e.x, Y: e.low}
		}
		if top, foot := v.at(spans[0].x, spans[0].high), v.at(spans[0].x, spans[0].low); v.at(band[to-1].x, 1).X-top.X >= pixel {
			area.XYs = append(area.XYs, ring)
		} else if inked.adds(foot, top) { // too narrow to see
			v.StrokeLines(draw.LineStyle{Color: area.Color, Width: 2 * l.unit}, v.ClipLinesXY([]vg.Point{foot, top})...)
		}
	}
	area.Plot(v.Canvas, v.plot)
}

// span is the part of a vertical line that a band or a bar covers.
type span struct{ x, low, high float64 }

// spans returns them from left to right. Those with no x keep their place if
// the rest are in order, and then break the fill.
func (s *Series) spans() []span {
	spans := make([]span, len(s.X))
	for i, x := range s.X {
		if s.Mark == Band {
			spans[i] = span{x, min(s.Low[i], s.High[i]), max(s.Low[i], s.High[i])}
		} else {
			spans[i] = span{x, 0, s.Y[i]}
		}
	}
	if !slices.IsSorted(slices.DeleteFunc(slices.Clone(s.X), math.IsNaN)) {
		slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.x, b.x) })
	}
	return spans
}

// steps returns a histogram as a band with a stepped top, which stays clear with any number of bins.
func (s *Series) steps() []span {
	steps, half := make([]span, 0, 2*len(s.X)+4), s.binWidth()/2
	end := math.NaN() // of the last bar
	for _, bin := range s.spans() {
		if left, right := bin.x-half, bin.x+half; finite(left) && finite(right) && finite(bin.high) {
			if !(left-end < half/1000) {
				steps = append(steps, span{x: end}, span{x: math.NaN()}, span{x: left})
			}
			steps, end = append(steps, span{left, 0, bin.high}, span{right, 0, bin.high}), right
		}
	}
	return append(steps, span{x: end})
}
