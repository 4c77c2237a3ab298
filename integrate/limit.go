package integrate

import (
	"math"

	"github.com/ergmsim/ergmsim/model"
)

// Limit returns the true values at T = 0, whatever p.T is. Its κ is Eq. 13;
// its C1 and C2 differ from Eqs. 20 and 21, which Paper gives.
func Limit(p model.Params) (Coefficients, error) { return LimitOf(p.Model()) }

// LimitOf is Limit for any density. Where μ depends on T, give it μ(0).
func LimitOf(m model.Model) (Coefficients, error) {
	m.T = 0
	var c Continuum
	err := c.SolveModel(m)
	return c.Coefficients, err
}

// Paper returns the low-temperature values as the paper prints them, whatever p.T is:
//
//	κ  = (D + exp(−D) − 1)/(4 sinh²δ)   (Eq. 13)
//	C1 = 1 − 1/(8 sinh δ)               (Eq. 20)
//	C2 = δ coth δ/(2 sinh δ)            (Eq. 21)
//
// with δ = D/2. Only the first is the T → 0 limit, and the others leave [0, 1] for small D.
// All are NaN for γ ≤ 1, of which the paper says nothing.
func Paper(p model.Params) (Coefficients, error) {
	if err := p.Validate(); err != nil {
		return Coefficients{}, err
	}
	if undefined := math.NaN(); p.Gamma <= 1 {
		return Coefficients{undefined, undefined, undefined, undefined}, nil
	}
	delta := p.Depth() / 2
	open := 1 / (8 * math.Sinh(delta))
	return Coefficients{limitKappa(p.Depth()), 1 - open, open, 1 / (2 * math.Tanh(delta) * sinhc(delta))}, nil
}

// limitKappa is Eq. 13.
func limitKappa(depth float64) float64 {
	scale := sinhc(depth / 2)
	return expRemainder(2, -depth) / (scale * scale)
}

// step is T = 0. The closed forms are written with remainders of exp's series, so that they hold for any D.
type step struct{}

func (step) solve(p model.Params) totals {
	depth := p.Depth()
	delta, mass := depth/2, expm1c(depth)
	scale := math.Exp(depth) / mass / mass
	// (e^{2D} − 2De^D − 1) and (4e^{3δ} − 3(1+D)e^D − 1), each over (e^D − 1)³.
	wedges := scale * (expRemainder(3, depth) + expRemainder(3, -depth)) / mass
	triangles := scale * (expRemainder(3, delta)/2 + expRemainder(3, -depth)) / mass

	// 1−C1 = ∫ρ(1−c) below μ/2, where ρ falls by exp(−δy) at y = 1 − 2ε/μ.
	open, r := 0.0, legendre(16)
	for from := 0.0; from < 1; {
		to := min(2*from+2/delta, 1)
		for j, s := range r.nodes {
			y := from + (to-from)*(s+1)/2
			open += r.weights[j] * (to - from) / 4 * math.Exp(delta*(1-y)) / mass * stepOpen(delta, y)
		}
		from = to
	}
	return totals{1, limitKappa(depth), wedges, triangles, 1 - open, open}
}

// stepOpen returns 1−c = e^D(e^z − 1 − z)/(e^{D−x} − 1)², with x = aε and z = D − 2x, at y = 1 − 2ε/μ > 0.
func stepOpen(delta, y float64) float64 {
	ratio := 2 * y / ((1 + y) * expm1c(delta*(1+y)))
	return math.Exp(2*delta) * ratio * ratio * expRemainder(2, 2*delta*y)
}

func (step) local(p model.Params, energy float64) Local {
	depth, reach := p.Depth(), (p.Mu-energy)/p.Mu
	// The second term is all that is left at ε = μ, when T is tiny rather than 0.
	width := reach + math.Log1p(fade((p.Mu-energy)/max(p.T, math.SmallestNonzeroFloat64)))*(math.Abs(p.T)/p.Mu)
	l := Local{Kappa: width * expm1c(depth*reach) / expm1c(depth), C: 1}
	if y := (p.Mu - 2*energy) / p.Mu; y > 0 {
		l.OneMinusC = stepOpen(depth/2, y)
		if l.C = 1 - l.OneMinusC; l.C < 0.25 {
			span := math.Expm1(depth * reach)
			l.C = (math.Exp(depth)*(1+depth*y) - 2*span - 1) / (span * span)
			l.OneMinusC = 1 - l.C
		}
	}
	return l
}
