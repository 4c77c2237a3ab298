package fit

import (
	"math"
	"slices"
	"sort"

	"github.com/ergmsim/ergmsim/budget"
)

// Member is one test of a family, such as all nodes or all communities of a graph.
type Member struct {
	Observed, Mean, StdDev float64
	Z                      float64 // NaN where StdDev is 0
	PTwoSided              float64 // of this member alone
	// PCorrected is the share of graphs, the observed one among them, in which any
	// member lies as far out (Westfall and Young), and at least PTwoSided.
	PCorrected float64
	// Verdict follows from PCorrected: in a graph of the null, all members are
	// Typical with a chance of 1 − Level or more, whatever their number.
	Verdict Verdict
}

// tally sums up counts that have one law under the null.
type tally struct {
	n, sum, squares float64
	least, most     float64
}

func single(count float64) tally { return tally{1, count, count * count, count, count} }

func (t tally) with(u tally) tally {
	if t.n == 0 {
		return u
	}
	return tally{t.n + u.n, t.sum + u.sum, t.squares + u.squares, min(t.least, u.least), max(t.most, u.most)}
}

func (t tally) without(u tally) tally {
	return tally{n: t.n - u.n, sum: t.sum - u.sum, squares: t.squares - u.squares}
}

func (t tally) variance() float64 { return max(t.squares-t.sum*(t.sum/t.n), 0) / (t.n - 1) }

// distance says how far a count lies from these, on a scale that rare and
// common counts share: the Poisson deviance over the dispersion. By a z-score, one
// triangle at a node that seldom has any would outdo everything else in each null
// graph. The floors on the mean and variance keep a step of one from doing the same.
func (t tally) distance(count float64) float64 {
	mean := max(t.sum, 0.5) / t.n
	deviance := mean - count
	if count > 0 {
		deviance += count * math.Log(count/mean)
	}
	dispersion := 1 / (1 + mean)
	if t.n > 1 {
		dispersion = max(dispersion, t.variance()/mean)
	}
	return 2 * deviance / dispersion
}

// family corrects many tests of counts for their number. Members of one class have
// one law under the null. Each graph is held against all the others, the observed
// one like any, so the ranks of their farthest members are exchangeable.
type family struct {
	nulls    []tally   // of each class, over the null graphs
	farthest []float64 // of each null graph, rising
}

// newFamily takes the tally of each class in the observed graph and in each null graph.
func newFamily(classes, graphs int, observed func(class int) tally, null func(graph, class int) tally, threads budget.Threads) family {
	f := family{nulls: make([]tally, classes), farthest: make([]float64, graphs)}
	threads.Spans(classes, 1024, func(_, from, to int) {
		for graph := range graphs {
			for class := from; class < to; class++ {
				f.nulls[class] = f.nulls[class].with(null(graph, class))
			}
		}
	})
	threads.Each(graphs, func(_, graph int) {
		var farthest float64
		for class, all := range f.nulls {
			own := null(graph, class)
			others := all.without(own).with(observed(class))
			if farthest = max(farthest, others.distance(own.most)); own.least < own.most {
				farthest = max(farthest, others.distance(own.least))
			}
		}
		f.farthest[graph] = farthest
	})
	slices.Sort(f.farthest)
	return f
}

// member tests an observed count, given the shares of its class that are as high and as low.
func (f family) member(class int, count, pHigh, pLow float64) Member {
	null, graphs := f.nulls[class], len(f.farthest)
	m := Member{Observed: count, Mean: null.sum / null.n, StdDev: math.Sqrt(null.variance()), PTwoSided: twoSided(pHigh, pLow)}
	if null.n > 1 && null.least == null.most {
		m.StdDev = 0
	}
	m.Z = zScore(count, m.Mean, m.StdDev)
	const rounding = 1e-6 // of a variance from sums of squares
	nearer := sort.SearchFloat64s(f.farthest, null.distance(count)*(1-rounding))
	m.PCorrected = max(float64(1+graphs-nearer)/float64(1+graphs), m.PTwoSided)
	m.Verdict = verdict(m.PCorrected, pHigh < pLow, graphs)
	return m
}
