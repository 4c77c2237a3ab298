package plots

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Format is a file format, named by its extension.
type Format string

// The formats.
const (
	PNG Format = "png"
	SVG Format = "svg"
	PDF Format = "pdf"
)

// Formats lists every format.
var Formats = []Format{PNG, SVG, PDF}

// Write draws the figure to w. It changes nothing in the figure, and is safe to
// call concurrently. The first PDF fixes the dates that package fpdf puts in
// documents by default.
func (f *Figure) Write(w io.Writer, format Format) error {
	d, err := f.Draw()
	if err != nil {
		return err
	}
	return d.Write(w, format)
}

// Drawing is a figure that has been laid out, once for all formats.
type Drawing struct {
	page  Page
	scene *scene
	paper vg.Rectangle
}

// Draw lays the figure out.
func (f *Figure) Draw() (*Drawing, error) {
	if err := f.Validate(); err != nil {
		return nil, err
	}
	return newLayout(f).finish()
}

// Write is [Figure.Write].
func (d *Drawing) Write(w io.Writer, format Format) error {
	return d.page.write(w, format, d.paper, d.scene.replay)
}

// Plot returns the figure's main panel, with its title, heat map and legend, as a plot
// that takes further plotters. Its ticks suit the size of the figure's page. An inset,
// or each of several panels, is a plot of its own: put it in a Figure, and call this.
func (f *Figure) Plot() (*plot.Plot, error) {
	if len(f.Panels) > 0 {
		return nil, errors.New("the figure has several panels: call Plot on one of them")
	}
	main := *f
	main.Inset = nil
	if err := main.Validate(); err != nil {
		return nil, err
	}
	l := newLayout(&main)
	t, size := l.tiles[0], f.Page.size().Sub(vg.Point{X: 4 * l.label, Y: 3 * l.label})
	room := grow(measure(func(s *scene) { t.frame.draw(s, vg.Rectangle{Max: size}, false) }), l.unit).Max.Sub(size)
	p := t.plot(size, true, room)
	p.BackgroundColor = white
	p.Title.Text, p.Title.TextStyle = f.Title, textStyle(l.label, size.X, draw.XCenter, draw.YTop)
	if t.place == "none" {
		t.entries = nil
	}
	// gonum's legend takes a corner: the upper left, unless another is asked for.
	p.Legend = l.column(t.entries)
	p.Legend.XOffs, p.Legend.YOffs = outerGap*l.unit, -outerGap*l.unit-room.Y
	if at, within := t.place.fractions(); within {
		if at.X == 1 {
			p.Legend.Left, p.Legend.XOffs = false, -outerGap*l.unit-room.X
		}
		if at.Y == 0 {
			p.Legend.Top, p.Legend.YOffs = false, outerGap*l.unit
		}
	}
	return p, nil
}

// Write draws a page with a function such as [plot.Plot.Draw], and writes it to w. Unlike
// [plot.Plot.Save], it gives the same bytes each time, and a PDF with its pictures upright.
func (p Page) Write(w io.Writer, format Format, paint func(draw.Canvas)) error {
	if err := p.Validate(1, 1); err != nil {
		return err
	}
	return p.write(w, format, vg.Rectangle{Max: p.size()}, paint)
}

// size is that of a page that cannot be cut to fit.
func (p Page) size() vg.Point {
	width := cmp.Or(p.Width, p.Height*4/3, roomyWidth)
	return vg.Point{X: width, Y: cmp.Or(p.Height, width*3/4)}
}

func (p Page) write(w io.Writer, format Format, page vg.Rectangle, paint func(draw.Canvas)) error {
	switch format {
	case PNG:
		return writePNG(w, rasterize(page, p.sizes().dot, paint), p.sizes().dot)
	case SVG:
		return writeSVG(w, page, paint)
	case PDF:
		return writePDF(w, page, paint)
	}
	return fmt.Errorf("format %q is not png, svg or pdf", format)
}
