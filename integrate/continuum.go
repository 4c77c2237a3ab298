// Package integrate computes the model's expected degrees and clustering: the
// continuum integrals, their closed forms and T → 0 limits, the paper's
// asymptotes, the expectations at finite N, and the sums for given energies.
// Equation numbers are those of Nesterov, "On Clustering Coefficients in
// Complex Networks".
//
// κ, κ(ε), c(ε), C1 and C2 have a relative error below 1e-11 on the whole
// domain, and 1−C1 below 1e-9. docs/numerics.md derives the method.
package integrate

import (
	"fmt"
	"math"

	"github.com/ergmsim/ergmsim/model"
)

// Coefficients holds the continuum values of one point.
type Coefficients struct {
	Kappa      float64 // the mean degree over N−1 (Eq. 7)
	C1         float64 // the mean local clustering (Eq. 18)
	OneMinusC1 float64 // 1−C1, integrated itself
	C2         float64 // the transitivity (Eq. 19)
}

// Local holds the continuum values of a node of one energy.
type Local struct {
	Kappa     float64 // κ(ε), the expected degree over N−1 (Eq. 6)
	C         float64 // c(ε), the local clustering (Eq. 17)
	OneMinusC float64 // 1−c(ε), to an absolute error of 1e-11
}

// Continuum is the model solved at one point. The zero value is ready for
// Solve, which reuses its memory. The other methods are safe for concurrent use.
type Continuum struct {
	Coefficients
	params model.Params
	wedges float64 // ∫ρκ(ε)²
	method method
	dense  denseRule
	graded gradedMesh
}

// method is one way to solve a point.
type method interface {
	solve(model.Params) totals
	local(p model.Params, energy float64) Local
}

// Solve returns the model solved at p.
func Solve(p model.Params) (*Continuum, error) {
	c := new(Continuum)
	if err := c.Solve(p); err != nil {
		return nil, err
	}
	return c, nil
}

// Solve moves c to the point p. It takes microseconds, at any temperature.
func (c *Continuum) Solve(p model.Params) error {
	if err := p.Validate(); err != nil {
		return err
	}
	switch half := halfWidth(p); {
	case half == 0:
		c.method = coinToss{}
	case half > 1e20: // the corrections of order α are below rounding
		c.method = step{}
	case half <= 20 || p.Alpha() > 2:
		c.method = &c.dense
	default:
		c.method = &c.graded
	}
	sum := c.method.solve(p)
	c.params, c.wedges = p, sum.wedges/sum.mass
	c.Kappa, c.C2 = sum.degree/sum.mass, sum.triangles/sum.wedges
	c.C1, c.OneMinusC1 = shares(sum.closed/sum.mass, sum.open/sum.mass)
	for _, value := range [...]float64{c.Kappa, c.C1, c.OneMinusC1, c.C2} {
		if !(value > 0 && value <= 1) {
			return fmt.Errorf("the integrals at %v gave %v, which is outside (0, 1]", p, value)
		}
	}
	return nil
}

// Local returns the values at an energy from 0 to μ.
func (c *Continuum) Local(energy float64) (Local, error) {
	if err := c.params.ValidateEnergy(energy); err != nil {
		return Local{}, err
	}
	return c.local(energy), nil
}

func (c *Continuum) local(energy float64) Local {
	local := c.method.local(c.params, energy)
	local.Kappa = min(local.Kappa, 1)
	return local
}

// halfWidth returns L = μ/2T: u = (ε − μ/2)/T lies in [−L, L].
func halfWidth(p model.Params) float64 { return p.Mu / math.Abs(p.T) / 2 }

// totals holds the integrals of 1, κ(ε), κ(ε)², t(ε), c(ε) and 1−c(ε) against a multiple of ρ.
type totals struct{ mass, degree, wedges, triangles, closed, open float64 }

func (t *totals) add(weight float64, l Local) {
	wedges := weight * l.Kappa * l.Kappa
	t.mass += weight
	t.degree += weight * l.Kappa
	t.wedges += wedges
	t.triangles += wedges * l.C
	t.closed += weight * l.C
	t.open += weight * l.OneMinusC
}

// shares takes two values that add up to 1, and trusts the smaller.
func shares(closed, open float64) (float64, float64) {
	if open < closed {
		open = max(open, 0)
		return 1 - open, open
	}
	return closed, 1 - closed
}

// clustering returns c and 1−c at one energy, from single integrals. With x = exp(u),
//
//	(1+x²)·p(u,v)p(u,w)p(v,w) = x²·p(u,v)p(u,w) + p(v,w)(p(u,v) + p(u,w) − 1),
//
// so t = (x²κ² + M)/(1+x²) and κ² − t = (κ² − M)/(1+x²), where the imbalance is
// M(u) = ∫ρ(v)κ(v)(2p(u,v) − 1). The first form cancels when α > 1. There,
// p(v,w) = (1 − p(v,w))·exp(−v−w) makes t the κ² − t of the density tilted by
// exp(−v); then base and imbalance are the κ and M of that density.
func clustering(xSquared, kappa, base, imbalance float64, tilted bool) (closed, open float64) {
	share := 1 / (1 + xSquared) / (kappa * kappa)
	open = (base*base - imbalance) * share
	if tilted {
		return open, 1 - open
	}
	return shares(1/(1+1/xSquared)+imbalance*share, open)
}

// coinToss is T = ∞, where every p is 1/2.
type coinToss struct{}

func (coinToss) local(model.Params, float64) Local { return Local{0.5, 0.5, 0.5} }

func (m coinToss) solve(p model.Params) (sum totals) {
	sum.add(1, m.local(p, 0))
	return sum
}
