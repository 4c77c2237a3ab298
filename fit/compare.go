package fit

import (
	"fmt"
	"slices"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/observable"
	"github.com/ergmsim/ergmsim/sample"
)

// CompareOptions says what Compare measures. Its first four fields are as in Sampling.
type CompareOptions struct {
	Graphs   int // drawn from each null; with 0 only the observed values are filled in
	Seed     uint64
	Threads  budget.Threads
	Progress func(done, total int64)

	Observables []*observable.Observable // to compare beside the clustering
	PerNode     bool                     // test each node's triangles too
}

// Comparison sets a graph against its null models.
type Comparison struct {
	Observed   metrics.Summary
	Quantities []*observable.Observable // that were compared
	Bins       []DegreeBin              // c(k) of the graph, in every bin that it or a sampled graph reaches
	Nodes      []Member                 // each node's triangles against the swaps, if asked for and there are graphs

	// Swaps is uniform over the simple graphs with exactly the observed degrees.
	// Given its degrees, so is a graph of the model, whatever its energies.
	Swaps Null
	// Fitted has independent links, and the observed degrees on average. It gives
	// means and spreads, and tests nothing: a graph of the model is not typical of
	// the fit to itself, which adds the scatter of the degrees a second time.
	Fitted Null
}

// Nulls lists the null models, first the one that tests.
func (c *Comparison) Nulls() []*Null { return []*Null{&c.Swaps, &c.Fitted} }

// Null holds what the graphs of one null model showed.
type Null struct {
	Name, Label string
	CanTest     bool
	Tests       map[string]Test // by the name of the quantity; one that the degrees fix has no Z or p
	Bands       []Band          // c(k), for each of Comparison.Bins

	Triangles, C1, C1Deg2, C2 Test // from Tests
	Wedges                    Spread

	law     law
	sampled []measurement
}

// measurement is what is kept of one graph.
type measurement struct {
	values  map[*observable.Observable]float64
	profile profile
}

// Quantities returns those that Compare always takes, followed by the further ones.
func Quantities(further ...*observable.Observable) []*observable.Observable {
	all := []*observable.Observable{observable.Triangles, observable.C1, observable.C1Deg2, observable.C2, observable.Wedges}
	for _, o := range further {
		if !slices.Contains(all, o) && !slices.Contains(observable.Standard, o) {
			all = append(all, o)
		}
	}
	return all
}

// Compare measures g and o.Graphs graphs from each null. The fitted model must
// be that of g's degrees. A seed gives the same result at any thread count.
func Compare(g *graph.Graph, fitted Result, o CompareOptions) (Comparison, error) {
	if len(fitted.Energies) != g.Nodes() {
		return Comparison{}, fmt.Errorf("a fit of %d nodes for a graph of %d: it must be the fit to that graph's degrees",
			len(fitted.Energies), g.Nodes())
	}
	own, bins := observable.Measure(g, o.Threads), newBinning(g.Nodes())
	c := Comparison{
		Observed: own.Summary(), Quantities: Quantities(o.Observables...),
		Swaps:  Null{Name: "swaps", Label: "edge swaps", CanTest: true, law: swapLaw(g, o.Seed, (*sample.Swapper).Null)},
		Fitted: Null{Name: "fitted", Label: "fitted model", law: energyLaw(Linking, fitted.Energies, o.Seed)},
	}
	measure := func(g *observable.Graph) measurement {
		m := measurement{values: make(map[*observable.Observable]float64, len(c.Quantities)), profile: bins.profile(g.ByDegree())}
		for _, quantity := range c.Quantities {
			m.values[quantity] = quantity.In(g)
		}
		return m
	}
	observed, nulls, keptBytes := measure(own), c.Nulls(), float64(256+32*len(c.Quantities)+16*bins.count())
	var nodes *nodeTests
	if o.PerNode && o.Graphs > 0 {
		nodes = newNodeTests(own.Counts())
		keptBytes += nodes.bytesOfGraph()
	}
	p, err := Sampling{o.Graphs, o.Seed, o.Threads, o.Progress}.plan(g, len(nulls), keptBytes, 0)
	if err != nil {
		return Comparison{}, err
	}
	if nodes != nil {
		nodes.start(p)
	}
	var laws []law
	for _, null := range nulls {
		laws, null.sampled = append(laws, null.law), make([]measurement, o.Graphs)
	}
	measured := make([]observable.Graph, p.workers)
	err = p.each(laws, func(worker, law, index int, drawn *graph.Graph) error {
		null, m := nulls[law], measured[worker].Reset(drawn, p.inner)
		if null.sampled[index] = measure(m); nodes != nil && null == &c.Swaps {
			nodes.nulls[index] = nodes.add(worker, m.Counts())
		}
		return nil
	})
	if err != nil {
		return Comparison{}, err
	}
	if nodes != nil {
		c.Nodes = nodes.members(o.Threads)
	}
	c.fillBands(bins, observed)
	for _, null := range nulls {
		null.finish(c.Quantities, observed)
	}
	return c, nil
}

func (c *Comparison) fillBands(bins binning, observed measurement) {
	for bin := range bins.count() {
		reaches := func(m measurement) bool { return m.profile[bin].nodes > 0 }
		if reaches(observed) || slices.ContainsFunc(c.Nulls(), func(n *Null) bool { return slices.ContainsFunc(n.sampled, reaches) }) {
			c.Bins = append(c.Bins, bins.describe(bin, observed.profile))
			for _, null := range c.Nulls() {
				null.Bands = append(null.Bands, newBand(bin, null.sampled))
			}
		}
	}
}

// finish turns the sampled graphs into tests, and lets go of them.
func (n *Null) finish(quantities []*observable.Observable, observed measurement) {
	n.Tests = map[string]Test{}
	for _, quantity := range quantities {
		values, compare := make([]float64, len(n.sampled)), describe
		for i, m := range n.sampled {
			values[i] = m.values[quantity]
		}
		if n.CanTest && !quantity.FixedByDegrees() {
			compare = NewTest
		}
		n.Tests[quantity.Name] = compare(observed.values[quantity], values)
	}
	n.Triangles, n.Wedges = n.Tests[observable.Triangles.Name], n.Tests[observable.Wedges.Name].Spread
	n.C1, n.C1Deg2, n.C2 = n.Tests[observable.C1.Name], n.Tests[observable.C1Deg2.Name], n.Tests[observable.C2.Name]
	n.law, n.sampled = nil, nil
}
