// Package report lays out what measure, sample, score and fit find, as tables and figures.
package report

import (
	"slices"

	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/observable"
)

// Views is one result in two layouts.
type Views struct {
	Scripts table.Report // for CSV and JSON: every key and row
	People  table.Report // for the terminal: what matters, the answer first
}

// Record returns the views of a result that is one row.
func Record(columns ...table.Column) Views {
	report := table.Simple(table.Record(columns...))
	return Views{report, report}
}

// Reading returns the views with sections for scripts on how the inputs were read.
func (v Views) Reading(inputs ...table.Section) Views {
	v.Scripts.Parts = slices.Concat(v.Scripts.Parts, inputs)
	return v
}

// WithStandard returns the standard quantities of a graph, followed by the further ones.
func WithStandard(further []*observable.Observable) []*observable.Observable {
	return slices.Concat(observable.Standard, slices.DeleteFunc(slices.Clone(further), func(o *observable.Observable) bool { return slices.Contains(observable.Standard, o) }))
}

// Values returns a column for each quantity.
func Values(quantities []*observable.Observable, value func(row int, of *observable.Observable) float64) (columns []table.Column) {
	for _, quantity := range quantities {
		column := table.Floats(quantity.Name, func(row int) float64 { return value(row, quantity) })
		if quantity.Whole {
			column = table.Ints(quantity.Name, func(row int) int64 { return int64(value(row, quantity)) })
		}
		columns = append(columns, column)
	}
	return columns
}

// Measurement holds the quantities of one graph.
type Measurement map[*observable.Observable]float64

// Measure returns the quantities of g.
func Measure(g *observable.Graph, quantities []*observable.Observable) Measurement {
	m := Measurement{}
	for _, quantity := range quantities {
		m[quantity] = quantity.In(g)
	}
	return m
}

// Columns returns the given quantities, in their order.
func (m Measurement) Columns(quantities []*observable.Observable) []table.Column {
	return Values(quantities, func(_ int, of *observable.Observable) float64 { return m[of] })
}

// prefixed returns the columns with a prefix before their names.
func prefixed(prefix string, columns ...table.Column) []table.Column {
	columns = slices.Clone(columns)
	for i := range columns {
		columns[i].Name = prefix + columns[i].Name
	}
	return columns
}

// rowsOf returns the table of the given rows of t.
func rowsOf(t table.Table, rows []int) table.Table {
	return t.Through(len(rows), func(row int) int { return rows[row] })
}

// where returns the table of the rows of t that are kept.
func where(t table.Table, keep func(row int) bool) table.Table {
	var rows []int
	for row := range t.Rows {
		if keep(row) {
			rows = append(rows, row)
		}
	}
	return rowsOf(t, rows)
}

// stack returns the rows of tables that have the same columns and the same number of rows.
func stack(tables ...table.Table) table.Table {
	each := tables[0].Rows
	all := table.Table{Rows: len(tables) * each}
	for _, column := range tables[0].Columns {
		parts := make([]table.Column, len(tables))
		for i, t := range tables {
			parts[i], _ = t.Column(column.Name)
		}
		switch {
		case column.Float != nil:
			column.Float = func(row int) float64 { return parts[row/each].Float(row % each) }
		case column.Int != nil:
			column.Int = func(row int) int64 { return parts[row/each].Int(row % each) }
		default:
			column.Text = func(row int) string { return parts[row/each].Text(row % each) }
		}
		all.Columns = append(all.Columns, column)
	}
	return all
}

// beside returns t with further columns.
func beside(t table.Table, columns ...table.Column) table.Table {
	return table.Table{Rows: t.Rows, Columns: slices.Concat(t.Columns, columns)}
}
