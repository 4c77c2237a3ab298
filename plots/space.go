package plots

import (
	"image"
	"math"

	"gonum.org/v1/plot/vg"
)

// space knows which square points of a panel are free of ink.
type space struct {
	drawn     *scene
	room      vg.Rectangle
	clearance vg.Length // between the frame and what is put there: twice a tick
	gutters   vg.Point  // where those of the axes end
	taken     []vg.Rectangle
	// sums[y*stride+x] counts the inked squares left of x and below y, once they are needed.
	sums   []int32
	stride int
}

// survey draws the panel coarsely, and notes where it left more than a shade, away from the ticks.
func (s *space) survey() {
	picture := rasterize(s.room, 1, s.drawn.replay)
	width, height, inner := picture.Rect.Dx(), picture.Rect.Dy(), picture.Rect.Inset(int(s.clearance/2)+1)
	s.stride, s.sums = width+1, make([]int32, (width+1)*(height+1))
	for y := range height {
		var inRow int32
		for x := range width {
			if c := picture.RGBAAt(x, height-1-y); min(c.R, c.G, c.B) < stripShade.R-2 && image.Pt(x, y).In(inner) {
				inRow++
			}
			s.sums[(y+1)*s.stride+x+1] = s.sums[y*s.stride+x+1] + inRow
		}
	}
}

// free tells whether a rectangle within the room is empty.
func (s *space) free(r vg.Rectangle) bool {
	for _, t := range s.taken {
		if overlap(r, t) {
			return false
		}
	}
	if r.Min.X < s.gutters.X || r.Min.Y < s.gutters.Y {
		return false
	}
	if s.sums == nil {
		s.survey()
	}
	lo, hi := r.Min.Sub(s.room.Min), r.Max.Sub(s.room.Min)
	left, bottom := int(lo.X), int(lo.Y)*s.stride
	right, top := min(int(hi.X)+1, s.stride-1), min(int(hi.Y)+1, len(s.sums)/s.stride-1)*s.stride
	return s.sums[top+right]-s.sums[top+left]-s.sums[bottom+right]+s.sums[bottom+left] == 0
}

// find returns the rectangle of some size, nearest a corner, that has a clear
// border around it. The border is less than the clearance.
func (s *space) find(size vg.Point, border vg.Length) (best vg.Rectangle, ok bool) {
	const step = 2
	inner := grow(s.room, -s.clearance)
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
