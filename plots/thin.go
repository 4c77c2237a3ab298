package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

const (
	// column is the width within which a line's points are summed up by their extremes.
	column = pixel
	// tolerance is how far a simplified line may stray from the points that it drops.
	tolerance = pixel / 10
)

// columnOf returns the left edge of the column that holds x.
func columnOf(x vg.Length) vg.Length { return vg.Length(math.Floor(float64(x/column))) * column }

// tracer turns a stream of points into the lines that show within an area.
// Missing points break the line. A point with no neighbour becomes a line of one point.
type tracer struct {
	area   vg.Rectangle
	points []vg.Point // of all lines, one after another
	ends   []int      // where each finished line ends in points
	start  int        // where the open line starts

	previous vg.Point
	run      int // points since the last missing one
}

func (t *tracer) add(p vg.Point) {
	if missing(p) {
		t.lift()
		return
	}
	from := t.previous
	t.previous = p
	t.run++
	if contains(t.area, p) && (t.run == 1 || contains(t.area, from)) {
		t.points = append(t.points, p)
		return
	}
	if t.run == 1 {
		return
	}
	enter, leave := crossing(t.area, from, p)
	if enter < leave {
		if len(t.points) == t.start {
			t.points = append(t.points, between(from, p, enter))
		}
		t.points = append(t.points, between(from, p, leave))
	} else if contains(t.area, p) {
		t.points = append(t.points, p)
	}
	if !contains(t.area, p) {
		t.endLine()
	}
}

// lift breaks the line.
func (t *tracer) lift() {
	t.endLine()
	t.run = 0
}

func (t *tracer) endLine() {
	if len(t.points) > t.start {
		t.points = t.points[:t.start+len(simplify(keepExtremes(t.points[t.start:])))]
		t.start = len(t.points)
		t.ends = append(t.ends, t.start)
	}
}

// lines ends the stream, and returns the thinned lines.
func (t *tracer) lines() [][]vg.Point {
	t.lift()
	lines := make([][]vg.Point, len(t.ends))
	start := 0
	for i, end := range t.ends {
		lines[i], start = t.points[start:end], end
	}
	return lines
}

// keepExtremes reduces, in place, each run of points in one column to its
// first, lowest, highest and last, which cover the same pixels.
func keepExtremes(line []vg.Point) []vg.Point {
	kept := line[:0]
	for first, next := 0, 0; first < len(line); first = next {
		left := columnOf(line[first].X)
		lowest, highest := first, first
		for next = first + 1; next < len(line) && line[next].X >= left && line[next].X < left+column; next++ {
			if y := line[next].Y; y < line[lowest].Y {
				lowest = next
			} else if y > line[highest].Y {
				highest = next
			}
		}
		for _, i := range slices.Compact([]int{first, min(lowest, highest), max(lowest, highest), next - 1}) {
			kept = append(kept, line[i])
		}
	}
	return kept
}

// simplify drops, in place, the points that lie along a chord between those
// that it keeps. It takes one pass: each dropped point narrows the range of
// slopes, seen from the last kept point, in which the chord may end.
func simplify(line []vg.Point) []vg.Point {
	if len(line) < 3 {
		return line
	}
	kept := line[:1]
	for i := 1; i < len(line); {
		anchor, end := kept[len(kept)-1], line[i]
		reach := distance(anchor, end)
		if reach < tolerance && i < len(line)-1 {
			i++
			continue
		}
		along := end.Sub(anchor).Scale(1 / reach)
		lo, hi := -tolerance/reach, tolerance/reach
		for i++; i < len(line); i++ {
			p := turn(line[i].Sub(anchor), vg.Point{X: along.X, Y: -along.Y})
			slope := p.Y / p.X
			if p.X < reach || slope < lo || slope > hi {
				break
			}
			end, reach = line[i], p.X
			lo, hi = max(lo, slope-tolerance/reach), min(hi, slope+tolerance/reach)
		}
		kept = append(kept, end)
	}
	return kept
}
