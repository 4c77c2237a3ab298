package graphio

import (
	"bytes"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/ergmsim/ergmsim/graph"
)

// Matrix Market numbers its nodes from 1. These comments carry other labels.
const (
	firstLabelComment = "% ergmsim-first-label: "
	labelComment      = "% ergmsim-label: "
)

var banner = lazily(`^%+ ?matrixmarket\s+matrix\s+(coordinate|array)(?:\s+(real|double|integer|unsigned-integer|complex|pattern))?(?:\s+(general|symmetric|skew-symmetric|hermitian))?\s*$`)

// matrix is a Matrix Market file as it is read.
type matrix struct {
	dense    bool
	values   int // numbers in an entry
	symmetry string
	sizeLine int
	nodes    uint64
	entries  uint64 // as promised
	labels   Labels
	names    index

	batches      [][]graph.Edge
	found, zeros uint64
}

func readMatrixMarket(text io.Reader, o Options) (*Network, error) {
	source := &chunker{text: text}
	s := source.rows(dialect{separator: blanks, marks: "%"}, 1)
	m := &matrix{labels: Labels{first: 1}}
	if err := m.readHeader(s); err != nil {
		return nil, err
	}
	var lastLine int
	var err error
	if m.dense {
		lastLine, err = m.readArray(s)
	} else {
		source.unread(s.text[s.pos:])
		lastLine, err = parseChunks(source, s.dialect, s.nextLine, o.Threads, func() chunkParser { return &matrixChunk{matrix: m} })
	}
	if err != nil {
		return nil, err
	}
	if m.found < m.entries {
		return nil, errorAt(lastLine, "the file ends after %d of the %d entries that line %d promises, so it seems to be cut off", m.found, m.entries, m.sizeLine)
	}
	var told notes
	if m.symmetry == "general" {
		told.count(directionsNote, int64(m.found-m.zeros), "edge")
	}
	if m.values > 0 {
		told.count(weightsNote, int64(m.found-m.zeros), "edge")
	}
	if !m.dense {
		told.count(zerosNote, int64(m.zeros), "listed pair")
	}
	source.warnIfUnended(&told)
	n := &Network{Labels: m.labels, Notes: told}
	n.build(int(m.nodes), o.Threads, m.batches, 0)
	return n, nil
}

func (m *matrix) readHeader(s *scanner) error {
	s.next()
	kind := banner().FindStringSubmatch(strings.ToLower(string(s.comment)))
	if s.err != nil {
		return s.err
	} else if kind == nil || kind[1] == "array" && kind[2] == "pattern" {
		return errorAt(max(s.line, 1), `Matrix Market starts with a line such as "%%%%MatrixMarket matrix coordinate pattern symmetric", not %s; give --input-format for another format`, show(s.rowText()))
	}
	m.dense, m.symmetry, m.values = kind[1] == "array", kind[3], 1
	switch kind[2] {
	case "pattern", "":
		m.values = 0
	case "complex":
		m.values = 2
	}
	for {
		if !s.next() {
			return s.endsEarly("the line with the matrix's size")
		} else if s.comment == nil {
			return m.readSize(s)
		} else if err := m.readLabel(s.comment); err != nil {
			return onLine(s.line, err)
		}
	}
}

func (m *matrix) readLabel(comment []byte) error {
	if first, ok := bytes.CutPrefix(comment, []byte(firstLabelComment)); ok {
		m.labels.first, _ = plainNumber(bytes.TrimSpace(first))
	} else if quoted, ok := bytes.CutPrefix(comment, []byte(labelComment)); ok {
		label, _ := strconv.Unquote(string(bytes.TrimSpace(quoted))) // empty if malformed
		return m.names.addNew([]byte(label))
	}
	return nil
}

func (m *matrix) readSize(s *scanner) error {
	size, ok := s.counts()
	if !ok || len(size) != 3 && !m.dense || len(size) != 2 && m.dense {
		return errorAt(s.line, `%s is not the matrix's size: its rows, its columns and, unless it is an array, its entries, as in "34 34 78"`, show(s.rowText()))
	}
	if size[0] != size[1] {
		return errorAt(s.line, "the matrix has %d rows and %d columns, and that of a graph is square", size[0], size[1])
	}
	m.sizeLine, m.nodes = s.line, size[0]
	if named := m.names.labels.count(); named > 0 {
		if uint64(named) != m.nodes {
			return errorAt(s.line, "the matrix has %s, but the comments above give %s", counted(m.nodes, "row"), counted(named, "label"))
		}
		m.labels = Labels{texts: m.names.labels}
	}
	if !m.dense {
		m.entries = size[2]
	}
	return onLine(s.line, checkSize(m.nodes, m.entries, 0))
}

func (m *matrix) tooMany(line int) error {
	return errorAt(line, "there are more entries than the %d that line %d promises", m.entries, m.sizeLine)
}

// readArray reads a dense matrix: column by column, and only the lower triangle of a symmetric one.
func (m *matrix) readArray(s *scanner) (lastLine int, err error) {
	n := m.nodes
	top := func(column uint64) uint64 { return column }
	switch m.entries = n * (n + 1) / 2; m.symmetry {
	case "general", "":
		m.entries, top = n*n, func(uint64) uint64 { return 0 }
	case "skew-symmetric":
		m.entries, top = m.entries-n, func(column uint64) uint64 { return column + 1 }
	}
	var edges edgeStore
	for row, column := top(0), uint64(0); s.nextRow(); row++ {
		if m.found++; m.found > m.entries {
			return 0, m.tooMany(s.line)
		}
		if row == n {
			column++
			row = top(column)
		}
		if len(s.cells) != max(m.values, 1) {
			return 0, errorAt(s.line, "%s is not one entry of the array", show(s.rowText()))
		}
		if zero, err := s.areZero(s.cells); err != nil {
			return 0, err
		} else if zero {
			m.zeros++
		} else {
			edges.add(graph.Node(row), graph.Node(column))
		}
		if err := edges.check(int(n), 0); err != nil {
			return 0, onLine(s.line, err)
		}
	}
	m.batches = edges.batches()
	return s.nextLine - 1, s.err
}

// matrixChunk is the chunkParser of a sparse matrix.
type matrixChunk struct {
	*matrix
	scratch, edges []graph.Edge
	zeroRows       uint64
	lines          int
}

func (c *matrixChunk) parse(s *scanner) error {
	c.scratch, c.zeroRows = c.scratch[:0], 0
	for {
		if c.scratch = s.scanPairs(c.scratch, pairRows{2 + c.values, 1, c.nodes}); !s.nextRow() {
			break
		}
		// Some collections give weights in a matrix that they call a pattern.
		if len(s.cells) < 2+c.values || len(s.cells) > 2+max(c.values, 1) {
			return errorAt(s.line, "%s is not an entry of %d numbers; the file is cut off, or its first line is wrong", show(s.rowText()), 2+c.values)
		}
		e, err := s.numberedEdge(c.nodes)
		if err != nil {
			return err
		}
		if zero, err := s.areZero(s.cells[2 : 2+c.values]); err != nil {
			return err
		} else if zero && c.values > 0 {
			c.zeroRows++
		} else {
			c.scratch = append(c.scratch, e)
		}
	}
	c.edges, c.lines = slices.Clone(c.scratch), s.nextLine
	return s.err
}

func (c *matrixChunk) commit(firstLine int) error {
	c.batches, c.zeros = append(c.batches, c.edges), c.zeros+c.zeroRows
	if c.found += uint64(len(c.edges)) + c.zeroRows; c.found > c.entries {
		return c.tooMany(firstLine + c.lines - int(c.found-c.entries))
	}
	return nil
}

func writeMatrixMarket(w *writer) {
	var edges int64
	for _, row := range w.rows {
		edges += int64(len(row))
	}
	w.text("%%MatrixMarket matrix coordinate pattern symmetric\n")
	if w.labels.isText() || w.labels.numbers != nil {
		for v := range graph.Node(w.nodes) {
			w.text(labelComment + strconv.Quote(w.labels.Label(v)) + "\n")
		}
	} else if w.labels.first != 1 {
		w.text(firstLabelComment + w.labels.Label(0) + "\n")
	}
	size := strconv.Itoa(w.nodes)
	w.text(size + " " + size + " " + strconv.FormatInt(edges, 10) + "\n")
	// An entry of a symmetric matrix lies below the diagonal, so the later node comes first.
	w.edges(spell(Labels{first: 1}, nil), edgeLine{between: " ", after: "\n", laterFirst: true})
}
