// Package chart draws the plots that a config asks for from a sweep's table.
package chart

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/suggest"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/plots"
)

const (
	// ErrorSuffix ends the name of the column that holds another's standard error.
	ErrorSuffix = "_stderr"
	// LeadingColumns is the number of columns, from gamma to C2, that begin every table of results.
	LeadingColumns = 8
)

// Axis is one axis of the grid. Rows run over the axes, the last fastest.
type Axis struct {
	Name  string // of its column
	Twin  string // a column that is a multiple of that, if any
	Size  int
	Moves []string // the columns that depend on it; nil for all
}

func (a Axis) owns(column string) bool { return a.Name == column || a.Twin == column }

func (a Axis) moves(column string) bool {
	return a.Moves == nil || a.owns(column) || slices.Contains(a.Moves, column)
}

// Theory returns the columns that need no graphs, with a row for each value: the
// grid's row, with that value on the named axis. Values rise, lie within the
// axis's range, and are whole if its column holds counts.
type Theory func(row int, axis string, values []float64) (table.Table, error)

// Chart is a plot that has been checked against a grid.
type Chart struct {
	// Theory, if set, makes curves smooth where the grid is coarse. Columns that
	// it does not give are samples, and drawn as points.
	Theory Theory

	plot config.Plot
	axes []Axis
	data map[string][]dataCurve // by the key of their config.Data
}

// New reads the plot's files, and checks it against the table's columns. It reads only those of the axes, and
// the known ones, which need no work either. What depends on others is checked by Draw.
func New(plot config.Plot, t table.Table, axes []Axis, known ...string) (*Chart, error) {
	for _, name := range plot.Columns() {
		if column, ok := t.Column(name); !ok {
			return nil, fmt.Errorf("unknown column %q; %s", name, suggest.Near(name, t.Names()))
		} else if column.Text != nil {
			return nil, fmt.Errorf("the column %q holds no numbers", name)
		}
	}
	c := &Chart{plot: plot, axes: axes, data: map[string][]dataCurve{}}
	for _, frame := range plot.Frames() {
		for _, d := range frame.Data {
			curves, err := readData(d)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", strings.TrimPrefix(d.Key, plot.Key+"."), err)
			}
			c.data[d.Key] = curves
		}
	}
	readable := func(name string) bool {
		return slices.Contains(known, name) || slices.ContainsFunc(axes, func(a Axis) bool { return a.owns(name) })
	}
	sketch := plot.Figure()
	for i, part := range plot.Parts() {
		s, err := choose(part, t, axes, readable)
		if err != nil && plot.Panels != nil {
			return nil, fmt.Errorf("panel[%d]: %w", i+1, err)
		} else if err != nil {
			return nil, err
		}
		panelOf(sketch, i).Series = s.legend()
	}
	if plot.Page.Width+plot.Page.Height > 0 { // what leaves no room in empty panels leaves none in full ones
		if _, err := sketch.Draw(); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func panelOf(figure *plots.Figure, i int) *plots.Figure {
	if figure.Panels != nil {
		return &figure.Panels[i]
	}
	return figure
}

// Draw returns the figure, and the table of what it shows. If the results rule
// the plot out, as when no row has a value that "where" asks for, the figure says why.
func (c *Chart) Draw(t table.Table) (*plots.Figure, table.Table) {
	figure, columns := c.plot.Figure(), c.plot.Columns()
	var rows []int
	var colours palette
	for i, part := range c.plot.Parts() {
		target := panelOf(figure, i)
		s, err := choose(part, t, c.axes, func(string) bool { return true })
		if err != nil {
			target.Title = plots.Literal(err.Error())
			continue
		}
		s.palette = &colours
		c.drawPart(target, s)
		columns, rows = append(columns, names(s.free)...), append(rows, s.rows()...)
	}
	slices.Sort(rows)
	return figure, excerpt(t, columns, slices.Compact(rows))
}

func (c *Chart) drawPart(figure *plots.Figure, s *selection) {
	if s.plot.Z != "" {
		s.drawHeatMap(figure)
	} else {
		figure.Panel = s.drawLines(s.plot.Panel, c.Theory)
	}
	c.addData(&figure.Panel, s.plot.Panel, s)
	if s.plot.Inset != nil {
		figure.Inset = new(s.drawLines(*s.plot.Inset, c.Theory))
		c.addData(figure.Inset, *s.plot.Inset, s)
	}
	explainHollow(figure)
}

// excerpt returns some rows of the leading columns, the named ones and their errors.
func excerpt(t table.Table, columns []string, rows []int) table.Table {
	kept := slices.Concat(t.Names()[:min(LeadingColumns, len(t.Columns))], columns)
	for _, name := range columns {
		kept = append(kept, name+ErrorSuffix)
	}
	t.Columns = slices.DeleteFunc(slices.Clone(t.Columns), func(column table.Column) bool { return !slices.Contains(kept, column.Name) })
	return through(t, rows)
}

func through(t table.Table, rows []int) table.Table {
	return t.Through(len(rows), func(i int) int { return rows[i] })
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
	drawn := sync.OnceValues(figure.Draw)
	for i, path := range FileNames(name, formats) {
		files = append(files, output.File{Path: path, Write: func(w io.Writer) error {
			drawing, err := drawn()
			if err != nil {
				return err
			}
			return drawing.Write(w, formats[i])
		}})
	}
	return files
}
