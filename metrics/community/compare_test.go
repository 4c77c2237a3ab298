package community

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/internal/testkit"
)

func TestCompareAgainstScikitLearn(t *testing.T) {
	labels := map[string]func(v int) int{
		"one":     func(int) int { return 0 },
		"each":    func(v int) int { return v },
		"first":   func(v int) int { return min(v, 1) },
		"mod2":    func(v int) int { return v % 2 },
		"mod7":    func(v int) int { return v % 7 },
		"by3":     func(v int) int { return v / 3 },
		"by1000":  func(v int) int { return v / 1000 },
		"root":    func(v int) int { return int(math.Sqrt(float64(v))) },
		"squares": func(v int) int { return v % 101 * (v % 101) % 101 },
	}
	for _, row := range testkit.ReadCSV(t, "testdata/comparisons.csv") {
		nodes := int(row.Float("nodes"))
		got := testkit.Must(Compare(nodes, partitionBy(nodes, labels[row["first"]]), partitionBy(nodes, labels[row["second"]]), 0))
		if !near(got.NMI, row.Float("nmi"), 1e-10, 1) || !near(got.AMI, row.Float("ami"), 1e-10, 1) || !near(got.ARI, row.Float("ari"), 1e-10, 1) {
			t.Errorf("%+v, want %v", got, row)
		}
	}
}

// Each partition splits off one node, and chance picks the same one in 1 of n cases.
func TestCompareKeepsItsDigitsNearOneCommunity(t *testing.T) {
	const n = 500_000
	without := func(u int) [][]graph.Node { return partitionBy(n, func(v int) int { return oneIf(v == u) }) }
	if got := testkit.Must(Compare(n, without(0), without(1), 0)); !near(got.AMI, -1.0/(n-1), 1e-15, 1) || !near(got.ARI, -1.0/(n-1), 1e-10, 1) {
		t.Errorf("%+v, want %v for both adjusted measures", got, -1.0/(n-1))
	}
}

func TestCompareTakesTheSharedNodes(t *testing.T) {
	want := testkit.Must(Compare(5, [][]graph.Node{{0, 1, 2}, {3, 4}}, [][]graph.Node{{0, 1}, {2, 3, 4}}, 1))
	want.OnlyListed, want.OnlyReference = 2, 1
	if got := testkit.Must(Compare(9, [][]graph.Node{{5}, {2, 0, 1, 2, 6}, {}, {3, 4}}, [][]graph.Node{{0, 1, 0}, {2, 3, 4, 7}}, 3)); got != want {
		t.Errorf("%+v, want %+v", got, want)
	}
}

func TestCompareSaysWhyThereIsNoAnswer(t *testing.T) {
	var overlap *OverlapError
	if _, err := Compare(3, [][]graph.Node{{0, 1, 2}}, [][]graph.Node{{0}, {1}, {2, 1}}, 0); !errors.As(err, &overlap) || *overlap != (OverlapError{1, [2]int{1, 2}, true}) {
		t.Errorf("error %v", err)
	}
	for want, reference := range map[string][][]graph.Node{"no node in common": {{2}}, "holds node 3": {{3}}} {
		if _, err := Compare(3, [][]graph.Node{{0, 1}}, reference, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}
