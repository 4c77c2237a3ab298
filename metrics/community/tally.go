package community

import (
	"math"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/metrics/internal/compensated"
)

// whole is the size of the graph: n and m.
type whole struct{ nodes, edges int64 }

// tally holds the counts of one community. Only those that are needed are set.
type tally struct {
	whole
	size, inside, leaving int64 // s, e, b

	hubDegree       int64           // max k_in
	overMedian      int64           // members with k_in above the median
	mostlyOutside   int64           // members with k_in < k/2
	linked          int64           // members with k > 0
	inward, outward compensated.Sum // Σ k_in/k and Σ (k − k_in)/k over those
	attachment      compensated.Sum // Σ (2k_in − k)/(k·r) over those, for a member of r communities
	mostOutward     float64

	inTriangle int64
	clustering float64

	significance float64
	distance     float64
	purity       float64
	link         float64 // the community's term in 2m times the link modularity
}

// volume returns 2e + b, the sum of the members' degrees.
func (t *tally) volume() int64 { return 2*t.inside + t.leaving }

// tallier counts one community after another in the same memory.
type tallier struct {
	*Scorer
	graph     *graph.Graph
	tally     tally
	place     []uint32 // see cover.locate
	sub       graph.Graph
	inner     []uint32 // k_in of each member
	histogram []uint32
	sigma     []float64
	carriers  []uint32 // of each label; 0 between two uses
	triangles metrics.Counter
	distances distanceMeter
}

// count tallies community i. It reports how far the search for distances has come, from 0 to 1.
func (w *tallier) count(i int, threads budget.Threads, report func(share float64)) *tally {
	members := w.cover.community(i)
	t := &w.tally
	*t = tally{whole: w.whole, size: int64(len(members))}
	if w.needs == 0 {
		return t
	}
	w.induce(i)
	t.inside = w.sub.Edges()
	t.leaving = -2 * t.inside
	for _, v := range members {
		t.leaving += int64(w.degree[v])
	}
	if w.needs&needSignificance != 0 {
		t.significance = t.divergence()
	}
	if w.needs&(needDegrees|needDistance) != 0 {
		w.inner = w.sub.Degrees(w.inner)
	}
	if w.needs&needDegrees != 0 {
		w.countDegrees(members)
	}
	if w.needs&needTriangles != 0 {
		w.countTriangles(threads)
	}
	if w.needs&needBelonging != 0 {
		w.weighBelonging(members)
	}
	if w.needs&needLabels != 0 {
		t.purity = w.purity(members)
	}
	if w.needs&needDistance != 0 {
		t.distance = w.distances.mean(&w.sub, w.inner, threads, report)
	}
	return t
}

// induce makes sub the graph on community i.
func (w *tallier) induce(i int) {
	if w.cover.overlapping {
		w.place = graph.Resize(w.place, w.graph.Nodes())
		w.cover.locate(w.place, i, i+1)
	}
	w.cover.subgraph(&w.sub, w.graph, i, w.place)
}

func (w *tallier) countDegrees(members []graph.Node) {
	t := &w.tally
	w.histogram = graph.Zeros(w.histogram, len(members))
	for j, v := range members {
		k, inner := int64(w.degree[v]), int64(w.inner[j])
		w.histogram[inner]++
		t.hubDegree = max(t.hubDegree, inner)
		t.mostlyOutside += int64(oneIf(2*inner < k))
		if k > 0 {
			outward := ratio(k-inner, k)
			t.linked++
			t.inward.Add(ratio(inner, k))
			t.outward.Add(outward)
			t.attachment.Add(ratio(2*inner-k, k*int64(w.cover.listings[v])))
			t.mostOutward = max(t.mostOutward, outward)
		}
	}
	if t.linked == 0 {
		t.mostOutward = math.NaN()
	}
	// No k_in lies between the two middle values, so the lower one serves as the median.
	t.overMedian = t.size
	for inner := 0; 2*t.overMedian > t.size; inner++ {
		t.overMedian -= int64(w.histogram[inner])
	}
}

func (w *tallier) countTriangles(threads budget.Threads) {
	t := &w.tally
	if t.inside < 3 {
		t.clustering = ratio(0, t.size)
		return
	}
	counts := w.triangles.Count(&w.sub, threads)
	t.clustering = counts.Summary().C1()
	for _, triangles := range counts.Triangles {
		t.inTriangle += int64(oneIf(triangles > 0))
	}
}

// purity returns the share of the commonest label among the members that have one.
func (w *tallier) purity(members []graph.Node) float64 {
	w.carriers = graph.Resize(w.carriers, w.labels.count+1)
	var most, labelled int64
	for _, v := range members {
		if label := w.labels.of[v]; label != unlisted {
			w.carriers[label]++
			most, labelled = max(most, int64(w.carriers[label])), labelled+1
		}
	}
	for _, v := range members {
		w.carriers[w.labels.of[v]] = 0
	}
	return ratio(most, labelled)
}

// weighBelonging sets link to Σ σ_i σ_j A_ij − (Σσ_i/n)² (Σσ_i k_i)²/2m.
func (w *tallier) weighBelonging(members []graph.Node) {
	var size, volume, inside compensated.Sum
	w.sigma = graph.Resize(w.sigma, len(members))
	for j, v := range members {
		sigma := soleBelonging
		if w.cover.overlapping {
			sigma = belonging(w.cover.listings[v])
		}
		w.sigma[j] = sigma
		size.Add(sigma)
		volume.Add(sigma * float64(w.degree[v]))
		var neighbours float64
		for _, u := range w.sub.Earlier(graph.Node(j)) {
			neighbours += w.sigma[u]
		}
		inside.Add(sigma * neighbours)
	}
	null := size.Value() / float64(w.nodes) * volume.Value()
	w.tally.link = 2*inside.Value() - null*null/float64(2*w.edges)
}

// belonging returns σ = 1/(1 + e^{30 − 60/r}) for a node in r communities.
func belonging(r uint32) float64 {
	return 1 / (1 + math.Exp(30-60/float64(r)))
}

var soleBelonging = belonging(1)
