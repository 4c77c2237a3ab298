package integrate

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// integrand adds weight times its values at one energy to sums.
type integrand func(sums []float64, weight float64, n node)

// quadrature describes integrals of positive functions over a range of energies.
type quadrature struct {
	from, to  float64
	uniform   bool  // whether a constant takes the place of ρ
	nodes     int64 // the N in the integrand, if any
	values    int
	leading   int     // the first so many values come out as they would without the others, whose tolerance is 50 times wider
	tolerance float64 // relative to each integral
	slack     float64 // an absolute error that is always accepted
}

// span is a range of some coordinate, on which the density and the local values are smooth.
type span struct {
	from, to float64
	at       func(x float64) (density float64, n node)
}

// everywhere returns q over all energies.
func (q quadrature) everywhere() quadrature {
	q.from, q.to = math.Inf(-1), math.Inf(1)
	return q
}

// domain returns the nodes that a quadrature covers.
func (c *Continuum) domain(q quadrature) (spans []span, atoms []atom, err error) {
	if c.method == nil {
		s, err := c.general()
		if err != nil {
			return nil, nil, err
		}
		spans, atoms = s.domain(q)
		return spans, atoms, nil
	}
	at := func(energy float64) (float64, node) {
		n := node{Local: c.local(energy)}
		if n.holes = 1 - n.Kappa; q.uniform {
			return 1, n
		}
		return c.params.Density(energy), n
	}
	if q.from, q.to = max(q.from/c.unit, 0), min(q.to/c.unit, c.params.Mu); q.from >= q.to {
		return nil, nil, nil
	}
	cuts := c.cuts(q)
	for i, to := range cuts[1:] {
		spans = append(spans, span{cuts[i], to, at})
	}
	return spans, nil, nil
}

// integrate bisects panels until the halves of each agree with the whole.
func (c *Continuum) integrate(q quadrature, f integrand) ([]float64, error) {
	type piece struct {
		span
		sums    []float64
		settled int // the values that need it no more
	}
	r := legendre(12)
	measure := func(s span, from, to float64) piece {
		p := piece{span: span{from, to, s.at}, sums: make([]float64, q.values)}
		for j, x := range r.nodes {
			density, local := s.at(min(from+(to-from)*(x+1)/2, to))
			f(p.sums, r.weights[j]*(to-from)/2*density, local)
		}
		return p
	}
	spans, atoms, err := c.domain(q)
	if err != nil {
		return nil, err
	}
	total := make([]float64, q.values)
	for i := range atoms {
		f(total, atoms[i].share, atoms[i].node)
	}
	var open []piece
	for _, s := range spans {
		p := measure(s, s.from, s.to)
		open = append(open, p)
		floats.Add(total, p.sums)
	}
	for budget := 100_000 + len(spans); len(open) > 0; budget-- {
		if budget == 0 {
			return nil, fmt.Errorf("an integral over energy at %v did not reach a relative error of %g", c.model, q.tolerance)
		}
		whole := open[len(open)-1]
		open = open[:len(open)-1]
		middle := whole.from + (whole.to-whole.from)/2
		left, right := measure(whole.span, whole.from, middle), measure(whole.span, middle, whole.to)
		rough := q.values // the first value that is not settled
		for k := whole.settled; k < q.values; k++ {
			change, tolerance := left.sums[k]+right.sums[k]-whole.sums[k], q.tolerance
			if q.leading > 0 && k >= q.leading {
				tolerance *= 50
			}
			if total[k] += change; !(math.Abs(change) <= tolerance*total[k]+q.slack) {
				rough = min(rough, k)
			}
		}
		if rough >= q.leading {
			left.settled, right.settled = q.leading, q.leading
		}
		if rough < q.values {
			open = append(open, left, right)
		}
	}
	return total, nil
}

// cuts returns the first panel edges for the paper's density. They close in on the narrow features that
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
