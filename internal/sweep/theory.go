package sweep

import (
	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/observable"
)

// theoryColumns returns the columns of every quantity's theory.
func theoryColumns() (columns []*column) {
	for _, o := range observable.All {
		for _, theory := range o.Columns() {
			c := &column{name: theory.Name, label: theory.Label, needs: Work | axisNeeds[o.Along], owner: o, theory: theory}
			if theory == o.Expected {
				c.needs |= Nodes
			}
			c.cells = func(r *results) table.Column {
				field, locate := r.values[0].Field(theory.Name), r.locate(o.Along)
				return table.Floats("", func(row int) float64 { i, k := locate(row); return field.Of(i)[k] })
			}
			columns = append(columns, c)
		}
	}
	return columns
}

func (s *Sweep) theorySeries() batch.Series {
	series := batch.Series{
		Name: TheoryName(s.spec), Items: s.Points(), Axes: [][]float64{s.gamma, s.tc, s.third, s.Temperatures},
		Seconds: 2e-5 + 2e-7*float64(len(s.energies)) + 1e-4*float64(len(s.degrees)),
	}
	if s.Sizes != nil {
		sizes := make([]float64, len(s.Sizes))
		for i, nodes := range s.Sizes {
			sizes[i] = float64(nodes)
		}
		series.Axes, series.Seconds = append(series.Axes, sizes), series.Seconds+1e-4
	}
	if s.law != nil {
		series.Name, series.Seconds = series.Name+" density="+s.law.name, 10*series.Seconds
	}
	for _, c := range s.columns.chosen {
		if c.theory != nil {
			series.Fields = append(series.Fields, batch.Field{
				Name: c.name, Of: PlacesName(s.spec, c.owner.Along), Version: 1 + c.theory.Version, Width: s.Places(c.owner.Along),
			})
		}
	}
	return series
}

// theorist solves one point after another.
type theorist struct {
	observable.Theory
	cold   map[Point]model.Model // by the point at T = 0, before it is settled
	byAxis []axisColumns
}

type axisColumns struct {
	axis    observable.Axis
	columns []pending
}

// newTheorist returns one that computes the chosen columns.
func (s *Sweep) newTheorist() *theorist {
	t := new(theorist)
	for _, axis := range []observable.Axis{"", observable.Energy, observable.Degree} {
		a := axisColumns{axis: axis}
		for _, c := range s.columns.chosen {
			if c.theory != nil && c.owner.Along == axis {
				a.columns = append(a.columns, pending{Column: c.theory})
			}
		}
		t.byAxis = append(t.byAxis, a)
	}
	return t
}

// pending is a column with the values that it has yet to fill, if any.
type pending struct {
	*observable.Column
	values []float64
}

// moveTo sets the theory to a point.
func (t *theorist) moveTo(g *Grid, p Point) *observable.Theory {
	m := p.Model()
	cold := model.Model{Density: m.Density, Linking: model.Linking{Mu: m.Mu}}
	if g.settled != nil {
		cold = t.coldModel(g, p)
	}
	return t.Reset(m, cold, p.Nodes)
}

// coldModel returns the model at T = 0, with μ(0), or one without a density if there is none.
func (t *theorist) coldModel(g *Grid, p Point) model.Model {
	p.T = 0
	key := Point{Params: p.Params, Nodes: p.Nodes, MeanDegree: p.MeanDegree}
	if g.spec.Mu == nil {
		key.Mu = 0
	}
	if g.law != nil {
		key.Gamma, key.Tc = 0, 0 // NaN is no key
	}
	cold, known := t.cold[key]
	if !known {
		if p, err := g.settle(p); err == nil && p.Model().Validate() == nil {
			cold = p.Model()
		}
		if t.cold == nil || len(t.cold) > 1e4 {
			t.cold = map[Point]model.Model{}
		}
		t.cold[key] = cold
	}
	return cold
}

func (t *theorist) compute(s *Sweep, item *batch.Item) error {
	p := s.Point(item.Number)
	theory := t.moveTo(s.Grid, p)
	for _, a := range t.byAxis {
		for i := range a.columns {
			a.columns[i].values = item.Field(a.columns[i].Name)
		}
		for k := range s.Places(a.axis) { // place by place, as the columns of one share its results
			at := s.place(a.axis, p, k)
			for _, c := range a.columns {
				if c.values != nil {
					c.values[k] = c.Value(theory, at)
				}
			}
		}
	}
	return theory.Err()
}
