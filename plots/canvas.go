package plots

import (
	"bytes"
	"image"
	"image/color"
	"io"
	"math"
	"sync"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"git.sr.ht/~sbinet/gg"
	xdraw "golang.org/x/image/draw"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

// pageCanvas draws on one of gonum's canvases, whose lower left corner lies at the origin.
type pageCanvas struct {
	vg.Canvas
	origin vg.Point
}

func onPage(c vg.Canvas, page vg.Rectangle) draw.Canvas {
	return draw.Canvas{Canvas: pageCanvas{c, page.Min}, Rectangle: page}
}

// place rounds to hundredths of a point, which are finer than print, and keep files short.
func (c pageCanvas) place(p vg.Point) vg.Point {
	p = p.Sub(c.origin)
	return vg.Point{X: vg.Length(pixels(p.X, 0.01)) / 100, Y: vg.Length(pixels(p.Y, 0.01)) / 100}
}

// Fill implements [vg.Canvas].
func (c pageCanvas) Fill(path vg.Path) { c.Canvas.Fill(appendMapped(nil, path, c.place)) }

// Stroke starts an open line anew at corners sharper than 60°, where a mitre would make
// a peak look higher than it is. That also spares the rasteriser, whose time is
// quadratic in the number of lines of a path that cross a row of pixels.
func (c pageCanvas) Stroke(path vg.Path) {
	path = appendMapped(nil, path, c.place)
	start := 0
	for i := 1; i+1 < len(path) && path[len(path)-1].Type == vg.LineComp; i++ {
		a, b, next := path[i-1].Pos, path[i].Pos, path[i+1]
		if path[i].Type == vg.LineComp && next.Type == vg.LineComp && b.Sub(a).Dot(next.Pos.Sub(b)) < -0.5*distance(a, b)*distance(b, next.Pos) {
			c.Canvas.Stroke(path[start : i+1])
			start, path[i].Type = i, vg.MoveComp
		}
	}
	c.Canvas.Stroke(path[start:])
}

// DrawImage implements [vg.Canvas].
func (c pageCanvas) DrawImage(area vg.Rectangle, picture image.Image) {
	c.Canvas.DrawImage(vg.Rectangle{Min: c.place(area.Min), Max: c.place(area.Max)}, picture)
}

// rasterize paints a page on white, in pixels of the size dot.
func rasterize(page vg.Rectangle, dot vg.Length, paint func(draw.Canvas)) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, pixels(page.Size().X, dot), pixels(page.Size().Y, dot)))
	// Left to make its own context, gonum would allocate and copy a second picture.
	context := gg.NewContextForRGBA(picture)
	context.SetLineCapButt()
	context.InvertY()
	paint(onPage(rasterCanvas{vgimg.NewWith(vgimg.UseImageWithContext(picture, context), vgimg.UseDPI(pixels(vg.Inch, dot))), context}, page))
	return picture
}

type rasterCanvas struct {
	*vgimg.Canvas
	context *gg.Context
}

// DrawImage keeps the edges of cells sharp, where gonum would blur them, slowly.
func (c rasterCanvas) DrawImage(area vg.Rectangle, picture image.Image) {
	corner := func(p vg.Point) image.Point {
		x, y := c.context.TransformPoint(p.X.Dots(c.DPI()), p.Y.Dots(c.DPI()))
		return image.Pt(int(math.Round(x)), int(math.Round(y)))
	}
	xdraw.NearestNeighbor.Scale(c.Image(), image.Rectangle{corner(area.Min), corner(area.Max)}.Canon(), picture, picture.Bounds(), xdraw.Over, nil)
}

func writeSVG(w io.Writer, page vg.Rectangle, paint func(draw.Canvas)) error {
	c := vgsvg.New(page.Size().X, page.Size().Y)
	c.SetColor(white)
	c.Fill(vg.Rectangle{Max: page.Size()}.Path())
	paint(onPage(c, page))
	var file bytes.Buffer
	if _, err := c.WriteTo(&file); err != nil {
		return err
	}
	// gonum calls its PNG pictures JPEG, and strict viewers then leave them out.
	_, err := w.Write(bytes.ReplaceAll(file.Bytes(), []byte("data:image/jpg;"), []byte("data:image/png;")))
	return err
}

// fixPDFDefaults makes PDFs reproducible. gonum hides its document, so the
// dates and the order of objects can only be set for the whole process.
var fixPDFDefaults = sync.OnceFunc(func() {
	date := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	fpdf.SetDefaultCreationDate(date)
	fpdf.SetDefaultModificationDate(date)
	fpdf.SetDefaultCatalogSort(true)
})

func writePDF(w io.Writer, page vg.Rectangle, paint func(draw.Canvas)) error {
	fixPDFDefaults()
	c := pdfCanvas{vgpdf.New(page.Size().X, page.Size().Y)}
	paint(onPage(c, page))
	_, err := c.WriteTo(w)
	return err
}

// pdfCanvas mends what gonum's draws wrongly.
type pdfCanvas struct{ *vgpdf.Canvas }

// SetColor passes on a translucent colour without its alpha multiplied in, which would darken it.
func (c pdfCanvas) SetColor(paint color.Color) {
	if paint == nil {
		paint = black
	}
	c.Canvas.SetColor(color.RGBA(color.NRGBAModel.Convert(paint).(color.NRGBA)))
}

// DrawImage draws a picture opaque, and the right way up.
func (c pdfCanvas) DrawImage(area vg.Rectangle, picture image.Image) {
	c.SetColor(black)
	c.Push()
	c.Translate(vg.Point{Y: area.Min.Y + area.Max.Y})
	c.Scale(1, -1)
	c.Canvas.DrawImage(area, picture)
	c.Pop()
}
