// Package model defines the fermionic exponential random graph model: its
// parameters and their domain, the density of energies ρ and the link
// probability p.
//
// Each node draws an energy ε in [0, μ] from ρ(ε) ∝ exp(aε), a = (γ−1)/Tc, and
// two nodes link independently with p = 1/(exp((ε+ε′−μ)/T) + 1).
package model

import (
	"fmt"
	"math"
)

// MaxDepth bounds D = (γ−1)μ/Tc. Triangle densities fall as exp(−2D), so a
// deeper model leaves the range of a float64.
const MaxDepth = 300

// Params is one point of the model.
type Params struct {
	Gamma float64 // γ > 1
	Tc    float64 // critical temperature, above 0
	Mu    float64 // chemical potential μ > 0
	T     float64 // temperature, from 0 to +Inf
}

// Validate returns an error that quotes the first value outside the domain.
func (p Params) Validate() error {
	switch {
	case !(p.Gamma > 1) || math.IsInf(p.Gamma, 0):
		return fmt.Errorf("gamma = %v: it must be a finite number above 1", p.Gamma)
	case !(p.Tc > 0) || math.IsInf(p.Tc, 0):
		return fmt.Errorf("critical temperature Tc = %v: it must be a finite number above 0", p.Tc)
	case !(p.Mu > 0) || math.IsInf(p.Mu, 0):
		return fmt.Errorf("mu = %v: it must be a finite number above 0", p.Mu)
	case !(p.Depth() <= MaxDepth*(1+1e-14)): // γ−1 rounds, so allow D = 300 as typed
		return fmt.Errorf("gamma = %v, Tc = %v and mu = %v give D = (gamma-1)*mu/Tc = %.8g: it must be at most %d",
			p.Gamma, p.Tc, p.Mu, p.Depth(), MaxDepth)
	}
	return p.Linking().Validate()
}

// ValidateEnergy returns an error unless 0 ≤ energy ≤ μ.
func (p Params) ValidateEnergy(energy float64) error {
	if !(energy >= 0 && energy <= p.Mu) {
		return fmt.Errorf("energy = %v: it must be from 0 to mu = %v", energy, p.Mu)
	}
	return nil
}

// Depth returns D = (γ−1)μ/Tc, the number of e-folds that ρ spans.
func (p Params) Depth() float64 { return (p.Gamma - 1) * (p.Mu / p.Tc) }

// Alpha returns α = (γ−1)T/Tc.
func (p Params) Alpha() float64 { return (p.Gamma - 1) * (p.T / p.Tc) }

// Linking returns the part of the model that links nodes of known energies.
func (p Params) Linking() Linking { return Linking{Mu: p.Mu, T: p.T} }

// String names the point, for messages.
func (p Params) String() string {
	return fmt.Sprintf("gamma = %v, Tc = %v, mu = %v, T = %v", p.Gamma, p.Tc, p.Mu, p.T)
}
