package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/fit"
	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/plots"
)

// Fit is a network set against its two null models.
type Fit struct {
	Model fit.Result
	fit.Comparison
	Graphs int // drawn from each null
	Seed   uint64
}

var (
	nullNames  = [2]string{"fitted", "swaps"}
	nullLabels = [2]string{"fitted model", "edge swaps"}
	testNames  = []string{"triangles", "C1", "C1_deg2", "C2", "wedges"} // the last has no test
)

func (f Fit) null(i int) fit.Null { return [2]fit.Null{f.Fitted, f.Swaps}[i] }

// tests lists the quantities of testNames under one null.
func (f Fit) tests(null int) []fit.Test {
	n, nan := f.null(null), math.NaN()
	wedges := fit.Test{Observed: float64(f.Observed.Wedges), Spread: n.Wedges, Z: nan, PHigh: nan, PTwoSided: nan}
	for _, value := range wedges.Values {
		if value >= wedges.Observed {
			wedges.AsHigh++
		}
	}
	return []fit.Test{n.Triangles, n.C1, n.C1Deg2, n.C2, wedges}
}

// testTable has a row for each null and quantity.
func (f Fit) testTable() table.Table {
	tests, each := slices.Concat(f.tests(0), f.tests(1)), len(testNames)
	exact := []float64{f.Model.Triangles, math.NaN(), math.NaN(), f.Model.C2(), f.Model.Wedges}
	return table.Table{Rows: len(tests), Columns: []table.Column{
		table.Texts("null", func(i int) string { return nullNames[i/each] }),
		table.Texts("quantity", func(i int) string { return testNames[i%each] }),
		table.Floats("observed", func(i int) float64 { return tests[i].Observed }),
		table.Floats("mean", func(i int) float64 { return tests[i].Mean }),
		table.Floats("std", func(i int) float64 { return tests[i].StdDev }),
		table.Floats("z", func(i int) float64 { return tests[i].Z }),
		table.Floats("p", func(i int) float64 { return tests[i].PHigh }),
		table.Floats("p_two_sided", func(i int) float64 { return tests[i].PTwoSided }),
		table.Ints("as_high", func(i int) int64 { return int64(tests[i].AsHigh) }),
		table.Ints("defined", func(i int) int64 { return int64(tests[i].Defined) }),
		table.Floats("exact", func(i int) float64 {
			if i >= each {
				return math.NaN()
			}
			return exact[i]
		}),
		table.Float("max_degree_error", f.Model.MaxDegreeError),
	}}
}

// Report returns the sections to print.
func (f Fit) Report() table.Report {
	flat := f.testTable()
	null := table.Section{Name: "null", Table: table.Record(
		table.Float("triangles", f.Model.Triangles), table.Float("wedges", f.Model.Wedges), table.Float("C2", f.Model.C2()))}
	lead := append(Summary(f.Observed), table.Float("max_degree_error", f.Model.MaxDegreeError), table.Int("graphs", int64(f.Graphs)))
	if f.Graphs > 0 {
		lead = append(lead, table.Int("seed", int64(f.Seed)))
		for i, name := range nullNames {
			part := flat.Pick("quantity", "observed", "mean", "std", "z", "p", "p_two_sided", "as_high", "defined")
			null.Parts = append(null.Parts, table.Section{
				Name: name, Shape: table.Keyed, Table: part.Through(len(testNames), func(row int) int { return i*len(testNames) + row }),
			})
		}
	}
	return table.Report{Flat: flat, Section: table.Section{Table: table.Record(lead...), Parts: []table.Section{null}}}
}

// Conclusion answers in words whether there are more triangles than the degrees explain.
func (f Fit) Conclusion() string {
	const level = 0.05
	if float64(f.Graphs+1)*level < 1 {
		return fmt.Sprintf("%d graphs are too few for a test at the 5%% level, which needs 19", f.Graphs)
	}
	var parts []string
	for i, label := range nullLabels {
		test, answer := f.null(i).Triangles, "no"
		if test.PHigh <= level {
			answer = "yes"
		}
		parts = append(parts, fmt.Sprintf("%s against the %s (p = %.2g)", answer, label, test.PHigh))
	}
	return "more triangles than the degrees explain, at the 5% level: " + strings.Join(parts, "; ")
}

// SampledFiles returns the tables and plots that need sampled graphs.
func (f Fit) SampledFiles(threads budget.Threads) []output.File {
	degrees := f.degreeTable()
	files := slices.Concat([]output.File{f.drawTable().File("null_graphs.csv", threads), degrees.File("c_vs_degree.csv", threads)},
		chart.Files("c_vs_degree", degreeFigure(degrees), plots.Formats))
	for k, name := range testNames[:len(testNames)-1] {
		tests := [2]fit.Test{f.tests(0)[k], f.tests(1)[k]}
		figure := &plots.Figure{Panel: plots.Panel{
			X: plots.Axis{Label: chart.Label(name)}, Y: plots.Axis{Label: "graphs"}, Series: histograms(tests[0].Values, tests[1].Values),
			Rules: []plots.Rule{{Label: "observed", Value: tests[0].Observed, Vertical: true, Style: plots.Style{Color: "black", Dash: "solid", Width: 1.2}}},
		}}
		for i, label := range nullLabels {
			figure.Series[i].Label, figure.Series[i].Hollow = label, i == 1
			figure.Series[i].Style = plots.Style{Color: plots.AutoStyle(i).Color, Dash: "solid"}
		}
		files = append(files, chart.Files("null_"+name, figure, plots.Formats)...)
	}
	return files
}

// drawTable has a row for each sampled graph.
func (f Fit) drawTable() table.Table {
	t := table.Table{Rows: 2 * f.Graphs, Columns: []table.Column{table.Texts("null", func(row int) string { return nullNames[row/f.Graphs] })}}
	tests := [2][]fit.Test{f.tests(0), f.tests(1)}
	for k, name := range testNames {
		t.Columns = append(t.Columns, table.Floats(name, func(row int) float64 { return tests[row/f.Graphs][k].Values[row%f.Graphs] }))
	}
	return t
}

// degreeTable has a row for each bin of degree.
func (f Fit) degreeTable() table.Table {
	t := table.Table{Rows: len(f.Bins), Columns: []table.Column{
		table.Floats("degree", func(i int) float64 { return f.Bins[i].Degree() }),
		table.Ints("degree_from", func(i int) int64 { return int64(f.Bins[i].From) }),
		table.Ints("degree_to", func(i int) int64 { return int64(f.Bins[i].To) }),
		table.Ints("nodes", func(i int) int64 { return f.Bins[i].Nodes }),
		table.Floats("c", func(i int) float64 { return f.Bins[i].C }),
	}}
	for null, name := range nullNames {
		bands := f.null(null).Bands
		t.Columns = append(t.Columns,
			table.Floats(name+"_low", func(i int) float64 { return bands[i].Low }),
			table.Floats(name+"_median", func(i int) float64 { return bands[i].Median }),
			table.Floats(name+"_high", func(i int) float64 { return bands[i].High }))
	}
	return t
}

func degreeFigure(t table.Table) *plots.Figure {
	// Swaps keep the degrees, so a bin without observed nodes would only break their band.
	var held []int
	for i, nodes := range t.Numbers("nodes") {
		if nodes > 0 {
			held = append(held, i)
		}
	}
	t = t.Through(len(held), func(row int) int { return held[row] })
	k := t.Numbers("degree")
	figure := &plots.Figure{Panel: plots.Panel{X: plots.Axis{Label: "k", Log: true}, Y: clusteringAxis("c(k)", t.Numbers("c"))}}
	for i, name := range nullNames {
		label, style := nullLabels[i]+", 95%", plots.AutoStyle(i)
		figure.Series = append(figure.Series,
			plots.Series{Label: label, Mark: plots.Band, Style: style, X: k, Low: t.Numbers(name + "_low"), High: t.Numbers(name + "_high")},
			plots.Series{Label: label, Style: style, X: k, Y: t.Numbers(name + "_median")})
	}
	figure.Series = append(figure.Series, plots.Series{Label: "observed", Mark: plots.Points, Style: plots.Style{Color: "black", Marker: "circle"}, X: k, Y: t.Numbers("c")})
	return figure
}
