// Package check is a sweep with verdicts: it sets sampled graphs against the
// finite-N theory, and at T = 0 against the paper's asymptotes. docs/check.md
// explains the rules.
package check

import (
	"fmt"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/sweep"
	"github.com/ergmsim/ergmsim/plots"
	"github.com/ergmsim/ergmsim/sample"
)

const (
	rowsName    = "check"
	degreesName = "degrees"
	maxPoints   = 100_000
)

// Check is a batch.Study. Its series are the sweep's, then the weighted graphs of each point.
type Check struct {
	sweep   *sweep.Sweep
	config  *config.Config
	threads budget.Threads
	points  []point
	plotted int // the place among the temperatures of the plots against N, ε and k
}

// point is what is settled about a grid point before any graph is drawn.
type point struct {
	sweep.Point
	plans    [quantities]plan
	degrees  []int64          // the bounds of the bins
	weighted *sample.Weighted // nil if plain graphs do
	seeds    sweep.Seeds      // of the weighted batches
}

// New checks the config, and chooses each row's method from theory alone.
func New(c *config.Config, o sweep.Options) (*Check, error) {
	if points := c.Model.Points(); points > maxPoints {
		return nil, fmt.Errorf("%s: the grid has %.0f points, and a check may have at most %d", c.Name, points, maxPoints)
	}
	k := &Check{config: c, threads: o.Threads}
	o.Tally = sweep.Tally{Fields: tallyFields, Add: k.tally}
	var err error
	if k.sweep, err = sweep.New(c, o); err != nil {
		return nil, err
	}
	if err := k.plan(); err != nil {
		return nil, fmt.Errorf("%s: %w", c.Name, err)
	}
	return k, nil
}

func (k *Check) plan() error {
	if k.config.Sampling.Graphs < 2 {
		return fmt.Errorf("a check needs graphs: add a table [sampling] with lines such as nodes = 1000 and graphs = 400 (at least 2, and %d for any verdict)", leastGraphs)
	}
	if least := slices.Min(k.sweep.Sizes); least < 3 {
		return fmt.Errorf("nodes = %d: a check needs at least 3, to have wedges", least)
	}
	if wanted := k.config.CheckT; !math.IsNaN(wanted) {
		if k.plotted = slices.IndexFunc(k.sweep.Temperatures, func(t float64) bool { return chart.Same(t, wanted) }); k.plotted < 0 {
			return fmt.Errorf("check.plot_T = %v is not one of the grid's temperatures", wanted)
		}
	}
	if err := sweep.DistinctNames(k.FileNames()); err != nil {
		return err
	}
	k.points = make([]point, k.sweep.Points())
	return k.threads.Try(len(k.points), func(i int) (err error) {
		k.points[i], err = planPoint(k.sweep.Point(i), k.config.Sampling.Graphs)
		return err
	})
}

func planPoint(at sweep.Point, graphs int) (p point, err error) {
	p.Point, p.plans = at, choosePlans(at, graphs)
	if p.degrees, err = degreeBounds(at); err != nil {
		return p, err
	}
	if slices.ContainsFunc(p.plans[:], func(pl plan) bool { return pl.method == weighted }) {
		nodes, _ := weightedBatch(at)
		p.seeds = at.Seeds(WeightedMethod(at))
		p.weighted, err = sample.NewWeighted(at.Params, nodes)
	}
	return p, err
}

// Series lists the work.
func (k *Check) Series() []batch.Series {
	series := k.sweep.Series()
	for _, p := range k.points {
		nodes, graphs := weightedBatch(p.Point)
		s := batch.Series{Name: p.SeriesName(WeightedMethod(p.Point)), Fields: weightedFields, Seconds: float64(graphs) * (2e-6 + 1.5e-8*float64(nodes*nodes))}
		if p.weighted != nil {
			s.Items = k.config.Sampling.Graphs
		}
		series = append(series, s)
	}
	return series
}

// FileNames lists the outputs.
func (k *Check) FileNames() []string {
	names := append([]string{rowsName + ".csv", degreesName + ".csv"}, k.sweep.FileNames()...)
	for _, f := range figures {
		names = append(names, chart.FileNames(f.name, k.config.Formats)...)
	}
	return names
}

// NewWorker returns one thread's worker.
func (k *Check) NewWorker(seed uint64) batch.Worker {
	plain := k.sweep.NewWorker(seed)
	var w weigher
	return func(item *batch.Item) error {
		i := item.Series - 1 - len(k.points)
		if i < 0 {
			return plain(item)
		}
		w.compute(&k.points[i], k.points[i].seeds(seed, item.Number), item)
		return nil
	}
}

// Finish adds the verdicts and their plots to the sweep's outputs.
func (k *Check) Finish(seed uint64, values []batch.Values) (batch.Outcome, error) {
	outcome, err := k.sweep.Finish(seed, values)
	if err != nil {
		return outcome, err
	}
	results := make([]result, len(k.points))
	err = k.threads.Try(len(k.points), func(i int) (err error) {
		results[i], err = k.measure(i, values)
		return err
	})
	if err != nil {
		return outcome, err
	}
	rows := judge(results, k.config.Sampling.Graphs)
	outcome.Table = k.rowTable(rows)
	outcome.Summary, outcome.Disagrees = summarize(rows, k.points)
	outcome.Outputs = append(outcome.Outputs, batch.Output{Name: rowsName, Table: new(outcome.Table)}, batch.Output{Name: degreesName, Table: new(k.degreeTable(results))})
	for _, f := range figures {
		outcome.Outputs = append(outcome.Outputs, batch.Output{Name: f.name, Figure: func() *plots.Figure { return f.draw(k, results) }})
	}
	return outcome, nil
}
