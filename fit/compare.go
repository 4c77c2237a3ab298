package fit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/sample"
)

// CompareOptions says how Compare samples.
type CompareOptions struct {
	Graphs  int // drawn from each null; with 0 only the observed values are filled in
	Seed    uint64
	Threads budget.Threads
	// Progress, if set, is told of each finished graph, one call at a time.
	Progress func(done, total int64)
}

// Comparison sets a graph against two null models.
type Comparison struct {
	Observed metrics.Summary
	Bins     []DegreeBin // c(k) of the graph, in every bin that it or a sampled graph reaches

	// Swaps is uniform over the simple graphs with exactly the observed degrees.
	Swaps Null
	// Fitted has independent links, and the observed degrees on average.
	//
	// A graph of the model is not typical of the fit to itself, which adds the
	// scatter of the degrees a second time. So its Z can be far from 0, and its
	// rank among these graphs extreme, with nothing but the model at work. Given
	// its degrees, though, it is uniform whatever the energies. Each tail's
	// p-value is therefore raised to that of Swaps, which makes it keep its level.
	Fitted Null
}

// Null holds what the graphs of one null model showed.
type Null struct {
	Triangles, C1, C1Deg2, C2 Test
	Wedges                    Spread // the degrees fix them, so there is nothing to test
	Bands                     []Band // c(k), for each of Comparison.Bins
}

func (n *Null) tests() []*Test { return []*Test{&n.Triangles, &n.C1, &n.C1Deg2, &n.C2} }

// measurement is what is kept of one graph.
type measurement struct {
	metrics.Summary
	profile profile
}

// Compare measures g and o.Graphs graphs from each null. The fitted model must
// be that of g's degrees. A seed gives the same result at any thread count.
func Compare(g *graph.Graph, fitted Result, o CompareOptions) (Comparison, error) {
	if o.Graphs < 0 {
		return Comparison{}, fmt.Errorf("%d graphs: the number must be 0 or more", o.Graphs)
	}
	if len(fitted.Energies) != g.Nodes() {
		return Comparison{}, fmt.Errorf("a fit of %d nodes for a graph of %d: it must be the fit to that graph's degrees",
			len(fitted.Energies), g.Nodes())
	}
	bins := newBinning(g.Nodes())
	observed := bins.measure(metrics.Count(g, o.Threads))
	fromFit, fromSwaps, err := drawNulls(g, fitted, bins, o)
	if err != nil {
		return Comparison{}, err
	}
	c := Comparison{Observed: observed.Summary, Fitted: newNull(observed, fromFit), Swaps: newNull(observed, fromSwaps)}
	for i, t := range c.Fitted.tests() {
		exact := c.Swaps.tests()[i]
		t.setTails(max(t.PHigh, exact.PHigh), max(t.PLow, exact.PLow))
	}
	for b := range observed.profile {
		reaches := func(m measurement) bool { return m.profile[b].nodes > 0 }
		if reaches(observed) || slices.ContainsFunc(fromFit, reaches) {
			c.Bins = append(c.Bins, bins.describe(b, observed.profile))
			c.Fitted.Bands = append(c.Fitted.Bands, newBand(b, fromFit))
			c.Swaps.Bands = append(c.Swaps.Bands, newBand(b, fromSwaps))
		}
	}
	return c, nil
}

// The first step of the path from which a graph's seed is derived.
const (
	fittedPath = iota
	swapsPath
	departurePath
)

// drawNulls returns the measurements of each null's graphs.
func drawNulls(g *graph.Graph, fitted Result, bins binning, o CompareOptions) (fromFit, fromSwaps []measurement, err error) {
	if o.Graphs == 0 {
		return nil, nil, nil
	}
	workers, err := affordableWorkers(g, bins, o)
	if err != nil {
		return nil, nil, err
	}
	fromFit, fromSwaps = make([]measurement, o.Graphs), make([]measurement, o.Graphs)
	if g.Nodes() == 0 {
		return fromFit, fromSwaps, nil
	}
	ensemble, err := sample.FromEnergies(linking, fitted.Energies)
	if err != nil {
		return nil, nil, err
	}
	// Every chain of swaps leaves from one graph that is itself swapped (Besag
	// and Clifford), which puts two draws between any two of the graphs compared.
	departure, err := new(sample.Swapper).Draw(g, sample.Derive(o.Seed, departurePath))
	if err != nil {
		return nil, nil, err
	}

	var progress sync.Mutex
	var done int64
	finish := func(failure error) {
		progress.Lock()
		defer progress.Unlock()
		err = cmp.Or(err, failure)
		if done++; o.Progress != nil {
			o.Progress(done, 2*int64(o.Graphs))
		}
	}
	tools := make([]struct {
		drawer  sample.Drawer
		swapper sample.Swapper
		counter metrics.Counter
	}, workers)
	within := budget.Threads(o.Threads.Count() / workers)
	budget.Threads(workers).Each(2*o.Graphs, func(worker, task int) { // the nulls alternate, so that progress is even
		t, index := &tools[worker], task/2
		if task%2 == 0 {
			swapped, failure := t.swapper.Draw(departure, sample.Derive(o.Seed, swapsPath, uint64(index)))
			if failure == nil {
				fromSwaps[index] = bins.measure(t.counter.Count(swapped, within))
			}
			finish(failure)
			return
		}
		drawn := t.drawer.Draw(ensemble, sample.Derive(o.Seed, fittedPath, uint64(index)), within)
		fromFit[index] = bins.measure(t.counter.Count(drawn, within))
		finish(nil)
	})
	return fromFit, fromSwaps, err
}

// affordableWorkers returns how many graphs to work on at once, or an error if memory holds not even one.
func affordableWorkers(g *graph.Graph, bins binning, o CompareOptions) (int, error) {
	nodes, edges := float64(g.Nodes()), float64(g.Edges())
	each := graph.Bytes(nodes, edges) + sample.SwapBytes(nodes, edges)
	shared := each + 2*float64(o.Graphs)*float64(128+16*bins.count())
	if err := budget.CheckMemory(fmt.Sprintf("a comparison with %d graphs from each null", o.Graphs), shared+each); err != nil {
		return 0, err
	}
	room := math.Floor((budget.MemoryLimit()/2 - shared) / (each + 1)) // the other half is the garbage collector's
	return int(max(1, min(room, float64(min(o.Threads.Count(), 2*o.Graphs))))), nil
}

func newNull(observed measurement, sampled []measurement) Null {
	values := func(of func(metrics.Summary) float64) []float64 {
		all := make([]float64, len(sampled))
		for i, m := range sampled {
			all[i] = of(m.Summary)
		}
		return all
	}
	test := func(of func(metrics.Summary) float64, rounding float64) Test {
		return newTest(of(observed.Summary), values(of), rounding)
	}
	return Null{
		Triangles: test(func(s metrics.Summary) float64 { return float64(s.Triangles) }, 0),
		C1:        test(metrics.Summary.C1, sumRounding),
		C1Deg2:    test(metrics.Summary.C1Deg2, sumRounding),
		C2:        test(metrics.Summary.C2, 0),
		Wedges:    newSpread(values(func(s metrics.Summary) float64 { return float64(s.Wedges) }), 0),
	}
}
