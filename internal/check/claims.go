package check

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/formula"
	"github.com/ergmsim/ergmsim/internal/suggest"
	"github.com/ergmsim/ergmsim/internal/sweep"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/observable"
)

// claim says that a formula gives some sampled quantities.
type claim struct {
	name      string // in the column "against"
	title     string // in the summary
	file      string
	requests  []*sweep.Request
	where     map[string]float64
	tolerance float64
	// ofContinuum tells that it speaks of N = ∞ in a model that stays as it is, so that the shift which finite N causes counts in its favour.
	ofContinuum bool
	// bind returns its value at a row of the check, given the results and the row of those that it lies in, and whether it is made there.
	bind func(results table.Table) func(r row, at int) (value float64, made bool)
}

const (
	paperName = "paper"
	// deep is the D beyond which C1 is too near 1 at T = 0 to show the error of Eq. 20. Then 1 − C1 stands for it.
	deep = 32
)

// deepest returns the largest D at T = 0.
func (k *Check) deepest() (depth float64) {
	for i := range k.Points() {
		if p := k.Point(i); p.T == 0 && p.Depth() > depth {
			depth = p.Depth()
		}
	}
	return depth
}

// planClaims takes in the paper's claims and the config's.
func (k *Check) planClaims() error {
	quantities := standard
	if k.deepest() > deep {
		quantities = append(slices.Clone(standard), observable.OneMinusC1Deg2)
	}
	for _, o := range quantities {
		if i := slices.IndexFunc(k.claims, func(c *claim) bool { return c.requests[0].Paper.Label == o.Paper.Label }); i >= 0 {
			k.claims[i].requests = append(k.claims[i].requests, k.judge(o))
		} else if k.config.Model.Density == nil && slices.Contains(k.Temperatures, 0) {
			k.claims = append(k.claims, &claim{
				name: paperName, title: fmt.Sprintf("At T = 0, %s (%s)", o.Paper.Label, o.Name), file: "claim_paper_" + o.Name,
				requests: []*sweep.Request{k.Request(o)}, where: map[string]float64{"T": 0}, ofContinuum: true,
				bind: func(table.Table) func(row, int) (float64, bool) {
					return func(r row, _ int) (float64, bool) {
						return r.paper, !math.IsNaN(r.paper) && (r.request.Paper != observable.C1.Paper || k.Point(r.point).Depth() <= deep)
					}
				},
			})
		}
	}
	for _, given := range k.config.Claims {
		c, err := k.newClaim(given)
		if err != nil {
			return fmt.Errorf("%s%w", given.Key, err)
		}
		k.claims = append(k.claims, c)
	}
	return nil
}

// newClaim returns errors that continue the claim's key.
func (k *Check) newClaim(given config.Claim) (*claim, error) {
	var known []string
	for _, o := range observable.All {
		if o.Terms != nil {
			known = append(known, o.Name)
		}
	}
	o := observable.Find(given.Quantity)
	if o == nil || o.Terms == nil {
		return nil, fmt.Errorf(".quantity: graphs show no %q; %s", given.Quantity, suggest.Near(given.Quantity, known))
	}
	request := k.judge(o)
	if request == nil {
		return nil, fmt.Errorf(".quantity: %s needs the key %s in [model]", o.Name, o.Along)
	}
	needs, err := k.requireFor(o, given.Formula.Uses)
	if err != nil {
		return nil, fmt.Errorf(".formula: %w", err)
	}
	c := &claim{
		name: given.Name, title: fmt.Sprintf("The claim %s (%s)", given.Name, o.Name), file: "claim_" + given.Name + "_" + o.Name,
		requests: []*sweep.Request{request}, where: given.Where, tolerance: given.Tolerance, ofContinuum: needs&sweep.Nodes == 0 && !k.ModelFollowsNodes(),
		bind: func(results table.Table) func(row, int) (float64, bool) {
			value := formula.Bind(given.Formula, func(name string) func(int) float64 {
				column, _ := results.Column(name)
				return column.Number
			})
			return func(_ row, at int) (float64, bool) { return value(at), true }
		},
	}
	if needs, err = k.requireFor(o, slices.Sorted(maps.Keys(given.Where))); err != nil {
		return nil, fmt.Errorf(".where: %w", err)
	}
	if results := k.Known(); needs&sweep.Work == 0 {
		holds := c.holds(results)
		for at := range results.Rows {
			if holds(at) {
				return c, nil
			}
		}
		return nil, errors.New(".where: no row of the grid has those values")
	}
	return c, nil
}

// requireFor adds columns to the results, which must have one value for each row of the quantity and owe nothing to the graphs.
func (k *Check) requireFor(o *observable.Observable, names []string) (all sweep.Needs, err error) {
	for _, name := range names {
		needs, err := k.Require(name)
		switch {
		case err != nil:
			return 0, err
		case needs&sweep.Graphs != 0:
			return 0, fmt.Errorf("%s comes from the graphs, and a claim is tested against those", name)
		case needs&sweep.Energies != 0 && o.Along != observable.Energy, needs&sweep.Degrees != 0 && o.Along != observable.Degree:
			return 0, fmt.Errorf("%s changes from row to row of a point, and %s does not change with it", name, o.Name)
		}
		all |= needs
	}
	return all, nil
}

// holds tells whether the claim is made at a row of the results.
func (c *claim) holds(results table.Table) func(at int) bool {
	var columns []table.Column
	for name := range c.where {
		column, _ := results.Column(name)
		columns = append(columns, column)
	}
	return func(at int) bool {
		return !slices.ContainsFunc(columns, func(column table.Column) bool { return !chart.Same(column.Number(at), c.where[column.Name]) })
	}
}

// addClaims gives each point its rows against the claims that are made there.
func (k *Check) addClaims(points []result, results table.Table) {
	for _, c := range k.claims {
		holds, value := c.holds(results), c.bind(results)
		for i := range points {
			for _, r := range points[i].exact {
				if !slices.Contains(c.requests, r.request) {
					continue
				}
				at := k.Row(i, r.request.Along, r.place)
				if theory, made := value(r, at); made && holds(at) {
					r.claim, r.theory = c, theory
					points[i].claimed = append(points[i].claimed, r)
				}
			}
		}
	}
}
