package model

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Levels is a density of separate energies, each with its share of the nodes.
type Levels struct {
	energies, shares []float64
	ladder           ladder
}

// NewLevels returns the density that gives each energy a share in proportion to
// its weight; nil weights are equal. Energies may repeat, in any order.
func NewLevels(energies, weights []float64) (*Levels, error) {
	if err := validateLevels(energies, weights); err != nil {
		return nil, err
	}
	l := &Levels{energies: make([]float64, 0, len(energies)), shares: make([]float64, 0, len(energies))}
	if weights == nil {
		sorted := append(l.energies, energies...) // add writes behind the place that is read
		slices.Sort(sorted)
		for _, energy := range sorted {
			l.add(energy, 1)
		}
	} else {
		order := make([]int, len(energies))
		for i := range order {
			order[i] = i
		}
		slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(energies[i], energies[j]), i-j) })
		_, exponent := math.Frexp(slices.Max(weights))
		for _, i := range order {
			l.add(energies[i], math.Ldexp(weights[i], -exponent))
		}
	}
	total, tops := floats.SumCompensated(l.shares), floats.CumSum(make([]float64, len(l.shares)), l.shares)
	for i := range tops {
		l.shares[i], tops[i] = l.shares[i]/total, min(tops[i]/total, 1)
	}
	l.ladder = newLadder(tops)
	return l, nil
}

func validateLevels(energies, weights []float64) error {
	switch {
	case len(energies) == 0:
		return errors.New("the density has no levels: it needs at least one energy")
	case weights != nil && len(weights) != len(energies):
		return fmt.Errorf("the density has %d levels and %d weights: each level needs one", len(energies), len(weights))
	}
	for i, energy := range energies {
		if !finite(energy) {
			return fmt.Errorf("level number %d has energy %v: it must be a finite number", i+1, energy)
		}
	}
	for i, weight := range weights {
		if !finite(weight) || weight < 0 {
			return fmt.Errorf("the weight at energy %v is %v: it must be finite and not negative", energies[i], weight)
		}
	}
	if weights != nil && slices.Max(weights) == 0 {
		return fmt.Errorf("the weight is 0 at every energy from %v to %v: one must be above 0", slices.Min(energies), slices.Max(energies))
	}
	return nil
}

// add takes in a weight at an energy that is no lower than any before it.
func (l *Levels) add(energy, weight float64) {
	if last := len(l.energies) - 1; last >= 0 && l.energies[last] == energy {
		l.shares[last] += weight
	} else if weight > 0 {
		l.energies, l.shares = append(l.energies, energy), append(l.shares, weight)
	}
}

// Energies returns the distinct energies that have a share, in rising order. Do not change them.
func (l *Levels) Energies() []float64 { return l.energies }

// Shares returns the share of each of the Energies. Do not change them.
func (l *Levels) Shares() []float64 { return l.shares }

// Range returns the lowest and the highest level.
func (l *Levels) Range() (from, to float64) { return l.energies[0], l.energies[len(l.energies)-1] }

// At returns the share of the nodes that have exactly this energy.
func (l *Levels) At(energy float64) float64 {
	if i, ok := slices.BinarySearch(l.energies, energy); ok {
		return l.shares[i]
	}
	return 0
}

// CDF returns the share of nodes whose energy is at most the given one.
func (l *Levels) CDF(energy float64) float64 {
	i, ok := slices.BinarySearch(l.energies, energy)
	if !ok {
		i--
	}
	if i < 0 {
		return 0
	}
	return l.ladder.tops[i]
}

// Quantiles replaces each share in [0, 1] by the lowest level at which CDF reaches it.
func (l *Levels) Quantiles(shares []float64) {
	for i, share := range shares {
		shares[i] = l.energies[l.ladder.find(share)]
	}
}
