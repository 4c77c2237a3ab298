package observable

import (
	"math"

	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/model"
)

// The thermodynamics of one pair of nodes, with z = (ε+ε′−μ)/T. Each is ∬ρρ′ f for
// some f, and a graph shows it as the sum of f/p over its edges, for each pair.
var (
	// PairEnergy has f = (ε+ε′) p.
	PairEnergy = ofPair("pair_energy", "E", (*design).links,
		func(t *integrate.Thermodynamics) float64 { return t.PairEnergy },
		func(_ model.Linking, sum, _ float64) float64 { return sum })
	// Entropy has f = −p ln p − (1−p) ln(1−p), which is zp + ln(1 + e^−z).
	Entropy = ofPair("entropy", "s", (*design).thermal,
		func(t *integrate.Thermodynamics) float64 { return t.Entropy },
		func(_ model.Linking, _, z float64) float64 {
			if z > 0 {
				return z + softness(z)
			}
			return (softness(-z) - max(z, -maxExponent)) * math.Exp(z)
		})
	// GrandPotential has f = −T ln(1 + e^−z).
	GrandPotential = ofPair("grand_potential", "Ω", (*design).links,
		func(t *integrate.Thermodynamics) float64 { return t.GrandPotential },
		func(l model.Linking, sum, z float64) float64 {
			if z > 0 {
				return -l.T * softness(z)
			}
			return (sum-l.Mu)*(1+math.Exp(z)) - l.T*softness(-z)*math.Exp(z)
		})
	// HeatCapacity has f = p(1−p) z².
	HeatCapacity = ofPair("heat_capacity", "C_μ", (*design).thermal,
		func(t *integrate.Thermodynamics) float64 { return t.HeatCapacity },
		func(_ model.Linking, _, z float64) float64 {
			return model.Fermi(-z) * min(z*z, maxExponent*maxExponent)
		})
)

// maxExponent is a z at which e^−z is 0, so that bounding z by it only keeps ∞·0 away.
const maxExponent = 1000

// softness returns ln(1 + e^−z)/p for z ≥ 0.
func softness(z float64) float64 {
	odds := math.Exp(-min(z, 700))
	return math.Log1p(odds) / odds * (1 + odds)
}

func ofPair(name, label string, foresee func(*design, Place) Outlook, pick func(*integrate.Thermodynamics) float64,
	ofEdge func(l model.Linking, sum, z float64) float64) *Observable {
	term := &Term{Name: name, In: func(g *Graph) (total float64) {
		for v, earlier := range g.Rows() {
			for _, u := range earlier {
				total += ofEdge(g.Linking, g.Energies[u]+g.Energies[v], g.Linking.Exponent(g.Energies[u], g.Energies[v]))
			}
		}
		return total
	}}
	return &Observable{
		Name: name, Label: label, Terms: []*Term{term, pairs}, Pool: ratio(term, pairs), foresee: foresee,
		Continuum: whole(name, label, func(t *Theory) float64 { return pick(t.thermodynamics()) }),
	}
}

func (t *Theory) thermodynamics() *integrate.Thermodynamics {
	return t.thermal.get(func(result *integrate.Thermodynamics) { *result = solved(t, (*integrate.Continuum).Thermodynamics) })
}

// thermal is for a sum over the edges that lie within a few T of the threshold, or beyond it. The
// entropy counts those, and they add so unevenly that about one in ten is an event.
func (d *design) thermal(at Place) Outlook {
	entropy := d.theory.thermodynamics().Entropy
	if entropy == 0 && d.theory.Model.T == 0 {
		return certain(math.Inf(1))
	}
	return weakest(d.links(at), counted(pairs.OfSize(d.nodes)*min(entropy, d.theory.coefficients().Kappa)/10))
}
