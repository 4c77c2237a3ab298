package sweep

import (
	"slices"
	"sync"

	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/report"
	"github.com/ergmsim/ergmsim/internal/stats"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/metrics"
)

// Pooled is a quantity whose numerator and denominator are each summed over
// graphs. Then the ratio estimates the finite-N expectation; the mean of each
// graph's own ratio does not.
type Pooled struct {
	Name string
	term func(metrics.Summary) (numerator, denominator float64)
}

// The pooled quantities that theory is checked on.
var (
	Kappa = Pooled{"kappa", func(s metrics.Summary) (float64, float64) {
		return 2 * float64(s.Edges), float64(s.Nodes) * float64(s.Nodes-1)
	}}
	C1     = Pooled{"C1", func(s metrics.Summary) (float64, float64) { return s.LocalSum, float64(s.Nodes) }}
	C1Deg2 = Pooled{"C1_deg2", func(s metrics.Summary) (float64, float64) { return s.LocalSum, float64(s.Centres) }}
	C2     = Pooled{"C2", func(s metrics.Summary) (float64, float64) { return 3 * float64(s.Triangles), float64(s.Wedges) }}
)

var allPooled = []Pooled{
	Kappa, C1, C1Deg2, C2,
	{"edges", func(s metrics.Summary) (float64, float64) { return float64(s.Edges), 1 }},
	{"triangles", func(s metrics.Summary) (float64, float64) { return float64(s.Triangles), 1 }},
	{"wedges", func(s metrics.Summary) (float64, float64) { return float64(s.Wedges), 1 }},
}

// Estimate pools the graphs.
func (q Pooled) Estimate(gs *Graphs) stats.Estimate {
	return stats.Ratio(gs.Count, func(g int) (float64, float64) { return q.term(gs.Summary(g)) })
}

// sampledColumns has a row for each point.
func (s *Sweep) sampledColumns(values []batch.Values) []table.Column {
	columns := []table.Column{table.Int("graphs", int64(s.config.Sampling.Graphs))}
	add := func(name string, estimate func(*Graphs) stats.Estimate) {
		all := atEachPoint(s, values, estimate)
		columns = append(columns,
			table.Floats(name, func(i int) float64 { return all()[i].Value }),
			table.Floats(name+chart.ErrorSuffix, func(i int) float64 { return all()[i].Stderr }))
	}
	each := func(gs *Graphs, value func(g int) float64) []float64 {
		list := make([]float64, gs.Count)
		for g := range list {
			list[g] = value(g)
		}
		return list
	}
	ownC2 := func(gs *Graphs) []float64 { return each(gs, func(g int) float64 { return gs.Summary(g).C2() }) }
	for _, q := range allPooled {
		add("sampled_"+q.Name, q.Estimate)
	}
	add("graph_C2_mean", func(gs *Graphs) stats.Estimate { return stats.Mean(ownC2(gs)) })
	medians := atEachPoint(s, values, func(gs *Graphs) float64 { return stats.Median(ownC2(gs)) })
	columns = append(columns, table.Floats("graph_C2_median", func(i int) float64 { return medians()[i] }))
	for _, name := range s.scoreNames() {
		add(name, func(gs *Graphs) stats.Estimate {
			return stats.Mean(each(gs, gs.Field(name).At))
		})
	}
	return columns
}

// atEachPoint reduces the graphs of every point, once and on first use.
func atEachPoint[T float64 | stats.Estimate](s *Sweep, values []batch.Values, reduce func(*Graphs) T) func() []T {
	return sync.OnceValue(func() []T {
		results := make([]T, s.Points())
		for i := range results {
			results[i] = reduce(s.Graphs(values, i))
		}
		return results
	})
}

// graphTable has a row for each graph.
func (s *Sweep) graphTable(seed uint64, values []batch.Values) table.Table {
	count, graphs := s.config.Sampling.Graphs, make([]*Graphs, s.Points())
	for i := range graphs {
		graphs[i] = s.Graphs(values, i)
	}
	points := table.Table{Columns: append(s.PointColumns(), s.NodesColumn())}
	t := points.Through(s.Points()*count, func(row int) int { return row / count })
	t.Columns = slices.Concat(t.Columns, []table.Column{
		table.Ints("graph", func(row int) int64 { return int64(row%count + 1) }),
		table.Ints("seed", func(row int) int64 { return int64(s.seeds[row/count](seed, row%count)) }),
	}, report.Summaries(func(row int) metrics.Summary { return graphs[row/count].Summary(row % count) })[1:])
	for _, name := range s.scoreNames() {
		t.Columns = append(t.Columns, table.Floats(name, func(row int) float64 {
			return graphs[row/count].Field(name).At(row % count)
		}))
	}
	return t
}
