package sample

import (
	"math"
	"sort"

	"github.com/ergmsim/ergmsim/model"
)

// stratum is the nodes in a range of energy.
type stratum struct {
	from, to     float64 // bounds on their energies
	lower, upper float64 // and on their shares of the density
	// even spreads the energies evenly, not as ρ does, where rounding blurs the shares.
	even bool
}

// equalStrata cuts a density's range into equal parts, of which some may be empty.
func equalStrata(d model.Density, count int) []stratum {
	bottom, top := d.Range()
	strata, rest := make([]stratum, count), stratum{from: bottom, to: top, upper: 1}
	for i := range count - 1 {
		part := float64(i+1) / float64(count)
		strata[i], rest = rest.split(d, bottom*(1-part)+top*part)
	}
	strata[count-1] = rest.fitted(d)
	return strata
}

// split parts the nodes up to an energy from those above it.
func (s stratum) split(d model.Density, energy float64) (left, right stratum) {
	left, right = s, s
	share := min(max(d.CDF(energy), s.lower), s.upper)
	left.to, left.upper, right.from, right.lower = energy, share, energy, share
	return left.fitted(d), right.fitted(d)
}

// fitted narrows a stratum to its levels, or sets whether it is even.
func (s stratum) fitted(d model.Density) stratum {
	if _, discrete := d.(*model.Levels); !discrete {
		s.even = s.from < s.to && s.upper-s.lower < 1e-9*s.upper && d.At(s.from)+d.At(s.to) < math.Inf(1)
	} else if s.lower < s.upper {
		s.from, s.to = quantile(d, justAbove(s.lower)), quantile(d, s.upper)
	}
	return s
}

// energy returns the one that has a part of the stratum's draws at or below it.
func (s stratum) energy(d model.Density, part float64) float64 {
	if s.even || s.from == s.to {
		return min(s.from+(s.to-s.from)*part, s.to)
	}
	return min(max(quantile(d, min(s.lower+(s.upper-s.lower)*part, s.upper)), s.from), s.to)
}

// weight returns the share of all nodes that one draw stands for.
func (s stratum) weight(d model.Density, energy float64) float64 {
	if s.even {
		return d.At(energy) * (s.to - s.from)
	}
	return s.upper - s.lower
}

// weights returns the least and the most weight at the ends. The stratum is empty if both are 0.
func (s stratum) weights(d model.Density) (least, most float64) {
	first, last := s.weight(d, s.from), s.weight(d, s.to)
	return min(first, last), max(first, last)
}

// proposal is the law of energies that gives each of some rising strata the same chance.
type proposal struct {
	density model.Density
	strata  []stratum
}

func (p proposal) Range() (from, to float64) { return p.strata[0].from, p.strata[len(p.strata)-1].to }

// reaching returns the number of the first stratum that reaches an energy, or else of the last.
func (p proposal) reaching(energy float64) int {
	return sort.Search(len(p.strata)-1, func(i int) bool { return p.strata[i].to >= energy })
}

func (p proposal) At(energy float64) (chance float64) {
	for _, s := range p.strata[p.reaching(energy):] { // one level may fill several
		switch {
		case energy < s.from || energy > s.to:
			return chance
		case s.from == s.to:
			chance += 1 / float64(len(p.strata))
		case s.even:
			return 1 / (s.to - s.from) / float64(len(p.strata))
		default:
			return p.density.At(energy) / (s.upper - s.lower) / float64(len(p.strata))
		}
	}
	return chance
}

func (p proposal) CDF(energy float64) float64 {
	passed := sort.Search(len(p.strata), func(i int) bool { return p.strata[i].to > energy })
	part := 0.0
	if passed < len(p.strata) && energy >= p.strata[passed].from {
		s := p.strata[passed]
		if part = (energy - s.from) / (s.to - s.from); !s.even {
			part = (p.density.CDF(energy) - s.lower) / (s.upper - s.lower)
		}
	}
	return (float64(passed) + part) / float64(len(p.strata))
}

func (p proposal) Quantiles(shares []float64) {
	for i, share := range shares {
		share *= float64(len(p.strata))
		before := max(math.Ceil(share)-1, 0)
		shares[i] = p.strata[int(before)].energy(p.density, share-before)
	}
}

func quantile(d model.Density, share float64) float64 {
	shares := []float64{share}
	d.Quantiles(shares)
	return shares[0]
}

func justAbove(x float64) float64 { return math.Nextafter(x, math.Inf(1)) }
