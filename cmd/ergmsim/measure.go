package main

import (
	"cmp"
	"math"

	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/report"
	"github.com/ergmsim/ergmsim/observable"
	"github.com/spf13/cobra"
)

// detailFlags asks for more of a measured graph than its summary.
type detailFlags struct{ perNode, perDegree, plots string }

var detailFlagNames = []string{"per-node", "per-degree", "plots"}

func (d *detailFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&d.perNode, "per-node", "", "write each node's degree, triangles and c to this CSV `file`")
	flags.StringVar(&d.perDegree, "per-degree", "", "write P(k), c(k) and knn(k) to this CSV `file`")
	flags.StringVar(&d.plots, "plots", "", "plot P(k), c(k) and knn(k) beside the theory, in this `folder`")
}

func (d detailFlags) files(a *app, m report.Measured) (files []output.File, err error) {
	if d.perNode != "" {
		files = append(files, m.PerNode().File(d.perNode, a.threads))
	}
	if d.perDegree != "" {
		files = append(files, m.PerDegree().File(d.perDegree, a.threads))
	}
	if d.plots == "" {
		return files, nil
	}
	plotted, err := m.Plots(a.threads)
	return append(files, inFolder(d.plots, plotted)...), err
}

// measureRun is one call of measure.
type measureRun struct {
	*app
	input       networkFlags
	details     detailFlags
	observables observablesFlag
	dir         string
}

func (a *app) measure() *cobra.Command {
	r := &measureRun{app: a}
	command := &cobra.Command{
		Use:   "measure GRAPH...",
		Short: "Count the triangles, clustering and other quantities of graph files",
		Long: `Count the triangles and clustering coefficients of a graph file, gzipped or not, or of - for
standard input. C1 counts nodes of degree below 2 as zero, and C1_deg2 leaves them out.
Several files give one table, with a row for each.`,
		Example: `  ergmsim measure graph.txt --per-node nodes.csv --plots plots
  ergmsim measure graph.txt --observables all --largest-component -o measured`,
		Args: arguments(1, math.MaxInt),
		RunE: r.run,
	}
	r.input.register(command)
	r.details.register(command)
	r.observables.register(command)
	command.Flags().StringVarP(&r.dir, "output", "o", "", "write the tables and plots to this `folder`")
	return command
}

func (r *measureRun) run(command *cobra.Command, files []string) error {
	quantities, err := r.observables.quantities()
	err = cmp.Or(err, oneFileOnly(command, files, detailFlagNames...),
		r.settle(paths{files, []string{r.details.perNode, r.details.perDegree}, []string{r.dir, r.details.plots}}))
	if err != nil {
		return err
	}
	return r.eachNetwork(files, r.dir, func(path, folder string) (report.Network, error) { return r.one(path, folder, quantities) })
}

func (r *measureRun) one(path, folder string, quantities []*observable.Observable) (report.Network, error) {
	network, err := r.readNetwork(path, r.input)
	if err != nil {
		return report.Network{}, err
	}
	_, stop := r.progress("measuring")
	defer stop()
	measured := report.Measured{Graph: observable.Measure(network.Graph, r.threads), Labels: network.Labels, NoTheory: network.TwoMode}
	views := report.Record(report.Measure(measured.Graph, quantities).Columns(quantities)...)
	files, err := r.details.files(r.app, measured)
	if err == nil && folder != "" {
		var all []output.File
		all, err = measured.Plots(r.threads)
		files = append(files, inFolder(folder, append(all, measured.PerNode().File("nodes.csv", r.threads)))...)
	}
	if err == nil {
		err = r.save(files...)
	}
	if err != nil {
		return report.Network{}, err
	}
	return report.Network{File: path, Views: views.Reading(network.section()), Row: views.Scripts.Flat, Brief: views.Scripts.Flat}, nil
}
