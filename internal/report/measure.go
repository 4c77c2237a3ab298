package report

import (
	"slices"

	"github.com/ergmsim/ergmsim/fit"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/observable"
)

// Measured is a graph with its nodes' labels.
type Measured struct {
	*observable.Graph
	Labels   graphio.Labels
	Energies []float64     // of a drawn graph, rising
	Linking  model.Linking // under which it was drawn
	NoTheory bool          // it has two modes, or is only a part of what was drawn
}

// PerNode has a row for each node.
func (m Measured) PerNode() table.Table {
	counts := m.Counts()
	t := table.Table{Rows: m.Nodes(), Columns: []table.Column{
		table.Texts("node", func(v int) string { return m.Labels.Label(graph.Node(v)) }),
		table.Ints("degree", func(v int) int64 { return int64(counts.Degree[v]) }),
		table.Ints("triangles", func(v int) int64 { return counts.Triangles[v] }),
		table.Floats("c", counts.Local),
	}}
	if m.Energies != nil {
		t.Columns = slices.Insert(t.Columns, 1, table.Floats("energy", func(v int) float64 { return m.Energies[v] }))
	}
	return t
}

// PerDegree has a row for each degree that occurs: its share of the nodes, c(k) and knn(k).
func (m Measured) PerDegree() table.Table {
	t := fit.TotalsOf(m.Graph)
	return where(table.Table{Rows: len(t.Groups), Columns: []table.Column{
		table.Ints("degree", func(k int) int64 { return int64(k) }),
		table.Ints("nodes", func(k int) int64 { return t.Groups[k].Nodes }),
		table.Floats("share", func(k int) float64 { return float64(t.Groups[k].Nodes) / float64(m.Nodes()) }),
		table.Floats("c", func(k int) float64 { return t.Groups[k].Clustering() }),
		table.Floats("knn", func(k int) float64 { return float64(t.Neighbours[k]) / float64(int64(k)*t.Groups[k].Nodes) }),
	}}, func(k int) bool { return t.Groups[k].Nodes > 0 })
}
