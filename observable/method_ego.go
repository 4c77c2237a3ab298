package observable

import (
	"math"
	"slices"
	"sync"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/sample"
)

// Ego draws the neighbourhoods of single nodes, at a cost that does not grow with N.
var Ego = &Method{
	Name: "ego",
	Shows: func(o *Observable, _ Place) bool {
		return allTerms(o, func(t *Term) bool { return t.OfNode != nil || t.OfSize != nil })
	},
	Prepare: func(m model.Model, nodes int64) (Source, error) { return egoSource{m, nodes}, m.Validate() },
}

// faintestShare is the least error of a share that the nodes of highest energy may carry.
const faintestShare = 1e-15

// egoSource builds its law only when it is used, as a grid may hold a million sources.
type egoSource struct {
	model model.Model
	nodes int64
}

func (s egoSource) Describe() Batch {
	return Batch{Name: "ego", Nodes: s.nodes, Seconds: 1.5e-3}
}

// Fixed leaves out the nodes themselves: a ratio is more precise over their estimate than over their number.
func (s egoSource) Fixed(t *Term) (float64, bool) {
	value, ok := fixedBySize(t, s.nodes, 1)
	return value, ok && t.OfNode == nil
}

// law returns the ego graphs that show a term at a place: those of one energy, or else those of all.
func law(all *sample.Egos, t *Term, at Place) *sample.Egos {
	if t.At == nil || at.From < at.To {
		return all
	}
	one, _ := all.At(at.From) // it lies in the density's range
	return one
}

func (s egoSource) Draw(b *Bench, seed uint64, _ budget.Threads) (_ Sample, err error) {
	if b.egosOf != s {
		if b.egos, err = sample.NewEgos(s.model, s.nodes); err != nil {
			return nil, err
		}
		b.egosOf = s
	}
	batches := map[Place][]sample.Ego{}
	return func(t *Term, at Place) float64 {
		egos, key, stream := law(b.egos, t, at), Place{From: 1}, seed
		if egos != b.egos {
			key, stream = at, sample.Derive(seed, uint64(math.Float32bits(float32(at.From))))
		}
		if batches[key] == nil {
			batches[key] = slices.Collect(egos.Batch(stream))
		}
		return float64(s.nodes) * t.overNodes(batches[key], at)
	}, nil
}

// Foresee draws a pilot, whose seeds no run shares.
func (s egoSource) Foresee(*Theory, float64) (Foresight, error) {
	all, err := sample.NewEgos(s.model, s.nodes)
	if err != nil {
		return nil, err
	}
	common := sync.OnceValue(all.Pilot)
	return func(o *Observable, at Place) Outlook {
		above, below := o.Terms[0], o.Terms[1]
		egos, pilot := law(all, above, at), common
		if egos != all {
			pilot = egos.Pilot
		}
		forecast := pilot().Forecast(func(node sample.Ego) (float64, float64) { return above.part(node, at), below.part(node, at) })
		outlook := Outlook{Variance: forecast.Variance, Events: forecast.Events, BatchSize: egos.BatchSize(), leastError: egos.LeastError}
		if above.faint != nil && above.faint(s.model) {
			outlook.leastError = func(value float64, batches int) float64 { return max(egos.LeastError(value, batches), faintestShare) }
		}
		return outlook
	}, nil
}
