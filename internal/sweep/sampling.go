package sweep

import (
	"fmt"
	"slices"

	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/observable"
)

// Request is a quantity to sample, at some places of each point.
type Request struct {
	*observable.Observable
	Places int
	// Place returns place k of a point, and false if the point has fewer.
	Place func(p Point, k int) (observable.Place, bool)
	// Suffix ends the names of the fields of its places, and Of tells those from the places of other runs.
	Suffix, Of string
	// Stretches tells that its places are stretches of the axis, and no rows of the grid.
	Stretches bool
}

// Request returns the request for a quantity at the grid's own places. It makes the sweep sample it.
func (s *Sweep) Request(o *observable.Observable) *Request {
	if i := slices.IndexFunc(s.requests, func(r *Request) bool { return r.Observable == o && !r.Stretches }); i >= 0 {
		return s.requests[i]
	}
	return s.Add(&Request{
		Observable: o, Places: s.Places(o.Along), Suffix: " by row", Of: PlacesName(s.spec, o.Along),
		Place: func(p Point, k int) (observable.Place, bool) { return s.place(o.Along, p, k), true },
	})
}

// Add makes the sweep sample a request, and returns it.
func (s *Sweep) Add(r *Request) *Request {
	s.requests = append(s.requests, r)
	return r
}

// ShownBy tells whether a method's graphs show the request.
func (r *Request) ShownBy(method *observable.Method) bool {
	if r.Stretches {
		return method.Shows(r.Observable, observable.Place{To: 1})
	}
	return method.Shows(r.Observable, observable.Place{})
}

func (r *Request) field(t *observable.Term) batch.Field {
	if t.At == nil {
		return batch.Field{Name: t.Name, Version: 1 + t.Version, Width: 1}
	}
	return batch.Field{Name: t.Name + r.Suffix, Of: r.Of, Version: 1 + t.Version, Width: r.Places}
}

// Draw is the graphs of one point by one method.
type Draw struct {
	Method *observable.Method
	observable.Source
	point, series int
	seeds         Seeds
}

// NewDraw prepares the graphs of a point by a method.
func NewDraw(p Point, method *observable.Method) (*Draw, error) {
	source, err := method.Prepare(p.Model(), p.Nodes)
	if err != nil {
		return nil, err
	}
	return &Draw{Method: method, Source: source, point: p.Index, seeds: p.Seeds(source.Describe().Name)}, nil
}

// Place returns place k of a request as the draw's graphs show it.
func (d *Draw) Place(r *Request, p Point, k int) (observable.Place, bool) {
	at, ok := r.Place(p, k)
	at.Flat = r.Along == observable.Energy && d.Describe().Flat
	return at, ok
}

// planDraws settles which graphs each point draws.
func (s *Sweep) planDraws(choose func(*Estimator) ([]*Draw, error)) error {
	s.draws = make([][]*Draw, s.Points())
	err := s.eachPoint(nil, func(e *Estimator) (err error) {
		s.draws[e.Index], err = choose(e)
		return err
	})
	s.work = map[string]*work{}
	for _, draws := range s.draws {
		for _, d := range draws {
			s.series = append(s.series, d)
			d.series = len(s.series)
			if s.work[d.Method.Name] == nil {
				s.work[d.Method.Name] = s.workOf(d)
			}
		}
	}
	return err
}

// byConfig draws the graphs that a sweep's config asks for.
func (s *Sweep) byConfig(e *Estimator) ([]*Draw, error) {
	d, err := NewDraw(e.Point, s.config.Sampling.Method)
	if err != nil {
		return nil, fmt.Errorf(`%w; method = "ego" in [sampling] reaches any size, and graphs = 0 gives the theory alone`, err)
	}
	return []*Draw{d}, nil
}

// work is what one method keeps of each graph.
type work struct {
	fields []batch.Field
	terms  []savedTerm
}

type savedTerm struct {
	*observable.Term
	request *Request
	field   string
}

func (s *Sweep) workOf(d *Draw) *work {
	w := new(work)
	for _, r := range s.requests {
		for _, t := range r.Terms {
			if _, fixed := d.Fixed(t); !fixed && r.ShownBy(d.Method) && !slices.Contains(w.fields, r.field(t)) {
				w.fields, w.terms = append(w.fields, r.field(t)), append(w.terms, savedTerm{t, r, r.field(t).Name})
			}
		}
	}
	if d.Method == observable.Plain {
		w.fields = append(w.fields, s.scoreFields()...)
	}
	return w
}

func (s *Sweep) graphSeries(d *Draw) batch.Series {
	b := d.Describe()
	series := batch.Series{
		Name: s.Point(d.point).SeriesName(b.Name), Items: s.config.Sampling.Graphs, Fields: s.work[d.Method.Name].fields, Seconds: b.Seconds, Bytes: b.Bytes,
	}
	if d.Method == observable.Plain && s.config.Sampling.Scores != nil {
		series.Seconds, series.Bytes = 20*series.Seconds, 4*series.Bytes
	}
	return series
}

// sample draws one graph or batch, and measures what is missing of it.
func (s *Sweep) sample(bench *observable.Bench, runSeed uint64, item *batch.Item) error {
	d := s.series[item.Series-1]
	p, seed := s.Point(d.point), d.seeds(runSeed, item.Number)
	total, err := d.Draw(bench, seed, item.Threads)
	if err != nil {
		return err
	}
	for _, t := range s.work[d.Method.Name].terms {
		values := item.Field(t.field)
		for k := range values {
			if t.At == nil {
				values[k] = total(t.Term, observable.Place{})
			} else if at, ok := d.Place(t.request, p, k); ok {
				values[k] = total(t.Term, at)
			}
		}
	}
	return s.score(&bench.Graph, seed, item)
}
