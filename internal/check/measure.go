package check

import (
	"cmp"
	"math"

	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/internal/stats"
)

// row compares one quantity with one theory.
type row struct {
	point    int
	quantity quantity
	plan
	stats.Estimate
	againstPaper bool
	theory       float64

	finite, continuum, limit, paper float64 // NaN where there is none

	verdict verdict
	note    string
}

// result is a point's rows against exact theory, and its degree distribution.
type result struct {
	rows    [quantities]row
	cold    bool // T = 0
	shares  []float64
	degrees []stats.Estimate
}

// of picks a quantity of the whole graph. Both kinds of C1 are one in the continuum.
func (q quantity) of(c integrate.Coefficients) float64 {
	return [firstBand]float64{c.Kappa, c.C1, c.C1, c.C2}[q]
}

func (q quantity) expected(c *integrate.Continuum, f integrate.Finite) float64 {
	return [firstBand]float64{c.Kappa, f.C1, f.C1Deg2, f.C2}[q]
}

// measure sets the estimates of point i beside theory, without verdicts.
func (k *Check) measure(i int, values [][]float64) (r result, err error) {
	p := &k.points[i]
	c, err := integrate.Solve(p.Params)
	if err != nil {
		return r, err
	}
	finite, finiteErr := c.Finite(p.Nodes)
	limit, limitErr := integrate.Limit(p.Params)
	paper, paperErr := integrate.Paper(p.Params)
	r.shares, err = c.DegreeShares(p.Nodes, p.degrees)
	if err = cmp.Or(finiteErr, limitErr, paperErr, err); err != nil {
		return r, err
	}
	r.cold = p.T == 0
	for q := range quantities {
		one := row{point: i, quantity: q, plan: p.plans[q], Estimate: k.estimate(i, q, values)}
		if q < firstBand {
			one.finite, one.continuum, one.limit, one.paper = q.expected(c, finite), q.of(c.Coefficients), q.of(limit), q.of(paper)
		} else {
			edge := bandsOf(p.Point).Edge
			if one.finite, err = c.BandClustering(edge(q.band()), edge(q.band()+1), one.method == weighted); err != nil {
				return r, err
			}
			one.continuum, one.limit, one.paper = one.finite, math.NaN(), math.NaN()
		}
		one.theory = one.finite
		r.rows[q] = one
	}
	graphs := k.sweep.Graphs(values, i)
	for bin := range r.shares {
		r.degrees = append(r.degrees, stats.Ratio(graphs.Count, func(g int) (float64, float64) {
			return graphs.Tally(g)[2*bands+bin], float64(p.Nodes)
		}))
	}
	return r, nil
}

func (k *Check) estimate(i int, q quantity, values [][]float64) stats.Estimate {
	graphs := k.sweep.Graphs(values, i)
	item, offset := graphs.Tally, 2*q.band()
	if k.points[i].plans[q].method == weighted {
		item = func(g int) []float64 { return values[1+len(k.points)+i][g*weightedWidth:] }
		switch q {
		case kappa:
			offset = weightedKappa
		case c2:
			offset = weightedC2
		}
	} else if q < firstBand {
		return pooled[q].Estimate(graphs)
	}
	e := stats.Ratio(graphs.Count, func(g int) (float64, float64) { return item(g)[offset], item(g)[offset+1] })
	if math.Abs(e.Value-1) < 1e-12 && e.Stderr < 1e-12 { // all that is left is the rounding of weighted sums
		e.Value, e.Stderr, e.Skew = 1, 0, 0
	}
	return e
}
