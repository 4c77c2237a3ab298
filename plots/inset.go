package plots

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/vg"
)

// drawInset fits the inset, labels and all, into its box, or returns false if it finds none.
func (t *tile) drawInset(s *scene, panel vg.Rectangle, withData bool) bool {
	box, ok := t.findInsetBox(panel)
	if !ok {
		return false
	}
	// The ticks depend on the area, and the area on their labels: shrink it until they fit.
	area, ink := box, box
	for {
		ink = measure(func(s *scene) { t.inset.draw(s, area, false) })
		spill := union(ink, box)
		smaller := vg.Rectangle{Min: area.Min.Add(box.Min.Sub(spill.Min)), Max: area.Max.Add(box.Max.Sub(spill.Max))}
		if distance(area.Size(), smaller.Size()) < 0.1 || min(smaller.Size().X, smaller.Size().Y) < 12*t.unit {
			break
		}
		area = smaller
	}
	if t.insetBox != nil { // it may lie over data
		s.SetColor(white)
		s.Fill(grow(ink, 1.5*t.unit).Path())
	}
	t.inset.draw(s, area, withData)
	t.taken = append(t.taken, grow(union(ink, box), 2*t.unit))
	return true
}

// findInsetBox returns the given box, or the largest free one of a fair shape, or one beside the panel.
func (t *tile) findInsetBox(panel vg.Rectangle) (vg.Rectangle, bool) {
	if b, c := t.insetBox, new(newScene().in(t.area)); b != nil {
		return rectangle(c.X(b.Left), c.Y(b.Bottom), c.X(b.Right), c.Y(b.Top)), true
	}
	// A fair box is a small frame with its labels. Each strip of a broken axis needs room for two.
	const stripHeight = 23
	small := vg.Point{X: 80, Y: vg.Length(min(max(70, stripHeight*len(ruleGroups(t.inset.Panel))), 220))}.Scale(t.unit)
	fair := measure(func(s *scene) { t.inset.draw(s, vg.Rectangle{Max: small}, false) }).Size()
	if t.beside {
		return rectangle(0, -fair.Y, fair.X, 0).Add(vg.Point{X: panel.Max.X + outerGap*t.unit, Y: t.area.Max.Y}), true
	}
	for _, least := range []vg.Point{{}, {X: -30, Y: -15}} {
		var sizes []vg.Point
		for wider := least.X; wider <= 80; wider += 5 {
			for taller := least.Y; taller <= 55; taller += 5 {
				sizes = append(sizes, fair.Add(vg.Point{X: wider, Y: taller}.Scale(t.unit)))
			}
		}
		slices.SortStableFunc(sizes, func(a, b vg.Point) int { return cmp.Compare(b.X*b.Y, a.X*a.Y) })
		for _, size := range sizes {
			if box, ok := t.find(size, 4*t.unit); ok {
				return box, true
			}
		}
	}
	return vg.Rectangle{}, false
}
