package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/plots"
)

// sorted returns the axis's offsets by rising value, each value once.
func (c *Chart) sorted(a freeAxis, t table.Table) []int {
	column, ok := t.Column(a.Name)
	if !ok {
		return a.offsets
	}
	compare := func(i, j int) int { return cmp.Compare(column.Number(c.origin+i), column.Number(c.origin+j)) }
	offsets := slices.Clone(a.offsets)
	slices.SortStableFunc(offsets, compare)
	return slices.CompactFunc(offsets, func(i, j int) bool { return compare(i, j) == 0 })
}

// drawLines draws a curve for each y column and each place on the axes other than that of x.
func (c *Chart) drawLines(spec config.Panel, t table.Table) plots.Panel {
	panel := plots.Panel{X: labelled(spec.XAxis, spec.X), Y: labelled(spec.YAxis, spec.Y...)}
	along, others := c.split(spec.X)
	offsets, curves := c.sorted(along, t), int(size(others))
	for i := range curves {
		first := c.row(others, i)
		line := t.Through(len(offsets), func(k int) int { return first + offsets[k] })
		var place []string
		for _, axis := range others {
			column, _ := t.Column(axis.Name)
			place = append(place, Setting(axis.Name, column.Number(first)))
		}
		for k, y := range spec.Y {
			parts := place
			if len(spec.Y) > 1 {
				parts = append([]string{Label(y)}, place...)
			}
			series := plots.Series{Label: strings.Join(parts, ", "), Style: c.style(i, k, curves), X: line.Numbers(spec.X), Y: line.Numbers(y)}
			if errors := line.Numbers(y + ErrorSuffix); errors != nil {
				series.Mark = plots.LinePoints
				series.Low, series.High = errorBars(series.Y, errors)
			} else if line.Rows == 1 {
				series.Mark = plots.Points
			}
			panel.Series = append(panel.Series, series)
		}
		for _, limit := range spec.Limits {
			addLimit(&panel, spec, limit, line, i)
		}
	}
	return panel
}

// style gives a curve one colour in all its columns, unless there is only one curve.
func (c *Chart) style(curve, column, curves int) plots.Style {
	if i := column*curves + curve; i < len(c.plot.Styles) {
		given, auto := c.plot.Styles[i], plots.AutoStyle(i)
		given.Color, given.Dash, given.Marker = cmp.Or(given.Color, auto.Color), cmp.Or(given.Dash, "solid"), cmp.Or(given.Marker, auto.Marker)
		return given
	}
	if curves == 1 {
		return plots.AutoStyle(column)
	}
	style := plots.AutoStyle(curve)
	if len(c.plot.Y) > 1 {
		style.Dash, style.Marker = plots.AutoStyle(column).Dash, plots.AutoStyle(column).Marker
	}
	return style
}

// addLimit adds a rule, or a thin curve if the limit changes along the line.
func addLimit(panel *plots.Panel, spec config.Panel, limit config.Limit, line table.Table, curve int) {
	rule := plots.Rule{Label: cmp.Or(limit.Label, Label(limit.Column)), Value: limit.Value, Style: limit.Style}
	if values := line.Numbers(limit.Column); values != nil {
		if rule.Value = values[0]; slices.Min(values) != slices.Max(values) {
			style := plots.Style{Color: cmp.Or(rule.Style.Color, "grey"), Dash: cmp.Or(rule.Style.Dash, "solid"), Width: cmp.Or(rule.Style.Width, 0.6)}
			panel.Series = append(panel.Series, plots.Series{Label: rule.Label, Style: style, X: line.Numbers(spec.X), Y: values})
			return
		}
	}
	if spec.Strips {
		rule.Group = fmt.Sprint(curve)
	}
	if !slices.ContainsFunc(panel.Rules, func(r plots.Rule) bool { return r.Label == rule.Label && r.Value == rule.Value }) {
		panel.Rules = append(panel.Rules, rule)
	}
}

// errorBars returns the ends of error bars of one standard error.
func errorBars(values, errors []float64) (low, high []float64) {
	for i, value := range values {
		low, high = append(low, value-errors[i]), append(high, value+errors[i])
	}
	return low, high
}
