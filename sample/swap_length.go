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
// Where degrees leave freedom, a matched round keeps about a quarter of the edges
// in place, and two legs keep about one edge. But the k highest nodes have at most
// k(k−1) + Σ min(degree, k) edge ends, summed over the others (Erdős and Gallai).
// If only a part s of that room is spare they are nearly nested, and forget their
// neighbours by about 1.5/ln(1/s) e-folds in a round of their own (as measured from
// Havel–Hakimi graphs). They get as many as two legs need to bring a gap of √edges
// standard deviations down to 1/20, and so do the next nodes that hold as many ends.
func (l *layout) appendLeg(rounds []round) []round {
	const (
		ampleSpare = 0.85 // with so much, matched rounds do all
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
	folds := math.Log(20 * math.Sqrt(edges))
	for k, small := corner, corner; k > 0; k-- {
		for small < l.linked && l.slots(small) >= k {
			small++
		}
		room := float64(k)*float64(small-1) + float64(l.slotsOf(span{small, l.linked}).size())
		spare := max(1-float64(l.start[k])/room, leastSpare)
		for float64(len(rounds)-first+1) <= folds*math.Log(ampleSpare/spare)/3 {
			rounds = append(rounds, round(l.owner(min(2*uint64(l.start[k]), uint64(l.start[l.linked]))-1)+1))
		}
	}
	for range max(5, int(math.Round(math.Log(edges)/2.6))) {
		rounds = append(rounds, matched)
	}
	return rounds
}
