package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/fit"
	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/report"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/observable"
	"github.com/spf13/cobra"
)

const (
	maxNullGraphs              = 1e7
	fitSettings   settingsFile = "sampling.csv"
)

// fitRun is one call of fit.
type fitRun struct {
	*app
	input        networkFlags
	observables  observablesFlag
	dir, perNode string
	graphs, seed count
}

func (a *app) fit() *cobra.Command {
	r := &fitRun{app: a, graphs: count{most: maxNullGraphs}}
	command := &cobra.Command{
		Use:   "fit GRAPH... [-o DIR]",
		Short: "Ask whether a network's clustering, or any quantity, is what its degrees explain",
		Long: `Test a network against graphs from edge swaps, which keep every degree: each quantity is
higher, lower or typical, two-sided at 5%. Also give each node the energy at which its expected
degree is the observed one, and describe the graphs of that fit. Several files give one table.`,
		Example: `  ergmsim fit graph.txt --graphs 39 --seed 1 -o fitted
  ergmsim fit graph.txt --graphs 39 --observables assortativity,giant --per-node tested.csv
  ergmsim sample --energies fitted/energies.csv -o null.csv`,
		Args: arguments(1, math.MaxInt),
		RunE: r.run,
	}
	r.input.register(command)
	r.observables.register(command)
	flags := command.Flags()
	flags.StringVarP(&r.dir, "output", "o", "", "write energies.csv, the report and the plots to this `folder`")
	flags.StringVar(&r.perNode, "per-node", "", "test each node's triangles against the swaps, into this CSV `file`")
	flags.Var(&r.graphs, "graphs", "graphs from each null: a verdict needs 39, and 0 only fits (default 199; fewer above 1e6 edges)")
	flags.Var(&r.seed, "seed", "seed of those graphs (default: that of the folder, or pick one and print it)")
	return command
}

func (r *fitRun) run(command *cobra.Command, files []string) error {
	quantities, err := r.observables.quantities()
	sampled := !r.graphs.given || r.graphs.value > 0
	if !sampled {
		err = cmp.Or(err, needs(command, "null graphs: leave out --graphs 0", "per-node"))
	}
	if err = cmp.Or(err, oneFileOnly(command, files, "per-node"), r.settle(paths{files, []string{r.perNode}, []string{r.dir}})); err != nil {
		return err
	}
	var seed uint64
	if sampled {
		seed = fitSettings.seed(r.seed, folders(r.dir, files)...)
	}
	return r.eachNetwork(files, r.dir, func(path, folder string) (report.Network, error) {
		return r.one(path, folder, seed, fit.Quantities(quantities...))
	})
}

func (r *fitRun) one(path, folder string, seed uint64, quantities []*observable.Observable) (shown report.Network, err error) {
	network, err := r.readNetwork(path, r.input)
	if err != nil {
		return shown, err
	}
	if err := network.requireOneMode(path); err != nil {
		return shown, err
	}
	result := report.Fit{Graphs: fit.DefaultGraphs(network.Graph.Edges()), Seed: seed, Labels: network.Labels, Degrees: network.Graph.Degrees(nil)}
	if r.graphs.given {
		result.Graphs = int(r.graphs.value)
	}
	if result.Model, err = fit.Energies(result.Degrees, r.threads); err != nil {
		return shown, fmt.Errorf("%s: %w", path, err)
	}
	var files []output.File
	if folder != "" {
		files = inFolder(folder, r.earlyFiles(&result, quantities))
		if err := cmp.Or(r.spareIn(folder, append(report.FitSampledNames(quantities), "report.csv")...), r.saver().Check(files...)); err != nil {
			return shown, err
		}
	}
	move, stop := r.progress("sampling")
	result.Comparison, err = fit.Compare(network.Graph, result.Model, fit.CompareOptions{
		Graphs: result.Graphs, Seed: seed, Threads: r.threads, Progress: move, Observables: quantities, PerNode: r.perNode != "",
	})
	if stop(); err != nil {
		return shown, err
	}
	shown = result.Network(path)
	shown.Views = shown.Reading(network.section())
	return shown, r.saveAll(&result, folder, files)
}

// earlyFiles are known before the long part, and tell one run from another.
func (r *fitRun) earlyFiles(result *report.Fit, quantities []*observable.Observable) []output.File {
	var names []string
	for _, quantity := range quantities {
		names = append(names, quantity.Name)
	}
	settings := fitSettings.file(table.Int("graphs", int64(result.Graphs)), table.Int("seed", int64(result.Seed)), table.Word("observables", strings.Join(names, " ")))
	return []output.File{settings, {Path: "energies.csv", Write: func(w io.Writer) error {
		return graphio.WriteEnergies(w, graphio.Energies{Labels: result.Labels, Values: result.Model.Energies})
	}}}
}

func (r *fitRun) saveAll(result *report.Fit, folder string, files []output.File) error {
	if r.perNode != "" {
		files = append(files, result.PerNode().File(r.perNode, r.threads))
	}
	if folder == "" {
		return r.save(files...)
	}
	own := []output.File{result.Table().File("report.csv", 1)}
	if result.Graphs > 0 {
		own = append(own, result.SampledFiles(r.threads)...)
	}
	files = slices.Concat(files, inFolder(folder, own))
	earlier := fitSettings.earlier(folder)
	if err := r.save(files...); err != nil {
		return err
	}
	if graphs := earlier["graphs"]; graphs != "" && graphs != "0" {
		quantities, _ := config.ParseObservables(strings.Fields(earlier["observables"]), observable.OfGraphs) // an unknown one has no files of ours
		r.removeStale(folder, report.FitSampledNames(fit.Quantities(quantities...)), files)
	}
	return nil
}
