package main

import (
	"cmp"
	"io"
	"iter"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/klauspost/compress/gzip"
	"github.com/spf13/cobra"
)

// graphOutput says where and how to write a graph.
type graphOutput struct {
	path    string
	format  graphio.Format
	gzipped bool
}

func (o *graphOutput) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVarP(&o.path, "output", "o", "", "write the graph to this `file`: .txt, .csv, .mtx or .graphml, with or without .gz; - is standard output")
	flags.StringVar((*string)(&o.format), "output-format", "", "the `format` to write, whatever the extension: edgelist, csv, mtx or graphml")
}

func (o *graphOutput) toStandard() bool { return o.path == "-" }

// settle takes the format from the flag, or else from the path.
func (o *graphOutput) settle(command *cobra.Command) (err error) {
	if o.path == "" {
		return needs(command, "-o", "output-format")
	}
	given := o.format
	if o.format, o.gzipped, err = graphio.FormatOf(o.path); o.toStandard() || given != "" {
		o.format = cmp.Or(given, graphio.EdgeList)
		return graphio.Write(io.Discard, o.format, 0, graphio.Labels{}, new(graph.Graph).Rows())
	}
	return err
}

// files returns the files that hold a graph at the path.
func (o *graphOutput) files(path string, nodes int, labels graphio.Labels, rows iter.Seq2[graph.Node, []graph.Node]) []output.File {
	return []output.File{{Path: path, Write: func(w io.Writer) error { return o.write(w, nodes, labels, rows) }}}
}

func (o *graphOutput) write(w io.Writer, nodes int, labels graphio.Labels, rows iter.Seq2[graph.Node, []graph.Node]) error {
	if !o.gzipped {
		return graphio.Write(w, o.format, nodes, labels, rows)
	}
	packer, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // the level is valid
	return cmp.Or(graphio.Write(packer, o.format, nodes, labels, rows), packer.Close())
}
