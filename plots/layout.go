package plots

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/vg"
)

const (
	// The data area, in points. Type stays readable when the page is reduced to one column of a journal.
	dataWidth  = 312
	dataHeight = 234
	// With an inset it is larger, so that the inset's type need not be much smaller.
	roomyWidth  = 384
	roomyHeight = 288

	titleSize      = 13
	outerGap       = 8  // between the panel and a title, legend or inset outside it
	frameClearance = 10 // between the frame and a legend or inset inside it: more than a tick
)

// layout draws a valid figure around the data area.
type layout struct {
	*Figure
	scene
	area  vg.Rectangle // the data area
	data  scene        // the main panel's share of the scene
	space *space       // once it is needed
}

func (f *Figure) layOut() *scene {
	l := layout{Figure: f, area: rectangle(0, 0, dataWidth, dataHeight)}
	panels := []*Panel{&f.Panel}
	if f.Inset != nil {
		panels, l.area = append(panels, f.Inset), rectangle(0, 0, roomyWidth, roomyHeight)
	}
	key, inks := newLegend(panels...)
	l.drawMain(inks[0])
	if f.Title != "" {
		title := paragraph(f.Title, titleSize, l.area.Max.X, 0.5)
		l.label(title, (l.area.Max.X-title.width)/2, l.area.Max.Y+outerGap+max(title.descent-0.25*titleSize, 0))
	}
	if f.Inset != nil {
		l.drawInset(inks[1])
	}
	l.drawLegend(key)
	return &l.scene
}

func (l *layout) drawMain(inks pens) {
	panel, heat := l.Panel, newHeatGrid(l.Heat, &l.Panel)
	x, y := panel.scales(heat)
	axes, z := panel, mainSizes
	if heat != nil {
		z = heatSizes
		axes.Rules = nil // a heat map's y axis is never broken
	}
	f := newFrame(&axes, x, y, l.area, z)
	readable := true
	if heat != nil {
		p := painter{view: f.views[0]}
		l.data.add(heat.picture(&p.view))
		readable = heat.drawContours(&p)
		p.finish(&l.data)
	}
	drawData(&l.data, &panel, &f, inks)
	f.drawUnder(&l.scene)
	l.add(l.data.shapes...)
	f.draw(&l.scene)
	if heat != nil {
		heat.drawBar(&l.scene, l.area)
	}
	if !readable {
		note := typeset("The contours are too dense to draw.", legendSize)
		l.label(note, (l.area.Max.X-note.width)/2, l.bounds.Min.Y-outerGap-note.ascent)
	}
}

func drawData(s *scene, panel *Panel, f *frame, inks pens) {
	for _, v := range f.views {
		p := painter{view: v, sizes: f.sizes}
		for i, r := range panel.Rules {
			p.rule(r, inks.rules[i])
		}
		for i := range panel.Series {
			p.series(&panel.Series[i], inks.series[i])
		}
		p.finish(s)
	}
}

func (l *layout) room() *space {
	if l.space == nil {
		l.space = newSpace(&l.data, l.area)
		if l.Heat != nil { // even its missing cells are data
			l.space.taken = append(l.space.taken, l.area)
		}
	}
	return l.space
}

// drawInset fits the inset, labels and all, into its box.
func (l *layout) drawInset(inks pens) {
	const leastSide = 24
	x, y := l.Inset.scales(nil)
	box := l.insetBox(x, y)
	var f frame
	var axes scene
	// The ticks depend on the area, and the area on their labels: shrink it until they fit.
	area := box
	for range 6 {
		f, axes = newFrame(l.Inset, x, y, area, insetSizes), scene{}
		f.draw(&axes)
		spill := union(axes.bounds, box)
		area = vg.Rectangle{Min: area.Min.Add(box.Min.Sub(spill.Min)), Max: area.Max.Add(box.Max.Sub(spill.Max))}
		if distance(area.Size(), f.area.Size()) < 0.1 || min(area.Size().X, area.Size().Y) < leastSide {
			break
		}
	}
	if l.InsetBox != nil { // it may lie over data
		l.fill(white, grow(axes.bounds, 1.5).Path())
	}
	f.drawUnder(&l.scene)
	drawData(&l.scene, l.Inset, &f, inks)
	l.add(axes.shapes...)
	l.room().taken = append(l.room().taken, grow(union(axes.bounds, box), 2))
}

// insetBox returns the given box, or the largest free one of a fair shape, or one beside the panel.
func (l *layout) insetBox(x, y scale) vg.Rectangle {
	width, height := l.area.Max.X, l.area.Max.Y
	if b := l.InsetBox; b != nil {
		return rectangle(vg.Length(b.Left)*width, vg.Length(b.Bottom)*height, vg.Length(b.Right)*width, vg.Length(b.Top)*height)
	}
	// The least box is a small frame with its labels. Each strip of a broken axis needs room for two.
	const stripHeight = 23
	var trial scene
	f := newFrame(l.Inset, x, y, rectangle(0, 0, 80, vg.Length(min(max(70, stripHeight*len(ruleGroups(l.Inset))), 220))), insetSizes)
	f.draw(&trial)
	least := trial.bounds.Size()
	var sizes []vg.Point
	for wider := vg.Length(0); wider <= 80; wider += 5 {
		for taller := vg.Length(0); taller <= 55; taller += 5 {
			sizes = append(sizes, least.Add(vg.Point{X: wider, Y: taller}))
		}
	}
	slices.SortStableFunc(sizes, func(a, b vg.Point) int { return cmp.Compare(b.X*b.Y, a.X*a.Y) })
	for _, size := range sizes {
		if box, ok := l.room().find(size, 4); ok {
			return box
		}
	}
	left := l.bounds.Max.X + outerGap
	return rectangle(left, height-sizes[0].Y, left+sizes[0].X, height)
}

// drawLegend takes the fewest columns that fit in an empty place, or else as many as fit below the panel.
func (l *layout) drawLegend(key *legend) {
	tables := key.tables(l.bounds.Size().X)
	if len(tables) == 0 {
		return
	}
	for _, t := range tables {
		for _, border := range []vg.Length{8, legendPadding + 1.5} {
			if box, ok := l.room().find(t.size, border); ok {
				l.addPath(legendPen.lineStyle(), grow(box, legendPadding).Path())
				t.draw(&l.scene, vg.Point{X: box.Min.X, Y: box.Max.Y})
				return
			}
		}
	}
	t := tables[len(tables)-1]
	left := max(min((l.area.Max.X-t.size.X)/2, l.bounds.Max.X-t.size.X), l.bounds.Min.X)
	t.draw(&l.scene, vg.Point{X: left, Y: l.bounds.Min.Y - outerGap})
}
