package integrate

import (
	"fmt"
	"math"

	"github.com/ergmsim/ergmsim/model"
)

// MuForMeanDegree returns the μ at which (nodes−1)·κ is the given mean degree,
// for the γ, Tc and T of p. κ falls from 1/2 as μ rises, so the mean degree must
// be below (nodes−1)/2, and at high T the solution can lie beyond D = 300.
func MuForMeanDegree(p model.Params, nodes int64, meanDegree float64) (float64, error) {
	p.Mu = p.Tc / (p.Gamma - 1) // D = 1
	if err := p.Validate(); err != nil {
		return 0, err
	}
	unit, target := p.Mu, meanDegree/float64(nodes-1)
	switch {
	case nodes < 2:
		return 0, fmt.Errorf("nodes = %d: a mean degree needs at least 2", nodes)
	case !(target > 0 && target < 0.5):
		return 0, fmt.Errorf("mean degree = %v: with %d nodes it must be above 0 and below (nodes-1)/2 = %v",
			meanDegree, nodes, float64(nodes-1)/2)
	case math.IsInf(p.T, 1):
		return 0, fmt.Errorf("no mu gives mean degree %v at T = inf, where every pair links with p = 1/2: use a finite T", meanDegree)
	}
	var failure error
	excess := func(depth float64) float64 { // in log odds, which are nearly linear in D
		p.Mu = depth * unit
		kappa, err := ClosedKappa(p)
		if err != nil {
			failure = err
		}
		return math.Log(kappa / target * (1 - target) / (1 - kappa))
	}
	deepest := excess(model.MaxDepth)
	if deepest > 0 {
		least, _ := ClosedKappa(p) // excess has just computed it
		return 0, fmt.Errorf("mean degree %v with %d nodes at gamma = %v, Tc = %v, T = %v needs D = (gamma-1)*mu/Tc above %d: lower T, or ask for at least %.6g",
			meanDegree, nodes, p.Gamma, p.Tc, p.T, model.MaxDepth, least*float64(nodes-1))
	}
	depth, err := findRoot(excess, 0, math.Log((1-target)/target), model.MaxDepth, deepest)
	if failure != nil {
		return 0, failure
	}
	return depth * unit, err
}

// findRoot solves f = 0 to rounding between a and b, where f has the values fa
// and fb of opposite signs, by the Anderson–Björck form of false position.
func findRoot(f func(float64) float64, a, fa, b, fb float64) (float64, error) {
	for range 200 {
		if math.Abs(fb) < 2e-15 || math.Abs(b-a) < 1e-15*math.Abs(b) {
			return b, nil
		}
		x := (a*fb - b*fa) / (fb - fa)
		if x == b {
			return b, nil
		}
		fx := f(x)
		if (fx < 0) != (fb < 0) {
			a, fa = b, fb
		} else if shrink := 1 - fx/fb; shrink > 0 {
			fa *= shrink
		} else {
			fa /= 2
		}
		b, fb = x, fx
	}
	return 0, fmt.Errorf("the search for mu did not converge between D = %v and %v", a, b)
}
