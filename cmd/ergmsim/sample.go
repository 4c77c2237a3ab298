package main

import (
	"errors"
	"fmt"
	"iter"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/report"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/sample"
	"github.com/spf13/cobra"
)

const (
	streamedNodeBytes = 24   // the memory of a graph that is written as it is drawn
	maxStreamedEdges  = 1e11 // over a terabyte of text
)

// sampleRun is one call of sample.
type sampleRun struct {
	*app
	point     modelFlags
	seed      count
	out       graphOutput
	noMeasure bool
	energies  string
	options   graphio.Options
	details   detailFlags
	ensemble  *sample.Ensemble
	labels    graphio.Labels
	theory    func(energy float64) float64
}

func (a *app) sample() *cobra.Command {
	r := &sampleRun{app: a}
	command := &cobra.Command{
		Use:   "sample --mu MU --temp T --nodes N",
		Short: "Draw a graph of the model, and measure it",
		Long: `Draw a graph of the model exactly, and measure it. Nodes are numbered from 0 by rising energy.
With --energies the nodes and their energies come from a file; --mu is then any number, 0 by
default, and --temp is 1 by default.`,
		Example: `  ergmsim sample --mu 8 --temp 1 --nodes 1e4 --seed 1 -o graph.txt
  ergmsim sample --mean-degree 10 --temp 0.5 --nodes 1e5 --no-measure -o big.mtx.gz`,
		Args: arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error { return r.run(command) },
	}
	r.point.register(command, graph.MaxNodes)
	r.details.register(command)
	registerTableFlags(command, &r.options)
	flags := command.Flags()
	flags.Var(&r.seed, "seed", "seed of the graph (default: pick one, and print it)")
	r.out.register(command)
	flags.BoolVar(&r.noMeasure, "no-measure", false, "only draw, in memory that grows with the nodes alone")
	flags.StringVar(&r.energies, "energies", "", "read the nodes' energies from this `file`")
	return command
}

func (r *sampleRun) run(command *cobra.Command) error {
	if r.noMeasure {
		if err := needs(command, "measuring: leave out --no-measure", detailFlagNames...); err != nil {
			return err
		}
	}
	choose := r.fromModel
	if r.energies != "" {
		choose = r.fromEnergies
	}
	if err := r.out.settle(command); err != nil {
		return err
	}
	if err := choose(command); err != nil {
		return err
	}
	seed, draw := r.seed.seed(), r.drawAndMeasure
	if r.noMeasure {
		draw = r.drawOnly
	}
	columns, err := draw(seed)
	if err != nil {
		return err
	}
	if r.out.toStandard() {
		r.stdout = r.stderr
	}
	return r.print(table.Simple(table.Record(append([]table.Column{table.Int("seed", int64(seed))}, columns...)...)))
}

func (r *sampleRun) fromModel(command *cobra.Command) error {
	if err := needs(command, "--energies", tableFlagNames...); err != nil {
		return err
	}
	p, err := r.point.params()
	if err != nil {
		return err
	}
	if !r.point.nodes.given {
		return errors.New("--nodes is missing: give the number of nodes, as in --nodes 1000")
	}
	if r.point.meanDegree.given {
		r.note("note: that mean degree sets mu = %v", p.Mu)
	}
	continuum, err := integrate.Solve(p)
	if err != nil {
		return err
	}
	r.theory = func(energy float64) float64 {
		local, _ := continuum.Local(energy) // a drawn energy is in range
		return local.C
	}
	r.ensemble, err = sample.New(p, int(r.point.nodes.value))
	return err
}

func (r *sampleRun) fromEnergies(command *cobra.Command) error {
	if err := needs(command, "the model's density, which --energies replaces", "gamma", "tc", "mean-degree"); err != nil {
		return err
	}
	linking := model.Linking{Mu: r.point.mu.value, T: 1}
	if r.point.temperature.given {
		linking.T = r.point.temperature.value
	}
	given, err := r.readEnergies(r.energies, r.options)
	if err != nil {
		return err
	}
	if nodes := r.point.nodes; nodes.given && nodes.value != int64(len(given.Values)) {
		return fmt.Errorf("--nodes is %d, but %s holds %d energies: leave --nodes out", nodes.value, r.energies, len(given.Values))
	}
	if r.ensemble, err = sample.FromEnergies(linking, given.Values); err != nil {
		return err
	}
	r.labels = given.Labels.Permuted(r.ensemble.Order())
	return nil
}

func (r *sampleRun) drawAndMeasure(seed uint64) ([]table.Column, error) {
	if err := r.ensemble.CheckMemory(); err != nil {
		return nil, fmt.Errorf("%w; with --no-measure it need not be held", err)
	}
	_, stop := r.progress("drawing and measuring")
	defer stop()
	var drawer sample.Drawer
	g := drawer.Draw(r.ensemble, seed, r.threads)
	measured := report.Measured{Counts: metrics.Count(g, r.threads), Labels: r.labels, Energies: drawer.Energies()}
	return report.Summary(measured.Summary()), r.save(g.Rows(), r.details.files(r.app, measured, r.theory))
}

func (r *sampleRun) drawOnly(seed uint64) ([]table.Column, error) {
	nodes := int64(r.ensemble.Nodes())
	if err := budget.CheckMemory(fmt.Sprintf("drawing %d nodes", nodes), streamedNodeBytes*float64(nodes)); err != nil {
		return nil, err
	}
	if edges := r.ensemble.TypicalEdges(); edges > maxStreamedEdges {
		return nil, fmt.Errorf("this graph would have about %.2g edges, and may have at most %g", edges, maxStreamedEdges)
	}
	var drawer sample.Drawer
	var edges int64
	move, stop := r.progress("drawing")
	defer stop()
	rows := func(yield func(graph.Node, []graph.Node) bool) {
		edges = 0
		for v, row := range drawer.Rows(r.ensemble, seed, r.threads) {
			if edges += int64(len(row)); v%4096 == 0 {
				move(int64(v), nodes)
			}
			if !yield(v, row) {
				return
			}
		}
	}
	if r.out.path == "" {
		rows(func(graph.Node, []graph.Node) bool { return true })
	}
	err := r.save(rows, nil)
	return []table.Column{table.Int("nodes", nodes), table.Int("edges", edges)}, err
}

// save writes the graph, if that was asked for, with the other files.
func (r *sampleRun) save(rows iter.Seq2[graph.Node, []graph.Node], files []output.File) error {
	if r.out.path != "" && !r.out.toStandard() {
		files = append(files, r.out.files(r.out.path, r.ensemble.Nodes(), r.labels, rows)...)
	}
	if err := r.saver().Save(files...); err != nil || !r.out.toStandard() {
		return err
	}
	return r.out.write(r.stdout, r.ensemble.Nodes(), r.labels, rows)
}
