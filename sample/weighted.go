package sample

import (
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/model"
)

// WeightedFloor is the least chance of a link in a weighted graph.
const WeightedFloor = 0.05

// weightedStrata is the number of equal parts of a range that a proposal makes equally likely.
const weightedStrata = 32

// Weighted is an importance sampler, for models whose hubs or links are too
// rare to be seen. Energies come from a Proposal q and nodes weigh ρ/q; pairs
// link with p′ = max(p, WeightedFloor) and edges weigh p/p′. A subgraph that
// counts as the product of its weights then has the model's expectation.
type Weighted struct {
	ensemble *Ensemble
	weight   func(energy float64) float64
}

// WeightedGraph is a graph with weights for its nodes, and for its edges in the order of Links.
type WeightedGraph struct {
	*graph.Graph
	NodeWeights, EdgeWeights []float64
}

// NewWeighted is WeightedFromModel for the paper's density.
func NewWeighted(p model.Params, nodes int) (*Weighted, error) {
	return WeightedFromModel(p.Model(), nodes)
}

// WeightedFromModel returns the weighted graphs of a model with the given number of nodes.
func WeightedFromModel(m model.Model, nodes int) (*Weighted, error) {
	if err := m.Validate(); err != nil {
		return nil, err
	}
	var weight func(float64) float64
	m.Density, weight = propose(m.Density)
	ensemble, err := withFloor(m, nodes, WeightedFloor)
	if err != nil {
		return nil, err
	}
	return &Weighted{ensemble, weight}, nil
}

// Proposal returns the law q of the energies. For an exponential density it is
// uniform. For any other it is ρ, rescaled so that each of 32 equal parts of the
// range that holds nodes is equally likely: gaps, spikes and levels do no harm.
func (w *Weighted) Proposal() model.Density { return w.ensemble.density }

// propose returns q and ρ/q.
func propose(d model.Density) (q model.Density, weight func(energy float64) float64) {
	if e, ok := d.(model.Exponential); ok {
		_, scale := math.Frexp(e.Mu) // ρ underflows on a huge range, and μρ does not
		unit := model.Exponential{Gamma: e.Gamma, Tc: math.Ldexp(e.Tc, -scale), Mu: math.Ldexp(e.Mu, -scale)}
		return model.Exponential{Gamma: 1, Tc: e.Mu, Mu: e.Mu},
			func(energy float64) float64 { return unit.Mu * unit.At(math.Ldexp(energy, -scale)) }
	}
	p := proposal{d, slices.DeleteFunc(equalStrata(d, weightedStrata), func(s stratum) bool {
		_, most := s.weights(d)
		return most == 0
	})}
	return p, func(energy float64) float64 { // never 0, as counters divide by it
		return max(float64(len(p.strata))*p.strata[p.reaching(energy)].weight(d, energy), 0x1p-1000)
	}
}

// DrawWeighted returns the weighted graph that belongs to the seed.
func (d *Drawer) DrawWeighted(w *Weighted, seed uint64) WeightedGraph {
	g := d.Draw(w.ensemble, seed, 1)
	nodes, edges := d.weighted.NodeWeights[:0], d.weighted.EdgeWeights[:0]
	for v, earlier := range g.Rows() {
		nodes = append(nodes, w.weight(d.energies[v]))
		for _, u := range earlier {
			weight := 1.0
			if z := w.ensemble.linking.Exponent(d.energies[v], d.energies[u]); z > 0 { // else p ≥ 1/2
				weight = min(model.Fermi(z)/WeightedFloor, 1)
			}
			edges = append(edges, weight)
		}
	}
	d.weighted = WeightedGraph{g, nodes, edges}
	return d.weighted
}
