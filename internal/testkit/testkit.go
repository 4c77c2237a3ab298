// Package testkit holds what the tests of several packages share.
package testkit

import (
	"bytes"
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/ergmsim/ergmsim/graph"
)

// Row is one CSV record, by column name.
type Row map[string]string

// Float returns a cell as a number, and NaN if it holds none.
func (r Row) Float(column string) float64 {
	value, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

// ReadCSV returns the rows of a file that has a header and at least one row.
func ReadCSV(t testing.TB, path string) []Row {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for bytes.HasPrefix(data, []byte("#")) { // lines on the values' origin
		_, data, _ = bytes.Cut(data, []byte("\n"))
	}
	return ParseCSV(t, data)
}

// ParseCSV is ReadCSV for text in memory.
func ParseCSV(t testing.TB, data []byte) []Row {
	t.Helper()
	records, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil || len(records) < 2 {
		t.Fatalf("%d CSV records, error %v", len(records), err)
	}
	rows := make([]Row, len(records)-1)
	for i, record := range records[1:] {
		rows[i] = Row{}
		for k, name := range records[0] {
			rows[i][name] = record[k]
		}
	}
	return rows
}

// Close fails the test unless got is within the relative tolerance of want.
func Close(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if got != want && !(math.Abs(got-want) <= tolerance*math.Abs(want)) {
		t.Errorf("%s = %.17g, want %.17g (off by %.2g)", what, got, want, got/want-1)
	}
}

// Must returns the value, and panics on an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// NetworkPath returns the path of a real network, and skips the test if there are none.
func NetworkPath(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv("ERGMSIM_NETWORKS")
	if folder == "" {
		t.Skip("set ERGMSIM_NETWORKS to the folder of the real networks")
	}
	return filepath.Join(folder, name)
}

// FromPairs returns the graph whose edges are the ends, taken two at a time.
func FromPairs(nodes int, ends ...graph.Node) *graph.Graph {
	var edges []graph.Edge
	for pair := range slices.Chunk(ends, 2) {
		edges = append(edges, graph.Edge{U: pair[0], V: pair[1]})
	}
	g, _ := graph.FromEdges(nodes, 1, edges)
	return g
}

// Estimate is a value from a sample, with its standard error and the skewness of its distribution.
type Estimate struct{ Value, Stderr, Skew float64 }

// Ratio returns Σ numerator/Σ denominator over some independent parts, with the jackknife's error in closed form.
func Ratio(parts int, term func(part int) (numerator, denominator float64)) Estimate {
	var above, below, sum, squares, cubes float64
	for i := range parts {
		numerator, denominator := term(i)
		above, below = above+numerator, below+denominator
	}
	for i := range parts {
		numerator, denominator := term(i)
		pull := (numerator/above - denominator/below) / (1 - denominator/below)
		sum, squares, cubes = sum+pull, squares+pull*pull, cubes+pull*pull*pull
	}
	if above == 0 || squares == 0 {
		return Estimate{Value: above / below}
	}
	n := float64(parts)
	return Estimate{above / below, math.Abs(above/below) * math.Sqrt(max(squares-sum*sum/n, 0)*(n-1)/n), cubes / math.Pow(squares, 1.5)}
}
