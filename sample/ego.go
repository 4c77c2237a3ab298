package sample

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/model"
)

const (
	// MaxNeighbours is how many neighbours of its centre an ego graph holds at most.
	MaxNeighbours = 64

	batchSize      = 192 // ego graphs whose centres have all energies
	fixedBatchSize = 64  // and those whose centres have one
)

// Egos is the law of a node's neighbourhood in a graph of any size, drawn from
// ρ and p alone at a cost that does not grow with the size. It is safe for concurrent use.
//
// Centres are not drawn from ρ, but one from each of some strata of energy that
// are narrow where they matter. Each has a weight that makes up for that, so
// weighted sums over any band of energy have the expectations of plain graphs.
type Egos struct {
	model  model.Model
	others int64 // N−1
	cuts   []cut
	strata []stratum
}

// Ego is the centre of an ego graph, with unbiased estimates of what a node of
// its energy has. They average over the links, and so resolve the rarest of them.
// Each is estimated by itself, never by subtraction.
type Ego struct {
	Energy float64
	Weight float64 // the share of all nodes that it stands for

	Degree     float64 // k
	Triangles  float64
	OpenWedges float64 // k(k−1)/2 − triangles
	Isolated   float64 // 1 if k = 0
	Unpaired   float64 // 1 if k < 2
	Closed     float64 // c if k ≥ 2
	Open       float64 // 1−c if k ≥ 2
}

// Wedges estimates k(k−1)/2. Triangles over Wedges stays within [0, 1].
func (e Ego) Wedges() float64 { return e.Triangles + e.OpenWedges }

// Paired estimates 1 if k ≥ 2. Closed over Paired stays within [0, 1].
func (e Ego) Paired() float64 { return e.Closed + e.Open }

// Node estimates 1. Closed over Node stays within [0, 1], and is more precise than Closed alone.
func (e Ego) Node() float64 { return e.Unpaired + e.Paired() }

// EgoGraph is a node's neighbourhood, exactly as it is in a whole graph.
type EgoGraph struct {
	Ego
	// Neighbours holds the energies of the centre's neighbours, in rising order:
	// all of them if Complete, and else MaxNeighbours picked at random.
	Neighbours []float64
	Complete   bool
	Links      *graph.Graph // among the Neighbours
}

// NewEgos returns the ego graphs in a graph of the given number of nodes. It takes some milliseconds.
func NewEgos(m model.Model, nodes int64) (*Egos, error) {
	if err := m.Validate(); err != nil {
		return nil, err
	}
	if nodes < 1 {
		return nil, fmt.Errorf("nodes = %d: it must be at least 1", nodes)
	}
	e := &Egos{model: m, others: nodes - 1, cuts: newCuts(m)}
	e.strata = e.stratify()
	return e, nil
}

// At returns the ego graphs whose centres all have the given energy.
func (e *Egos) At(energy float64) (*Egos, error) {
	if math.IsNaN(energy) || math.IsInf(energy, 0) {
		return nil, fmt.Errorf("energy = %v: it must be finite", energy)
	}
	at := *e
	at.strata = slices.Repeat([]stratum{{from: energy, to: energy, upper: 1.0 / fixedBatchSize}}, fixedBatchSize)
	return &at, nil
}

// Proposal returns the law of the centres' energies. Sums that leave out the
// Weight have it in place of ρ.
func (e *Egos) Proposal() model.Density { return proposal{e.model.Density, e.strata} }

// BatchSize returns the number of centres in a batch.
func (e *Egos) BatchSize() int { return len(e.strata) }

// Batch yields the centres that belong to the seed, one from each stratum. They
// stand for one graph: their weights add up to 1, and batches are independent.
func (e *Egos) Batch(seed uint64) iter.Seq[Ego] {
	return func(yield func(Ego) bool) {
		r := reach{Egos: e}
		r.random.seed(seed, 0)
		for _, s := range e.strata {
			if !yield(r.estimate(s)) {
				return
			}
		}
	}
}

// Draw returns the ego graph that belongs to the seed. Its centre comes from a
// stratum picked at random, and its Weight is 1 on average.
func (e *Egos) Draw(seed uint64) EgoGraph {
	r := reach{Egos: e}
	r.random.seed(seed, 0)
	g := EgoGraph{Ego: r.estimate(e.strata[r.random.below(uint64(len(e.strata)))]), Complete: true}
	g.Weight *= float64(len(e.strata))
	for range r.random.binomial(e.others, r.chance) {
		if other, chance := r.candidate(); r.random.float() < chance {
			if g.Complete = len(g.Neighbours) < MaxNeighbours; !g.Complete {
				break
			}
			g.Neighbours = append(g.Neighbours, other)
		}
	}
	slices.Sort(g.Neighbours)
	g.Links = &graph.Graph{Start: []int64{0}, HubsFirst: true}
	for v, energy := range g.Neighbours {
		for u, other := range g.Neighbours[:v] {
			if r.random.float() < e.model.Probability(energy, other) {
				g.Links.Links = append(g.Links.Links, graph.Node(u))
			}
		}
		g.Links.Start = append(g.Links.Start, g.Links.Edges())
	}
	return g
}
