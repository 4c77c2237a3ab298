// Package graphio reads and writes graphs, their communities and their nodes' energies.
//
// The readers take files as other programs and spreadsheets save them, by the rules of
// docs/files.md. Where those do not settle a file, they return an Error that names the option that does.
package graphio

import (
	"fmt"
	"io"
	"os"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/label"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// Network is a graph as a file gave it.
type Network struct {
	Graph   *graph.Graph
	Labels  Labels
	TwoMode bool // the file or the options say that the nodes are of two kinds
	Reading Reading
	Dropped Dropped
	Notes   []string // what was dropped, skipped or assumed

	aliases    []Labels // other names that the file has for the nodes
	attributes attributes
	unordered  bool // the file gives its nodes no order
}

// draft is a network as it is read.
type draft struct {
	Network
	options Options
	notes   text.Notes
	beside  string // the path of the file, if a node table may lie beside it
}

// Read reads a graph. The name is for messages, and its extension tells the
// format where the text does not; standard input has none.
func Read(r io.Reader, name string, o Options) (*Network, error) {
	return (&draft{options: o}).read(r, name)
}

// ReadFile is Read for a path. Unless the options name one, it takes the node
// table that WriteNodeTable wrote for a CSV, if that lies at NodeTablePath.
func ReadFile(path string, o Options) (*Network, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	return (&draft{options: o, beside: path}).read(file, path)
}

func (d *draft) read(r io.Reader, name string) (*Network, error) {
	d.attributes.file, d.attributes.first, d.TwoMode = name, d.options.Attribute, d.options.TwoMode
	d.attributes.want(append([]string{d.options.Attribute}, d.options.Attributes...)...)
	if err := d.readAs(r, name, d.options); err != nil {
		return nil, inFile(name, err)
	}
	d.Notes = append(d.notes, d.Dropped.notes()...)
	return new(d.Network), nil
}

func (d *draft) readAs(r io.Reader, name string, o Options) error {
	if err := o.check(); err != nil {
		return err
	}
	file, err := text.Open(r, name, o.Encoding)
	if d.Reading.Format = o.Format; err == nil && o.Format == "" {
		d.Reading.Format, err = detectFormat(file.Start, file.Extension)
	}
	if err != nil {
		return err
	}
	switch format := d.Reading.Format; {
	case format != Pajek && o.Network+o.Relation != "":
		return fmt.Errorf("%s and %s are for Pajek files, and this is %s", text.Option("Network", ""), text.Option("Relation", ""), format)
	case format != EdgeList && format != CSV && o.NodeTable != "" && o.NodeTable != "none":
		return fmt.Errorf("%s is for edge lists, and this is %s", text.Option("NodeTable", ""), format)
	}
	return formatNamed(d.Reading.Format).read(d, file)
}

// build sets the graph, and counts what it could not hold.
func (d *draft) build(nodes int, batches [][]graph.Edge) {
	g, dropped := graph.FromEdges(nodes, d.options.Threads, batches...)
	d.Graph, d.Dropped.Loops, d.Dropped.Repeats = g, dropped.Loops, dropped.Repeats
}

// listed returns how many edges the file listed.
func (d *draft) listed() int64 { return d.Graph.Edges() + d.Dropped.Loops + d.Dropped.Repeats }

// edgeStore collects edges in batches, so that none is copied as they grow in number.
type edgeStore struct {
	full  [][]graph.Edge
	open  []graph.Edge
	count uint64 // in full
}

func (s *edgeStore) add(u, v graph.Node) { s.open = append(s.open, graph.Edge{U: u, V: v}) }

func (s *edgeStore) len() int64 { return int64(s.count) + int64(len(s.open)) }

// check, called now and then, refuses a graph that has outgrown the memory.
func (s *edgeStore) check(nodes, otherBytes int) error {
	const first, largest, spare = 1 << 15, 1 << 20, 1 << 16 // edges; the spare ones come between two checks
	if uint64(len(s.open)) < min(first+s.count, largest) {
		return nil
	}
	s.full, s.count = append(s.full, s.open), s.count+uint64(len(s.open))
	s.open = graph.Resize[graph.Edge](nil, int(min(first+s.count, largest))+spare)[:0]
	return label.CheckPart(nodes, s.count, otherBytes)
}

func (s *edgeStore) batches() [][]graph.Edge { return append(s.full, s.open) }
