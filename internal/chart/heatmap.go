package chart

import (
	"fmt"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/plots"
)

// checkHeatMap asks for x and y on two axes of the grid, and for no other free axis.
func (c *Chart) checkHeatMap(t table.Table) error {
	x, y := c.plot.X, c.plot.Y[0]
	var spanned []string
	for _, name := range []string{x, y} {
		i := slices.IndexFunc(c.axes, func(a Axis) bool { return a.Name == name || a.Twin == name })
		if i < 0 || slices.Contains(spanned, c.axes[i].Name) {
			return fmt.Errorf("a heat map needs two different axes of the grid as x and y, not %q and %q", x, y)
		}
		spanned = append(spanned, c.axes[i].Name)
	}
	for _, a := range c.free {
		if !slices.Contains(spanned, a.Name) {
			column, _ := t.Column(a.Name)
			return fmt.Errorf("a heat map shows one value of %s, and the grid has %d: add where = { %s = %v }", a.Name, a.Size, a.Name, column.Number(0))
		}
	}
	for i, name := range []string{x, y} {
		along, others := c.split(name)
		column, _ := t.Column(name)
		end := along.offsets[len(along.offsets)-1]
		for k := range int(size(others)) {
			if row := c.row(others, k); column.Number(row) != column.Number(c.origin) || column.Number(row+end) != column.Number(c.origin+end) {
				return fmt.Errorf("%s changes with mu across this heat map: use %s", name, spanned[i])
			}
		}
	}
	return nil
}

func (c *Chart) drawHeatMap(figure *plots.Figure, t table.Table) {
	figure.X, figure.Y = labelled(c.plot.XAxis, c.plot.X), labelled(c.plot.YAxis, c.plot.Y...)
	side := func(name string) (offsets []int, centres []float64) {
		along, _ := c.split(name)
		column, _ := t.Column(name)
		for _, offset := range c.sorted(along, t) {
			if centre := column.Number(c.origin + offset); !math.IsInf(centre, 0) {
				offsets, centres = append(offsets, offset), append(centres, centre)
			}
		}
		return offsets, centres
	}
	heat := &plots.HeatMap{Scale: labelled(c.plot.ZAxis, c.plot.Z), Contours: c.plot.Contours, Levels: c.plot.Levels}
	var across, up []int
	across, heat.X = side(c.plot.X)
	up, heat.Y = side(c.plot.Y[0])
	z, _ := t.Column(c.plot.Z)
	for _, row := range up {
		for _, offset := range across {
			heat.Z = append(heat.Z, z.Number(c.origin+row+offset))
		}
	}
	figure.Heat = heat
}
