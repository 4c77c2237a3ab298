package integrate

import (
	"math"

	"github.com/ergmsim/ergmsim/model"
)

// Thermodynamics holds the values for one pair of nodes, with z = (ε+ε′−μ)/T.
// Multiply by N(N−1)/2 for a graph.
type Thermodynamics struct {
	PairEnergy     float64 // E = ∬ρρ′(ε+ε′)p
	Entropy        float64 // s = −∬ρρ′[p log p + (1−p) log(1−p)]
	GrandPotential float64 // Ω = −T∬ρρ′ log(1+exp(−z)) = E − μκ − Ts, and −Inf at T = ∞
	HeatCapacity   float64 // T ∂s/∂T at fixed μ, which is ∬ρρ′p(1−p)z²
}

// Thermodynamics returns the energy, entropy, grand potential and heat capacity.
func (c *Continuum) Thermodynamics() (Thermodynamics, error) {
	return c.lazy.thermodynamics.get(func() (Thermodynamics, error) {
		if p, ok := c.model.Params(); ok {
			return paperThermodynamics(p), nil
		}
		s, err := c.general()
		if err != nil {
			return Thermodynamics{}, err
		}
		return s.thermodynamics(), nil
	})
}

// thermal holds sums over pairs of three even functions of z: log(1+exp(−|z|)), the entropy and the heat capacity.
type thermal struct{ free, entropy, heat float64 }

func (t *thermal) add(weight float64, other thermal) {
	*t = thermal{t.free + weight*other.free, t.entropy + weight*other.entropy, t.heat + weight*other.heat}
}

// pairAt returns p and the thermal terms of one pair with z ≥ 0.
func pairAt(z float64) (float64, thermal) {
	odds := math.Exp(-z)
	p, free := odds/(1+odds), math.Log1p(odds)
	return p, thermal{free, free + z*p, z * z * p * (1 - p)}
}

// paperThermodynamics integrates over t = |ε+ε′−μ|/μ, whose density is
// (1−t)·2cosh(Dt)/sinhc²δ. It adds that to the closed forms of T = 0.
func paperThermodynamics(p model.Params) Thermodynamics {
	depth, span := p.Depth(), 2*halfWidth(p) // z = span·t
	second, third := expRemainder(2, -depth), expRemainder(3, -depth)
	energy, sums := 2*third, thermal{}
	r, rate := legendre(16), math.Abs(depth)
	for from := 0.0; from < 1 && span < math.Inf(1) && (span-rate)*from < 45; {
		to := min(4*from+6/span, from+20/rate, 1)
		for j, s := range r.nodes {
			t := from + (to-from)*(s+1)/2
			weight, above := r.weights[j]/2*(to-from)*(1-t), math.Exp(depth*t)
			link, own := pairAt(span * t)
			energy += weight * link * ((1+t)*above - (1-t)/above)
			sums.add(weight*(above+1/above), own)
		}
		from = to
	}
	scale := 1 / (sinhc(depth/2) * sinhc(depth/2))
	return Thermodynamics{p.Mu * (scale * energy), scale * sums.entropy, -p.Mu*(scale*(second-2*third)) - math.Abs(p.T)*(scale*sums.free), scale * sums.heat}
}

func (s *general) thermodynamics() Thermodynamics {
	places, kappa, temperature := s.places(), s.restore(s.means).Kappa, math.Abs(s.model.T)
	degrees, _ := s.degrees()
	energy := 2 * s.dot(degrees, s.each(func(side side, i int) float64 { return s.origin + [2]float64{places[i], s.Mu - places[i]}[side] }))
	t, sums := Thermodynamics{PairEnergy: s.unit * energy}, s.disorder()
	if s.rarity > 0 && !s.frozen {
		// With rare links the two are means of (1+z)·p and z²·p, and likewise with rare gaps.
		shift, rare := math.Abs(s.shift), min(s.means.Kappa, s.means.holes)
		t.HeatCapacity = s.rarity * (sums.heat + shift*(2*(sums.entropy-rare)+shift*rare))
		t.Entropy = min(s.rarity*(sums.entropy+shift*rare), math.Ln2)
	}
	switch {
	case s.shift > 0 || s.frozen:
		t.GrandPotential = 0 - temperature*kappa
	case s.shift < 0:
		t.GrandPotential = t.PairEnergy - s.model.Mu*kappa - temperature*t.Entropy
	case s.T > 1: // the frame may have cooled
		t.GrandPotential = -temperature * (s.binding()/s.T + sums.free)
	default:
		t.GrandPotential = 0 - s.unit*s.binding() - temperature*sums.free
	}
	return t
}
