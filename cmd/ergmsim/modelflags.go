package main

import (
	"errors"
	"strings"

	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/sweep"
	"github.com/ergmsim/ergmsim/model"
	"github.com/spf13/cobra"
)

// modelFlags names one point of the model.
type modelFlags struct {
	gamma, tc, mu, temperature, meanDegree number
	nodes                                  count
	density, energyRange                   string
}

func (m *modelFlags) register(command *cobra.Command, mostNodes int64) {
	m.gamma.value, m.tc.value, m.nodes = config.DefaultGamma, config.DefaultTc, count{least: 1, most: mostNodes}
	flags := command.Flags()
	flags.Var(&m.mu, "mu", "chemical potential; above 0 for the paper's density")
	flags.Var(&m.temperature, "temp", "temperature, from 0 to inf")
	flags.Var(&m.gamma, "gamma", "gamma of the paper's density")
	flags.Var(&m.tc, "tc", "critical temperature, above 0")
	flags.StringVar(&m.density, "density", "", "in place of --gamma and --tc: the density of energies as a `formula` of energy")
	flags.StringVar(&m.energyRange, "energy-range", "", "with --density: the lowest and the highest energy, `A,B`")
	flags.Var(&m.meanDegree, "mean-degree", "in place of --mu: the mean degree of graphs of --nodes nodes")
	flags.Var(&m.nodes, "nodes", "number of nodes")
}

// grid returns the grid of that one point.
func (m *modelFlags) grid() (g config.Model, err error) {
	switch {
	case m.mu.given == m.meanDegree.given:
		return g, errors.New("give either --mu, as in --mu 10, or --mean-degree with --nodes")
	case !m.temperature.given:
		return g, errors.New("--temp is missing: give a temperature from 0 to inf, as in --temp 0.1")
	case m.meanDegree.given && !m.nodes.given:
		return g, errors.New("--mean-degree needs --nodes")
	}
	if g.T = config.Numbers(m.temperature.value); m.mu.given {
		g.Mu = config.Numbers(m.mu.value)
	} else {
		g.MeanDegree = config.Numbers(m.meanDegree.value)
	}
	if m.nodes.given {
		g.Nodes = config.Numbers(float64(m.nodes.value))
	}
	switch from, to, hasRange := strings.Cut(m.energyRange, ","); {
	case m.density == "" && m.energyRange == "":
		g.Gamma, g.Tc = config.Numbers(m.gamma.value), config.Numbers(m.tc.value)
	case m.density == "" || !hasRange:
		err = errors.New(`--density and --energy-range go together, as in --density "exp(-(energy-5)^2/2)" --energy-range 0,10`)
	case m.gamma.given || m.tc.given:
		err = errors.New("--gamma and --tc belong to the paper's density, which --density replaces")
	default:
		g.Density, err = config.FormulaDensity(m.density, from, to, m.nodes.given)
	}
	return g, err
}

func (m *modelFlags) model() (model.Model, error) {
	g, err := m.grid()
	if err != nil {
		return model.Model{}, err
	}
	return sweep.FirstModel(g)
}

// linking is for given energies, with which μ is 0 and T is 1 by default.
func (m *modelFlags) linking() model.Linking {
	if !m.temperature.given {
		return model.Linking{Mu: m.mu.value, T: 1}
	}
	return model.Linking{Mu: m.mu.value, T: m.temperature.value}
}
