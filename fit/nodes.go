package fit

import (
	"slices"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/metrics"
)

// nodeTests gathers the triangles of each node in swapped graphs. Nodes of one degree
// are alike under the swaps, so they form a class and pool their counts. Then a graph
// leaves behind a tally for each distinct degree, and nothing for each node.
type nodeTests struct {
	counts   metrics.Counts
	classOf  []int32   // by degree
	values   [][]int64 // of each class: the distinct observed counts, rising
	first    []int     // where each class begins among the places; one more entry ends the last
	observed []tally
	nulls    [][]tally // by graph
	places   [][]int64 // by worker: how many counts fell below, on, between and above the values of each class
}

func newNodeTests(counts metrics.Counts) *nodeTests {
	t := &nodeTests{counts: counts, first: []int{0}}
	for _, group := range counts.ByDegree() {
		if t.classOf = append(t.classOf, int32(len(t.values))); group.Nodes > 0 {
			t.values = append(t.values, make([]int64, 0, group.Nodes))
		}
	}
	for v, k := range counts.Degree {
		t.values[t.classOf[k]] = append(t.values[t.classOf[k]], counts.Triangles[v])
	}
	for class, values := range t.values {
		slices.Sort(values)
		t.values[class] = slices.Compact(values)
		t.first = append(t.first, t.first[class]+2*len(t.values[class])+1)
	}
	return t
}

func (t *nodeTests) bytesOfGraph() float64 { return 40 * float64(len(t.values)) }

func (t *nodeTests) start(p plan) {
	t.nulls, t.places = make([][]tally, p.Graphs), make([][]int64, p.workers)
	for worker := range t.places {
		t.places[worker] = make([]int64, t.first[len(t.values)])
	}
	t.observed = t.add(0, t.counts)
}

func (t *nodeTests) place(class int32, count int64) int {
	i, found := slices.BinarySearch(t.values[class], count)
	if found {
		return t.first[class] + 2*i + 1
	}
	return t.first[class] + 2*i
}

// add takes the counts of one graph, and returns its tallies.
func (t *nodeTests) add(worker int, counts metrics.Counts) []tally {
	tallies := make([]tally, len(t.values))
	for v, k := range counts.Degree {
		class := t.classOf[k]
		tallies[class] = tallies[class].with(single(float64(counts.Triangles[v])))
		t.places[worker][t.place(class, counts.Triangles[v])]++
	}
	return tallies
}

// members returns the test of each node. Its own p ranks it among the nodes of its degree in all graphs.
func (t *nodeTests) members(threads budget.Threads) []Member {
	f := newFamily(len(t.values), len(t.nulls), func(class int) tally { return t.observed[class] },
		func(graph, class int) tally { return t.nulls[graph][class] }, threads)
	before := make([]int64, 1+len(t.places[0]))
	for place := range t.places[0] {
		before[place+1] = before[place]
		for _, places := range t.places {
			before[place+1] += places[place]
		}
	}
	members := graph.Resize[Member](nil, len(t.counts.Degree))
	threads.Spans(len(members), 1<<14, func(_, from, to int) {
		for v := from; v < to; v++ {
			class, count := t.classOf[t.counts.Degree[v]], t.counts.Triangles[v]
			low, place, high := before[t.first[class]], t.place(class, count), before[t.first[class+1]]
			all := float64(high - low)
			members[v] = f.member(int(class), float64(count), float64(high-before[place])/all, float64(before[place+1]-low)/all)
		}
	})
	return members
}
