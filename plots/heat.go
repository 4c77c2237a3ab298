package plots

import (
	"image"
	"image/color"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	// The palette holds the shades of the colour bar, and then these two.
	shades       = 254
	gutterShade  = shades
	missingShade = shades + 1

	barGap   = 12 // units between the frame and the colour bar
	barWidth = 12

	// With more cells than this along an axis, the frame cuts the outer ones at
	// their centres, so that the axis has the range of the grid.
	fewCells = 16
)

// heatPalette rises evenly in lightness through five colours of viridis, so it
// reads in black and white too.
var heatPalette = sync.OnceValue(func() color.Palette {
	var stops []color.Color
	for _, name := range []string{"#440154", "#3b528b", "#21918c", "#5ec962", "#fde725"} {
		stops = append(stops, Style{Color: name}.paint(opaque))
	}
	ramp, _ := moreland.NewLuminance(stops) // fails only if the stops do not get lighter
	ramp.SetMax(shades - 1)
	palette := make(color.Palette, shades, shades+2)
	for i := range palette {
		c, _ := ramp.At(float64(i))
		palette[i] = color.RGBAModel.Convert(c)
	}
	return append(palette, color.RGBA{R: 200, G: 200, B: 200, A: 255}, white)
})

// shade returns the palette entry for a fraction of the colour bar.
func shade(fraction float64) uint8 {
	if math.IsNaN(fraction) {
		return missingShade
	}
	return uint8(min(max(fraction*shades, 0), shades-1))
}

// gridLine is the cells of a heat map along one axis.
type gridLine struct {
	all     []float64 // their centres
	first   int       // the index there of centres[0]
	centres []float64 // those that the scale shows
	edges   []float64 // one more, halfway between centres on the page
}

func newGridLine(values []float64, a Axis) gridLine {
	g := gridLine{all: values, centres: slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !a.shows(v) })}
	n := len(g.centres)
	if g.first = slices.IndexFunc(values, a.shows); n == 0 {
		g.first = len(values)
	} else if n == 1 {
		lo, hi := a.around(g.centres[0], g.centres[0] == math.Trunc(g.centres[0]))
		g.edges = []float64{lo, hi}
	}
	for i := 0; i <= n && n > 1; i++ {
		from := min(max(i-1, 0), n-2) // the outer edges mirror their neighbours
		step := newScale(a.Log, g.centres[from], g.centres[from+1])
		g.edges = append(g.edges, step.value(float64(i-from)-0.5))
	}
	return g
}

// cells returns the heat map's index of the cell under each of n pixels along an axis, or -1.
// A gutter shows the last cell that is not positive.
func (g gridLine) cells(a *plot.Axis, n int) []int {
	cells := make([]int, n)
	passed := 0 // edges
	for i := range cells {
		place := (float64(i) + 0.5) / float64(n)
		for passed < len(g.edges) && normalize(a, g.edges[passed]) <= place {
			passed++
		}
		switch gutter := gutterOf(a); {
		case place < 0.8*gutter:
			cells[i] = g.first - 1
		case place < gutter || passed == 0 || passed == len(g.edges):
			cells[i] = -1
		default:
			cells[i] = g.first + passed - 1
		}
	}
	return cells
}

// heatGrid is a heat map fitted to the axes of a panel. It is a [plot.Plotter].
type heatGrid struct {
	*HeatMap
	sizes
	x, y   gridLine
	values extent // of the cells within the limits of the axes
	z      scale
}

func newHeatGrid(h *HeatMap, p *Panel, z sizes) *heatGrid {
	g := &heatGrid{HeatMap: h, sizes: z, x: newGridLine(h.X, p.X), y: newGridLine(h.Y, p.Y), values: newExtent(h.Scale)}
	columns := g.x.visible(p.X)
	for _, iy := range g.y.visible(p.Y) {
		for _, ix := range columns {
			g.values.add(h.Z[iy*len(h.X)+ix])
		}
	}
	g.z = g.values.scale(0)
	return g
}

func (g *heatGrid) side(vertical bool) gridLine {
	if vertical {
		return g.y
	}
	return g.x
}

// visible returns the heat map's indices of the cells that reach within the limits of the axis.
func (g gridLine) visible(a Axis) (indices []int) {
	if g.first > 0 && finite(g.all[g.first-1]) {
		indices = append(indices, g.first-1)
	}
	for i := range g.centres {
		if (a.Min == nil || g.edges[i+1] > *a.Min) && (a.Max == nil || g.edges[i] < *a.Max) {
			indices = append(indices, g.first+i)
		}
	}
	return indices
}

// picture returns one that fills c at the page's resolution, since viewers would blur a coarser one.
func (g *heatGrid) picture(c draw.Canvas) *image.Paletted {
	return image.NewPaletted(image.Rect(0, 0, max(pixels(c.Size().X, g.dot), 1), max(pixels(c.Size().Y, g.dot), 1)), heatPalette())
}

// Plot draws the cells as one picture. Unlike a rectangle for each, it has no seams, and a bounded size.
func (g *heatGrid) Plot(c draw.Canvas, p *plot.Plot) {
	picture := g.picture(c)
	columns, rows := g.x.cells(&p.X, picture.Rect.Dx()), g.y.cells(&p.Y, picture.Rect.Dy())
	slices.Reverse(rows)
	for y, iy := range rows {
		line := picture.Pix[y*picture.Stride:][:len(columns)]
		if y > 0 && iy == rows[y-1] {
			copy(line, picture.Pix[(y-1)*picture.Stride:])
			continue
		}
		for x, ix := range columns {
			switch {
			case ix < 0 || iy < 0:
				line[x] = missingShade
			case x > 0 && ix == columns[x-1]:
				line[x] = line[x-1]
			case g.z.log && g.Z[iy*len(g.X)+ix] <= 0:
				line[x] = gutterShade
			default:
				line[x] = shade(g.z.fraction(g.Z[iy*len(g.X)+ix]))
			}
		}
	}
	c.DrawImage(c.Rectangle, picture)
	g.drawContours(view{c, p})
}

// drawBar draws the colour bar to the right of a panel. A pointed end tells
// that some values lie beyond it.
func (g *heatGrid) drawBar(panel draw.Canvas) {
	c, tip := panel, 8.64*g.unit
	c.Min.X, c.Max.X = panel.Max.X+barGap*g.unit, panel.Max.X+(barGap+barWidth)*g.unit
	drawTip := func(base, point vg.Length, paint color.Color) {
		corners := []vg.Point{{X: c.Min.X, Y: base}, {X: c.Center().X, Y: point}, {X: c.Max.X, Y: base}}
		c.FillPolygon(paint, corners)
		c.StrokeLines(g.frameLine(), corners)
	}
	if g.values.lo < g.z.lo {
		c.Min.Y += tip
		drawTip(c.Min.Y, panel.Min.Y, heatPalette()[0])
	}
	if g.values.hi > g.z.hi {
		c.Max.Y -= tip
		drawTip(c.Max.Y, panel.Max.Y, heatPalette()[shades-1])
	}
	ramp := g.picture(c)
	for i := range ramp.Pix {
		fraction := (1 - (float64(i/ramp.Stride)+0.5)/float64(ramp.Rect.Dy()) - g.z.gutter()) / (1 - g.z.gutter())
		if ramp.Pix[i] = shade(fraction); fraction < 0 {
			ramp.Pix[i] = gutterShade
		}
	}
	c.DrawImage(c.Rectangle, ramp)
	c.SetLineStyle(g.frameLine())
	c.Stroke(c.Path())

	style, left := textStyle(g.tickLabel, 0, draw.XLeft, draw.YCenter), c.Max.X+2*g.unit-g.tick
	right := left
	for _, t := range (ruler{c.Size().Y, g.tickLabel, true}).withGutter(&g.z) {
		y := c.Y(g.z.Normalize(g.z.lo, g.z.hi, t.Value))
		c.StrokeLine2(g.frameLine(), c.Max.X, y, c.Max.X-g.tickLength(t), y)
		c.FillText(style, vg.Point{X: left, Y: y}, t.Label)
		right = max(right, left+style.Width(t.Label))
	}
	style = textStyle(g.label, panel.Size().Y, draw.XCenter, draw.YTop)
	style.Rotation = math.Pi / 2
	c.FillText(style, vg.Point{X: right + 2*g.unit, Y: panel.Center().Y}, g.Scale.Label)
}
