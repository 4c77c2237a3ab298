package graphio

import (
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/label"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// Write writes a graph whose rows come as Graph.Rows yields them, in O(nodes)
// memory. For Matrix Market it ranges over them twice. Read gives back the same
// labels and edges, and the isolated nodes too; a CSV leaves those to WriteNodeTable.
func Write(w io.Writer, f Format, nodes int, labels Labels, rows iter.Seq2[graph.Node, []graph.Node]) error {
	write := formatNamed(f).write
	if write == nil {
		return fmt.Errorf("graphs are written as edgelist, csv, mtx or graphml, not as %s", text.Show(string(f)))
	}
	if err := labels.names.Check(nodes); err != nil {
		return err
	}
	out := &writer{output: output{to: w}, nodes: nodes, labels: labels.names, rows: rows}
	write(out)
	return out.flush()
}

// output is a buffer that lines are appended to. It keeps the first error.
type output struct {
	to     io.Writer
	buffer []byte
	err    error
}

const outputSize = 256 << 10

func (o *output) flush() error {
	if o.err == nil && len(o.buffer) > 0 {
		_, o.err = o.to.Write(o.buffer)
	}
	o.buffer = o.buffer[:0]
	return o.err
}

func (o *output) text(s string) {
	if o.buffer = append(o.buffer, s...); len(o.buffer) >= outputSize {
		_ = o.flush() // the last flush returns the error
	}
}

func (o *output) label(before string, labels *spelled, v graph.Node, after string) {
	o.buffer = labels.Append(append(o.buffer, before...), v)
	o.text(after)
}

// writer is the output of one graph.
type writer struct {
	output
	nodes  int
	labels label.Names
	rows   iter.Seq2[graph.Node, []graph.Node]
	degree []uint8    // if not nil, edges counts here up to 2
	first  graph.Edge // the first edge, and
	listed int64      // the edges written, if degree is kept
}

// spelled is labels as a format writes them.
type spelled struct {
	label.Names
	short  bool       // the labels count up, in numbers of at most eight digits
	blocks [][32]byte // or, if not nil, each is this many bytes at most, with its length in the last
}

// spell passes each label that is text through escape.
func spell(labels label.Names, escape func(string) string) *spelled {
	s := &spelled{Names: label.Names{First: labels.First, Numbers: labels.Numbers}}
	for v := range labels.Texts.Count() {
		s.Texts.Add([]byte(escape(string(labels.Texts.At(v)))))
	}
	return s
}

// prepare lays the labels out for writing each of them many times.
func (s *spelled) prepare(nodes int) {
	if s.short = !s.IsText() && s.Numbers == nil && s.First+uint64(nodes) <= label.SmallNumbers; s.short {
		return
	}
	blocks := make([][32]byte, nodes)
	for v := range blocks {
		length := len(s.Append(blocks[v][:0], graph.Node(v)))
		if length >= len(blocks[v]) {
			return
		}
		blocks[v][31] = byte(length)
	}
	s.blocks = blocks
}

// edgeLine is the text around the two labels of an edge.
type edgeLine struct {
	before, between, after string
	laterFirst             bool
}

// edges writes a line for each edge. Within a row, only the earlier node's label changes.
func (w *writer) edges(labels *spelled, line edgeLine) {
	labels.prepare(w.nodes)
	var prefix, suffix []byte
	for v, row := range w.rows {
		if w.err != nil {
			return
		} else if len(row) == 0 {
			continue
		}
		if prefix = append(prefix[:0], line.before...); line.laterFirst {
			prefix, suffix = append(labels.Append(prefix, v), line.between...), append(suffix[:0], line.after...)
		} else {
			suffix = append(labels.Append(append(suffix[:0], line.between...), v), line.after...)
		}
		if w.degree != nil {
			w.count(v, row)
		}
		if (labels.short || labels.blocks != nil) && len(prefix) <= 16 && len(suffix) <= 48 {
			w.shortRow(prefix, labels, row, suffix)
			continue
		}
		for _, u := range row {
			if w.buffer = append(labels.Append(append(w.buffer, prefix...), u), suffix...); len(w.buffer) >= outputSize {
				_ = w.flush()
			}
		}
	}
}

// shortRow is the fast path of edges: it copies blocks of fixed size, and then steps by their true lengths.
func (w *writer) shortRow(prefix []byte, labels *spelled, row []graph.Node, suffix []byte) {
	var head [16]byte
	var tail [48]byte
	copy(head[:], prefix)
	copy(tail[:], suffix)
	const slack = 128
	buffer := slices.Grow(w.buffer, max(outputSize+slack-len(w.buffer), 0))
	for _, u := range row {
		if len(buffer) >= outputSize {
			w.buffer = buffer
			_ = w.flush()
			buffer = w.buffer
		}
		room, at := (*[slack]byte)(buffer[len(buffer):len(buffer)+slack]), len(prefix)&31
		*(*[16]byte)(room[:]) = head
		if labels.short {
			digits, count := text.EightDigits(labels.First + uint64(u))
			binary.LittleEndian.PutUint64(room[at:], digits)
			at += count
		} else {
			block := labels.blocks[u] // a local copy cannot overlap, which spares a call
			*(*[32]byte)(room[at:]) = block
			at += int(block[31])
		}
		*(*[48]byte)(room[at&63:]) = tail
		buffer = buffer[:len(buffer)+at+len(suffix)]
	}
	w.buffer = buffer
}

func (w *writer) count(v graph.Node, row []graph.Node) {
	if w.listed == 0 {
		w.first = graph.Edge{U: row[0], V: v}
	}
	w.listed += int64(len(row))
	degree := w.degree
	degree[v] = uint8(min(int(degree[v])+len(row), 2))
	for _, u := range row {
		degree[u] += 1 - degree[u]>>1
	}
}
