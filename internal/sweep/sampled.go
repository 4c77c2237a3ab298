package sweep

import (
	"fmt"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/observable"
	"gonum.org/v1/gonum/floats"
)

const (
	// SampledPrefix begins the name of a quantity's column from the graphs.
	SampledPrefix = "sampled_"
	methodName    = "method"
)

// sampled is a value that comes from a point's graphs, at each place of an axis.
type sampled struct {
	along    observable.Axis
	request  *observable.Observable // whose terms it reads, if any
	estimate func(e *Estimator, k int) observable.Estimate
	bare     bool // it has no column for its error
}

type cell struct{ value, stderr float64 }

// sampledColumns returns the columns that come from graphs drawn by any of the methods.
func (s *Sweep) sampledColumns(methods []*observable.Method) []*column {
	columns := []*column{
		{name: "graphs", label: "graphs", needs: Graphs, cells: func(*results) table.Column { return table.Int("", int64(s.config.Sampling.Graphs)) }},
		{name: methodName, needs: Graphs | Nodes | Work, cells: func(r *results) table.Column {
			return table.Texts("", func(row int) string { return s.draws[row/s.rowsPerPoint()][0].Method.Name })
		}},
	}
	add := func(name, label string, shown bool, from *sampled) {
		value := &column{name: name, label: label, needs: Nodes | Graphs | Work | axisNeeds[from.along], sampled: from}
		if !shown {
			value.withheld = fmt.Sprintf("method = %q does not show it", methods[0].Name)
		}
		value.cells = from.cells(func(c cell) float64 { return c.value })
		if columns = append(columns, value); !from.bare {
			columns = append(columns, &column{
				name: name + chart.ErrorSuffix, label: "error of " + label, needs: value.needs, withheld: value.withheld, uses: []*column{value},
				cells: from.cells(func(c cell) float64 { return c.stderr }),
			})
		}
	}
	for _, o := range observable.All {
		if o.Terms != nil {
			shown := slices.ContainsFunc(methods, (&Request{Observable: o}).ShownBy)
			add(SampledPrefix+o.Name, "sampled "+o.Label, shown, &sampled{
				along: o.Along, request: o, estimate: func(e *Estimator, k int) observable.Estimate { return e.Honest(s.Request(o), k) },
			})
		}
	}
	plain := slices.Contains(methods, observable.Plain)
	ownC2 := func(e *Estimator, d *Draw) func(int) float64 { return d.own(e.values, observable.C2) }
	add("graph_C2_mean", "mean C_2 of a graph", plain, s.overGraphs(ownC2, s.mean))
	medians := s.overGraphs(ownC2, median)
	medians.bare = true
	add("graph_C2_median", "median C_2 of a graph", plain, medians)
	for _, name := range s.scoreNames() {
		add(name, chart.Label(name), plain, s.overGraphs(func(e *Estimator, d *Draw) func(int) float64 { return e.values[d.series].Field(name).At }, s.mean))
	}
	return columns
}

func (from *sampled) cells(pick func(cell) float64) func(*results) table.Column {
	return func(r *results) table.Column {
		cells, locate, places := r.sampled[from], r.locate(from.along), r.Places(from.along)
		return table.Floats("", func(row int) float64 { i, k := locate(row); return pick(cells[i*places+k]) })
	}
}

// overGraphs reduces a value of each plain graph.
func (s *Sweep) overGraphs(value func(*Estimator, *Draw) func(graph int) float64, reduce func(*Estimator, []float64) observable.Estimate) *sampled {
	return &sampled{estimate: func(e *Estimator, _ int) observable.Estimate {
		if e.Plain() == nil {
			return missing
		}
		values, of := make([]float64, s.config.Sampling.Graphs), value(e, e.Plain())
		for graph := range values {
			values[graph] = of(graph)
		}
		return reduce(e, metrics.Defined(values))
	}}
}

// mean trusts the sample's own spread for a share. What can exceed 1 grows with the hubs, as the edges do.
func (s *Sweep) mean(e *Estimator, values []float64) observable.Estimate {
	estimate := observable.Mean(values)
	if floats.Norm(values, math.Inf(1)) > 1 {
		estimate.Outlook = e.Outlook(e.Plain(), s.Request(observable.Edges), 0)
	}
	return estimate.Honest(math.NaN())
}

func median(_ *Estimator, values []float64) observable.Estimate {
	if len(values) == 0 {
		return missing
	}
	slices.Sort(values)
	return observable.Estimate{Value: (values[(len(values)-1)/2] + values[len(values)/2]) / 2}
}

// estimate fills the sampled columns, and shows each point to visit too.
func (r *results) estimate(visit func(*Estimator) error) error {
	for _, c := range r.columns.chosen {
		if c.sampled != nil {
			r.sampled[c.sampled] = make([]cell, r.Points()*r.Places(c.sampled.along))
		}
	}
	return r.eachPoint(r.values, func(e *Estimator) error {
		for from, cells := range r.sampled {
			for k, places := 0, r.Places(from.along); k < places; k++ {
				estimate := from.estimate(e, k)
				cells[e.Index*places+k] = cell{estimate.Value, estimate.Stderr}
			}
		}
		return visit(e)
	})
}

// withoutErrors says how many sampled values have no honest error, if any has none.
func (r *results) withoutErrors() []string {
	var values, withheld int
	for _, cells := range r.sampled {
		for _, c := range cells {
			if !math.IsNaN(c.value) {
				if values++; math.IsNaN(c.stderr) {
					withheld++
				}
			}
		}
	}
	if withheld == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%d of the %d sampled values in %s.csv have no standard error, and are drawn hollow: there were under %d graphs, or they hold "+
		"too few of the hubs or triangles that carry the value. More graphs, or ego graphs, would give one", withheld, values, ResultsName, observable.LeastGraphs)}
}
