package graphio

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/ergmsim/ergmsim/graph"
)

// declaration starts a comment that lists nodes, so that those without edges are kept.
const declaration = "# ergmsim-nodes:"

// edgeCounts is what the rows of an edge list held.
type edgeCounts struct {
	rows     int64 // edges as listed
	declared int64 // nodes that were listed alone
	weighted int64 // rows with further cells
	zeros    int64 // rows whose weight is 0
	headers  int64 // repeats of the header
	verbatim bool  // quotes show that the labels are meant as text
}

func (c *edgeCounts) add(d edgeCounts) {
	c.rows, c.declared, c.weighted = c.rows+d.rows, c.declared+d.declared, c.weighted+d.weighted
	c.zeros, c.headers, c.verbatim = c.zeros+d.zeros, c.headers+d.headers, c.verbatim || d.verbatim
}

// edgeReader reads the rows of an edgeTable.
type edgeReader struct {
	*edgeTable
	edgeCounts
	nodes        numbering
	weightColumn int
	numbered     bool // the first rows have numbers for labels
}

func readEdgeList(text io.Reader, o Options) (*Network, error) {
	t, err := openTable(text, o.table(), edgeTables)
	if err != nil {
		return nil, err
	}
	claimed, err := readClaims(t)
	if err != nil {
		return nil, err
	}
	plan, err := planEdges(t)
	if err != nil {
		return nil, err
	}
	r := &edgeReader{edgeTable: plan, weightColumn: columnNamed(t.names.cells, weightName), numbered: plan.hasNumberedNodes()}
	if !t.hasHeader() && r.ends == [2]int{0, 1} {
		r.weightColumn = 2
	}
	r.nodes.threads = o.Threads
	lastLine, err := parseChunks(t.data(), t.dialect, t.line, o.Threads, func() chunkParser { return &edgeChunk{reader: r} })
	if err != nil {
		return nil, err
	}
	if r.rows+r.declared == 0 && !t.hasHeader() && claimed.line == 0 && t.columns == "" {
		return nil, errorAt(lastLine, "the file ends with only comments, and no edge; give --comments none if its labels start with # or %%")
	}
	if err := r.judgeFirstRow(); err != nil {
		return nil, err
	}
	if err := claimed.apply(r, lastLine); err != nil {
		return nil, err
	}
	spelling := o.Labels
	if r.verbatim && t.names.quoted == 0 {
		spelling = cmp.Or(spelling, "text")
	}
	labels, nodes, err := r.nodes.renumber(spelling, &t.notes)
	if err != nil {
		return nil, err
	}
	t.notes.count("skipped %s of the header", r.headers, "repeat")
	t.notes.count("dropped the weights or other cells of %s", r.weighted, "row")
	t.notes.count("kept %s of weight 0", r.zeros, "edge")
	t.source.warnIfUnended(&t.notes)
	if claimed.directed {
		t.notes.count(directionsNote, r.rows, "edge")
	}
	n := &Network{Labels: labels, Notes: t.notes, TwoMode: claimed.bipartite}
	n.build(nodes, o.Threads, r.nodes.batches, r.declared)
	return n, claimed.check(n.Graph, r.rows)
}

// edgeChunk is the chunkParser of an edge list.
type edgeChunk struct {
	reader *edgeReader
	edgeCounts
	scratch  []graph.Edge
	alone    []graph.Edge // the declared nodes, as loops
	edges    []graph.Edge // an end with mentionBit is a place in mentions
	mentions []mention
	highest  graph.Node
}

func (c *edgeChunk) parse(s *scanner) error {
	r := c.reader
	c.edgeCounts, c.scratch, c.alone, c.mentions = edgeCounts{}, c.scratch[:0], c.alone[:0], c.mentions[:0]
	fast := r.ends == [2]int{0, 1} && r.width >= 2
	for misses := 0; ; misses++ {
		// After many misses in a row, the fast path is tried only now and then.
		if fast && (misses < 8 || misses%64 == 0) {
			before := len(c.scratch)
			c.scratch = s.scanPairs(c.scratch, pairRows{width: r.width, span: smallNumbers})
			if taken := int64(len(c.scratch) - before); taken > 0 {
				c.rows, misses = c.rows+taken, 0
				c.weighted += taken * int64(min(r.width-2, 1))
			}
		}
		if !s.next() {
			break
		}
		take := c.takeRow
		if s.comment != nil {
			take = c.takeComment
		}
		if err := take(s); err != nil {
			return err
		}
	}
	c.scratch = append(c.scratch, c.alone...)
	c.edges, c.highest = slices.Clone(c.scratch), highestSmall(c.scratch)
	return s.err
}

func (c *edgeChunk) commit(firstLine int) error {
	c.reader.add(c.edgeCounts)
	return c.reader.nodes.add(c.edges, c.highest, c.mentions, firstLine)
}

// node returns what stands for a label in c.edges.
func (c *edgeChunk) node(label []byte, quoted bool, line int) graph.Node {
	if label = unguarded(label); len(label) <= 8 {
		if n, ok := plainNumber(label); ok {
			return graph.Node(n)
		}
	}
	c.verbatim = c.verbatim || quoted && !isPlain(label)
	c.mentions = withMention(c.mentions, label, line)
	return mentionBit | graph.Node(len(c.mentions)-1)
}

// declare keeps a node that has no edge here, as a loop that is not counted as one.
func (c *edgeChunk) declare(label []byte, quoted bool, line int) {
	v := c.node(label, quoted, line)
	c.alone = append(c.alone, graph.Edge{U: v, V: v})
	c.declared++
}

func (c *edgeChunk) takeRow(s *scanner) error {
	r := c.reader
	a, b := r.ends[0], r.ends[1]
	source, target := s.cell(a), s.cell(b)
	if len(source) == 0 || len(target) == 0 {
		return c.takeHalfRow(s)
	}
	if string(source) == r.names.cell(a) && string(target) == r.names.cell(b) && s.quoted == r.names.quoted && isWord(r.names.cell(a)) {
		c.headers++
		return nil
	}
	if r.columns == "" && (len(s.cells) != r.width || r.width > 2) {
		if err := r.checkWidth(s); err != nil {
			return err
		}
	}
	if len(s.cells) > max(a, b, 1)+1 || min(a, b) > 1 || s.hasAttributes && !bytes.HasSuffix(s.rowText(), []byte("{}")) {
		c.weighted++
	}
	if r.weightColumn >= 0 && isZero(s.cell(r.weightColumn)) {
		c.zeros++
	}
	c.scratch = append(c.scratch, graph.Edge{U: c.node(source, s.isQuoted(a), s.line), V: c.node(target, s.isQuoted(b), s.line)})
	c.rows++
	return nil
}

// takeHalfRow takes a row that lacks a node. One with an empty target and no weight declares its source.
func (c *edgeChunk) takeHalfRow(s *scanner) error {
	r := c.reader
	source, row := s.cell(r.ends[0]), s.rowText()
	separated := s.separator != blanks && (len(s.cells) > 1 || bytes.LastIndexByte(s.text[s.start:s.pos], s.separator) >= len(source))
	switch {
	case r.endsUnfinished(s):
		return cutInRow(s)
	case !separated && len(s.cells) == 1:
		return oneCell(s.line, string(row))
	case len(source) == 0 || len(s.cells) > max(r.ends[0], r.ends[1])+1 || isTotal(string(source)) && !s.isQuoted(r.ends[0]):
		return errorAt(s.line, "%s lacks a node in column %d or %d; take out a row of totals, titles or units, or give --columns", show(row), r.ends[0]+1, r.ends[1]+1)
	}
	c.declare(source, s.isQuoted(r.ends[0]), s.line)
	return nil
}

// endsUnfinished tells whether the row is the last, and lacks its line end in a file that a program wrote.
func (r *edgeReader) endsUnfinished(s *scanner) bool {
	return s.last && s.pos == len(s.text) && r.source.mayBeCut()
}

func cutInRow(s *scanner) error {
	return errorAt(s.line, "the file ends in the middle of the row %s, so it seems to be cut off; end the line if it is whole", show(s.rowText()))
}

// checkWidth refuses a row whose cells past the nodes may be nodes too, or parts of their names.
func (r *edgeReader) checkWidth(s *scanner) error {
	if len(s.cells) < r.width && r.endsUnfinished(s) && bytes.Count(s.rowText(), []byte{s.separator}) < r.width-1 {
		return cutInRow(s)
	}
	numbers := allDigits(s.cell(r.ends[0])) && allDigits(s.cell(r.ends[1]))
	if r.named || r.hasHeader() && s.separator != blanks {
		if r.named && numbers && r.ends == [2]int{0, 1} && len(r.names.cells) > 2 {
			return nil // numbers hold no separator, so these two have not shifted
		}
		return r.checkNotWider(s, max(r.width, len(r.names.cells)))
	}
	third := s.cell(r.ends[1] + 1)
	if len(s.cells) != r.width {
		// The wider of the two rows shows what the further cells are.
		if len(s.cells) < r.width {
			third = []byte(r.usual.cell(r.ends[1] + 1))
		}
		if len(third) > 0 && (numbers && !allDigits(third) || !numbers && isNumber(string(third)) && !allDigits(third)) {
			return nil
		}
		return errorAt(s.line, "%s has %d cells and line %d has %d; give --separator if labels hold spaces, --input-format metis for that format, or --columns 1,2 if each line is an edge between its first two cells (an adjacency list is not read)",
			show(s.rowText()), len(s.cells), r.usual.line, r.width)
	}
	if s.separator == blanks && !numbers && !r.hasHeader() && !r.kinds && !s.isQuoted(1) && (s.hasAttributes || !slices.ContainsFunc(third, isDigit) && !isMissing(string(third))) {
		return errorAt(s.line, "%s has %d words, which may be names with spaces; put quotes around such names, or give --separator, or say which words are the nodes, as in --columns 1,2",
			show(s.rowText()), len(s.cells))
	}
	return nil
}

// takeComment takes in declared nodes, and refuses a comment that may be an edge from a label such as #tag.
func (c *edgeChunk) takeComment(s *scanner) error {
	r := c.reader
	list, declares := bytes.CutPrefix(s.comment, []byte(declaration))
	inner := scanner{dialect: dialect{separator: blanks}, last: true}
	if !declares {
		if r.numbered || r.comments != "" || len(s.comment) < 2 || !startsWord(s.comment[1]) ||
			slices.ContainsFunc(r.preamble, func(above row) bool { return above.text == string(s.comment) }) {
			return nil
		}
		inner.separator = s.separator
	}
	inner.text = append(slices.Clip(list), '\n')
	if !inner.next() {
		if declares && inner.err != nil {
			return errorAt(s.line, "a quote in this list of nodes does not close")
		}
		return nil
	}
	if !declares {
		if len(inner.cells) == r.width {
			return errorAt(s.line, "%s may be a comment or an edge; give --comments '%c' if it is a comment, or --comments none if labels start so", show(s.comment), s.comment[0])
		}
		return nil
	}
	for i, label := range inner.cells {
		if inner.isQuoted(i) {
			label = []byte(lineEscapes.Replace(string(label)))
		}
		if len(label) > 0 {
			c.declare(label, inner.isQuoted(i), s.line)
		}
	}
	return nil
}

// A declaration keeps to one line, so inside its quotes a line end is escaped.
var (
	lineEscapes = strings.NewReplacer("&#10;", "\n", "&#13;", "\r", "&#38;", "&")
	escapeLines = strings.NewReplacer("\n", "&#10;", "\r", "&#13;", "&#", "&#38;#")
)

// judgeFirstRow decides, now that all labels are known, whether a first row
// that was read as an edge is one. It takes a header out of the edges.
func (r *edgeReader) judgeFirstRow() error {
	if r.first == nil || r.rows < 2 || r.first.cell(r.ends[1]) == "" {
		return r.doubtNamedHeader()
	}
	one, other := r.first.cell(r.ends[0]), r.first.cell(r.ends[1])
	edge := r.nodes.firstEdge()
	if isInteger(one) && isInteger(other) {
		return cmp.Or(r.doubtCounts(*edge), r.doubtPandasHeader())
	}
	for i, end := range []graph.Node{edge.U, edge.V} {
		if !isInteger(r.first.cell(r.ends[i])) && r.nodes.recurs(end) {
			return nil
		}
	}
	alike := r.hasShapeOfOthers(one) && r.hasShapeOfOthers(other)
	if !isWord(one) && !isWord(other) || alike && (r.rows < 10 || !arePartners(one, other)) {
		return nil
	}
	if alike || !arePartners(one, other) || edge.U != mentionBit || edge.V != mentionBit+1 {
		return errorAt(r.first.line, "%s may be a header or an edge, since its labels come nowhere else; give --header yes or --header no", show(r.first.text))
	}
	r.nodes.dropFirstEdge()
	r.rows--
	r.noteHeader(*r.first)
	return nil
}

var (
	digitRuns = lazily(`\d+`)
	code      = lazily(`^(\pL|[A-Z]{2,3})$`)
)

// hasShapeOfOthers tells whether a label is made as one below it is: n1 as n7, or a as c.
func (r *edgeReader) hasShapeOfOthers(label string) bool {
	shape := func(s string) string {
		if code().MatchString(s) {
			return strings.Repeat("?", len(s))
		}
		return digitRuns().ReplaceAllString(s, "0")
	}
	want := shape(label)
	return slices.ContainsFunc(r.sample[1:], func(below row) bool {
		return shape(below.cell(r.ends[0])) == want || shape(below.cell(r.ends[1])) == want
	})
}

// doubtCounts refuses a first row that gives the counts of the nodes and the edges below it, as if it were an edge.
func (r *edgeReader) doubtCounts(first graph.Edge) error {
	below := strconv.FormatInt(r.rows-1, 10)
	isMatrixSize := first.U == first.V && r.first.cell(2) == below
	if r.declared > 0 || !isMatrixSize && (r.first.cell(1) != below || r.rows < 5) || first.U&mentionBit != 0 {
		return nil
	}
	highest := r.nodes.highestAfterFirst()
	if isMatrixSize && first.U >= highest || first.U == highest+1 && first.V != highest || first.U == highest && first.V >= highest {
		return errorAt(r.first.line, "%s may be an edge, or the counts of the nodes and edges below it; give --header yes to skip it, --header no to keep it, or --input-format metis", show(r.first.text))
	}
	return nil
}

// doubtPandasHeader refuses a first row 0,1, which pandas writes above columns
// without names, if it is unlike the rows below or does not lead into them. Otherwise it notes the doubt.
func (r *edgeReader) doubtPandasHeader() error {
	below := r.sample[1:]
	spaced := r.dialect.separator == blanks // as most edge lists are, and few of pandas' files
	if !isPandasHeader(*r.first) || len(r.preamble) > 0 || len(below) < 2 || spaced && r.declared > 0 {
		return nil
	}
	isFloat := func(cell string) bool { return !allDigits(cell) }
	u, _ := wholeNumber(below[0].cell(0))
	v, _ := wholeNumber(below[0].cell(1))
	loneZero, wide := r.ends[0] == 0 && !r.nodes.recurs(0), len(r.first.cells) > 2
	unlike := loneZero && min(u, v) > 2 && !r.nodes.recurs(1) ||
		(wide || !spaced) && (allIn(below, 0, isFloat) || allIn(below, len(r.first.cells)-1, isFloat))
	// A path or a tree may well start with a leaf 0.
	odd := loneZero && (wide || r.rows > int64(r.nodes.highestAfterFirst())) || len(below) >= 10 && min(u, v) > 3
	if unlike || odd && !spaced {
		return errorAt(r.first.line, "%s may be an edge, or the header that pandas writes; give --header yes or --header no", show(r.first.text))
	}
	if odd || !spaced {
		r.notes.add("took line %d, %s, for an edge; if it is the header that pandas writes, give --header yes", r.first.line, show(r.first.text))
	}
	return nil
}

// doubtNamedHeader refuses a header such as "from to" in a list where both words are nodes as well.
func (r *edgeReader) doubtNamedHeader() error {
	if !r.hasHeader() || r.header != "" || r.columns != "" || r.verbatim && r.names.quoted == 0 || r.dialect.separator != blanks && r.named {
		return nil
	}
	for _, end := range r.ends {
		if _, isNode := r.nodes.index.find([]byte(r.names.cell(end))); !isNode {
			return nil
		}
	}
	return errorAt(r.names.line, "%s may be a header or an edge, since its words are nodes too; give --header yes or --header no", show(r.names.text))
}
