package report

import (
	"slices"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/fit"
	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/observable"
	"github.com/ergmsim/ergmsim/plots"
)

// FitSampledNames returns the names of Fit.SampledFiles for the given quantities.
func FitSampledNames(quantities []*observable.Observable) (names []string) {
	f := Fit{Comparison: fit.Comparison{Quantities: quantities}}
	for _, file := range f.SampledFiles(1) {
		names = append(names, file.Path)
	}
	return names
}

// SampledFiles returns the tables and plots that need sampled graphs.
func (f *Fit) SampledFiles(threads budget.Threads) []output.File {
	files := slices.Concat([]output.File{f.drawTable().File("null_graphs.csv", threads), f.degreeTable().File("c_vs_degree.csv", threads)},
		chart.Files("c_vs_degree", f.degreeFigure(), plots.Formats))
	for _, quantity := range f.tested() {
		files = append(files, chart.Files("null_"+quantity.Name, f.quantityFigure(quantity), plots.Formats)...)
	}
	return files
}

func (f *Fit) quantityFigure(quantity *observable.Observable) *plots.Figure {
	figure := nullFigure(quantity.Label, f.Swaps.Tests[quantity.Name].Observed)
	for _, null := range f.Nulls() {
		addHistogram(figure, null.Label, null.Tests[quantity.Name].Values)
	}
	return figure
}

// drawTable has a row for each sampled graph.
func (f *Fit) drawTable() table.Table {
	var tables []table.Table
	for _, null := range f.Nulls() {
		values := Values(f.Quantities, func(row int, of *observable.Observable) float64 { return null.Tests[of.Name].Values[row] })
		tables = append(tables, beside(table.Table{Rows: f.Graphs, Columns: []table.Column{table.Word("null", null.Name)}}, values...))
	}
	return stack(tables...)
}

// degreeTable has a row for each bin of degree.
func (f *Fit) degreeTable() table.Table {
	t := table.Table{Rows: len(f.Bins), Columns: []table.Column{
		table.Floats("degree", func(i int) float64 { return f.Bins[i].Degree() }),
		table.Ints("degree_from", func(i int) int64 { return int64(f.Bins[i].From) }),
		table.Ints("degree_to", func(i int) int64 { return int64(f.Bins[i].To) }),
		table.Ints("nodes", func(i int) int64 { return f.Bins[i].Nodes }),
		table.Floats("c", func(i int) float64 { return f.Bins[i].C }),
	}}
	for _, null := range f.Nulls() {
		t = beside(t, prefixed(null.Name+"_",
			table.Floats("low", func(i int) float64 { return null.Bands[i].Low }),
			table.Floats("median", func(i int) float64 { return null.Bands[i].Median }),
			table.Floats("high", func(i int) float64 { return null.Bands[i].High }),
			table.Ints("graphs", func(i int) int64 { return int64(null.Bands[i].Graphs) }))...)
	}
	return t
}

func (f *Fit) degreeFigure() *plots.Figure {
	// Swaps keep the degrees, so a bin without observed nodes would only break their band.
	t := where(f.degreeTable(), func(bin int) bool { return f.Bins[bin].Nodes > 0 })
	k := t.Numbers("degree")
	figure := &plots.Figure{Panel: plots.Panel{X: plots.Axis{Label: "k", Log: true}, Y: clusteringAxis("c(k)", t.Numbers("c"))}}
	for i, null := range f.Nulls() {
		label, style, low := null.Label+", median", plots.AutoStyle(i), t.Numbers(null.Name+"_low")
		if len(finite(low)) > 0 {
			label += " and 95%"
			figure.Series = append(figure.Series, plots.Series{Label: label, Mark: plots.Band, Style: style, X: k, Low: low, High: t.Numbers(null.Name + "_high")})
		}
		figure.Series = append(figure.Series, plots.Series{Label: label, Style: style, X: k, Y: t.Numbers(null.Name + "_median")})
	}
	figure.Series = append(figure.Series, plots.Series{Label: "observed", Mark: plots.Points, Style: plots.Style{Color: "black", Marker: "circle"}, X: k, Y: t.Numbers("c")})
	return figure
}
