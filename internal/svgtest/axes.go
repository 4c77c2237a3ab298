package svgtest

import (
	"math"
	"slices"
	"strings"
)

// Scale gives the place of a value along one side of the page.
type Scale func(value float64) float64

// Axes are a frame and its scales.
type Axes struct {
	Rect
	X, Y Scale
}

// At returns the place of a data point.
func (a Axes) At(x, y float64) Point { return Point{a.X(x), a.Y(y)} }

// Side is one edge of a frame.
type Side int

// The sides that bear labels.
const (
	Bottom Side = iota
	Left
	Right
)

// along returns the coordinates of p along the side, and outwards from it.
func (s Side) along(frame Rect, p Point) (along, out float64) {
	switch s {
	case Left:
		return p.Y, frame.Min.X - p.X
	case Right:
		return p.Y, p.X - frame.Max.X
	}
	return p.X, frame.Min.Y - p.Y
}

// Tick returns the place of the tick that bears a label, and fails the test if there is none.
func (p *Page) Tick(frame Rect, side Side, label string) float64 {
	p.t.Helper()
	best, least := 0.0, 1.7 // points from the label's middle, which a superscript lifts
	for _, box := range p.Find(label) {
		middle, _ := side.along(frame, box.Centre())
		_, near := side.along(frame, box.Min)
		_, far := side.along(frame, box.Max)
		if gap := min(near, far); gap < 1 || gap > 9 {
			continue
		}
		for _, s := range p.Shapes {
			if s.Color != "#000000" || s.Width == 0 || len(s.Points) != 2 || !frame.Holds(s.Points[0], 0.02) {
				continue
			}
			at, start := side.along(frame, s.Points[0])
			end, length := side.along(frame, s.Points[1])
			if at == end && math.Abs(start) < 0.02 && math.Abs(length) < 5 && math.Abs(at-middle) < least {
				best, least = at, math.Abs(at-middle)
			}
		}
	}
	if best == 0 {
		p.t.Fatalf("no tick of the frame at %v is labelled %q", frame, label)
	}
	return best
}

// Scale returns the scale on which labels, separated by spaces, name their ticks.
// It fails the test unless they lie evenly on it.
func (p *Page) Scale(frame Rect, side Side, log bool, labels string) Scale {
	p.t.Helper()
	warp := func(v float64) float64 { return v }
	if log {
		warp = math.Log
	}
	plain := strings.NewReplacer("−", "-", "×10^{", "e", "10^{", "1e", "}", "")
	var values, places []float64
	for label := range strings.FieldsSeq(labels) {
		values, places = append(values, number(plain.Replace(label))), append(places, p.Tick(frame, side, label))
	}
	last := len(values) - 1
	scale := func(v float64) float64 {
		return places[0] + (places[last]-places[0])*(warp(v)-warp(values[0]))/(warp(values[last])-warp(values[0]))
	}
	for i, v := range values {
		if math.Abs(scale(v)-places[i]) > 0.05 || places[last] <= places[0] {
			p.t.Fatalf("the ticks %q lie at %v", labels, places)
		}
	}
	return scale
}

// Distance returns how far p is from the nearest of the outlines.
func Distance(p Point, shapes []Shape) float64 {
	least := math.Inf(1)
	for _, s := range shapes {
		for i := 1; i < len(s.Points); i++ {
			a, b := s.Points[i-1], s.Points[i]
			dx, dy := b.X-a.X, b.Y-a.Y
			t := min(max(((p.X-a.X)*dx+(p.Y-a.Y)*dy)/(dx*dx+dy*dy+1e-30), 0), 1)
			least = min(least, math.Hypot(a.X+t*dx-p.X, a.Y+t*dy-p.Y))
		}
	}
	return least
}

// Around tells whether one of the shapes is centred on p.
func Around(p Point, shapes []Shape) bool {
	return slices.ContainsFunc(shapes, func(s Shape) bool { return Rect{p, p}.Holds(s.Centre(), 0.1) })
}

// RGB returns the picture's colour at a place on the page.
func (p Picture) RGB(at Point) [3]uint32 {
	size := p.image.Bounds().Size()
	pixel := func(fraction float64, n int) int { return min(max(int(fraction*float64(n)), 0), n-1) }
	r, g, b, _ := p.image.At(pixel((at.X-p.Min.X)/(p.Max.X-p.Min.X), size.X), pixel((p.Max.Y-at.Y)/(p.Max.Y-p.Min.Y), size.Y)).RGBA()
	return [3]uint32{r >> 8, g >> 8, b >> 8}
}
