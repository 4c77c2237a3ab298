package main

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/report"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/observable"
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
	point            modelFlags
	seed, graphs     count
	out              graphOutput
	noMeasure        bool
	energies, rewire string
	input            networkFlags
	details          detailFlags
	observables      observablesFlag
	flagGroups       struct{ model, graph []string }

	quantities []*observable.Observable
	ensemble   *sample.Ensemble
	linking    model.Linking
	labels     graphio.Labels
	found      []table.Column // of the model, to be printed
	readings   []table.Section
}

func (a *app) sample() *cobra.Command {
	r := &sampleRun{app: a, graphs: count{value: 1, least: 1, most: maxNullGraphs}}
	command := &cobra.Command{
		Use:   "sample (--mu MU --temp T --nodes N | --energies FILE | --rewire GRAPH)",
		Short: "Draw a graph of the model, or graphs with a network's degrees, and measure them",
		Long: `Draw a graph of the model exactly, and measure it. Nodes are numbered from 0 by rising energy.
With --energies the nodes and their energies come from a file; --mu is then any number, 0 by
default, and --temp is 1 by default. --rewire draws graphs with exactly a network's degrees and
labels: those that fit and score test against, if the seed is the same.`,
		Example: `  ergmsim sample --mu 8 --temp 1 --nodes 1e4 --seed 1 -o graph.txt
  ergmsim sample --mean-degree 10 --temp 0.5 --nodes 1e5 --no-measure -o big.mtx.gz
  ergmsim sample --rewire graph.txt --graphs 3 -o rewired`,
		Args: arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error { return r.run(command) },
	}
	r.flagGroups.model = flagsAdded(command, func() { r.point.register(command, graph.MaxNodes) })
	r.flagGroups.graph = slices.DeleteFunc(flagsAdded(command, func() { r.input.register(command) }), func(name string) bool {
		return name == "largest-component" || slices.Contains(tableFlagNames, name)
	})
	r.details.register(command)
	r.observables.register(command)
	r.out.register(command)
	flags := command.Flags()
	flags.Var(&r.seed, "seed", "seed of the graph (default: pick one, and print it)")
	flags.BoolVar(&r.noMeasure, "no-measure", false, "only draw; a graph of the model then takes memory for its nodes alone")
	flags.StringVar(&r.energies, "energies", "", "read the nodes' energies from this `file`")
	flags.StringVar(&r.rewire, "rewire", "", "swap the edges of the graph in this `file`, which keeps every degree")
	flags.Var(&r.graphs, "graphs", "with --rewire: how many; for more than 1, -o is a folder")
	return command
}

func (r *sampleRun) checkFlags(command *cobra.Command) (err error) {
	r.quantities, err = r.observables.quantities()
	return cmp.Or(err, checkRules(command, []flagRule{
		{!r.noMeasure, "measuring: leave out --no-measure", append([]string{"observables"}, detailFlagNames...)},
		{!r.noMeasure || r.rewire != "", "the whole graph in memory: leave out --no-measure", []string{"largest-component"}},
		{r.rewire == "", "a graph of the model, which --rewire replaces", append([]string{"energies"}, r.flagGroups.model...)},
		{r.rewire != "", "--rewire", append([]string{"graphs"}, r.flagGroups.graph...)},
		{r.rewire != "" || r.energies != "", "--energies or --rewire", tableFlagNames},
		{r.graphs.value == 1, "a single graph: leave out --graphs", detailFlagNames},
		{r.energies == "", "the model's density, which --energies replaces", slices.DeleteFunc(slices.Clone(r.flagGroups.model), func(name string) bool {
			return name == "mu" || name == "temp" || name == "nodes"
		})},
	}))
}

func (r *sampleRun) run(command *cobra.Command) error {
	if err := r.checkFlags(command); err != nil {
		return err
	}
	if r.graphs.value > 1 {
		return r.rewireMany(command)
	}
	err := cmp.Or(r.out.settle(command),
		r.settle(paths{[]string{r.energies, r.rewire}, []string{r.out.path, r.details.perNode, r.details.perDegree}, []string{r.details.plots}}))
	if err != nil {
		return err
	}
	draw := r.draw
	if r.rewire != "" {
		draw = r.rewireOne
	}
	seed := r.seed.seed()
	columns, err := draw(seed)
	if err != nil {
		return err
	}
	return r.show(report.Record(slices.Concat([]table.Column{table.Int("seed", int64(seed))}, columns, r.found)...).Reading(r.readings...))
}

// draw makes a graph of the model, and returns what is to be printed of it.
func (r *sampleRun) draw(seed uint64) ([]table.Column, error) {
	choose := r.fromModel
	if r.energies != "" {
		choose = r.fromEnergies
	}
	if err := choose(); err != nil {
		return nil, err
	}
	if r.noMeasure {
		return r.stream(seed)
	}
	if err := r.ensemble.CheckMemory(); err != nil {
		return nil, fmt.Errorf("%w; with --no-measure it need not be held", err)
	}
	_, stop := r.progress("drawing")
	var drawer sample.Drawer
	g := drawer.Draw(r.ensemble, seed, r.threads)
	stop()
	measured := report.Measured{Labels: r.labels, Energies: drawer.Energies(), Linking: r.linking}
	if r.input.largest {
		kept, energies := r.largestComponent(g), measured.Energies
		g, measured.Labels, measured.Energies, measured.NoTheory = g.Induced(kept), r.labels.Permuted(kept), nil, true
		for _, v := range kept {
			measured.Energies = append(measured.Energies, energies[v])
		}
	}
	return r.finish(g, measured)
}

func (r *sampleRun) fromModel() error {
	p, err := r.point.model()
	if err != nil {
		return err
	}
	if !r.point.nodes.given {
		return errors.New("--nodes is missing: give the number of nodes, as in --nodes 1000")
	}
	if r.linking = p.Linking; r.point.meanDegree.given {
		r.found = []table.Column{table.Float("mu", p.Mu).Rounded(17)} // every digit, so that --mu draws the same graph
	}
	r.ensemble, err = sample.FromModel(p, int(r.point.nodes.value))
	return err
}

func (r *sampleRun) fromEnergies() error {
	r.linking = r.point.linking()
	given, err := r.readEnergies(r.energies, r.input.options)
	if err != nil {
		return err
	}
	if nodes := r.point.nodes; nodes.given && nodes.value != int64(len(given.Values)) {
		return fmt.Errorf("--nodes is %d, but %s holds %d energies: leave --nodes out", nodes.value, r.energies, len(given.Values))
	}
	if r.ensemble, err = sample.FromEnergies(r.linking, given.Values); err != nil {
		return err
	}
	r.labels, r.readings = given.Labels.Permuted(r.ensemble.Order()), []table.Section{energySection("energies_input", given)}
	return nil
}

// finish measures and writes a graph that is held in memory.
func (r *sampleRun) finish(g *graph.Graph, measured report.Measured) ([]table.Column, error) {
	_, stop := r.progress("measuring and writing")
	defer stop()
	measured.Graph = observable.Measure(g, r.threads)
	columns := report.Measure(measured.Graph, r.quantities).Columns(r.quantities)
	files, err := r.details.files(r.app, measured)
	if err != nil {
		return nil, err
	}
	return columns, r.save(append(files, r.graphFiles(g.Nodes(), measured.Labels, g.Rows())...)...)
}

func (r *sampleRun) graphFiles(nodes int, labels graphio.Labels, rows iter.Seq2[graph.Node, []graph.Node]) []output.File {
	if r.out.path == "" {
		return nil
	}
	return r.out.files(r.out.path, nodes, labels, rows)
}

// stream writes a graph as it is drawn.
func (r *sampleRun) stream(seed uint64) ([]table.Column, error) {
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
	err := r.save(r.graphFiles(int(nodes), r.labels, rows)...)
	return []table.Column{table.Int("nodes", nodes), table.Int("edges", edges)}, err
}
