package integrate

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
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

// largestEigenvalue is Lanczos' method. In the cold the spectrum is nearly
// symmetric about 0 and crowds at its ends, where the power method stalls.
func (m *mesh) largestEigenvalue() (float64, bool) {
	degrees := m.linked(m.constant(1))
	kappa := m.mean(degrees)
	if !(kappa > 1e-300) {
		return 0, true
	}
	v, previous := m.each(func(s side, i int) float64 { return math.Sqrt(max(degrees[s][i], 0) / kappa) }), m.constant(0)
	v.scale(1 / math.Sqrt(m.dot(v, v)))
	unit := max(m.dot(v, m.linked(v)), kappa) // about the eigenvalue
	var diagonal, beside []float64
	for size, check, norm := 1, 2, 0.0; size <= 3000; size++ {
		next := m.linked(v)
		next.scale(1 / unit)
		next.add(-norm, previous)
		diagonal = append(diagonal, m.dot(next, v))
		next.add(-diagonal[size-1], v)
		norm = math.Sqrt(max(m.dot(next, next), 0))
		if size >= check || norm <= 1e-6*diagonal[0] {
			check = size + 1 + size/16
			if value, last := topEigenpair(diagonal, beside); norm*math.Abs(last) <= 1e-7*value {
				return unit * value, true
			}
		}
		next.scale(1 / norm)
		previous, v, beside = v, next, append(beside, norm)
	}
	return 0, false
}

// topEigenpair returns the largest eigenvalue of a tridiagonal matrix with positive
// sides, and the last entry of its unit vector, in linear time: λ lies above it
// just if λ − T has positive pivots, and those then serve for inverse iteration.
func topEigenpair(diagonal, beside []float64) (value, last float64) {
	n := len(diagonal)
	pivots := make([]float64, n)
	exceeds := func(lambda float64) bool {
		pivots[0] = lambda - diagonal[0]
		for i := 1; i < n && pivots[i-1] > 0; i++ {
			pivots[i] = lambda - diagonal[i] - beside[i-1]*(beside[i-1]/pivots[i-1])
		}
		return slices.Min(pivots) > 0
	}
	below := slices.Max(diagonal)
	value = 2 * (below + floats.Norm(beside, math.Inf(1)))
	for range 56 {
		if middle := (below + value) / 2; exceeds(middle) {
			value = middle
		} else {
			below = middle
		}
	}
	exceeds(value)
	vector := slices.Repeat([]float64{1}, n)
	for range 2 {
		for i := 1; i < n; i++ {
			vector[i] += beside[i-1] / pivots[i-1] * vector[i-1]
		}
		vector[n-1] /= pivots[n-1]
		for i := n - 2; i >= 0; i-- {
			vector[i] = (vector[i] + beside[i]*vector[i+1]) / pivots[i]
		}
		floats.Scale(1/floats.Norm(vector, 2), vector)
	}
	return value, vector[n-1]
}

// giant is Newton's method from s = 1, which falls steadily to the largest
// solution as the map is concave. It does not crawl near the threshold.
func (m *mesh) giant(others float64) (float64, bool) {
	s := m.constant(1)
	for range 200 {
		reached, slopes := m.linked(s), m.constant(0) // the latter holds the root of the map's slope
		mapped := m.each(func(side side, i int) float64 {
			logMiss := math.Log1p(-min(chance(reached[side][i]), 1-0x1p-53))
			slopes[side][i] = math.Sqrt(others * math.Exp((others-1)*logMiss))
			return -math.Expm1(others * logMiss)
		})
		// The step is mapped − s + slopes·z, with (1 − slopes·K·slopes)z = slopes·K(mapped − s).
		step := m.each(func(side side, i int) float64 { return mapped[side][i] - s[side][i] })
		step.add(1, slopes.times(m.conjugateGradients(slopes.times(m.linked(step)), func(z sides) sides {
			image := slopes.times(m.linked(slopes.times(z)))
			image.scale(-1)
			image.add(1, z)
			return image
		})))
		change := m.dot(step, step)
		s = m.each(func(side side, i int) float64 { return min(max(s[side][i]+step[side][i], mapped[side][i]/16), 1) })
		if math.Abs(change) <= 1e-18*m.dot(s, s)+1e-26 {
			return chance(m.mean(s)), true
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
