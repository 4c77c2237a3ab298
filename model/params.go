// Package model defines the fermionic exponential random graph model: its
// parameters and their domain, the density of energies ρ and the link
// probability p.
//
// Each node draws an energy ε from a Density, and two nodes link independently
// with p = 1/(exp((ε+ε′−μ)/T) + 1). A Model holds both. Params describes the
// paper's, with ρ(ε) ∝ exp(aε) on [0, μ] and a = (γ−1)/Tc.
package model

import (
	"fmt"
	"math"
)

// MaxDepth bounds |D|, with D = (γ−1)μ/Tc. Triangle densities fall as exp(−2D), so a
// deeper model leaves the range of a float64.
const MaxDepth = 300

// Params is one point of the model with the paper's density.
type Params struct {
	Gamma float64 // γ: ρ rises above 1, is uniform at 1, and falls below
	Tc    float64 // critical temperature, above 0
	Mu    float64 // chemical potential μ > 0
	T     float64 // temperature, from 0 to +Inf
}

// Validate returns an error that quotes the first value outside the domain.
func (p Params) Validate() error {
	switch {
	case !finite(p.Gamma):
		return fmt.Errorf("gamma = %v: it must be a finite number", p.Gamma)
	case !(p.Tc > 0) || math.IsInf(p.Tc, 0):
		return fmt.Errorf("critical temperature Tc = %v: it must be a finite number above 0", p.Tc)
	case !(p.Mu > 0) || math.IsInf(p.Mu, 0):
		return fmt.Errorf("mu = %v: it must be a finite number above 0", p.Mu)
	case !(math.Abs(p.Depth()) <= MaxDepth*(1+1e-14)): // γ−1 rounds, so allow D = 300 as typed
		return fmt.Errorf("gamma = %v, Tc = %v and mu = %v give D = (gamma-1)*mu/Tc = %.8g: it must be at most %d in size",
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

// Model returns the point as a density and a rule for links.
func (p Params) Model() Model { return Model{p.exponential(), p.Linking()} }

func (p Params) exponential() Exponential { return Exponential{p.Gamma, p.Tc, p.Mu} }

// Density returns ρ(ε), as Exponential.At does.
func (p Params) Density(energy float64) float64 { return p.exponential().At(energy) }

// CDF returns the share of nodes whose energy is at most the given one.
func (p Params) CDF(energy float64) float64 { return p.exponential().CDF(energy) }

// Quantiles replaces each share in [0, 1] by the energy at which CDF reaches it.
func (p Params) Quantiles(shares []float64) { p.exponential().Quantiles(shares) }

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// String names the point, for messages.
func (p Params) String() string {
	return fmt.Sprintf("gamma = %v, Tc = %v, mu = %v, T = %v", p.Gamma, p.Tc, p.Mu, p.T)
}
