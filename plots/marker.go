package plots

import (
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// markerShapes describes markerNames as regular polygons of about equal weight.
// A circle has no sides.
var markerShapes = []struct {
	sides        int
	radius, turn float64 // turn is the direction of one corner, in degrees
}{{0, 1, 0}, {4, 1.25, 45}, {3, 1.4, 90}, {4, 1.25, 90}, {3, 1.4, 270}}

// hollowWidth is the width of a hollow marker's outline, over its radius.
const hollowWidth = 0.32

// marker is a [draw.GlyphDrawer].
type marker struct {
	outline vg.Path // around the origin, for a radius of 1
	hollow  bool
}

func newMarker(shape int, hollow bool) marker { return marker{markerOutline(shape), hollow} }

func markerOutline(index int) vg.Path {
	shape := markerShapes[index]
	corner := func(degrees float64) vg.Point {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		return vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(vg.Length(shape.radius))
	}
	if shape.sides > 0 {
		corners := make([]vg.Point, shape.sides)
		for i := range corners {
			corners[i] = corner(shape.turn + 360*float64(i)/float64(shape.sides))
		}
		return polygon(corners...)
	}
	// Cubic quarter circles, since the PDF canvas cannot fill an arc within a path.
	const handle = 4 * (math.Sqrt2 - 1) / 3
	var path vg.Path
	path.Move(corner(0))
	for degrees := 0.0; degrees < 360; degrees += 90 {
		from, to := corner(degrees), corner(degrees+90)
		path.CubeTo(from.Add(to.Scale(handle)), to.Add(from.Scale(handle)), to)
	}
	path.Close()
	return path
}

// DrawGlyph implements [draw.GlyphDrawer].
func (m marker) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	path := appendMapped(nil, m.outline, func(p vg.Point) vg.Point { return at.Add(p.Scale(style.Radius)) })
	if !m.hollow {
		c.Fill(path)
		return
	}
	c.SetLineStyle(draw.LineStyle{Color: style.Color, Width: hollowWidth * style.Radius})
	c.Stroke(path)
}
