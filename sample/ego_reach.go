package sample

import (
	"math"
	"sort"

	"github.com/ergmsim/ergmsim/model"
)

const (
	firstExponent = -5    // of a link to the centre: from here on, bands are T wide
	negligible    = 1e-11 // a part of the candidates that needs only one band
	fewLevels     = 64    // so many get a band each, however rare
)

// reach is the nodes that may link to one centre, in bands of energy on which
// p hardly varies. A node is a candidate with the highest p of its band.
type reach struct {
	*Egos
	random stream
	centre float64
	bands  []band
	chance float64 // that a node is a candidate
	probes probes
	drawn  [1]float64
}

// band is the nodes between two shares of the density.
type band struct {
	from, to     float64 // bounds on their energies
	lower, upper float64
	high         float64 // their highest p
	chance       float64 // that a node is a candidate in this band or an earlier one
}

// cut is an energy at which a band ends whatever the centre, and the share of nodes up to it.
type cut struct{ energy, share float64 }

// newCuts parts the nodes by steps in the log odds of their rank, since the few
// of low energy may close most triangles. The steps are finer in the bulk. Those narrower than T or than a small
// part of the density's spread would gain nothing.
func newCuts(m model.Model) (cuts []cut) {
	if levels, ok := m.Density.(*model.Levels); ok && len(levels.Energies()) <= fewLevels {
		for _, energy := range levels.Energies() {
			cuts = append(cuts, cut{energy, levels.CDF(energy)})
		}
		return cuts
	}
	var energies []float64
	for logOdds := -320.0; logOdds < 30; logOdds += min(0.15+logOdds*logOdds/32, 1.25) {
		energies = append(energies, model.Fermi(-logOdds))
	}
	m.Quantiles(energies)
	least := max(m.T, quantile(m.Density, 0.75)/24-quantile(m.Density, 0.25)/24)
	for _, energy := range energies {
		if len(cuts) == 0 || energy > cuts[len(cuts)-1].energy+least {
			cuts = append(cuts, cut{energy, m.CDF(energy)})
		}
	}
	return cuts
}

// moveTo cuts the bands of a centre.
func (r *reach) moveTo(centre float64) {
	r.centre, r.bands, r.chance = centre, r.bands[:0], 0
	density, cuts := r.model.Density, r.cuts
	from, _ := density.Range()
	for lower, last := 0.0, 0.0; lower < 1; {
		z := r.model.Exponent(centre, from)
		b := band{from: from, lower: lower, high: model.Fermi(z)}
		switch {
		case b.high == 0:
			return
		case (1-lower)*b.high < negligible*r.chance:
			r.extend(&b, math.Inf(1))
		case z < firstExponent-1:
			for len(cuts) > 0 && cuts[0].share <= lower {
				cuts = cuts[1:]
			}
			if len(cuts) > 0 && r.model.Exponent(centre, cuts[0].energy) < firstExponent {
				b.to, b.upper, cuts = max(cuts[0].energy, from), cuts[0].share, cuts[1:]
			} else {
				r.extend(&b, firstExponent)
			}
			if from < centre && centre < b.to { // only neighbours above the centre can fail to link at T = 0
				b.to, b.upper = centre, density.CDF(centre)
			}
		default:
			if last > 0 && last < r.chance/100 { // bands widen while they dwindle
				if r.extend(&b, z+math.Log(r.chance/last)/3); (b.upper-lower)*b.high < 2*last {
					break
				}
			}
			r.extend(&b, z+1)
		}
		from = justAbove(b.to)
		if b.upper <= lower { // a gap in the density
			from = max(from, quantile(density, justAbove(lower)))
			continue
		}
		last = (b.upper - lower) * b.high
		r.chance += last
		b.chance, lower = r.chance, b.upper
		r.bands = append(r.bands, b)
	}
}

// extend ends a band where the exponent of a link to the centre passes z.
func (r *reach) extend(b *band, z float64) {
	l := r.model.Linking
	_, top := r.model.Range()
	switch {
	case l.Exponent(r.centre, top) <= z || b.from >= top:
		b.to, b.upper = top, 1
		return
	case l.T > 1e-9*max(math.Abs(l.Mu), math.Abs(r.centre), math.Abs(b.from)):
		b.to = min(max(8*(l.Mu/8-r.centre/8+z/8*l.T), b.from), top) // no sum overflows
	default: // rounding places the step of p
		b.to = lastFloat(b.from, top, func(energy float64) bool { return l.Exponent(r.centre, energy) <= z })
	}
	b.upper = r.model.CDF(b.to)
}

// lastFloat returns the last number for which a test holds, that holds at from and fails at to.
func lastFloat(from, to float64, holds func(float64) bool) float64 {
	flip := func(bits int64) int64 { return bits ^ bits>>63&math.MaxInt64 } // orders the bits of floats, and back
	low, high := flip(int64(math.Float64bits(from))), flip(int64(math.Float64bits(to)))
	for low+1 < high {
		middle := low + int64(uint64(high-low)/2)
		if x := math.Float64frombits(uint64(flip(middle))); holds(x) {
			low, from = middle, x
		} else {
			high = middle
		}
	}
	return from
}

// share returns a random one in (lower, upper].
func (s *stream) share(lower, upper float64) float64 { return upper - (upper-lower)*s.float() }

// candidate draws one, with its chance to link to the centre. Those that do have the law ρp/κ(ε).
func (r *reach) candidate() (energy, chance float64) {
	level := r.random.float() * r.chance
	b := &r.bands[sort.Search(len(r.bands)-1, func(i int) bool { return r.bands[i].chance > level })]
	r.drawn[0] = r.random.share(b.lower, b.upper)
	r.model.Quantiles(r.drawn[:])
	energy = min(max(r.drawn[0], b.from), b.to)
	return energy, min(fermi(r.model.Exponent(r.centre, energy))/b.high, 1)
}
