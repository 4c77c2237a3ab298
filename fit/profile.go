package fit

import (
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/metrics"
)

// DegreeBin is c(k) of the observed graph over a range of degrees. Degrees from
// 2 to 11 have a bin each; above them bins grow by about a sixth.
type DegreeBin struct {
	From, To int     // the least and the greatest degree that belong to it
	Nodes    int64   // that it holds
	C        float64 // their mean c_i; NaN if there are none
}

// Degree returns the middle of the bin on a logarithmic axis.
func (b DegreeBin) Degree() float64 { return math.Sqrt(float64(b.From) * float64(b.To)) }

// Band is the range of c(k) in one bin, over the sampled graphs that have a node in it.
type Band struct {
	Graphs int // the number of those; with none the rest is NaN
	// A further graph lies from Low to High with a chance of 1 − Level or more.
	// Below LeastGraphs no range does that, and both are NaN.
	Low, Median, High float64
}

// binning lists the least degree of each bin, and then the number of nodes.
type binning []uint32

func newBinning(nodes int) binning {
	var bins binning
	for k := uint32(2); int(k) < nodes; k += max(1, k/6) {
		bins = append(bins, k)
	}
	return append(bins, uint32(nodes))
}

func (bins binning) count() int { return len(bins) - 1 }

// profile holds a graph's nodes by bin.
type profile []struct {
	nodes int64
	sum   float64 // of their c_i
}

func (p profile) mean(bin int) float64 { return p[bin].sum / float64(p[bin].nodes) }

func (bins binning) profile(byDegree []metrics.Group) profile {
	p, bin := make(profile, bins.count()), -1
	for k, group := range byDegree {
		if k == int(bins[bin+1]) {
			bin++
		}
		if group.Wedges > 0 {
			p[bin].nodes += group.Nodes
			p[bin].sum += float64(group.Nodes) * group.Clustering()
		}
	}
	return p
}

func (bins binning) describe(bin int, p profile) DegreeBin {
	return DegreeBin{From: int(bins[bin]), To: int(bins[bin+1]) - 1, Nodes: p[bin].nodes, C: p.mean(bin)}
}

func newBand(bin int, sampled []measurement) Band {
	var means []float64
	for _, m := range sampled {
		if m.profile[bin].nodes > 0 {
			means = append(means, m.profile.mean(bin))
		}
	}
	slices.Sort(means)
	n := len(means)
	band := Band{Graphs: n, Low: math.NaN(), Median: math.NaN(), High: math.NaN()}
	if n > 0 {
		band.Median = (means[(n-1)/2] + means[n/2]) / 2
	}
	// One more graph falls below the j-th lowest of n with a chance of j/(n+1).
	if j := (n + 1) / (LeastGraphs + 1); j > 0 {
		band.Low, band.High = means[j-1], means[n-j]
	}
	return band
}
