package community

import (
	"math"

	"github.com/ergmsim/ergmsim/graph"
)

// ties adds up the weight of links by the label at their far end. Between two
// uses all weights are 0.
type ties struct {
	weight []uint32
	met    []uint32 // the labels that have weight
	inside []uint32 // places in a row, for gatherWithin
	_      [64]byte // keeps threads off each other's cache lines
}

func (t *ties) reserve(labels int) {
	if len(t.weight) < labels {
		t.weight, t.met, t.inside = make([]uint32, labels), make([]uint32, labels+1), make([]uint32, labels)
	}
}

// gather adds the links of v, after count labels have been met, and returns the new count.
func (t *ties) gather(l *level, v graph.Node, label []uint32, count int) int {
	row, weight, met := l.rows[v], t.weight, t.met
	links := l.links[row.from:row.to]
	if l.weight == nil {
		for _, u := range links {
			c := label[u]
			before := weight[c]
			weight[c], met[count] = before+1, c
			count += oneIf(before == 0)
		}
		return count
	}
	for i, w := range l.weight[row.from:row.to][:len(links)] {
		c := label[links[i]]
		before := weight[c]
		weight[c], met[count] = before+w, c
		count += oneIf(before == 0)
	}
	return count
}

// gatherWithin is gather for the links that stay in the community of v. It
// reads no label outside it, where other threads are at work.
func (t *ties) gatherWithin(l *level, v graph.Node, label, community []uint32) (count int) {
	row, own, inside, kept := l.rows[v], community[v], t.inside, 0
	links := l.links[row.from:row.to]
	for i, u := range links {
		inside[kept] = uint32(i)
		kept += oneIf(community[u] == own)
	}
	weight, met := t.weight, t.met
	for _, i := range inside[:kept] {
		c, w := label[links[i]], l.weightAt(row.from+i)
		before := weight[c]
		weight[c], met[count] = before+w, c
		count += oneIf(before == 0)
	}
	return count
}

// worth returns the gain when a node joins a label, where cost is γ/2m times the node's volume.
// The conversion forbids a fused multiply-add, so that all processors agree.
func worth(weight, volume uint32, cost float64) float64 {
	return float64(weight) - float64(cost*float64(volume))
}

// best returns the label of most worth among the count met, and clears them. If none
// is worth more than floor ≥ 0, it returns fallback and floor.
//
//go:noinline
func (t *ties) best(count int, volume []uint32, cost float64, fallback uint32, floor float64) (uint32, float64) {
	// Above 0 floats sort as their bits do, and whole numbers compare without a branch.
	weight, best, most := t.weight, fallback, int64(math.Float64bits(floor))
	for _, c := range t.met[:count] {
		offer := int64(math.Float64bits(worth(weight[c], volume[c], cost)))
		weight[c] = 0
		if offer > most {
			best, most = c, offer
		}
	}
	return best, math.Float64frombits(uint64(most))
}

// oneIf compiles to no branch, for conditions that the processor cannot predict.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
