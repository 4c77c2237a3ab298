package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

const (
	lineWidth = 1.3 // points, unless a style says otherwise
	ruleWidth = 0.7
	edgeWidth = 0.8 // of error bars and of a histogram's outline

	// A view keeps this many markers and corners of lines as shapes. A series
	// that would pass either number goes into its cloud.
	markerBudget = 5000
	cornerBudget = 40000
)

// painter draws data in a view.
type painter struct {
	view
	sizes
	// From the bottom up: fills, cloud, then lines, and markers.
	fills, lines, markers scene
	cloud                 *cloud
	cornersUsed           int
	markersUsed           int
}

// finish adds all that was painted to a scene.
func (p *painter) finish(s *scene) {
	s.add(p.fills.shapes...)
	if p.cloud != nil {
		s.add(shape{picture: p.cloud.picture, bounds: p.cloud.area})
	}
	s.add(p.lines.shapes...)
	s.add(p.markers.shapes...)
}

func (p *painter) overflow() *cloud {
	if p.cloud == nil {
		p.cloud = newCloud(p.area)
	}
	return p.cloud
}

func (p *painter) tracer(points int) *tracer {
	return &tracer{area: p.reach(), points: make([]vg.Point, 0, points)}
}

// stroke draws lines that lie in the view. A line too short to see is a dot.
func (p *painter) stroke(ink pen, lines [][]vg.Point) {
	var dots []vg.Point
	long, corners := lines[:0], 0
	for _, line := range lines {
		if isDot(line) {
			dots = append(dots, line[0])
		} else {
			long, corners = append(long, line), corners+len(line)
		}
	}
	p.mark(marker{radius: 1.2 * ink.width}, ink, dots)
	if p.cornersUsed+corners > cornerBudget {
		p.overflow().lines(ink, long)
		return
	}
	p.cornersUsed += corners
	p.lines.stroke(ink, long...)
}

func (p *painter) mark(m marker, ink pen, centres []vg.Point) {
	if p.markersUsed+len(centres) > markerBudget {
		p.overflow().markers(m, ink, centres)
		return
	}
	p.markersUsed += len(centres)
	m.draw(&p.markers, ink, centres...)
}

func (p *painter) rule(r Rule, ink pen) {
	t := p.tracer(2)
	if r.Vertical {
		t.add(vg.Point{X: p.pageX(r.Value), Y: p.area.Min.Y})
		t.add(vg.Point{X: p.pageX(r.Value), Y: p.area.Max.Y})
	} else {
		t.add(vg.Point{X: p.area.Min.X, Y: p.pageY(r.Value)})
		t.add(vg.Point{X: p.area.Max.X, Y: p.pageY(r.Value)})
	}
	p.stroke(ink, t.lines())
}

func (p *painter) series(s *Series, ink pen) {
	switch s.Mark {
	case Band:
		p.band(s, ink)
		return
	case Bars:
		p.bars(s, ink)
	case Line, LinePoints:
		t := p.tracer(len(s.X))
		for i, x := range s.X {
			t.add(p.point(x, s.Y[i]))
		}
		lines := t.lines()
		if s.Mark == LinePoints { // markers show the lone points
			lines = withoutDots(lines)
		}
		p.stroke(ink, lines)
	}
	if len(s.Low) > 0 {
		p.errorBars(s, ink)
	}
	if s.Mark == Points || s.Mark == LinePoints {
		centres, area := make([]vg.Point, 0, len(s.X)), p.reach()
		for i, x := range s.X {
			if at := p.point(x, s.Y[i]); contains(area, at) {
				centres = append(centres, at)
			}
		}
		p.mark(marker{ink.marker, p.marker, s.Hollow}, ink, centres)
	}
}

func isDot(line []vg.Point) bool {
	return !slices.ContainsFunc(line, func(p vg.Point) bool { return distance(line[0], p) >= pixel })
}

func withoutDots(lines [][]vg.Point) [][]vg.Point { return slices.DeleteFunc(lines, isDot) }

// errorBars draws each bar with a cap on the ends that are in view.
func (p *painter) errorBars(s *Series, ink pen) {
	// Six corners a bar are drawn in batches, to bound the memory.
	const batch = cornerBudget
	area := p.reach()
	for first := 0; first < len(s.X); first += batch {
		last := min(first+batch, len(s.X))
		t := p.tracer(6 * (last - first))
		segment := func(a, b vg.Point) {
			t.add(a)
			t.add(b)
			t.lift()
		}
		for i := first; i < last; i++ {
			at := p.point(s.X[i], s.Y[i])
			if missing(at) {
				continue
			}
			ends := [2]vg.Point{at, at}
			for j, v := range [2]float64{s.Low[i], s.High[i]} {
				if y := p.pageEnd(v); !math.IsNaN(float64(y)) {
					ends[j].Y = y
					if reach := (vg.Point{X: 0.8 * p.marker}); contains(area, ends[j]) && y != at.Y {
						segment(ends[j].Sub(reach), ends[j].Add(reach))
					}
				}
			}
			segment(ends[0], ends[1])
		}
		p.stroke(ink.solid(edgeWidth), withoutDots(t.lines()))
	}
}
