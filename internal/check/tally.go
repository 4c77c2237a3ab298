package check

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/sweep"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/sample"
)

const degreeBins = 32

// The further fields of a plain graph, and those of a batch of weighted graphs.
var (
	bandFields     = []batch.Field{{Name: "band_triangles", Version: 1, Width: bands}, {Name: "band_wedges", Version: 1, Width: bands}}
	tallyFields    = slices.Concat(bandFields, []batch.Field{{Name: "degree_bins", Version: 1, Width: degreeBins}})
	weightedFields = slices.Concat(bandFields, batch.Scalars(1, "triangles", "wedges", "links", "pairs"))
)

func (k *Check) tally(i int, counts metrics.Counts, energies []float64, item *batch.Item) {
	p := &k.points[i]
	var triangles, wedges [bands]float64
	for band, group := range counts.ByEnergy(energies, bandsOf(p.Point)) {
		triangles[band], wedges[band] = float64(group.Triangles), float64(group.Wedges)
	}
	var bins [degreeBins]float64
	for _, degree := range counts.Degree {
		if bin, _ := slices.BinarySearch(p.degrees, int64(degree)+1); bin > 0 && bin < len(p.degrees) {
			bins[bin-1]++
		}
	}
	copy(item.Field("band_triangles"), triangles[:])
	copy(item.Field("band_wedges"), wedges[:])
	copy(item.Field("degree_bins"), bins[:])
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
// A point from format 1 must keep ceil(N/128) of them.
func weightedBatch(p sweep.Point) (size, graphs int) {
	return int(min(p.Nodes, weightedNodes)), int((p.Nodes + weightedNodes - 1) / weightedNodes)
}

// WeightedMethod names the batches of weighted graphs at a point.
func WeightedMethod(p sweep.Point) string {
	size, graphs := weightedBatch(p)
	return fmt.Sprintf("weighted batch=%dx%d", graphs, size)
}

// weigher draws and measures weighted graphs.
type weigher struct {
	drawer  sample.Drawer
	counter metrics.WeightedCounter
}

func (w *weigher) compute(p *point, seed uint64, item *batch.Item) {
	size, graphs := weightedBatch(p.Point)
	var bandTriangles, bandWedges [bands]float64
	var triangles, wedges, links float64
	for number := range graphs {
		g := w.drawer.DrawWeighted(p.weighted, sample.Derive(seed, uint64(number)))
		for v, node := range w.counter.Count(g.Graph, g.NodeWeights, g.EdgeWeights) {
			band, own := bandsOf(p.Point).Of(w.drawer.Energies()[v]), g.NodeWeights[v]
			bandTriangles[band] += node.Triangles
			bandWedges[band] += node.Wedges
			triangles += own * node.Triangles
			wedges += own * node.Wedges
			links += own * node.Links
		}
	}
	copy(item.Field("band_triangles"), bandTriangles[:])
	copy(item.Field("band_wedges"), bandWedges[:])
	item.Set("triangles", triangles)
	item.Set("wedges", wedges)
	item.Set("links", links)
	item.Set("pairs", float64(graphs)*float64(size*(size-1)))
}
