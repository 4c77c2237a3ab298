package community

import (
	"math"
	"math/bits"
	"slices"

	"github.com/ergmsim/ergmsim/graph"
)

// chunkLinks is about how many links a thread fetches at a time.
const chunkLinks = 2048

// ties is one thread's means to add up the weight of links by the label at their far end.
//
// It first lays the rows of many nodes end to end and looks up all their labels.
// Those loops hardly branch, so their cache misses overlap.
type ties struct {
	rows            []span
	ends            []uint32 // the i-th row lies between ends[i] and ends[i+1] in the next three
	far             []graph.Node
	labels, weights []uint32 // weights is empty if all are 1

	table []tie    // a hash table, which is empty between two uses
	met   []uint32 // its slots that are in use

	spare []uint32
	marks []uint64 // a bit for each node
	_     [64]byte // keeps threads off each other's cache lines
}

// tie is a label in the upper half and its weight in the lower.
type tie uint64

func (t tie) label() uint32  { return uint32(t >> 32) }
func (t tie) weight() uint32 { return uint32(t) }

func grown[T any](buffer []T, n int) []T { return slices.Grow(buffer[:0], n)[:n] }

// fetchRows loads the far ends of the links of the nodes.
func (t *ties) fetchRows(l *level, nodes []graph.Node) {
	t.rows, t.ends = grown(t.rows, len(nodes)), grown(t.ends, len(nodes)+1)
	rows, ends, total := t.rows, t.ends, uint32(0)
	for i, v := range nodes {
		rows[i] = l.rows[v]
		total += rows[i].len()
		ends[i+1] = total
	}
	t.far = concatenate(t.far, l.links, rows, total)
}

// fetch also loads their weights and labels. If within is not nil, it keeps only the links that stay in those communities.
func (t *ties) fetch(l *level, nodes []graph.Node, label, within []uint32) {
	t.fetchRows(l, nodes)
	t.weights = t.weights[:0]
	if l.weight != nil {
		t.weights = concatenate(t.weights, l.weight, t.rows, uint32(len(t.far)))
	}
	t.labels = lookUp(t.labels, t.far, label)
	if within != nil {
		t.keepWithin(nodes, within)
	}
}

// concatenate copies the rows of values, whose lengths add up to total, into buffer.
func concatenate(buffer, values []uint32, rows []span, total uint32) []uint32 {
	const short = 16 // values that one fixed move copies
	buffer = grown(buffer, int(total)+short)
	at := uint32(0)
	for _, row := range rows {
		if row.len() > short || int(row.from)+short > len(values) {
			copy(buffer[at:], values[row.from:row.to])
		} else {
			block := [short]uint32(values[row.from:])
			*(*[short]uint32)(buffer[at:]) = block
		}
		at += row.len()
	}
	return buffer[:total]
}

// lookUp returns the value of each key, in buffer.
//
//go:noinline
func lookUp(buffer, keys, values []uint32) []uint32 {
	buffer = grown(buffer, len(keys))
	for i, key := range keys {
		buffer[i] = values[key]
	}
	return buffer
}

func (t *ties) keepWithin(nodes []graph.Node, community []uint32) {
	t.spare = lookUp(t.spare, t.far, community)
	far, labels, weights, theirs, at, kept := t.far, t.labels, t.weights, t.spare, uint32(0), 0
	for i, v := range nodes {
		for own, end := community[v], t.ends[i+1]; at < end; at++ {
			far[kept], labels[kept] = far[at], labels[at]
			if len(weights) > 0 {
				weights[kept] = weights[at]
			}
			kept += oneIf(theirs[at] == own)
		}
		t.ends[i+1] = uint32(kept)
	}
	t.labels = labels[:kept]
}

// open makes the table ready for so many links, whose labels are below count.
func (t *ties) open(links uint32, count int) {
	most := min(int(links), count)
	slots := 1 << bits.Len(uint(min(count, max(8*most, 2047))))
	if cap(t.table) < slots || cap(t.met) <= most {
		t.table, t.met = grown(t.table, slots), grown(t.met, most+1)
	}
	t.table, t.met = t.table[:slots], t.met[:0]
}

// add tallies the fetched links in [from, to).
func (t *ties) add(from, to uint32) {
	if len(t.weights) == 0 {
		t.met = countTies(t.table, t.met, t.labels[from:to])
	} else {
		t.met = weighTies(t.table, t.met, t.labels[from:to], t.weights[from:to])
	}
}

// slotOf finds a label, or room for it. The product tests both in one branch, which is seldom taken.
func slotOf(table []tie, label uint32) (slot uint32, found tie) {
	mask := uint32(len(table) - 1)
	for slot = label & mask; ; slot = (slot + 1) & mask {
		if found = table[slot]; uint64(found.label()^label)*uint64(found.weight()) == 0 {
			return slot, found
		}
	}
}

//go:noinline
func countTies(table []tie, met, labels []uint32) []uint32 {
	met, count := met[:cap(met)], len(met)
	for _, label := range labels {
		slot, found := slotOf(table, label)
		table[slot], met[count] = found+1|tie(label)<<32, slot
		count += oneIf(found == 0)
	}
	return met[:count]
}

//go:noinline
func weighTies(table []tie, met, labels, weights []uint32) []uint32 {
	met, count := met[:cap(met)], len(met)
	for i, weight := range weights[:len(labels)] {
		slot, found := slotOf(table, labels[i])
		table[slot], met[count] = found+tie(weight)|tie(labels[i])<<32, slot
		count += oneIf(found == 0)
	}
	return met[:count]
}

// worth returns the gain when a node joins a label, where cost is γ/2m times the node's volume.
// The conversion forbids a fused multiply-add, so that all processors agree.
func worth(weight, volume uint32, cost float64) float64 {
	return float64(weight) - float64(cost*float64(volume))
}

// best empties the table. It returns the tie to own, and the other one of most worth, or 0 if none is worth more than 0.
//
//go:noinline
func (t *ties) best(volume []uint32, cost float64, own uint32) (home, other tie) {
	table := t.table
	var most int64 // above 0 floats sort as their bits do, and whole numbers compare without a branch
	for _, slot := range t.met {
		found := table[slot]
		table[slot] = 0
		offer := int64(math.Float64bits(worth(found.weight(), volume[found.label()], cost)))
		mine := -int64(oneIf(found.label() == own))
		home |= found & tie(mine)
		offer |= mine
		better := tie(-oneIf(offer > most))
		other ^= (other ^ found) & better
		most = max(most, offer)
	}
	return home, other
}

// oneIf compiles to no branch, for conditions that the processor cannot predict.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
