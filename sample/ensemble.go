// Package sample draws graphs of the model exactly: each pair of nodes links
// independently with its own p, at every T from 0 to ∞, in O(nodes + edges) time.
// It also draws weighted graphs, which reach rare energies, and ego graphs, which
// reach any size; and it swaps edges.
//
// Nodes are numbered by rising energy. On one kind of CPU, a seed gives the
// same graph at any thread count.
package sample

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/model"
)

// Ensemble is a law of graphs. It is safe for concurrent use.
type Ensemble struct {
	nodes     int
	linking   model.Linking
	floor     float64       // no pair links with a lower chance; 0 for plain graphs
	density   model.Density // the law of the energies, unless they are given
	given     []float64     // in rising order
	order     []graph.Node
	edges     float64 // in a typical graph
	blockRows int     // rows drawn from one random stream
}

// New is FromModel for the paper's density.
func New(p model.Params, nodes int) (*Ensemble, error) { return FromModel(p.Model(), nodes) }

// FromModel returns the graphs with the given number of nodes, each with fresh energies from the model's density.
func FromModel(m model.Model, nodes int) (*Ensemble, error) { return withFloor(m, nodes, 0) }

func withFloor(m model.Model, nodes int, floor float64) (*Ensemble, error) {
	if err := m.Validate(); err != nil {
		return nil, err
	}
	if nodes < 1 || nodes > graph.MaxNodes {
		return nil, fmt.Errorf("nodes = %d: it must be from 1 to %d", nodes, graph.MaxNodes)
	}
	e := &Ensemble{nodes: nodes, linking: m.Linking, floor: floor, density: m.Density}
	energies, counts := rankGroups(nodes, func(rank int) float64 { return (float64(rank) + 0.5) / float64(nodes) })
	m.Quantiles(energies)
	e.plan(energies, counts)
	return e, nil
}

// FromEnergies returns the graphs on nodes of the given energies. See Order for their numbers.
func FromEnergies(l model.Linking, energies []float64) (*Ensemble, error) {
	if err := l.Validate(); err != nil {
		return nil, err
	}
	if len(energies) == 0 {
		return nil, errors.New("there are no energies: a graph needs at least one node")
	}
	type node struct {
		energy float64
		index  graph.Node
	}
	nodes := make([]node, len(energies))
	for i, energy := range energies {
		if math.IsNaN(energy) || math.IsInf(energy, 0) {
			return nil, fmt.Errorf("energy number %d is %v: it must be finite", i+1, energy)
		}
		nodes[i] = node{energy, graph.Node(i)}
	}
	slices.SortFunc(nodes, func(a, b node) int {
		if a.energy != b.energy {
			return cmp.Compare(a.energy, b.energy)
		}
		return cmp.Compare(a.index, b.index)
	})
	e := &Ensemble{nodes: len(nodes), linking: l, given: make([]float64, len(nodes)), order: make([]graph.Node, len(nodes))}
	for v, n := range nodes {
		e.given[v], e.order[v] = n.energy, n.index
	}
	e.plan(rankGroups(e.nodes, func(rank int) float64 { return e.given[rank] }))
	return e, nil
}

// Nodes returns the number of nodes in each graph.
func (e *Ensemble) Nodes() int { return e.nodes }

// Order returns, for each node of a drawn graph, its place among the energies
// given to FromEnergies. It is nil for other ensembles.
func (e *Ensemble) Order() []graph.Node { return e.order }

// TypicalEdges roughly estimates the edges of one graph, for budgets of time and memory.
func (e *Ensemble) TypicalEdges() float64 { return e.edges }

// CheckMemory returns an error if one graph cannot be held and measured in memory.
func (e *Ensemble) CheckMemory() error {
	job := fmt.Sprintf("a graph of %d nodes and about %.2g edges", e.nodes, e.edges)
	return budget.CheckMemory(job, graph.Bytes(float64(e.nodes), e.edges))
}

func (e *Ensemble) probability(energy, other float64) float64 {
	return max(e.linking.Probability(energy, other), e.floor)
}

// rankGroups cuts the ranks into groups that grow by a quarter, and returns the
// value at the middle of each, and its size.
func rankGroups(nodes int, value func(rank int) float64) (values, counts []float64) {
	for from := 0; from < nodes; {
		to := min(from+1+from/4, nodes)
		values, counts = append(values, value((from+to-1)/2)), append(counts, float64(to-from))
		from = to
	}
	return values, counts
}

// plan estimates the edges from groups of nodes, and sizes the blocks to stay in cache.
func (e *Ensemble) plan(energies, counts []float64) {
	for i, energy := range energies {
		e.edges += counts[i] * (counts[i] - 1) / 2 * e.probability(energy, energy)
		for j, other := range energies[:i] {
			e.edges += counts[i] * counts[j] * e.probability(energy, other)
		}
	}
	e.blockRows = maxBlockRows
	for e.blockRows > 1 && float64(e.blockRows)*e.edges > blockEdges*float64(e.nodes) {
		e.blockRows /= 2
	}
}
