package plots

import (
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
)

const (
	legendSize    = 10.5 // of type
	keyWidth      = 26
	keyGap        = 5
	columnGap     = 12
	rowGap        = 3.5
	legendWidth   = dataWidth - keyWidth - keyGap // of a label, before it wraps
	legendPadding = 3                             // within the outline
	maxEntries    = 60
)

// legendPen outlines a legend within the panel, whose markers would otherwise pass for data.
var legendPen = pen{color: color.RGBA{R: 190, G: 190, B: 190, A: 255}, width: 0.5}

// key is how one series or rule looks.
type key struct {
	mark   Mark
	ink    pen
	hollow bool
	ranged bool // has error bars
}

// entry is a label with the first key of each mark that bears it.
type entry struct {
	label string
	keys  []key
}

// legend holds the entries in the order of their first use.
type legend struct {
	entries []entry
	entryOf map[string]int
}

func (l *legend) add(label string, k key) {
	if label == "" {
		return
	}
	i, ok := l.entryOf[label]
	if !ok {
		i, l.entryOf[label] = len(l.entries), len(l.entries)
		l.entries = append(l.entries, entry{label: label})
	}
	if e := &l.entries[i]; !slices.ContainsFunc(e.keys, func(old key) bool { return old.mark == k.mark }) {
		e.keys = append(e.keys, k)
	}
}

// pens are those of a panel's series and rules.
type pens struct{ series, rules []pen }

// newLegend returns the legend of some panels, with series before rules, and the pens of each panel.
func newLegend(panels ...*Panel) (*legend, []pens) {
	l := &legend{entryOf: map[string]int{}}
	inks := make([]pens, len(panels))
	seriesStyles, ruleStyles := cycle{}, cycle{}
	for i, p := range panels {
		seriesStyles.restart()
		for _, s := range p.Series {
			auto, width := AutoStyle(seriesStyles.place(s.Label)), lineWidth
			if s.Mark == Bars {
				auto.Dash, width = "solid", edgeWidth
			}
			ink := s.Style.pen(auto, width)
			inks[i].series = append(inks[i].series, ink)
			l.add(s.Label, key{s.Mark, ink, s.Hollow, len(s.Low) > 0})
		}
	}
	for i, p := range panels {
		for _, r := range p.Rules {
			auto := Style{Color: "gray", Dash: "solid", Marker: "circle"}
			if r.Style.Color == "" && r.Label != "" {
				auto.Dash = AutoStyle(ruleStyles.place(r.Label)).Dash
			}
			ink := r.Style.pen(auto, ruleWidth)
			inks[i].rules = append(inks[i].rules, ink)
			l.add(r.Label, key{mark: Line, ink: ink})
		}
	}
	return l, inks
}

// cycle numbers the series of a panel in order, except that a label keeps its first number.
type cycle struct {
	next, highest int
	places        map[string]int
}

// restart begins another panel, whose unlabelled series take the styles of the first one's.
func (c *cycle) restart() { c.next = 0 }

func (c *cycle) place(label string) int {
	if i, ok := c.places[label]; ok {
		c.next = max(c.next, i+1)
		return i
	}
	i := c.next
	if label != "" {
		if c.places == nil {
			c.places = map[string]int{}
		}
		i = c.highest
		c.places[label] = i
	}
	c.next, c.highest = i+1, max(c.highest, i+1)
	return i
}

// legendRow is a typeset entry.
type legendRow struct {
	keys  []key
	label text
}

func (r legendRow) ascent() vg.Length { return max(r.label.ascent, 0.7*legendSize) }
func (r legendRow) height() vg.Length { return r.ascent() + max(r.label.descent, 0.22*legendSize) }

// legendTable is rows that run down columns.
type legendTable struct {
	rows    []legendRow
	corners []vg.Point // the upper left of each row, from that of the table
	size    vg.Point
}

// tables returns the legend laid out in one column, in two, and so on while it is no wider than width.
func (l *legend) tables(width vg.Length) []legendTable {
	entries := l.entries
	if len(entries) > maxEntries {
		entries = append(entries[:maxEntries-1:maxEntries-1], entry{label: fmt.Sprintf("and %d more", len(entries)-maxEntries+1)})
	}
	var rows []legendRow
	for _, e := range entries {
		rows = append(rows, legendRow{e.keys, paragraph(e.label, legendSize, legendWidth, 0)})
	}
	var tables []legendTable
	for columns := 1; columns <= len(rows); columns++ {
		t := newLegendTable(rows, (len(rows)+columns-1)/columns)
		if columns > 1 && t.size.X > width {
			break
		}
		tables = append(tables, t)
	}
	return tables
}

func newLegendTable(rows []legendRow, perColumn int) legendTable {
	t := legendTable{rows: rows, size: vg.Point{X: -columnGap, Y: -rowGap}}
	tops, heights := make([]vg.Length, perColumn), make([]vg.Length, perColumn)
	for i, r := range rows {
		heights[i%perColumn] = max(heights[i%perColumn], r.height())
	}
	for i, height := range heights {
		tops[i] = t.size.Y + rowGap
		t.size.Y = tops[i] + height
	}
	for column := range slices.Chunk(rows, perColumn) {
		left := t.size.X + columnGap
		for i, r := range column {
			t.corners = append(t.corners, vg.Point{X: left, Y: -tops[i]})
			t.size.X = max(t.size.X, left+keyWidth+keyGap+r.label.width)
		}
	}
	return t
}

func (t legendTable) draw(s *scene, upperLeft vg.Point) {
	for i, r := range t.rows {
		corner := upperLeft.Add(t.corners[i])
		baseline := corner.Y - r.ascent()
		s.label(r.label, corner.X+keyWidth+keyGap, baseline)
		for _, layer := range []Mark{Band, Bars, Line, LinePoints, Points} {
			if j := slices.IndexFunc(r.keys, func(k key) bool { return k.mark == layer }); j >= 0 {
				r.keys[j].draw(s, vg.Point{X: corner.X + keyWidth/2, Y: baseline + 0.27*legendSize})
			}
		}
	}
}

func (k key) draw(s *scene, centre vg.Point) {
	across, up := vg.Point{X: keyWidth / 2}, vg.Point{Y: 0.4 * legendSize}
	patch := vg.Rectangle{Min: centre.Sub(across).Sub(up), Max: centre.Add(across).Add(up)}.Path()
	if k.mark == Band || k.mark == Bars && !k.hollow {
		s.fill(k.ink.tint(), patch)
	}
	switch k.mark {
	case Bars:
		s.addPath(k.ink.lineStyle(), patch)
	case Line, LinePoints:
		s.stroke(k.ink, []vg.Point{centre.Sub(across), centre.Add(across)})
	}
	if k.mark == Points || k.mark == LinePoints {
		if k.ranged {
			up = up.Scale(1.2)
			s.stroke(k.ink.solid(edgeWidth), []vg.Point{centre.Sub(up), centre.Add(up)})
		}
		marker{k.ink.marker, mainSizes.marker, k.hollow}.draw(s, k.ink, centre)
	}
}
