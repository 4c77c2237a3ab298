package plots

import (
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// markerOutlines are of about equal weight, for a radius of 1. gonum's glyphs lack two of the five.
var markerOutlines = map[string]vg.Path{
	"circle": circle(), "square": regular(4, 1.25, 45), "triangle": regular(3, 1.4, 90),
	"diamond": regular(4, 1.25, 90), "down-triangle": regular(3, 1.4, 270),
}

// regular returns a polygon with a corner in the direction of some degrees.
func regular(sides int, radius vg.Length, degrees float64) (path vg.Path) {
	for i := range sides {
		path.Line(direction(math.Pi * (degrees/180 + 2*float64(i)/float64(sides))).Scale(radius))
	}
	path[0].Type = vg.MoveComp
	path.Close()
	return path
}

// circle is made of cubic curves, since the PDF canvas cannot fill an arc within a path.
func circle() vg.Path {
	const handle = 4 * (math.Sqrt2 - 1) / 3
	path := regular(4, 1, 0)[:1]
	for quarter := range 4 {
		from, to := path[quarter].Pos, turn(path[quarter].Pos, vg.Point{Y: 1})
		path.CubeTo(from.Add(to.Scale(handle)), to.Add(from.Scale(handle)), to)
	}
	path.Close()
	return path
}

// hollowWidth is the width of a hollow marker's outline, over its radius.
const hollowWidth = 0.32

// marker is a [draw.GlyphDrawer].
type marker struct {
	outline vg.Path
	hollow  bool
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
