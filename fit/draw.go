package fit

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/sample"
)

// Sampling says how to draw from a null. A seed gives the same swapped graphs in
// every function of this package, at any thread count, and more graphs keep the first.
type Sampling struct {
	Graphs  int
	Seed    uint64
	Threads budget.Threads
	// Progress, if set, is told of each finished graph, one call at a time.
	Progress func(done, total int64)
}

// The first step of the path from which a seed is derived.
const (
	fittedPath = iota
	swapsPath
	departurePath
	searchPath
)

// drawer returns the graph of a null with the given number, which holds until its next call.
type drawer func(index int, threads budget.Threads) (*graph.Graph, error)

// law returns a drawer for one worker.
type law func() drawer

// swapLaw is uniform over the simple graphs with the degrees of g. Its graphs come from
// Swapper.Labelled, or from the faster Swapper.Null where the nodes' numbers do not matter.
func swapLaw(g *graph.Graph, seed uint64, draw func(*sample.Swapper, *sample.Chain, uint64) *graph.Graph) law {
	chain := sync.OnceValues(func() (*sample.Chain, error) { return sample.NewChain(g, sample.Derive(seed, departurePath)) })
	return func() drawer {
		var swapper sample.Swapper
		return func(index int, _ budget.Threads) (*graph.Graph, error) {
			c, err := chain()
			if err != nil {
				return nil, err
			}
			return draw(&swapper, c, sample.Derive(seed, swapsPath, uint64(index))), nil
		}
	}
}

// energyLaw links each pair independently, by the nodes' energies.
func energyLaw(l model.Linking, energies []float64, seed uint64) law {
	ensemble := sync.OnceValues(func() (*sample.Ensemble, error) { return sample.FromEnergies(l, energies) })
	return func() drawer {
		var d sample.Drawer
		return func(index int, threads budget.Threads) (*graph.Graph, error) {
			if len(energies) == 0 {
				return new(graph.Graph), nil
			}
			e, err := ensemble()
			if err != nil {
				return nil, err
			}
			return d.Draw(e, sample.Derive(seed, fittedPath, uint64(index)), threads), nil
		}
	}
}

// plan is a sampling that fits in memory.
type plan struct {
	Sampling
	workers, inner budget.Threads
}

// plan shares out the threads for so many laws of graphs like g. Each graph leaves
// keptBytes behind, and a worker takes workBytes beside those of drawing and counting.
func (s Sampling) plan(g *graph.Graph, laws int, keptBytes, workBytes float64) (plan, error) {
	if s.Graphs < 0 {
		return plan{}, fmt.Errorf("%d graphs: the number must be 0 or more", s.Graphs)
	}
	nodes, edges := float64(g.Nodes()), float64(g.Edges())
	drawing := graph.Bytes(nodes, edges) + sample.SwapBytes(nodes, edges)
	held, each := drawing+float64(laws)*float64(s.Graphs)*keptBytes, drawing+workBytes
	if s.Graphs > 0 {
		if err := budget.CheckMemory(fmt.Sprintf("a comparison with %d null graphs", s.Graphs), held+each); err != nil {
			return plan{}, err
		}
	}
	p := plan{Sampling: s}
	p.workers, p.inner = s.Threads.Share(laws*s.Graphs, held, each)
	return p, nil
}

// each draws the graphs of all laws in turn, so that progress is even. It stops at the first error.
func (p plan) each(laws []law, visit func(worker, law, index int, g *graph.Graph) error) error {
	drawers := make([][]drawer, p.workers)
	for worker := range drawers {
		for _, law := range laws {
			drawers[worker] = append(drawers[worker], law())
		}
	}
	var (
		failure   atomic.Pointer[error]
		reporting sync.Mutex
		done      int64
	)
	tasks := len(laws) * p.Graphs
	p.workers.Each(tasks, func(worker, task int) {
		if failure.Load() != nil {
			return
		}
		law, index := task%len(laws), task/len(laws)
		g, err := drawers[worker][law](index, p.inner)
		if err == nil {
			err = visit(worker, law, index, g)
		}
		if err != nil {
			failure.CompareAndSwap(nil, &err)
		}
		reporting.Lock()
		defer reporting.Unlock()
		if done++; p.Progress != nil {
			p.Progress(done, int64(tasks))
		}
	})
	if err := failure.Load(); err != nil {
		return *err
	}
	return nil
}

// eachSwapped is each for the swaps alone.
func (p plan) eachSwapped(g *graph.Graph, visit func(index int, swapped *graph.Graph) error) error {
	return p.each([]law{swapLaw(g, p.Seed, (*sample.Swapper).Labelled)}, func(_, _, index int, swapped *graph.Graph) error { return visit(index, swapped) })
}

// EachSwapped draws graphs in which every node has its degree in g, uniformly among
// all simple graphs that do. Several calls of visit run at once. Each gets a graph's
// number, the graph, which holds until it returns, and the threads that it may use.
func EachSwapped(g *graph.Graph, s Sampling, visit func(index int, swapped *graph.Graph, threads budget.Threads) error) error {
	p, err := s.plan(g, 1, 0, 0)
	if err != nil {
		return err
	}
	return p.eachSwapped(g, func(index int, swapped *graph.Graph) error { return visit(index, swapped, p.inner) })
}

// CompareStatistic tests any number that a graph has against the graphs of
// EachSwapped. The statistic must be safe for concurrent use; NaN means undefined.
func CompareStatistic(g *graph.Graph, s Sampling, statistic func(*graph.Graph, budget.Threads) float64) (Test, error) {
	p, err := s.plan(g, 1, 16, 0)
	if err != nil {
		return Test{}, err
	}
	observed, values := statistic(g, s.Threads), make([]float64, s.Graphs)
	err = p.eachSwapped(g, func(index int, swapped *graph.Graph) error {
		values[index] = statistic(swapped, p.inner)
		return nil
	})
	return NewTest(observed, values), err
}
