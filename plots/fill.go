package plots

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// span is the part of a vertical line that a band or a histogram covers.
type span struct{ x, low, high vg.Length }

func (s span) covering(other span) span {
	return span{s.x, min(s.low, other.low), max(s.high, other.high)}
}

// tint returns the translucent colour of a filled area.
func (p pen) tint() color.Color { return color.NRGBA{R: p.color.R, G: p.color.G, B: p.color.B, A: 72} }

// byX returns the indices of a series from left to right. Points with no x keep
// their place if the rest are in order, and then break the fill.
func byX(xs []float64) []int {
	order := make([]int, len(xs))
	rising, last := true, math.Inf(-1)
	for i, x := range xs {
		order[i] = i
		if finite(x) {
			rising, last = rising && x >= last, x
		}
	}
	if !rising {
		slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(xs[i], xs[j]), i-j) })
	}
	return order
}

// region gathers spans from left to right into connected pieces. It keeps two
// spans in a column at most, which cover all that fell there.
type region struct {
	pieces [][]span
	broken bool
}

func (r *region) add(s span) {
	if math.IsNaN(float64(s.x + s.low + s.high)) {
		r.broken = true
		return
	}
	s.low, s.high = min(s.low, s.high), max(s.low, s.high)
	var piece []span
	if len(r.pieces) > 0 {
		piece = r.pieces[len(r.pieces)-1]
	}
	n, left := len(piece), columnOf(s.x)
	switch {
	case n == 0 || r.broken && piece[n-1].x < left:
		r.pieces = append(r.pieces, []span{s})
	case n >= 2 && piece[n-2].x >= left:
		s = s.covering(piece[n-2]).covering(piece[n-1])
		piece[n-2], piece[n-1] = piece[n-2].covering(s), s
	default:
		r.pieces[len(r.pieces)-1] = append(piece, s)
	}
	r.broken = false
}

// fill paints a region, clipped to the view.
func (p *painter) fill(r *region, ink pen) {
	clip := draw.Canvas{Rectangle: p.area}
	var path vg.Path
	for _, piece := range r.pieces {
		if first, last := piece[0], piece[len(piece)-1]; last.x-first.x < column { // too narrow to see
			for _, s := range piece {
				first = first.covering(s)
			}
			piece = []span{{first.x - 1, first.low, first.high}, {first.x + 1, first.low, first.high}}
		}
		corners := make([]vg.Point, 2*len(piece))
		for i, s := range piece {
			corners[i], corners[len(corners)-1-i] = vg.Point{X: s.x, Y: s.high}, vg.Point{X: s.x, Y: s.low}
		}
		if corners = simplify(clip.ClipPolygonXY(corners)); len(corners) > 2 {
			path = append(path, polygon(corners...)...)
		}
	}
	p.fills.fill(ink.tint(), path)
}

func (p *painter) band(s *Series, ink pen) {
	var r region
	for _, i := range byX(s.X) {
		r.add(span{p.pageX(s.X[i]), p.pageEnd(s.Low[i]), p.pageEnd(s.High[i])})
	}
	p.fill(&r, ink)
}

// bars draws a histogram as one stepped outline, which stays clear with any number of bins.
func (p *painter) bars(s *Series, ink pen) {
	var r region
	outline := p.tracer(0)
	half, foot := s.binWidth()/2, p.pageEnd(0)
	end := vg.Length(math.NaN()) // of the last bar
	closeRun := func() {
		outline.add(vg.Point{X: end, Y: foot})
		outline.lift()
		r.broken = true
	}
	for _, i := range byX(s.X) {
		left, right, top := p.pageX(s.X[i]-half), p.pageX(s.X[i]+half), p.pageY(s.Y[i])
		if p.x.log && s.X[i] <= half {
			left = p.area.Min.X - 1e6
		}
		if missing(p.point(s.X[i], s.Y[i])) || math.IsNaN(float64(left+right)) {
			continue
		}
		if !(left-end < tolerance) {
			closeRun()
			outline.add(vg.Point{X: left, Y: foot})
		}
		for _, x := range [2]vg.Length{left, right} {
			outline.add(vg.Point{X: x, Y: top})
			r.add(span{x, foot, top})
		}
		end = right
	}
	closeRun()
	if !s.Hollow {
		p.fill(&r, ink)
	}
	p.stroke(ink, withoutDots(outline.lines()))
}
