package plots

import (
	"image"
	"image/color"
	"io"
	"sync"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
)

// fixPDFDefaults makes PDFs reproducible. gonum hides its document, so the
// dates and the order of objects can only be set for the whole process.
var fixPDFDefaults = sync.OnceFunc(func() {
	date := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	fpdf.SetDefaultCreationDate(date)
	fpdf.SetDefaultModificationDate(date)
	fpdf.SetDefaultCatalogSort(true)
})

func writePDF(w io.Writer, s *scene, page vg.Rectangle) error {
	fixPDFDefaults()
	c := pdfCanvas{vgpdf.New(page.Size().X, page.Size().Y)}
	s.replay(c, page.Min)
	_, err := c.WriteTo(w)
	return err
}

// pdfCanvas mends what gonum's draws wrongly.
type pdfCanvas struct{ *vgpdf.Canvas }

// SetColor passes on a translucent colour without its alpha multiplied in, which would darken it.
func (c pdfCanvas) SetColor(paint color.Color) {
	c.Canvas.SetColor(color.RGBA(color.NRGBAModel.Convert(paint).(color.NRGBA)))
}

// Fill turns quadratic curves into cubic ones, as PDF has no others.
func (c pdfCanvas) Fill(path vg.Path) {
	for i, part := range path {
		if len(part.Control) == 1 {
			path[i].Control = []vg.Point{between(path[i-1].Pos, part.Control[0], 2.0/3), between(part.Pos, part.Control[0], 2.0/3)}
		}
	}
	c.Canvas.Fill(path)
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
