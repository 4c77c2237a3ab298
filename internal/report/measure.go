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
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/observable"
	"github.com/ergmsim/ergmsim/plots"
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

// degreeSums adds up the nodes of some degrees.
type degreeSums struct {
	nodes, centres float64 // all, and those of degree 2 or more
	c              float64 // Σ c_i over the centres
	linked, knn    float64 // those with edges, and the sum of their neighbours' mean degrees
}

func (s *degreeSums) add(degree int, nodes, c, knn float64) {
	if s.nodes += nodes; degree >= 1 && nodes > 0 {
		s.linked, s.knn = s.linked+nodes, s.knn+nodes*knn
	}
	if degree >= 2 && nodes > 0 {
		s.centres, s.c = s.centres+nodes, s.c+nodes*c
	}
}

// knn returns the mean degree of the neighbours of the nodes of each degree.
func (m Measured) knn() func(degree int) float64 {
	groups, sums := m.ByDegree(), m.NeighbourDegrees()
	return func(k int) float64 { return float64(sums[k]) / float64(int64(k)*groups[k].Nodes) }
}

// PerDegree has a row for each degree that occurs: its share of the nodes, c(k) and knn(k).
func (m Measured) PerDegree() table.Table {
	groups := m.ByDegree()
	return where(table.Table{Rows: len(groups), Columns: []table.Column{
		table.Ints("degree", func(k int) int64 { return int64(k) }),
		table.Ints("nodes", func(k int) int64 { return groups[k].Nodes }),
		table.Floats("share", func(k int) float64 { return float64(groups[k].Nodes) / float64(m.Nodes()) }),
		table.Floats("c", func(k int) float64 { return groups[k].Clustering() }),
		table.Floats("knn", m.knn()),
	}}, func(k int) bool { return groups[k].Nodes > 0 })
}

// degreeBins lists the least degree of each bin, and one more that ends the last.
type degreeBins []int

// newDegreeBins covers the degrees from the least above 0 to the largest. A bin is about a third wider than the last.
func newDegreeBins(groups []metrics.Group) (bins degreeBins) {
	k := 1
	for k < len(groups) && groups[k].Nodes == 0 {
		k++
	}
	for ; k < len(groups); k += max(1, k/3) {
		bins = append(bins, k)
	}
	return append(bins, len(groups))
}

// columns returns P(k), c(k) and knn(k) from the sums of each bin, in a graph of so many nodes.
func (bins degreeBins) columns(sums []degreeSums, nodes int) []table.Column {
	return []table.Column{
		table.Floats("share", func(i int) float64 { return sums[i].nodes / float64(nodes) / float64(bins[i+1]-bins[i]) }),
		table.Floats("c", func(i int) float64 { return sums[i].c / sums[i].centres }),
		table.Floats("knn", func(i int) float64 { return sums[i].knn / sums[i].linked }),
	}
}

// binned is PerDegree in logarithmic bins. The share is that of one degree.
func (m Measured) binned(bins degreeBins) table.Table {
	groups, knn, sums := m.ByDegree(), m.knn(), make([]degreeSums, len(bins)-1)
	for i := range sums {
		for k := bins[i]; k < bins[i+1]; k++ {
			sums[i].add(k, float64(groups[k].Nodes), groups[k].Clustering(), knn(k))
		}
	}
	return beside(table.Table{Rows: len(sums), Columns: []table.Column{
		table.Floats("degree", func(i int) float64 { return math.Sqrt(float64(bins[i]) * float64(bins[i+1]-1)) }),
		table.Ints("degree_from", func(i int) int64 { return int64(bins[i]) }),
		table.Ints("degree_to", func(i int) int64 { return int64(bins[i+1] - 1) }),
		table.Ints("nodes", func(i int) int64 { return int64(sums[i].nodes) }),
	}}, bins.columns(sums, m.Nodes())...)
}

const energyBands = 40

// perEnergy has a row for each band of energy, with its pooled triangles over wedges.
func (m Measured) perEnergy(bands metrics.Bands) table.Table {
	groups := m.Counts().ByEnergy(m.Energies, bands)
	return table.Table{Rows: len(groups), Columns: []table.Column{
		table.Floats("energy", func(i int) float64 { return (bands.Edge(i) + bands.Edge(i+1)) / 2 }),
		table.Floats("energy_from", bands.Edge),
		table.Floats("energy_to", func(i int) float64 { return bands.Edge(i + 1) }),
		table.Ints("nodes", func(i int) int64 { return groups[i].Nodes }),
		table.Floats("c", func(i int) float64 { return groups[i].Clustering() }),
	}}
}

// Plots returns P(k), c(k), knn(k) and, for a drawn graph, c(ε), with their data.
func (m Measured) Plots(threads budget.Threads) ([]output.File, error) {
	bins := newDegreeBins(m.ByDegree())
	degrees, k := m.binned(bins), plots.Axis{Label: "k", Log: true}
	figure := func(t table.Table, x, y string, xAxis, yAxis plots.Axis) *plots.Figure {
		series := []plots.Series{{Label: "this graph", Mark: plots.Points, X: t.Numbers(x), Y: t.Numbers(y)}}
		return &plots.Figure{Panel: plots.Panel{X: xAxis, Y: yAxis, Series: series}}
	}
	files := slices.Concat([]output.File{m.PerDegree().File("degrees.csv", threads), degrees.File("degree_bins.csv", threads)},
		chart.Files("degrees", figure(degrees, "degree", "share", k, plots.Axis{Label: "P(k)", Log: true}), plots.Formats),
		chart.Files("c_vs_degree", figure(degrees, "degree", "c", k, clusteringAxis("c(k)", degrees.Numbers("c"))), plots.Formats),
		chart.Files("knn_vs_degree", figure(degrees, "degree", "knn", k, plots.Axis{Label: "k_{nn}(k)", Log: true}), plots.Formats))
	if m.Energies == nil {
		return files, nil
	}
	bands := m.perEnergy(metrics.Bands{From: m.Energies[0], To: m.Energies[len(m.Energies)-1], Count: energyBands})
	byEnergy := figure(bands, "energy", "c", plots.Axis{Label: "ε"}, clusteringAxis("c(ε)", bands.Numbers("c")))
	return slices.Concat(files, []output.File{bands.File("c_vs_energy.csv", threads)}, chart.Files("c_vs_energy", byEnergy, plots.Formats)), nil
}
