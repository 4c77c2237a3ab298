package chart

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/plots"
)

// parameters tell apart the curves of another run. Those that may follow from others come last.
var parameters = []string{"gamma", "Tc", "mean_degree", "T", "nodes", "mu", "degree", "energy_fraction", "energy"}

// dataCurve is the rows of a file that share a place.
type dataCurve struct {
	place   []string
	columns map[string][]float64
}

// dataRows holds the columns that a config.Data uses. Those that split it into
// curves may be text, so they hold numbers that stand for their cells.
type dataRows struct {
	numbers map[string][]float64
	keys    []*keyColumn
}

type keyColumn struct {
	name  string
	index int
	cells []string
	known map[string]int
	rows  []int
}

func (k *keyColumn) add(cell string) {
	id, ok := k.known[cell]
	if !ok {
		id, cell = len(k.cells), strings.Clone(cell)
		k.known[cell], k.cells = id, append(k.cells, cell)
	}
	k.rows = append(k.rows, id)
}

func (k *keyColumn) setting(row int) string {
	cell := strings.TrimSpace(k.cells[k.rows[row]])
	if value, err := strconv.ParseFloat(cell, 64); err == nil {
		return Setting(k.name, value)
	}
	return plots.Literal(cell)
}

func errorColumn(d config.Data, y string) string { return cmp.Or(d.Error, y+ErrorSuffix) }

// readData returns the curves of a file.
func readData(d config.Data) ([]dataCurve, error) {
	s, err := openSheet(d.Path)
	if err != nil {
		return nil, err
	}
	rows, err := readRows(s, d)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.Path, err)
	}
	return rows.split(d)
}

func readRows(s *sheet, d config.Data) (*dataRows, error) {
	conditions := slices.Sorted(maps.Keys(d.Where))
	wanted := slices.Concat(conditions, []string{d.X}, d.Y)
	for _, y := range d.Y {
		if d.Error != "" || d.Mark != plots.Line && slices.Contains(s.names, y+ErrorSuffix) {
			wanted = append(wanted, errorColumn(d, y))
		}
	}
	by := d.By
	if by == nil {
		by = slices.DeleteFunc(slices.Clone(parameters), func(name string) bool { return !slices.Contains(s.names, name) || slices.Contains(wanted, name) })
	}
	rows := &dataRows{numbers: map[string][]float64{}}
	var indices []int
	for i, name := range slices.Concat(wanted, by) {
		index, err := s.find(name)
		if err != nil {
			return nil, err
		}
		if i < len(wanted) {
			indices = append(indices, index)
		} else {
			rows.keys = append(rows.keys, &keyColumn{name: name, index: index, known: map[string]int{}})
		}
	}
	columns, values := make([][]float64, len(wanted)), make([]float64, len(wanted))
	for i := range columns {
		columns[i] = make([]float64, 0, s.lines)
	}
	for {
		record, err := s.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		kept := true
		for i, index := range indices {
			var ok bool
			if values[i], ok = s.number(record[index]); !ok {
				line, _ := s.FieldPos(index)
				return nil, fmt.Errorf("line %d: %.40q in the column %q is not a number, such as 0.25 or 1e-3", line, record[index], wanted[i])
			}
			kept = kept && (i >= len(conditions) || Same(values[i], d.Where[wanted[i]]))
		}
		if !kept {
			continue
		}
		for i, value := range values {
			columns[i] = append(columns[i], value)
		}
		for _, key := range rows.keys {
			key.add(record[key.index])
		}
	}
	if len(columns[0]) == 0 && len(conditions) > 0 {
		return nil, errors.New("no row has the values that where asks for")
	} else if len(columns[0]) == 0 {
		return nil, errors.New("it has no rows")
	}
	for i, name := range wanted {
		rows.numbers[name] = columns[i]
	}
	return rows, nil
}

// split makes a curve of each combination of the columns d.By, or else of the
// parameters that differ between rows with the same x.
func (r *dataRows) split(d config.Data) ([]dataCurve, error) {
	xs := r.numbers[d.X]
	curveOf, curves := make([]int, len(xs)), []dataCurve{{}}
	for _, key := range r.keys {
		if d.By == nil && !key.differsAt(xs, curveOf) {
			continue
		}
		var finer []dataCurve
		known := map[[2]int]int{}
		for row, curve := range curveOf {
			pair := [2]int{curve, key.rows[row]}
			if _, ok := known[pair]; !ok {
				known[pair], finer = len(finer), append(finer, dataCurve{place: append(slices.Clone(curves[curve].place), key.setting(row))})
			}
			if curveOf[row] = known[pair]; len(finer)*len(d.Y) > maxCurves {
				return nil, fmt.Errorf("%s would give more than %d curves: pick rows, as in where = { %s = ... }", d.Path, maxCurves, key.name)
			}
		}
		curves = finer
	}
	if len(curves) == 1 {
		return []dataCurve{{curves[0].place, r.numbers}}, nil
	}
	for i := range curves {
		curves[i].columns = map[string][]float64{}
	}
	for name, values := range r.numbers {
		parts := make([][]float64, len(curves))
		for row, curve := range curveOf {
			parts[curve] = append(parts[curve], values[row])
		}
		for i, part := range parts {
			curves[i].columns[name] = part
		}
	}
	return curves, nil
}

// differsAt tells whether two rows of one curve have the same x and different keys.
func (k *keyColumn) differsAt(xs []float64, curveOf []int) bool {
	if len(k.cells) == 1 {
		return false
	}
	seen := map[[2]float64]int{}
	for row, id := range k.rows {
		place := [2]float64{xs[row], float64(curveOf[row])}
		if earlier, ok := seen[place]; ok && earlier != id {
			return true
		}
		seen[place] = id
	}
	return false
}

// addData adds the panel's curves from files.
func (c *Chart) addData(panel *plots.Panel, spec config.Panel, s *selection) {
	if s.plot.Z != "" {
		s.palette.style("") // the first colour is one of the map's
	}
	for _, d := range spec.Data {
		panel.Y = labelled(panel.Y, s.table, d.Y...)
		for _, curve := range c.data[d.Key] {
			for _, y := range d.Y {
				parts := []string{cmp.Or(d.Label, plots.Literal(strings.TrimSuffix(filepath.Base(d.Path), filepath.Ext(d.Path))))}
				if column := s.column(y); len(d.Y) > 1 {
					parts = append(parts, cmp.Or(column.Label, Label(y)))
				}
				name := strings.Join(append(parts, curve.place...), ", ")
				series := plots.Series{
					Label: name, Mark: d.Mark, Style: completed(d.Style, s.palette.style(name)), Hollow: d.Hollow,
					X: curve.columns[d.X], Y: curve.columns[y],
				}
				panel.Series = append(panel.Series, withErrors(series, curve.columns[errorColumn(d, y)])...)
			}
		}
	}
}
