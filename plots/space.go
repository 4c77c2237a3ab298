package plots

import (
	"math"

	"gonum.org/v1/plot/vg"
)

// space knows which square points of an area are free of ink.
type space struct {
	area   vg.Rectangle
	stride int
	// sums[y*stride+x] counts the inked squares left of x and below y.
	sums  []int32
	taken []vg.Rectangle
}

// newSpace draws the data coarsely, and notes where it left a trace.
func newSpace(data *scene, area vg.Rectangle) *space {
	picture := rasterize(data, area, 1)
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	s := &space{area: area, stride: width + 1, sums: make([]int32, (width+1)*(height+1))}
	for y := range height {
		var inRow int32
		for x := range width {
			if picture.RGBAAt(x, height-1-y) != white {
				inRow++
			}
			s.sums[(y+1)*s.stride+x+1] = s.sums[y*s.stride+x+1] + inRow
		}
	}
	return s
}

// free tells whether a rectangle within the area is empty.
func (s *space) free(r vg.Rectangle) bool {
	for _, t := range s.taken {
		if overlap(r, t) {
			return false
		}
	}
	lo, hi := r.Min.Sub(s.area.Min), r.Max.Sub(s.area.Min)
	left, bottom := int(lo.X), int(lo.Y)*s.stride
	right, top := int(math.Ceil(float64(hi.X))), int(math.Ceil(float64(hi.Y)))*s.stride
	return s.sums[top+right]-s.sums[top+left]-s.sums[bottom+right]+s.sums[bottom+left] == 0
}

// find returns the rectangle of some size, nearest a corner, that has a clear
// border around it. The border is at most frameClearance.
func (s *space) find(size vg.Point, border vg.Length) (best vg.Rectangle, ok bool) {
	const step = 2
	inner := grow(s.area, -frameClearance)
	slack := inner.Size().Sub(size)
	least := vg.Length(math.Inf(1))
	for dy := vg.Length(0); 2*dy <= slack.Y; dy += step {
		for dx := vg.Length(0); 2*dx <= slack.X && dx+dy < least; dx += step {
			// Upper right, upper left, lower right, lower left.
			for _, offset := range [4]vg.Point{{X: slack.X - dx, Y: slack.Y - dy}, {X: dx, Y: slack.Y - dy}, {X: slack.X - dx, Y: dy}, {X: dx, Y: dy}} {
				corner := inner.Min.Add(offset)
				if r := (vg.Rectangle{Min: corner, Max: corner.Add(size)}); s.free(grow(r, border)) {
					best, least, ok = r, dx+dy, true
					break
				}
			}
		}
	}
	return best, ok
}
