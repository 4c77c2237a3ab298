package plots

import (
	"image"
	"image/color"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/vg"
)

const (
	shades = 255 // of the colour bar; the palette's last entry is for missing cells

	barGap   = 12 // points between the frame and the colour bar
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
		c, _ := parseColor(name)
		stops = append(stops, c)
	}
	ramp, _ := moreland.NewLuminance(stops) // fails only if the stops do not get lighter
	ramp.SetMax(shades - 1)
	palette := make(color.Palette, shades, shades+1)
	for i := range palette {
		c, _ := ramp.At(float64(i))
		palette[i] = color.RGBAModel.Convert(c)
	}
	return append(palette, white)
})

// shade returns the palette entry for a fraction of the colour bar.
func shade(fraction float64) uint8 {
	if math.IsNaN(fraction) {
		return shades
	}
	return uint8(min(max(fraction*shades, 0), shades-1))
}

// gridLine is the cells of a heat map that one axis can show.
type gridLine struct {
	first   int       // the index of centres[0] in the heat map
	centres []float64 // rising
	edges   []float64 // one more, halfway between centres on the page
}

func newGridLine(values []float64, a Axis) gridLine {
	first := slices.IndexFunc(values, a.shows)
	if first < 0 {
		return gridLine{}
	}
	end := len(values)
	for !a.shows(values[end-1]) {
		end--
	}
	g := gridLine{first: first, centres: values[first:end]}
	n := len(g.centres)
	if lo, hi := g.centres[0], g.centres[n-1]; !a.resolves(lo, hi) {
		lo, hi = a.around(lo, lo == math.Trunc(lo))
		s := newScale(a.Log, lo, hi)
		for i := range n + 1 {
			g.edges = append(g.edges, s.value(float64(i)/float64(n)))
		}
		return g
	}
	// along returns the value at a fraction of the way from centre i to the next.
	along := func(i int, fraction float64) float64 {
		s := newScale(a.Log, g.centres[i], g.centres[i+1])
		return s.value(fraction)
	}
	g.edges = append(g.edges, along(0, -0.5))
	for i := range n - 1 {
		g.edges = append(g.edges, along(i, 0.5))
	}
	g.edges = append(g.edges, along(n-2, 1.5))
	return g
}

// cover returns a scale for the cells, and for the data that lies over them.
func (g gridLine) cover(e extent, margin float64) scale {
	if len(g.centres) == 0 {
		return e.scale(margin, margin)
	}
	ends := g.centres
	if len(ends) <= fewCells {
		ends = g.edges
	}
	lo, hi := ends[0], ends[len(ends)-1]
	alone := e.empty()
	var marginLo, marginHi float64
	if e.lo < lo {
		marginLo = margin
	}
	if e.hi > hi {
		marginHi = margin
	}
	for _, v := range g.centres {
		e.add(v)
	}
	e.lo, e.hi = min(e.lo, lo), max(e.hi, hi)
	s := e.scale(marginLo, marginHi)
	if len(g.centres) == 1 && alone && s.holds(g.centres[0]) {
		s.sole = &g.centres[0]
	}
	return s
}

// cells returns the heat map's index of the cell under each of n pixels along a scale, or -1.
func (g gridLine) cells(s scale, n int) []int {
	cells := make([]int, n)
	passed := 0 // edges
	for i := range cells {
		for passed < len(g.edges) && s.fraction(g.edges[passed]) <= (float64(i)+0.5)/float64(n) {
			passed++
		}
		cells[i] = g.first + passed - 1
		if passed == 0 || passed == len(g.edges) {
			cells[i] = -1
		}
	}
	return cells
}

// heatGrid is a heat map fitted to the axes of a panel.
type heatGrid struct {
	*HeatMap
	x, y   gridLine
	values extent // of the cells within the limits of the axes
	z      scale
}

func newHeatGrid(h *HeatMap, p *Panel) *heatGrid {
	if h == nil {
		return nil
	}
	g := &heatGrid{HeatMap: h, x: newGridLine(h.X, p.X), y: newGridLine(h.Y, p.Y), values: newExtent(h.Scale)}
	left, right := g.x.visible(p.X)
	bottom, top := g.y.visible(p.Y)
	for iy := bottom; iy < top; iy++ {
		for _, z := range h.Z[iy*len(h.X):][left:right] {
			g.values.add(z)
		}
	}
	g.z = g.values.scale(0, 0)
	return g
}

// visible returns the range of the heat map's indices whose cells reach within the limits of the axis.
func (g gridLine) visible(a Axis) (first, end int) {
	first, end = 0, len(g.centres)
	for a.Min != nil && first < end && g.edges[first+1] <= *a.Min {
		first++
	}
	for a.Max != nil && first < end && g.edges[end-1] >= *a.Max {
		end--
	}
	return g.first + first, g.first + end
}

// picture returns the cells as one image at the resolution of print. Unlike a
// rectangle for each cell, it has no seams, and a bounded size.
func (g *heatGrid) picture(v *view) shape {
	columns := g.x.cells(v.x, pixels(v.area.Size().X, pixel))
	rows := g.y.cells(v.y, pixels(v.area.Size().Y, pixel))
	slices.Reverse(rows)
	picture := image.NewPaletted(image.Rect(0, 0, len(columns), len(rows)), heatPalette())
	for y, iy := range rows {
		line := picture.Pix[y*picture.Stride:][:len(columns)]
		if y > 0 && iy == rows[y-1] {
			copy(line, picture.Pix[(y-1)*picture.Stride:])
			continue
		}
		for x, ix := range columns {
			switch {
			case ix < 0 || iy < 0:
				line[x] = shades
			case x > 0 && ix == columns[x-1]:
				line[x] = line[x-1]
			default:
				line[x] = shade(g.z.fraction(g.Z[iy*len(g.X)+ix]))
			}
		}
	}
	return shape{picture: picture, bounds: v.area}
}

// drawBar draws the colour bar to the right of an area. A pointed end tells
// that some values lie beyond it.
func (g *heatGrid) drawBar(s *scene, beside vg.Rectangle) {
	const tip = 36 * pixel
	left := beside.Max.X + vg.Length(pixels(barGap, pixel))*pixel
	bar := view{area: rectangle(left, beside.Min.Y, left+barWidth, beside.Max.Y), y: g.z}
	drawTip := func(base, point vg.Length, c color.Color) {
		path := polygon(vg.Point{X: left, Y: base}, vg.Point{X: left + barWidth, Y: base}, vg.Point{X: left + barWidth/2, Y: point})
		s.fill(c, path)
		s.addPath(framePen.lineStyle(), path)
	}
	if g.values.lo < g.z.lo {
		bar.area.Min.Y += tip
		drawTip(bar.area.Min.Y, beside.Min.Y, heatPalette()[0])
	}
	if g.values.hi > g.z.hi {
		bar.area.Max.Y -= tip
		drawTip(bar.area.Max.Y, beside.Max.Y, heatPalette()[shades-1])
	}
	width, height := pixels(barWidth, pixel), pixels(bar.area.Size().Y, pixel)
	ramp := image.NewPaletted(image.Rect(0, 0, width, height), heatPalette())
	for i := range ramp.Pix {
		ramp.Pix[i] = shade(1 - (float64(i/width)+0.5)/float64(height))
	}
	s.add(shape{picture: ramp, bounds: bar.area})
	s.addPath(framePen.lineStyle(), bar.area.Path())

	right := heatSizes.drawYTicks(s, &bar, ruler{bar.area.Size().Y, heatSizes.tickLabel, true}.ticks(g.z), true)
	label := heatSizes.yLabel(g.Scale.Label, beside)
	origin := vg.Point{X: right + labelGap + 1 + label.ascent, Y: (beside.Min.Y + beside.Max.Y - label.width) / 2}
	s.write(label, black, origin, vg.Point{Y: 1})
}
