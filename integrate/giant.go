package integrate

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// percolationGrading resolves 1 − exp(−Nκ), which is steeper than κ and reaches log N further.
var percolationGrading = grading{0.6, classical + 40}

// percolation holds what the giant component needs at any N.
type percolation struct {
	*mesh
	eigenvalue float64 // the largest of f ↦ ∫ρ′p·f′
}

// Branching returns N−1 times the largest eigenvalue of f ↦ ∫ρ′p·f′: how much a
// search of the graph widens at each step. A giant component exists above 1.
func (c *Continuum) Branching(nodes int64) (float64, error) {
	if err := validateNodes(nodes); err != nil {
		return 0, err
	}
	p, err := c.percolation()
	return float64(nodes-1) * p.eigenvalue, err
}

// Giant returns the giant component's share of the nodes in the branching
// approximation, to 1e-8: ∫ρs, for the largest solution of s = 1 − (1 − ∫ρ′p·s′)^(N−1).
func (c *Continuum) Giant(nodes int64) (float64, error) {
	if branching, err := c.Branching(nodes); err != nil || branching <= 1+1e-12 {
		return 0, err
	}
	p, _ := c.percolation() // Branching has it
	if giant, ok := p.giant(float64(nodes - 1)); ok {
		return giant, nil
	}
	return 0, fmt.Errorf("the giant component at %v with %d nodes did not converge", c.model, nodes)
}

func (c *Continuum) percolation() (percolation, error) {
	return c.lazy.percolation.get(func() (percolation, error) {
		s, err := layMesh(c.model, percolationGrading)
		if err != nil {
			return percolation{}, err
		}
		eigenvalue, ok := s.largestEigenvalue()
		if !ok {
			return percolation{}, fmt.Errorf("the branching factor at %v did not converge", c.model)
		}
		return percolation{s.mesh, eigenvalue}, nil
	})
}

// dot returns ∫ρfg.
func (m *mesh) dot(f, g sides) float64 {
	return m.mean(func(s side, i int) float64 { return f[s][i] * g[s][i] })
}

// add adds a multiple of other.
func (v sides) add(factor float64, other sides) {
	floats.AddScaled(v[low], factor, other[low])
	floats.AddScaled(v[high], factor, other[high])
}

func (v sides) scale(factor float64) {
	floats.Scale(factor, v[low])
	floats.Scale(factor, v[high])
}

func (m *mesh) constant(value float64) sides {
	return m.each(func(side, int) float64 { return value })
}

// largestEigenvalue is Lanczos' method. In the cold the spectrum is nearly
// symmetric about 0 and crowds at its ends, where the power method stalls.
func (m *mesh) largestEigenvalue() (float64, bool) {
	ones := m.constant(1)
	degrees := m.linked(ones)
	kappa := m.dot(degrees, ones)
	if !(kappa > 1e-300) {
		return 0, true
	}
	v, previous := m.each(func(s side, i int) float64 { return math.Sqrt(max(degrees[s][i], 0) / kappa) }), m.constant(0)
	v.scale(1 / math.Sqrt(m.dot(v, v)))
	var diagonal, beside []float64
	for size, check, norm := 1, 2, 0.0; size <= 1500; size++ {
		next := m.linked(v)
		next.scale(1 / kappa)
		next.add(-norm, previous)
		diagonal = append(diagonal, m.dot(next, v))
		next.add(-diagonal[size-1], v)
		norm = math.Sqrt(max(m.dot(next, next), 0))
		if size == check || norm <= 1e-6*diagonal[0] {
			check += 1 + size/4
			if value, last := topEigenpair(diagonal, beside); norm*math.Abs(last) <= 1e-7*value {
				return kappa * value, true
			}
		}
		next.scale(1 / norm)
		previous, v, beside = v, next, append(beside, norm)
	}
	return 0, false
}

// topEigenpair returns a tridiagonal matrix's largest eigenvalue, and the last entry of its vector.
func topEigenpair(diagonal, beside []float64) (value, last float64) {
	n := len(diagonal)
	t := mat.NewSymDense(n, nil)
	for i, entry := range diagonal {
		if t.SetSym(i, i, entry); i > 0 {
			t.SetSym(i-1, i, beside[i-1])
		}
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(t, true) {
		return math.NaN(), math.NaN()
	}
	return eigen.RawValues()[n-1], eigen.RawQ().At(n-1, n-1)
}

// giant is Newton's method from s = 1, which falls steadily to the largest
// solution as the map is concave. It does not crawl near the threshold.
func (m *mesh) giant(others float64) (float64, bool) {
	ones, s := m.constant(1), m.constant(1)
	for range 200 {
		reached, slopes := m.linked(s), m.constant(0) // the latter holds the root of the map's slope
		mapped := m.each(func(side side, i int) float64 {
			logMiss := math.Log1p(-min(chance(reached[side][i]), 1-0x1p-53))
			slopes[side][i] = math.Sqrt(others * math.Exp((others-1)*logMiss))
			return -math.Expm1(others * logMiss)
		})
		scaled := func(f sides) sides {
			return m.each(func(side side, i int) float64 { return slopes[side][i] * f[side][i] })
		}
		// The step is mapped − s + slopes·z, with (1 − slopes·K·slopes)z = slopes·K(mapped − s).
		step := m.each(func(side side, i int) float64 { return mapped[side][i] - s[side][i] })
		step.add(1, scaled(m.conjugateGradients(scaled(m.linked(step)), func(z sides) sides {
			image := scaled(m.linked(scaled(z)))
			image.scale(-1)
			image.add(1, z)
			return image
		})))
		change := m.mean(func(side side, i int) float64 { return step[side][i] * step[side][i] })
		s = m.each(func(side side, i int) float64 { return min(max(s[side][i]+step[side][i], mapped[side][i]/16), 1) })
		if math.Abs(change) <= 1e-18*m.dot(s, s)+1e-26 {
			return chance(m.dot(s, ones) / m.dot(ones, ones)), true
		}
	}
	return 0, false
}

// conjugateGradients roughly solves a positive definite system. It uses up the right side.
func (m *mesh) conjugateGradients(rest sides, apply func(sides) sides) sides {
	solution, direction := m.constant(0), m.constant(0)
	size := m.dot(rest, rest)
	for goal, steps := 1e-8*size, 0; size > max(goal, 0) && steps < 1000; steps++ {
		direction.add(1, rest)
		image := apply(direction)
		curvature := m.dot(direction, image)
		if !(curvature > 0) {
			break
		}
		solution.add(size/curvature, direction)
		rest.add(-size/curvature, image)
		before := size
		size = m.dot(rest, rest)
		direction.scale(size / before)
	}
	return solution
}
