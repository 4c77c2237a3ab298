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
// never falls as either energy rises, and it is never NaN.
func (l Linking) Exponent(energy, other float64) float64 {
	excess := energy + other - l.Mu
	if excess == 0 || l.T > math.MaxFloat64 {
		return 0
	}
	if excess-excess != 0 { // it overflowed, and a quarter of it cannot
		return (energy/4 + other/4 - l.Mu/4) / math.Abs(l.T) * 4
	}
	return excess / math.Abs(l.T) // T may be −0
}

// Fermi returns 1/(exp(z) + 1). Use Fermi(−z) for 1 − Fermi(z).
func Fermi(z float64) float64 { return 1 / (math.Exp(z) + 1) }
