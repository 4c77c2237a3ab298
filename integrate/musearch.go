package integrate

import (
	"cmp"
	"fmt"
	"math"

	"github.com/ergmsim/ergmsim/model"
)

// MuForDensity returns the μ at which (nodes−1)·κ is the given mean degree, for
// a density that does not depend on μ. At T = 0, levels allow only some mean degrees.
func MuForDensity(d model.Density, temperature float64, nodes int64, meanDegree float64) (float64, error) {
	m, err := resolved(model.Model{Density: d, Linking: model.Linking{T: temperature}})
	if err != nil {
		return 0, err
	}
	target, err := meanKappa(temperature, nodes, meanDegree)
	if err != nil {
		return 0, err
	}
	s := muSearch{nodes: nodes, meanDegree: meanDegree, at: func(mu float64) (model.Model, error) {
		m.Mu = mu
		return m, m.Validate()
	}}
	// In the cold, about the lowest √κ of the nodes link with each other.
	from, to := m.Range()
	guess, offset := []float64{math.Sqrt(target)}, temperature*math.Log(target/(1-target))
	m.Quantiles(guess)
	step := max(to/8-from/8, 0x1p-20*math.Abs(from), temperature/16)
	return s.from(2*guess[0]+min(offset, 0)/2, cmp.Or(step, 1))
}

// MuForFamily is MuForDensity for a model whose density depends on μ. It looks
// outwards from the first valid μ among ±1, ±2, ±4, …, and returns the first solution that it meets.
func MuForFamily(at func(mu float64) (model.Model, error), nodes int64, meanDegree float64) (float64, error) {
	s := muSearch{nodes: nodes, meanDegree: meanDegree, at: at}
	var failure error
	for size := 1.0; size < 1e4; size *= 2 {
		for _, mu := range [...]float64{size, -size, 0.5 / size} {
			m, err := at(mu)
			if err == nil {
				if _, err := meanKappa(m.T, nodes, meanDegree); err != nil {
					return 0, err
				}
				return s.from(mu, math.Abs(mu)/2)
			}
			failure = cmp.Or(failure, err)
		}
	}
	return 0, failure
}

// muSearch looks for the μ of a mean degree.
type muSearch struct {
	at         func(mu float64) (model.Model, error)
	nodes      int64
	meanDegree float64
}

// excess returns by how much the log odds of κ exceed those wanted, within ±1000.
func (s muSearch) excess(mu float64) (float64, error) {
	m, err := s.at(mu)
	if err == nil {
		m, err = resolved(m)
	}
	if err != nil {
		return 0, err
	}
	g, err := layMesh(m, usualGrading)
	if err != nil {
		return 0, err
	}
	p, q := g.link(g.weights, low, high)
	means := g.restore(node{Local: Local{Kappa: chance(g.mean(p))}, holes: chance(g.mean(q))})
	return min(max(math.Log(means.Kappa/means.holes*((float64(s.nodes-1)-s.meanDegree)/s.meanDegree)), -1000), 1000), nil
}

// trial is a μ with its excess.
type trial struct{ mu, excess float64 }

// secant returns where the line through two trials has no excess.
func secant(a, b trial) float64 { return b.mu - b.excess*((b.mu-a.mu)/(b.excess-a.excess)) }

// from brackets a solution by walking in both directions, for choice in one where the excess shrinks.
func (s muSearch) from(start, step float64) (float64, error) {
	first, err := s.excess(start)
	if err != nil || first == 0 {
		return start, err
	}
	step = math.Copysign(step, -first) // κ rises with μ, unless ρ moves too
	ends, steps, way := [2]trial{{start, first}, {start, first}}, [2]float64{step, -step}, 0
	for range 120 {
		last, next := ends[way], trial{mu: ends[way].mu + steps[way]}
		switch next.excess, err = s.excess(next.mu); {
		case err != nil:
			steps[way] /= 4
			way = 1 - way
		case next.excess == 0 || (next.excess < 0) != (first < 0):
			return s.between(last, next)
		case math.Abs(next.excess) < math.Abs(last.excess):
			ends[way] = next
			steps[way] *= min(max(1.2*(secant(last, next)-next.mu)/steps[way], 0.5), 8)
		default:
			ends[way], steps[way], way = next, 2*steps[way], 1-way
		}
	}
	return 0, fmt.Errorf("no mu from %.6g to %.6g gives mean degree %v with %d nodes",
		min(ends[0].mu, ends[1].mu), max(ends[0].mu, ends[1].mu), s.meanDegree, s.nodes)
}

// between takes secant steps while they gain, and bisects the flats and cliffs of a cold model.
func (s muSearch) between(a, b trial) (float64, error) {
	best, second, gained := a, b, true
	if math.Abs(b.excess) < math.Abs(a.excess) {
		best, second = b, a
	}
	for n := 0; n < 200 && math.Abs(best.excess) > 1e-13; n++ {
		inside := func(mu float64) bool { return min(a.mu, b.mu) < mu && mu < max(a.mu, b.mu) }
		next := trial{mu: secant(second, best)}
		if !gained || !inside(next.mu) {
			if next.mu = a.mu/2 + b.mu/2; !inside(next.mu) || math.Abs(best.excess) < 1e-11 {
				break
			}
		}
		var err error
		if next.excess, err = s.excess(next.mu); err != nil {
			return 0, err
		}
		if gained = math.Abs(next.excess) < math.Abs(best.excess)/2; (next.excess < 0) == (a.excess < 0) {
			a = next
		} else {
			b = next
		}
		if second = next; math.Abs(next.excess) < math.Abs(best.excess) {
			best, second = next, best
		}
	}
	if math.Abs(best.excess) > 1e-9 {
		return 0, fmt.Errorf("no mu gives mean degree %v with %d nodes: it jumps past that near mu = %.8g, so raise T", s.meanDegree, s.nodes, a.mu)
	}
	return best.mu, nil
}
