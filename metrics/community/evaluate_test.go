package community

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/internal/testkit"
)

func TestSmallCases(t *testing.T) {
	nan := math.NaN()
	bridged := testkit.FromPairs(6, 0, 1, 1, 2, 0, 2, 3, 4, 4, 5, 3, 5, 2, 3)
	for _, c := range []struct {
		name        string
		g           *graph.Graph
		communities [][]graph.Node
		each        map[Score][]float64
		partition   map[Score]float64
	}{
		{"the ends and middle of a path", grid(3, 1), [][]graph.Node{{0, 2}, {1}},
			map[Score][]float64{AvgDistance: {nan, nan}, Conductance: {1, 1}, InternalEdgeDensity: {0, nan}}, nil},
		{"two triangles and a bridge", bridged, [][]graph.Node{{0, 1, 2}, {3, 4, 5}}, nil,
			map[Score]float64{NewmanGirvanModularity: 5.0 / 14, ZModularity: 5.0 / 7, LinkModularity: 41.0 / 56}},
		{"an empty community", bridged, [][]graph.Node{{0, 1, 2}, {}, {3, 4, 5}},
			map[Score][]float64{
				Size: {3, 0, 3}, HubDominance: {1, nan, 1}, MaxODF: {1.0 / 3, nan, 1.0 / 3}, AvgTransitivity: {1, nan, 1},
				FractionOverMedianDegree: {0, nan, 0}, AvgDistance: {1, nan, 1},
			},
			map[Score]float64{NewmanGirvanModularity: 5.0 / 14, ModularityDensity: 10.0 / 3, LinkModularity: 41.0 / 56}},
		{"the whole graph", bridged, allInOne(bridged),
			map[Score][]float64{CutRatio: {nan}, NormalizedCut: {nan}, Conductance: {0}, Significance: {0}, AvgDistance: {1.8}},
			map[Score]float64{NewmanGirvanModularity: 0, ZModularity: nan, Surprise: 0, AsymptoticSurprise: 0}},
		{"no communities", bridged, nil, map[Score][]float64{Size: {}},
			map[Score]float64{NewmanGirvanModularity: 0, ZModularity: nan, Surprise: 0, LinkModularity: 0}},
		{"no edges", testkit.FromPairs(3), [][]graph.Node{{0, 1}},
			map[Score][]float64{ScaledDensity: {nan}, AvgODF: {nan}, Significance: {0}},
			map[Score]float64{NewmanGirvanModularity: nan, ErdosRenyiModularity: nan, Surprise: 0, AsymptoticSurprise: nan, LinkModularity: nan}},
		{"no nodes", new(graph.Graph), [][]graph.Node{{}}, map[Score][]float64{Size: {0}},
			map[Score]float64{NewmanGirvanModularity: nan, Surprise: nan, Significance: 0}},
	} {
		got := testkit.Must(Evaluate(c.g, c.communities, Options{}))
		same := func(a, b float64) bool { return near(a, b, 1e-12, 0) }
		for score, want := range c.each {
			if !slices.EqualFunc(got.Community[score], want, same) {
				t.Errorf("%s: %s = %v, want %v", c.name, score, got.Community[score], want)
			}
		}
		for score, want := range c.partition {
			if !same(got.Partition[score], want) {
				t.Errorf("%s: %s = %v, want %v", c.name, score, got.Partition[score], want)
			}
		}
	}
}

// With one leaf split off, q and P are both close to 1, and Q = −1/(2m²).
func TestModularityOfANearlyWholeGraph(t *testing.T) {
	const m = 200_000
	g := grid(m+1, 1)
	nodes := allInOne(g)[0]
	got := testkit.Must(Evaluate(g, [][]graph.Node{nodes[:1], nodes[1:]}, Options{})).Partition
	q, across := -1/(2.0*m*m), (2.0*m-1)/(2*m*m)
	if want := q / math.Sqrt(across*(1-across)); !near(got[NewmanGirvanModularity], q, 1e-9, 0) || !near(got[ZModularity], want, 1e-9, 0) {
		t.Errorf("modularity %v and z %v, want %v and %v", got[NewmanGirvanModularity], got[ZModularity], q, want)
	}
}

func TestEachScoreAloneHasTheSameValue(t *testing.T) {
	g, communities := planted(seeded(1), 5, 20, 500, 0.3)
	all := testkit.Must(Evaluate(g, communities, Options{}))
	if len(Scores()) != 26 || len(all.Community) != 19 || len(all.Partition) != 8 {
		t.Fatalf("%d scores, %d of a community and %d of the partition", len(Scores()), len(all.Community), len(all.Partition))
	}
	for _, score := range Scores() {
		want := Result{}
		if score.OfCommunity() {
			want.Community = map[Score][]float64{score: all.Community[score]}
		}
		if score.OfPartition() {
			want.Partition = map[Score]float64{score: all.Partition[score]}
		}
		if got := testkit.Must(Evaluate(g, communities, Options{Scores: []Score{score, score}})); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%v, want %v", got, want)
		}
	}
}

func TestThreadsChangeNothingAndProgressEnds(t *testing.T) {
	g, communities := planted(seeded(2), 300, 30, 60_000, 0.3)
	giant := slices.Concat(communities[:50]...)
	for name, cover := range map[string][][]graph.Node{
		"disjoint":    slices.Concat(communities[50:200], [][]graph.Node{giant}, communities[200:]),
		"overlapping": append(communities, giant),
	} {
		want := fmt.Sprint(testkit.Must(Evaluate(g, cover, Options{Threads: 1})))
		for _, threads := range []budget.Threads{2, 7} {
			var calls, last, end int64
			got := testkit.Must(Evaluate(g, cover, Options{Threads: threads, Progress: func(done, total int64) {
				if done <= last || done > total {
					t.Errorf("%s: progress went from %d to %d of %d", name, last, done, total)
				}
				calls, last, end = calls+1, done, total
			}}))
			if fmt.Sprint(got) != want {
				t.Errorf("%s: %d threads change the result", name, threads)
			}
			if calls < 8 || last != end {
				t.Errorf("%s: %d calls ended at %d of %d", name, calls, last, end)
			}
		}
	}
}

func TestOverlapAndPurity(t *testing.T) {
	// Two triangles share node 2; 5 hangs from 4, and 6 is alone and has no label.
	g := testkit.FromPairs(7, 0, 1, 1, 2, 0, 2, 2, 3, 3, 4, 2, 4, 4, 5)
	got := testkit.Must(Evaluate(g, [][]graph.Node{{0, 1, 2}, {2, 3, 4, 6}, {5}, {6}, {}},
		Options{Scores: []Score{ModularityOverlap, Purity}, Labels: [][]graph.Node{{0, 1, 2}, {3, 4, 5}}}))
	testkit.Close(t, "modularity_overlap", got.Partition[ModularityOverlap], (2.0/3+(1+1.0/3)/4/2)/4, 1e-15)
	testkit.Close(t, "purity", got.Partition[Purity], (1+2.0/3+1)/3, 1e-15)
	if want := []float64{1, 2.0 / 3, 1, math.NaN(), math.NaN()}; fmt.Sprint(got.Community[Purity]) != fmt.Sprint(want) {
		t.Errorf("purities %v, want %v", got.Community[Purity], want)
	}
}

func TestScorerServesGraphsOfTheSameDegrees(t *testing.T) {
	graphs := []*graph.Graph{ring(6), testkit.FromPairs(6, 0, 1, 1, 2, 0, 2, 3, 4, 4, 5, 3, 5), testkit.FromPairs(6, 0, 3, 3, 1, 1, 4, 4, 2, 2, 5, 5, 0)}
	for _, communities := range [][][]graph.Node{{{0, 1, 2}, {3, 4, 5}}, {{0, 1, 2, 3}, {3, 4}}} {
		scorer := testkit.Must(NewScorer(graphs[0], communities, Options{}))
		budget.Threads(3).Each(len(graphs), func(_, i int) {
			if got, want := scorer.Score(graphs[i]), testkit.Must(Evaluate(graphs[i], communities, Options{})); fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("graph %d: %v, want %v", i, got, want)
			}
		})
	}
}

func TestBadInputIsNamed(t *testing.T) {
	g := ring(4)
	for want, call := range map[string]func() (Result, error){
		"community 1 holds node 4":   func() (Result, error) { return Evaluate(g, [][]graph.Node{{0}, {4, 1}}, Options{}) },
		"purity needs a label":       func() (Result, error) { return Evaluate(g, nil, Options{Scores: []Score{Purity}}) },
		`unknown score "modularity"`: func() (Result, error) { return Evaluate(g, nil, Options{Scores: []Score{"modularity"}}) },
	} {
		if _, err := call(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func TestCommunitiesAreLeftAsGiven(t *testing.T) {
	members := []graph.Node{3, 1, 3, 0}
	testkit.Must(Evaluate(ring(4), [][]graph.Node{members}, Options{}))
	if !slices.Equal(members, []graph.Node{3, 1, 3, 0}) {
		t.Errorf("members became %v", members)
	}
}

func TestSummarize(t *testing.T) {
	nan := math.NaN()
	for _, c := range []struct {
		values []float64
		want   Summary
	}{
		{[]float64{2, 4, nan, 4, 4, 5, 5, 7, 9}, Summary{Min: 2, Max: 9, Mean: 5, Std: 2, Defined: 8}},
		{[]float64{0.1, 0.1, 0.1}, Summary{Min: 0.1, Max: 0.1, Mean: 0.1, Std: 0, Defined: 3}},
		{[]float64{1e15 - 1, 1e15 + 1}, Summary{Min: 1e15 - 1, Max: 1e15 + 1, Mean: 1e15, Std: 1, Defined: 2}},
		{[]float64{nan}, Summary{Min: nan, Max: nan, Mean: nan, Std: nan, Defined: 0}},
		{nil, Summary{Min: nan, Max: nan, Mean: nan, Std: nan, Defined: 0}},
	} {
		if got := Summarize(c.values); fmt.Sprint(got) != fmt.Sprint(c.want) {
			t.Errorf("Summarize(%v) = %v, want %v", c.values, got, c.want)
		}
	}
}
