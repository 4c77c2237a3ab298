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

var namesNothing = kind{knows: func([]string, []Row) bool { return false }}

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

// OfMatrix settles an adjacency matrix.
func OfMatrix(r io.Reader, o Options) (*Matrix, error) {
	t, err := start(r, o, namesNothing)
	if err == nil {
		err = t.settleSeparator()
	}
	if err != nil {
		return nil, err
	}
	return t.AsMatrix()
}

// AsMatrix settles the names of a table that has only its separator settled.
func (t *Table) AsMatrix() (*Matrix, error) {
	if len(t.Rows) == 0 {
		return nil, errors.New("the file holds no row")
	}
	m, first := &Matrix{Table: t}, t.Rows[0]
	names := first.Cells[1:]
	if t.Given.Header == "yes" || t.Given.Header == "" && len(t.Rows) > 1 && (slices.ContainsFunc(names, isWord) ||
		first.Cell(0) == "" && t.Rows[1].Cell(0) != "" && !slices.Contains(names, "") && (t.hasMatrixNames() || countsUp(names) || len(distinct(t.Rows, 0)) == len(t.Rows)) ||
		len(names) > 1 && countsUp(first.Cells) || t.hasMatrixNames()) {
		t.Header, t.Rows = first, t.Rows[1:]
		t.from, t.line, m.Names = first.end, first.nextLine, first.Cells
	}
	if len(t.Rows) == 0 {
		return nil, errors.New("the file holds no row")
	}
	width, column := t.Rows[0].width, t.Column(0)
	m.RowNames = anyIn(t.Rows, 0, isWord) || len(column) > 2 && countsUp(column) ||
		m.Names != nil && (m.Names[0] == "" || first.width == width-1 || len(column) > 1 && slices.Equal(column, names[:min(len(names), len(column))]))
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

// OfLists settles adjacency lists, which have no header unless the user says so.
func OfLists(r io.Reader, o Options) (*Table, error) {
	t, err := start(r, o, kind{knows: namesNothing.knows, ragged: true})
	if err == nil {
		err = t.settleSeparator()
	}
	if err == nil && o.Header == "yes" && len(t.Rows) > 0 {
		t.takeHeader()
	}
	return t, err
}

// rowNames returns 1 if the first column of a table of numbers is words or an index, and else 0.
func (e *Edges) rowNames() int {
	if anyIn(e.Rows, 0, isWord) {
		return 1
	}
	return e.firstColumn(2)
}

// isSquare tells whether there are as many rows as columns of numbers.
func (e *Edges) isSquare() bool { return e.Complete && len(e.Rows) == e.Width-e.rowNames() }

// likeness tells whether a square table of numbers is symmetric, and whether it is the same all along its diagonal.
func (e *Edges) likeness() (symmetric, even bool) {
	if !e.isSquare() {
		return false, false
	}
	rows, skip := e.Rows, e.rowNames()
	symmetric, even = true, true
	for i, r := range rows {
		for j := range i {
			symmetric = symmetric && r.Cell(j+skip) == rows[j].Cell(i+skip)
		}
		even = even && r.Cell(i+skip) == rows[0].Cell(skip)
	}
	return symmetric, even
}

// hasMatrixValues tells whether three or more columns of numbers hold only 0 and 1; or are square and
// symmetric, with an even diagonal if they are only three; or are more than five, and start with two of fractions.
func (e *Edges) hasMatrixValues() bool {
	if !e.isOfNumbers() {
		return false
	}
	rows, skip := e.Rows, e.rowNames()
	binary := every(rows, func(r Row) bool {
		return r.Line == rows[0].Line && isPandasHeader(r) || !slices.ContainsFunc(r.Cells[skip:], func(cell string) bool {
			x, _ := text.Number(cell)
			return x != 0 && x != 1
		})
	})
	symmetric, even := e.likeness()
	return e.Width-skip > 2 && len(rows) > 2 && (binary || symmetric && (even || len(rows) > 3)) ||
		e.Width-skip > 5 && anyIn(rows, skip, text.IsFraction) && anyIn(rows, skip+1, text.IsFraction) && !e.HasHeader()
}
