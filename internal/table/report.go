package table

import (
	"bufio"
	"fmt"
	"io"

	"github.com/ergmsim/ergmsim/budget"
)

// Shape is how a section's rows are laid out.
type Shape int

// The shapes, with their forms in JSON.
const (
	Single Shape = iota // one row: an object
	List                // a list of objects
	Keyed               // an object of objects, keyed by the first column
)

// Section is one part of a report.
type Section struct {
	Name  string
	Shape Shape
	Table Table
	Parts []Section // after the columns of a Single; or the items of a List

	// These concern the terminal alone.
	Hidden bool   // the section is for scripts
	Shown  int    // the most rows; 0 for thirty
	Rest   string // where the other rows are
}

// Report is what a command prints.
type Report struct {
	Section          // without a name
	Flat    Table    // what stands for it in CSV, which has no sections
	Lead    []string // sentences that come first on a terminal
}

// Simple returns the report of a table of one row.
func Simple(record Table) Report { return Report{Section: Section{Table: record}, Flat: record} }

// Rows returns the report of a table of any length.
func Rows(t Table) Report { return Report{Section: Section{Shape: List, Table: t}, Flat: t} }

// Format is a way to print a report. It is a flag's value.
type Format string

// The formats.
const (
	Text Format = "table"
	CSV  Format = "csv"
	JSON Format = "json"
)

// Set takes the name of a format.
func (f *Format) Set(name string) error {
	if *f = Format(name); *f != Text && *f != CSV && *f != JSON {
		return fmt.Errorf("it must be %s, %s or %s", Text, CSV, JSON)
	}
	return nil
}

func (f *Format) String() string { return string(*f) }

// Type lists the formats, for help.
func (f *Format) Type() string { return "table|csv|json" }

// Write prints the report.
func (r Report) Write(w io.Writer, format Format, threads budget.Threads) error {
	if format == CSV {
		return r.Flat.WriteCSV(w, threads)
	}
	out := printer{bufio.NewWriterSize(w, 1<<16)}
	if format == JSON {
		out.json(r.Section, "\n")
		out.put("\n")
	} else {
		for _, line := range r.Lead {
			out.put(Wrap(line, 0), "\n")
		}
		out.text(r.Section, "")
	}
	return out.Flush()
}

// printer leaves errors to Flush.
type printer struct{ *bufio.Writer }

func (p printer) put(texts ...string) {
	for _, text := range texts {
		_, _ = p.WriteString(text)
	}
}
