package community

import (
	"fmt"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
)

// Options says what Evaluate computes, and how.
type Options struct {
	// Scores lists the scores wanted; only they cost time. Nil means Scores().
	Scores []Score
	// Labels lists the nodes that carry each label, for Purity. A node has one or none.
	Labels  [][]graph.Node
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
	// Overlapping tells that a node is in several communities, which leaves the
	// partition only the scores that allow overlap.
	Overlapping bool
}

// Evaluate scores communities of g. They may overlap, leave nodes out and list
// a member twice, which counts once. An empty one adds nothing to the partition's scores.
//
// It takes time in proportion to the nodes and edges, but for the triangles
// inside communities and for AvgDistance, which takes up to O(s·e) for each.
func Evaluate(g *graph.Graph, communities [][]graph.Node, o Options) (Result, error) {
	s, err := NewScorer(g, communities, o)
	if err != nil {
		return Result{}, err
	}
	return s.Score(g), nil
}

// Scorer scores fixed communities in many graphs that have the same degrees,
// such as the null graphs of a network. Several threads may use it at once.
type Scorer struct {
	whole
	options Options
	degree  []uint32
	cover   *cover
	place   []uint32 // see cover.locate; nil if communities overlap
	labels  membership
	needs   need
	batches []batch
	work    int64
}

// column receives one score of all communities.
type column struct {
	formula func(*tally) float64
	values  []float64
}

// NewScorer prepares Evaluate for the graphs that have the degrees of g.
func NewScorer(g *graph.Graph, communities [][]graph.Node, o Options) (*Scorer, error) {
	if o.Scores == nil {
		o.Scores = Scores()
	}
	s := &Scorer{whole: whole{int64(g.Nodes()), g.Edges()}, options: o}
	for _, score := range o.Scores {
		if err := score.Validate(); err != nil {
			return nil, err
		}
		if score.NeedsLabels() && o.Labels == nil {
			return nil, fmt.Errorf("the score %s needs a label for each node, such as its known community", score)
		}
		s.needs |= score.formula().needs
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
	bytes := graph.Bytes(float64(s.nodes), float64(s.edges)) + 8*float64(members) + 8*float64(len(o.Scores))*float64(len(communities))
	workers := float64(min(int64(o.Threads.Count()), members/searchWidth+1))
	if s.needs&needDistance != 0 {
		bytes += workers * searchBytes * float64(largest)
	}
	if members > s.nodes { // they overlap, so each thread locates members on its own
		bytes += workers * 4 * float64(s.nodes)
	}
	err := budget.CheckMemory(fmt.Sprintf("scoring %d communities, the largest of %d nodes,", len(communities), largest), bytes)
	if err != nil {
		return nil, err
	}
	if s.cover, err = newCover(g.Nodes(), communities, int(members)); err != nil {
		return nil, err
	}
	if s.needs&needLabels != 0 {
		if s.labels, err = newMembership(g.Nodes(), o.Labels, true); err != nil {
			return nil, err
		}
	}
	if s.needs != 0 {
		s.degree = g.Degrees(nil)
		if !s.cover.overlapping {
			s.place = make([]uint32, s.nodes)
			s.cover.locate(s.place, 0, s.cover.len())
		}
	}
	s.batches, s.work = s.plan()
	return s, nil
}

// Score is Evaluate for a graph in which each node has the degree that it had in NewScorer.
func (s *Scorer) Score(g *graph.Graph) Result {
	result := Result{Community: map[Score][]float64{}, Partition: map[Score]float64{}, Overlapping: s.cover.overlapping}
	var columns []column
	for _, score := range s.options.Scores {
		if score.OfCommunity() && result.Community[score] == nil {
			result.Community[score] = make([]float64, s.cover.len())
			columns = append(columns, column{score.formula().community, result.Community[score]})
		}
	}
	sums := s.run(g, columns)
	for _, score := range s.options.Scores {
		if !score.OfPartition() {
			continue
		}
		result.Partition[score] = math.NaN()
		if !result.Overlapping || score.AllowsOverlap() {
			result.Partition[score] = score.formula().partition(sums)
		}
	}
	return result
}

// A community of more than largeSize nodes gets all threads to itself. The others
// go to single threads, in batches of about batchWork.
const (
	largeSize = 2 * searchWidth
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

func (s *Scorer) plan() (batches []batch, work int64) {
	for i := range s.cover.len() {
		size := int64(len(s.cover.community(i)))
		large := size > largeSize
		if last := len(batches) - 1; last < 0 || large || batches[last].large || batches[last].work >= batchWork {
			batches = append(batches, batch{from: i, large: large, sums: totals{whole: s.whole}})
		}
		cost := 1 + size
		if s.needs&needDistance != 0 {
			cost += size * (size / searchWidth)
		}
		b := &batches[len(batches)-1]
		b.to, b.work, work = i+1, b.work+cost, work+cost
	}
	return batches, work
}

// run fills the columns and returns the sums over all communities.
func (s *Scorer) run(g *graph.Graph, columns []column) *totals {
	threads, batches := s.options.Threads, slices.Clone(s.batches)
	bar := &progress{report: s.options.Progress, total: s.work}
	talliers := make([]*tallier, min(threads.Count(), len(batches)))
	score := func(worker int, b *batch, threads budget.Threads) {
		if talliers[worker] == nil {
			talliers[worker] = &tallier{Scorer: s, graph: g, place: s.place}
		}
		reach := bar.part(b.work)
		within := func(float64) {}
		if b.large {
			within = reach
		}
		sums := b.sums
		for i := b.from; i < b.to; i++ {
			t := talliers[worker].count(i, threads, within)
			for _, c := range columns {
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
	sums := &totals{whole: s.whole}
	for i := range batches {
		if batches[i].large {
			score(0, &batches[i], threads)
		}
		sums.merge(&batches[i].sums)
	}
	return sums
}
