package plots

import (
	"image"
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

var (
	black = color.RGBA{A: 255}
	white = color.RGBA{R: 255, G: 255, B: 255, A: 255}
)

// scene is a drawing in no format yet. Keeping it lets the layout measure what
// it has drawn, and gives every format the same shapes.
type scene struct {
	shapes []shape
	bounds vg.Rectangle
}

// shape is a picture if it has one, else a stroke if it has a width, else a fill.
type shape struct {
	draw.LineStyle
	path    vg.Path
	picture *image.Paletted
	bounds  vg.Rectangle
}

func (s *scene) add(shapes ...shape) {
	for _, next := range shapes {
		if len(s.shapes) == 0 {
			s.bounds = next.bounds
		}
		s.bounds = union(s.bounds, next.bounds)
		s.shapes = append(s.shapes, next)
	}
}

func (s *scene) addPath(style draw.LineStyle, path vg.Path) {
	if len(path) > 0 {
		s.add(shape{LineStyle: style, path: path, bounds: grow(pathBounds(path), style.Width/2)})
	}
}

func (s *scene) fill(c color.Color, path vg.Path) { s.addPath(draw.LineStyle{Color: c}, path) }

// stroke draws lines through points. It starts anew at corners sharper than
// about 60°, where a mitre would make a peak look higher than it is.
func (s *scene) stroke(p pen, lines ...[]vg.Point) {
	var path vg.Path
	for _, line := range lines {
		start := 0
		for i := 1; i+1 < len(line); i++ {
			a, b, c := line[i-1], line[i], line[i+1]
			if b.Sub(a).Dot(c.Sub(b)) < -0.5*distance(a, b)*distance(b, c) {
				path, start = appendLine(path, line[start:i+1]...), i
			}
		}
		path = appendLine(path, line[start:]...)
	}
	s.addPath(p.lineStyle(), path)
}

// write draws text from the origin, with its baseline along a unit vector.
func (s *scene) write(t text, c color.Color, origin, along vg.Point) {
	s.fill(c, appendMapped(nil, t.outline, func(p vg.Point) vg.Point { return origin.Add(turn(p, along)) }))
}

// label draws level, black text.
func (s *scene) label(t text, x, baseline vg.Length) {
	s.write(t, black, vg.Point{X: x, Y: baseline}, vg.Point{X: 1})
}

// replay draws the scene on a canvas whose lower left corner is at origin.
func (s *scene) replay(c vg.Canvas, origin vg.Point) {
	// Hundredths of a point are finer than print, and keep files short.
	place := func(p vg.Point) vg.Point {
		p = p.Sub(origin)
		return vg.Point{X: vg.Length(pixels(p.X, 0.01)) / 100, Y: vg.Length(pixels(p.Y, 0.01)) / 100}
	}
	var path vg.Path
	for _, next := range s.shapes {
		if next.picture != nil {
			c.DrawImage(vg.Rectangle{Min: place(next.bounds.Min), Max: place(next.bounds.Max)}, next.picture)
			continue
		}
		path = appendMapped(path[:0], next.path, place)
		c.SetColor(next.Color)
		if next.Width == 0 {
			c.Fill(path)
			continue
		}
		c.SetLineWidth(next.Width)
		c.SetLineDash(next.Dashes, 0)
		c.Stroke(path)
	}
}
