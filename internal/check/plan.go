package check

import (
	"iter"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/internal/sweep"
	"github.com/ergmsim/ergmsim/observable"
)

const (
	// aimedError is the relative error that a method must be foreseen to reach, or else the next is tried.
	aimedError = 0.02
	// mostPlainBytes bounds a plain graph. It is not the machine's memory, so that all machines draw the same graphs.
	mostPlainBytes = 2e9
)

// subjects yields each request that is judged, with each of its places at the point.
func (k *Check) subjects(p sweep.Point) iter.Seq2[*sweep.Request, int] {
	return func(yield func(*sweep.Request, int) bool) {
		for _, r := range k.judged {
			for place := range r.Places {
				if _, ok := r.Place(p, place); ok && !yield(r, place) {
					return
				}
			}
		}
	}
}

// best returns the first of the draws that should reach the aimed error, or else the one
// that needs the fewest graphs for it. It is nil if none shows the request.
func (k *Check) best(e *sweep.Estimator, draws []*sweep.Draw, r *sweep.Request, place int) (best *sweep.Draw, reaches bool) {
	fewest := math.Inf(1)
	for _, d := range draws {
		if !r.ShownBy(d.Method) {
			continue
		}
		need := e.Outlook(d, r, place).GraphsFor(aimedError)
		if need <= float64(max(k.config.Sampling.Graphs, observable.LeastGraphs)) {
			return d, true
		}
		if best == nil || need < fewest {
			best, fewest = d, need
		}
	}
	return best, false
}

// chooseDraws takes plain graphs where they fit, weighted ones for the rows that only those resolve, and ego graphs for the rest.
func (k *Check) chooseDraws(e *sweep.Estimator) ([]*sweep.Draw, error) {
	ego, err := sweep.NewDraw(e.Point, observable.Ego)
	if err != nil {
		return nil, err
	}
	kept := e.Format1 != 0 // such a point keeps the graphs and the methods that it was begun with
	plain, err := sweep.NewDraw(e.Point, observable.Plain)
	if err != nil || plain.Describe().Bytes > mostPlainBytes && !kept { // the model is valid, so an error is for the size
		return []*sweep.Draw{ego}, nil //nolint:nilerr
	}
	k.bounds[e.Index] = degreeBounds(e.Theory)
	weighted, err := sweep.NewDraw(e.Point, observable.WeightedBatches(WeightedBatch(e.Point)))
	if err != nil {
		return nil, err
	}
	used := map[*sweep.Draw]bool{plain: true}
	for r, place := range k.subjects(e.Point) {
		d, reaches := k.best(e, []*sweep.Draw{plain, weighted}, r, place)
		if d == nil || !reaches && !kept && r.ShownBy(observable.Ego) {
			d = ego
		}
		used[d] = true
	}
	return slices.DeleteFunc([]*sweep.Draw{plain, weighted, ego}, func(d *sweep.Draw) bool { return !used[d] }), nil
}

// WeightedBatch returns the number of weighted graphs that stand for one. In format 1 they had as many nodes as a plain graph.
func WeightedBatch(p sweep.Point) int {
	if p.Format1 == 0 {
		return observable.WeightedBatch
	}
	return int((p.Nodes + observable.WeightedNodes - 1) / observable.WeightedNodes)
}
