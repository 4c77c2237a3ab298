package plots

import (
	"image"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

// scene is a drawing in no format yet, which knows the bounds of its ink.
type scene struct {
	recorder.Canvas
	bounds vg.Rectangle
	width  vg.Length // of lines
}

func newScene() *scene { return &scene{bounds: nowhere} }

// measure returns the bounds of a drawing.
func measure(paint func(*scene)) vg.Rectangle {
	s := newScene()
	paint(s)
	return s.bounds
}

// in returns a part of the scene to draw on.
func (s *scene) in(area vg.Rectangle) draw.Canvas { return draw.Canvas{Canvas: s, Rectangle: area} }

// SetLineWidth implements [vg.Canvas].
func (s *scene) SetLineWidth(width vg.Length) {
	s.width = width
	s.Canvas.SetLineWidth(width)
}

// Stroke implements [vg.Canvas].
func (s *scene) Stroke(path vg.Path) {
	if s.width > 0 && len(path) > 1 {
		s.bounds = union(s.bounds, grow(pathBounds(path), s.width/2))
		s.Canvas.Stroke(path)
	}
}

// Fill implements [vg.Canvas].
func (s *scene) Fill(path vg.Path) {
	if len(path) > 0 {
		s.bounds = union(s.bounds, pathBounds(path))
		s.Canvas.Fill(path)
	}
}

// DrawImage implements [vg.Canvas].
func (s *scene) DrawImage(area vg.Rectangle, picture image.Image) {
	s.bounds = union(s.bounds, area)
	s.Canvas.DrawImage(area, picture)
}

func (s *scene) replay(c draw.Canvas) {
	for _, action := range s.Actions {
		action.ApplyTo(c)
	}
}
