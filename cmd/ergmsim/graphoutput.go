package main

import (
	"cmp"
	"errors"
	"io"
	"iter"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/klauspost/compress/gzip"
	"github.com/spf13/cobra"
)

// graphOutput says where and how to write a graph.
type graphOutput struct {
	path      string
	format    graphio.Format
	gzipped   bool
	edgesOnly bool
}

func (o *graphOutput) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVarP(&o.path, "output", "o", "", "write the graph to this `file`: .txt, .csv, .mtx or .graphml, with or without .gz; - is standard output")
	flags.StringVar((*string)(&o.format), "output-format", "", "the `format` to write, whatever the extension: edgelist, csv, mtx or graphml")
	flags.BoolVar(&o.edgesOnly, "edges-only", false, "write no node table beside a CSV, which then lacks the isolated nodes")
}

// settle takes the format from the flag, or else from the path.
func (o *graphOutput) settle(command *cobra.Command) (err error) {
	if o.path == "" {
		return needs(command, "-o", "output-format", "edges-only")
	}
	given := o.format
	if o.format, o.gzipped, err = graphio.FormatOf(o.path); o.path == standard || given != "" {
		o.format = cmp.Or(given, graphio.EdgeList)
		err = graphio.Write(io.Discard, o.format, 0, graphio.Labels{}, new(graph.Graph).Rows())
	}
	if err == nil && o.format != graphio.CSV {
		return needs(command, "a CSV to write", "edges-only")
	}
	return err
}

// files returns the files that hold a graph at the path: one, or a CSV and its node table.
func (o *graphOutput) files(path string, nodes int, labels graphio.Labels, rows iter.Seq2[graph.Node, []graph.Node]) []output.File {
	edges := func(w io.Writer) error { return graphio.Write(w, o.format, nodes, labels, rows) }
	if o.format != graphio.CSV || o.edgesOnly || path == os.DevNull {
		return []output.File{o.file(path, edges)}
	}
	counter := &degreeCounter{nodes: nodes, source: rows}
	if rows = counter.rows; !isStream(path) {
		return []output.File{o.file(path, edges), o.file(graphio.NodeTablePath(path), func(w io.Writer) error {
			return graphio.WriteNodeTable(w, labels, counter.degrees())
		})}
	}
	return []output.File{o.file(path, func(w io.Writer) error {
		if slices.Contains(counter.degrees(), 0) {
			return errors.New("the graph has isolated nodes, and a CSV on a stream has no node table beside it to keep them: write to a file or in another format, or give --edges-only")
		}
		return edges(w)
	})}
}

// isStream tells whether no other file can lie beside the path.
func isStream(path string) bool {
	info, err := os.Stat(path)
	return path == standard || strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/") || err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

func (o *graphOutput) file(path string, write func(io.Writer) error) output.File {
	if !o.gzipped {
		return output.File{Path: path, Write: write}
	}
	return output.File{Path: path, Write: func(w io.Writer) error {
		packer, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // the level is valid
		return cmp.Or(write(packer), packer.Close())
	}}
}

// degreeCounter counts the degrees as rows pass. Two files may be written at once, and rows that are drawn can pass only one at a time.
type degreeCounter struct {
	nodes   int
	source  iter.Seq2[graph.Node, []graph.Node]
	turn    sync.Mutex
	counted []uint32 // by the last whole pass
}

func (c *degreeCounter) rows(yield func(graph.Node, []graph.Node) bool) {
	c.turn.Lock()
	defer c.turn.Unlock()
	c.pass(yield)
}

func (c *degreeCounter) degrees() []uint32 {
	c.turn.Lock()
	defer c.turn.Unlock()
	if c.counted == nil {
		c.pass(func(graph.Node, []graph.Node) bool { return true })
	}
	return c.counted
}

func (c *degreeCounter) pass(yield func(graph.Node, []graph.Node) bool) {
	degrees := make([]uint32, c.nodes)
	for v, row := range c.source {
		degrees[v] += uint32(len(row))
		for _, u := range row {
			degrees[u]++
		}
		if !yield(v, row) {
			return
		}
	}
	c.counted = degrees
}
