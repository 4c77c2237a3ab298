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
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/sample"
)

// ResultsName is the file of the main table.
const ResultsName = "results.csv"

const graphsName = "graphs.csv"

// Sweep is a batch.Study. Series 0 is the theory, and series 1+i the graphs of point i.
type Sweep struct {
	*Grid
	config    *config.Config
	threads   budget.Threads
	ensembles []*sample.Ensemble
	tally     Tally
	charts    []*chart.Chart
}

// New checks all of a config that can be checked without computing it.
func New(c *config.Config, tally Tally, threads budget.Threads) (*Sweep, error) {
	s := &Sweep{config: c, threads: threads, tally: tally}
	err := s.plan()
	if err != nil && c.Name != "" {
		err = fmt.Errorf("%s: %w", c.Name, err)
	}
	return s, err
}

func (s *Sweep) plan() (err error) {
	if s.Grid, err = newGrid(s.config.Model, s.threads); err != nil {
		return err
	}
	if s.config.Sampling.Graphs == 0 && s.config.Sampling.Scores != nil {
		return errors.New("scores need graphs: set graphs above 0 in [sampling]")
	}
	results, axes := s.results(make([][]float64, 1))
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
	s.ensembles = make([]*sample.Ensemble, s.Points())
	return s.threads.Try(s.Points(), func(i int) (err error) {
		p := s.Point(i)
		if s.ensembles[i], err = sample.New(p.Params, int(p.Nodes)); err != nil {
			return err
		}
		if err := s.ensembles[i].CheckMemory(); err != nil {
			return fmt.Errorf("at %v, %w", p.Params, err)
		}
		return nil
	})
}

// Series lists the work.
func (s *Sweep) Series() []batch.Series {
	series := []batch.Series{s.theorySeries()}
	for _, e := range s.ensembles {
		series = append(series, s.graphSeries(e))
	}
	return series
}

// FileNames lists the outputs.
func (s *Sweep) FileNames() []string {
	names := []string{ResultsName}
	if s.config.Sampling.Graphs > 0 {
		names = append(names, graphsName)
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
	return func(series, item int, values []float64, threads budget.Threads) error {
		if series == 0 {
			return theory.compute(s.Grid, item, values)
		}
		return graphs.compute(s, series-1, graphSeed(seed, series-1, item), values, threads)
	}
}

// results returns the main table and its axes. It reads no value until a cell is asked for.
func (s *Sweep) results(values [][]float64) (table.Table, []chart.Axis) {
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
func (s *Sweep) Finish(seed uint64, values [][]float64) (batch.Outcome, error) {
	results, _ := s.results(values)
	files := []output.File{results.File(ResultsName, s.threads)}
	if s.config.Sampling.Graphs > 0 {
		files = append(files, s.graphTable(seed, values).File(graphsName, s.threads))
	}
	for i, c := range s.charts {
		name := s.config.Plots[i].Name
		figure, data := c.Draw(results)
		files = append(append(files, data.File(name+".csv", s.threads)), chart.Files(name, figure, s.config.Formats)...)
	}
	return batch.Outcome{Files: files, Table: results}, nil
}
