package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// pixel is the finest detail that print shows.
const pixel = vg.Inch / 300

// pixels returns a length in whole dots of the given size.
func pixels(length, dot vg.Length) int { return int(math.Round(float64(length / dot))) }

func rectangle(left, bottom, right, top vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: left, Y: bottom}, Max: vg.Point{X: right, Y: top}}
}

// nowhere is the rectangle whose union with another is that other.
var nowhere = rectangle(1e30, 1e30, -1e30, -1e30)

func grow(r vg.Rectangle, by vg.Length) vg.Rectangle {
	return rectangle(r.Min.X-by, r.Min.Y-by, r.Max.X+by, r.Max.Y+by)
}

func union(a, b vg.Rectangle) vg.Rectangle {
	return rectangle(min(a.Min.X, b.Min.X), min(a.Min.Y, b.Min.Y), max(a.Max.X, b.Max.X), max(a.Max.Y, b.Max.Y))
}

func contains(r vg.Rectangle, p vg.Point) bool {
	return p.X >= r.Min.X && p.X <= r.Max.X && p.Y >= r.Min.Y && p.Y <= r.Max.Y
}

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

func distance(a, b vg.Point) vg.Length {
	d := b.Sub(a)
	return vg.Length(math.Sqrt(float64(d.Dot(d))))
}

// between returns the point at the fraction t of the way from a to b.
func between(a, b vg.Point, t vg.Length) vg.Point { return a.Add(b.Sub(a).Scale(t)) }

// direction returns the unit vector at an angle.
func direction(radians float64) vg.Point {
	sin, cos := math.Sincos(radians)
	return vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}
}

// turn rotates p by the angle of the unit vector along.
func turn(p, along vg.Point) vg.Point {
	return vg.Point{X: p.X*along.X - p.Y*along.Y, Y: p.X*along.Y + p.Y*along.X}
}

// crossing returns the fractions of the way from a to b at which that segment
// enters and leaves r. It misses r if enter ≥ leave.
func crossing(r vg.Rectangle, a, b vg.Point) (enter, leave vg.Length) {
	enter, leave = 0, 1
	for _, side := range [2][4]vg.Length{{a.X, b.X, r.Min.X, r.Max.X}, {a.Y, b.Y, r.Min.Y, r.Max.Y}} {
		from, step, lo, hi := side[0], side[1]-side[0], side[2], side[3]
		if step != 0 {
			t0, t1 := (lo-from)/step, (hi-from)/step
			enter, leave = max(enter, min(t0, t1)), min(leave, max(t0, t1))
		} else if from < lo || from > hi {
			return 1, 0
		}
	}
	return enter, leave
}

// appendMapped appends path to out, with f applied to each of its points.
func appendMapped(out, path vg.Path, f func(vg.Point) vg.Point) vg.Path {
	for _, part := range path {
		part.Pos, part.Control = f(part.Pos), slices.Clone(part.Control)
		for i, c := range part.Control {
			part.Control[i] = f(c)
		}
		out = append(out, part)
	}
	return out
}

// pathBounds ignores control points, which suits glyphs and markers: their
// curves end at their extremes.
func pathBounds(path vg.Path) vg.Rectangle {
	bounds := nowhere
	for _, part := range path {
		if part.Type != vg.CloseComp {
			bounds = union(bounds, vg.Rectangle{Min: part.Pos, Max: part.Pos})
		}
	}
	return bounds
}

func missing(p vg.Point) bool { return math.IsNaN(float64(p.X + p.Y)) }
