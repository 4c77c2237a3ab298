package plots

import (
	"cmp"
	"math"
	"slices"
)

// margin keeps data off the frame, as a fraction of its range.
const margin = 0.05

// gather is the extent of one axis, over the panels that share it.
type gather struct {
	extent
	inner bool      // it has something that keeps off the frame, unlike lines, which run from side to side
	flush []float64 // values that need no margin: the feet of bars, and the ends of heat maps
}

// addX takes in a panel's x values.
func (g *gather) addX(p *Panel) {
	for _, s := range p.Series {
		half := s.binWidth() / 2
		for _, v := range s.X {
			if g.add(v); s.Mark == Bars {
				g.reach(v - half)
				g.reach(v + half)
			}
		}
		g.inner = g.inner || s.Mark != Band && (s.Mark != Line || len(s.Low) > 0)
	}
	for _, r := range p.Rules {
		if r.Vertical && (r.Value <= g.lo || r.Value >= g.hi) {
			g.add(r.Value)
			g.inner = true
		}
	}
}

// addY takes in the y values of the points that the x axis admits.
func (g *gather) addY(p *Panel, x Axis) {
	g.inner = true
	// A line may cross the x limits with no point between them.
	if !slices.ContainsFunc(p.Series, func(s Series) bool { return slices.ContainsFunc(s.X, x.admits) }) {
		x = Axis{}
	}
	for _, s := range p.Series {
		if s.Mark == Bars && len(s.X) > 0 {
			g.flush = append(g.flush, 0)
		}
		for i, v := range s.X {
			switch {
			case !x.admits(v) || s.Mark != Band && !finite(s.Y[i]):
				continue
			case s.Mark == Band:
				g.add(s.Low[i])
				g.add(s.High[i])
			case s.Mark != Bars || s.Y[i] != 0: // an empty bin needs no gutter
				g.add(s.Y[i])
			}
			if len(s.Low) > 0 {
				g.reach(s.Low[i])
				g.reach(s.High[i])
			}
		}
	}
	for _, r := range p.Rules {
		if !r.Vertical {
			g.add(r.Value)
		}
	}
}

// addCells takes in one side of a heat map.
func (g *gather) addCells(line gridLine) {
	for _, v := range line.all {
		g.add(v)
	}
	if len(line.centres) > fewCells {
		g.flush = append(g.flush, line.centres[0], line.centres[len(line.centres)-1])
	} else {
		g.flush = append(g.flush, line.edges...)
	}
}

// fitScales gives frames one scale along the x axis, or else along y.
func fitScales(frames []*frame, vertical bool) {
	g := gather{extent: newExtent(Axis{})}
	for _, f := range frames {
		a := f.axis(vertical)
		g.Log, g.Min, g.Max = a.Log, cmp.Or(g.Min, a.Min), cmp.Or(g.Max, a.Max)
	}
	for _, f := range frames {
		if vertical {
			g.addY(f.Panel, f.X)
		} else {
			g.addX(f.Panel)
		}
		if f.heat != nil {
			g.addCells(f.heat.side(vertical))
		}
	}
	value, sole, room := g.lo, g.lo == g.hi && frames[0].heat != nil, 0.0
	for _, v := range g.flush {
		g.reach(v)
	}
	if g.inner || g.floor != "" {
		room = margin
	}
	s := g.scale(room, g.flush...)
	if sole && s.holds(value) {
		s.sole = &value
	}
	for _, f := range frames {
		if vertical {
			f.y = s
		} else {
			f.x, f.X.Min, f.X.Max = s, g.Min, g.Max
		}
	}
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
