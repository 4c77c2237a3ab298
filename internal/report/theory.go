package report

import (
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/observable"
)

// Theory sorts the columns of a sweep of one point, with so many energies and degrees, into sections.
func Theory(t table.Table, energies, degrees int) table.Report {
	rest := t.Columns
	// take makes a section of the columns that are left and belong to it, and drops a prefix from their names.
	take := func(name, prefix string, shape table.Shape, rows, stride int, belongs func(name string) bool) table.Section {
		var taken table.Table
		for _, column := range rest {
			if belongs(column.Name) {
				column.Name = strings.TrimPrefix(column.Name, prefix)
				taken.Columns = append(taken.Columns, column)
			}
		}
		rest = slices.DeleteFunc(slices.Clone(rest), func(column table.Column) bool { return belongs(column.Name) })
		return table.Section{Name: name, Shape: shape, Shown: rows, Table: taken.Through(rows, func(row int) int { return row * stride })}
	}
	along := func(axis observable.Axis) func(string) bool {
		return func(name string) bool {
			return name == string(axis) || observable.Find(name) != nil && observable.Find(name).Along == axis
		}
	}
	take("", "", table.List, 0, 0, func(name string) bool { return name == "energy_fraction" })
	parts := []table.Section{
		take("local", "local_", table.List, energies, max(degrees, 1), along(observable.Energy)),
		take("by_degree", "degree_", table.List, degrees, 1, along(observable.Degree)),
		take("limit", "limit_", table.Single, 1, 0, func(name string) bool { return strings.HasPrefix(name, "limit_") || strings.HasPrefix(name, "paper_") }),
		take("expected", "expected_", table.Single, 1, 0, func(name string) bool { return strings.HasPrefix(name, "expected_") || name == "nodes" }),
	}
	top := take("", "", table.Single, 1, 0, func(string) bool { return true })
	top.Parts = slices.DeleteFunc(parts, func(s table.Section) bool { return s.Table.Columns == nil && s.Name != "local" })
	return table.Report{Section: top, Flat: t}
}

// Sums lays out what is expected of nodes of given energies, in all and one by one.
func Sums(l model.Linking, given graphio.Energies, sums integrate.Sums, reading table.Section) table.Report {
	nodes := len(given.Values)
	totals := table.Record(
		table.Float("mu", l.Mu), table.Float("T", l.T), table.Int("nodes", int64(nodes)),
		table.Float("kappa", sums.MeanDegree()/float64(nodes-1)), table.Float("mean_degree", sums.MeanDegree()),
		table.Float("triangles", sums.TotalTriangles()), table.Float("wedges", sums.TotalWedges()), table.Float("C1", sums.C1()), table.Float("C2", sums.C2()))
	each := table.Table{Rows: nodes, Columns: []table.Column{
		table.Texts("node", func(v int) string { return given.Labels.Label(graph.Node(v)) }),
		table.Floats("energy", func(v int) float64 { return given.Values[v] }),
		table.Floats("degree", func(v int) float64 { return sums.Degree[v] }),
		table.Floats("c", sums.Local),
	}}
	return table.Report{
		Section: table.Section{Table: totals, Parts: []table.Section{{Name: "local", Shape: table.List, Table: each, Shown: 10}, reading}},
		Flat:    table.Table{Rows: nodes, Columns: slices.Concat(totals.Columns, each.Columns)},
	}
}
