package graphio

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/label"
	"github.com/ergmsim/ergmsim/graph/internal/layout"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// nodeTableHeader tells a table from WriteNodeTable from any other. Its degrees tie it to its edges.
const nodeTableHeader = "id,ergmsim_degree"

func isNodeTable(names []string) bool { return strings.Join(names, ",") == nodeTableHeader }

// NodeTablePath returns where the node table of a CSV lies: that of g.csv is g.nodes.csv, and that of g.csv.gz is g.nodes.csv.gz.
func NodeTablePath(path string) string {
	return csvEnding().ReplaceAllString(path, ".nodes.csv$2")
}

var csvEnding = text.Lazily(`(?i)(\.csv)?(\.gz)?$`)

// WriteNodeTable writes every node with its degree, as CSV. A CSV of edges lacks the isolated nodes without it.
func WriteNodeTable(w io.Writer, labels Labels, degrees []uint32) error {
	if err := labels.names.Check(len(degrees)); err != nil {
		return err
	}
	cells, out := spell(labels.names, label.Speller(labels.names, true)), output{to: w}
	out.text(nodeTableHeader + "\n")
	for v, degree := range degrees {
		out.label("", cells, graph.Node(v), ",")
		out.buffer = strconv.AppendUint(out.buffer, uint64(degree), 10)
		out.text("\n")
	}
	return out.flush()
}

// readNodeTable declares the nodes of the table that the options name, or of one that was written
// beside the edges. For the latter it returns the check, of the finished graph, that it is not stale.
func (r *edgeReader) readNodeTable() (check func() error, err error) {
	path, check := r.options.NodeTable, func() error { return nil }
	named := path != ""
	if !named && r.beside != "" && strings.EqualFold(strings.Join(r.table.Header.Cells, ","), "source,target") {
		path = NodeTablePath(r.beside)
	}
	if path == "" || path == "none" {
		return check, nil
	}
	file, err := os.Open(path)
	if !named && errors.Is(err, fs.ErrNotExist) { // only one of the two may have been packed or unpacked since
		path = strings.TrimSuffix(path+".gz", ".gz.gz")
		if file, err = os.Open(path); err != nil {
			return check, nil
		}
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	t, column, err := layout.OfNodes(file, path, r.options.Encoding)
	ours := err == nil && isNodeTable(t.Header.Cells)
	if !named && !ours {
		r.notes.Add("passed over %s, which is not a node table that ergmsim wrote", path)
		return check, nil
	} else if err != nil {
		return nil, inFile(path, err)
	}
	before := len(r.nodes.Lone)
	source, line := t.Data()
	if _, err := text.Parse(source, t.Dialect, line, r.options.Threads, func() text.Parser { return &nodeChunk{nodes: &r.nodes, column: column, ours: ours} }); err != nil {
		return nil, inFile(path, err)
	}
	if r.Reading.NodeTable = path; named || r.options.TwoMode {
		return check, nil
	}
	return func() error {
		degrees, rows, wrong := r.Graph.Degrees(nil), 0, false
		for _, batch := range r.nodes.Lone[before:] {
			rows += len(batch)
			wrong = wrong || slices.ContainsFunc(batch, func(e graph.Edge) bool { return degrees[e.U] != e.V })
		}
		if !wrong && rows == len(degrees) {
			return nil
		}
		return fmt.Errorf("the degrees in %s are not those of these edges, so one of the two has changed; give %s to read the edges alone, or %s if it still lists the graph's nodes",
			path, text.Option("NodeTable", "none"), text.Option("NodeTable", path))
	}, nil
}

// nodeChunk is the text.Parser of a node table.
type nodeChunk struct {
	label.Batch
	nodes  *label.Numbering
	column int
	ours   bool // the second column is the degree
}

func (c *nodeChunk) Parse(s *text.Scanner) error {
	c.Reset(0)
	for {
		if c.ours {
			c.Lone = s.ScanPairs(c.Lone, text.Pairs{Width: 2, Span: label.SmallNumbers})
		}
		if !s.NextRow() {
			return s.Err
		}
		degree, _ := text.PlainNumber(s.Cell(1))
		c.Lone = append(c.Lone, graph.Edge{U: c.Node(s.Cell(c.column), s.IsQuoted(c.column), s.Line), V: graph.Node(min(degree, graph.MaxNodes))})
	}
}

func (c *nodeChunk) Commit(firstLine int) error { return c.nodes.Add(&c.Batch, firstLine) }
