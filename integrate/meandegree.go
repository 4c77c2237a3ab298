package integrate

import (
	"fmt"
	"math"

	"github.com/ergmsim/ergmsim/model"
)

// meanKappa returns the κ that gives a mean degree.
func meanKappa(temperature float64, nodes int64, meanDegree float64) (float64, error) {
	switch {
	case nodes < 2:
		return 0, fmt.Errorf("nodes = %d: a mean degree needs at least 2", nodes)
	case !(meanDegree > 0 && meanDegree < float64(nodes-1)):
		return 0, fmt.Errorf("mean degree = %v: with %d nodes it must be above 0 and below nodes-1", meanDegree, nodes)
	case math.IsInf(temperature, 1):
		return 0, fmt.Errorf("no mu gives mean degree %v at T = inf, where every pair links with p = 1/2: use a finite T", meanDegree)
	}
	return meanDegree / float64(nodes-1), nil
}

// MuForMeanDegree returns the μ at which (nodes−1)·κ is the given mean degree,
// for the γ, Tc and T of p. As μ rises, κ falls from 1/2 if γ > 1, and rises from
// 1/2 if γ < 1. At high T the solution can lie beyond |D| = 300.
func MuForMeanDegree(p model.Params, nodes int64, meanDegree float64) (float64, error) {
	given, half := p, float64(nodes-1)/2
	p.Mu = min(p.Tc/math.Abs(p.Gamma-1), math.MaxFloat64) // |D| = 1
	if !(p.Mu > 0) {
		p.Mu = 1 // so that the fault is named
	}
	if err := p.Validate(); err != nil {
		return 0, err
	}
	switch {
	case nodes < 2:
	case p.Gamma == 1:
		return 0, fmt.Errorf("at gamma = 1 the mean degree is (nodes-1)/2 = %v at every mu: give mu, or a density with its own range", half)
	case p.Gamma > 1 && !(meanDegree > 0 && meanDegree < half):
		return 0, fmt.Errorf("mean degree = %v: with %d nodes it must be above 0 and below (nodes-1)/2 = %v", meanDegree, nodes, half)
	case p.Gamma < 1 && !(meanDegree > half):
		return 0, fmt.Errorf("mean degree = %v: with %d nodes and gamma below 1 it must be above (nodes-1)/2 = %v", meanDegree, nodes, half)
	}
	target, err := meanKappa(p.T, nodes, meanDegree)
	if err != nil {
		return 0, err
	}
	advice := "at least"
	if p.Gamma < 1 { // ε → μ − ε turns γ into 2 − γ, and κ into 1 − κ
		p.Gamma, target, advice = 2-p.Gamma, (float64(nodes-1)-meanDegree)/float64(nodes-1), "at most"
	}
	p, scale := inUnit(p)
	unit := p.Tc / (p.Gamma - 1)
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
		if given.Gamma < 1 {
			least = 1 - least
		}
		return 0, fmt.Errorf("mean degree %v with %d nodes at gamma = %v, Tc = %v, T = %v needs D = (gamma-1)*mu/Tc above %d: lower T, or ask for %s %.6g",
			meanDegree, nodes, given.Gamma, given.Tc, given.T, model.MaxDepth, advice, least*float64(nodes-1))
	}
	depth, err := findRoot(excess, 0, math.Log((1-target)/target), model.MaxDepth, deepest)
	if failure != nil {
		return 0, failure
	}
	if given.Mu = depth * unit * scale; err != nil {
		return 0, err
	}
	return given.Mu, given.Validate()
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
