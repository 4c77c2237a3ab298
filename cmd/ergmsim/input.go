package main

import (
	"cmp"
	"errors"
	"io"
	"os"
	"runtime"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/ergmsim/ergmsim/internal/config"

	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/spf13/cobra"
)

var tableFlagNames = []string{"header", "separator", "columns", "comments", "encoding", "labels"}

// registerTableFlags adds the flags that settle what a text table leaves open.
func registerTableFlags(command *cobra.Command, o *graphio.Options) {
	flags := command.Flags()
	flags.StringVar(&o.Header, "header", "", "whether the file's first row is a header: `yes|no`")
	flags.StringVar(&o.Separator, "separator", "", "what parts its fields: `comma|semicolon|tab|space`, or a character")
	flags.StringVar(&o.Columns, "columns", "", "the two columns to read, by name or number, and any of weights: `A,B`")
	flags.StringVar(&o.Comments, "comments", "", "the `characters` that begin a comment line, or none")
	flags.StringVar(&o.Encoding, "encoding", "", "the `name` of the encoding, if it is not UTF-8, such as windows-1252")
	flags.StringVar(&o.Labels, "labels", "", "whether 7, 07 and 7.0 are three nodes or one: `text|numbers`")
}

// registerGraphFlags adds the flags of a command that reads a graph.
func registerGraphFlags(command *cobra.Command, o *graphio.Options) {
	registerTableFlags(command, o)
	flags := command.Flags()
	flags.StringVar((*string)(&o.Format), "input-format", "", "the graph's `format`: "+strings.Join(graphio.FormatNames(), ", "))
	flags.StringVar(&o.Weights, "weights", "", "which listed pairs are edges, if some weights are 0 or below: `positive|all`")
	flags.Func("min-weight", "keep only the pairs of at least this `weight`", func(text string) error {
		weight, err := config.ParseNumber(text)
		o.MinWeight = &weight
		return err
	})
	flags.BoolVar(&o.TwoMode, "two-mode", false, "the two columns are different kinds of node, even where their labels coincide")
	flags.StringVar(&o.Network, "network", "", "which network of a Pajek project, by `name` or number")
	flags.StringVar(&o.Relation, "relation", "", "which relation of a Pajek network, by `name` or number, or all")
	flags.StringVar(&o.NodeTable, "node-table", "", "add the nodes in this `file` to an edge list, or none (default: the table that was written beside a CSV)")
}

// communityFlagNames lists the flags that registerCommunityFlags adds.
func communityFlagNames(file string) []string {
	layout := file + "-layout"
	if file == "communities" {
		layout = "layout"
	}
	return []string{layout, file + "-header", file + "-separator", file + "-columns"}
}

// registerCommunityFlags adds the flags that settle how to read the communities that the flag file names.
func registerCommunityFlags(command *cobra.Command, file string, o *graphio.CommunityOptions) {
	flags, names := command.Flags(), communityFlagNames(file)
	flags.StringVar(&o.Layout, names[0], "", "what a row of --"+file+" holds: `pairs|lines|named|column`")
	flags.StringVar(&o.Header, names[1], "", "as --header, for that file: `yes|no`")
	flags.StringVar(&o.Separator, names[2], "", "as --separator, for that file: a `name` or a character")
	flags.StringVar(&o.Columns, names[3], "", "its columns of node and community: `A,B`")
}

// graphFlags has the flag of each option whose name is not simply that in lower case.
var graphFlags = map[string]string{"Format": "input-format", "MinWeight": "min-weight", "TwoMode": "two-mode", "NodeTable": "node-table"}

// withFlags words the options in a reader's error as flags.
func withFlags(err error, flags map[string]string) error {
	refusal, ok := errors.AsType[*graphio.Error](err)
	if !ok {
		return err
	}
	return errors.New(refusal.Worded(func(field, value string) string {
		flag := "--" + cmp.Or(flags[field], strings.ToLower(field))
		if value == "" {
			return flag
		}
		return flag + " " + shellescape.Quote(value)
	}))
}

// readInput passes the file to read, or standard input if the path is "-".
func readInput[T any](a *app, path string, read func(r io.Reader, name string) (T, error)) (result T, err error) {
	if path == standard {
		return read(a.stdin, inputName(path))
	}
	file, err := os.Open(path)
	if err != nil {
		return result, err
	}
	defer func() { _ = file.Close() }()
	return read(file, path)
}

func inputName(path string) string {
	if path == standard {
		return "standard input"
	}
	return path
}

// tell says in one line how a file was read.
func (a *app) tell(path string, how graphio.Reading) {
	a.note("note: read %s as %s", inputName(path), how)
}

func (a *app) readGraph(path string, o graphio.Options) (network *graphio.Network, err error) {
	o.Threads = a.threads
	_, stop := a.progress("reading")
	if path == standard {
		network, err = graphio.Read(a.stdin, inputName(path), o)
	} else {
		network, err = graphio.ReadFile(path, o)
	}
	if stop(); err != nil {
		return nil, withFlags(err, graphFlags)
	}
	if network.Reading.NodeTable != "" {
		a.inputs = append(a.inputs, network.Reading.NodeTable)
	}
	if network.Graph.Edges() > 1e6 {
		runtime.GC() // the work ahead can then reuse the reader's memory
	}
	a.tell(path, network.Reading)
	a.notes(network.Notes)
	return network, nil
}

// readCommunityFile reads the communities at the path, which the flag of the given name holds.
func (a *app) readCommunityFile(flag, path string, network *graphio.Network, o graphio.CommunityOptions, ofGraph graphio.Options) (graphio.Communities, error) {
	o.Encoding = ofGraph.Encoding
	groups, err := readInput(a, path, func(r io.Reader, name string) (graphio.Communities, error) {
		return graphio.ReadCommunities(r, name, network, o)
	})
	if err == nil {
		a.tell(path, groups.Reading)
	}
	names := communityFlagNames(flag)
	return groups, withFlags(err, map[string]string{"Layout": names[0], "Header": names[1], "Separator": names[2], "Columns": names[3]})
}

func (a *app) readEnergies(path string, o graphio.Options) (graphio.Energies, error) {
	given, err := readInput(a, path, func(r io.Reader, name string) (graphio.Energies, error) { return graphio.ReadEnergies(r, name, o) })
	if err == nil {
		a.tell(path, given.Reading)
		a.notes(given.Notes)
	}
	return given, withFlags(err, graphFlags)
}

// readingSection tells scripts how a file was read. It has only the keys that the file's format gives a meaning.
func readingSection(name string, how graphio.Reading, more ...table.Column) table.Section {
	var columns []table.Column
	for _, word := range [][2]string{{"format", string(how.Format)}, {"layout", how.Layout}, {"part", how.Part}, {"node_table", how.NodeTable}, {"separator", how.Separator}} {
		if word[1] != "" {
			columns = append(columns, table.Word(word[0], word[1]))
		}
	}
	if how.Separator != "" {
		columns = append(columns, table.Int("header_line", int64(how.Header)))
	}
	for _, c := range how.Columns {
		columns = append(columns, table.Int(c.Role+"_column", int64(c.Number)))
	}
	return table.Section{Name: name, Table: table.Record(append(columns, more...)...)}
}

// graphSection tells scripts how a graph was read, and what was dropped.
func graphSection(name string, n *graphio.Network) table.Section {
	modes, d := int64(1), n.Dropped
	if n.TwoMode {
		modes = 2
	}
	section := readingSection(name, n.Reading, table.Int("modes", modes))
	section.Parts = []table.Section{{Name: "dropped", Table: table.Record(table.Int("directions", d.Directions), table.Int("weights", d.Weights),
		table.Int("pairs_by_weight", d.Light), table.Int("loops", d.Loops), table.Int("repeats", d.Repeats))}}
	return section
}

// communitySection tells scripts how the communities of a graph of so many nodes were read.
func communitySection(name string, c graphio.Communities, nodes int) table.Section {
	return readingSection(name, c.Reading, table.Int("nodes_in_no_community", int64(c.Unplaced(nodes))))
}

// energySection tells scripts how energies were read.
func energySection(name string, e graphio.Energies) table.Section {
	return readingSection(name, e.Reading)
}
