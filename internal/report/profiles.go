package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/fit"
	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/plots"
)

// degreeBins lists the least degree of each bin, and one more that ends the last.
type degreeBins []int

// newDegreeBins covers the degrees from the least above 0 to the largest. A bin is about a third wider than the last.
func newDegreeBins(groups []metrics.Group) degreeBins {
	k := 1
	for k < len(groups) && groups[k].Nodes == 0 {
		k++
	}
	bins := degreeBins{k}
	for k < len(groups) {
		k += max(1, k/3)
		bins = append(bins, k)
	}
	return bins
}

// table has a row for each bin, over the nodes of all graphs. Its share is that of one degree, and c and knn are means over the nodes.
func (bins degreeBins) table(t fit.DegreeTotals, nodes int) table.Table {
	sums := make([]struct{ nodes, c, knn float64 }, len(bins)-1)
	for i := range sums {
		for k := bins[i]; k < min(bins[i+1], len(t.Groups)); k++ {
			if n := float64(t.Groups[k].Nodes); n > 0 {
				sums[i].nodes += n
				sums[i].c += n * t.Groups[k].Clustering() // undefined at degree 1, which has a bin of its own
				sums[i].knn += float64(t.Neighbours[k]) / float64(k)
			}
		}
	}
	return table.Table{Rows: len(sums), Columns: []table.Column{
		table.Floats("degree", func(i int) float64 { return math.Sqrt(float64(bins[i]) * float64(bins[i+1]-1)) }),
		table.Ints("degree_from", func(i int) int64 { return int64(bins[i]) }),
		table.Ints("degree_to", func(i int) int64 { return int64(bins[i+1] - 1) }),
		table.Ints("nodes", func(i int) int64 { return int64(sums[i].nodes) }),
		table.Floats("share", func(i int) float64 {
			return sums[i].nodes / (float64(nodes) * float64(t.Graphs) * float64(bins[i+1]-bins[i]))
		}),
		table.Floats("c", func(i int) float64 { return sums[i].c / sums[i].nodes }),
		table.Floats("knn", func(i int) float64 { return sums[i].knn / sums[i].nodes }),
	}}
}

// profile is a table of a graph's values along one column, beside what is expected of them, if anything.
type profile struct {
	table.Table
	along    string
	axis     plots.Axis
	expected string // names the columns expected_… in a legend
}

func (m Measured) byDegree(threads budget.Threads) (profile, error) {
	bins := newDegreeBins(m.ByDegree())
	p := profile{Table: bins.table(fit.TotalsOf(m.Graph), m.Nodes()), along: "degree", axis: plots.Axis{Label: "k", Log: true}}
	if m.NoTheory {
		return p, nil
	}
	linking, energies, source := m.Linking, m.Energies, "expected of its energies"
	if energies == nil {
		fitted, err := fit.Energies(m.Counts().Degree, threads)
		if err != nil {
			return p, nil //nolint:nilerr // degrees that have no fit still have their plots
		}
		linking, energies, source = fit.Linking, fitted.Energies, "fitted model"
	}
	totals, err := fit.ExpectedByDegree(m.Graph.Graph, linking, energies, threads)
	p.Table = beside(p.Table, prefixed("expected_", bins.table(totals, m.Nodes()).Pick("share", "c", "knn").Columns...)...)
	p.expected = fmt.Sprintf("%s (%d graphs)", source, totals.Graphs)
	return p, err
}

// byEnergy has a row for each band of energy, with its pooled triangles over wedges.
func (m Measured) byEnergy(threads budget.Threads) (profile, error) {
	bands := metrics.Bands{From: m.Energies[0], To: m.Energies[len(m.Energies)-1], Count: 40}
	groups := m.Counts().ByEnergy(m.Energies, bands)
	p := profile{along: "energy", axis: plots.Axis{Label: "ε"}, Table: table.Table{Rows: len(groups), Columns: []table.Column{
		table.Floats("energy", func(i int) float64 { return bands.Edge(i)/2 + bands.Edge(i+1)/2 }),
		table.Floats("energy_from", bands.Edge),
		table.Floats("energy_to", func(i int) float64 { return bands.Edge(i + 1) }),
		table.Ints("nodes", func(i int) int64 { return groups[i].Nodes }),
		table.Floats("c", func(i int) float64 { return groups[i].Clustering() }),
	}}}
	if m.NoTheory {
		return p, nil
	}
	expected, err := fit.ExpectedByEnergy(m.Linking, m.Energies, bands, threads)
	p.Table, p.expected = beside(p.Table, table.Floats("expected_c", func(i int) float64 { return expected[i] })), "theory of its energies"
	return p, err
}

// figure draws a column as points, and what is expected as a line that passes over the rows in which it is undefined.
func (p profile) figure(column string, axis plots.Axis) *plots.Figure {
	figure := &plots.Figure{Panel: plots.Panel{X: p.axis, Y: axis, Series: []plots.Series{{Mark: plots.Points, X: p.Numbers(p.along), Y: p.Numbers(column)}}}}
	if p.expected != "" {
		expected := p.Numbers("expected_" + column)
		held := where(p.Table, func(row int) bool { return !math.IsNaN(expected[row]) })
		figure.Series[0].Label = "this graph"
		figure.Series = append(figure.Series, plots.Series{Label: p.expected, X: held.Numbers(p.along), Y: held.Numbers("expected_" + column)})
	}
	return figure
}

// Plots returns P(k), c(k), knn(k) and, for a drawn graph, c(ε), with their data.
func (m Measured) Plots(threads budget.Threads) ([]output.File, error) {
	degrees, err := m.byDegree(threads)
	if err != nil {
		return nil, err
	}
	files := slices.Concat([]output.File{m.PerDegree().File("degrees.csv", threads), degrees.File("degree_bins.csv", threads)},
		chart.Files("degrees", degrees.figure("share", plots.Axis{Label: "P(k)", Log: true}), plots.Formats),
		chart.Files("c_vs_degree", degrees.figure("c", clusteringAxis("c(k)", degrees.Numbers("c"))), plots.Formats),
		chart.Files("knn_vs_degree", degrees.figure("knn", plots.Axis{Label: "k_{nn}(k)", Log: true}), plots.Formats))
	if m.Energies == nil {
		return files, nil
	}
	bands, err := m.byEnergy(threads)
	if err != nil {
		return nil, err
	}
	return slices.Concat(files, []output.File{bands.File("c_vs_energy.csv", threads)},
		chart.Files("c_vs_energy", bands.figure("c", clusteringAxis("c(ε)", bands.Numbers("c"))), plots.Formats)), nil
}
