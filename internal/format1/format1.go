// Package format1 knows what the first release saved. Its records hold bare numbers,
// which only the config of their run explains. They are never rewritten: each
// reading gives them the names that they have now.
package format1

import (
	"fmt"
	"slices"

	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/check"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/store"
	"github.com/ergmsim/ergmsim/internal/sweep"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/observable"
)

// Run is a run of format 1. Series 0 is its theory, 1+i the graphs of point i,
// and 1+points+i that point's batches of weighted graphs.
type Run struct {
	folder     *store.Folder
	axes       [][]float64 // γ, Tc, μ or the mean degree, T, and N if there is one
	points     int
	theoryName string
	meanDegree bool
	sampled    bool

	theory, plain, weighted translation
}

// Open explains the folder's run of format 1.
func Open(folder *store.Folder) (*Run, error) {
	c, err := config.Parse("the config in the folder's manifest", folder.Format1.Config)
	if err != nil {
		return nil, err
	}
	m := c.Model
	r := &Run{folder: folder, theoryName: sweep.TheoryName(m), points: int(m.Points()), meanDegree: m.MeanDegree != nil, sampled: c.Sampling.Graphs > 0}
	r.axes = [][]float64{m.Gamma.Values(), m.Tc.Values(), slices.Concat(m.Mu, m.MeanDegree).Values(), m.T.Values()}
	if m.Nodes != nil {
		var sizes []float64
		for _, nodes := range m.Nodes.Counts() {
			sizes = append(sizes, float64(nodes))
		}
		r.axes = append(r.axes, sizes)
	}
	r.theory, r.plain, r.weighted = theoryOf(m), plainOf(c, folder.Command), weighted()
	r.theory.layout.KeyWidth = len(r.axes)
	return r, nil
}

// point returns what the point at a place is known by.
func (r *Run) point(place int) sweep.Point {
	key := batch.AppendKey(nil, r.axes, place)
	p := sweep.Point{Params: model.Params{Gamma: key[0], Tc: key[1], Mu: key[2], T: key[3]}, Nodes: int64(key[4])}
	if r.meanDegree {
		p.MeanDegree = key[2]
	}
	return p
}

// Places returns the function for sweep.Options.Format1. Where the old grid held
// a point several times, each had its own graphs, and they are handed out in turn.
func (r *Run) Places() func(sweep.Point) int {
	if !r.sampled {
		return nil
	}
	places := map[string][]int{}
	for place := range r.points {
		name := r.point(place).SeriesName(observable.Plain.Name)
		places[name] = append(places[name], place)
	}
	return func(p sweep.Point) int {
		name := p.SeriesName(observable.Plain.Name)
		left := places[name]
		if len(left) == 0 {
			return 0
		}
		if len(left) > 1 {
			places[name] = left[1:]
		}
		return left[0] + 1
	}
}

// Replay passes on the saved work as records of the current format.
func (r *Run) Replay(use func(store.Record)) error {
	var values []float64
	var misfit error
	err := r.folder.ReplayFormat1(func(series, first int, old []float64) {
		t, name := r.explain(series)
		if t == nil || len(old)%t.width != 0 || series == 0 && first+len(old)/t.width > r.points {
			misfit = fmt.Errorf("the saved work does not fit the config in the folder's manifest (series %d, item %d): restore the manifest, or choose another folder", series, first)
			return
		}
		values = values[:0]
		for n := range len(old) / t.width {
			if series == 0 {
				values = batch.AppendKey(values, r.axes, first+n)
			}
			for _, place := range t.places {
				values = append(values, old[n*t.width+place]/max(t.counted[place], 1))
			}
		}
		use(store.Record{Series: name, Layout: &t.layout, First: first, Items: len(old) / t.width, Values: values})
	})
	if err != nil {
		return err
	}
	return misfit
}

// explain returns how to read a series and its name, or nil if the run has no such series.
func (r *Run) explain(series int) (*translation, string) {
	if series == 0 {
		return &r.theory, r.theoryName
	}
	if !r.sampled || series > 2*r.points {
		return nil, ""
	}
	place := (series - 1) % r.points
	p := r.point(place)
	if p.Format1 = place + 1; series <= r.points {
		return &r.plain, p.SeriesName(observable.Plain.Name)
	}
	return &r.weighted, p.SeriesName(observable.WeightedName(check.WeightedBatch(p), p.Nodes))
}
