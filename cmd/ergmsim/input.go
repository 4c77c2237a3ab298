package main

import (
	"io"
	"os"
	"runtime"

	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/spf13/cobra"
)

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
