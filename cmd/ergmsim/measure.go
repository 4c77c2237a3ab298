package main

import (
	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/report"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/spf13/cobra"
)

// detailFlags asks for more of a measured graph than its summary.
type detailFlags struct{ perNode, perDegree, plots string }

var detailFlagNames = []string{"per-node", "per-degree", "plots"}

func (d *detailFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&d.perNode, "per-node", "", "write each node's degree, triangles and c to this CSV `file`")
	flags.StringVar(&d.perDegree, "per-degree", "", "write the degree distribution and c(k) to this CSV `file`")
	flags.StringVar(&d.plots, "plots", "", "plot the degree distribution and the clustering in this `folder`")
}

func (d *detailFlags) files(a *app, m report.Measured, theory func(energy float64) float64) (files []output.File) {
	if d.perNode != "" {
		files = append(files, m.PerNode().File(d.perNode, a.threads))
	}
	if d.perDegree != "" {
		files = append(files, m.PerDegree().File(d.perDegree, a.threads))
	}
	if d.plots != "" {
		files = append(files, inFolder(d.plots, m.Plots(theory, a.threads))...)
	}
	return files
}

func (a *app) measure() *cobra.Command {
	var options graphio.Options
	var details detailFlags
	command := &cobra.Command{
		Use:   "measure GRAPH",
		Short: "Count the triangles and clustering coefficients of a graph file",
		Long: `Count the triangles and clustering coefficients of a graph: an edge list, CSV, Matrix Market,
GML, GraphML, Pajek or METIS file, gzipped or not, or - for standard input. C1 counts nodes
of degree below 2 as zero, and C1_deg2 leaves them out.`,
		Example: "  ergmsim measure graph.txt --per-node nodes.csv --plots plots",
		Args:    arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			network, err := a.readGraph(args[0], options)
			if err != nil {
				return err
			}
			_, stop := a.progress("measuring")
			measured := report.Measured{Counts: metrics.Count(network.Graph, a.threads), Labels: network.Labels}
			err = a.saver().Save(details.files(a, measured, nil)...)
			if stop(); err != nil {
				return err
			}
			return a.print(table.Simple(table.Record(report.Summary(measured.Summary())...)))
		},
	}
	registerGraphFlags(command, &options)
	details.register(command)
	return command
}
