// Package sweep turns a config into a study: theory at each point of a grid,
// graphs at each point if the config asks, and from those the tables and plots.
package sweep

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/plots"
	"github.com/ergmsim/ergmsim/sample"
)

// ResultsName names the main table.
const ResultsName = "results"

const graphsName = "graphs"

// Options is what a sweep takes beside its config.
type Options struct {
	Threads budget.Threads
	Tally   Tally
	// Format1, if set, gives Point.Format1. It is asked once for each point, in the grid's order.
	Format1 func(Point) int
}

// Sweep is a batch.Study. Series 0 is the theory, and series 1+i the graphs of point i.
type Sweep struct {
	*Grid
	config    *config.Config
	threads   budget.Threads
	ensembles []*sample.Ensemble
	seeds     []Seeds
	tally     Tally
	charts    []*chart.Chart
}

// New checks all of a config that can be checked without computing it.
func New(c *config.Config, o Options) (*Sweep, error) {
	s := &Sweep{config: c, threads: o.Threads, tally: o.Tally}
	err := s.plan(o.Format1)
	if err != nil && c.Name != "" {
		err = fmt.Errorf("%s: %w", c.Name, err)
	}
	return s, err
}

func (s *Sweep) plan(format1 func(Point) int) (err error) {
	if s.Grid, err = newGrid(s.config.Model, s.threads); err != nil {
		return err
	}
	if format1 != nil && s.config.Sampling.Graphs > 0 {
		s.format1 = make([]int, s.Points())
		for i := range s.format1 {
			s.format1[i] = format1(s.Point(i))
		}
	}
	if s.config.Sampling.Graphs == 0 && s.config.Sampling.Scores != nil {
		return errors.New("scores need graphs: set graphs above 0 in [sampling]")
	}
	results, axes := s.results(make([]batch.Values, 1))
	for _, plot := range s.config.Plots {
		c, err := chart.New(plot, results, axes)
		if err != nil {
			return fmt.Errorf("%s: %w", plot.Key, err)
		}
		s.charts = append(s.charts, c)
	}
	return cmp.Or(DistinctNames(s.FileNames()), s.planGraphs())
}

// DistinctNames refuses file names that are the same where letter case does not count.
func DistinctNames(names []string) error {
	seen := map[string]bool{}
	for _, name := range names {
		if seen[strings.ToLower(name)] {
			return fmt.Errorf("two outputs would be called %s: give the plot another name", name)
		}
		seen[strings.ToLower(name)] = true
	}
	return nil
}

func (s *Sweep) planGraphs() error {
	if s.config.Sampling.Graphs == 0 {
		return nil
	}
	if most := slices.Max(s.Sizes); most > graph.MaxNodes {
		return fmt.Errorf("nodes = %d: a sampled graph has at most %d; graphs = 0 gives the theory alone", most, graph.MaxNodes)
	}
	s.ensembles, s.seeds = make([]*sample.Ensemble, s.Points()), make([]Seeds, s.Points())
	return s.threads.Try(s.Points(), func(i int) (err error) {
		p := s.Point(i)
		s.seeds[i] = p.Seeds(Plain)
		s.ensembles[i], err = sample.New(p.Params, int(p.Nodes))
		return err
	})
}

// Series lists the work.
func (s *Sweep) Series() []batch.Series {
	series, fields := []batch.Series{s.theorySeries()}, s.graphFields()
	for point := range s.ensembles {
		series = append(series, s.graphSeries(point, fields))
	}
	return series
}

// FileNames lists the outputs.
func (s *Sweep) FileNames() []string {
	names := []string{ResultsName + ".csv"}
	if s.config.Sampling.Graphs > 0 {
		names = append(names, graphsName+".csv")
	}
	for _, plot := range s.config.Plots {
		names = append(append(names, plot.Name+".csv"), chart.FileNames(plot.Name, s.config.Formats)...)
	}
	return names
}

// NewWorker returns one thread's worker.
func (s *Sweep) NewWorker(seed uint64) batch.Worker {
	var theory theorist
	var graphs sampler
	return func(item *batch.Item) error {
		if item.Series == 0 {
			return theory.compute(s.Grid, item)
		}
		return graphs.compute(s, item.Series-1, s.seeds[item.Series-1](seed, item.Number), item)
	}
}

// results returns the main table and its axes. It reads no value until a cell is asked for.
func (s *Sweep) results(values []batch.Values) (table.Table, []chart.Axis) {
	continuum, finite := s.theoryColumns(values[0])
	if s.config.Sampling.Graphs > 0 {
		finite = append(finite, s.sampledColumns(values)...)
	}
	t := table.Table{Rows: s.Points(), Columns: slices.Concat(continuum, finite)}
	energy := table.Table{Columns: s.energyColumns(values[0])}
	if each := s.rowsPerPoint(); energy.Columns != nil {
		t = t.Through(t.Rows*each, func(row int) int { return row / each })
		t.Columns = slices.Insert(t.Columns, chart.LeadingColumns, energy.Columns...)
	}
	return t, s.axes(table.Table{Columns: finite}.Names(), energy.Names())
}

// Finish makes the tables and plots.
func (s *Sweep) Finish(seed uint64, values []batch.Values) (batch.Outcome, error) {
	results, _ := s.results(values)
	outputs := []batch.Output{{Name: ResultsName, Table: &results}}
	if s.config.Sampling.Graphs > 0 {
		outputs = append(outputs, batch.Output{Name: graphsName, Table: new(s.graphTable(seed, values))})
	}
	for i, c := range s.charts {
		figure, data := c.Draw(results)
		outputs = append(outputs, batch.Output{Name: s.config.Plots[i].Name, Table: &data, Figure: func() *plots.Figure { return figure }})
	}
	return batch.Outcome{Outputs: outputs, Table: results}, nil
}
