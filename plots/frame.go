package plots

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// stripShade tells strips from the gaps between them, and a gutter from its axis.
var stripShade = color.RGBA{R: 245, G: 245, B: 245, A: 255}

// frame is a panel with its scales and styles: all that a [plot.Plot] of any size needs.
type frame struct {
	*Panel
	sizes
	x, y         scale
	heat         *heatGrid
	traces       []trace   // from the bottom up
	indent       vg.Length // of the y axis's name, to line it up with those of other panels
	bareX, bareY bool      // another panel labels the ticks
}

func newFrame(p Panel, heat *HeatMap, z sizes) *frame {
	f := &frame{Panel: &p, sizes: z}
	if heat != nil {
		f.tick = -3.5 * z.unit // dark cells would hide ticks
		f.heat = newHeatGrid(heat, &p, f.sizes)
	}
	return f
}

func (p *Panel) axis(vertical bool) *Axis {
	if vertical {
		return &p.Y
	}
	return &p.X
}

// plot returns the panel for a data area of that size, with room to its right and above it.
func (f *frame) plot(size vg.Point, withData bool, room vg.Point) *plot.Plot {
	p := plot.New()
	p.BackgroundColor, p.TextHandler = nil, typesetter{}
	f.setAxis(&p.X, f.X.Label, &f.x, ruler{size.X, f.tickLabel, false}, f.bareX)
	f.setAxis(&p.Y, f.Y.Label, &f.y, ruler{size.Y, f.tickLabel, true}, f.bareY)
	p.X.Padding, p.X.Label.Padding = max(2*f.unit, 0.5*f.unit-f.tick), -f.unit
	p.Y.Padding, p.Y.Label.Padding = max(3.5*f.unit, 2*f.unit-f.tick)-f.label/4, 2*f.unit+f.indent // gonum adds a space
	if broken := breakAxis(f.Panel, f.y, size.Y, f.sizes); broken != nil && f.heat == nil {
		p.Y.Scale, p.Y.Tick.Marker = broken, broken
	}
	p.Add(shading{})
	if withData && f.heat != nil {
		p.Add(f.heat)
	}
	for i := 0; withData && i < len(f.traces); i++ {
		p.Add(f.traces[i])
	}
	p.Add(box{f, room})
	return p
}

// setAxis leaves the labels to gonum, and the line and ticks to a box.
func (f *frame) setAxis(a *plot.Axis, label string, s *scale, r ruler, bare bool) {
	a.Min, a.Max, a.Scale, a.Tick.Marker = s.lo, s.hi, s, r.ticker(s)
	a.Width, a.Tick.Length = 0, 0
	a.Label.Text, a.Label.TextStyle = label, textStyle(f.label, r.length, draw.XCenter, draw.YBottom)
	if a.Tick.Label = textStyle(f.tickLabel, 0, a.Tick.Label.XAlign, a.Tick.Label.YAlign); bare {
		a.Tick.Label.Font.Size = 0
	}
}

// draw puts the data area exactly on area. gonum fits a plot into a canvas, and
// shrinks it for labels that overhang; with ample room, its margins are constant.
func (f *frame) draw(s *scene, area vg.Rectangle, withData bool) {
	const ample = 1e4
	p := f.plot(area.Size(), withData, vg.Point{X: ample, Y: ample})
	outer := grow(area, ample)
	inner := p.DataCanvas(s.in(outer))
	p.Draw(s.in(vg.Rectangle{Min: outer.Min.Add(area.Min.Sub(inner.Min)), Max: outer.Max.Add(area.Max.Sub(inner.Max))}))
}

// view is a part of a panel in which the plot's scales are unbroken.
type view struct {
	draw.Canvas
	plot *plot.Plot
}

// views returns the whole panel, or each of its strips.
func views(c draw.Canvas, p *plot.Plot) (all []view) {
	broken, ok := p.Y.Scale.(*brokenAxis)
	if !ok {
		return []view{{c, p}}
	}
	for i, s := range broken.strips {
		v, part := view{c, new(*p)}, s.scale
		bottom, top := broken.span(i)
		v.Min.Y, v.Max.Y = c.Y(bottom), c.Y(top)
		v.plot.Y.Min, v.plot.Y.Max, v.plot.Y.Scale = s.lo, s.hi, &part
		all = append(all, v)
	}
	return all
}

// normalize is [plot.Axis.Norm] without its copy of the axis.
func normalize(a *plot.Axis, v float64) float64 { return a.Scale.Normalize(a.Min, a.Max, v) }

func (v *view) at(x, y float64) vg.Point {
	return vg.Point{X: v.X(normalize(&v.plot.X, x)), Y: v.Y(normalize(&v.plot.Y, y))}
}

// gutterOf returns the share of an axis that its gutter takes.
func gutterOf(a *plot.Axis) float64 {
	if s, ok := a.Scale.(*scale); ok {
		return s.over(a.Min, a.Max).gutter()
	}
	return 0
}

// shading is the [plot.Plotter] of what lies under the data.
type shading struct{}

// Plot shades strips and gutters.
func (shading) Plot(c draw.Canvas, p *plot.Plot) {
	c.SetColor(stripShade)
	for _, v := range views(c, p) {
		if v.Rectangle != c.Rectangle {
			c.Fill(v.Path())
		}
	}
	if x := c.X(gutterOf(&p.X)); x > c.Min.X {
		c.Fill(rectangle(c.Min.X, c.Min.Y, x, c.Max.Y).Path())
	}
	if y := c.Y(gutterOf(&p.Y)); y > c.Min.Y {
		c.Fill(rectangle(c.Min.X, c.Min.Y, c.Max.X, y).Path())
	}
}

// box is the [plot.Plotter] of a frame's four sides with their ticks, and of its colour bar.
type box struct {
	*frame
	room vg.Point // to its right and above it
}

// GlyphBoxes implements [plot.GlyphBoxer].
func (b box) GlyphBoxes(*plot.Plot) []plot.GlyphBox {
	return []plot.GlyphBox{{X: 1, Y: 1, Rectangle: vg.Rectangle{Max: b.room}}}
}

func (z sizes) tickLength(t plot.Tick) vg.Length {
	if t.IsMinor() {
		return z.tick / 2
	}
	return z.tick
}

// Plot implements [plot.Plotter].
func (b box) Plot(c draw.Canvas, p *plot.Plot) {
	line := b.frameLine()
	// breakAt slashes the frame where a scale does not go on.
	breakAt := func(slash vg.Point, places ...vg.Point) {
		for _, at := range places {
			c.StrokeLines(line, []vg.Point{at.Sub(slash.Scale(b.unit)), at.Add(slash.Scale(b.unit))})
		}
	}
	across := func(y vg.Length) {
		breakAt(vg.Point{X: 2, Y: 1}, vg.Point{X: c.Min.X, Y: y}, vg.Point{X: c.Max.X, Y: y})
	}
	c.SetLineStyle(line)
	c.Stroke(c.Path())
	for parts := views(c, p); len(parts) > 1; parts = parts[1:] {
		gap := rectangle(c.Min.X-line.Width, parts[0].Max.Y, c.Max.X+line.Width, parts[1].Min.Y)
		c.SetColor(white)
		c.Fill(gap.Path())
		across(gap.Min.Y)
		across(gap.Max.Y)
	}
	for _, shift := range []vg.Length{0, -1.8 * b.unit} {
		if x := c.X(gutterOf(&p.X)); x > c.Min.X {
			breakAt(vg.Point{X: 1, Y: 2}, vg.Point{X: x + shift, Y: c.Min.Y}, vg.Point{X: x + shift, Y: c.Max.Y})
		}
		if y := c.Y(gutterOf(&p.Y)); y > c.Min.Y {
			across(y + shift)
		}
	}
	for _, t := range p.X.Tick.Marker.Ticks(p.X.Min, p.X.Max) {
		if x := c.X(p.X.Norm(t.Value)); c.ContainsX(x) {
			c.StrokeLine2(line, x, c.Min.Y, x, c.Min.Y+b.tickLength(t))
			c.StrokeLine2(line, x, c.Max.Y, x, c.Max.Y-b.tickLength(t))
		}
	}
	for _, t := range p.Y.Tick.Marker.Ticks(p.Y.Min, p.Y.Max) {
		if y := c.Y(p.Y.Norm(t.Value)); c.ContainsY(y) {
			c.StrokeLine2(line, c.Min.X, y, c.Min.X+b.tickLength(t), y)
			c.StrokeLine2(line, c.Max.X, y, c.Max.X-b.tickLength(t), y)
		}
	}
	if b.heat != nil {
		b.heat.drawBar(c)
	}
}
