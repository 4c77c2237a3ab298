package table

import (
	"bytes"
	"encoding/csv"
	"io"
	"strconv"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/output"
)

// chunkRows is how many rows one thread formats at a time.
const chunkRows = 1024

// WriteCSV writes the header and the rows. A spreadsheet takes no text cell for a formula.
func (t Table) WriteCSV(w io.Writer, threads budget.Threads) error {
	if err := csv.NewWriter(w).WriteAll([][]string{t.Names()}); err != nil {
		return err
	}
	chunks := make([]bytes.Buffer, 4*threads.Count())
	for first := 0; first < t.Rows; first += len(chunks) * chunkRows {
		threads.Each(len(chunks), func(_, i int) {
			t.formatCSV(&chunks[i], first+i*chunkRows, min(first+(i+1)*chunkRows, t.Rows))
		})
		for i := range chunks {
			if _, err := chunks[i].WriteTo(w); err != nil {
				return err
			}
		}
	}
	return nil
}

// File returns the CSV file of the table.
func (t Table) File(path string, threads budget.Threads) output.File {
	return output.File{Path: path, Write: func(w io.Writer) error { return t.WriteCSV(w, threads) }}
}

func (t Table) formatCSV(buffer *bytes.Buffer, from, to int) {
	buffer.Grow(max(to-from, 0) * 16 * len(t.Columns))
	w := csv.NewWriter(buffer)
	cells, above := make([]string, len(t.Columns)), make([]float64, len(t.Columns))
	for row := from; row < to; row++ {
		for k, c := range t.Columns {
			switch {
			case c.Int != nil:
				cells[k] = strconv.FormatInt(c.Int(row), 10)
			case c.Text != nil:
				cells[k] = graphio.SpreadsheetText(c.Text(row))
			default:
				if value := c.Float(row); row == from || value != above[k] { // grids repeat most cells
					cells[k], above[k] = FormatFloat(value), value
				}
			}
		}
		_ = w.Write(cells) // a bytes.Buffer takes everything
	}
	w.Flush()
}
