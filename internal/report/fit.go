package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/fit"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/observable"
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

// tested lists the quantities that the degrees leave free.
func (f *Fit) tested() []*observable.Observable {
	return slices.DeleteFunc(slices.Clone(f.Quantities), (*observable.Observable).FixedByDegrees)
}

// Network returns the result for printing.
func (f *Fit) Network(file string) Network {
	observed := Measurement{observable.Nodes: float64(f.Observed.Nodes), observable.Edges: float64(f.Observed.Edges)}
	for _, quantity := range f.Quantities {
		observed[quantity] = f.Swaps.Tests[quantity.Name].Observed
	}
	var exact []table.Column
	for _, quantity := range []*observable.Observable{observable.Triangles, observable.Wedges, observable.C2} {
		exact = append(exact, table.Float(quantity.Name, f.Model.Expected(quantity)))
	}
	own := beside(table.Record(observed.Columns(WithStandard(f.Quantities))...), table.Float("max_degree_error", f.Model.MaxDegreeError))
	size := own.Pick(observable.Nodes.Name, observable.Edges.Name)

	n := Network{File: file, Row: beside(own, slices.Concat(f.sampling(), prefixed("exact_", exact...))...)}
	n.Scripts = table.Report{Flat: f.Table(), Section: table.Section{
		Table: beside(own, f.sampling()...), Parts: []table.Section{{Name: "null", Table: table.Record(exact...)}},
	}}
	n.People.Table = beside(size, f.sampling()...)
	if f.Graphs == 0 {
		n.Brief = n.Row
		n.People.Parts = []table.Section{{Name: f.Fitted.Label, Shape: table.List, Table: withExact(f.quantityTable(&f.Fitted, f.Quantities), "quantity", "observed")}}
		return n
	}
	for _, null := range f.Nulls() {
		f.addNull(&n, null)
	}
	f.addVerdicts(&n, size)
	return n
}

func (f *Fit) addNull(n *Network, null *fit.Null) {
	all, nulls := f.quantityTable(null, f.Quantities), &n.Scripts.Parts[0]
	nulls.Parts = append(nulls.Parts, table.Section{Name: null.Name, Shape: table.Keyed, Table: all.Pick(append([]string{"quantity"}, testTable().Names()...)...)})
	shown := table.Section{Name: null.Label + ", which tests nothing", Shape: table.List, Table: withExact(all, "quantity", "observed", "mean", "std")}
	prefix, keys := "_"+null.Name+"_", []string{"mean", "std"}
	if null.CanTest {
		shown.Name, shown.Table = null.Label, f.quantityTable(null, f.tested()).Pick(append([]string{"quantity"}, testBrief...)...)
		prefix, keys = "_", testInRow
	}
	n.People.Parts = append(n.People.Parts, shown)
	for _, quantity := range f.tested() {
		n.Row = beside(n.Row, prefixed(quantity.Name+prefix, testTable(null.Tests[quantity.Name]).Pick(keys...).Columns...)...)
	}
}

// addVerdicts gives people the answer: in words, and beside each value in the row of the file.
func (f *Fit) addVerdicts(n *Network, size table.Table) {
	n.Brief = size
	having := map[fit.Verdict][]string{}
	for _, quantity := range f.tested() {
		test := f.Swaps.Tests[quantity.Name]
		having[test.Verdict] = append(having[test.Verdict], quantity.Name)
		n.Brief = beside(n.Brief, table.Word(quantity.Name, table.Round(test.Observed, 3)+" "+string(test.Verdict)))
	}
	sentence, enough := against(f.Graphs)
	if n.People.Lead, n.Key = []string{sentence}, []string{sentence}; !enough {
		return
	}
	n.Key = []string{
		fmt.Sprintf("Each value, and its verdict against graphs with exactly the same degrees, two-sided at %g%%.", 100*fit.Level),
		fmt.Sprintf("The seed is %d. CSV and JSON have the means, z and p.", f.Seed),
	}
	for _, verdict := range []fit.Verdict{fit.Higher, fit.Lower, fit.Typical, fit.NoVerdict} {
		if having[verdict] != nil {
			n.People.Lead = append(n.People.Lead, fmt.Sprintf("  %s: %s", cmp.Or(verdict, "undefined"), strings.Join(having[verdict], ", ")))
		}
	}
	if f.Nodes != nil {
		f.addNodes(&n.Views)
	}
}

// addNodes tells how many nodes stand out, and shows those that are the most triangles off.
func (f *Fit) addNodes(v *Views) {
	counts := census(f.Nodes)
	section := table.Section{Name: "per_node", Table: table.Record()}
	for _, verdict := range []fit.Verdict{fit.Higher, fit.Lower, fit.Typical} {
		section.Table = beside(section.Table, table.Int(string(verdict), int64(counts[verdict])))
	}
	v.Scripts.Parts = append(v.Scripts.Parts, section)
	v.People.Lead = append(v.People.Lead, familySentence(f.Nodes, "node", "triangles"))
	var unusual []int
	for v, m := range f.Nodes {
		if m.Verdict != fit.Typical {
			unusual = append(unusual, v)
		}
	}
	gap := func(v int) float64 { return math.Abs(f.Nodes[v].Observed - f.Nodes[v].Mean) }
	slices.SortStableFunc(unusual, func(u, v int) int { return cmp.Compare(gap(v), gap(u)) })
	v.People.Parts = append(v.People.Parts, table.Section{
		Name: "nodes that stand out", Shape: table.List, Shown: 10, Rest: "the file of --per-node has every node",
		Table: rowsOf(f.PerNode(), unusual).Pick("node", "degree", "triangles", "mean", "std", "z", "p_corrected", "verdict"),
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
