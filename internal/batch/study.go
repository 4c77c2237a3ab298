// Package batch computes a study's items on all threads, in one process or in
// shards, saving each as it comes and skipping those already saved. An item's
// values depend on its place alone, so any division of the work gives the same bytes.
package batch

import (
	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/table"
)

// Series is a list of like items, such as the graphs of one grid point.
type Series struct {
	Items   int
	Width   int     // values in an item
	Seconds float64 // a rough cost of an item on one core; only ratios need be right
	Bytes   float64 // the memory that computing an item takes
}

// Worker computes one item into values. Each thread has its own.
type Worker func(series, item int, values []float64, threads budget.Threads) error

// Outcome is what a finished study gives.
type Outcome struct {
	Files     []output.File
	Table     table.Table // the main results
	Summary   string      // in words, if the study has one
	Disagrees bool
}

// Study is a sweep or a check.
type Study interface {
	Series() []Series
	FileNames() []string
	NewWorker(seed uint64) Worker
	// Finish takes the values of each series, item after item.
	Finish(seed uint64, values [][]float64) (Outcome, error)
}

// Seconds estimates the whole study's time on one core.
func Seconds(study Study) (total float64) {
	for _, s := range study.Series() {
		total += float64(s.Items) * s.Seconds
	}
	return total
}
