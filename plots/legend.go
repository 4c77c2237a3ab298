package plots

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Measures of a legend, in units.
const (
	keyWidth      = 26
	keyGap        = 2.5 // beside the space that gonum adds
	columnGap     = 12
	rowGap        = 1.2
	legendPadding = 2.5 // within the outline
)

const maxEntries = 120

// legendOutline goes around a legend within the panel, whose markers would otherwise pass for data.
var legendOutline = color.RGBA{R: 190, G: 190, B: 190, A: 255}

// entry is a label with the first look of each mark that bears it.
type entry struct {
	label string
	looks []look
}

// entriesOf returns the legend of some traces, in their order.
func entriesOf(traces []trace, z sizes) (entries []entry) {
	for _, t := range traces {
		i := slices.IndexFunc(entries, func(e entry) bool { return e.label == t.label })
		if i < 0 {
			i, entries = len(entries), append(entries, entry{label: t.label})
		}
		if e := &entries[i]; !slices.ContainsFunc(e.looks, func(old look) bool { return old.mark == t.mark }) {
			t.sizes = z // not the inset's
			e.looks = append(e.looks, t.look)
			slices.SortFunc(e.looks, func(a, b look) int { return layers[a.mark] - layers[b.mark] })
		}
	}
	return slices.DeleteFunc(entries, func(e entry) bool { return e.label == "" })
}

func (e entry) equal(other entry) bool {
	return e.label == other.label && slices.Equal(e.looks, other.looks)
}

// column returns gonum's legend, which has one column.
func (l *layout) column(entries []entry) plot.Legend {
	column := plot.NewLegend()
	column.Top, column.Left, column.Padding, column.ThumbnailWidth = true, true, rowGap*l.unit, (keyWidth+keyGap)*l.unit
	column.TextStyle = textStyle(l.legend, cmp.Or(l.Page.Width, dataWidth*l.unit)-2*column.ThumbnailWidth, draw.XLeft, draw.YBottom)
	for _, e := range entries {
		var thumbnails []plot.Thumbnailer
		for _, look := range e.looks {
			thumbnails = append(thumbnails, look)
		}
		column.Add(e.label, thumbnails...)
	}
	return column
}

// legendTable is legends side by side.
type legendTable struct {
	columns []plot.Legend
	size    vg.Point
}

// tables returns the entries in one column, in two, and so on while that is no wider than width.
func (l *layout) tables(entries []entry, width vg.Length) (tables []legendTable) {
	if len(entries) > maxEntries {
		entries = append(entries[:maxEntries-1:maxEntries-1], entry{label: fmt.Sprintf("and %d more", len(entries)-maxEntries+1)})
	}
	for columns := 1; columns <= len(entries); columns++ {
		t := legendTable{size: vg.Point{X: -columnGap * l.unit}}
		for part := range slices.Chunk(entries, (len(entries)+columns-1)/columns) {
			column := l.column(part)
			bounds := column.Rectangle(draw.Canvas{})
			column.XOffs = t.size.X + columnGap*l.unit
			t.columns, t.size = append(t.columns, column), vg.Point{X: column.XOffs + bounds.Size().X, Y: max(t.size.Y, bounds.Size().Y)}
		}
		if columns > 1 && t.size.X > width {
			break
		}
		tables = append(tables, t)
	}
	return tables
}

// lowEnough returns the first of the tables that is no higher than height, or else the last.
func lowEnough(tables []legendTable, height vg.Length) legendTable {
	for len(tables) > 1 && tables[0].size.Y > height {
		tables = tables[1:]
	}
	return tables[0]
}

func (t legendTable) draw(s *scene, lowerLeft vg.Point) {
	for _, column := range t.columns {
		column.Draw(s.in(vg.Rectangle{Max: t.size}.Add(lowerLeft)))
	}
}

// fractions returns how far right and up a place within the panel is.
func (p Place) fractions() (at vg.Point, within bool) {
	i := slices.Index(Places, p) - slices.Index(Places, "upper left")
	return vg.Point{X: vg.Length(i%3) / 2, Y: 1 - vg.Length(i/3)/2}, i >= 0
}

// drawInside draws a legend in its place, or with the fewest columns that fit in an empty one, if there is any.
func (l *layout) drawInside(s *scene, t *tile, entries []entry) bool {
	tables, padding := l.tables(entries, t.area.Size().X), legendPadding*l.unit
	drawAt := func(table legendTable, lowerLeft vg.Point) bool {
		outline := grow(vg.Rectangle{Max: table.size}.Add(lowerLeft), padding)
		s.SetColor(white)
		s.Fill(outline.Path())
		new(s.in(outline)).SetLineStyle(draw.LineStyle{Color: legendOutline, Width: 0.5 * l.unit})
		s.Stroke(outline.Path())
		table.draw(s, lowerLeft)
		t.taken = append(t.taken, outline)
		return true
	}
	if at, within := t.place.fractions(); within {
		room := grow(t.area, -10*l.unit)
		table := lowEnough(tables, room.Size().Y)
		slack := room.Size().Sub(table.size)
		return drawAt(table, room.Min.Add(vg.Point{X: at.X * slack.X, Y: at.Y * slack.Y}))
	}
	for _, table := range tables {
		for _, border := range []vg.Length{8 * l.unit, padding + 1.5*l.unit} {
			if box, ok := t.find(table.size, border); ok {
				return drawAt(table, box.Min)
			}
		}
	}
	return false
}

// drawOutside draws the legends to the right of the panels, and below all else.
func (l *layout) drawOutside(s *scene, panels vg.Rectangle) {
	gap := outerGap * l.unit
	if len(l.right) > 0 {
		table := lowEnough(l.tables(l.right, panels.Size().X), panels.Size().Y)
		table.draw(s, vg.Point{X: s.bounds.Max.X + gap, Y: panels.Max.Y - table.size.Y})
	}
	if len(l.below) > 0 {
		table := lowEnough(l.tables(l.below, s.bounds.Size().X), 0)
		left := max(min((panels.Min.X+panels.Max.X-table.size.X)/2, s.bounds.Max.X-table.size.X), s.bounds.Min.X)
		table.draw(s, vg.Point{X: left, Y: s.bounds.Min.Y - 0.75*gap - table.size.Y})
	}
}

// except returns the entries that none of the lists has.
func except(entries []entry, lists ...[]entry) []entry {
	shown := slices.Concat(lists...)
	return slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return slices.ContainsFunc(shown, e.equal) })
}
