package chart

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/plots"
)

// palette gives a thing the same automatic style in all panels of a figure, and each thing another.
type palette []string

func (p *palette) style(thing string) plots.Style {
	if !slices.Contains(*p, thing) {
		*p = append(*p, thing)
	}
	return plots.AutoStyle(slices.Index(*p, thing))
}

// style gives a curve one colour in all its columns. If there is only one, each quantity has a colour.
func (s *selection) style(curves []curve, i int, columns []string, column int) plots.Style {
	if len(columns) == 1 && len(s.plot.Y) == 1 { // an inset's curves look like the main ones
		columns = s.plot.Y
	}
	quantity := estimated(columns[column], columns)
	style := s.palette.style(cmp.Or(strings.Join(curves[i].place, ", "), quantity))
	if own := column*len(curves) + i; own < len(s.plot.Styles) {
		return completed(s.plot.Styles[own], plots.AutoStyle(own))
	}
	var quantities palette
	for _, name := range columns {
		quantities.style(estimated(name, columns))
	}
	if curves[i].place != nil && len(quantities) > 1 {
		style.Dash, style.Marker = quantities.style(quantity).Dash, quantities.style(quantity).Marker
	}
	return style
}

// estimated returns the one of the columns that a sampled column estimates, or else the name itself.
func estimated(name string, columns []string) string {
	if quantity, ok := strings.CutPrefix(name, "sampled_"); ok {
		for _, theory := range []string{"expected_" + quantity, quantity} {
			if slices.Contains(columns, theory) {
				return theory
			}
		}
	}
	return name
}

// completed fills in a config's style from an automatic one, but keeps the line solid.
func completed(given, auto plots.Style) plots.Style {
	return given.Or(plots.Style{Dash: "solid"}).Or(auto)
}
