package plots

import (
	"math"
	"slices"
)

// margin keeps data off the frame, as a fraction of its range.
const margin = 0.05

// scales returns the panel's two scales. A heat map fills the frame, and lines
// run from side to side; all else gets a margin.
func (p *Panel) scales(heat *heatGrid) (x, y scale) {
	xs := newExtent(p.X)
	marginX := 0.0
	for _, s := range p.Series {
		half := s.binWidth() / 2
		for _, v := range s.X {
			xs.add(v)
			if s.Mark == Bars {
				fractional := xs.fractional // edges at halves leave the bins whole
				xs.add(v - half)
				xs.add(v + half)
				xs.fractional = fractional
			}
		}
		if s.Mark != Line && s.Mark != Band || len(s.Low) > 0 && s.Mark == Line {
			marginX = margin
		}
	}
	ys := p.yExtent(p.X)
	if ys.empty() { // a line may cross the x limits with no point between them
		ys = p.yExtent(Axis{Log: p.X.Log})
	}
	for _, r := range p.Rules {
		if !r.Vertical {
			ys.add(r.Value)
		} else if r.Value <= xs.lo || r.Value >= xs.hi {
			xs.add(r.Value)
			marginX = margin
		}
	}
	if heat != nil {
		return heat.x.cover(xs, marginX), heat.y.cover(ys, margin)
	}
	marginBelow := margin
	if ys.lo == 0 && slices.ContainsFunc(p.Series, func(s Series) bool { return s.Mark == Bars }) {
		marginBelow = 0 // bars stand on the frame
	}
	return xs.scale(marginX, marginX), ys.scale(marginBelow, margin)
}

// yExtent gathers the y values of the points that the x axis admits.
func (p *Panel) yExtent(x Axis) extent {
	ys := newExtent(p.Y)
	for _, s := range p.Series {
		for i, v := range s.X {
			if !x.admits(v) {
				continue
			}
			switch {
			case s.Mark == Band:
			case !ys.shows(s.Y[i]):
				continue
			case s.Mark == Bars:
				ys.add(0)
				fallthrough
			default:
				ys.add(s.Y[i])
			}
			if len(s.Low) > 0 {
				ys.add(s.Low[i])
				ys.add(s.High[i])
			}
		}
	}
	return ys
}

// binWidth returns the least distance between the centres of a histogram, so
// that empty bins may be left out. Other series have no width.
func (s *Series) binWidth() float64 {
	if s.Mark != Bars {
		return 0
	}
	centres := slices.DeleteFunc(slices.Clone(s.X), func(v float64) bool { return !finite(v) })
	slices.Sort(centres)
	centres = slices.Compact(centres)
	if len(centres) == 1 {
		if v := centres[0]; v != math.Trunc(v) || math.Abs(v) > 1e6 {
			return math.Abs(v) / 10
		}
		return 1
	}
	width := math.MaxFloat64
	for i := 1; i < len(centres); i++ {
		width = min(width, centres[i]-centres[i-1])
	}
	return width
}
