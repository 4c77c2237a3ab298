package model

import (
	"fmt"
	"math"
)

// Linking is the Fermi–Dirac rule that links nodes of known energies. Without
// the density ρ, μ may be any finite number.
type Linking struct {
	Mu float64 // chemical potential
	T  float64 // temperature, from 0 to +Inf
}

// Validate returns an error that quotes the first value outside the domain.
func (l Linking) Validate() error {
	switch {
	case !finite(l.Mu):
		return fmt.Errorf("mu = %v: it must be a finite number", l.Mu)
	case !(l.T >= 0):
		return fmt.Errorf("temperature T = %v: it must be from 0 to inf", l.T)
	}
	return nil
}

// Probability returns p = 1/(exp((ε+ε′−μ)/T) + 1) (Eqs. 4 and 8). At T = 0 it
// is 1 below the threshold ε+ε′ = μ, 0 above it, and its limit 1/2 on it.
func (l Linking) Probability(energy, other float64) float64 {
	return Fermi(l.Exponent(energy, other))
}

// Exponent returns (ε+ε′−μ)/T, the logarithm of the odds against a link. It
// never falls as either energy rises, and it is never NaN. At T = 0 a sum that
// is μ but for rounding is a tie, as 0.1 + 0.2 is with 0.3.
func (l Linking) Exponent(energy, other float64) float64 {
	excess := energy/4 + other/4 - l.Mu/4 // a quarter cannot overflow
	if excess == 0 || l.T > math.MaxFloat64 || l.T == 0 && math.Abs(excess) < 0x1p-53*math.Abs(energy)+0x1p-53*math.Abs(other) {
		return 0
	}
	return excess / math.Abs(l.T) * 4 // T may be −0
}

// Fermi returns 1/(exp(z) + 1). Use Fermi(−z) for 1 − Fermi(z).
func Fermi(z float64) float64 { return 1 / (math.Exp(z) + 1) }
