// Package batch computes a study's items on all threads, in one process or in
// shards, saving each as it comes and skipping what is saved already. An item's
// values depend only on what it is known by, so any division of the work, and
// any order of growth, gives the same bytes.
package batch

import (
	"github.com/ergmsim/ergmsim/internal/store"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/plots"
)

// Field is a named run of numbers in an item. Saved values serve only a field that is the same in every part.
type Field = store.Field

// Scalars returns fields of one number each.
func Scalars(version int, names ...string) (fields []Field) {
	for _, name := range names {
		fields = append(fields, Field{Name: name, Version: version, Width: 1})
	}
	return fields
}

// Series is a list of like items, such as the graphs of one grid point.
type Series struct {
	// Name holds all that the items share. Two series may have the same.
	Name  string
	Items int
	// Axes, if set, make the items the points of their product, the last axis
	// fastest. Each is then known by its values on them, and not by its number.
	Axes    [][]float64
	Fields  []Field // with distinct names; series that are alike should share one slice
	Seconds float64 // a rough cost of an item on one core; only ratios need be right
	Bytes   float64 // the memory that computing an item takes
}

// Worker computes the missing fields of one item. Each thread has its own.
type Worker func(*Item) error

// Output is a table, a figure, or a figure and the table of what it shows.
type Output struct {
	Name   string // of its files, without their extensions
	Table  *table.Table
	Figure func() *plots.Figure
}

// Outcome is what a finished study gives.
type Outcome struct {
	Outputs   []Output
	Table     table.Table // the main results
	Summary   string      // in words, if the study has one
	Notes     []string    // for the user, apart from the results
	Disagrees bool
}

// Study is a sweep or a check.
type Study interface {
	Series() []Series
	FileNames() []string
	NewWorker(seed uint64) Worker
	// Finish takes the values of each series, in the order of Series.
	Finish(seed uint64, values []Values) (Outcome, error)
}
