// Package chart draws the plots that a config asks for from a sweep's table.
package chart

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/plots"
)

const (
	// ErrorSuffix ends the name of the column that holds another's standard error.
	ErrorSuffix = "_stderr"
	// LeadingColumns is the number of columns, from gamma to C2, that begin every table of results.
	LeadingColumns = 8

	maxCurves = 100
)

// Axis is one axis of the grid. Rows run over the axes, the last fastest.
type Axis struct {
	Name  string // of its column
	Twin  string // a column that is a multiple of that, if any
	Size  int
	Moves []string // the columns that depend on it; nil for all
}

// freeAxis is an axis on which a plot shows several places.
type freeAxis struct {
	Axis
	offsets []int // of those places, in rows
}

// Chart is a plot that has been checked against a grid.
type Chart struct {
	plot    config.Plot
	columns []string // those that it shows
	axes    []Axis
	origin  int        // the row where every free axis has offset 0
	free    []freeAxis // in the grid's order
}

// New checks the plot against the table's columns. It reads only those of the axes.
func New(plot config.Plot, t table.Table, axes []Axis) (*Chart, error) {
	c := &Chart{plot: plot, axes: axes}
	for _, panel := range c.panels() {
		c.columns = append(append(c.columns, panel.X), panel.Y...)
		for _, limit := range panel.Limits {
			if limit.Column != "" {
				c.columns = append(c.columns, limit.Column)
			}
		}
	}
	if plot.Z != "" {
		c.columns = append(c.columns, plot.Z)
	}
	for _, name := range c.columns {
		if _, ok := t.Column(name); !ok {
			return nil, unknownColumn(name, t)
		}
	}
	if err := c.selectRows(t); err != nil {
		return nil, err
	}
	if plot.Z != "" {
		return c, c.checkHeatMap(t)
	}
	for _, panel := range c.panels() {
		if _, others := c.split(panel.X); float64(len(panel.Y))*size(others) > maxCurves {
			return nil, fmt.Errorf("it would have %.0f curves, and may have %d: fix an axis, as in where = { %s = ... }, or draw a heat map with z",
				float64(len(panel.Y))*size(others), maxCurves, cmp.Or(append(names(others), "T")...))
		}
	}
	return c, nil
}

func unknownColumn(name string, t table.Table) error {
	if _, isKnown := labels[name]; isKnown {
		return fmt.Errorf("this sweep has no column %q, which needs the key energy, nodes, mean_degree or graphs; %s", name, config.Suggest("", t.Names()))
	}
	return fmt.Errorf("unknown column %q; %s", name, config.Suggest(name, t.Names()))
}

func (c *Chart) panels() []config.Panel {
	if c.plot.Inset == nil {
		return []config.Panel{c.plot.Panel}
	}
	return []config.Panel{c.plot.Panel, *c.plot.Inset}
}

// selectRows fixes the axes that "where" names and those on which nothing shown depends.
func (c *Chart) selectRows(t table.Table) error {
	var known []string
	stride := t.Rows
	for _, axis := range c.axes {
		known, stride = append(known, axis.Name), stride/axis.Size
		column, _ := t.Column(axis.Name)
		wanted, fixed := c.plot.Where[axis.Name]
		shown := axis.Moves == nil || slices.ContainsFunc(c.columns, func(name string) bool { return slices.Contains(axis.Moves, name) })
		switch {
		case fixed:
			place, err := findPlace(column, stride, axis.Size, wanted)
			if err != nil {
				return err
			}
			c.origin += place * stride
		case shown && axis.Size > 1:
			free := freeAxis{axis, make([]int, axis.Size)}
			for place := range free.offsets {
				free.offsets[place] = place * stride
			}
			c.free = append(c.free, free)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.plot.Where)) {
		if !slices.Contains(known, name) {
			return fmt.Errorf("where.%s is not an axis of the grid; %s", name, config.Suggest(name, known))
		}
	}
	return nil
}

// Same tells whether a value of the grid is the one that a user typed.
func Same(value, typed float64) bool { return value == typed || math.Abs(value/typed-1) < 1e-9 }

func findPlace(column table.Column, stride, size int, wanted float64) (int, error) {
	nearest := column.Number(0)
	for place := range size {
		value := column.Number(place * stride)
		if Same(value, wanted) {
			return place, nil
		}
		if math.Abs(value-wanted) < math.Abs(nearest-wanted) {
			nearest = value
		}
	}
	return 0, fmt.Errorf("where.%s = %v is not on the grid; the nearest value is %v", column.Name, wanted, nearest)
}

// split returns the axis along which a column runs, and the other free ones. A
// column that is no axis, such as kappa, runs along the longest.
func (c *Chart) split(column string) (along freeAxis, others []freeAxis) {
	owns := func(a Axis) bool { return a.Name == column || a.Twin == column }
	i := slices.IndexFunc(c.free, func(a freeAxis) bool { return owns(a.Axis) })
	if len(c.free) > 0 && !slices.ContainsFunc(c.axes, owns) {
		longest := slices.MaxFunc(c.free, func(a, b freeAxis) int { return a.Size - b.Size })
		i = slices.Index(names(c.free), longest.Name)
	}
	if i < 0 {
		return freeAxis{offsets: []int{0}}, c.free
	}
	return c.free[i], slices.Delete(slices.Clone(c.free), i, i+1)
}

func names(axes []freeAxis) (list []string) {
	for _, a := range axes {
		list = append(list, a.Name)
	}
	return list
}

func size(axes []freeAxis) float64 {
	product := 1.0
	for _, a := range axes {
		product *= float64(a.Size)
	}
	return product
}

// row returns row i of the product of some free axes.
func (c *Chart) row(axes []freeAxis, i int) int {
	row := c.origin
	for _, a := range slices.Backward(axes) {
		row, i = row+a.offsets[i%a.Size], i/a.Size
	}
	return row
}

// Draw returns the figure, and the table of what it shows.
func (c *Chart) Draw(t table.Table) (*plots.Figure, table.Table) {
	figure := &plots.Figure{Title: c.plot.Title, InsetBox: c.plot.InsetBox}
	if c.plot.Z != "" {
		c.drawHeatMap(figure, t)
	} else {
		figure.Panel = c.drawLines(c.plot.Panel, t)
	}
	if c.plot.Inset != nil {
		figure.Inset = new(c.drawLines(*c.plot.Inset, t))
	}
	kept := slices.Concat(t.Names()[:LeadingColumns], c.columns, names(c.free), slices.Collect(maps.Keys(c.plot.Where)))
	for _, name := range c.columns {
		kept = append(kept, name+ErrorSuffix)
	}
	t.Columns = slices.DeleteFunc(slices.Clone(t.Columns), func(column table.Column) bool { return !slices.Contains(kept, column.Name) })
	return figure, t.Through(int(size(c.free)), func(i int) int { return c.row(c.free, i) })
}

// FileNames returns the names of a figure's files.
func FileNames(name string, formats []plots.Format) (files []string) {
	for _, format := range formats {
		files = append(files, name+"."+string(format))
	}
	return files
}

// Files returns a figure's files.
func Files(name string, figure *plots.Figure, formats []plots.Format) (files []output.File) {
	for i, path := range FileNames(name, formats) {
		files = append(files, output.File{Path: path, Write: func(w io.Writer) error { return figure.Write(w, formats[i]) }})
	}
	return files
}
