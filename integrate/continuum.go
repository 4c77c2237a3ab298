// Package integrate computes the model's expected degrees and clustering: the
// continuum integrals, their closed forms and T → 0 limits, the paper's
// asymptotes, the expectations at finite N and by degree, the giant component,
// the thermodynamics, and the sums for given energies.
// Equation numbers are those of Nesterov, "On Clustering Coefficients in
// Complex Networks".
//
// For the paper's density with γ > 1, κ, κ(ε), c(ε), C1 and C2 have a relative
// error below 1e-11. All else is good to 1e-9 for any density, unless it says
// otherwise. docs/numerics.md derives the methods.
package integrate

import (
	"fmt"
	"math"
	"sync"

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

// Continuum is a model solved at one point. The zero value is ready for Solve
// and SolveModel, which reuse its memory. The other methods are safe for
// concurrent use, and each computes what it needs when first asked.
type Continuum struct {
	Coefficients
	model  model.Model
	wedges float64 // ∫ρκ(ε)²
	lazy   *lazyParts

	// The paper's rising density has solvers of its own. For any other, method is nil.
	method method
	params model.Params // in the unit
	unit   float64
	dense  denseRule
	graded gradedMesh
}

type lazyParts struct {
	general        lazy[*general]
	percolation    lazy[percolation]
	thermodynamics lazy[Thermodynamics]
}

// lazy is a result that is computed at most once.
type lazy[T any] struct {
	once  sync.Once
	value T
	err   error
}

func (l *lazy[T]) get(compute func() (T, error)) (T, error) {
	l.once.Do(func() { l.value, l.err = compute() })
	return l.value, l.err
}

// method is one way to solve a point of the paper's density.
type method interface {
	solve(model.Params) totals
	local(p model.Params, energy float64) Local
}

// Solve returns the model with the paper's density, solved at p.
func Solve(p model.Params) (*Continuum, error) { return SolveModel(p.Model()) }

// SolveModel returns m solved.
func SolveModel(m model.Model) (*Continuum, error) {
	c := new(Continuum)
	if err := c.SolveModel(m); err != nil {
		return nil, err
	}
	return c, nil
}

// Solve moves c to the point p.
func (c *Continuum) Solve(p model.Params) error { return c.SolveModel(p.Model()) }

// SolveModel moves c to m. At any temperature that takes microseconds for the
// paper's density, and under a millisecond for a simple curve.
//
// Where a node can have no links at T = 0, its c is the limit for T → 0. Where ρ
// itself underflows at all energies that link, C1, C2 and c are NaN.
func (c *Continuum) SolveModel(m model.Model) (err error) {
	if c.model, err = resolved(m); err != nil {
		return err
	}
	c.lazy, c.method = new(lazyParts), nil
	if p, ok := m.Params(); ok && p.Gamma > 1 {
		return c.solvePaper(p)
	}
	s, err := c.general()
	if err != nil {
		return err
	}
	if c.Coefficients, c.wedges = s.totals(); math.IsInf(m.T, 1) {
		c.Coefficients, c.wedges = Coefficients{0.5, 0.5, 0.5, 0.5}, 0.25
	}
	return nil
}

func (c *Continuum) general() (*general, error) {
	return c.lazy.general.get(func() (*general, error) { return solveGeneral(c.model) })
}

// inUnit returns p in a unit of energy in which no sum overflows and ρ does not underflow.
func inUnit(p model.Params) (_ model.Params, unit float64) {
	if p.Mu < 1e150 {
		return p, 1
	}
	unit = 0x1p700
	return model.Params{Gamma: p.Gamma, Tc: p.Tc / unit, Mu: p.Mu / unit, T: p.T / unit}, unit
}

func (c *Continuum) solvePaper(p model.Params) error {
	p, c.unit = inUnit(p)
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
			return fmt.Errorf("the integrals at %v gave %v, which is outside (0, 1]", c.model, value)
		}
	}
	return nil
}

// Local returns the values at an energy in the density's range. Between levels
// that lie far apart for T, each call costs as much as a solution.
func (c *Continuum) Local(energy float64) (Local, error) {
	if err := c.model.ValidateEnergy(energy); err != nil {
		return Local{}, err
	}
	if c.method != nil {
		return c.local(energy / c.unit), nil
	}
	s, err := c.general()
	if err != nil || math.IsInf(c.model.T, 1) {
		return coinToss{}.local(c.params, 0), err
	}
	return s.local(energy)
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
