package main

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/report"
	"github.com/ergmsim/ergmsim/observable"
	"github.com/ergmsim/ergmsim/study"
	"github.com/spf13/cobra"
)

// evalRun is one call of eval.
type evalRun struct {
	*app
	point           modelFlags
	energy, degrees numberList
	observables     []string
	energies        string
	options         graphio.Options
}

func (a *app) eval() *cobra.Command {
	r := &evalRun{app: a}
	command := &cobra.Command{
		Use:   "eval --mu MU --temp T",
		Short: "Compute kappa, C1, C2 and the rest of the theory at one point",
		Long: `Compute kappa, C1 and C2 at one point, beside their true T -> 0 limits and the paper's
Eqs. 20 and 21. --energy adds kappa and c for nodes of those energies, --nodes the
expectations for graphs of that size, and --degree P(k), c(k) and knn(k).
With --energies it gives the sums of Eqs. 5 and 14-16 for the nodes of a file instead; --mu
is then any number, 0 by default, and --temp is 1 by default.`,
		Example: `  ergmsim eval --mu 10 --temp 0.1 --energy 0,5,10
  ergmsim eval --mean-degree 8 --nodes 1e6 --temp 0.5 --degree 2,10 --observables all --format json
  ergmsim eval --density energy^2 --energy-range 0,6 --mu 3 --temp 0.5`,
		Args: arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			if r.energies != "" {
				return r.sums(command)
			}
			return r.theory(command)
		},
	}
	r.point.register(command, 9e18)
	registerTableFlags(command, &r.options)
	flags := command.Flags()
	flags.Var(&r.energy, "energy", "energies in the density's range")
	flags.Var(&r.degrees, "degree", "with --nodes: degrees")
	flags.StringSliceVar(&r.observables, "observables", nil, "further `quantities`, such as entropy,giant, or all")
	flags.StringVar(&r.energies, "energies", "", "read the nodes' energies from this `file`")
	return command
}

func (r *evalRun) theory(command *cobra.Command) error {
	grid, gridErr := r.point.grid()
	asked, askErr := config.ParseObservables(r.observables, observable.All)
	if err := cmp.Or(needs(command, "--energies", tableFlagNames...), gridErr, askErr); err != nil {
		return err
	}
	if r.degrees != nil && (!r.point.nodes.given || slices.ContainsFunc(r.degrees, func(k float64) bool { return !config.IsCount(k) })) {
		return errors.New("--degree takes whole numbers from 0, and needs --nodes")
	}
	grid.Energy, grid.Degree = config.Numbers(r.energy...), config.Numbers(r.degrees...)
	c := &study.Config{Model: grid, Observables: asked, AllObservables: slices.Contains(r.observables, "all")}
	result, err := study.Sweep(command.Context(), c, study.Options{Threads: r.threads})
	if err != nil {
		return err
	}
	return r.print(report.Theory(result.Main.Table, len(r.energy), len(r.degrees)))
}

func (r *evalRun) sums(command *cobra.Command) error {
	err := needs(command, "a density, which --energies replaces", "gamma", "tc", "density", "energy-range", "mean-degree", "nodes", "energy", "degree", "observables")
	if err != nil {
		return err
	}
	given, err := r.readEnergies(r.energies, r.options)
	if err != nil {
		return err
	}
	_, stop := r.progress("summing")
	sums, err := integrate.Sum(r.point.linking(), given.Values, r.threads)
	if stop(); err != nil {
		return err
	}
	return r.print(report.Sums(r.point.linking(), given, sums, energySection("energies_input", given)))
}
