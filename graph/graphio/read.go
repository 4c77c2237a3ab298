// Package graphio reads and writes graphs, their communities and their nodes' energies.
//
// The readers take files as other programs and spreadsheets save them, gzipped
// or not. Where a file can be read in two ways they return an error that names
// the line and the flag, which is a field of Options, that settles it.
package graphio

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
)

// Network is a graph as a file gave it.
type Network struct {
	Graph   *graph.Graph
	Labels  Labels
	Notes   []string // what was dropped, skipped or assumed
	TwoMode bool     // the nodes are of two kinds, and each edge joins one of each
	Reading Reading
	Dropped Dropped

	aliases    []Labels // other names that the file has for the nodes
	attributes attributes
}

var readers = map[Format]func(text io.Reader, o Options) (*Network, error){
	EdgeList: readEdgeList, CSV: readEdgeList, MatrixMarket: readMatrixMarket,
	GML: readGML, GraphML: readGraphML, Pajek: readPajek, METIS: readMETIS,
}

// Read reads a graph. The name is for messages, and its extension tells the
// format where the text does not; standard input has none.
func Read(r io.Reader, name string, o Options) (*Network, error) {
	if o.Format != "" && readers[o.Format] == nil {
		return nil, fmt.Errorf("--input-format takes edgelist, csv, mtx, gml, graphml, pajek or metis, not %s", show(string(o.Format)))
	}
	if err := checkChoice("--labels", o.Labels, "text", "numbers"); err != nil {
		return nil, err
	}
	text, start, err := openText(r, o.Encoding)
	if err == nil && o.Format == "" {
		o.Format, err = detectFormat(start, name)
	}
	if err != nil {
		return nil, inFile(name, err)
	}
	n, err := readers[o.Format](text, o)
	if err != nil {
		return nil, inFile(name, err)
	}
	n.attributes.file, n.attributes.first, n.Reading.Format = name, o.Attribute, o.Format
	return n, nil
}

// ReadFile is Read for a path.
func ReadFile(path string, o Options) (*Network, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	return Read(file, path, o)
}

// signatures are the ways in which the files of a format start.
var signatures = []struct {
	format Format
	start  pattern
}{
	{EdgeList, lazily(`^` + declaration)},
	{MatrixMarket, lazily(`^\s*%+ ?(?i:MatrixMarket)`)},
	{GraphML, lazily(`^\s*<(\?xml|!--|!DOCTYPE|(\w+:)?graphml[\s>]|gexf\s|html)`)},
	{Pajek, lazily(`^(\s*[%#][^\r\n]*[\r\n])*\s*\*(?i:vertices|network)\b`)},
	{GML, lazily(`^(\s*(#[^\r\n]*[\r\n]|[A-Za-z]\w*\s+("[^"]*"|[-\d.]+)\s)){0,20}\s*graph\s*\[`)},
}

var foreign = lazily(`^\s*(\{\s*"|\[\s*[\[{]|(strict\s+)?(di)?graph(\s+\S+)?\s*\{\s|(?i:dl\s+n\s*=|nodedef>)|version https://git-lfs|` + "```)")

// detectFormat goes by the start of the text, and then by the name's extension.
func detectFormat(start []byte, name string) (Format, error) {
	for _, s := range signatures {
		if s.start().Match(start) {
			return s.format, nil
		}
	}
	if opening := foreign().Find(start); opening != nil {
		return "", onLine(1, errors.New("text that starts with "+show(opening)+
			" is in none of the formats that are read: edge list, CSV, Matrix Market, GML, GraphML, Pajek and METIS; give --input-format if it is"))
	}
	ext, _ := extension(name)
	return cmp.Or(extensions[ext], EdgeList), nil
}

const (
	directionsNote = "dropped the direction of %s"
	weightsNote    = "dropped the weight of %s"
	zerosNote      = "left out %s of value 0"
)

// build sets the graph and notes what it could not hold. Some loops may only stand for declared nodes.
func (n *Network) build(nodes int, threads budget.Threads, batches [][]graph.Edge, declared int64) {
	g, dropped := graph.FromEdges(nodes, threads, batches...)
	told := notes(n.Notes)
	told.count("dropped %s", dropped.Loops-declared, "loop")
	told.count("dropped %s, in either direction", dropped.Repeats, "repeated edge")
	n.Graph, n.Notes, n.Dropped.Loops, n.Dropped.Repeats = g, told, dropped.Loops-declared, dropped.Repeats
}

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
	if len(s.open) < 1<<15 {
		return nil
	}
	return s.closeBatch(nodes, otherBytes)
}

func (s *edgeStore) closeBatch(nodes, otherBytes int) error {
	s.full, s.count = append(s.full, append([]graph.Edge(nil), s.open...)), s.count+uint64(len(s.open))
	s.open = s.open[:0]
	return checkPart(nodes, s.count, otherBytes)
}

func (s *edgeStore) batches() [][]graph.Edge { return append(s.full, s.open) }
