package check

import (
	"math"

	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/observable"
)

func (k *Check) rowTable(rows []row) table.Table {
	t := k.PointTable(len(rows), func(i int) int { return rows[i].point })
	along := func(axis observable.Axis, end func(row) float64) func(int) float64 {
		return func(i int) float64 {
			if rows[i].request.Along != axis {
				return math.NaN()
			}
			return end(rows[i])
		}
	}
	t.Columns = append(t.Columns,
		table.Texts("quantity", func(i int) string { return rows[i].request.Name }),
		table.Texts("method", func(i int) string { return rows[i].method() }),
		table.Texts("against", func(i int) string {
			if rows[i].claim == nil {
				return "exact"
			}
			return rows[i].claim.name
		}),
		table.Floats("theory", func(i int) float64 { return rows[i].theory }),
		table.Floats("sampled", func(i int) float64 { return rows[i].Value }),
		table.Floats("stderr", func(i int) float64 { return rows[i].Honest(rows[i].exact).Stderr }),
		table.Texts("verdict", func(i int) string { return string(rows[i].verdict) }),
		table.Floats("energy_from", along(observable.Energy, func(r row) float64 {
			from, _ := k.Point(r.point).Model().Range()
			return max(r.at.From, from)
		})),
		table.Floats("energy_to", along(observable.Energy, func(r row) float64 { return r.at.To })),
		table.Floats("continuum", func(i int) float64 { return rows[i].continuum }),
		table.Floats("limit", func(i int) float64 { return rows[i].limit }),
		table.Floats("paper", func(i int) float64 { return rows[i].paper }),
		table.Ints("graphs", func(i int) int64 { return int64(rows[i].Graphs) * int64(rows[i].BatchSize) }),
		table.Ints("graph_nodes", func(i int) int64 {
			if rows[i].draw == nil {
				return 0
			}
			return rows[i].draw.Describe().Nodes
		}),
		table.Texts("note", func(i int) string { return rows[i].note }),
	)
	if k.Places(observable.Degree) > 0 {
		t.Columns = append(t.Columns, table.Floats("degree", along(observable.Degree, func(r row) float64 { return r.at.From })))
	}
	return t
}

func (k *Check) degreeTable(results []result) table.Table {
	var rows []row
	for _, point := range results {
		rows = append(rows, point.bins...)
	}
	t := k.PointTable(len(rows), func(i int) int { return rows[i].point })
	t.Columns = append(t.Columns,
		table.Ints("degree_from", func(i int) int64 { return int64(rows[i].at.From) }),
		table.Ints("degree_to", func(i int) int64 { return int64(rows[i].at.To) }),
		table.Floats("theory", func(i int) float64 { return rows[i].theory }),
		table.Floats("sampled", func(i int) float64 { return rows[i].Value }),
		table.Floats("stderr", func(i int) float64 { return rows[i].Stderr }),
	)
	return t
}
