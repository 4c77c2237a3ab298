package sample

import (
	"math"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/model"
)

// WeightedFloor is the least chance of a link in a weighted graph.
const WeightedFloor = 0.05

// Weighted is an importance sampler, for models whose hubs or links are too
// rare to be seen. Energies are uniform on [0, μ] and nodes weigh μρ(ε); pairs
// link with p′ = max(p, WeightedFloor) and edges weigh p/p′. A subgraph that
// counts as the product of its weights then has the model's expectation.
type Weighted struct {
	ensemble *Ensemble
	params   model.Params
}

// WeightedGraph is a graph with weights for its nodes, and for its edges in the order of Links.
type WeightedGraph struct {
	*graph.Graph
	NodeWeights, EdgeWeights []float64
}

// NewWeighted returns the weighted graphs of the model with the given number of nodes.
func NewWeighted(p model.Params, nodes int) (*Weighted, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	uniform := p
	uniform.Gamma, uniform.Tc = math.Nextafter(1, 2), math.MaxFloat64
	ensemble, err := withDensity(uniform, nodes, WeightedFloor)
	if err != nil {
		return nil, err
	}
	return &Weighted{ensemble, p}, nil
}

// DrawWeighted returns the weighted graph that belongs to the seed.
func (d *Drawer) DrawWeighted(w *Weighted, seed uint64) WeightedGraph {
	g := d.Draw(w.ensemble, seed, 1)
	nodes, edges := d.weighted.NodeWeights[:0], d.weighted.EdgeWeights[:0]
	for v, earlier := range g.Rows() {
		nodes = append(nodes, w.params.Mu*w.params.Density(d.energies[v]))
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
