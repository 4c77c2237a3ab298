package sweep

import (
	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/table"
)

// results is a sweep with its values.
type results struct {
	*Sweep
	values  []batch.Values
	sampled map[*sampled][]cell // point by point, place by place
	bound   map[*column]table.Column
}

func (s *Sweep) newResults(values []batch.Values) *results {
	return &results{s, values, map[*sampled][]cell{}, map[*column]table.Column{}}
}

// Label returns how plots name a column.
func (s *Sweep) Label(name string) string { return s.columns.byName[name].label }

// Known returns the main table before any work. Only the columns that need none may be read.
func (s *Sweep) Known() table.Table { return s.newResults(make([]batch.Values, 1)).table() }

func (r *results) column(c *column) table.Column {
	cells, known := r.bound[c]
	if !known {
		cells = c.cells(r)
		cells.Name, cells.Label = c.name, c.label
		if c.needs&(Energies|Degrees) == 0 {
			cells.Repeats = r.rowsPerPoint()
		}
		r.bound[c] = cells
	}
	return cells
}

func (r *results) table() table.Table {
	t := table.Table{Rows: r.Points() * r.rowsPerPoint()}
	for _, c := range r.columns.chosen {
		t.Columns = append(t.Columns, r.column(c))
	}
	return t
}
