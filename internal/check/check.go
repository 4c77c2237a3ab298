// Package check is a sweep with verdicts: it sets sampled graphs against the
// exact theory, and against claims such as the paper's asymptotes. docs/check.md
// explains the rules.
package check

import (
	"fmt"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/sweep"
	"github.com/ergmsim/ergmsim/observable"
	"github.com/ergmsim/ergmsim/plots"
)

const (
	rowsName    = "check"
	degreesName = "degrees"
	maxPoints   = 100_000
)

// standard lists the quantities of the whole graph that every check judges.
var standard = []*observable.Observable{observable.Kappa, observable.C1, observable.C1Deg2, observable.C2}

// Check is a batch.Study.
type Check struct {
	*sweep.Sweep
	config  *config.Config
	judged  []*sweep.Request
	bands   *sweep.Request // of c(ε)
	bins    *sweep.Request // of P(k)
	bounds  [][]int64      // of the bins of each point that has plain graphs
	claims  []*claim
	plotted int // the place among the temperatures of the plots against N, ε and k
}

// New checks the config, and chooses the graphs to draw from theory alone.
func New(c *config.Config, o sweep.Options) (*Check, error) {
	k := &Check{config: c}
	return k, c.Blame(k.plan(o))
}

func (k *Check) plan(o sweep.Options) (err error) {
	c := k.config
	if points := c.Model.Points(); points > maxPoints {
		return fmt.Errorf("the grid has %.0f points, and a check may have at most %d", points, maxPoints)
	}
	if c.Sampling.Graphs < 2 {
		return fmt.Errorf("a check needs graphs: add a table [sampling] with lines such as nodes = 1000 and graphs = 400 (at least 2, and %d for any verdict)",
			observable.LeastGraphs)
	}
	if k.Sweep, err = sweep.Begin(c, o, observable.Methods); err != nil {
		return err
	}
	if least := slices.Min(k.Sizes); least < 3 {
		return fmt.Errorf("nodes = %d: a check needs at least 3, to have wedges", least)
	}
	if wanted := c.CheckT; !math.IsNaN(wanted) {
		if k.plotted = slices.IndexFunc(k.Temperatures, func(t float64) bool { return chart.Same(t, wanted) }); k.plotted < 0 {
			return fmt.Errorf("check.plot_T = %v is not one of the grid's temperatures", wanted)
		}
	}
	k.bands = k.Add(&sweep.Request{Observable: observable.LocalC, Places: bands, Place: band, Stretches: true})
	k.bins = k.Add(&sweep.Request{Observable: observable.DegreeShare, Places: bins, Place: k.bin, Suffix: " by bin", Stretches: true})
	k.bounds = make([][]int64, k.Points())
	for _, o := range standard {
		k.judge(o)
	}
	k.judged = append(k.judged, k.bands)
	for _, o := range observable.All {
		if asked := slices.Contains(c.Observables, o) || o.Along == observable.Degree; asked && o.Terms != nil && o.Exact() != nil {
			k.judge(o)
		}
	}
	if err := k.planClaims(); err != nil {
		return err
	}
	if err := k.Plan(k.chooseDraws); err != nil {
		return err
	}
	return sweep.DistinctNames(k.FileNames())
}

// judge gives a quantity rows, and returns its request.
func (k *Check) judge(o *observable.Observable) *sweep.Request {
	if k.Places(o.Along) == 0 {
		return nil
	}
	r := k.Request(o)
	if !slices.Contains(k.judged, r) {
		k.judged = append(k.judged, r)
	}
	return r
}

// FileNames lists the outputs.
func (k *Check) FileNames() []string {
	names := append([]string{rowsName + ".csv", degreesName + ".csv"}, k.Sweep.FileNames()...)
	for _, f := range k.figures() {
		names = append(names, chart.FileNames(f.name, k.config.Formats)...)
	}
	return names
}

// Finish adds the verdicts and their plots to the sweep's outputs.
func (k *Check) Finish(seed uint64, values []batch.Values) (batch.Outcome, error) {
	results := make([]result, k.Points())
	outcome, err := k.FinishWith(seed, values, func(e *sweep.Estimator) error {
		results[e.Index] = k.measure(e)
		return nil
	})
	if err != nil {
		return outcome, err
	}
	k.addClaims(results, outcome.Table)
	rows := pronounce(results, k.config.Sampling.Graphs)
	outcome.Table = k.rowTable(rows)
	outcome.Summary, outcome.Disagrees = k.summarize(rows)
	outcome.Outputs = append(outcome.Outputs,
		batch.Output{Name: rowsName, Table: new(outcome.Table)}, batch.Output{Name: degreesName, Table: new(k.degreeTable(results))})
	for _, f := range k.figures() {
		outcome.Outputs = append(outcome.Outputs, batch.Output{Name: f.name, Figure: func() *plots.Figure { return f.draw(results) }})
	}
	return outcome, nil
}
