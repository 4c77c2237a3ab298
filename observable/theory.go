package observable

import (
	"cmp"
	"math"

	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/model"
)

// Column is a value of the theory.
type Column struct {
	Name, Label string
	Version     int // raise it when the value changes, so that saved runs do not mix the two
	Value       func(t *Theory, at Place) float64
}

// Theory is the model at one point, with the results that its columns share, each
// made when it is first asked for. After a failure, which Err tells, values mean nothing.
// The zero value is ready for Reset. It is not safe for concurrent use.
type Theory struct {
	Model model.Model
	Nodes int64
	cold  model.Model
	err   error

	continuum    lazy[integrate.Continuum]
	finite       lazy[integrate.Finite]
	thermal      lazy[integrate.Thermodynamics]
	limit, paper lazy[integrate.Coefficients]
	ofEnergy     placed[integrate.Local]
	ofDegree     placed[integrate.Degree]
}

// placed is a lazy value of the last place that was asked for.
type placed[T any] struct {
	lazy[T]
	at Place
}

func (p *placed[T]) of(at Place, compute func() T) *T {
	p.known, p.at = p.known && p.at == at, at
	return p.get(func(value *T) { *value = compute() })
}

// Reset moves t to a model and a number of nodes, and returns t. The limits are
// those of cold, the model at T = 0, whose μ differs from m's where μ depends on
// T. If cold has no density, they are undefined.
func (t *Theory) Reset(m, cold model.Model, nodes int64) *Theory {
	if m != t.Model || t.err != nil {
		t.continuum.known, t.thermal.known = false, false
	}
	if cold != t.cold || t.err != nil { // neighbours in T share these
		t.limit.known, t.paper.known = false, false
	}
	t.Model, t.cold, t.Nodes, t.err = m, cold, nodes, nil
	t.finite.known, t.ofEnergy.known, t.ofDegree.known = false, false, false
	return t
}

// Err returns the first failure since Reset.
func (t *Theory) Err() error { return t.err }

func (t *Theory) keep(err error) { t.err = cmp.Or(t.err, err) }

func (t *Theory) solve() *integrate.Continuum {
	return t.continuum.get(func(c *integrate.Continuum) { t.keep(c.SolveModel(t.Model)) })
}

// solved returns a result of the solved model, or the zero value after a failure.
func solved[R any](t *Theory, compute func(*integrate.Continuum) (R, error)) (result R) {
	if c := t.solve(); t.err == nil {
		var err error
		result, err = compute(c)
		t.keep(err)
	}
	return result
}

// ofSize is solved, for a result that depends on the number of nodes.
func ofSize[R any](t *Theory, compute func(*integrate.Continuum, int64) (R, error)) R {
	return solved(t, func(c *integrate.Continuum) (R, error) { return compute(c, t.Nodes) })
}

func (t *Theory) coefficients() *integrate.Coefficients { return &t.solve().Coefficients }

func (t *Theory) expected() *integrate.Finite {
	return t.finite.get(func(f *integrate.Finite) { *f = ofSize(t, (*integrate.Continuum).Finite) })
}

var undefined = integrate.Coefficients{Kappa: math.NaN(), C1: math.NaN(), OneMinusC1: math.NaN(), C2: math.NaN()}

func (t *Theory) limits() *integrate.Coefficients {
	return t.limit.get(func(c *integrate.Coefficients) {
		var err error
		if *c = undefined; t.cold.Density != nil {
			*c, err = integrate.LimitOf(t.cold)
		}
		t.keep(err)
	})
}

// paperParams returns the point that a model is, if its density is the paper's.
func paperParams(m model.Model) (model.Params, bool) {
	p, ok := m.Params()
	return p, ok && p.Gamma > 1
}

func (t *Theory) asymptotes() *integrate.Coefficients {
	return t.paper.get(func(c *integrate.Coefficients) {
		var err error
		*c = undefined
		if p, ok := paperParams(t.cold); ok {
			*c, err = integrate.Paper(p)
		}
		t.keep(err)
	})
}

// whole returns a column of a quantity of the whole graph.
func whole(name, label string, value func(*Theory) float64) *Column {
	return &Column{Name: name, Label: label, Value: func(t *Theory, _ Place) float64 { return value(t) }}
}

const limitLabel = "T → 0 limit"
