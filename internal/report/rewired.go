package report

import (
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/observable"
)

// Rewired returns the views of several swapped graphs: a row for each, and for people their summary.
func Rewired(seed uint64, quantities []*observable.Observable, graphs []Measurement) (v Views) {
	each := beside(table.Table{Rows: len(graphs), Columns: []table.Column{table.Ints("graph", func(i int) int64 { return int64(i + 1) })}},
		Values(quantities, func(i int, of *observable.Observable) float64 { return graphs[i][of] })...)
	seedColumn := table.Int("seed", int64(seed))
	v.Scripts = table.Report{Flat: beside(each, seedColumn), Section: table.Section{
		Table: table.Record(seedColumn), Parts: []table.Section{{Name: "graphs", Shape: table.List, Table: each}},
	}}
	var spreads []metrics.Spread
	for _, quantity := range quantities {
		spreads = append(spreads, metrics.Summarize(each.Numbers(quantity.Name)))
	}
	v.People.Table = table.Record(seedColumn, table.Int("graphs", int64(len(graphs))))
	v.People.Parts = []table.Section{{Name: "over the graphs; --format csv has a row for each", Shape: table.List, Table: table.Table{Rows: len(spreads), Columns: []table.Column{
		table.Texts("quantity", func(i int) string { return quantities[i].Name }),
		table.Floats("mean", func(i int) float64 { return spreads[i].Mean }).Rounded(4),
		table.Floats("std", func(i int) float64 { return spreads[i].SampleStd() }).Rounded(2),
		table.Floats("min", func(i int) float64 { return spreads[i].Min }).Rounded(4),
		table.Floats("max", func(i int) float64 { return spreads[i].Max }).Rounded(4),
	}}}}
	return v
}
