// Package report lays out what measure, sample, score and fit find, as tables and figures.
package report

import (
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/plots"
)

// Summaries returns the figures of measured graphs, from nodes to C2.
func Summaries(summary func(row int) metrics.Summary) []table.Column {
	return []table.Column{
		table.Ints("nodes", func(row int) int64 { return summary(row).Nodes }),
		table.Ints("edges", func(row int) int64 { return summary(row).Edges }),
		table.Ints("triangles", func(row int) int64 { return summary(row).Triangles }),
		table.Ints("wedges", func(row int) int64 { return summary(row).Wedges }),
		table.Floats("C1", func(row int) float64 { return summary(row).C1() }),
		table.Floats("C1_deg2", func(row int) float64 { return summary(row).C1Deg2() }),
		table.Floats("C2", func(row int) float64 { return summary(row).C2() }),
	}
}

// Summary is Summaries for one graph.
func Summary(s metrics.Summary) []table.Column {
	return Summaries(func(int) metrics.Summary { return s })
}

// Measured is a graph's counts, with its nodes' labels, and their energies if it was drawn.
type Measured struct {
	metrics.Counts
	Labels   graphio.Labels
	Energies []float64 // rising
}

// PerNode has a row for each node.
func (m Measured) PerNode() table.Table {
	t := table.Table{Rows: len(m.Degree), Columns: []table.Column{
		table.Texts("node", func(v int) string { return m.Labels.Label(graph.Node(v)) }),
		table.Ints("degree", func(v int) int64 { return int64(m.Degree[v]) }),
		table.Ints("triangles", func(v int) int64 { return m.Triangles[v] }),
		table.Floats("c", m.Local),
	}}
	if m.Energies != nil {
		t.Columns = slices.Insert(t.Columns, 1, table.Floats("energy", func(v int) float64 { return m.Energies[v] }))
	}
	return t
}

// PerDegree has a row for each degree that occurs: its share of the nodes, and c(k).
func (m Measured) PerDegree() table.Table {
	groups := m.ByDegree()
	var degrees []int
	for k, group := range groups {
		if group.Nodes > 0 {
			degrees = append(degrees, k)
		}
	}
	return table.Table{Columns: []table.Column{
		table.Ints("degree", func(k int) int64 { return int64(k) }),
		table.Ints("nodes", func(k int) int64 { return groups[k].Nodes }),
		table.Floats("share", func(k int) float64 { return float64(groups[k].Nodes) / float64(len(m.Degree)) }),
		table.Floats("c", func(k int) float64 { return groups[k].Clustering() }),
	}}.Through(len(degrees), func(row int) int { return degrees[row] })
}

const energyBands = 40

// perEnergy has a row for each band of energy, with its pooled triangles over wedges.
func (m Measured) perEnergy() table.Table {
	bands := metrics.Bands{From: m.Energies[0], To: m.Energies[len(m.Energies)-1], Count: energyBands}
	groups := m.ByEnergy(m.Energies, bands)
	return table.Table{Rows: len(groups), Columns: []table.Column{
		table.Floats("energy", func(i int) float64 { return (bands.Edge(i) + bands.Edge(i+1)) / 2 }),
		table.Floats("energy_from", bands.Edge),
		table.Floats("energy_to", func(i int) float64 { return bands.Edge(i + 1) }),
		table.Ints("nodes", func(i int) int64 { return groups[i].Nodes }),
		table.Floats("c", func(i int) float64 { return groups[i].Clustering() }),
	}}
}

// Plots returns the degree distribution, c(k) and, for a drawn graph, c(ε), with
// their data. The last shows the model's curve too, if theory is not nil.
func (m Measured) Plots(theory func(energy float64) float64, threads budget.Threads) []output.File {
	points := func(t table.Table, x, y string, xAxis, yAxis plots.Axis) *plots.Figure {
		return &plots.Figure{Panel: plots.Panel{X: xAxis, Y: yAxis, Series: []plots.Series{{Mark: plots.Points, X: t.Numbers(x), Y: t.Numbers(y)}}}}
	}
	degrees, k := m.PerDegree(), plots.Axis{Label: "k", Log: true}
	files := slices.Concat([]output.File{degrees.File("degrees.csv", threads)},
		chart.Files("degrees", points(degrees, "degree", "share", k, plots.Axis{Label: "P(k)", Log: true}), plots.Formats),
		chart.Files("c_vs_degree", points(degrees, "degree", "c", k, clusteringAxis("c(k)", degrees.Numbers("c"))), plots.Formats))
	if m.Energies == nil {
		return files
	}
	bands := m.perEnergy()
	figure := points(bands, "energy", "c", plots.Axis{Label: chart.Label("energy")}, clusteringAxis(chart.Label("c"), bands.Numbers("c")))
	if theory != nil {
		curve := plots.Series{Label: "theory", X: bands.Numbers("energy")}
		for _, energy := range curve.X {
			curve.Y = append(curve.Y, theory(energy))
		}
		figure.Series[0].Label = "this graph"
		figure.Series = append(figure.Series, curve)
	}
	return slices.Concat(files, []output.File{bands.File("c_vs_energy.csv", threads)}, chart.Files("c_vs_energy", figure, plots.Formats))
}

// clusteringAxis is logarithmic unless that would hide the zeros that most of the values are.
func clusteringAxis(label string, values []float64) plots.Axis {
	balance := 0
	for _, c := range values {
		if c > 0 {
			balance++
		} else if !math.IsNaN(c) {
			balance--
		}
	}
	return plots.Axis{Label: label, Log: balance > 0}
}
