package graphio

import (
	"math/bits"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
)

const (
	// A label that is a plain number below smallNumbers stands for itself until all edges are read.
	smallNumbers = 100_000_000
	// Any other stands as its number in the index, with mentionBit set.
	mentionBit graph.Node = 1 << 31
)

// numbering collects edges between labels, and then numbers the nodes: whole
// numbers in rising order, and other labels in the order of their first mention.
type numbering struct {
	threads  budget.Threads
	batches  [][]graph.Edge
	edges    uint64
	highest  graph.Node // of the small numbers
	index    index
	dropped  int    // so many labels at the start of the index are not nodes
	promised uint64 // the count of nodes that the file gives, or 0
	census   census
}

func highestSmall(edges []graph.Edge) graph.Node {
	var highest int32 // mentionBit makes the others negative
	for _, e := range edges {
		highest = max(highest, int32(e.U), int32(e.V))
	}
	return graph.Node(highest)
}

// add takes over a batch of edges, in which mentionBit marks a place in mentions.
func (n *numbering) add(edges []graph.Edge, highest graph.Node, mentions []mention, firstLine int) error {
	if len(edges) == 0 {
		return nil
	}
	if len(mentions) > 0 {
		if err := n.index.addAll(mentions, firstLine, n.census.meet); err != nil {
			return err
		}
		resolve := func(v graph.Node) graph.Node {
			if v&mentionBit == 0 {
				return v
			}
			return mentionBit | mentions[v&^mentionBit].id
		}
		for i, e := range edges {
			edges[i] = graph.Edge{U: resolve(e.U), V: resolve(e.V)}
		}
	}
	n.batches, n.edges, n.highest = append(n.batches, edges), n.edges+uint64(len(edges)), max(n.highest, highest)
	return onLine(firstLine, checkPart(n.index.labels.count(), n.edges, n.index.bytes()))
}

func (n *numbering) firstEdge() *graph.Edge { return &n.batches[0][0] }

// afterFirst returns the batches without the first edge.
func (n *numbering) afterFirst() [][]graph.Edge {
	return append([][]graph.Edge{n.batches[0][1:]}, n.batches[1:]...)
}

// dropFirstEdge forgets the first edge and its two labels, which no other edge has.
func (n *numbering) dropFirstEdge() {
	n.batches, n.dropped = n.afterFirst(), 2
	n.census.forget(n.dropped)
}

// recurs tells whether an edge after the first has the end v.
func (n *numbering) recurs(v graph.Node) bool {
	return slices.ContainsFunc(n.afterFirst(), func(batch []graph.Edge) bool {
		return slices.ContainsFunc(batch, func(e graph.Edge) bool { return e.U == v || e.V == v })
	})
}

func (n *numbering) highestAfterFirst() (highest graph.Node) {
	for _, batch := range n.afterFirst() {
		highest = max(highest, highestSmall(batch))
	}
	return highest
}

// separateColumns moves the second ends past the first ones, of which there are count, if that is not 0.
func (n *numbering) separateColumns(count uint64) (offset graph.Node, ok bool) {
	for _, batch := range n.batches {
		for _, e := range batch {
			offset = max(offset, e.U)
		}
	}
	if n.index.labels.count() > 0 || count > 0 && count < uint64(offset) || count >= smallNumbers {
		return 0, false
	}
	offset = max(offset, graph.Node(count))
	n.highest += offset
	n.eachBatch(func(batch []graph.Edge) {
		for i := range batch {
			batch[i].V += offset
		}
	})
	return offset, true
}

func (n *numbering) eachBatch(do func(batch []graph.Edge)) {
	n.threads.Each(len(n.batches), func(_, i int) { do(n.batches[i]) })
}

// renumber gives the edges their final node numbers, and returns the labels
// and the count of the nodes. The spelling is Options.Labels.
func (n *numbering) renumber(spelling string, told *notes) (labels Labels, nodes int, err error) {
	small := n.smallSet()
	smalls := small.count()
	if err := checkSize(uint64(smalls+n.index.labels.count()), n.edges, n.index.bytes()/3); err != nil {
		return labels, 0, err
	}
	if spelling != "text" {
		if err := n.refuseStrays(smalls, spelling); err != nil {
			return labels, 0, err
		}
	}
	final := make([]graph.Node, n.index.labels.count()) // the node of each label in the index
	if values, ok := n.asNumbers(smalls, spelling, told); ok {
		n.index = index{}
		labels, nodes = n.orderNumbers(small, values, final[n.dropped:], told)
	} else {
		var twins map[int]int
		if spelling != "text" {
			if twins, err = n.findTwins(small, told); err != nil {
				return labels, 0, err
			}
		}
		labels = n.orderTexts(small, twins, final)
		n.index, nodes = index{}, labels.texts.count()
		noteLookalikes(&labels.texts, told)
	}
	first, isRun := small.run()
	if len(final) == 0 && isRun && first == 0 {
		return labels, nodes, nil
	}
	n.eachBatch(func(batch []graph.Edge) {
		number := func(v graph.Node) graph.Node {
			if v&mentionBit != 0 {
				return final[v&^mentionBit]
			} else if isRun {
				return v - first
			}
			return small.rank(v)
		}
		for i, e := range batch {
			batch[i] = graph.Edge{U: number(e.U), V: number(e.V)}
		}
	})
	return labels, nodes, nil
}

// orderNumbers puts the small numbers and the other values in rising order, and sets the node of each value.
func (n *numbering) orderNumbers(small *numberSet, values []uint64, final []graph.Node, told *notes) (labels Labels, nodes int) {
	var large []uint64
	for _, value := range values {
		if value < smallNumbers {
			small.add(graph.Node(value))
		} else {
			large = append(large, value)
		}
	}
	slices.Sort(large)
	if large = slices.Compact(large); len(large) == 0 {
		told.count("added %s without edges, which the file counts", small.fillTo(n.promised), "node")
	}
	smalls := small.rankAll()
	n.threads.Spans(len(values), 4096, func(_, from, to int) {
		for i := from; i < to; i++ {
			if values[i] < smallNumbers {
				final[i] = small.rank(graph.Node(values[i]))
			} else {
				place, _ := slices.BinarySearch(large, values[i])
				final[i] = graph.Node(smalls + place)
			}
		}
	})
	if first, isRun := small.run(); isRun && len(large) == 0 {
		return Labels{first: uint64(first)}, smalls
	}
	return Labels{numbers: append(small.members(smalls+len(large)), large...)}, smalls + len(large)
}

// orderTexts puts the labels of the index after the small numbers, and sets the node of each.
func (n *numbering) orderTexts(small *numberSet, twins map[int]int, final []graph.Node) Labels {
	if small.rankAll() == 0 && n.dropped == 0 && len(twins) == 0 {
		for i := range final {
			final[i] = graph.Node(i)
		}
		return Labels{texts: n.index.labels}
	}
	var all texts
	for _, value := range small.members(0) {
		all.add(strconv.AppendUint(nil, value, 10))
	}
	for i := n.dropped; i < len(final); i++ {
		if _, isTwin := twins[i]; !isTwin {
			final[i] = graph.Node(all.count())
			all.add(n.index.labels.at(i))
		}
	}
	for i, twin := range twins {
		final[i] = final[twin]
	}
	return Labels{texts: all}
}

// smallSet returns the small numbers that the edges have.
func (n *numbering) smallSet() *numberSet {
	set := &numberSet{words: make([]uint64, n.highest/64+1)}
	n.eachBatch(func(batch []graph.Edge) {
		words := set.words
		mark := func(v graph.Node) {
			if i := int(v / 64); i < len(words) && atomic.LoadUint64(&words[i])>>(v%64)&1 == 0 {
				atomic.OrUint64(&words[i], 1<<(v%64))
			}
		}
		for _, e := range batch {
			mark(e.U)
			mark(e.V)
		}
	})
	return set
}

// numberSet is a set of numbers, a bit for each.
type numberSet struct {
	words  []uint64
	before []uint32 // the members in all earlier words, once rankAll has run
}

func (s *numberSet) has(v uint64) bool {
	return v/64 < uint64(len(s.words)) && s.words[v/64]>>(v%64)&1 != 0
}

func (s *numberSet) add(v graph.Node) {
	if lacking := int(v/64) + 1 - len(s.words); lacking > 0 {
		s.words = append(s.words, make([]uint64, lacking)...)
	}
	s.words[v/64] |= 1 << (v % 64)
}

func (s *numberSet) count() (members int) {
	for _, w := range s.words {
		members += bits.OnesCount64(w)
	}
	return members
}

// fillTo makes the set a run of count numbers from 0 or 1, if it is part of one, and returns how many it added.
func (s *numberSet) fillTo(count uint64) (added int64) {
	if count == 0 || uint64(s.count()) >= count {
		return 0
	}
	first, members := uint64(1), s.members(0)
	if s.has(0) {
		first = 0
	}
	if len(members) > 0 && members[len(members)-1] >= first+count {
		return 0
	}
	for v := range count {
		s.add(graph.Node(first + v))
	}
	return int64(count) - int64(len(members))
}

// rankAll makes rank ready, and returns the count of members.
func (s *numberSet) rankAll() (members int) {
	s.before = make([]uint32, len(s.words))
	for i, w := range s.words {
		if w != 0 { // the pages of a sparse set stay untouched
			s.before[i], members = uint32(members), members+bits.OnesCount64(w)
		}
	}
	return members
}

// rank returns the count of members below the member v.
func (s *numberSet) rank(v graph.Node) graph.Node {
	return s.before[v/64] + graph.Node(bits.OnesCount64(s.words[v/64]&(1<<(v%64)-1)))
}

// run returns the lowest member, and whether the others follow it without a gap.
func (s *numberSet) run() (first graph.Node, isRun bool) {
	count := s.count()
	i := slices.IndexFunc(s.words, func(w uint64) bool { return w != 0 })
	if i < 0 {
		return 0, true
	}
	first = graph.Node(64*i + bits.TrailingZeros64(s.words[i]))
	last := first + graph.Node(count-1)
	return first, s.has(uint64(last)) && int(s.rank(last)) == count-1
}

// members returns the members in rising order, in a list with the given room.
func (s *numberSet) members(room int) []uint64 {
	list := make([]uint64, 0, room)
	for i, w := range s.words {
		for ; w != 0; w &= w - 1 {
			list = append(list, uint64(64*i+bits.TrailingZeros64(w)))
		}
	}
	return list
}
