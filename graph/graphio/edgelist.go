package graphio

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/label"
	"github.com/ergmsim/ergmsim/graph/internal/layout"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// edgeReader reads the rows of an edge list, as its layout says.
type edgeReader struct {
	*draft
	table   *layout.Edges
	nodes   label.Numbering
	rows    int64 // pairs as listed
	headers int64 // repeats of the header
}

func readEdgeList(d *draft, file io.Reader) error {
	var claimed claims
	t, err := layout.OfEdges(file, d.options.table(), d.TwoMode, claimed.read)
	switch {
	case err != nil:
		return err
	case t.IsMatrix:
		return d.readRowsOf(t.Table)
	case isNodeTable(t.Header.Cells):
		return errors.New("this is the node table of a graph; name the CSV of its edges, which lies beside it")
	case t.Weight < 0 && t.Width > 2 && (d.options.Weights == "positive" || d.options.MinWeight != nil):
		return t.Doubt(t.Rows[0].Line, "no column is plainly the weight; give %s with the columns of the two nodes and of the weight", text.Option("Columns", "A,B,W"))
	case d.options.TwoMode && !claimed.bipartite:
		claimed.line = 0 // its count of nodes is of one kind
	case claimed.dynamic && d.options.Weights != "all":
		d.options.Weights, d.options.MinWeight = "positive", nil
	}
	d.Reading = tableReading(d.Reading.Format, t.Table)
	d.Reading.use(t.Table, "source", t.Ends[0])
	d.Reading.use(t.Table, "target", t.Ends[1])
	d.Reading.use(t.Table, "weight", t.Weight)
	r := &edgeReader{draft: d, table: t, nodes: label.Numbering{Threads: d.options.Threads}}
	source, line := t.Data()
	lastLine, err := text.Parse(source, t.Dialect, line, d.options.Threads, func() text.Parser { return &edgeChunk{reader: r} })
	if err != nil {
		return err
	}
	if r.rows == 0 && len(r.nodes.Lone) == 0 && !t.HasHeader() && claimed.line == 0 && t.Given.Columns == "" {
		return text.Errorf(lastLine, "the file ends with only comments, and no edge; give %s if its labels start with # or %%", text.Option("Comments", "none"))
	}
	return r.finish(&claimed, lastLine)
}

func (r *edgeReader) finish(claimed *claims, lastLine int) error {
	t, o := r.table, &r.options
	if len(r.nodes.Lone) == 0 && len(r.nodes.Edges) > 0 { // a list that declares nodes was written as it is read
		if err := t.CheckFirstRow(r.rows, r.nodes.Recurs, r.nodes.HighestAfterFirst); err != nil {
			return err
		}
	}
	r.notes = t.Notes
	if err := claimed.apply(r, lastLine); err != nil {
		return err
	}
	checkNodeTable, err := r.readNodeTable()
	if err != nil {
		return err
	}
	if r.nodes.Verbatim && !t.Header.IsQuoted() {
		o.Labels = cmp.Or(o.Labels, "text")
	}
	nodes, err := r.number(&r.nodes)
	if err != nil {
		return err
	}
	if claimed.dynamic && o.Weights != "all" {
		if err := label.CheckSize(uint64(nodes), uint64(r.rows), 24*int(r.Dropped.Light)); err != nil {
			return err
		}
		var gone int64
		r.nodes.Edges, gone = withoutRemoved(r.nodes.Edges, r.nodes.Light, claimed.directed)
		r.notes.Add("the graph is dynamic: took its last state, without %s that came and went", text.Counted(gone, "edge"))
	}
	r.notes.Count("skipped %s of the header", r.headers, "repeat")
	t.Source.WarnIfUnended(&r.notes)
	if r.build(nodes, r.nodes.Edges); claimed.directed {
		r.Dropped.Directions = r.listed()
	}
	return cmp.Or(claimed.check(nodes, r.Graph.Edges(), r.rows), checkNodeTable())
}

// number sets the labels, numbers the ends of all pairs, and returns the count of the nodes.
func (d *draft) number(pairs *label.Numbering) (nodes int, err error) {
	names, nodes, err := pairs.Finish(d.options.Labels, &d.notes)
	if err == nil && d.options.TwoMode {
		names, nodes, err = pairs.SplitKinds(names, nodes, &d.notes)
	}
	d.Labels, d.unordered = Labels{names}, names.IsText()
	return nodes, err
}

// edgeChunk is the text.Parser of an edge list.
type edgeChunk struct {
	reader *edgeReader
	label.Batch
	dropped Dropped
	headers int64
}

func (c *edgeChunk) Parse(s *text.Scanner) error {
	t := c.reader.table
	c.Reset(len(s.Text)/len("1 2\n") + 1)
	c.dropped, c.headers = Dropped{}, 0
	rows, fast := c.reader.options.fastRows(t.Width, t.Weight, 0, label.SmallNumbers)
	fast = fast && t.Ends == [2]int{0, 1} && t.Weight < t.Width && (t.Width <= len(t.Header.Cells) || !t.HasHeader() || t.Given.Columns != "")
	for misses := 0; ; misses++ {
		// After many misses in a row, the fast path is tried only now and then.
		if before := len(c.Edges); fast && (misses < 8 || misses%64 == 0) {
			if c.Edges = s.ScanPairs(c.Edges, rows); len(c.Edges) > before {
				misses = 0
			}
			if t.Weight >= 0 {
				c.dropped.Weights += int64(len(c.Edges) - before)
			}
		}
		if !s.Next() {
			return s.Err
		}
		take := c.takeRow
		if s.Comment != nil {
			take = c.takeComment
		}
		if err := take(s); err != nil {
			return err
		}
	}
}

func (c *edgeChunk) Commit(firstLine int) error {
	r := c.reader
	r.Dropped.add(c.dropped)
	r.rows, r.headers = r.rows+int64(len(c.Edges)+len(c.Light)), r.headers+c.headers
	return r.nodes.Add(&c.Batch, firstLine)
}

func (c *edgeChunk) takeRow(s *text.Scanner) error {
	t := c.reader.table
	a, b := t.Ends[0], t.Ends[1]
	source, target := s.Cell(a), s.Cell(b)
	if len(source) == 0 || len(target) == 0 {
		return c.takeHalfRow(s)
	}
	if string(source) == t.Header.Cell(a) && string(s.RowText()) == t.Header.Text && !text.IsInteger(string(target)) {
		c.headers++
		return nil
	}
	if s.Width != t.Width || len(s.Cells) > len(t.Header.Cells) && t.HasHeader() {
		if err := t.CheckWidth(s); err != nil {
			return err
		}
	}
	var weight []byte
	if t.Weight >= 0 {
		weight = s.Cell(t.Weight)
	} else if len(s.Attributes) > 2 {
		weight = weightIn(s.Attributes)
	}
	keep, err := c.reader.options.isEdge(weight, s.Line, &c.dropped)
	if e := (graph.Edge{U: c.Node(source, s.IsQuoted(a), s.Line), V: c.Node(target, s.IsQuoted(b), s.Line)}); keep {
		c.Edges = append(c.Edges, e)
	} else {
		c.Light = append(c.Light, e)
	}
	return err
}

// weightIn returns the weight in NetworkX's {'weight': 2.5} or {'weight': np.float64(2.5)}, if it has one.
func weightIn(attributes []byte) []byte {
	_, value, _ := bytes.Cut(attributes, []byte("'weight': "))
	from := 0
	for i, c := range value {
		if c == '(' || c == '\'' && i == 0 {
			from = i + 1
		} else if c == ',' || c == '}' || c == ')' || c == '\'' {
			return value[from:i]
		}
	}
	return nil
}

// declare keeps a node that has no edge here.
func (c *edgeChunk) declare(cell []byte, quoted bool, line int) {
	c.Lone = append(c.Lone, graph.Edge{U: c.Node(cell, quoted, line)})
}

// takeHalfRow takes a row that lacks a node. One with an empty target and no weight declares its source.
func (c *edgeChunk) takeHalfRow(s *text.Scanner) error {
	t := c.reader.table
	source, row := s.Cell(t.Ends[0]), text.Show(s.RowText())
	switch {
	case s.MayBeCut(t.Source):
		return layout.CutInRow(s)
	case s.Width == 1:
		return text.Errorf(s.Line, "%s is one cell, and an edge needs two; take out a title or a count, give %s if that is wrong, or give %s if each line is a node and its neighbours",
			row, text.Option("Separator", ""), text.Option("Format", "adjlist"))
	case len(source) == 0 || len(s.Cells) > max(t.Ends[0], t.Ends[1])+1 || text.IsTotal(string(source)) && !s.IsQuoted(t.Ends[0]) || s.Separator == text.Blanks:
		return t.Doubt(s.Line, "%s lacks a node in column %d or %d; take out a row of totals, titles or units, or give %s if others hold the nodes", row, t.Ends[0]+1, t.Ends[1]+1, text.Option("Columns", "A,B"))
	}
	c.declare(source, s.IsQuoted(t.Ends[0]), s.Line)
	return nil
}

// takeComment takes in declared nodes.
func (c *edgeChunk) takeComment(s *text.Scanner) error {
	list, declares := bytes.CutPrefix(s.Comment, []byte(layout.Declaration))
	if t := c.reader.table; !declares {
		if string(s.Comment) == "#" && len(t.Preamble) == 0 && !t.HasHeader() && c.reader.options.Format == "" && c.reader.Reading.Format == EdgeList {
			return text.OnLine(s.Line, notRead("TGF")) // where its nodes end
		} else if slices.ContainsFunc(t.Preamble, func(above layout.Row) bool { return above.Text == string(s.Comment) }) {
			return nil
		}
		return t.CheckComment(string(s.Comment), s.Line)
	}
	inner := text.Scanner{Dialect: text.Dialect{Separator: text.Blanks}, Text: append(slices.Clip(list), '\n'), Last: true}
	if !inner.Next() && inner.Err != nil {
		return text.Errorf(s.Line, "a quote in this list of nodes does not close")
	}
	for i, cell := range inner.Cells {
		if inner.IsQuoted(i) {
			cell = []byte(lineEscapes.Replace(string(cell)))
		}
		if len(cell) > 0 {
			c.declare(cell, inner.IsQuoted(i), s.Line)
		}
	}
	return nil
}

// A declaration keeps to one line, so inside its quotes a line end is escaped.
var (
	lineEscapes = strings.NewReplacer("&#10;", "\n", "&#13;", "\r", "&#38;", "&")
	escapeLines = strings.NewReplacer("\n", "&#10;", "\r", "&#13;", "&#", "&#38;#")
)

func writeCSV(w *writer) {
	w.text("source,target\n")
	w.edges(spell(w.labels, label.Speller(w.labels, true)), edgeLine{between: ",", after: "\n"})
}

func writeEdgeList(w *writer) {
	labels := spell(w.labels, label.Speller(w.labels, false))
	if w.degree = make([]uint8, w.nodes); labels.IsText() {
		w.to = &openingGuard{to: w.to}
	}
	w.edges(labels, edgeLine{between: " ", after: "\n"})
	if !slices.Contains(w.degree, 0) && w.firstEdgeIsInDoubt() {
		w.degree[w.first.U] = 0
	}
	const perLine = 16
	listed := 0
	for v, degree := range w.degree {
		if degree > 0 {
			continue
		}
		if listed%perLine == 0 {
			w.text("\n"[:min(listed, 1)] + layout.Declaration)
		}
		cell := labels.Label(graph.Node(v))
		if cell[0] == '"' {
			cell = escapeLines.Replace(cell)
		}
		w.text(" " + cell)
		listed++
	}
	if listed > 0 {
		w.text("\n")
	} else if w.nodes == 0 {
		w.text(layout.Declaration + "\n")
	}
}

// firstEdgeIsInDoubt tells whether the first line could be taken for a header, or for the
// counts of what follows. A list that declares some node is spared that doubt.
func (w *writer) firstEdgeIsInDoubt() bool {
	return w.listed > 1 && (w.degree[w.first.U] == 1 && w.degree[w.first.V] == 1 && (w.labels.IsText() || w.labels.Label(w.first.U) == "0") ||
		(w.labels.IsText() || w.labels.Numbers != nil) && w.labels.Label(w.first.V) == strconv.FormatInt(w.listed-1, 10))
}

// openingGuard starts an edge list with an empty declaration, which settles how
// it is read, if its labels would make the reader doubt or misread its first lines.
type openingGuard struct {
	to      io.Writer
	checked bool
}

func (g *openingGuard) Write(start []byte) (int, error) {
	if !g.checked {
		if g.checked = true; !opensPlainly(start) {
			if _, err := io.WriteString(g.to, layout.Declaration+"\n"); err != nil {
				return 0, err
			}
		}
	}
	return g.to.Write(start)
}

func opensPlainly(start []byte) bool {
	if format, _ := detectFormat(start[:min(len(start), text.PeekSize)], ""); format != EdgeList || start[0] >= 0xef || bytes.HasPrefix(start, []byte("BZh")) {
		return false
	}
	t, err := layout.OfEdges(bytes.NewReader(start), layout.Options{}, false, new(claims).read)
	if err != nil {
		return false
	}
	_, line := t.Data()
	return t.Separator == text.Blanks && line == 1 && !t.IsMatrix && !t.HasHeader() && t.Width <= 2
}
