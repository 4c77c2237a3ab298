// Package fit sets a real network against null models. Energies gives each node
// the energy at which its expected degree is the observed one. Compare holds the
// network's clustering, or any observable, against graphs of that fit and against
// graphs with exactly its degrees. The latter also test communities, nodes and any
// statistic of the caller's.
package fit

import (
	"fmt"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/observable"
)

// tolerance returns the largest error that a fit may leave in an expected
// degree. Beyond a degree of 5e6, the last bit of an energy can be worth 1e-8.
func tolerance(topDegree int64) float64 { return max(1e-8, 2e-15*float64(topDegree)) }

// Linking is the rule under which the fitted energies hold.
var Linking = model.Linking{Mu: 0, T: 1}

// Result is a fitted model.
type Result struct {
	Energies       []float64 // of each node, for μ = 0 and T = 1; all finite
	MaxDegreeError float64   // the largest |expected − observed degree| with those energies
	Triangles      float64   // expected in the whole graph
	Wedges         float64   // likewise
}

// C2 returns 3·Triangles/Wedges, which is NaN if no wedge is expected.
func (r Result) C2() float64 { return min(model.Transitivity(r.Triangles, r.Wedges), 1) }

// Expected returns the triangles, the wedges or C2 of the fit, and NaN for any other quantity.
func (r Result) Expected(quantity *observable.Observable) float64 {
	switch quantity {
	case observable.Triangles:
		return r.Triangles
	case observable.Wedges:
		return r.Wedges
	case observable.C2:
		return r.C2()
	}
	return math.NaN()
}

// class is the set of nodes of one degree, which share an energy.
type class struct {
	degree, nodes int64
	energy        float64
}

// Energies returns the maximum-likelihood fit to the degrees of a simple graph,
// known as the undirected binary configuration model. It takes O(N + K²) time
// for K distinct degrees.
//
// Where the degrees force some pairs to be linked or not, as in a star, the fit
// is a limit. The energies are then spaced widely enough to meet the degrees,
// and Triangles and Wedges are those of the limit itself.
//
// It is an error if no simple graph has these degrees, or if an expected degree
// is off by more than 1e-8 (or 2e-15 of the largest degree, if that is more).
func Energies(degrees []uint32, threads budget.Threads) (Result, error) {
	classes, err := classify(degrees)
	if err != nil || len(classes) == 0 {
		return Result{}, err
	}
	layers, err := peel(classes)
	if err != nil {
		return Result{}, err
	}
	// N pairs whose exponents are beyond ±gap move a degree by less than 2e-11.
	gap := 25 + math.Log(float64(len(degrees)))
	limit := make([]integrate.Class, 0, len(classes))
	reach := math.Inf(-1) // the largest |energy| so far
	for depth, l := range slices.Backward(layers) {
		reach = l.place(reach, gap, threads)
		limit = l.appendLimit(limit, len(layers)-depth)
	}

	var result Result
	result.MaxDegreeError = newSystem(classes, 2*gap, threads).evaluate()
	if allowed := tolerance(classes[0].degree); !(result.MaxDegreeError <= allowed) {
		return Result{}, fmt.Errorf("the fit did not converge: an expected degree is off by %.3g, and %.3g is allowed",
			result.MaxDegreeError, allowed)
	}
	if result.Triangles, result.Wedges, err = integrate.SumTotals(Linking, limit, threads); err != nil {
		return Result{}, err
	}
	energyOf := make([]float64, classes[0].degree+1)
	for _, c := range classes {
		energyOf[c.degree] = c.energy
	}
	result.Energies = make([]float64, len(degrees))
	for v, k := range degrees {
		result.Energies[v] = energyOf[k]
	}
	return result, nil
}

// classify returns the classes by falling degree.
func classify(degrees []uint32) ([]class, error) {
	if len(degrees) == 0 {
		return nil, nil
	}
	top := slices.Max(degrees)
	if int64(top) >= int64(len(degrees)) {
		return nil, fmt.Errorf("a degree of %d among %d nodes: it must be below the number of nodes", top, len(degrees))
	}
	nodesWith := make([]int64, top+1)
	for _, k := range degrees {
		nodesWith[k]++
	}
	var classes []class
	var ends int64
	for k, n := range slices.Backward(nodesWith) {
		if n > 0 {
			classes = append(classes, class{degree: int64(k), nodes: n})
			ends += int64(k) * n
		}
	}
	if ends%2 != 0 {
		return nil, fmt.Errorf("the degrees add up to %d: in a graph their sum is even", ends)
	}
	return classes, nil
}
