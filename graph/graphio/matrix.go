package graphio

import (
	"fmt"
	"io"
	"strconv"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/label"
	"github.com/ergmsim/ergmsim/graph/internal/layout"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

func readMatrix(d *draft, file io.Reader) error {
	t, err := layout.Plain(file, d.options.table(), false)
	if err != nil {
		return err
	}
	return d.readRowsOf(t)
}

// readRowsOf reads an adjacency matrix. Until its shape is known, an edge joins a row to a column.
func (d *draft) readRowsOf(t *layout.Table) error {
	m, err := t.AsMatrix()
	if err != nil {
		return err
	}
	d.Reading, d.notes = tableReading(Matrix, m.Table), m.Notes
	var edges edgeStore
	var rowNames label.Index
	first, rows := 0, 0
	if m.RowNames {
		first = 1
	}
	columns := m.Columns
	s := m.Scan()
	for ; s.NextRow(); rows++ {
		if len(s.Cells) > first+columns || s.Width < first+columns {
			return m.Doubt(s.Line, "this row of the matrix has %s, and the first has %d", text.Counted(s.Width, "cell"), first+columns)
		}
		if m.RowNames {
			if err := rowNames.AddNew(label.Unguarded(s.Cell(0))); err != nil {
				return text.OnLine(s.Line, err)
			}
		}
		for column, cell := range s.Cells[first:] {
			if keep, err := d.options.isEntry(cell, s.Line, &d.Dropped); err != nil {
				return err
			} else if keep {
				edges.add(graph.Node(rows), graph.Node(column))
			}
		}
		if err := edges.check(rows+columns, rowNames.Bytes()); err != nil {
			return text.OnLine(s.Line, err)
		}
	}
	if s.Err != nil {
		return s.Err
	}
	if err := label.CheckSize(uint64(rows+columns), uint64(edges.len()), rowNames.Bytes()); err != nil {
		return err
	}
	if rows != columns && !d.TwoMode && m.RowNames && m.Names != nil && m.Rows[0].Cell(0) == m.Names[0] && !text.IsNumber(m.Names[0]) {
		return fmt.Errorf("the matrix has %s and %s, whose names start alike; it is cut off, or has totals that must be taken out", text.Counted(rows, "row"), text.Counted(columns, "column"))
	}
	d.TwoMode = d.TwoMode || rows != columns
	nodeOf, nodes, err := d.nameMatrix(&rowNames, m.Names, rows, columns)
	if err != nil {
		return err
	}
	for _, batch := range edges.batches() {
		for i, e := range batch {
			batch[i].V = nodeOf[e.V]
		}
	}
	m.Source.WarnIfUnended(&d.notes)
	d.build(nodes, edges.batches())
	return nil
}

// nameMatrix sets the labels, and returns the node of each column. Rows and columns without names are numbered from 0.
func (d *draft) nameMatrix(names *label.Index, columnNames []string, rows, columns int) (nodeOf []graph.Node, nodes int, err error) {
	named := names.Labels.Count() > 0
	if nodes = rows; d.TwoMode {
		nodes += columns
		d.notes.Add("the %d rows and the %d columns are two kinds of node", rows, columns)
	}
	for v := 0; v < rows && !named && d.TwoMode && err == nil; v++ {
		err = names.AddNew(strconv.AppendInt(nil, int64(v), 10))
	}
	for column := 0; column < columns && err == nil; column++ {
		v := graph.Node(nodes - columns + column)
		name := strconv.AppendInt(nil, int64(v), 10)
		if columnNames != nil {
			name = label.Unguarded([]byte(columnNames[column]))
		}
		switch row, found := names.Find(name); {
		case d.TwoMode:
			err = names.AddSecondKind(name)
		case !named:
			err = names.AddNew(name)
		case columnNames != nil && found:
			v = row
		case columnNames != nil && !layout.SameName(string(names.Labels.At(column)), string(name)):
			err = fmt.Errorf("the matrix is square, but no row is called %s, as a column is; give %s if rows and columns are two kinds of node, or else give them the same names", text.Show(name), text.Option("TwoMode", ""))
		}
		nodeOf = append(nodeOf, v)
	}
	d.Labels = Labels{label.Compact(names.Labels)}
	return nodeOf, nodes, err
}
