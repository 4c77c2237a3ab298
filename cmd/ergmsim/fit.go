package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/ergmsim/ergmsim/fit"
	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/report"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/spf13/cobra"
)

// fitRun is one call of fit.
type fitRun struct {
	*app
	options      graphio.Options
	dir          string
	graphs, seed count
}

func (a *app) fit() *cobra.Command {
	r := &fitRun{app: a, graphs: count{most: 1e7}}
	command := &cobra.Command{
		Use:   "fit GRAPH [-o DIR]",
		Short: "Ask whether a network's clustering is more than its degrees explain",
		Long: `Give each node the energy at which its expected degree is the observed one, and set the
network's clustering against graphs of that fit, and against graphs from edge swaps that keep
every degree. p tests whether the network is higher than a null; it is at least 1/(graphs+1).`,
		Example: `  ergmsim fit graph.txt --graphs 19 --seed 1 -o fitted
  ergmsim sample --energies fitted/energies.csv -o null.csv`,
		Args: arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error { return r.run(args[0]) },
	}
	registerGraphFlags(command, &r.options)
	flags := command.Flags()
	flags.StringVarP(&r.dir, "output", "o", "", "write energies.csv, the report and the plots to this `folder`")
	flags.Var(&r.graphs, "graphs", "graphs to draw from each null; 0 gives the exact expectations alone (default 199, or down to 19 above a million edges)")
	flags.Var(&r.seed, "seed", "seed of those graphs (default: pick one, and print it)")
	return command
}

func (r *fitRun) run(path string) error {
	network, err := r.readGraph(path, r.options)
	if err != nil {
		return err
	}
	if !r.graphs.given {
		r.graphs.value = 20*min(max(1e7/max(network.Graph.Edges(), 1), 1), 10) - 1 // p then steps through 0.05
	}
	result := report.Fit{Graphs: int(r.graphs.value)}
	if result.Graphs > 0 {
		result.Seed = r.seed.seed()
	}
	if result.Model, err = fit.Energies(network.Graph.Degrees(nil), r.threads); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	// These two are known before the long part, and tell one run from another.
	files := []output.File{
		table.Record(table.Int("graphs", r.graphs.value), table.Int("seed", int64(result.Seed))).File("sampling.csv", 1),
		{Path: "energies.csv", Write: func(w io.Writer) error {
			return graphio.WriteEnergies(w, graphio.Energies{Labels: network.Labels, Values: result.Model.Energies})
		}},
	}
	if r.dir != "" {
		if err := r.saver().Check(inFolder(r.dir, files)...); err != nil {
			return err
		}
	}
	move, stop := r.progress("sampling")
	options := fit.CompareOptions{Graphs: result.Graphs, Seed: result.Seed, Threads: r.threads, Progress: move}
	result.Comparison, err = fit.Compare(network.Graph, result.Model, options)
	if stop(); err != nil {
		return err
	}
	if r.dir != "" {
		if err := r.save(result, files); err != nil {
			return err
		}
	}
	if err := r.print(result.Report()); err != nil || result.Graphs == 0 {
		return err
	}
	r.note("%s", result.Conclusion())
	return nil
}

func (r *fitRun) save(result report.Fit, files []output.File) error {
	files, sampled := append(files, result.Report().Flat.File("report.csv", 1)), result.SampledFiles(r.threads)
	if result.Graphs > 0 {
		return r.saver().Save(inFolder(r.dir, append(files, sampled...))...)
	}
	_, err := os.Stat(filepath.Join(r.dir, files[0].Path))
	replaces := err == nil && r.force
	if err := r.saver().Save(inFolder(r.dir, files)...); err != nil {
		return err
	}
	if replaces {
		for _, file := range inFolder(r.dir, sampled) {
			_ = os.Remove(file.Path) // the replaced run's plots would pass for this one's
		}
	}
	return nil
}
