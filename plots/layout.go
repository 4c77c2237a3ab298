package plots

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Measures of a page, in units.
const (
	// The data area. Type stays readable when the page is reduced to one column of a journal.
	dataWidth  = 312
	dataHeight = 234
	// With an inset it is wider, so that the inset's type need not be much smaller.
	roomyWidth = 384
	// Each of several panels is narrower.
	panelWidth = 240

	outerGap = 8 // between a panel and another, or a title, legend or inset outside it
)

// tile is a panel with its inset, heading and legend.
type tile struct {
	*frame
	inset    *frame
	insetBox *Box
	beside   bool // the inset has found no room within the panel
	heading  string
	place    Place
	entries  []entry

	area vg.Rectangle // of the data
	*space
}

// layout draws a valid figure.
type layout struct {
	*Figure
	sizes
	tiles        []*tile
	below, right []entry   // of the legends outside the panels
	stretch      vg.Length // of the panels' height, as a fraction of the usual
}

// tiles returns the figures that are panels of this one.
func (f *Figure) tiles() []Figure {
	if len(f.Panels) > 0 {
		return f.Panels
	}
	return []Figure{*f}
}

func (f *Figure) grid() (columns, rows int) {
	n := len(f.tiles())
	columns = min(max(f.Columns, 1), n)
	return columns, (n + columns - 1) / columns
}

// groups returns the numbers of the panels that share each x axis, or each y axis.
func (f *Figure) groups(vertical bool) (groups [][]int) {
	columns, _ := f.grid()
	for i := range f.tiles() {
		switch {
		case vertical && f.ShareY && i%columns > 0:
			groups[i/columns] = append(groups[i/columns], i)
		case !vertical && f.ShareX && i >= columns:
			groups[i%columns] = append(groups[i%columns], i)
		default:
			groups = append(groups, []int{i})
		}
	}
	return groups
}

func newLayout(f *Figure) *layout {
	l := &layout{Figure: f, sizes: f.Page.sizes()}
	var styles stylist
	for i, part := range f.tiles() {
		t := &tile{frame: newFrame(part.Panel, part.Heat, l.sizes), insetBox: part.InsetBox, place: cmp.Or(part.Legend, f.Legend, "auto")}
		frames := []*frame{t.frame}
		if part.Inset != nil {
			t.inset = newFrame(*part.Inset, nil, l.ofInset())
			fitScales([]*frame{t.inset}, false)
			fitScales([]*frame{t.inset}, true)
			frames = append(frames, t.inset)
		}
		if len(f.Panels) > 0 {
			t.heading = fmt.Sprintf(`(\%c) %s`, 'a'+i, part.Title)
		}
		switch t.entries = entriesOf(styles.dress(frames...), l.sizes); t.place {
		case "below":
			l.below = append(l.below, except(t.entries, l.below, l.right)...)
		case "right":
			l.right = append(l.right, except(t.entries, l.below, l.right)...)
		}
		l.tiles = append(l.tiles, t)
	}
	for _, vertical := range []bool{false, true} {
		for _, group := range f.groups(vertical) {
			l.share(group, vertical)
		}
	}
	return l
}

// share gives panels one scale, whose ticks are labelled at the bottom or at the left.
// The others keep the name of their axis only if it is another.
func (l *layout) share(group []int, vertical bool) {
	outer := l.tiles[group[len(group)-1]]
	if vertical {
		outer = l.tiles[group[0]]
	}
	var frames []*frame
	for _, i := range group {
		t := l.tiles[i]
		frames = append(frames, t.frame)
		if t == outer || vertical && len(ruleGroups(t.Panel))+len(ruleGroups(outer.Panel)) > 0 { // strips are a panel's own
			continue
		}
		t.bareX, t.bareY = t.bareX || !vertical, vertical
		if a := t.axis(vertical); a.Label == outer.axis(vertical).Label {
			a.Label = ""
		}
	}
	fitScales(frames, vertical)
}

func (l *layout) finish() (*Drawing, error) {
	for {
		size, err := l.fit()
		if err != nil {
			return nil, err
		}
		s := newScene()
		if l.draw(s, size, true) {
			return &Drawing{l.Page, s, l.pageAround(s.bounds)}, nil
		}
	}
}

// fit returns the size of a panel's data area at which the figure fills the page.
// The ticks depend on the size, and the size on their labels, so it shrinks until they fit.
func (l *layout) fit() (vg.Point, error) {
	columns, rows := l.grid()
	count, page := vg.Point{X: vg.Length(columns), Y: vg.Length(rows)}, vg.Point{X: l.Page.Width, Y: l.Page.Height}
	size, aspect := vg.Point{X: dataWidth}, vg.Length(dataHeight)/dataWidth
	if len(l.tiles) > 1 {
		size.X = panelWidth
	}
	if columns == 1 && rows > 1 {
		size.X, aspect = dataWidth, 0.55
	}
	if l.tiles[0].inset != nil {
		size.X = roomyWidth
	}
	size = vg.Point{X: cmp.Or(page.X/count.X, size.X*l.unit), Y: page.Y / count.Y}
	for {
		if page.Y == 0 {
			size.Y = (1 + l.stretch) * aspect * size.X
		}
		if page == (vg.Point{}) {
			return size, nil
		}
		if min(size.X, size.Y) < 2*l.label {
			return size, errors.New("the labels and legends leave no room for the data: make the page larger, or the font smaller")
		}
		ink := grow(measure(func(s *scene) { l.draw(s, size, false) }), l.unit).Size()
		excess := vg.Point{X: max(ink.X-cmp.Or(page.X, ink.X), 0), Y: max(ink.Y-cmp.Or(page.Y, ink.Y), 0)}
		if excess.X+excess.Y < 0.1*l.unit {
			return size, nil
		}
		size = size.Sub(vg.Point{X: excess.X / count.X, Y: excess.Y / count.Y})
	}
}

// pageAround centres the ink on a side whose length is set. The others get a margin, out to whole pixels.
func (l *layout) pageAround(ink vg.Rectangle) vg.Rectangle {
	side := func(from, to, length vg.Length) (vg.Length, vg.Length) {
		if length > 0 {
			return (from + to - length) / 2, (from + to + length) / 2
		}
		out := func(edge vg.Length) vg.Length { return vg.Length(math.Ceil(float64((edge+4*l.unit)/l.dot))) * l.dot }
		return -out(-from), out(to)
	}
	left, right := side(ink.Min.X, ink.Max.X, l.Page.Width)
	bottom, top := side(ink.Min.Y, ink.Max.Y, l.Page.Height)
	return rectangle(left, bottom, right, top)
}

// arrange puts data areas of that size in rows and columns, as close as their labels allow.
func (l *layout) arrange(size vg.Point) (all vg.Rectangle) {
	columns, rows := l.grid()
	// Each column and each row reaches as far as the ink of any of its panels.
	across, down, inks := make([]vg.Rectangle, columns), make([]vg.Rectangle, rows), make([]vg.Rectangle, len(l.tiles))
	for i, t := range l.tiles {
		if t.area, t.indent = (vg.Rectangle{Max: size}), 0; len(l.tiles) > 1 {
			inks[i] = measure(func(s *scene) { t.draw(s, false) })
			across[i%columns], down[i/columns] = union(across[i%columns], inks[i]), union(down[i/columns], inks[i])
		}
	}
	for i, t := range l.tiles {
		t.indent = inks[i].Min.X - across[i%columns].Min.X
		if column, row := i%columns, i/columns; column > 0 {
			t.area = l.tiles[i-1].area.Add(vg.Point{X: across[column-1].Max.X + outerGap*l.unit - across[column].Min.X})
		} else if row > 0 {
			t.area = l.tiles[i-columns].area.Add(vg.Point{Y: down[row-1].Min.Y - outerGap*l.unit/2 - down[row].Max.Y})
		}
		all = union(all, t.area)
	}
	return all
}

// draw draws the figure, or only what lies outside the data areas. It returns false
// if an inset or a legend found no room within, so that the panels must make some.
func (l *layout) draw(s *scene, size vg.Point, withData bool) bool {
	panels := l.arrange(size)
	for _, t := range l.tiles {
		if t.draw(s, withData) {
			continue
		}
		// A page of set width grows taller before an inset moves out.
		if l.Page.Width > 0 && l.Page.Height == 0 && l.stretch < 0.45 {
			l.stretch += 0.1
		} else {
			t.beside, l.stretch = true, 0
		}
		return false
	}
	if withData && !l.drawLegends(s) && l.Page.Width+l.Page.Height > 0 {
		return false
	}
	title := textStyle(l.label, panels.Size().X, draw.XCenter, draw.YBottom)
	title.Handler.Draw(s, l.Title, title, vg.Point{X: (panels.Min.X + panels.Max.X) / 2, Y: max(s.bounds.Max.Y-l.unit, panels.Max.Y+4*l.unit)})
	l.drawOutside(s, panels)
	return true
}

// drawLegends shows each entry once, those with a set place first. It returns false if some have had to go below.
func (l *layout) drawLegends(s *scene) bool {
	var shown []entry
	for _, automatic := range []bool{false, true} {
		for _, t := range l.tiles {
			_, within := t.place.fractions()
			entries := except(t.entries, shown, l.below, l.right)
			if len(entries) > 0 && (!automatic && within || automatic && t.place == "auto") && l.drawInside(s, t, entries) {
				shown = append(shown, entries...)
			}
		}
	}
	before := len(l.below)
	for _, t := range l.tiles {
		if t.place == "auto" {
			l.below = append(l.below, except(t.entries, shown, l.below, l.right)...)
		}
	}
	return len(l.below) == before
}

// draw returns false if the inset has found no room.
func (t *tile) draw(s *scene, withData bool) bool {
	own := newScene()
	t.frame.draw(own, t.area, withData)
	heading := textStyle(t.label, t.area.Size().X, draw.XLeft, draw.YBottom)
	heading.Handler.Draw(own, t.heading, heading, vg.Point{X: t.area.Min.X, Y: t.area.Max.Y + max(t.unit, -t.tick)})
	s.Actions, s.bounds = append(s.Actions, own.Actions...), union(s.bounds, own.bounds)
	t.space = &space{drawn: own, room: t.area, clearance: 10 * t.unit}
	if t.heat != nil { // even its missing cells are data
		t.taken = append(t.taken, t.area)
	}
	c := own.in(t.area)
	t.gutters = vg.Point{X: c.X(t.x.gutter()), Y: c.Y(t.y.gutter())}
	return t.inset == nil || !withData && !t.beside || t.drawInset(s, own.bounds, withData)
}
