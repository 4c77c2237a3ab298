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
	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/observable"
	"github.com/ergmsim/ergmsim/plots"
)

// ResultsName names the main table.
const ResultsName = "results"

const graphsName = "graphs"

// Options is what a sweep takes beside its config.
type Options struct {
	Threads budget.Threads
	// Format1, if set, gives Point.Format1. It is asked once for each point, in the grid's order.
	Format1 func(Point) int
}

// Sweep is a batch.Study. Series 0 is the theory, and the others are the draws of graphs.
type Sweep struct {
	*Grid
	config  *config.Config
	threads budget.Threads
	columns catalogue
	charts  []*chart.Chart

	requests []*Request
	draws    [][]*Draw        // of each point
	series   []*Draw          // all of those
	work     map[string]*work // by the name of the method
}

// New checks all of a config that can be checked without computing it.
func New(c *config.Config, o Options) (*Sweep, error) {
	methods := []*observable.Method{cmp.Or(c.Sampling.Method, observable.Plain)}
	s, err := Begin(c, o, methods)
	if err == nil {
		err = s.Plan(s.byConfig)
	}
	return s, c.Blame(err)
}

// Begin settles the grid and the columns, given the methods that may draw its graphs. Plan must follow.
func Begin(c *config.Config, o Options, methods []*observable.Method) (s *Sweep, err error) {
	s = &Sweep{config: c, threads: o.Threads}
	if c.Model.T == nil {
		return nil, errors.New("the config has no grid: get one from Parse or Load")
	}
	l, err := newLaw(c.Model.Density)
	if err != nil {
		return nil, err
	}
	if s.Grid, err = newGrid(c.Model, l, s.threads); err != nil {
		return nil, err
	}
	if o.Format1 != nil && c.Sampling.Graphs > 0 {
		places := make([]int, s.Points())
		for i := range places {
			places[i] = o.Format1(s.Point(i))
		}
		s.format1 = places
	}
	if c.Sampling.Scores != nil && (c.Sampling.Graphs == 0 || methods[0] != observable.Plain) {
		return nil, errors.New(`scores need plain graphs: in [sampling], set graphs above 0 and leave method = "plain"`)
	}
	return s, s.chooseColumns(methods)
}

func (s *Sweep) chooseColumns(methods []*observable.Method) error {
	c := &s.columns
	if *c = (catalogue{has: s.has(), byName: map[string]*column{}}); s.config.Sampling.Graphs > 0 {
		c.has |= Graphs
	}
	c.add(slices.Concat(s.parameterColumns(), theoryColumns(), s.sampledColumns(methods))...)
	c.offer(standardTheory + standardSamples + strings.Join(s.scoreNames(), " "))
	if methods[0] == observable.Ego {
		c.offer(standardOfEgos)
	}
	for _, o := range s.config.Observables {
		if err := c.ask(o); err != nil && !s.config.AllObservables {
			return fmt.Errorf("the observable %s: %w", o.Name, err)
		}
	}
	if err := c.addFormulas(s.config.Formulas); err != nil {
		return err
	}
	for _, plot := range s.config.Plots {
		if err := c.require(plot.Columns()...); err != nil {
			return fmt.Errorf("%s: %w", plot.Key, err)
		}
	}
	for _, one := range c.chosen {
		if one.sampled != nil && one.sampled.request != nil {
			s.Request(one.sampled.request)
		}
	}
	return nil
}

// Require adds the named columns to the results, and returns all that they depend on.
func (s *Sweep) Require(names ...string) (needs Needs, err error) {
	if err := s.columns.require(names...); err != nil {
		return 0, err
	}
	for _, name := range names {
		needs |= s.columns.byName[name].needs
	}
	return needs, nil
}

// Plan checks the plots, and lets choose say which graphs each point draws. Its first draw stands for the point.
func (s *Sweep) Plan(choose func(*Estimator) ([]*Draw, error)) error {
	known := s.columns.names(func(c *column) bool { return c.needs&Work == 0 })
	for _, plot := range s.config.Plots {
		c, err := chart.New(plot, s.Known(), s.Axes(), known...)
		if err != nil {
			return fmt.Errorf("%s: %w", plot.Key, err)
		}
		c.Theory = s.Theory(plot.Columns()...)
		s.charts = append(s.charts, c)
	}
	if s.config.Sampling.Graphs > 0 {
		if err := s.planDraws(choose); err != nil {
			return err
		}
		if len(s.plainDraws()) < s.Points() {
			s.columns.offer(methodName)
		}
	}
	return DistinctNames(s.FileNames())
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

// Series lists the work.
func (s *Sweep) Series() []batch.Series {
	series := []batch.Series{s.theorySeries()}
	for _, d := range s.series {
		series = append(series, s.graphSeries(d))
	}
	return series
}

// FileNames lists the outputs.
func (s *Sweep) FileNames() []string {
	names := []string{ResultsName + ".csv"}
	if s.work[observable.Plain.Name] != nil {
		names = append(names, graphsName+".csv")
	}
	for _, plot := range s.config.Plots {
		names = append(append(names, plot.Name+".csv"), chart.FileNames(plot.Name, s.config.Formats)...)
	}
	return names
}

// NewWorker returns one thread's worker.
func (s *Sweep) NewWorker(seed uint64) batch.Worker {
	theory := s.newTheorist()
	var bench observable.Bench
	return func(item *batch.Item) error {
		if item.Series == 0 {
			return theory.compute(s, item)
		}
		return s.sample(&bench, seed, item)
	}
}

// Finish makes the tables and plots.
func (s *Sweep) Finish(seed uint64, values []batch.Values) (batch.Outcome, error) {
	return s.FinishWith(seed, values, func(*Estimator) error { return nil })
}

// FinishWith is Finish, and shows the graphs of each point to visit, on all threads.
func (s *Sweep) FinishWith(seed uint64, values []batch.Values, visit func(*Estimator) error) (batch.Outcome, error) {
	r := s.newResults(values)
	if s.draws != nil {
		if err := r.estimate(visit); err != nil {
			return batch.Outcome{}, err
		}
	}
	results := r.table()
	outputs := []batch.Output{{Name: ResultsName, Table: &results}}
	if s.work[observable.Plain.Name] != nil {
		outputs = append(outputs, batch.Output{Name: graphsName, Table: new(r.graphTable(seed))})
	}
	notes := r.withoutErrors()
	for i, c := range s.charts {
		figure, data := c.Draw(results)
		if plot := s.config.Plots[i]; data.Rows == 0 && len(plot.Columns()) > 0 {
			notes = append(notes, fmt.Sprintf("the plot %s shows no row of the results; its title says why", plot.Name))
		}
		outputs = append(outputs, batch.Output{Name: s.config.Plots[i].Name, Table: &data, Figure: func() *plots.Figure { return figure }})
	}
	return batch.Outcome{Outputs: outputs, Table: results, Notes: notes}, nil
}
