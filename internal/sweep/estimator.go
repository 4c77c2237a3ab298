package sweep

import (
	"cmp"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/observable"
)

// Estimator sets the graphs of one point beside its theory. While a sweep is planned it can only foresee.
type Estimator struct {
	Point
	Theory *observable.Theory
	Draws  []*Draw // the point's; a row of the results comes from the first that shows it

	sweep     *Sweep
	values    []batch.Values
	foresight map[*Draw]observable.Foresight
	outlooks  map[foreseen]observable.Outlook
	err       error
}

type foreseen struct {
	draw    *Draw
	request *Request
	place   int
}

// eachPoint calls visit for every point, on all threads.
func (s *Sweep) eachPoint(values []batch.Values, visit func(*Estimator) error) error {
	theorists, failures := make([]theorist, s.threads.Count()), make([]error, s.Points())
	s.threads.Each(s.Points(), func(worker, i int) {
		p := s.Point(i)
		e := &Estimator{
			Point: p, Theory: theorists[worker].moveTo(s.Grid, p), Draws: s.draws[i], sweep: s, values: values,
			foresight: map[*Draw]observable.Foresight{}, outlooks: map[foreseen]observable.Outlook{},
		}
		failures[i] = visit(e)
		failures[i] = cmp.Or(failures[i], e.err, e.Theory.Err())
	})
	return cmp.Or(failures...)
}

// Outlook foresees the estimate of a request at its place k, from theory alone.
func (e *Estimator) Outlook(d *Draw, r *Request, k int) observable.Outlook {
	if e.foresight[d] == nil {
		graphs := float64(e.sweep.config.Sampling.Graphs)
		if e.Format1 != 0 { // its methods were chosen with every event counted, however rare
			graphs = math.Inf(1)
		}
		foresight, err := d.Foresee(e.Theory, graphs)
		if err != nil {
			e.err = err
			return observable.Outlook{}
		}
		e.foresight[d] = foresight
	}
	outlook, known := e.outlooks[foreseen{d, r, k}]
	if !known {
		at, _ := d.Place(r, e.Point, k)
		outlook = e.foresight[d](r.Observable, at)
		e.outlooks[foreseen{d, r, k}] = outlook
	}
	return outlook
}

// Estimate pools the draw's graphs.
func (e *Estimator) Estimate(d *Draw, r *Request, k int) observable.Estimate {
	return r.Estimate(e.sweep.config.Sampling.Graphs, e.Outlook(d, r, k), d.terms(e.values, r, k))
}

// terms returns the value of each term of a request in each graph, at its place k.
func (d *Draw) terms(values []batch.Values, r *Request, k int) func(*observable.Term) func(graph int) float64 {
	return func(t *observable.Term) func(int) float64 {
		if value, fixed := d.Fixed(t); fixed {
			return func(int) float64 { return value }
		}
		field := values[d.series].Field(r.field(t).Name)
		if t.At == nil {
			return field.At
		}
		return func(graph int) float64 { return field.Of(graph)[k] }
	}
}

// own returns each graph's own value of a quantity of the whole graph.
func (d *Draw) own(values []batch.Values, o *observable.Observable) func(graph int) float64 {
	var terms []func(int) float64
	for _, t := range o.Terms {
		terms = append(terms, d.terms(values, &Request{}, 0)(t))
	}
	return func(graph int) float64 {
		return o.Pool(func(t *observable.Term) float64 { return terms[slices.Index(o.Terms, t)](graph) })
	}
}

// Value returns a column of the theory at a place, and NaN for no column.
func (e *Estimator) Value(c *observable.Column, at observable.Place) float64 {
	if c == nil {
		return math.NaN()
	}
	return c.Value(e.Theory, at)
}

// Honest returns the estimate of the first draw that shows a request. Its Stderr is NaN where that cannot be trusted.
func (e *Estimator) Honest(r *Request, k int) observable.Estimate {
	i := slices.IndexFunc(e.Draws, func(d *Draw) bool { return r.ShownBy(d.Method) })
	if i < 0 {
		return missing
	}
	if graphs := e.sweep.config.Sampling.Graphs; graphs < observable.LeastGraphs { // no outlook would make the error honest, and it costs more than so few small graphs
		return r.Estimate(graphs, observable.Outlook{}, e.Draws[i].terms(e.values, r, k)).Honest(math.NaN())
	}
	estimate, exact := e.Estimate(e.Draws[i], r, k), math.NaN()
	if estimate.Stderr == 0 {
		at, _ := e.Draws[i].Place(r, e.Point, k)
		exact = e.Value(r.Exact(), at)
	}
	return estimate.Honest(exact)
}

var missing = observable.Estimate{Value: math.NaN(), Stderr: math.NaN()}

// Plain returns the point's plain graphs, or nil.
func (e *Estimator) Plain() *Draw {
	if len(e.Draws) == 0 || e.Draws[0].Method != observable.Plain {
		return nil
	}
	return e.Draws[0]
}
