package check

import (
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/observable"
	"github.com/ergmsim/ergmsim/plots"
)

// claimFigure shows the claim over the samples, along the axis on which its rows differ most, with a colour for each place on the others.
func (k *Check) claimFigure(c *claim, results []result) *plots.Figure {
	request := c.requests[len(c.requests)-1] // of the two kinds of C1, the one that finite N shifts less
	var rows []row
	for _, point := range results {
		for _, r := range point.claimed {
			if r.claim == c && r.request == request {
				rows = append(rows, r)
			}
		}
	}
	at := func(i int) int { return k.Row(rows[i].point, request.Along, rows[i].place) }
	x, others := k.spread(k.Known().Through(len(rows), at))
	shown, label := func(value float64) float64 { return value }, request.Label
	if c.name == paperName && request.Paper == observable.C1.Paper { // near 1, the ratio itself would hide the error of Eq. 20
		shown, label = func(value float64) float64 { return 1 - value }, observable.OneMinusC1Deg2.Label
	}
	figure := &plots.Figure{Title: plots.Literal(c.title), Panel: plots.Panel{
		X: plots.Axis{Label: x.Label, Log: x.Name == "nodes"}, Y: plots.Axis{Label: label + ", claimed over sampled"},
		Rules: []plots.Rule{{Value: 1, Style: plots.Style{Color: "black", Dash: "solid", Width: 0.6}}},
	}}
	if c.tolerance > 0 {
		for _, ratio := range []float64{1 / (1 + c.tolerance), 1 / (1 - c.tolerance)} {
			figure.Rules = append(figure.Rules, plots.Rule{Label: "tolerance", Value: ratio, Style: dotted("grey")})
		}
	}
	var labels []string
	for i, r := range rows {
		label := k.settings(at(i), others...)
		if !slices.Contains(labels, label) && len(labels) < mostFamilies {
			labels = append(labels, label)
		}
		if family := slices.Index(labels, label); family >= 0 {
			ratio, style := shown(r.theory)/shown(r.Value), solid(family)
			addPoint(figure, style.Color, r, x.Number(i), ratio, math.Abs(ratio*r.Stderr/shown(r.Value)))
			find(figure, plots.Series{Label: label, Mark: plots.Points, Style: plots.Style{Color: style.Color, Marker: "circle"}})
		}
	}
	return explainMarks(figure)
}

// spread returns the axis that has the most values in some rows of the results, and the names of the others that have several.
func (k *Check) spread(rows table.Table) (widest table.Column, others []string) {
	most := -1
	for _, axis := range k.Axes() {
		count := len(slices.Compact(slices.Sorted(slices.Values(rows.Numbers(axis.Name)))))
		if count > 1 {
			others = append(others, axis.Name)
		}
		if count > most || most <= 1 && axis.Name == "T" {
			widest, _ = rows.Column(axis.Name)
			most = count
		}
	}
	return widest, slices.DeleteFunc(others, func(name string) bool { return name == widest.Name })
}
