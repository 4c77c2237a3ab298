package graphio

import (
	"bytes"
	"io"
	"unicode"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/label"
	"github.com/ergmsim/ergmsim/graph/internal/layout"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// readAdjacencyLists reads lines of a node and then its neighbours.
func readAdjacencyLists(d *draft, file io.Reader) error {
	t, err := layout.Plain(file, d.options.table(), true)
	if err != nil {
		return err
	}
	d.Reading = tableReading(AdjacencyList, t)
	all := &label.Numbering{Threads: d.options.Threads}
	source, line := t.Data()
	if _, err := text.Parse(source, t.Dialect, line, d.options.Threads, func() text.Parser { return &listChunk{nodes: all} }); err != nil {
		return err
	}
	source.WarnIfUnended(&d.notes)
	nodes, err := d.number(all)
	if err == nil {
		d.build(nodes, all.Edges)
	}
	return err
}

// listChunk is the text.Parser of adjacency lists.
type listChunk struct {
	label.Batch
	nodes *label.Numbering
	line  []graph.Node
}

func isListSign(r rune) bool {
	return r == ' ' || r == ',' || r == ':' || r == ';' || r == '[' || r == ']'
}

func (c *listChunk) Parse(s *text.Scanner) error {
	c.Reset(len(s.Text)/len("1 ") + 1)
	for s.NextRow() {
		c.line = c.line[:0]
		for i, cell := range s.Cells {
			switch quoted := s.IsQuoted(i); {
			case len(cell) == 0:
			case quoted || text.AllDigits(cell):
				c.line = append(c.line, c.Node(cell, quoted, s.Line))
			case cell[0] == '{':
				return text.Errorf(s.Line, "%s has attributes, as a multiline adjacency list does, which is not read; export an edge list", text.Show(s.RowText()))
			case !bytes.ContainsFunc(cell, func(r rune) bool { return !isListSign(r) && !unicode.IsDigit(r) }): // as in "1: 2, 3"
				for number := range bytes.FieldsFuncSeq(cell, isListSign) {
					c.line = append(c.line, c.Node(number, false, s.Line))
				}
			default: // perhaps as in "a: b, c"
				for name := range bytes.SplitSeq(bytes.TrimRight(cell, ":,"), []byte(": ")) {
					c.line = append(c.line, c.Node(name, false, s.Line))
				}
			}
		}
		for i, v := range c.line {
			if i > 0 {
				c.Edges = append(c.Edges, graph.Edge{U: c.line[0], V: v})
			} else if len(c.line) == 1 {
				c.Lone = append(c.Lone, graph.Edge{U: v})
			}
		}
	}
	return s.Err
}

func (c *listChunk) Commit(firstLine int) error { return c.nodes.Add(&c.Batch, firstLine) }
