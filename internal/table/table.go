// Package table holds results as named columns, and writes them as CSV, JSON
// or aligned text. Numbers round-trip in the first two, and NaN is written as "undefined" in
// each format's way.
package table

import (
	"math"
	"slices"
	"strconv"
)

// Column computes its cells on demand. Exactly one of its functions is set, and
// must be safe for concurrent use.
type Column struct {
	Name     string
	Label    string // how a plot names it, in the markup of package plots; "" for its name
	Digits   int    // that matter on a terminal; 0 for six
	Repeats  int    // if above 1, the rows come in runs of so many with one cell
	Optional bool   // an empty text is undefined, as NaN is
	Float    func(row int) float64
	Int      func(row int) int64
	Text     func(row int) string
}

// Table is a number of rows of some columns.
type Table struct {
	Rows    int
	Columns []Column
}

// Floats returns a column of real numbers.
func Floats(name string, cell func(row int) float64) Column { return Column{Name: name, Float: cell} }

// Ints returns a column of counts.
func Ints(name string, cell func(row int) int64) Column { return Column{Name: name, Int: cell} }

// Texts returns a column of text.
func Texts(name string, cell func(row int) string) Column { return Column{Name: name, Text: cell} }

// Float returns a column that holds one real number.
func Float(name string, value float64) Column {
	return Floats(name, func(int) float64 { return value })
}

// Int returns a column that holds one count.
func Int(name string, value int64) Column { return Ints(name, func(int) int64 { return value }) }

// Word returns a column that holds one text.
func Word(name, text string) Column { return Texts(name, func(int) string { return text }) }

// Record returns a table of one row.
func Record(columns ...Column) Table { return Table{1, columns} }

// Number returns a cell of a column of real numbers or counts.
func (c Column) Number(row int) float64 {
	if c.Int != nil {
		return float64(c.Int(row))
	}
	return c.Float(row)
}

// Through returns the column whose row i is row source(i) of c.
func (c Column) Through(source func(row int) int) Column {
	mapped := c
	mapped.Repeats = 0
	switch {
	case c.Float != nil:
		mapped.Float = func(row int) float64 { return c.Float(source(row)) }
	case c.Int != nil:
		mapped.Int = func(row int) int64 { return c.Int(source(row)) }
	default:
		mapped.Text = func(row int) string { return c.Text(source(row)) }
	}
	return mapped
}

// Labelled returns the column with that label.
func (c Column) Labelled(label string) Column {
	c.Label = label
	return c
}

// Rounded returns the column with that many digits on a terminal.
func (c Column) Rounded(digits int) Column {
	c.Digits = digits
	return c
}

// Through returns the table of the given length whose row i is row source(i) of t.
func (t Table) Through(rows int, source func(row int) int) Table {
	mapped := Table{Rows: rows}
	for _, c := range t.Columns {
		mapped.Columns = append(mapped.Columns, c.Through(source))
	}
	return mapped
}

// Column returns the column of that name, if there is one.
func (t Table) Column(name string) (Column, bool) {
	if i := slices.Index(t.Names(), name); i >= 0 {
		return t.Columns[i], true
	}
	return Column{}, false
}

// Numbers returns the cells of the named column, or nil if there is none.
func (t Table) Numbers(name string) []float64 {
	column, ok := t.Column(name)
	if !ok {
		return nil
	}
	values := make([]float64, t.Rows)
	for row := range values {
		values[row] = column.Number(row)
	}
	return values
}

// Pick returns the named columns, which must exist, in that order.
func (t Table) Pick(names ...string) Table {
	picked := Table{Rows: t.Rows}
	for _, name := range names {
		picked.Columns = append(picked.Columns, t.Columns[slices.Index(t.Names(), name)])
	}
	return picked
}

// Names returns the names of the columns.
func (t Table) Names() []string {
	names := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		names[i] = c.Name
	}
	return names
}

// FormatFloat returns the shortest text that reads back as x, and "" for NaN.
func FormatFloat(x float64) string { return string(appendFloat(make([]byte, 0, 32), x)) }

func appendFloat(text []byte, x float64) []byte {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return text
	case math.IsInf(x, 1):
		return append(text, "inf"...)
	case math.IsInf(x, -1):
		return append(text, "-inf"...)
	case size == 0:
		return append(text, '0')
	case size >= 1e-4 && size < 1e15:
		return strconv.AppendFloat(text, x, 'f', -1, 64)
	}
	return strconv.AppendFloat(text, x, 'e', -1, 64)
}
