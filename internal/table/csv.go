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

// formatCSV appends the rows. Numbers need no quotes, and grids repeat most of them, so each column keeps its last text.
func (t Table) formatCSV(buffer *bytes.Buffer, from, to int) {
	cells := make([]struct {
		text  []byte
		value float64
		until int // the row at which the cell may change
	}, len(t.Columns))
	var quoted bytes.Buffer
	quoter := csv.NewWriter(&quoted)
	for row := from; row < to; row++ {
		line := buffer.AvailableBuffer()
		for k := range t.Columns {
			c, cell := &t.Columns[k], &cells[k]
			if row >= cell.until {
				switch cell.until = row + 1; {
				case c.Int != nil:
					cell.text = strconv.AppendInt(cell.text[:0], c.Int(row), 10)
				case c.Text != nil:
					quoted.Reset()
					_ = quoter.WriteAll([][]string{{graphio.SpreadsheetText(c.Text(row))}}) // a bytes.Buffer takes everything
					cell.text = append(cell.text[:0], quoted.Bytes()[:quoted.Len()-1]...)
				default:
					if value := c.Float(row); row == from || value != cell.value {
						cell.text, cell.value = appendFloat(cell.text[:0], value), value
					}
				}
				if c.Repeats > 1 {
					cell.until = row - row%c.Repeats + c.Repeats
				}
			}
			line = append(append(line, cell.text...), ',')
		}
		buffer.Write(append(line[:max(len(line)-1, 0)], '\n'))
	}
}
