package main

import (
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/spf13/cobra"
)

func (a *app) eval() *cobra.Command {
	var point modelFlags
	var energies numberList
	command := &cobra.Command{
		Use:   "eval --mu MU --temp T",
		Short: "Compute kappa, C1 and C2 at one point",
		Long: `Compute kappa, C1 and C2 at one point, beside their true T -> 0 limits and the paper's
Eqs. 20 and 21. --energy adds kappa and c for nodes of those energies, and --nodes the
expectations for graphs of that size.`,
		Example: `  ergmsim eval --mu 10 --temp 0.1 --energy 0,5,10
  ergmsim eval --mean-degree 8 --nodes 1e6 --temp 0.5 --format json`,
		Args: arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			p, err := point.params()
			if err != nil {
				return err
			}
			grid := config.Model{
				Gamma: config.Numbers(p.Gamma), Tc: config.Numbers(p.Tc), Mu: config.Numbers(p.Mu), T: config.Numbers(p.T), Energy: config.Numbers(energies...),
			}
			if point.nodes.given {
				grid.Nodes = config.Numbers(float64(point.nodes.value))
			}
			outcome, err := a.sweepInMemory(command.Context(), &config.Config{Model: grid})
			if err != nil {
				return err
			}
			return a.print(evalReport(outcome.Table))
		},
	}
	point.register(command, 9e18)
	command.Flags().Var(&energies, "energy", "energies from 0 to mu")
	return command
}

// evalReport sorts the columns of a sweep of one point into sections.
func evalReport(t table.Table) table.Report {
	first := t.Through(1, func(int) int { return 0 })
	report := table.Report{Flat: t, Section: table.Section{Table: first.Pick("gamma", "Tc", "mu", "T", "kappa", "C1", "one_minus_C1", "C2")}}
	// add makes a section of the columns with the prefixes, and drops the first prefix from their names.
	add := func(name string, shape table.Shape, source table.Table, prefixes ...string) {
		section := table.Section{Name: name, Shape: shape, Table: table.Table{Rows: source.Rows}}
		for _, column := range source.Columns {
			if slices.ContainsFunc(prefixes, func(p string) bool {
				return p == column.Name || strings.HasPrefix(column.Name, p) && p[len(p)-1] == '_'
			}) {
				column.Name = strings.TrimPrefix(column.Name, prefixes[0])
				section.Table.Columns = append(section.Table.Columns, column)
			}
		}
		if section.Table.Columns == nil {
			section.Table.Rows = 0
		}
		if section.Table.Rows > 0 || shape == table.List {
			report.Parts = append(report.Parts, section)
		}
	}
	add("local", table.List, t, "local_", "energy", "c")
	add("limit", table.Single, first, "limit_", "paper_")
	add("expected", table.Single, first, "expected_", "nodes")
	return report
}
