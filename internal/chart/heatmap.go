package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/plots"
)

// checkHeatMap asks that x and y each follow one axis of the grid, and for no other free axis.
func (s *selection) checkHeatMap() error {
	x, y := s.plot.X, s.plot.Y[0]
	if !s.readable(x) || !s.readable(y) {
		return nil
	}
	across, _ := s.split(x)
	up, _ := s.split(y)
	if x == y || across.Name == up.Name && up.Name != "" {
		return fmt.Errorf("a heat map needs two different axes of the grid as x and y, or columns that follow them, not %q and %q", x, y)
	}
	for i, a := range s.free {
		if a.Name != across.Name && a.Name != up.Name {
			return fmt.Errorf("a heat map shows one value of %s, and the grid has %d: add where = { %s = %v }",
				a.Name, len(a.offsets), a.Name, s.column(a.Name).Number(s.origin+a.offsets[0]))
		}
		name, own := x, across.Name
		if a.Name == across.Name {
			name, own = y, up.Name
		}
		for _, limit := range s.plot.Limits {
			if limit.Column != "" && !limit.Border && limit.Vertical == (a.Name == across.Name) && s.readable(limit.Column) && s.varies(limit.Column, i) {
				return fmt.Errorf("the limit %s changes with %s: add a value, for the line on which it has that value", limit.Column, a.Name)
			}
		}
		if s.varies(name, i) {
			return fmt.Errorf("%s changes with %s across this heat map: use %s", name, a.Name, cmp.Or(own, "an axis of the grid"))
		}
	}
	return nil
}

func (s *selection) drawHeatMap(figure *plots.Figure) {
	figure.X, figure.Y = s.labelled(s.plot.XAxis, s.plot.X), s.labelled(s.plot.YAxis, s.plot.Y...)
	side := func(name string) (offsets []int, centres []float64) {
		along, others := s.split(name)
		row, column := s.origin, s.column(name)
		for _, a := range others {
			row += a.offsets[0]
		}
		offsets = slices.DeleteFunc(sorted(along.offsets, row, column), func(offset int) bool { return !finite(column.Number(row + offset)) })
		for _, offset := range offsets {
			centres = append(centres, column.Number(row+offset))
		}
		return offsets, centres
	}
	heat := &plots.HeatMap{Scale: s.labelled(s.plot.ZAxis, s.plot.Z), Contours: s.plot.Contours, Levels: s.plot.Levels}
	var across, up freeAxis
	across.offsets, heat.X = side(s.plot.X)
	up.offsets, heat.Y = side(s.plot.Y[0])
	cells := func(name string) []float64 {
		values, column := make([]float64, 0, len(heat.X)*len(heat.Y)), s.column(name)
		for row := range product(s.origin, []freeAxis{up, across}) {
			if s.keeps(row) {
				values = append(values, column.Number(row))
			} else {
				values = append(values, math.NaN())
			}
		}
		return values
	}
	heat.Z, figure.Heat = cells(s.plot.Z), heat
	for _, limit := range s.plot.Limits {
		along, fixed := across, up
		if limit.Vertical {
			along, fixed = up, across
		}
		if limit.Border {
			name := cmp.Or(limit.Label, setting(s.label(limit.Column), limit.Value))
			heat.Borders = append(heat.Borders, plots.Border{Label: name, Style: limit.Style, Z: cells(limit.Column), Level: limit.Value})
		} else if len(heat.Z) > 0 {
			line := slices.Collect(product(s.origin+fixed.offsets[0], []freeAxis{along}))
			s.addLimit(&figure.Panel, s.plot.Panel, limit, through(s.table, line), 0)
		}
	}
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }
