package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/fit"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/report"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/observable"
	"github.com/spf13/cobra"
)

// readRewired reads the network of --rewire, and settles what is measured of its null graphs.
func (r *sampleRun) readRewired() (network, error) {
	n, err := r.readNetwork(r.rewire, r.input)
	if err != nil {
		return n, err
	}
	if r.readings = []table.Section{n.section()}; r.noMeasure {
		r.quantities = []*observable.Observable{observable.Nodes, observable.Edges}
	}
	return n, n.requireOneMode(r.rewire)
}

func (r *sampleRun) rewireOne(seed uint64) (columns []table.Column, err error) {
	n, err := r.readRewired()
	if err != nil {
		return nil, err
	}
	var swapped *graph.Graph
	_, stop := r.progress("swapping")
	err = fit.EachSwapped(n.Graph, fit.Sampling{Graphs: 1, Seed: seed, Threads: r.threads}, func(_ int, g *graph.Graph, _ budget.Threads) error {
		swapped = g // no later draw takes its memory
		return nil
	})
	if stop(); err != nil {
		return nil, err
	}
	return r.finish(swapped, report.Measured{Labels: n.Labels})
}

// rewireMany writes each graph as it is drawn, so an interrupted run keeps those that it has.
func (r *sampleRun) rewireMany(command *cobra.Command) error {
	dir, extension := r.out.path, string(cmp.Or(r.out.format, graphio.EdgeList))
	if extension == string(graphio.EdgeList) {
		extension = "txt"
	}
	name := func(index int) string { return filepath.Join(dir, fmt.Sprintf("graph-%04d.%s", index+1, extension)) }
	if dir != "" {
		r.out.path = name(0)
	}
	if err := cmp.Or(r.settle(paths{inputs: []string{r.rewire}, folders: []string{dir}}), r.out.settle(command)); err != nil {
		return err
	}
	n, err := r.readRewired()
	if err != nil {
		return err
	}
	graphs, seed := int(r.graphs.value), r.seed.seed()
	if err := budget.CheckMemory(fmt.Sprintf("measuring %d graphs", graphs), 400*float64(graphs)); err != nil {
		return err
	}
	for index := 0; index < graphs && dir != ""; index++ {
		if err := r.saver().Spare(name(index)); err != nil {
			return err
		}
	}
	if !r.seed.given && dir != "" {
		r.note("seed %d", seed)
	}
	measured := make([]report.Measurement, graphs)
	move, stop := r.progress("swapping")
	err = fit.EachSwapped(n.Graph, fit.Sampling{Graphs: graphs, Seed: seed, Threads: r.threads, Progress: move}, func(index int, g *graph.Graph, threads budget.Threads) error {
		if measured[index] = report.Measure(observable.Measure(g, threads), r.quantities); dir == "" {
			return nil
		}
		return r.saver().Save(r.out.files(name(index), g.Nodes(), n.Labels, g.Rows())...)
	})
	if stop(); err != nil {
		return err
	}
	for index := graphs; dir != "" && r.force; index++ { // an earlier run's further graphs would pass for this one's
		if _, err := os.Stat(name(index)); err != nil {
			break
		}
		for _, file := range r.out.files(name(index), 0, n.Labels, nil) {
			r.removeStale("", []string{file.Path}, nil)
		}
	}
	return r.show(report.Rewired(seed, r.quantities, measured).Reading(r.readings...))
}
