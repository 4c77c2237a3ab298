package check

import (
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/internal/sweep"
	"github.com/ergmsim/ergmsim/observable"
)

// row sets one estimate against one theory.
type row struct {
	point   int
	request *sweep.Request
	place   int
	at      observable.Place
	draw    *sweep.Draw // nil if no graph that fits shows the quantity
	observable.Estimate

	claim  *claim // nil for the exact theory
	theory float64

	exact, continuum, limit, paper float64 // NaN where there is none
	nearsContinuum                 bool    // as N grows. At T = 0 it does not if some nodes can never link

	verdict verdict
	note    string
}

// result holds the rows of a point: against exact theory, against claims, and of the degree distribution, which gets no verdicts.
type result struct{ exact, claimed, bins []row }

func (k *Check) measure(e *sweep.Estimator) (r result) {
	for request, place := range k.subjects(e.Point) {
		d, _ := k.best(e, e.Draws, request, place)
		r.exact = append(r.exact, newRow(e, d, request, place))
	}
	for place := 0; place+1 < len(k.bounds[e.Index]); place++ {
		one := newRow(e, e.Plain(), k.bins, place)
		one.Estimate = one.Honest(one.exact)
		r.bins = append(r.bins, one)
	}
	return r
}

func newRow(e *sweep.Estimator, d *sweep.Draw, request *sweep.Request, place int) row {
	r := row{point: e.Index, request: request, place: place, draw: d, Estimate: observable.Estimate{Value: math.NaN(), Stderr: math.NaN()}}
	if r.at, _ = request.Place(e.Point, place); d != nil {
		r.at, _ = d.Place(request, e.Point, place)
		r.Estimate = e.Estimate(d, request, place)
	}
	r.exact, r.limit, r.paper = e.Value(request.Exact(), r.at), e.Value(request.Limit, r.at), e.Value(request.Paper, r.at)
	if r.theory, r.continuum = r.exact, r.exact; request.Continuum != request.Exact() {
		r.continuum = e.Value(request.Continuum, r.at)
	}
	m := e.Theory.Model
	from, _ := m.Range()
	r.nearsContinuum = m.T > 0 || m.CDF(m.Mu-from) == 1
	return r
}

// find returns the point's row of a request against exact theory, at its first place.
func (r result) find(request *sweep.Request) row {
	return r.exact[slices.IndexFunc(r.exact, func(one row) bool { return one.request == request })]
}

// method returns the name of the method that the row's graphs are from, or would have to be.
func (r row) method() string {
	if r.draw == nil {
		return observable.Plain.Name
	}
	return r.draw.Method.Name
}
