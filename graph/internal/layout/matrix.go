package layout

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// Matrix is the layout of an adjacency matrix.
type Matrix struct {
	*Table
	Names    []string // of the columns of numbers; nil without a header
	Columns  int      // of numbers
	RowNames bool     // the first column names the rows
}

// SameName tells whether a column's name is a row's, as it is or as R rewrites it.
func SameName(row, column string) bool {
	row, column = plainName(row), plainName(column)
	return row == column || "x"+row == column || "v"+row == column
}

// hasMatrixNames tells whether the first row starts with the names that the first column starts with,
// and numbers stand below. Names that are numbers might be pandas' or R's for an edge list, so they must all match.
func (t *Table) hasMatrixNames() bool {
	if len(t.Rows) < 3 {
		return false
	}
	header, rows := t.Rows[0], t.Rows[1:]
	names := header.Cells
	if header.width == rows[0].width && !text.IsNumber(names[0]) {
		names = names[1:]
	} else if header.width != rows[0].width-1 {
		return false
	}
	if isWord(rows[0].Cell(0)) {
		rows = rows[:min(len(rows), 3)]
	} else if t.Complete && len(rows) < len(names) || len(names) < 3 || len(names) == 3 && (len(rows) != 3 || rows[0].Cell(1)+rows[1].Cell(2)+rows[2].Cell(3) != "000") {
		return false
	}
	for i, r := range rows {
		if i == len(names) || !SameName(r.Cell(0), names[i]) || isWord(r.Cell(1)) || isWord(r.Cell(2)) {
			return false
		}
	}
	return len(distinct(rows, 0)) == len(rows)
}

// namesSquare tells whether the cells of the first row differ, and the rows below are square and even, as far as they are known.
func (t *Table) namesSquare() bool {
	names, below := t.Rows[0].Cells, t.Rows[1:]
	return !t.Rows[0].repeats() && len(below) > 2 &&
		(len(below) == len(names) || !t.Complete && len(below) < len(names)) && isEven(below, 0) && !isEven(t.Rows, 0)
}

// Plain settles only the separator of a table: a matrix, or lists, of which many may be one cell.
// Lists have a header only if the user says so.
func Plain(r io.Reader, o Options, lists bool) (*Table, error) {
	t, err := start(r, o, kind{knows: func([]string, []Row) bool { return false }, ragged: lists})
	if err == nil {
		err = t.settleSeparator()
	}
	if err == nil && lists && o.Header == "yes" && len(t.Rows) > 0 {
		t.takeHeader()
	}
	return t, err
}

// AsMatrix settles the names of a table that has only its separator settled.
func (t *Table) AsMatrix() (*Matrix, error) {
	if len(t.Rows) == 0 || len(t.Rows) == 1 && t.Given.Header == "yes" {
		return nil, errors.New("the file holds no row")
	}
	m, first := &Matrix{Table: t}, t.Rows[0]
	names := first.Cells[1:]
	if t.Given.Header == "yes" || t.Given.Header == "" && len(t.Rows) > 1 &&
		(slices.ContainsFunc(names, isWord) || len(names) > 1 && (countsUp(first.Cells) || first.Cells[0] == "" && rises(names)) || t.hasMatrixNames() || t.namesSquare()) {
		t.Header, t.Rows = first, t.Rows[1:]
		t.from, t.line, m.Names = first.end, first.nextLine, first.Cells
	}
	width, column := t.Rows[0].width, t.Column(0)
	m.RowNames = anyIn(t.Rows, 0, isWord) || len(column) > 2 && countsUp(column) ||
		m.Names != nil && (m.Names[0] == "" || first.width == width-1 || len(names) > 0 && column[0] == names[0] && len(distinct(t.Rows, 0)) == len(column))
	if m.RowNames && first.width == width && m.Names != nil {
		m.Names = names
	}
	// Empty cells at the ends of all rows are columns only as far as they make the matrix square.
	skip := 0
	if m.RowNames {
		skip = 1
	}
	m.Columns = cmp.Or(len(m.Names), max(widest(t.Rows), min(width, len(t.Rows)+skip))-skip)
	return m, nil
}

// rowNames returns 1 if the first column of a table of numbers is words or an index, and else 0.
func (e *Edges) rowNames() int {
	if anyIn(e.Rows, 0, isWord) {
		return 1
	}
	return e.firstColumn(2)
}

// isOfNumbers tells whether the rows are of one length, and hold only numbers past a first column.
func (e *Edges) isOfNumbers() bool {
	return e.Width > 2 && every(e.Rows, func(r Row) bool { return r.width == e.Width && !slices.ContainsFunc(r.Cells[1:], isWord) })
}

// isSquareAndEven tells whether a table of numbers is square and even.
func (e *Edges) isSquareAndEven() bool {
	return e.Complete && len(e.Rows) == e.Width-e.rowNames() && isEven(e.Rows, e.rowNames())
}

// isEven tells whether the rows, past so many columns, are symmetric or the same all along their diagonal.
func isEven(rows []Row, skip int) bool {
	symmetric, diagonal := true, map[string]bool{}
	for i, r := range rows {
		diagonal[r.Cell(i+skip)] = true
		for j, above := range rows[:i] {
			symmetric = symmetric && r.Cell(j+skip) == above.Cell(i+skip)
		}
	}
	return symmetric || len(diagonal) == 1
}

var bit = text.Lazily(`^(?i:[01]([.,]0*(e\+00)?)?|true|false|)$`)

// hasMatrixValues tells whether three or more rows and columns hold only 0 and 1, or more than three are square and even.
func (e *Edges) hasMatrixValues() bool {
	skip := e.rowNames()
	return e.isOfNumbers() && e.Width-skip > 2 && len(e.Rows) > 2 && (len(e.Rows) > 3 && e.isSquareAndEven() || every(e.Rows, func(r Row) bool {
		return r.Line == e.Rows[0].Line && isPandasHeader(r) || !slices.ContainsFunc(r.Cells[skip:], func(cell string) bool { return !bit().MatchString(cell) })
	}))
}
