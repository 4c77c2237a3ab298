package check

import (
	"math"

	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/internal/sweep"
)

const (
	leastGraphs = 10   // fewer give no usable spread
	leastEvents = 40   // fewer leave the estimate too skewed to judge
	aimedError  = 0.02 // plain graphs serve if they should reach this relative error
	usableError = 0.05 // a larger relative error leaves a row unresolved
)

// plan is a row's method, and what theory foresees for one graph, or one batch of weighted graphs.
type plan struct {
	method   method
	variance float64 // of the estimate, over its square
	events   float64 // 1/skewness²: how many hubs, links or triangles in effect carry that variance
}

// graphsFor returns how many graphs see enough events and reach a relative error.
func (p plan) graphsFor(relativeError float64) float64 {
	graphs := max(leastEvents/p.events, p.variance/(relativeError*relativeError), leastGraphs)
	if math.IsNaN(graphs) {
		return math.Inf(1)
	}
	return math.Ceil(graphs)
}

// choosePlans takes plain graphs where they will do, and else the method that needs fewer graphs.
func choosePlans(p sweep.Point, graphs int) (plans [quantities]plan) {
	cells := newCells(p.Params)
	plains := cells.design(plain, p.Nodes)
	var weights *design
	size, batch := weightedBatch(p)
	for q := range quantities {
		plans[q] = foresee(plains, p, q, 1)
		if need := plans[q].graphsFor(aimedError); need <= float64(max(graphs, leastGraphs)) || q == c1 || q == c1Deg2 {
			continue
		}
		if weights == nil {
			weights = cells.design(weighted, int64(size))
		}
		if other := foresee(weights, p, q, batch); other.graphsFor(aimedError) < plans[q].graphsFor(aimedError) {
			plans[q] = other
		}
	}
	return plans
}

// foresee returns the plan of a quantity, for a batch of graphs of the design.
func foresee(d *design, p sweep.Point, q quantity, batch int) plan {
	var m moments
	centres := make([]float64, d.count)
	for i := range centres {
		switch {
		case q == c2:
			centres[i] = d.weight[i]
		case q == c1 || q == c1Deg2: // E[c_i] = P·t/κ², with P the chance of degree 2 or more
			centres[i] = integrate.CentreChance(p.Nodes, min(d.kappa[i], 1)) / (d.kappa[i] * d.kappa[i])
		case i*bands/d.count == q.band():
			centres[i] = 1
		}
	}
	switch {
	case q == kappa:
		m = d.linkMoments()
	case p.T == 0 && q.band() >= bands/2: // every wedge is closed, so each one seen is a test
		return plan{d.method, 0, min(d.wedges(centres)*float64(batch), leastEvents/leastGraphs)}
	default:
		m = d.triangleMoments(centres, q != c1)
	}
	events := m.second * m.second / m.third * m.second / m.third
	if !(events > 0) {
		events = 0
	}
	return plan{d.method, m.second / float64(batch), events * float64(batch)}
}
