package community

import (
	"cmp"
	"slices"
	"time"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
)

// DistanceTime estimates how long AvgDistance will take for these communities, on this machine as it is now.
//
// It times a few of the searches in the largest communities, for about a third of a second, and takes the time of
// the others to grow as the square of their size. Without a community of 4096 nodes it returns 0 at once.
func DistanceTime(g *graph.Graph, communities [][]graph.Node, threads budget.Threads) (time.Duration, error) {
	const (
		smallest = 8 * searchWidth
		patience = 300 * time.Millisecond
	)
	large := slices.DeleteFunc(slices.Clone(communities), func(members []graph.Node) bool { return len(members) < smallest })
	if len(large) == 0 {
		return 0, nil
	}
	slices.SortStableFunc(large, func(a, b []graph.Node) int { return cmp.Compare(len(b), len(a)) })
	s, err := NewScorer(g, large, Options{Scores: []Score{AvgDistance}, Threads: threads})
	if err != nil {
		return 0, err
	}
	w := &tallier{Scorer: s, graph: g, place: s.place}
	var searching time.Duration
	var timed, all float64 // sums of squared sizes
	began := time.Now()
	for i, members := range large {
		square := float64(len(members)) * float64(len(members))
		// A community that needs no search, such as a disconnected one, says little of the others.
		if all += square; searching == 0 || time.Since(began) < patience {
			w.induce(i)
			w.inner = w.sub.Degrees(w.inner)
			searching, timed = searching+w.distances.probe(&w.sub, w.inner, threads), timed+square
		}
	}
	return time.Duration(float64(searching) * all / timed), nil
}

// probe estimates the time that mean spends in its searches, from two for each thread.
func (d *distanceMeter) probe(g *graph.Graph, degree []uint32, threads budget.Threads) time.Duration {
	if _, done := d.prepare(g, degree); done {
		return 0
	}
	count := d.searchCount()
	samples := min(2*threads.Count(), count)
	d.hire(threads)
	threads.Each(len(d.searches), func(_, i int) { d.searches[i].start(&d.core, d.weight, d.size, nil) }) // takes its memory
	began := time.Now()
	threads.Each(samples, func(worker, i int) { d.search(worker, (2*i+1)*count/(2*samples)) })
	return time.Since(began) * time.Duration(count) / time.Duration(samples)
}
