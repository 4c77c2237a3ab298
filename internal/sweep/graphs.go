package sweep

import (
	"slices"

	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/observable"
)

// plainDraws returns the plain graphs of all points that have any.
func (s *Sweep) plainDraws() []*Draw {
	return slices.DeleteFunc(slices.Clone(s.series), func(d *Draw) bool { return d.Method != observable.Plain })
}

// graphTable has a row for each plain graph.
func (r *results) graphTable(seed uint64) table.Table {
	draws, count := r.plainDraws(), r.config.Sampling.Graphs
	t := r.PointTable(len(draws)*count, func(row int) int { return draws[row/count].point })
	t.Columns = append(t.Columns,
		table.Ints("graph", func(row int) int64 { return int64(row%count + 1) }),
		table.Ints("seed", func(row int) int64 { return int64(draws[row/count].seeds(seed, row%count)) }))
	add := func(name string, whole bool, of func(*Draw) func(graph int) float64) {
		each := make([]func(int) float64, len(draws))
		for i, d := range draws {
			each[i] = of(d)
		}
		column := table.Floats(name, func(row int) float64 { return each[row/count](row % count) })
		if whole {
			column = table.Ints(name, func(row int) int64 { return int64(each[row/count](row % count)) })
		}
		t.Columns = append(t.Columns, column)
	}
	for _, o := range observable.OfGraphs {
		if slices.ContainsFunc(r.requests, func(q *Request) bool { return q.Observable == o }) {
			add(o.Name, o.Whole, func(d *Draw) func(int) float64 { return d.own(r.values, o) })
		}
	}
	for _, name := range r.scoreNames() {
		add(name, false, func(d *Draw) func(int) float64 { return r.values[d.series].Field(name).At })
	}
	return t
}

// PointTable returns the columns gamma, Tc, mu, T and nodes, for rows that each belong to a point.
func (s *Sweep) PointTable(rows int, point func(row int) int) table.Table {
	return s.Known().Pick("gamma", "Tc", "mu", "T", "nodes").Through(rows, func(row int) int { return s.Row(point(row), "", 0) })
}
