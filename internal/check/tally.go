package check

import (
	"cmp"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/internal/sweep"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/sample"
)

// The tally of a plain graph is triangles and wedges for each band, then the
// nodes in each bin of degree. A batch of weighted graphs gives triangles and
// wedges for each band, then for all nodes, then links and pairs.
const (
	degreeBins    = 32
	tallyWidth    = 2*bands + degreeBins
	weightedC2    = 2 * bands
	weightedKappa = weightedC2 + 2
	weightedWidth = weightedKappa + 2
)

func (k *Check) tally(i int, counts metrics.Counts, energies, values []float64) {
	p := &k.points[i]
	for band, group := range counts.ByEnergy(energies, bandsOf(p.Point)) {
		values[2*band], values[2*band+1] = float64(group.Triangles), float64(group.Wedges)
	}
	for _, degree := range counts.Degree {
		if bin, _ := slices.BinarySearch(p.degrees, int64(degree)+1); bin > 0 && bin < len(p.degrees) {
			values[2*bands+bin-1]++
		}
	}
}

// degreeBounds cuts the likely degrees into bins of equal ratio, or of one degree where those would be narrower.
func degreeBounds(p sweep.Point) ([]int64, error) {
	c, err := integrate.Solve(p.Params)
	if err != nil {
		return nil, err
	}
	hub, hubErr := c.Local(0)
	leaf, leafErr := c.Local(p.Mu)
	trials := float64(p.Nodes - 1)
	low := max(math.Floor(trials*leaf.Kappa-4*math.Sqrt(trials*leaf.Kappa)), 0)
	high := min(math.Ceil(trials*hub.Kappa+4*math.Sqrt(trials*hub.Kappa)+1), trials+1)
	bounds := []int64{int64(low)}
	for left := float64(degreeBins); left > 0 && low < high; left-- {
		low = min(max(low+1, math.Round((low+1)*math.Pow((high+1)/(low+1), 1/left))-1), high)
		bounds = append(bounds, int64(low))
	}
	return bounds, cmp.Or(hubErr, leafErr)
}

// weightedNodes bounds a weighted graph. What it estimates does not depend on N,
// and its cost grows as N³, so many small graphs beat one large.
const weightedNodes = 128

// weightedBatch returns the size and number of the weighted graphs that stand for one plain graph.
func weightedBatch(nodes int64) (size, graphs int) {
	return int(min(nodes, weightedNodes)), int((nodes + weightedNodes - 1) / weightedNodes)
}

// weigher draws and measures weighted graphs.
type weigher struct {
	drawer  sample.Drawer
	counter metrics.WeightedCounter
}

func (w *weigher) compute(p *point, seed uint64, values []float64) {
	size, graphs := weightedBatch(p.Nodes)
	for number := range graphs {
		g := w.drawer.DrawWeighted(p.weighted, sample.Derive(seed, uint64(number)))
		for v, node := range w.counter.Count(g.Graph, g.NodeWeights, g.EdgeWeights) {
			band, own := bandsOf(p.Point).Of(w.drawer.Energies()[v]), g.NodeWeights[v]
			values[2*band] += node.Triangles
			values[2*band+1] += node.Wedges
			values[weightedC2] += own * node.Triangles
			values[weightedC2+1] += own * node.Wedges
			values[weightedKappa] += own * node.Links
		}
		values[weightedKappa+1] += float64(size * (size - 1))
	}
}
