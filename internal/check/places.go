package check

import (
	"math"

	"github.com/ergmsim/ergmsim/internal/sweep"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/observable"
)

// Saved runs hold values by band and by bin, so the rules for both are part of the folder's format.
const (
	bands = 8 // even, so that μ/2, where c reaches 1 at T = 0, is an edge
	bins  = 32
)

// band returns one of the equal bands of the density's range, and whether it holds any nodes.
func band(p sweep.Point, k int) (observable.Place, bool) {
	m := p.Model()
	from, to := m.Range()
	cuts := metrics.Bands{From: from, To: to, Count: bands}
	at := observable.Place{From: cuts.Edge(k), To: cuts.Edge(k + 1)}
	if k == 0 { // a level may lie at the very end
		at.From = math.Nextafter(from, math.Inf(-1))
	}
	return at, m.CDF(at.To) > m.CDF(at.From)
}

func (k *Check) bin(p sweep.Point, i int) (observable.Place, bool) {
	bounds := k.bounds[p.Index]
	if i+1 >= len(bounds) {
		return observable.Place{}, false
	}
	return observable.Place{From: float64(bounds[i]), To: float64(bounds[i+1] - 1)}, true
}

// degreeBounds cuts the likely degrees into bins of equal ratio, or of one degree where those would be narrower.
func degreeBounds(t *observable.Theory) []int64 {
	from, to := t.Model.Range()
	trials := float64(t.Nodes - 1)
	degree := func(energy float64) float64 {
		return trials * observable.LocalKappa.Continuum.Value(t, observable.Place{From: energy, To: energy})
	}
	hub, leaf := degree(from), degree(to)
	low := max(math.Floor(leaf-4*math.Sqrt(leaf)), 0)
	high := min(math.Ceil(hub+4*math.Sqrt(hub)+1), trials+1)
	bounds := []int64{int64(low)}
	for left := float64(bins); left > 0 && low < high; left-- {
		low = min(max(low+1, math.Round((low+1)*math.Pow((high+1)/(low+1), 1/left))-1), high)
		bounds = append(bounds, int64(low))
	}
	return bounds
}
