package check

import (
	"cmp"
	"math"

	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/internal/batch"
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
func (k *Check) measure(i int, values []batch.Values) (r result, err error) {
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
	bins := graphs.Field("degree_bins")
	for bin := range r.shares {
		r.degrees = append(r.degrees, stats.Ratio(graphs.Count, func(g int) (float64, float64) {
			return bins.Of(g)[bin], float64(p.Nodes)
		}))
	}
	return r, nil
}

func (k *Check) estimate(i int, q quantity, values []batch.Values) stats.Estimate {
	graphs := k.sweep.Graphs(values, i)
	source, above, below, place := graphs.Values, "band_triangles", "band_wedges", q.band()
	if k.points[i].plans[q].method == weighted {
		source = values[1+len(k.points)+i]
		switch q {
		case kappa:
			above, below, place = "links", "pairs", 0
		case c2:
			above, below, place = "triangles", "wedges", 0
		}
	} else if q < firstBand {
		return pooled[q].Estimate(graphs)
	}
	numerators, denominators := source.Field(above), source.Field(below)
	e := stats.Ratio(graphs.Count, func(g int) (float64, float64) { return numerators.Of(g)[place], denominators.Of(g)[place] })
	if math.Abs(e.Value-1) < 1e-12 && e.Stderr < 1e-12 { // all that is left is the rounding of weighted sums
		e.Value, e.Stderr, e.Skew = 1, 0, 0
	}
	return e
}
