package sample

import (
	"math/bits"

	"github.com/ergmsim/ergmsim/graph"
)

// trader performs trades on the slots. Its loops do not branch on random numbers.
type trader struct {
	ends   []edgeEnd
	start  []uint32
	marked graph.Node // a
	near   nodeSet    // the neighbours of a, and a
	pinned nodeSet    // those of them that are c's too, and c
	open   []uint32   // the slots of c whose neighbours a could take
	shared []graph.Node

	// The far end of a moved edge is a cache miss. Outside the slots of the bout
	// it can wait, and many such writes together take little longer than one.
	active  [2]span
	late    []lateWrite
	touched uint32 // keeps loads that have no other use
}

const (
	nobody     = graph.MaxNodes
	lateWrites = 1024 // that may wait
)

type lateWrite struct {
	slot uint32
	end  edgeEnd
}

type nodeSet []uint64

func (s nodeSet) count(v graph.Node) int { return int(s[v/64] >> (v % 64) & 1) }
func (s nodeSet) flip(v graph.Node)      { s[v/64] ^= 1 << (v % 64) }

// quickStream is wyrand, whose state fits in a register.
type quickStream uint64

// below returns the next state, and an integer in [0, n) that is uniform to within n/2^64.
func (s quickStream) below(n int) (quickStream, int) {
	s += 0xa0761d6478bd642f
	high, low := bits.Mul64(uint64(s), uint64(s)^0xe7037ed1a0b428db)
	high, _ = bits.Mul64(high^low, uint64(n))
	return s, int(high)
}

func (t *trader) prepare(l *layout) {
	t.start, t.marked = l.start, nobody
	t.near, t.pinned = graph.Zeros(t.near, int(l.linked)/64+1), graph.Zeros(t.pinned, int(l.linked)/64+1)
	if l.linked > 1 {
		t.open, t.shared = graph.Resize(t.open, int(l.slots(1))), graph.Resize(t.shared, int(l.slots(1)))
	}
}

// perform does the trades of a bout, whose nodes have the given slots.
func (t *trader) perform(trades []trade, own, theirs span, seed uint64) {
	t.active = [2]span{own, theirs}
	for i := uint64(theirs.from); i < uint64(theirs.to); i += 8 { // one pass loads these rows faster than trades in random order
		t.touched += t.ends[i].twin
	}
	random := quickStream(seed)
	for _, pair := range trades {
		if pair.a != t.marked {
			t.mark(pair.a)
		}
		random = t.trade(pair.a, pair.c, random)
	}
	t.flush()
}

// mark makes near the neighbours of a.
func (t *trader) mark(a graph.Node) {
	near := t.near
	if t.marked != nobody {
		near[t.marked/64] = 0
		for _, end := range t.row(t.marked) {
			near[end.other/64] = 0
		}
	}
	t.marked = a
	near.flip(a)
	for _, end := range t.row(a) {
		near.flip(end.other)
	}
}

func (t *trader) row(a graph.Node) []edgeEnd { return t.ends[t.start[a]:t.start[a+1]] }

// trade deals out again the neighbours that only one of a and c has. Those of a
// are a reservoir, through which those of c pass: what stays is a uniform choice among both.
func (t *trader) trade(a, c graph.Node, random quickStream) quickStream {
	first, row := t.start[a], t.row(a)
	open, shared := t.sift(c)
	open, random = pickMoves(open, len(row)-len(shared), random)
	if len(open) == 0 {
		return random
	}
	t.flipPins(shared, c)
	for _, theirs := range open {
		var k int
		for random, k = random.below(len(row)); len(shared) > 0 && t.pinned.count(row[k].other) > 0; {
			random, k = random.below(len(row))
		}
		given, taken := row[k], t.ends[theirs]
		row[k], t.ends[theirs] = taken, given
		t.near.flip(given.other)
		t.near.flip(taken.other)
		t.write(taken.twin, edgeEnd{a, first + uint32(k)})
		t.write(given.twin, edgeEnd{c, theirs})
		if len(t.late) > lateWrites {
			t.flush()
		}
	}
	t.flipPins(shared, c)
	return random
}

// sift parts the neighbours of c.
func (t *trader) sift(c graph.Node) (open []uint32, shared []graph.Node) {
	first, near := t.start[c], t.near
	row := t.row(c)
	open, shared = t.open[:len(row)], t.shared[:len(row)]
	both := 0
	for i, end := range row {
		open[i-both], shared[both] = first+uint32(i), end.other
		both += near.count(end.other)
	}
	return open[:len(row)-both], shared[:both]
}

// pickMoves keeps those of the slots that enter a reservoir of the given size.
func pickMoves(open []uint32, size int, random quickStream) ([]uint32, quickStream) {
	moves := 0
	for i, slot := range open {
		var place int
		random, place = random.below(size + i + 1)
		open[moves] = slot
		moves += int(uint64(place-size) >> 63)
	}
	return open[:moves], random
}

func (t *trader) flipPins(shared []graph.Node, c graph.Node) {
	t.pinned.flip(c)
	for _, v := range shared {
		t.pinned.flip(v)
	}
}

func (t *trader) write(slot uint32, end edgeEnd) {
	if t.active[0].holds(slot) || t.active[1].holds(slot) {
		t.ends[slot] = end
	} else {
		t.late = append(t.late, lateWrite{slot, end})
	}
}

func (t *trader) flush() {
	ends := t.ends
	for _, w := range t.late {
		ends[w.slot] = w.end
	}
	t.late = t.late[:0]
}
