package integrate

import (
	"fmt"
	"math"
	"slices"
)

// integrand adds weight times its values at one energy to sums.
type integrand func(sums []float64, weight, energy float64, l Local)

// quadrature describes integrals of positive functions over a range of energies.
type quadrature struct {
	from, to  float64
	nodes     int64 // the N in the integrand, if any
	values    int
	tolerance float64 // relative to each integral
	slack     float64 // an absolute error that is always accepted
}

// integrate bisects panels until the halves of each agree with the whole.
func (c *Continuum) integrate(q quadrature, f integrand) ([]float64, error) {
	type piece struct {
		from, to float64
		sums     []float64
	}
	r := legendre(12)
	measure := func(from, to float64) piece {
		p := piece{from, to, make([]float64, q.values)}
		for j, s := range r.nodes {
			energy := min(from+(to-from)*(s+1)/2, to)
			f(p.sums, r.weights[j]*(to-from)/2, energy, c.local(energy))
		}
		return p
	}
	total := make([]float64, q.values)
	var open []piece
	cuts := c.cuts(q)
	for i := range cuts[1:] {
		p := measure(cuts[i], cuts[i+1])
		open = append(open, p)
		for k, value := range p.sums {
			total[k] += value
		}
	}
	for budget := 100_000; len(open) > 0; budget-- {
		if budget == 0 {
			return nil, fmt.Errorf("an integral over energy at %v did not reach a relative error of %g", c.params, q.tolerance)
		}
		whole := open[len(open)-1]
		open = open[:len(open)-1]
		middle := whole.from + (whole.to-whole.from)/2
		left, right := measure(whole.from, middle), measure(middle, whole.to)
		settled := true
		for k := range total {
			change := left.sums[k] + right.sums[k] - whole.sums[k]
			total[k] += change
			settled = settled && math.Abs(change) <= q.tolerance*total[k]+q.slack
		}
		if !settled {
			open = append(open, left, right)
		}
	}
	return total, nil
}

// cuts returns the first panel edges. They close in on the narrow features that
// a wide panel could miss: those of width T or 1/a at 0, μ/2 and μ, and that of
// width μ/N at μ, where degrees run out.
func (c *Continuum) cuts(q quadrature) []float64 {
	p := c.params
	width := p.Mu / max(p.Depth(), 1)
	if p.T > 0 {
		width = max(min(width, p.T), 1e-13*p.Mu)
	}
	cuts := []float64{q.from, p.Mu / 2, q.to}
	for gap := 4 * width; gap < p.Mu/4; gap *= 8 {
		cuts = append(cuts, gap, p.Mu/2-gap, p.Mu/2+gap, p.Mu-gap)
	}
	if ends := c.local(p.Mu).Kappa * float64(q.nodes); q.nodes > 0 && ends < 50 {
		for gap := max(4*expm1c(p.Depth())/float64(q.nodes), 1e-14) * p.Mu; gap < 4*width; gap *= 8 {
			cuts = append(cuts, p.Mu-gap)
		}
	}
	cuts = slices.DeleteFunc(cuts, func(cut float64) bool { return cut < q.from || cut > q.to })
	slices.Sort(cuts)
	return slices.Compact(cuts)
}
