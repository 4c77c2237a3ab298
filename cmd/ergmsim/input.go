package main

import (
	"io"
	"os"
	"runtime"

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
	flags.StringVar(&o.Columns, "columns", "", "the two columns to read, by name or number: `A,B`")
	flags.StringVar(&o.Comments, "comments", "", "the `characters` that begin a comment line, or none")
	flags.StringVar(&o.Encoding, "encoding", "", "the `name` of the encoding, if it is not UTF-8, such as windows-1252")
	flags.StringVar(&o.Labels, "labels", "", "whether 7, 07 and 7.0 are three nodes or one: `text|numbers`")
}

// registerGraphFlags adds the flags of a command that reads a graph.
func registerGraphFlags(command *cobra.Command, o *graphio.Options) {
	registerTableFlags(command, o)
	command.Flags().StringVar((*string)(&o.Format), "input-format", "", "the graph's `format`: edgelist, csv, mtx, gml, graphml, pajek or metis")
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
	flags.StringVar(&o.Layout, names[0], "", "whether --"+file+" has \"node community\" rows or a community on each line: `pairs|lines`")
	flags.StringVar(&o.Header, names[1], "", "as --header, for that file: `yes|no`")
	flags.StringVar(&o.Separator, names[2], "", "as --separator, for that file: a `name` or a character")
	flags.StringVar(&o.Columns, names[3], "", "its columns of node and community: `A,B`")
}

// readInput passes the file to read, or standard input if the path is "-".
func readInput[T any](a *app, path string, read func(r io.Reader, name string) (T, error)) (result T, err error) {
	if path == "-" {
		return read(a.stdin, "standard input")
	}
	file, err := os.Open(path)
	if err != nil {
		return result, err
	}
	defer func() { _ = file.Close() }()
	return read(file, path)
}

func (a *app) readGraph(path string, o graphio.Options) (*graphio.Network, error) {
	o.Threads = a.threads
	_, stop := a.progress("reading")
	network, err := readInput(a, path, func(r io.Reader, name string) (*graphio.Network, error) { return graphio.Read(r, name, o) })
	if stop(); err != nil {
		return nil, err
	}
	if network.Graph.Edges() > 1e6 {
		runtime.GC() // the work ahead can then reuse the reader's memory
	}
	a.notes(network.Notes)
	return network, nil
}

func (a *app) readCommunities(path string, network *graphio.Network, o graphio.CommunityOptions, ofGraph graphio.Options) (graphio.Communities, error) {
	o.Encoding = ofGraph.Encoding
	return readInput(a, path, func(r io.Reader, name string) (graphio.Communities, error) {
		return graphio.ReadCommunities(r, name, network, o)
	})
}

func (a *app) readEnergies(path string, o graphio.Options) (graphio.Energies, error) {
	o.Threads = a.threads
	given, err := readInput(a, path, func(r io.Reader, name string) (graphio.Energies, error) { return graphio.ReadEnergies(r, name, o) })
	if err == nil {
		a.notes(given.Notes)
	}
	return given, err
}

// readCommunityFile reads the communities at the path, which the flag of the given name holds.
func (a *app) readCommunityFile(_, path string, network *graphio.Network, o graphio.CommunityOptions, ofGraph graphio.Options) (graphio.Communities, error) {
	return a.readCommunities(path, network, o, ofGraph)
}

func readingColumns(r graphio.Reading) []table.Column {
	return []table.Column{table.Texts("format", func(int) string { return string(r.Format) })}
}

// graphSection tells scripts how a graph was read, and what was dropped.
func graphSection(name string, n *graphio.Network) table.Section {
	dropped := table.Record(table.Int("loops", n.Dropped.Loops), table.Int("repeats", n.Dropped.Repeats))
	return table.Section{Name: name, Table: table.Record(readingColumns(n.Reading)...), Parts: []table.Section{{Name: "dropped", Table: dropped}}}
}

// communitySection tells scripts how the communities of a graph of so many nodes were read.
func communitySection(name string, c graphio.Communities, nodes int) table.Section {
	return table.Section{Name: name, Table: table.Record(append(readingColumns(c.Reading), table.Int("nodes_in_no_community", int64(c.Unplaced(nodes))))...)}
}

// energySection tells scripts how energies were read.
func energySection(name string, e graphio.Energies) table.Section {
	return table.Section{Name: name, Table: table.Record(readingColumns(e.Reading)...)}
}
