package observable

import (
	"slices"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/sample"
)

// Methods lists the ways to draw graphs. The first is the default.
var Methods = []*Method{Plain, Weighted, Ego}

// Method is a way to draw graphs that stand for those of the model.
type Method struct {
	Name string
	// Shows tells whether its graphs show a quantity at a place.
	Shows func(o *Observable, at Place) bool
	// Prepare returns its graphs for a model and a number of nodes. It is quick.
	Prepare func(m model.Model, nodes int64) (Source, error)
}

// Source draws the graphs of one method, model and size, in batches that each stand for one graph. It is safe for concurrent use.
type Source interface {
	// Draw returns the terms of the batch that belongs to the seed. They hold until the bench's next use.
	Draw(b *Bench, seed uint64, threads budget.Threads) (Sample, error)
	// Fixed returns a term's value if all batches have the same. Their samples then do not give it.
	Fixed(t *Term) (value float64, ok bool)
	// Foresee returns the outlook of each estimate from so many batches, given the theory of the source's own model and size. It takes milliseconds.
	Foresee(t *Theory, batches float64) (Foresight, error)
	// Describe returns the size and the cost of a batch.
	Describe() Batch
}

// Foresight returns the outlook of a quantity that the method shows.
type Foresight func(o *Observable, at Place) Outlook

// Sample returns a term of one batch.
type Sample func(t *Term, at Place) float64

// Batch describes what stands for one graph.
type Batch struct {
	Name    string  // of the method and all of its settings, under which runs save its terms
	Nodes   int64   // in each of its graphs, or in the graph that each is a part of
	Flat    bool    // its places on the axis of energy are Flat
	Seconds float64 // roughly, on one core
	Bytes   float64
}

// Bench is the memory in which one thread draws and measures. The zero value is ready.
type Bench struct {
	Graph   Graph // the last plain graph
	drawer  sample.Drawer
	weigher metrics.WeightedCounter
	nodes   []sample.Ego
	egos    *sample.Egos
	egosOf  egoSource
}

// allTerms tells whether graphs show a quantity, and a method shows each of its terms.
func allTerms(o *Observable, shown func(*Term) bool) bool {
	return o.Terms != nil && !slices.ContainsFunc(o.Terms, func(t *Term) bool { return !shown(t) })
}

func fixedBySize(t *Term, nodes int64, graphs int) (float64, bool) {
	if t.OfSize == nil {
		return 0, false
	}
	return float64(graphs) * t.OfSize(float64(nodes)), true
}

// part returns what a node adds to a term at a place, before its weight. To one that the size fixes, all add alike.
func (t *Term) part(node sample.Ego, at Place) float64 {
	switch {
	case t.OfNode == nil:
		return 1
	case t.At != nil && !at.Holds(node.Energy):
		return 0
	}
	return t.OfNode(node)
}

func (t *Term) overNodes(nodes []sample.Ego, at Place) (sum float64) {
	for _, node := range nodes {
		if at.Flat {
			node.Weight = 1
		}
		sum += node.Weight * t.part(node, at)
	}
	return sum
}
