package model

import "math"

// flatDepth is the D below which ρ is uniform to double precision.
const flatDepth = 1e-17

// Density returns ρ(ε) = a·exp(aε)/(exp(aμ) − 1) on [0, μ] and 0 elsewhere (Eq. 9).
func (p Params) Density(energy float64) float64 {
	if energy < 0 || energy > p.Mu {
		return 0
	}
	d := max(p.Depth(), flatDepth)
	return d / math.Expm1(d) * math.Exp(d*(energy/p.Mu)) / p.Mu
}

// CDF returns the share of nodes whose energy is at most the given one.
func (p Params) CDF(energy float64) float64 {
	d := max(p.Depth(), flatDepth)
	return math.Expm1(d*min(max(energy/p.Mu, 0), 1)) / math.Expm1(d)
}

// Quantiles replaces each share in [0, 1] by the energy at which CDF reaches it.
func (p Params) Quantiles(shares []float64) {
	d := max(p.Depth(), flatDepth)
	span := math.Expm1(d)
	for i, share := range shares {
		rise := math.Log(1 + share*span) // faster, and as good where 1 + x does not round x away
		if rise < 1 {
			rise = math.Log1p(share * span)
		}
		if shares[i] = p.Mu; rise < d {
			shares[i] *= rise / d
		}
	}
}
