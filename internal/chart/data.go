package chart

import (
	"cmp"
	"fmt"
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
	rows    []int
	columns map[string][]float64 // of the whole file
}

// numbers returns nil for a column that was not read.
func (c dataCurve) numbers(name string) []float64 {
	column := c.columns[name]
	if column == nil || len(column) == len(c.rows) {
		return column
	}
	values := make([]float64, len(c.rows))
	for i, row := range c.rows {
		values[i] = column[row]
	}
	return values
}

func errorColumn(d config.Data, y string) string { return cmp.Or(d.Error, y+ErrorSuffix) }

// readData returns a curve for each combination of the columns d.By, or else of the
// parameters that differ between rows with the same x.
func readData(d config.Data) ([]dataCurve, error) {
	s, err := openSheet(d.Path)
	if err != nil {
		return nil, err
	}
	wanted := slices.Concat(slices.Sorted(maps.Keys(d.Where)), []string{d.X}, d.Y)
	for _, y := range d.Y {
		if d.Error != "" || d.Mark != plots.Line && slices.Contains(s.names, y+ErrorSuffix) {
			wanted = append(wanted, errorColumn(d, y))
		}
	}
	by := d.By
	if by == nil {
		by = slices.DeleteFunc(slices.Clone(parameters), func(name string) bool { return !slices.Contains(s.names, name) || slices.Contains(wanted, name) })
	}
	columns, keys, err := s.read(wanted, by, d.Where)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.Path, err)
	}
	curves := []dataCurve{{rows: make([]int, len(columns[d.X])), columns: columns}}
	for row := range curves[0].rows {
		curves[0].rows[row] = row
	}
	for k, name := range by {
		if d.By == nil && !slices.ContainsFunc(curves, func(c dataCurve) bool { return c.differs(columns[d.X], keys[k]) }) {
			continue
		}
		if curves = splitCurves(curves, name, keys[k]); len(curves)*len(d.Y) > maxCurves {
			return nil, fmt.Errorf("%s would give more than %d curves: pick rows, as in where = { %s = ... }", d.Path, maxCurves, name)
		}
	}
	slices.SortFunc(curves, func(a, b dataCurve) int { return a.rows[0] - b.rows[0] })
	return curves, nil
}

// differs tells whether two of the curve's rows have the same x and different keys.
func (c dataCurve) differs(xs []float64, keys []string) bool {
	if !slices.ContainsFunc(c.rows, func(row int) bool { return keys[row] != keys[c.rows[0]] }) {
		return false
	}
	seen := map[float64]string{}
	for _, row := range c.rows {
		if earlier, ok := seen[xs[row]]; ok && earlier != keys[row] {
			return true
		}
		seen[xs[row]] = keys[row]
	}
	return false
}

// splitCurves parts the rows that differ in a column, but gives up after maxCurves+1.
func splitCurves(curves []dataCurve, name string, keys []string) (finer []dataCurve) {
	for _, c := range curves {
		known := map[string]int{}
		for _, row := range c.rows {
			if _, ok := known[keys[row]]; !ok {
				place := plots.Literal(keys[row])
				if value, err := strconv.ParseFloat(keys[row], 64); err == nil {
					place = Setting(name, value)
				}
				known[keys[row]], finer = len(finer), append(finer, dataCurve{place: append(slices.Clip(c.place), place), columns: c.columns})
			}
			part := &finer[known[keys[row]]]
			if part.rows = append(part.rows, row); len(finer) > maxCurves {
				return finer
			}
		}
	}
	return finer
}

// addData adds the panel's curves from files.
func (c *Chart) addData(panel *plots.Panel, spec config.Panel, s *selection) {
	if s.plot.Z != "" {
		s.palette.style("") // the first colour is one of the map's
	}
	for _, d := range spec.Data {
		panel.Y = s.labelled(panel.Y, d.Y...)
		for _, curve := range c.data[d.Key] {
			for _, y := range d.Y {
				parts := []string{cmp.Or(d.Label, plots.Literal(strings.TrimSuffix(filepath.Base(d.Path), filepath.Ext(d.Path))))}
				if len(d.Y) > 1 {
					parts = append(parts, s.label(y))
				}
				name := strings.Join(append(parts, curve.place...), ", ")
				series := plots.Series{
					Label: name, Mark: d.Mark, Style: completed(d.Style, s.palette.style(name)), Hollow: d.Hollow,
					X: curve.numbers(d.X), Y: curve.numbers(y),
				}
				panel.Series = append(panel.Series, withErrors(series, curve.numbers(errorColumn(d, y)))...)
			}
		}
	}
}
