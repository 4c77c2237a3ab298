package label

import (
	"math/bits"
	"slices"

	"github.com/ergmsim/ergmsim/graph"
)

// numberSet is a set of numbers, a bit for each.
type numberSet struct {
	words  []uint64
	before []uint32 // the members in all earlier words, once rankAll has run
}

func (s *numberSet) has(v uint64) bool {
	return v/64 < uint64(len(s.words)) && s.words[v/64]>>(v%64)&1 != 0
}

func (s *numberSet) grow(words int) {
	s.words = append(s.words, make([]uint64, max(words-len(s.words), 0))...)
}

// add adds v, unless it has the mentionBit.
func (s *numberSet) add(v graph.Node) {
	if v&mentionBit == 0 {
		s.grow(int(v/64) + 1)
		s.words[v/64] |= 1 << (v % 64)
	}
}

// addEnds is add for both ends of each edge.
func (s *numberSet) addEnds(edges []graph.Edge) {
	words := s.words
	for _, e := range edges {
		if i, j := int(e.U/64), int(e.V/64); i < len(words) && j < len(words) {
			words[i] |= 1 << (e.U % 64)
			words[j] |= 1 << (e.V % 64)
		} else if e.U&e.V&mentionBit == 0 {
			s.add(e.U)
			s.add(e.V)
			words = s.words
		}
	}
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

// rankEnds replaces both ends of each edge by their ranks.
func (s *numberSet) rankEnds(edges []graph.Edge) {
	set := *s // a copy stays in registers
	for i, e := range edges {
		edges[i] = graph.Edge{U: set.rank(e.U), V: set.rank(e.V)}
	}
}
