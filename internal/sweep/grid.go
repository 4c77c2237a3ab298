package sweep

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/formula"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/observable"
)

// Grid is the product of a config's axes. Its points run over γ, Tc, μ (or the mean
// degree), T and N, the last fastest. Each has a row for each energy and degree.
type Grid struct {
	spec             config.Model
	gamma, tc, third []float64 // an axis that the config has no use for holds one 0
	Temperatures     []float64
	Sizes            []int64 // nil without nodes
	energies         []float64
	degrees          []int64

	law       *law                // nil for the paper's density
	muFormula func(Point) float64 // nil unless μ is one
	settled   []settled           // for each point, unless its axes say all
	format1   []int
}

type settled struct {
	mu      float64
	density model.Density
}

// newGrid checks every point before any is computed.
func newGrid(m config.Model, l *law, threads budget.Threads) (*Grid, error) {
	values := func(a config.Axis) []float64 {
		if len(a) == 0 {
			return []float64{0}
		}
		return a.Values()
	}
	g := &Grid{
		spec: m, law: l, gamma: values(m.Gamma), tc: values(m.Tc), third: values(slices.Concat(m.Mu, m.MeanDegree)), Temperatures: m.T.Values(),
		Sizes: m.Nodes.Counts(), energies: slices.Concat(m.Energy, m.EnergyFraction).Values(), degrees: m.Degree.Counts(),
	}
	if m.MuFormula != nil {
		g.muFormula = formula.Bind(m.MuFormula, parameter)
	}
	for _, fraction := range m.EnergyFraction.Values() {
		if fraction < 0 || fraction > 1 {
			return nil, fmt.Errorf("energy_fraction = %v: it must be from 0 to 1", fraction)
		}
	}
	var extremes []float64
	if m.Energy != nil {
		extremes = []float64{slices.Min(g.energies), slices.Max(g.energies)}
	}
	if m.Mu != nil && l == nil {
		return g, g.checkCorners(extremes)
	}
	return g, g.settleAll(extremes, threads)
}

// checkCorners is enough where the domain is a box with a bound on D.
func (g *Grid) checkCorners(energies []float64) error {
	for _, gamma := range []float64{slices.Min(g.gamma), slices.Max(g.gamma)} {
		for _, tc := range []float64{slices.Min(g.tc), slices.Max(g.tc)} {
			for _, mu := range []float64{slices.Min(g.third), slices.Max(g.third)} {
				if err := g.check(model.Params{Gamma: gamma, Tc: tc, Mu: mu, T: slices.Min(g.Temperatures)}.Model(), energies); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (g *Grid) check(m model.Model, energies []float64) error {
	if err := m.Validate(); err != nil {
		return err
	}
	for _, energy := range energies {
		if err := m.ValidateEnergy(energy); err != nil {
			if g.Points() > 1 {
				err = fmt.Errorf("%w; energy_fraction gives energies as fractions of each point's range", err)
			}
			return err
		}
	}
	return nil
}

func (g *Grid) settleAll(energies []float64, threads budget.Threads) error {
	const span = 64
	all := make([]settled, g.Points())
	one := func(i int) error {
		p, err := g.settle(g.Point(i))
		if err != nil {
			return err
		}
		all[i] = settled{p.Mu, p.Density}
		return g.check(p.Model(), energies)
	}
	if err := cmp.Or(one(0), one(g.Points()-1)); err != nil { // most faults show at a corner, and so at once
		return err
	}
	failures := make([]error, g.Points()/span+1)
	threads.Spans(g.Points(), span, func(_, from, to int) {
		for i := from; i < to && failures[from/span] == nil; i++ {
			failures[from/span] = one(i)
		}
	})
	g.settled = all
	return cmp.Or(failures...)
}

// settle gives a point the μ and the density that follow from its other parameters.
func (g *Grid) settle(p Point) (_ Point, err error) {
	if g.muFormula != nil {
		p.Mu = g.muFormula(p)
		if err = p.Linking().Validate(); g.law == nil {
			err = p.Validate()
		}
		if err != nil {
			return p, fmt.Errorf("model.mu = %q, at T = %v and N = %d: %w", g.spec.MuFormula.Text, p.T, p.Nodes, err)
		}
	}
	if g.spec.MeanDegree != nil {
		if p.Mu, err = g.muForMeanDegree(p); err != nil {
			return p, err
		}
	}
	if g.law != nil {
		p.Density, err = g.law.at(p)
	}
	return p, err
}

func (g *Grid) muForMeanDegree(p Point) (float64, error) {
	switch {
	case g.law == nil:
		return integrate.MuForMeanDegree(p.Params, p.Nodes, p.MeanDegree)
	case g.law.uses("mu"):
		return integrate.MuForFamily(func(mu float64) (_ model.Model, err error) {
			p.Mu = mu
			p.Density, err = g.law.build(p)
			return p.Model(), err
		}, p.Nodes, p.MeanDegree)
	}
	density, err := g.law.at(p)
	if err != nil {
		return 0, err
	}
	return integrate.MuForDensity(density, p.T, p.Nodes, p.MeanDegree)
}

// Points returns the number of points.
func (g *Grid) Points() int {
	return len(g.gamma) * len(g.tc) * len(g.third) * len(g.Temperatures) * max(len(g.Sizes), 1)
}

// Point returns point i.
func (g *Grid) Point(i int) Point {
	p, rest := Point{Index: i, law: g.law, computed: g.muFormula != nil}, uint32(i)
	next := func(size int) uint32 {
		if size == 1 {
			return 0
		}
		place := rest % uint32(size)
		rest /= uint32(size)
		return place
	}
	if g.Sizes != nil {
		p.Nodes = g.Sizes[next(len(g.Sizes))]
	}
	p.T, p.Mu = g.Temperatures[next(len(g.Temperatures))], g.third[next(len(g.third))]
	if p.Tc, p.Gamma = g.tc[next(len(g.tc))], g.gamma[rest]; g.law != nil {
		p.Tc, p.Gamma = math.NaN(), math.NaN()
	}
	if g.spec.MeanDegree != nil {
		p.MeanDegree = p.Mu
	}
	if g.settled != nil {
		p.Mu, p.Density = g.settled[i].mu, g.settled[i].density
	}
	if g.format1 != nil {
		p.Format1 = g.format1[i]
	}
	return p
}

// Places returns how many places a point has on an axis: 1 on none, and 0 on one that the grid lacks.
func (g *Grid) Places(axis observable.Axis) int {
	switch axis {
	case observable.Energy:
		return len(g.energies)
	case observable.Degree:
		return len(g.degrees)
	}
	return 1
}

// place returns place k of a point on an axis.
func (g *Grid) place(axis observable.Axis, p Point, k int) (at observable.Place) {
	switch axis {
	case observable.Energy:
		at.From, _ = g.energy(k, p)
	case observable.Degree:
		at.From = float64(g.degrees[k])
	}
	at.To = at.From
	return at
}

// energy returns energy number k of a point, and its fraction of the density's range.
func (g *Grid) energy(k int, p Point) (energy, fraction float64) {
	from, to := 0.0, p.Mu
	if p.Density != nil {
		from, to = p.Density.Range()
	}
	if g.spec.EnergyFraction != nil {
		return min(from+g.energies[k]*(to-from), to), g.energies[k]
	}
	return g.energies[k], (g.energies[k] - from) / (to - from)
}

// rowsPerPoint is the number of energies times that of degrees.
func (g *Grid) rowsPerPoint() int { return max(len(g.energies), 1) * max(len(g.degrees), 1) }

// Row returns the first row of a point that has place k on an axis.
func (g *Grid) Row(point int, axis observable.Axis, k int) int {
	if axis == observable.Energy {
		k *= max(len(g.degrees), 1)
	}
	return point*g.rowsPerPoint() + k
}

// locate returns the inverse of Row.
func (g *Grid) locate(axis observable.Axis) func(row int) (point, k int) {
	rows, degrees := uint32(g.rowsPerPoint()), uint32(max(len(g.degrees), 1))
	switch axis {
	case observable.Energy:
		return func(row int) (int, int) { return int(uint32(row) / rows), int(uint32(row) % rows / degrees) }
	case observable.Degree:
		return func(row int) (int, int) { return int(uint32(row) / rows), int(uint32(row) % degrees) }
	}
	return func(row int) (int, int) { return int(uint32(row) / rows), 0 }
}

// FirstModel returns the model at the first point of a grid.
func FirstModel(m config.Model) (model.Model, error) {
	l, err := newLaw(m.Density)
	if err != nil {
		return model.Model{}, err
	}
	g, err := newGrid(m, l, 1)
	if err != nil {
		return model.Model{}, err
	}
	return g.Point(0).Model(), nil
}
