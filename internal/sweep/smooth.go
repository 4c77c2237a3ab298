package sweep

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/table"
)

// Theory returns the function that computes the named columns between the grid's points, less those that need graphs.
// They are NaN at a value that lies outside the domain.
func (s *Sweep) Theory(names ...string) chart.Theory {
	return func(row int, axis string, values []float64) (table.Table, error) {
		if grid, err := s.line(row, axis, values); err == nil {
			return s.theoryOn(grid, axis, names)
		}
		var valid []float64
		rows := make([]int, len(values)) // 1 + the row among those, or 0
		for i, value := range values {
			if _, err := s.line(row, axis, []float64{value}); err == nil {
				valid = append(valid, value)
				rows[i] = len(valid)
			}
		}
		grid, err := s.line(row, axis, valid)
		if err != nil {
			return table.Table{}, err
		}
		t, err := s.theoryOn(grid, axis, names)
		gapped := table.Table{Rows: len(values)}
		for _, column := range t.Columns {
			gapped.Columns = append(gapped.Columns, table.Floats(column.Name, func(i int) float64 {
				if rows[i] == 0 {
					return math.NaN()
				}
				return column.Number(rows[i] - 1)
			}).Labelled(column.Label))
		}
		return gapped, err
	}
}

// line returns the grid through a row that has the values on one axis.
func (s *Sweep) line(row int, axis string, values []float64) (*Grid, error) {
	if len(values) == 0 {
		return nil, fmt.Errorf("no value of %s lies in the domain", axis)
	}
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
	return newGrid(m, s.law, s.threads)
}

func (s *Sweep) theoryOn(grid *Grid, axis string, names []string) (table.Table, error) {
	line := &Sweep{Grid: grid, config: &config.Config{Model: grid.spec}, threads: s.threads, columns: s.columns}
	line.columns.chosen, line.columns.has = nil, s.columns.has&^Graphs
	line.columns.offer(axis + " " + strings.Join(names, " "))
	outcome, err := batch.InMemory(context.Background(), line, 0, s.threads)
	return outcome.Table, err
}
