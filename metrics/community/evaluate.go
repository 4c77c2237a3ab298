package community

import (
	"fmt"
	"math"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
)

// Options says what Evaluate computes, and how.
type Options struct {
	// Scores lists the scores wanted; only they cost time. Nil means all.
	Scores  []Score
	Threads budget.Threads
	// Progress, if not nil, is told of the work done, in units of no fixed size.
	// Calls never overlap, done never falls, and the last call has done = total.
	Progress func(done, total int64)
}

// Result holds the scores that were asked for. NaN means undefined.
type Result struct {
	// Community holds a value for each community, in the order given.
	Community map[Score][]float64
	Partition map[Score]float64
	// Overlapping tells that a node is in several communities, which leaves
	// LinkModularity the only defined score of the partition.
	Overlapping bool
}

// Evaluate scores communities of g. They may overlap, leave nodes out and list
// a member twice, which counts once. An empty one adds nothing to the partition's scores.
//
// It takes time in proportion to the nodes and edges, but for the triangles
// inside communities and for AvgDistance, which takes up to O(s·e) for each.
func Evaluate(g *graph.Graph, communities [][]graph.Node, o Options) (Result, error) {
	if o.Scores == nil {
		o.Scores = Scores()
	}
	e, err := newEvaluation(g, communities, o)
	if err != nil {
		return Result{}, err
	}
	result := Result{Community: map[Score][]float64{}, Partition: map[Score]float64{}, Overlapping: e.cover.overlapping}
	for _, score := range o.Scores {
		if score.OfCommunity() && result.Community[score] == nil {
			result.Community[score] = make([]float64, len(communities))
			e.columns = append(e.columns, column{score.formula().community, result.Community[score]})
		}
	}
	sums := e.run(o.Threads, o.Progress)
	for _, score := range o.Scores {
		if !score.OfPartition() {
			continue
		}
		result.Partition[score] = math.NaN()
		if !result.Overlapping || score == LinkModularity {
			result.Partition[score] = score.formula().partition(sums)
		}
	}
	return result, nil
}

// evaluation is what the threads of one call share.
type evaluation struct {
	whole
	graph   *graph.Graph
	degree  []uint32
	cover   *cover
	needs   need
	columns []column
}

// column receives one score of all communities.
type column struct {
	formula func(*tally) float64
	values  []float64
}

func newEvaluation(g *graph.Graph, communities [][]graph.Node, o Options) (*evaluation, error) {
	e := &evaluation{whole: whole{int64(g.Nodes()), g.Edges()}, graph: g}
	for _, score := range o.Scores {
		if err := score.Validate(); err != nil {
			return nil, err
		}
		e.needs |= score.formula().needs
	}
	var members int64
	var largest int
	for _, listed := range communities {
		members += int64(len(listed))
		largest = max(largest, min(len(listed), g.Nodes()))
	}
	if members >= math.MaxUint32 {
		return nil, fmt.Errorf("the communities list %d members in all, and the limit is %d", members, uint32(math.MaxUint32-1))
	}
	bytes := graph.Bytes(float64(e.nodes), float64(e.edges)) + 8*float64(members) + 8*float64(len(o.Scores))*float64(len(communities))
	workers := float64(min(int64(o.Threads.Count()), members/searchWidth+1))
	if e.needs&needDistance != 0 {
		bytes += workers * searchBytes * float64(largest)
	}
	if members > e.nodes { // they overlap, so each thread locates members on its own
		bytes += workers * 4 * float64(e.nodes)
	}
	err := budget.CheckMemory(fmt.Sprintf("scoring %d communities, the largest of %d nodes,", len(communities), largest), bytes)
	if err != nil {
		return nil, err
	}
	if e.needs != 0 {
		e.degree = g.Degrees(nil)
	}
	e.cover, err = newCover(g.Nodes(), communities, int(members))
	return e, err
}

// A community of more than largeSize nodes gets all threads to itself. The others
// go to single threads, in batches of about batchWork.
const (
	largeSize = 4 * searchWidth
	batchWork = 2048
)

// batch is the communities in [from, to). Batches do not depend on the number
// of threads, so neither does the order in which sums are rounded.
type batch struct {
	from, to int
	large    bool
	work     int64
	sums     totals
}

func (e *evaluation) batches() (batches []batch, work int64) {
	for i := range e.cover.len() {
		size := int64(len(e.cover.community(i)))
		large := size > largeSize
		if last := len(batches) - 1; last < 0 || large || batches[last].large || batches[last].work >= batchWork {
			batches = append(batches, batch{from: i, large: large, sums: totals{whole: e.whole}})
		}
		cost := 1 + size
		if e.needs&needDistance != 0 {
			cost += size * (size / searchWidth)
		}
		b := &batches[len(batches)-1]
		b.to, b.work, work = i+1, b.work+cost, work+cost
	}
	return batches, work
}

// run fills the columns and returns the sums over all communities.
func (e *evaluation) run(threads budget.Threads, report func(done, total int64)) *totals {
	batches, work := e.batches()
	bar := &progress{report: report, total: work}
	var place []uint32 // one for all threads, unless communities overlap
	if e.needs != 0 && !e.cover.overlapping {
		place = make([]uint32, e.nodes)
		e.cover.locate(place, 0, e.cover.len())
	}
	talliers := make([]*tallier, min(threads.Count(), len(batches)))
	score := func(worker int, b *batch, threads budget.Threads) {
		if talliers[worker] == nil {
			talliers[worker] = &tallier{evaluation: e, place: place}
		}
		reach := bar.part(b.work)
		within := func(float64) {}
		if b.large {
			within = reach
		}
		sums := b.sums
		for i := b.from; i < b.to; i++ {
			t := talliers[worker].count(i, threads, within)
			for _, c := range e.columns {
				c.values[i] = c.formula(t)
			}
			sums.add(t)
		}
		b.sums = sums
		reach(1)
	}
	threads.Each(len(batches), func(worker, i int) {
		if !batches[i].large {
			score(worker, &batches[i], 1)
		}
	})
	sums := &totals{whole: e.whole}
	for i := range batches {
		if batches[i].large {
			score(0, &batches[i], threads)
		}
		sums.merge(&batches[i].sums)
	}
	return sums
}
