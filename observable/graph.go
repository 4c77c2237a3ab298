package observable

import (
	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/model"
)

// Graph is a graph with the counts that its quantities share, each made when it is
// first asked for. Reset moves it to another graph in the same memory, and ends the
// life of what its methods have returned. It is not safe for concurrent use.
type Graph struct {
	*graph.Graph
	// A drawn graph has the rising energies of its nodes and the rule that linked them. Reset clears them.
	Energies []float64
	Linking  model.Linking

	threads budget.Threads
	counter metrics.Counter

	counts     lazy[metrics.Counts]
	summary    lazy[metrics.Summary]
	byDegree   lazy[[]metrics.Group]
	neighbours lazy[[]int64]
	components lazy[metrics.Components]
}

// lazy is a value that is made on first use, from the memory of the last.
type lazy[T any] struct {
	value T
	known bool
}

func (l *lazy[T]) get(compute func(*T)) *T {
	if !l.known {
		compute(&l.value)
		l.known = true
	}
	return &l.value
}

// Measure returns g, ready to be measured on the threads.
func Measure(g *graph.Graph, threads budget.Threads) *Graph { return new(Graph).Reset(g, threads) }

// Reset moves m to the graph g, and returns m.
func (m *Graph) Reset(g *graph.Graph, threads budget.Threads) *Graph {
	m.Graph, m.threads, m.Energies = g, threads, nil
	m.counts.known, m.summary.known, m.byDegree.known, m.neighbours.known, m.components.known = false, false, false, false, false
	return m
}

// Counts returns each node's degree and triangles.
func (m *Graph) Counts() metrics.Counts {
	return *m.counts.get(func(c *metrics.Counts) { *c = m.counter.Count(m.Graph, m.threads) })
}

// Summary returns the sums of Counts.
func (m *Graph) Summary() metrics.Summary {
	return *m.summary.get(func(s *metrics.Summary) { *s = m.Counts().Summary() })
}

// ByDegree returns the nodes, triangles and wedges of each degree from 0 to the largest.
func (m *Graph) ByDegree() []metrics.Group {
	return *m.byDegree.get(func(groups *[]metrics.Group) { *groups = m.Counts().ByDegree() })
}

// NeighbourDegrees returns metrics.NeighbourDegrees.
func (m *Graph) NeighbourDegrees() []int64 {
	return *m.neighbours.get(func(sums *[]int64) { *sums = metrics.NeighbourDegrees(m.Graph, m.Counts().Degree) })
}

// Components returns the connected components.
func (m *Graph) Components() *metrics.Components {
	return m.components.get(func(c *metrics.Components) { c.Find(m.Graph) })
}
