package model

import (
	"errors"
	"fmt"
)

// Density is a law of energies ρ, with a total of 1. Exponential, *Curve and
// *Levels are densities. All are safe for concurrent use.
type Density interface {
	// Range returns the ends between which all energies lie.
	Range() (from, to float64)
	// At returns ρ(ε), which is 0 outside the range. For Levels it is the share at exactly that energy.
	At(energy float64) float64
	// CDF returns the share of nodes whose energy is at most the given one.
	// It keeps its relative accuracy where that share is tiny.
	CDF(energy float64) float64
	// Quantiles replaces each share in [0, 1] by the energy at which CDF reaches it.
	Quantiles(shares []float64)
}

// Model is a density of energies and the rule that links them. Params.Model gives the paper's.
type Model struct {
	Density
	Linking
}

// Validate returns an error that quotes the first value outside the domain.
func (m Model) Validate() error {
	switch d := m.Density.(type) {
	case nil:
		return errors.New("the model has no density of energies")
	case Exponential:
		if err := d.params(0).Validate(); err != nil {
			return err
		}
	}
	return m.Linking.Validate()
}

// ValidateEnergy returns an error unless the energy lies in the density's range.
func (m Model) ValidateEnergy(energy float64) error {
	if p, ok := m.Params(); ok {
		return p.ValidateEnergy(energy)
	}
	if from, to := m.Range(); !(energy >= from && energy <= to) {
		return fmt.Errorf("energy = %v: it must lie in the density's range, from %v to %v", energy, from, to)
	}
	return nil
}

// Params returns the point that m is, if its density is the exponential on [0, μ].
func (m Model) Params() (p Params, ok bool) {
	if d, ok := m.Density.(Exponential); ok && d.Mu == m.Mu {
		return d.params(m.T), true
	}
	return Params{}, false
}

// String names the model, for messages.
func (m Model) String() string {
	if p, ok := m.Params(); ok {
		return p.String()
	}
	if m.Density == nil {
		return fmt.Sprintf("mu = %v, T = %v", m.Mu, m.T)
	}
	from, to := m.Range()
	return fmt.Sprintf("energies from %v to %v, mu = %v, T = %v", from, to, m.Mu, m.T)
}
