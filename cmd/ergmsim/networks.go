package main

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/report"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/observable"
	"github.com/spf13/cobra"
)

// networkFlags say which graph a file stands for.
type networkFlags struct {
	options graphio.Options
	largest bool
}

func (n *networkFlags) register(command *cobra.Command) {
	registerGraphFlags(command, &n.options)
	command.Flags().BoolVar(&n.largest, "largest-component", false, "keep only the largest connected component")
}

// network is the graph of a file, or its largest component.
type network struct {
	*graphio.Network
	whole *graphio.Network
	kept  []graph.Node // of the whole; nil for all
}

func (a *app) readNetwork(path string, flags networkFlags) (n network, err error) {
	if n.whole, err = a.readGraph(path, flags.options); err != nil {
		return n, err
	}
	if n.Network = n.whole; flags.largest {
		n.kept = a.largestComponent(n.Graph)
		n.Network = n.whole.Restrict(n.kept)
	}
	return n, nil
}

func (a *app) largestComponent(g *graph.Graph) []graph.Node {
	var components metrics.Components
	components.Find(g)
	a.note("note: kept the largest component, with %d of the %d nodes", components.LargestSize(), g.Nodes())
	return components.LargestNodes()
}

// section tells scripts how the file was read.
func (n network) section() table.Section {
	section := graphSection("input", n.whole)
	if n.kept != nil {
		section.Parts = append(section.Parts, table.Section{Name: "outside_largest_component", Table: table.Record(
			table.Int("nodes", int64(n.whole.Graph.Nodes()-n.Graph.Nodes())), table.Int("edges", n.whole.Graph.Edges()-n.Graph.Edges()))})
	}
	return section
}

// requireOneMode refuses a graph for which the null models are wrong.
func (n network) requireOneMode(path string) error {
	if n.TwoMode {
		return fmt.Errorf("%s is a two-mode network, and null graphs would link nodes of one kind, so no test against them holds: project it onto one kind of node first", path)
	}
	return nil
}

// observablesFlag names further quantities of a graph.
type observablesFlag []string

func (o *observablesFlag) register(command *cobra.Command) {
	var further []string
	for _, quantity := range observable.OfGraphs[len(observable.Standard):] {
		further = append(further, quantity.Name)
	}
	command.Flags().StringSliceVar((*[]string)(o), "observables", nil, "add these `quantities`: "+strings.Join(further, ", ")+", or all")
}

// quantities returns the standard ones and those named.
func (o observablesFlag) quantities() ([]*observable.Observable, error) {
	named, err := config.ParseObservables(o, observable.OfGraphs)
	return report.WithStandard(named), err
}

// folders returns where the outputs of each file go: into dir for one file, and else into a folder named after it.
func folders(dir string, paths []string) []string {
	names, taken := make([]string, len(paths)), map[string]bool{}
	for i, path := range paths {
		if names[i] = dir; dir == "" || len(paths) == 1 {
			continue
		}
		base := strings.ReplaceAll(filepath.Base(path), ".", "_")
		name := base
		for n := 2; taken[strings.ToLower(name)]; n++ { // some file systems ignore case
			name = base + "_" + strconv.Itoa(n)
		}
		names[i], taken[strings.ToLower(name)] = filepath.Join(dir, name), true
	}
	return names
}

// eachNetwork runs a command on each file, prints one table, and saves that in dir.
// A file that fails does not cost the results of the others.
func (a *app) eachNetwork(paths []string, dir string, run func(path, folder string) (report.Network, error)) error {
	var results []report.Network
	var failed []string
	const summary = "networks.csv"
	if err := a.spareIn(dir, summary); err != nil {
		return err
	}
	for i, folder := range folders(dir, paths) {
		if len(paths) > 1 {
			a.note("%s (%d of %d)", paths[i], i+1, len(paths))
		}
		result, err := run(paths[i], folder)
		if err != nil && len(paths) == 1 {
			return a.showDespite(result.Views, err)
		} else if err != nil {
			a.note("ergmsim: %v", err)
			failed = append(failed, paths[i])
		}
		if result.File != "" {
			results = append(results, result)
		}
	}
	var views report.Views
	var rows table.Table
	if len(paths) == 1 {
		views, rows = results[0].Views, results[0].Row
	} else if len(results) > 0 {
		views = report.Many(results)
		rows = views.Scripts.Flat
	}
	var err error
	if len(failed) > 0 {
		err = fmt.Errorf("%d of the %d files failed: %s", len(failed), len(paths), strings.Join(failed, ", "))
	} else if dir != "" {
		err = a.saver().Save(rows.File(filepath.Join(dir, summary), a.threads))
	}
	return a.showDespite(views, err)
}

// oneFileOnly refuses flags that name one output, if there are several inputs.
func oneFileOnly(command *cobra.Command, paths []string, flags ...string) error {
	if len(paths) == 1 {
		return nil
	}
	return needs(command, "a single graph file", flags...)
}
