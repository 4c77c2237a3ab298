package chart

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/plots"
)

const maxCurves = 100

// curve is the rows at one place on the axes other than that of x.
type curve struct {
	place  []string // as a legend names it
	along  string   // the axis
	rows   []int    // by its rising values
	masked bool     // a condition has left some out
}

// curves returns those that have any row, but gives up after maxCurves+1.
func (s *selection) curves(x string) (curves []curve) {
	along, others := s.split(x)
	offsets := along.offsets
	if along.Name != "" {
		offsets = sorted(offsets, 0, s.column(along.Name))
	}
	for first := range product(s.origin, others) {
		c := curve{along: along.Name, rows: make([]int, 0, len(offsets))}
		for _, offset := range offsets {
			if s.keeps(first + offset) {
				c.rows = append(c.rows, first+offset)
			}
		}
		if c.masked = len(c.rows) < len(offsets); len(c.rows) == 0 {
			continue
		}
		for _, a := range others {
			c.place = append(c.place, setting(s.label(a.Name), s.column(a.Name).Number(first)))
		}
		if curves = append(curves, c); len(curves) > maxCurves {
			break
		}
	}
	return curves
}

func (s *selection) checkLines() error {
	for _, panel := range s.plot.Frames() {
		if panel.Y != nil && len(panel.Y)*len(s.curves(panel.X)) > maxCurves {
			_, others := s.split(panel.X)
			return fmt.Errorf("it would have more than %d curves: fix an axis, as in where = { %s = ... }, or draw a heat map with z",
				maxCurves, cmp.Or(append(names(others), "T")...))
		}
	}
	if s.plot.Labels == nil || s.plot.Y == nil {
		return nil
	}
	if curves := len(s.plot.Y) * len(s.curves(s.plot.X)); len(s.plot.Labels) != curves {
		return fmt.Errorf("it has %d labels for %d curves; give one for each y and each place on the other axes", len(s.plot.Labels), curves)
	}
	return nil
}

// legend returns an empty series for each curve, if they are known before the results.
func (s *selection) legend() (series []plots.Series) {
	unknown := func(name string) bool { return !s.readable(name) }
	if s.plot.Z != "" || s.plot.Y == nil || unknown(s.plot.X) || slices.ContainsFunc(slices.Collect(maps.Keys(s.plot.Where)), unknown) {
		return nil
	}
	curves := s.curves(s.plot.X)
	for i := range curves {
		for k := range s.plot.Y {
			series = append(series, plots.Series{Label: s.curveLabel(curves, i, s.plot.Panel, k)})
		}
	}
	return series
}

// drawLines draws each curve of each y column.
func (s *selection) drawLines(spec config.Panel, theory Theory) plots.Panel {
	panel := plots.Panel{X: s.labelled(spec.XAxis, spec.X), Y: s.labelled(spec.YAxis, spec.Y...)}
	curves := []curve{{}} // fixed limits need no rows
	if spec.Y != nil {
		curves = s.curves(spec.X)
	}
	for i, c := range curves {
		grid := through(s.table, c.rows)
		fine := c.refine(grid, theory, spec, len(curves))
		// source returns the finest table that has a column, and whether a line may join its rows.
		source := func(name string) (table.Table, bool) {
			_, sampled := grid.Column(name + ErrorSuffix)
			if has(fine, name) && has(fine, spec.X) && !sampled {
				return fine, true
			}
			return grid, !sampled && grid.Rows > 1 && (fine.Columns == nil || has(fine, name))
		}
		for k, y := range spec.Y {
			t, joined := source(y)
			series := plots.Series{Label: s.curveLabel(curves, i, spec, k), Style: s.style(curves, i, spec.Y, k), X: t.Numbers(spec.X), Y: t.Numbers(y)}
			if !joined {
				series.Mark = plots.Points
			}
			panel.Series = append(panel.Series, withErrors(series, t.Numbers(y+ErrorSuffix))...)
		}
		for _, limit := range spec.Limits {
			t, _ := source(limit.Column)
			if limit.Vertical { // it runs along y, which may be sampled
				t = grid
			}
			s.addLimit(&panel, spec, limit, t, i)
		}
	}
	return panel
}

func has(t table.Table, name string) bool { return slices.Contains(t.Names(), name) }

// curveLabel names a curve as the config does, or by its column and its place, where those tell it from others.
func (s *selection) curveLabel(curves []curve, i int, spec config.Panel, column int) string {
	switch c, own := curves[i], column*len(curves)+i; {
	case own < len(s.plot.Labels):
		return s.plot.Labels[own]
	case len(spec.Y) > 1:
		return strings.Join(append([]string{s.distinctLabel(spec.Y[column], spec)}, c.place...), ", ")
	case c.place != nil:
		return strings.Join(c.place, ", ")
	case len(s.plot.Y) == 1: // an inset's curve has the style of the main one, and so its entry
		return s.label(s.plot.Y[0])
	}
	return s.label(spec.Y[0])
}

// distinctLabel adds a column's name to its label if another line of the panel has that label too.
func (s *selection) distinctLabel(name string, spec config.Panel) string {
	own, others := s.label(name), slices.Clone(spec.Y)
	for _, limit := range spec.Limits {
		others = append(others, limit.Column)
	}
	if slices.ContainsFunc(others, func(other string) bool { return other != name && s.label(other) == own }) {
		return own + " (" + plots.Literal(name) + ")"
	}
	return own
}

// addLimit adds a rule, or a thin curve if the limit changes along the line.
func (s *selection) addLimit(panel *plots.Panel, spec config.Panel, limit config.Limit, line table.Table, curve int) {
	rule := plots.Rule{Label: cmp.Or(limit.Label, s.distinctLabel(limit.Column, spec), number(limit.Value)), Value: limit.Value, Vertical: limit.Vertical, Style: limit.Style}
	if values := line.Numbers(limit.Column); values != nil {
		if rule.Value = values[0]; slices.ContainsFunc(values, func(v float64) bool { return !Same(v, values[0]) }) {
			auto := plots.Style{Color: "grey", Dash: "solid", Width: 0.6}
			if s.plot.Z != "" {
				auto.Color, auto.Width = "red", 0
			}
			series := plots.Series{Label: rule.Label, Style: rule.Style.Or(auto), X: line.Numbers(spec.X), Y: values}
			if limit.Vertical {
				series.X, series.Y = values, line.Numbers(spec.Y[0])
			}
			panel.Series = append(panel.Series, series)
			return
		}
	}
	if spec.Strips {
		rule.Group = fmt.Sprint(curve)
	}
	if !slices.ContainsFunc(panel.Rules, func(r plots.Rule) bool {
		return r.Label == rule.Label && r.Value == rule.Value && r.Vertical == rule.Vertical
	}) {
		panel.Rules = append(panel.Rules, rule)
	}
}

// withErrors gives the series bars of one standard error, if there are errors.
// Points that have none go into a second series, which is hollow.
func withErrors(s plots.Series, errors []float64) []plots.Series {
	hollow := plots.Series{Mark: plots.Points, Style: s.Style, Hollow: true}
	if errors != nil {
		s.Y, s.Low, s.High = slices.Clone(s.Y), make([]float64, len(errors)), make([]float64, len(errors))
	}
	for i, stderr := range errors {
		s.Low[i], s.High[i] = s.Y[i]-stderr, s.Y[i]+stderr
		if math.IsNaN(stderr) && !math.IsNaN(s.Y[i]) && s.Mark == plots.Points {
			hollow.X, hollow.Y = append(hollow.X, s.X[i]), append(hollow.Y, s.Y[i])
			s.Y[i] = math.NaN()
		}
	}
	if hollow.X == nil {
		return []plots.Series{s}
	}
	return []plots.Series{s, hollow}
}

// explainHollow adds one entry to the legend if any point is hollow.
func explainHollow(f *plots.Figure) {
	hollow := func(s plots.Series) bool { return s.Hollow && s.Label == "" }
	if slices.ContainsFunc(f.Series, hollow) || f.Inset != nil && slices.ContainsFunc(f.Inset.Series, hollow) {
		f.Series = append(f.Series, plots.Series{Label: "hollow: error unknown", Mark: plots.Points, Hollow: true, Style: plots.Style{Color: "grey", Marker: "circle"}})
	}
}
