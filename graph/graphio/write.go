package graphio

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/ergmsim/ergmsim/graph"
)

var writers = map[Format]func(*writer){EdgeList: writeEdgeList, CSV: writeCSV, MatrixMarket: writeMatrixMarket, GraphML: writeGraphML}

// Write writes a graph whose rows come as Graph.Rows yields them, in O(nodes)
// memory. For Matrix Market it ranges over them twice. Read gives back the same
// labels and edges, and the isolated nodes too.
func Write(w io.Writer, f Format, nodes int, labels Labels, rows iter.Seq2[graph.Node, []graph.Node]) error {
	if writers[f] == nil {
		return fmt.Errorf("graphs are written as edgelist, csv, mtx or graphml, not as %s", show(string(f)))
	}
	if err := labels.check(nodes); err != nil {
		return err
	}
	out := &writer{output: output{to: w}, nodes: nodes, labels: labels, rows: rows}
	writers[f](out)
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
	labels Labels
	rows   iter.Seq2[graph.Node, []graph.Node]
	degree []uint8      // if not nil, edges counts here up to 2
	first  []graph.Node // the ends of the first edge, and
	listed int64        // the edges written, if degree is kept
}

// spelled is labels as a format writes them.
type spelled struct {
	Labels
	short  bool       // the labels count up, in numbers of at most eight digits
	blocks [][32]byte // or, if not nil, each is this many bytes at most, with its length in the last
}

// spell passes each label that is text through escape.
func spell(labels Labels, escape func(string) string) *spelled {
	s := &spelled{Labels: Labels{first: labels.first, numbers: labels.numbers}}
	for v := range labels.texts.count() {
		s.texts.add([]byte(escape(string(labels.texts.at(v)))))
	}
	return s
}

// prepare lays the labels out for writing each of them many times.
func (s *spelled) prepare(nodes int) {
	if s.short = !s.isText() && s.numbers == nil && s.first+uint64(nodes) <= smallNumbers; s.short {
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
			digits, count := eightDigits(labels.first + uint64(u))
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
	if w.first == nil {
		w.first = []graph.Node{row[0], v}
	}
	w.listed += int64(len(row))
	degree := w.degree
	degree[v] = uint8(min(int(degree[v])+len(row), 2))
	for _, u := range row {
		degree[u] += 1 - degree[u]>>1
	}
}

func writeCSV(w *writer) {
	labels := spell(w.labels, cellSpeller(w.labels, ",", SpreadsheetText))
	w.degree = make([]uint8, w.nodes)
	w.text("source,target\n")
	w.edges(labels, edgeLine{between: ",", after: "\n"})
	for v, degree := range w.degree {
		if degree == 0 {
			w.label("", labels, graph.Node(v), ",\n")
		}
	}
}

func writeEdgeList(w *writer) {
	quote := cellSpeller(w.labels, " ,;|", func(label string) string {
		if isGuarded(label) {
			return "'" + label
		}
		return label
	})
	labels, guard := spell(w.labels, quote), &openingGuard{to: w.to}
	if w.degree = make([]uint8, w.nodes); labels.isText() {
		w.to = guard
	}
	w.edges(labels, edgeLine{between: " ", after: "\n"})
	for _, v := range w.doubtfulFirstEdge() {
		w.degree[v] = 0
	}
	const perLine = 16
	listed := 0
	for v, degree := range w.degree {
		if degree > 0 {
			continue
		}
		if listed%perLine == 0 {
			w.text("\n"[:min(listed, 1)] + declaration)
		}
		label := labels.Label(graph.Node(v))
		if label[0] == '"' {
			label = escapeLines.Replace(label)
		}
		w.text(" " + label)
		listed++
	}
	if listed > 0 {
		w.text("\n")
	} else if w.nodes == 0 {
		w.text(declaration + "\n")
	}
}

// doubtfulFirstEdge returns the nodes to declare so that the first line is not
// taken for a header, whose words come nowhere else, or for the counts of what follows.
func (w *writer) doubtfulFirstEdge() (declared []graph.Node) {
	if w.listed > 2 && w.labels.Label(w.first[0]) == "0" && w.labels.Label(w.first[1]) == "1" && w.degree[w.first[0]] == 1 && w.degree[w.first[1]] == 1 {
		return w.first
	}
	if w.listed < 2 || !w.labels.isText() && w.labels.numbers == nil {
		return nil
	}
	for _, v := range w.first {
		if !isInteger(w.labels.Label(v)) {
			if declared = append(declared, v); w.degree[v] > 1 {
				return nil
			}
		}
	}
	if declared == nil && w.listed >= 5 && w.labels.Label(w.first[1]) == strconv.FormatInt(w.listed-1, 10) {
		return w.first
	}
	return declared
}

// openingGuard starts an edge list with an empty declaration, which settles how
// it is read, if its labels would make the reader doubt or misread its first lines.
type openingGuard struct {
	to      io.Writer
	checked bool
}

func (g *openingGuard) Write(text []byte) (int, error) {
	if !g.checked {
		if g.checked = true; !opensPlainly(text) {
			if _, err := io.WriteString(g.to, declaration+"\n"); err != nil {
				return 0, err
			}
		}
	}
	return g.to.Write(text)
}

func opensPlainly(text []byte) bool {
	if format, _ := detectFormat(text[:min(len(text), peekSize)], ""); format != EdgeList || text[0] >= 0xef || bytes.HasPrefix(text, []byte("BZh")) {
		return false
	}
	t, err := openTable(bytes.NewReader(text), tableOptions{}, edgeTables)
	if err != nil {
		return false
	}
	e, err := planEdges(t)
	return err == nil && t.dialect.separator == blanks && t.from == 0 && e.ends == [2]int{0, 1}
}

// cellSpeller returns the function that writes one of the labels as a cell:
// guarded, and in quotes where a reader would otherwise cut, skip, respell or doubt it.
func cellSpeller(labels Labels, separators string, guard func(string) string) func(string) string {
	words, codes := 0, true // codes are digits, all of one length
	for i := range labels.texts.count() {
		label := labels.texts.at(i)
		codes = codes && allDigits(label) && len(label) == len(labels.texts.at(0))
		if words <= maxStrays && !isInteger(string(label)) {
			words++
		}
	}
	strays := words <= maxStrays && labels.texts.count() > 2*words
	return func(label string) string {
		cell := guard(label)
		if strings.ContainsAny(cell, separators+"\"\t\r\n") || cell[0] == '#' || cell[0] == '%' ||
			!codes && usualSpelling(label) != label || isRounded(label) || strays && !isInteger(label) ||
			label == "source" || isMissing(label) || isTotal(label) {
			return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		return cell
	}
}
