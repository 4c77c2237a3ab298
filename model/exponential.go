package model

import "math"

// flatDepth is the |D| below which ρ is uniform to double precision.
const flatDepth = 1e-17

// Exponential is the paper's density, ρ(ε) = a·exp(aε)/(exp(aμ) − 1) on [0, μ]
// with a = (γ−1)/Tc (Eq. 9). It is uniform at γ = 1, and falls below that.
type Exponential struct{ Gamma, Tc, Mu float64 }

func (e Exponential) params(temperature float64) Params {
	return Params{Gamma: e.Gamma, Tc: e.Tc, Mu: e.Mu, T: temperature}
}

// depth returns D, kept away from 0.
func (e Exponential) depth() float64 {
	if d := e.params(0).Depth(); math.Abs(d) > flatDepth {
		return d
	}
	return flatDepth
}

// Range returns 0 and μ.
func (e Exponential) Range() (from, to float64) { return 0, e.Mu }

// At returns ρ(ε).
func (e Exponential) At(energy float64) float64 {
	if energy < 0 || energy > e.Mu {
		return 0
	}
	d := e.depth()
	return d / math.Expm1(d) * math.Exp(d*(energy/e.Mu)) / e.Mu
}

// CDF returns the share of nodes whose energy is at most the given one.
func (e Exponential) CDF(energy float64) float64 {
	d := e.depth()
	return math.Expm1(d*min(max(energy/e.Mu, 0), 1)) / math.Expm1(d)
}

// Quantiles replaces each share in [0, 1] by the energy at which CDF reaches it.
func (e Exponential) Quantiles(shares []float64) {
	d := e.depth()
	span := math.Expm1(d)
	for i, share := range shares {
		var rise float64
		if math.Abs(share*span) > 0.6 {
			rise = math.Log(1 + share*span) // faster, and as good where 1 + x does not round x away
		}
		if math.Abs(rise) < 1 {
			rise = math.Log1p(share * span)
		}
		shares[i] = e.Mu * min(rise/d, 1)
	}
}
