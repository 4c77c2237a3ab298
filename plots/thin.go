package plots

import (
	"iter"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// fewMarks is the most markers, bars or corners that a series keeps whether or not they show.
const fewMarks = 8000

// runs yields the ranges of indices below n that are present and follow one another. One that is alone is its own run.
func runs(n int, present, alone func(int) bool) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from, to := 0, 1; from < n; from, to = to, to+1 {
			if !present(from) {
				continue
			}
			for !alone(from) && to < n && present(to) && !alone(to) {
				to++
			}
			if !yield(from, to) {
				return
			}
		}
	}
}

func columnOf(x vg.Length) float64 { return math.Floor(float64(x / pixel)) }

// extremes returns the indices of a line's points, but of those that follow one another in
// a column of pixels only the first, lowest, highest and last, which cover the same pixels.
func extremes(page []vg.Point, from, to int) (kept []int) {
	var next int
	for first := from; first < to; first = next {
		column, lowest, highest := columnOf(page[first].X), first, first
		for next = first + 1; next < to && columnOf(page[next].X) == column; next++ {
			if y := page[next].Y; y < page[lowest].Y {
				lowest = next
			} else if y > page[highest].Y {
				highest = next
			}
		}
		kept = append(kept, slices.Compact([]int{first, min(lowest, highest), max(lowest, highest), next - 1})...)
	}
	return kept
}

// envelope makes the spans in each column of pixels one that covers them.
func envelope(v view, band []span) (spans []span) {
	last := math.NaN()
	for _, s := range band {
		if column := columnOf(v.X(normalize(&v.plot.X, s.x))); column != last {
			spans, last = append(spans, s), column
		}
		wide := &spans[len(spans)-1]
		wide.low, wide.high = min(wide.low, s.low), max(wide.high, s.high)
	}
	return spans
}

// visibleLines drops, if lines have many corners, the segments that lie in the ink of others.
func visibleLines(area vg.Rectangle, page []vg.Point, lines [][]int, width vg.Length) (kept [][]int) {
	corners := 0
	for _, line := range lines {
		corners += len(line)
	}
	inked := newCover(area, corners, width)
	if inked == nil {
		return lines
	}
	for _, line := range lines {
		last, open := line[0], false
		for k, i := range line[1:] {
			if distance(page[last], page[i]) < 1.5*inked.cell && k+2 < len(line) {
				continue // it may not leave the square
			}
			adds := inked.adds(page[last], page[i])
			if adds && !open {
				kept = append(kept, []int{last})
			}
			if adds {
				kept[len(kept)-1] = append(kept[len(kept)-1], i)
			}
			last, open = i, adds
		}
	}
	return kept
}

// cover knows in which squares of an area a series has put a mark. A nil cover knows of none.
type cover struct {
	area   vg.Rectangle
	cell   vg.Length
	stride int
	inked  []bool
}

// newCover returns nil for few marks, and else one in which two points of a square are within reach of each other.
func newCover(area vg.Rectangle, marks int, reach vg.Length) *cover {
	if marks <= fewMarks {
		return nil
	}
	c := &cover{area: grow(area, pixel), cell: max(reach/math.Sqrt2, 2*pixel)}
	c.stride = int(c.area.Size().Y/c.cell) + 2
	c.inked = make([]bool, c.stride*(int(c.area.Size().X/c.cell)+2))
	return c
}

// adds marks the squares of a segment, and tells whether any was new.
func (c *cover) adds(from, to vg.Point) (fresh bool) {
	if c == nil {
		return true
	}
	if !contains(c.area, from) || !contains(c.area, to) {
		enter, leave := crossing(c.area, from, to)
		if !(enter < leave) {
			return false
		}
		from, to = between(from, to, enter), between(from, to, leave)
	}
	// Places are counted in 2^-32 squares.
	const one = 1 << 32
	at, way := from.Sub(c.area.Min).Scale(one/c.cell), to.Sub(from).Scale(one/c.cell)
	steps := int64(max(way.X, -way.X, way.Y, -way.Y)/one) + 1
	x, y, dx, dy := int64(at.X)+one/64, int64(at.Y)+one/64, int64(way.X)/steps, int64(way.Y)/steps
	for range steps + 1 {
		if square := &c.inked[int(x>>32)*c.stride+int(y>>32)]; !*square {
			*square, fresh = true, true
		}
		x, y = x+dx, y+dy
	}
	return fresh
}
