package integrate

import (
	"sort"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/model"
)

// sumStep returns the sums at T = 0 of count[k] nodes at each rising energy[k].
// A row of p is 1, then 1/2, then 0: the mean of two steps. Two steps overlap
// in the shorter one, which gives the shared neighbours of a pair at once.
func sumStep(l model.Linking, energy, count []float64, threads budget.Threads) []sumNode {
	type row struct {
		sure, possible float64 // nodes with p = 1, and with p ≥ 1/2
		self           float64 // p at twice the energy
	}
	before := make([]float64, len(energy)+1)
	for k, n := range count {
		before[k+1] = before[k] + n
	}
	rows := make([]row, len(energy))
	for i, e := range energy {
		sure := sort.Search(len(energy), func(k int) bool { return l.Exponent(e, energy[k]) >= 0 })
		possible := sort.Search(len(energy), func(k int) bool { return l.Exponent(e, energy[k]) > 0 })
		rows[i] = row{before[sure], before[possible], l.Probability(e, e)}
	}
	nodes := make([]sumNode, len(energy))
	threads.Spans(len(energy), 64, func(_, from, to int) {
		for i := from; i < to; i++ {
			var tally sumTally
			a := rows[i]
			for j := 0; before[j] < a.possible; j++ {
				b, n, p := rows[j], count[j], 1.0
				if j == i {
					n--
				}
				if before[j] >= a.sure {
					p = 0.5
				}
				overlap := min(a.sure, b.sure) + min(a.sure, b.possible) + min(a.possible, b.sure) + min(a.possible, b.possible)
				tally = tally.add(n, p, overlap/4-p*(a.self+b.self))
			}
			nodes[i] = tally.node()
		}
	})
	return nodes
}
