package study

import (
	"fmt"
	"sync"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/suggest"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/plots"
)

// Result holds the tables and figures of a run. Each is named as its file is, without the extension.
type Result struct {
	// Main is the table "results" of a sweep, and "check" of a check.
	Main Table
	// Seed is the one that the graphs were drawn with.
	Seed uint64
	// Summary gives a check's verdicts in words.
	Summary string
	// Disagrees tells that a row of a check disagrees with exact theory.
	Disagrees bool

	outputs []batch.Output
	formats []plots.Format
	threads budget.Threads
}

func newResult(o batch.Outcome, seed uint64, formats []plots.Format, threads budget.Threads) *Result {
	for i, out := range o.Outputs {
		if out.Figure != nil {
			o.Outputs[i].Figure = sync.OnceValue(out.Figure)
		}
	}
	return &Result{Table{o.Table}, seed, o.Summary, o.Disagrees, o.Outputs, formats, threads}
}

func hasTable(o batch.Output) bool  { return o.Table != nil }
func hasFigure(o batch.Output) bool { return o.Figure != nil }

func (r *Result) names(has func(batch.Output) bool) (names []string) {
	for _, o := range r.outputs {
		if has(o) {
			names = append(names, o.Name)
		}
	}
	return names
}

func (r *Result) find(what, name string, has func(batch.Output) bool) (batch.Output, error) {
	for _, o := range r.outputs {
		if o.Name == name && has(o) {
			return o, nil
		}
	}
	return batch.Output{}, fmt.Errorf("unknown %s %q; %s", what, name, suggest.Near(name, r.names(has)))
}

// Tables lists the names of the tables.
func (r *Result) Tables() []string { return r.names(hasTable) }

// Figures lists the names of the figures.
func (r *Result) Figures() []string { return r.names(hasFigure) }

// Table returns a table, such as "results", "graphs", or the data of a config's plot.
func (r *Result) Table(name string) (Table, error) {
	o, err := r.find("table", name, hasTable)
	if err != nil {
		return Table{}, err
	}
	return Table{*o.Table}, nil
}

// Figure returns a figure, which the caller may change before writing it.
func (r *Result) Figure(name string) (*plots.Figure, error) {
	o, err := r.find("figure", name, hasFigure)
	if err != nil {
		return nil, err
	}
	return o.Figure(), nil
}

// File has a Path, which is a bare name here, and a function Write(io.Writer) for its content.
type File = output.File

// Files returns the tables as CSV, and the figures in the config's formats.
func (r *Result) Files() (files []File) {
	for _, o := range r.outputs {
		if o.Table != nil {
			files = append(files, o.Table.File(o.Name+".csv", r.threads))
		}
		if o.Figure != nil && len(r.formats) > 0 {
			files = append(files, chart.Files(o.Name, o.Figure(), r.formats)...)
		}
	}
	return files
}

// Table is a number of Rows of named columns. Names lists them, and WriteCSV writes the table.
type Table struct{ table.Table }

func (t Table) column(name string) (table.Column, error) {
	c, ok := t.Column(name)
	if !ok {
		return c, fmt.Errorf("unknown column %q; %s", name, suggest.Near(name, t.Names()))
	}
	return c, nil
}

// Numbers returns a column of numbers. NaN means undefined.
func (t Table) Numbers(name string) ([]float64, error) {
	c, err := t.column(name)
	if err != nil {
		return nil, err
	}
	if c.Float == nil && c.Int == nil {
		return nil, fmt.Errorf("column %q holds no numbers: use Texts", name)
	}
	return t.Table.Numbers(name), nil
}

// Texts returns a column of text, such as a check's verdicts.
func (t Table) Texts(name string) ([]string, error) {
	c, err := t.column(name)
	if err != nil {
		return nil, err
	}
	if c.Text == nil {
		return nil, fmt.Errorf("column %q holds no text: use Numbers", name)
	}
	texts := make([]string, t.Rows)
	for row := range texts {
		texts[row] = c.Text(row)
	}
	return texts, nil
}
