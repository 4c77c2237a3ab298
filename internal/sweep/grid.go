package sweep

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/model"
)

// Grid is the product of a config's axes. Its points run over γ, Tc, μ (or the
// mean degree), T and N, the last fastest. Each has a row for each energy.
type Grid struct {
	gamma, tc, third []float64
	Temperatures     []float64
	Sizes            []int64 // nil without nodes
	energies         []float64
	fractions        bool      // energies are fractions of μ
	solved           []float64 // μ of each point, if the third axis is the mean degree
	format1          []int     // Point.Format1 of each point, or nil
}

// Point is a model and a number of nodes, which is 0 if the grid has none.
type Point struct {
	model.Params
	Nodes      int64
	MeanDegree float64 // 0 unless it sets μ
	// Format1 is 0, or the point's place, from 1, in the grid of the folder of format 1
	// that it comes from. Such a point keeps that format's seeds and size of batches.
	Format1 int
}

// newGrid checks every point before any is computed.
func newGrid(m config.Model, threads budget.Threads) (*Grid, error) {
	g := &Grid{
		gamma: m.Gamma.Values(), tc: m.Tc.Values(), third: slices.Concat(m.Mu, m.MeanDegree).Values(), Temperatures: m.T.Values(),
		Sizes: m.Nodes.Counts(), energies: slices.Concat(m.Energy, m.EnergyFraction).Values(), fractions: m.EnergyFraction != nil,
	}
	mu := g.third
	if m.MeanDegree != nil {
		if err := g.solveMu(threads); err != nil {
			return nil, err
		}
		mu = g.solved
	}
	// The domain is a box with a bound on D, so two corners decide.
	shallow := model.Params{Gamma: slices.Min(g.gamma), Tc: slices.Max(g.tc), Mu: slices.Min(mu), T: slices.Min(g.Temperatures)}
	deep := model.Params{Gamma: slices.Max(g.gamma), Tc: slices.Min(g.tc), Mu: slices.Max(mu)}
	if err := cmp.Or(shallow.Validate(), deep.Validate()); err != nil && g.solved == nil {
		return nil, err
	}
	for _, energy := range g.energies {
		if g.fractions {
			if energy < 0 || energy > 1 {
				return nil, fmt.Errorf("energy_fraction = %v: it must be from 0 to 1", energy)
			}
		} else if err := shallow.ValidateEnergy(energy); err != nil {
			if len(mu) > 1 {
				err = fmt.Errorf("%w; energy_fraction gives energies as fractions of each mu", err)
			}
			return nil, err
		}
	}
	return g, nil
}

func (g *Grid) solveMu(threads budget.Threads) error {
	const span = 64
	g.solved = make([]float64, g.Points())
	for _, i := range []int{0, g.Points() - 1} { // most faults show at a corner, and so at once
		if _, err := g.Point(i).solved(); err != nil {
			return err
		}
	}
	failures := make([]error, g.Points()/span+1)
	threads.Spans(g.Points(), span, func(_, from, to int) {
		for i := from; i < to && failures[from/span] == nil; i++ {
			g.solved[i], failures[from/span] = g.Point(i).solved()
		}
	})
	return cmp.Or(failures...)
}

func (p Point) solved() (float64, error) {
	return integrate.MuForMeanDegree(p.Params, p.Nodes, p.MeanDegree)
}

// Moved returns the point at another T and N, with the μ that its mean degree, if any, then sets.
func (p Point) Moved(temperature float64, nodes int64) (_ Point, err error) {
	if p.T, p.Nodes = temperature, nodes; p.MeanDegree != 0 {
		p.Mu, err = p.solved()
	}
	return p, err
}

// Points returns the number of points.
func (g *Grid) Points() int {
	return len(g.gamma) * len(g.tc) * len(g.third) * len(g.Temperatures) * max(len(g.Sizes), 1)
}

// rowsPerPoint is the number of energies, or 1.
func (g *Grid) rowsPerPoint() int { return max(len(g.energies), 1) }

// Point returns point i.
func (g *Grid) Point(i int) (p Point) {
	rest := uint32(i)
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
	p.Tc, p.Gamma = g.tc[next(len(g.tc))], g.gamma[rest]
	if g.solved != nil {
		p.MeanDegree, p.Mu = p.Mu, g.solved[i]
	}
	if g.format1 != nil {
		p.Format1 = g.format1[i]
	}
	return p
}

// energy returns energy number k at the given μ, and its fraction of μ.
func (g *Grid) energy(k int, mu float64) (energy, fraction float64) {
	if g.fractions {
		return g.energies[k] * mu, g.energies[k]
	}
	return g.energies[k], g.energies[k] / mu
}

// axes describes the grid to the plots, given the columns that depend on N and on ε.
func (g *Grid) axes(ofNodes, ofEnergy []string) []chart.Axis {
	axes := []chart.Axis{
		{Name: "gamma", Size: len(g.gamma)}, {Name: "Tc", Size: len(g.tc)}, {Name: "mu", Size: len(g.third)}, {Name: "T", Size: len(g.Temperatures)},
	}
	if g.Sizes != nil {
		axes = append(axes, chart.Axis{Name: "nodes", Size: len(g.Sizes), Moves: ofNodes})
	}
	if g.solved != nil {
		axes[2].Name, axes[4].Moves = "mean_degree", nil
	}
	if len(g.energies) > 0 {
		axis := chart.Axis{Name: "energy", Twin: "energy_fraction", Size: len(g.energies), Moves: ofEnergy}
		if g.fractions {
			axis.Name, axis.Twin = axis.Twin, axis.Name
		}
		axes = append(axes, axis)
	}
	return axes
}
