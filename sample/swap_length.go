package sample

import (
	"math"

	"github.com/ergmsim/ergmsim/graph"
)

// A round is matched, and then every node trades its edges once, or else it is
// the turn of so many of the highest nodes to offer all of theirs.
type round graph.Node

const matched round = 0

// appendLeg appends the rounds of a leg, which depend on the degrees alone.
//
// Where degrees leave freedom, matched rounds do all: two legs have enough to
// keep about one edge in place. But the k highest nodes have at most
// k(k−1) + Σ min(degree, k) edge ends, summed over the others (Erdős and Gallai).
// If only a part s of that room is spare they are nearly nested, and forget their
// neighbours by about 1.5/ln(1/s) e-folds in a round of their own (as measured from
// Havel–Hakimi graphs). They get as many as two legs need to bring a gap of √edges
// standard deviations down to 1/20, and so do the next nodes that hold as many ends.
func (l *layout) appendLeg(rounds []round) []round {
	const (
		ampleSpare = 0.85 // a part that needs no rounds of its own
		leastSpare = 1e-3 // trades between hubs of about one degree keep the rate from falling further
		smallGraph = 6000 // edges, below which rates are irregular and rounds are cheap
	)
	edges := float64(l.start[l.linked] / 2)
	if edges < 2 {
		return rounds
	}
	first := len(rounds)
	for range int(min(6, smallGraph/edges)) {
		rounds = append(rounds, round(l.linked))
	}
	var corner graph.Node // the last k that can be tight
	for corner < l.linked && l.slots(corner) > corner {
		corner++
	}
	folds, freedom := math.Log(20*math.Sqrt(edges)), 1.0
	for k, small := corner, corner; k > 0; k-- {
		for small < l.linked && l.slots(small) >= k {
			small++
		}
		room := float64(k)*float64(small-1) + float64(l.slotsOf(span{small, l.linked}).size())
		spare := max(1-float64(l.start[k])/room, leastSpare)
		freedom = min(freedom, spare)
		for float64(len(rounds)-first+1) <= folds*math.Log(ampleSpare/spare)/3 {
			rounds = append(rounds, round(l.owner(min(2*uint64(l.start[k]), uint64(l.start[l.linked]))-1)+1))
		}
	}
	rate := max(-2*math.Log(l.keptEnds())*freedom*freedom, 1.35) // in e-folds a round; the rounds above make up for less
	for range max(4, int(math.Ceil(math.Log(edges)/(2*rate)))) {
		rounds = append(rounds, matched)
	}
	return rounds
}

// keptEnds returns the part of the edge ends that stay with their node in a matched
// round of a sparse graph. A node meets 1/x partners of x times its degree: it
// keeps 1/(1+x) of its ends in each trade, and they keep x/(1+x) of theirs.
func (l *layout) keptEnds() (kept float64) {
	const points = 8
	var degrees [points]float64
	for i := range uint64(points) {
		degrees[i] = float64(l.slots(l.owner(uint64(l.start[l.linked]) * (2*i + 1) / (2 * points))))
		for _, higher := range degrees[:i] {
			x := degrees[i] / higher
			kept += math.Pow(1+x, -1/x) + x/(1+x)
		}
	}
	return kept / (points * (points - 1))
}
