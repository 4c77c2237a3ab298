package sample

import (
	"math"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/model"
)

// probes are two independent nodes from each band, a row and a column. Each
// weighs the chance that a candidate is a neighbour in its band, so sums over
// all pairs of a row and a column reach even the rarest pairs of neighbours.
type probes struct {
	energies, weights []float64 // of the rows, then of the columns
	sums              []columnSums
	closed, open      []float64 // by row: bounds on its sums of p and of 1−p
}

// columnSums holds the weight of the columns before some place and from it on:
// whole, and faded by exp(−|Δε|/T) with the distance from the nearest of them.
type columnSums struct{ before, after, fadedBefore, fadedAfter, fade float64 }

// probe estimates the chances that a candidate is a neighbour, that two are
// linked neighbours, and that two are unlinked neighbours.
func (r *reach) probe() (linked, closed, open float64) {
	p, l, n := &r.probes, r.model.Linking, len(r.bands)
	p.energies, p.weights = graph.Resize(p.energies, 2*n), graph.Resize(p.weights, 2*n)
	for i, b := range r.bands {
		p.energies[i], p.energies[n+i] = r.random.share(b.lower, b.upper), r.random.share(b.lower, b.upper)
	}
	r.model.Quantiles(p.energies)
	for i, b := range r.bands {
		for _, k := range [2]int{i, n + i} {
			p.energies[k] = min(max(p.energies[k], b.from), b.to)
			p.weights[k] = (b.upper - b.lower) * fermi(l.Exponent(r.centre, p.energies[k])) / r.chance
			linked += p.weights[k] / 2
		}
	}
	p.bound(l)
	return linked, p.total(l, p.closed, 1, r.random.float()), p.total(l, p.open, -1, r.random.float())
}

// fermi is model.Fermi, without its cost where it rounds to 1.
func fermi(z float64) float64 {
	if z < certain {
		return 1
	}
	return model.Fermi(z)
}

// bound sums min(1, exp(∓z)) over each row, in O(bands) time for all. That is from 1 to 2 times p, or 1−p.
func (p *probes) bound(l model.Linking) {
	n := len(p.energies) / 2
	columns, weights := p.energies[n:], p.weights[n:]
	p.sums, p.closed, p.open = graph.Zeros(p.sums, n+1), graph.Resize(p.closed, n), graph.Resize(p.open, n)
	s := p.sums
	for k, weight := range weights {
		if k > 0 {
			s[k].fade = math.Exp(-model.Linking{Mu: columns[k-1], T: l.T}.Exponent(columns[k], 0))
		}
		s[k+1].before, s[k+1].fadedBefore = s[k].before+weight, s[k].fadedBefore*s[k].fade+weight
	}
	for k := n - 1; k >= 0; k-- {
		s[k].after, s[k].fadedAfter = s[k+1].after+weights[k], s[k+1].fadedAfter*s[k+1].fade+weights[k]
	}
	k := n // the first column with z > 0
	for i, energy := range p.energies[:n] {
		for k > 0 && l.Exponent(energy, columns[k-1]) > 0 {
			k--
		}
		closed, open := s[k].before, s[k].after
		if k < n {
			closed += s[k].fadedAfter * math.Exp(-l.Exponent(energy, columns[k]))
		}
		if k > 0 {
			open += s[k].fadedBefore * math.Exp(l.Exponent(energy, columns[k-1]))
		}
		p.closed[i], p.open[i] = closed, open
	}
}

// total estimates the sum of Fermi(sign·z) over all pairs: the sum of the bounds,
// times the part of its bound that one row really has. A uniform level picks that row.
func (p *probes) total(l model.Linking, bounds []float64, sign, level float64) float64 {
	n, all := len(bounds), 0.0
	for i, bound := range bounds {
		all += p.weights[i] * bound
	}
	if all == 0 {
		return 0
	}
	row := 0
	for passed := p.weights[0] * bounds[0]; passed/all <= level && row < n-1; passed += p.weights[row] * bounds[row] {
		row++
	}
	exact := 0.0
	for k := n; k < 2*n; k++ {
		exact += p.weights[k] * fermi(sign*l.Exponent(p.energies[row], p.energies[k]))
	}
	return all * (exact / bounds[row])
}
