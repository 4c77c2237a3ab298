package plots

import (
	"bytes"
	"image"
	"image/color"
	"math/bits"
	"slices"

	"gonum.org/v1/plot/vg"
)

// cloudDot is the size of a cloud's pixels: 600 dots an inch.
const cloudDot = pixel / 2

// cloud is a picture of the markers and lines that are too many to keep as
// shapes. Its size, and so a file's, does not grow with the data. A series sets
// one bit for each place of its brush, and the brush then paints runs of bits.
type cloud struct {
	area    vg.Rectangle
	picture *image.Paletted
	centres []uint64
	words   int // in a row of centres
}

func newCloud(area vg.Rectangle) *cloud {
	area = grow(area, 20*pixel) // for markers on the edge
	width, height := pixels(area.Size().X, cloudDot), pixels(area.Size().Y, cloudDot)
	words := (width + 63) / 64
	return &cloud{
		area:    area,
		picture: image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{color.RGBA{}}),
		centres: make([]uint64, words*height),
		words:   words,
	}
}

// cloudPoint is a place in a cloud, in units of 2^-cloudShift pixels.
type cloudPoint struct{ x, y int64 }

const cloudShift = 32

func (c *cloud) locate(p vg.Point) cloudPoint {
	const unit = cloudDot / (1 << cloudShift)
	return cloudPoint{int64((p.X - c.area.Min.X) / unit), int64((c.area.Max.Y - p.Y) / unit)}
}

// stamp sets the bits of n equal steps from one point to another, both included.
func (c *cloud) stamp(from, to vg.Point, n int) {
	at, end := c.locate(from), c.locate(to)
	dx, dy := (end.x-at.x)/int64(n), (end.y-at.y)/int64(n)
	centres, words := c.centres, int64(c.words)
	for range n + 1 {
		x := at.x >> cloudShift
		centres[at.y>>cloudShift*words+x>>6] |= 1 << (x & 63)
		at = cloudPoint{at.x + dx, at.y + dy}
	}
}

func (c *cloud) markers(m marker, p pen, centres []vg.Point) {
	for _, centre := range centres {
		c.stamp(centre, centre, 1)
	}
	c.paint(m, p.color)
}

func (c *cloud) lines(p pen, lines [][]vg.Point) {
	// Round stamps this far apart still make a smooth edge.
	step := max(cloudDot, p.width/3)
	dashes := p.lineStyle().Dashes
	for _, line := range lines {
		// The brush lengthens each dash by its width, so dashes are shortened by that, and gaps lengthened.
		dash, used := 0, p.width/2
		for i := 1; i < len(line); i++ {
			from, to := line[i-1], line[i]
			length := distance(from, to)
			for len(dashes) > 0 && used+length > dashes[dash] {
				part := max(dashes[dash]-used, 0)
				end := from
				if part > 0 {
					end = between(from, to, part/length)
				}
				used = p.width
				if dash%2 == 0 {
					c.stamp(from, end, int(part/step)+1)
					used = -p.width
				}
				from, length, dash = end, length-part, (dash+1)%len(dashes)
			}
			if used += length; dash%2 == 0 {
				c.stamp(from, to, int(length/step)+1)
			}
		}
	}
	c.paint(marker{radius: max(p.width/2, cloudDot)}, p.color)
}

// paint puts a marker at each bit that is set, and clears the bits.
func (c *cloud) paint(m marker, ink color.RGBA) {
	if palette := c.picture.Palette; len(palette) < 256 && !slices.Contains(palette, color.Color(ink)) {
		c.picture.Palette = append(palette, ink)
	}
	width, height := c.picture.Rect.Dx(), c.picture.Rect.Dy()
	paint := bytes.Repeat([]byte{uint8(1 + c.picture.Palette[1:].Index(ink))}, width)
	brush := brushOf(m)
	for i, word := range c.centres {
		for word != 0 {
			first := bits.TrailingZeros64(word)
			extra := bits.TrailingZeros64(^(word >> first)) - 1
			word &= word + 1<<first // clears this run
			x, y := i%c.words*64+first, i/c.words
			for _, row := range brush {
				left, right := max(x+row.left, 0), min(x+extra+row.right, width)
				if line := y + row.y; line >= 0 && line < height && left < right {
					copy(c.picture.Pix[line*width+left:line*width+right], paint)
				}
			}
		}
	}
	clear(c.centres)
}

// brushRow is a run of pixels, relative to the centre of a brush.
type brushRow struct{ y, left, right int }

func brushOf(m marker) []brushRow {
	reach := 2*pixels(m.radius, cloudDot) + 1
	half := (vg.Length(reach) + 0.5) * cloudDot
	var s scene
	m.draw(&s, pen{color: black}, vg.Point{})
	drawn := rasterize(&s, rectangle(-half, -half, half, half), cloudDot)
	inked := func(x, y int) bool { return x <= reach && drawn.RGBAAt(x+reach, y+reach).R < 128 }
	var brush []brushRow
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			left := x
			for inked(x, y) {
				x++
			}
			if x > left {
				brush = append(brush, brushRow{y, left, x})
			}
		}
	}
	return brush
}
