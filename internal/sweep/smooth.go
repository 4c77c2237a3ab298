package sweep

import (
	"context"
	"slices"

	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/table"
)

// Theory returns the function that computes the named columns between the grid's points, less those that need graphs.
func (s *Sweep) Theory(names ...string) chart.Theory {
	return func(row int, axis string, values []float64) (table.Table, error) {
		m, known := s.spec, s.Known()
		for name, a := range map[string]*config.Axis{
			"gamma": &m.Gamma, "Tc": &m.Tc, "mu": &m.Mu, "mean_degree": &m.MeanDegree, "T": &m.T, "nodes": &m.Nodes,
			"energy": &m.Energy, "energy_fraction": &m.EnergyFraction, "degree": &m.Degree,
		} {
			if column, _ := known.Column(name); name == axis {
				*a = config.Numbers(values...)
			} else if *a != nil {
				*a = config.Numbers(column.Number(row))
			}
		}
		grid, err := newGrid(m, s.law, s.threads)
		if err != nil {
			return table.Table{}, err
		}
		line := &Sweep{Grid: grid, config: &config.Config{Model: m}, threads: s.threads, columns: s.columns}
		line.columns.chosen, line.columns.has = nil, s.columns.has&^Graphs
		for _, name := range slices.Concat([]string{axis}, names) {
			line.columns.offer(name)
		}
		outcome, err := batch.InMemory(context.Background(), line, 0, s.threads)
		return outcome.Table, err
	}
}
