package plots

import (
	"image"
	"image/color"

	"git.sr.ht/~sbinet/gg"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// rasterize draws a part of a scene on white, in pixels of the size dot.
func rasterize(s *scene, page vg.Rectangle, dot vg.Length) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, pixels(page.Size().X, dot), pixels(page.Size().Y, dot)))
	// Left to make its own context, gonum would allocate and copy a second picture.
	context := gg.NewContextForRGBA(picture)
	context.SetLineCapButt()
	context.InvertY()
	canvas := vgimg.NewWith(vgimg.UseImageWithContext(picture, context), vgimg.UseDPI(pixels(vg.Inch, dot)))
	s.replay(rasterCanvas{canvas, picture, dot}, page.Min)
	return picture
}

// rasterCanvas mends the slow spots of gonum's.
type rasterCanvas struct {
	*vgimg.Canvas
	picture *image.RGBA
	dot     vg.Length
}

// Stroke draws a few lines at a time, as the rasteriser takes time quadratic in
// the number of lines that cross a row of pixels.
func (c rasterCanvas) Stroke(path vg.Path) {
	const batch = 32
	start := 0
	for i, part := range path {
		if part.Type == vg.MoveComp && i-start >= batch {
			c.Canvas.Stroke(path[start:i])
			start = i
		}
	}
	c.Canvas.Stroke(path[start:])
}

// DrawImage gives each pixel the mean of those of the scene's picture that it covers.
func (c rasterCanvas) DrawImage(area vg.Rectangle, picture image.Image) {
	source, target := picture.(*image.Paletted), c.picture
	var palette [256]color.RGBA
	for i, entry := range source.Palette {
		palette[i] = entry.(color.RGBA)
	}
	bottom := target.Rect.Dy()
	to := image.Rect(pixels(area.Min.X, c.dot), bottom-pixels(area.Max.Y, c.dot), pixels(area.Max.X, c.dot), bottom-pixels(area.Min.Y, c.dot))
	visible := to.Intersect(target.Rect)
	if to == visible && to.Size() == source.Rect.Size() {
		for y := range to.Dy() {
			line := target.Pix[target.PixOffset(to.Min.X, to.Min.Y+y):]
			for x, index := range source.Pix[y*source.Stride:][:to.Dx()] {
				if p := palette[index]; p.A != 0 {
					*(*[4]uint8)(line[4*x:]) = [4]uint8{p.R, p.G, p.B, p.A}
				}
			}
		}
		return
	}
	columns := make([]int, to.Dx()+1)
	for x := range columns {
		columns[x] = x * source.Rect.Dx() / to.Dx()
	}
	for y := visible.Min.Y; y < visible.Max.Y; y++ {
		top, end := (y-to.Min.Y)*source.Rect.Dy()/to.Dy(), (y+1-to.Min.Y)*source.Rect.Dy()/to.Dy()
		for x := visible.Min.X; x < visible.Max.X; x++ {
			left, right := columns[x-to.Min.X], columns[x-to.Min.X+1]
			var r, g, b, opaque uint32
			for row := top; row < end; row++ {
				for _, index := range source.Pix[row*source.Stride+left : row*source.Stride+right] {
					if p := palette[index]; p.A != 0 {
						r, g, b, opaque = r+uint32(p.R), g+uint32(p.G), b+uint32(p.B), opaque+1
					}
				}
			}
			if opaque > 0 {
				out, all := target.Pix[target.PixOffset(x, y):][:3], uint32((end-top)*(right-left))
				for i, sum := range [3]uint32{r, g, b} {
					out[i] = uint8((sum + (all-opaque)*uint32(out[i])) / all)
				}
			}
		}
	}
}
