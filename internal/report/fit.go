package report

import (
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/fit"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/observable"
	"github.com/ergmsim/ergmsim/plots"
)

// Fit is a network set against its null models.
type Fit struct {
	Model fit.Result
	fit.Comparison
	Labels  graphio.Labels
	Degrees []uint32
	Graphs  int // drawn from each null
	Seed    uint64
}

// quantityTable has a row for each of the quantities under one null.
func (f *Fit) quantityTable(null *fit.Null, quantities []*observable.Observable) table.Table {
	var tests []fit.Test
	var exact []float64
	for _, quantity := range quantities {
		tests, exact = append(tests, null.Tests[quantity.Name]), append(exact, math.NaN())
		if null == &f.Fitted {
			exact[len(exact)-1] = f.Model.Expected(quantity)
		}
	}
	names := table.Table{Rows: len(tests), Columns: []table.Column{table.Word("null", null.Name), table.Texts("quantity", func(i int) string { return quantities[i].Name })}}
	t := testTable(tests...)
	return beside(names, slices.Concat(
		t.Pick("observed", "mean", "std", "z", "p", "p_two_sided", "as_high", "defined").Columns,
		[]table.Column{table.Floats("exact", func(i int) float64 { return exact[i] }), table.Float("max_degree_error", f.Model.MaxDegreeError)},
		t.Pick("as_low", "verdict").Columns)...)
}

// withExact picks columns for a terminal, and adds the exact expectations where there are any.
func withExact(t table.Table, names ...string) table.Table {
	exact := t.Numbers("exact")
	return beside(t.Pick(names...), table.Texts("exact", func(i int) string {
		if math.IsNaN(exact[i]) {
			return ""
		}
		return table.Round(exact[i], 4)
	}))
}

// Table has a row for each null and quantity.
func (f *Fit) Table() table.Table {
	var tables []table.Table
	for _, null := range f.Nulls() {
		tables = append(tables, f.quantityTable(null, f.Quantities))
	}
	return beside(stack(tables...), f.sampling()...)
}

func (f *Fit) sampling() []table.Column {
	columns := []table.Column{table.Int("graphs", int64(f.Graphs))}
	if f.Graphs > 0 {
		columns = append(columns, table.Int("seed", int64(f.Seed)))
	}
	return columns
}

// Network returns the result for printing.
func (f *Fit) Network(file string) Network {
	observed := Figures{observable.Nodes: float64(f.Observed.Nodes), observable.Edges: float64(f.Observed.Edges)}
	var tested []*observable.Observable
	var testedNames []string
	for _, quantity := range f.Quantities {
		if observed[quantity] = f.Swaps.Tests[quantity.Name].Observed; !quantity.FixedByDegrees() {
			tested, testedNames = append(tested, quantity), append(testedNames, quantity.Name)
		}
	}
	sampling, size := f.sampling(), observed.Columns([]*observable.Observable{observable.Nodes, observable.Edges})
	var expected []table.Column
	for _, quantity := range []*observable.Observable{observable.Triangles, observable.Wedges, observable.C2} {
		expected = append(expected, table.Float(quantity.Name, f.Model.Expected(quantity)))
	}
	figures := table.Record(slices.Concat(observed.Columns(WithStandard(f.Quantities)),
		[]table.Column{table.Float("max_degree_error", f.Model.MaxDegreeError)}, sampling)...)
	n := Network{File: file, Row: beside(figures, prefixed("exact_", expected...)...)}
	n.Scripts = table.Report{Flat: f.Table(), Section: table.Section{Table: figures}}
	nulls := table.Section{Name: "null", Table: table.Record(expected...)}
	n.People.Table = table.Record(slices.Concat(size, sampling)...)
	if f.Graphs == 0 {
		n.Scripts.Parts = []table.Section{nulls}
		n.Brief = withExact(f.quantityTable(&f.Fitted, f.Quantities), "quantity", "observed")
		n.People.Parts = []table.Section{{Name: f.Fitted.Label + ", which tests nothing", Shape: table.List, Table: n.Brief}}
		return n
	}
	for _, null := range f.Nulls() {
		all := f.quantityTable(null, f.Quantities)
		nulls.Parts = append(nulls.Parts, table.Section{Name: null.Name, Shape: table.Keyed, Table: all.Pick(append([]string{"quantity"}, testTable().Names()...)...)})
		shown := table.Section{Name: null.Label + ", which tests nothing", Shape: table.List, Table: withExact(all, "quantity", "observed", "mean", "std")}
		if null.CanTest {
			n.Brief = f.quantityTable(null, tested).Pick(append([]string{"quantity"}, testBrief...)...)
			shown.Name, shown.Table = null.Label, n.Brief
		}
		n.People.Parts = append(n.People.Parts, shown)
		for _, name := range testedNames {
			columns := inRow(name, null.Tests[name])
			if !null.CanTest {
				columns = prefixed(name+"_"+null.Name+"_", testTable(null.Tests[name]).Pick("mean", "std").Columns...)
			}
			n.Row = beside(n.Row, columns...)
		}
	}
	n.Scripts.Parts = []table.Section{nulls}
	sentence, enough := against(f.Graphs)
	if n.People.Lead = []string{sentence}; enough {
		n.People.Lead = append(n.People.Lead, verdictLines(testedNames, f.Swaps.Tests)...)
	}
	if enough && f.Nodes != nil {
		f.addNodes(&n.Views)
	}
	return n
}

// addNodes tells how many nodes stand out, and shows the first of those.
func (f *Fit) addNodes(v *Views) {
	counts := census(f.Nodes)
	section := table.Section{Name: "per_node", Table: table.Record()}
	for _, verdict := range []fit.Verdict{fit.Higher, fit.Lower, fit.Typical} {
		section.Table = beside(section.Table, table.Int(string(verdict), int64(counts[verdict])))
	}
	v.Scripts.Parts = append(v.Scripts.Parts, section)
	v.People.Lead = append(v.People.Lead, familySentence(f.Nodes, "node", "triangles"))
	v.People.Parts = append(v.People.Parts, table.Section{
		Name: "nodes that stand out", Shape: table.List, Shown: 10, Rest: "the file of --per-node has every node",
		Table: where(f.PerNode(), func(v int) bool { return f.Nodes[v].Verdict != fit.Typical }).Pick("node", "degree", "triangles", "mean", "std", "z", "p_corrected", "verdict"),
	})
}

// PerNode has a row for the test of each node's triangles.
func (f *Fit) PerNode() table.Table {
	return beside(table.Table{Rows: len(f.Nodes), Columns: []table.Column{
		table.Texts("node", func(v int) string { return f.Labels.Label(graph.Node(v)) }),
		table.Ints("degree", func(v int) int64 { return int64(f.Degrees[v]) }),
		table.Ints("triangles", func(v int) int64 { return int64(f.Nodes[v].Observed) }),
	}}, memberTable(f.Nodes).Columns...)
}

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
	for _, quantity := range f.Quantities {
		if !quantity.FixedByDegrees() {
			files = append(files, chart.Files("null_"+quantity.Name, f.quantityFigure(quantity), plots.Formats)...)
		}
	}
	return files
}

func (f *Fit) quantityFigure(quantity *observable.Observable) *plots.Figure {
	figure := nullFigure(quantity.Label, f.Swaps.Tests[quantity.Name].Observed)
	for _, null := range f.Nulls() {
		addNull(figure, null.Label, null.Tests[quantity.Name].Values)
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
