package sweep

import (
	"slices"

	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/observable"
)

// has returns what the grid gives its columns.
func (g *Grid) has() Needs {
	has := Work
	for needs, given := range map[Needs]bool{Nodes: g.Sizes != nil, Energies: len(g.energies) > 0, Degrees: g.degrees != nil, MeanDegree: g.spec.MeanDegree != nil} {
		if given {
			has |= needs
		}
	}
	return has
}

// parameterColumns returns the columns that say where a row lies.
func (g *Grid) parameterColumns() (columns []*column) {
	for _, p := range parameters {
		columns = append(columns, &column{
			name: p.name, label: chart.Label(p.name), needs: map[string]Needs{"nodes": Nodes, "mean_degree": MeanDegree}[p.name],
			cells: func(r *results) table.Column {
				locate := r.locate("")
				if p.name == "nodes" { // a float would round it
					return table.Ints("", func(row int) int64 { i, _ := locate(row); return r.Point(i).Nodes })
				}
				return table.Floats("", func(row int) float64 { i, _ := locate(row); return p.value(r.Point(i)) })
			},
		})
	}
	energy := func(pick func(energy, share float64) float64) func(*results) table.Column {
		return func(r *results) table.Column {
			locate := r.locate(observable.Energy)
			return table.Floats("", func(row int) float64 { i, k := locate(row); return pick(r.energy(k, r.Point(i))) })
		}
	}
	fraction := chart.Label("energy_fraction")
	if g.law != nil {
		fraction = "ε, as a fraction of its range"
	}
	return append(columns,
		&column{name: "energy", label: chart.Label("energy"), needs: Energies, cells: energy(func(energy, _ float64) float64 { return energy })},
		&column{name: "energy_fraction", label: fraction, needs: Energies, cells: energy(func(_, share float64) float64 { return share })},
		&column{name: "degree", label: chart.Label("degree"), needs: Nodes | Degrees, cells: func(r *results) table.Column {
			locate := r.locate(observable.Degree)
			return table.Ints("", func(row int) int64 { _, k := locate(row); return r.degrees[k] })
		}})
}

// ModelFollowsNodes tells whether μ or the density changes with N.
func (g *Grid) ModelFollowsNodes() bool {
	return g.spec.MeanDegree != nil || g.law.uses("nodes") || g.spec.MuFormula != nil && slices.Contains(g.spec.MuFormula.Uses, "nodes")
}

// Axes describes the grid to the plots.
func (s *Sweep) Axes() (axes []chart.Axis) {
	m := s.spec
	moved := func(needs Needs) []string { return s.columns.names(func(c *column) bool { return c.needs&needs != 0 }) }
	if s.law == nil {
		axes = []chart.Axis{{Name: "gamma", Size: len(s.gamma)}, {Name: "Tc", Size: len(s.tc)}}
	}
	switch {
	case m.Mu != nil:
		axes = append(axes, chart.Axis{Name: "mu", Size: len(s.third)})
	case m.MeanDegree != nil:
		axes = append(axes, chart.Axis{Name: "mean_degree", Size: len(s.third)})
	}
	axes = append(axes, chart.Axis{Name: "T", Size: len(s.Temperatures)})
	if s.Sizes != nil {
		axis := chart.Axis{Name: "nodes", Size: len(s.Sizes), Moves: moved(Nodes)}
		if s.ModelFollowsNodes() {
			axis.Moves = nil
		}
		axes = append(axes, axis)
	}
	if len(s.energies) > 0 {
		axis := chart.Axis{Name: "energy", Twin: "energy_fraction", Size: len(s.energies), Moves: moved(Energies)}
		if m.EnergyFraction != nil {
			axis.Name, axis.Twin = axis.Twin, axis.Name
		}
		axes = append(axes, axis)
	}
	if s.degrees != nil {
		axes = append(axes, chart.Axis{Name: "degree", Size: len(s.degrees), Moves: moved(Degrees)})
	}
	return axes
}
