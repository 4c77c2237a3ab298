package graphio

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/label"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// Matrix Market numbers its nodes from 1. These comments carry other labels.
const (
	firstLabelComment = "% ergmsim-first-label: "
	labelComment      = "% ergmsim-label: "
)

var banner = text.Lazily(`^%+ ?matrixmarket\s+matrix\s+(coordinate|array)(?:\s+(real|double|integer|unsigned-integer|complex|pattern))?(?:\s+(general|symmetric|skew-symmetric|hermitian))?\s*$`)

// matrix is a Matrix Market file as it is read.
type matrix struct {
	*draft
	dense         bool
	values        int // numbers in an entry
	symmetry      string
	sizeLine      int
	rows, columns uint64
	firstColumn   graph.Node // the node of the first column, which follows the rows if they are two kinds
	entries       uint64     // as promised
	found         uint64
	names         label.Index
	batches       [][]graph.Edge
}

func readMatrixMarket(d *draft, file io.Reader) error {
	source := &text.Chunker{Text: file}
	s := source.Rows(text.Dialect{Separator: text.Blanks, Marks: "%"}, 1)
	m := &matrix{draft: d}
	d.Labels = fromOne
	if err := m.readHeader(s); err != nil {
		return err
	}
	var lastLine int
	var err error
	if m.dense {
		lastLine, err = m.readArray(s)
	} else {
		source.Unread(s.Text[s.Pos:])
		lastLine, err = text.Parse(source, s.Dialect, s.NextLine, d.options.Threads, func() text.Parser { return &matrixChunk{matrix: m} })
	}
	if err != nil {
		return err
	}
	if m.found < m.entries {
		return text.Errorf(lastLine, "the file ends after %d of the %d entries that line %d promises, so it seems to be cut off", m.found, m.entries, m.sizeLine)
	}
	source.WarnIfUnended(&d.notes)
	if d.build(int(uint64(m.firstColumn)+m.columns), m.batches); m.symmetry == "general" && !d.TwoMode {
		d.Dropped.Directions = d.listed()
	}
	return nil
}

func (m *matrix) readHeader(s *text.Scanner) error {
	s.Next()
	kind := banner().FindStringSubmatch(strings.ToLower(string(s.Comment)))
	if s.Err != nil {
		return s.Err
	} else if kind == nil || kind[1] == "array" && kind[2] == "pattern" {
		return text.Errorf(max(s.Line, 1), `Matrix Market starts with a line such as "%%%%MatrixMarket matrix coordinate pattern symmetric", not %s; %s`, text.Show(s.RowText()), otherFormat)
	}
	m.dense, m.symmetry, m.values = kind[1] == "array", kind[3], 1
	switch kind[2] {
	case "pattern", "":
		m.values = 0
	case "complex":
		m.values = 2
	}
	for {
		if !s.Next() {
			return s.EndsEarly("the line with the matrix's size")
		} else if s.Comment == nil {
			return m.readSize(s)
		} else if err := m.readLabel(s.Comment); err != nil {
			return text.OnLine(s.Line, err)
		}
	}
}

func (m *matrix) readLabel(comment []byte) error {
	if first, ok := bytes.CutPrefix(comment, []byte(firstLabelComment)); ok {
		m.Labels.names.First, _ = text.PlainNumber(bytes.TrimSpace(first))
	} else if quoted, ok := bytes.CutPrefix(comment, []byte(labelComment)); ok {
		label, _ := strconv.Unquote(string(bytes.TrimSpace(quoted))) // empty if malformed
		return m.names.AddNew([]byte(label))
	}
	return nil
}

func (m *matrix) readSize(s *text.Scanner) error {
	size, ok := countsIn(s)
	if !ok || len(size) != 3 && !m.dense || len(size) != 2 && m.dense {
		return text.Errorf(s.Line, `%s is not the matrix's size: its rows, its columns and, unless it is an array, its entries, as in "34 34 78"`, text.Show(s.RowText()))
	}
	m.sizeLine, m.rows, m.columns = s.Line, size[0], size[1]
	nodes := m.rows
	if symmetric := m.symmetry != "general" && m.symmetry != ""; symmetric && m.rows != m.columns {
		return text.Errorf(s.Line, "the matrix has %d rows and %d columns, and a %s one is square", m.rows, m.columns, m.symmetry)
	} else if m.TwoMode = m.TwoMode || m.rows != m.columns; m.TwoMode && !symmetric {
		nodes, m.firstColumn = m.rows+m.columns, graph.Node(m.rows)
		m.notes.Add("the rows and the columns are two kinds of node: added %d to the numbers of the columns", m.rows)
	}
	if named := m.names.Labels.Count(); named > 0 {
		if uint64(named) != nodes {
			return text.Errorf(s.Line, "the matrix has %s, but the comments above give %s", text.Counted(nodes, "node"), text.Counted(named, "label"))
		}
		m.Labels = Labels{label.Names{Texts: m.names.Labels}}
	}
	if !m.dense {
		m.entries = size[2]
	}
	return text.OnLine(s.Line, label.CheckSize(nodes, m.entries, 0))
}

// isEdge tells whether the numbers of an entry make an edge. A complex one weighs its size, so any but 0 does.
func (m *matrix) isEdge(values [][]byte, line int, dropped *Dropped) (bool, error) {
	if len(values) == 0 {
		return m.options.isEdge(nil, line, dropped)
	} else if len(values) == 1 {
		return m.options.isEntry(values[0], line, dropped)
	}
	re, reOK := text.Number(string(values[0]))
	im, imOK := text.Number(string(values[1]))
	if !reOK || !imOK {
		return false, text.Errorf(line, "%s and %s are not both numbers", text.Show(values[0]), text.Show(values[1]))
	}
	return m.options.isEntry(strconv.AppendFloat(nil, math.Hypot(re, im), 'g', -1, 64), line, dropped)
}

func (m *matrix) tooMany(line int) error {
	return text.Errorf(line, "there are more entries than the %d that line %d promises", m.entries, m.sizeLine)
}

// readArray reads a dense matrix: column by column, and only the lower triangle of a symmetric one.
func (m *matrix) readArray(s *text.Scanner) (lastLine int, err error) {
	n := m.rows
	top := func(column uint64) uint64 { return column }
	switch m.entries = n * (n + 1) / 2; m.symmetry {
	case "general", "":
		m.entries, top = n*m.columns, func(uint64) uint64 { return 0 }
	case "skew-symmetric":
		m.entries, top = m.entries-n, func(column uint64) uint64 { return column + 1 }
	}
	var edges edgeStore
	for row, column := top(0), uint64(0); s.NextRow(); row++ {
		if m.found++; m.found > m.entries {
			return 0, m.tooMany(s.Line)
		}
		if row == n {
			column++
			row = top(column)
		}
		if len(s.Cells) != max(m.values, 1) {
			return 0, text.Errorf(s.Line, "%s is not one entry of the array", text.Show(s.RowText()))
		}
		if keep, err := m.isEdge(s.Cells, s.Line, &m.Dropped); err != nil {
			return 0, err
		} else if keep {
			edges.add(graph.Node(row), m.firstColumn+graph.Node(column))
		}
		if err := edges.check(int(n), 0); err != nil {
			return 0, text.OnLine(s.Line, err)
		}
	}
	m.batches = edges.batches()
	return s.NextLine - 1, s.Err
}

// matrixChunk is the text.Parser of a sparse matrix.
type matrixChunk struct {
	*matrix
	label.Batch
	dropped Dropped
	lines   int
}

func (c *matrixChunk) Parse(s *text.Scanner) error {
	c.Reset(len(s.Text)/len("1 2\n") + 1)
	c.dropped = Dropped{}
	rows, fast := c.options.fastRows(2+c.values, 2, 1, min(c.rows, c.columns))
	for {
		if before := len(c.Edges); fast {
			c.Edges = s.ScanPairs(c.Edges, rows)
			c.dropped.Weights += int64((len(c.Edges) - before) * min(c.values, 1))
		}
		if !s.NextRow() {
			break
		}
		// Some collections give weights in a matrix that they call a pattern.
		if len(s.Cells) < 2+c.values || len(s.Cells) > 2+max(c.values, 1) {
			return text.Errorf(s.Line, "%s is not an entry of %d numbers; the file is cut off, or its first line is wrong", text.Show(s.RowText()), 2+c.values)
		}
		u, uErr := numberedNode(s, s.Cells[0], c.rows)
		v, vErr := numberedNode(s, s.Cells[1], c.columns)
		keep, err := c.isEdge(s.Cells[2:], s.Line, new(Dropped))
		if err := cmp.Or(uErr, vErr, err); err != nil {
			return err
		} else if keep {
			c.Edges, c.dropped.Weights = append(c.Edges, graph.Edge{U: u, V: v}), c.dropped.Weights+int64(min(len(s.Cells)-2, 1))
		} else {
			c.dropped.Light++
		}
	}
	for i := 0; i < len(c.Edges) && c.firstColumn > 0; i++ {
		c.Edges[i].V += c.firstColumn
	}
	c.lines = s.NextLine
	return s.Err
}

func (c *matrixChunk) Commit(firstLine int) error {
	c.batches = append(c.batches, c.Take())
	c.Dropped.add(c.dropped)
	if c.found += uint64(len(c.Edges)) + uint64(c.dropped.Light); c.found > c.entries {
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
	if w.labels.IsText() || w.labels.Numbers != nil {
		for v := range graph.Node(w.nodes) {
			w.text(labelComment + strconv.Quote(w.labels.Label(v)) + "\n")
		}
	} else if w.labels.First != 1 {
		w.text(firstLabelComment + w.labels.Label(0) + "\n")
	}
	size := strconv.Itoa(w.nodes)
	w.text(size + " " + size + " " + strconv.FormatInt(edges, 10) + "\n")
	// An entry of a symmetric matrix lies below the diagonal, so the later node comes first.
	w.edges(spell(label.Names{First: 1}, nil), edgeLine{between: " ", after: "\n", laterFirst: true})
}
