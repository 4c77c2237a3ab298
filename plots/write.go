package plots

import (
	"fmt"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// Format is a file format, named by its extension.
type Format string

// The formats.
const (
	PNG Format = "png" // 300 dots an inch
	SVG Format = "svg"
	PDF Format = "pdf"
)

// Formats lists every format.
var Formats = []Format{PNG, SVG, PDF}

// Write draws the figure to w. It changes nothing in the figure, and is safe to
// call concurrently. The first PDF fixes the dates that package fpdf puts in
// documents by default.
func (f *Figure) Write(w io.Writer, format Format) error {
	if !slices.Contains([]Format{PNG, SVG, PDF}, format) {
		return fmt.Errorf("format %q is not png, svg or pdf", format)
	}
	if err := f.Validate(); err != nil {
		return err
	}
	s := f.layOut()
	page := pageAround(s.bounds)
	switch format {
	case SVG:
		return writeSVG(w, s, page)
	case PDF:
		return writePDF(w, s, page)
	}
	return writePNG(w, rasterize(s, page, pixel))
}

// pageAround adds a margin, out to whole pixels, so that pictures in the scene are copied exactly.
func pageAround(ink vg.Rectangle) vg.Rectangle {
	const pageMargin = 4
	out := func(edge vg.Length) vg.Length { return vg.Length(math.Ceil(float64((edge+pageMargin)/pixel))) * pixel }
	return rectangle(-out(-ink.Min.X), -out(-ink.Min.Y), out(ink.Max.X), out(ink.Max.Y))
}
