package fit

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/model"
)

// system is the set of equations "expected degree = observed degree".
type system struct {
	classes []class
	cutoff  float64 // pairs with |ε+ε′| beyond it have p = 0 or 1
	threads budget.Threads

	// What evaluate found:
	excess []float64 // expected less observed degree, for each class
	order  []int     // the classes by rising energy
	energy []float64 // in that order
	nodes  []float64 // in that order
	before []float64 // the sum of nodes below each place in that order

	odds [][]float64 // each worker's table
}

func newSystem(classes []class, cutoff float64, threads budget.Threads) *system {
	n := len(classes)
	s := &system{
		classes: classes, cutoff: cutoff, threads: threads,
		excess: make([]float64, n), order: make([]int, n), energy: make([]float64, n),
		nodes: make([]float64, n), before: make([]float64, n+1),
	}
	if n < 256 { // goroutines would cost more than they save
		s.threads = 1
	}
	s.odds = make([][]float64, s.threads.Count())
	for k := range s.order {
		s.order[k] = k
	}
	return s
}

// evaluate finds each class's excess degree, and returns the largest in size.
func (s *system) evaluate() (worst float64) {
	slices.SortFunc(s.order, func(a, b int) int { return cmp.Compare(s.classes[a].energy, s.classes[b].energy) })
	const rowsPerTask = 128
	var starts []int
	for i, k := range s.order {
		s.energy[i], s.nodes[i] = s.classes[k].energy, float64(s.classes[k].nodes)
		s.before[i+1] = s.before[i] + s.nodes[i]
		if i%rowsPerTask == 0 || anchor(s.energy[i]) != anchor(s.energy[i-1]) {
			starts = append(starts, i)
		}
	}
	starts = append(starts, len(s.order))
	s.threads.Each(len(starts)-1, func(worker, task int) { s.evaluateRows(worker, starts[task], starts[task+1]) })
	for _, excess := range s.excess {
		worst = max(worst, math.Abs(excess))
	}
	return worst
}

// anchor returns a round number near the energy. The odds against a link are
// exp(ε − anchor)·exp(ε′ + anchor), and within the cutoff neither overflows.
func anchor(energy float64) float64 { return 64 * math.Round(energy/64) }

// evaluateRows finds the excess of classes with one anchor. Likely links count
// as 1 less the chance of none, so that only small terms are rounded.
func (s *system) evaluateRows(worker, from, to int) {
	find := func(energy float64) int { return sort.SearchFloat64s(s.energy, energy) }
	if s.odds[worker] == nil {
		s.odds[worker] = make([]float64, 2*len(s.energy))
	}
	against, inFavour := s.odds[worker][:len(s.energy)], s.odds[worker][len(s.energy):]
	origin := anchor(s.energy[from])
	for j, end := find(-s.energy[to-1]-s.cutoff), find(-s.energy[from]+s.cutoff); j < end; j++ {
		against[j] = math.Exp(s.energy[j] + origin)
		inFavour[j] = 1 / against[j]
	}
	for i := from; i < to; i++ {
		e, k := s.energy[i], s.order[i]
		first, even, end := find(-e-s.cutoff), find(-e), find(-e+s.cutoff)
		missing := fermiSum(s.nodes[first:even], inFavour[first:even], math.Exp(origin-e))
		present := fermiSum(s.nodes[even:end], against[even:end], math.Exp(e-origin))
		s.excess[k] = (s.before[even] - float64(s.classes[k].degree)) + (present - missing) - model.Fermi(2*e)
	}
}

// fermiSum returns Σ nodes/(1 + scale·odds), with Kahan's correction and one
// division to four terms.
func fermiSum(nodes, odds []float64, scale float64) float64 {
	var sum, lost float64
	for ; len(nodes) >= 4 && len(odds) >= 4; nodes, odds = nodes[4:], odds[4:] {
		a, b, c, d := 1+scale*odds[0], 1+scale*odds[1], 1+scale*odds[2], 1+scale*odds[3]
		ab, cd := a*b, c*d
		term := ((nodes[0]*b+nodes[1]*a)*cd+(nodes[2]*d+nodes[3]*c)*ab)/(ab*cd) - lost
		next := sum + term
		lost, sum = (next-sum)-term, next
	}
	for j, n := range nodes {
		lost -= n / (1 + scale*odds[j])
	}
	return sum - lost
}
