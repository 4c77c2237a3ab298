package config

import (
	"fmt"

	"github.com/ergmsim/ergmsim/internal/formula"
)

// The defaults of γ and Tc are those of the paper's figures.
const (
	DefaultGamma = 2.1
	DefaultTc    = 1
)

// Model holds the axes of the grid. One of Mu, MuFormula and MeanDegree is set,
// either Density or Gamma and Tc, and at most one of the two axes of energy.
type Model struct {
	Gamma, Tc, Mu, MeanDegree, T, Nodes Axis
	Energy, EnergyFraction, Degree      Axis // each point has a row for each of their values
	MuFormula                           *formula.Formula
	Density                             *Density
}

var modelKeys = []string{"gamma", "Tc", "density", "mu", "mean_degree", "T", "nodes", "energy", "energy_fraction", "degree"}

// either returns the one of two keys that is given.
func either(one, other value) value {
	if one.given() && other.given() {
		one.fail("give either it or " + other.path + ", not both")
	}
	if one.given() {
		return one
	}
	return other
}

func (c *Config) readModel(v, sampling value) {
	v.allow(modelKeys...)
	if !either(v.at("mu"), v.at("mean_degree")).given() {
		v.need("mu", "10")
	}
	either(v.at("energy"), v.at("energy_fraction"))
	nodes := either(v.at("nodes"), sampling.at("nodes"))
	m := Model{
		MeanDegree: readAxis(v.at("mean_degree")), T: readAxis(v.need("T", "0.1")), Nodes: readCounts(nodes, 1),
		Energy: readAxis(v.at("energy")), EnergyFraction: readAxis(v.at("energy_fraction")), Degree: readCounts(v.at("degree"), 0),
	}
	known := []string{"T"} // to a formula for μ
	if nodes.given() {
		known = append(known, "nodes")
	}
	if density := v.at("density"); density.given() {
		either(v.at("gamma"), density)
		either(v.at("Tc"), density)
		m.Density = c.readDensity(density, nodes.given())
	} else {
		m.Gamma, m.Tc = readAxis(v.at("gamma")).or(DefaultGamma), readAxis(v.at("Tc")).or(DefaultTc)
		known = append(known, "gamma", "Tc", "alpha")
	}
	if mu := v.at("mu"); mu.isFormula() {
		m.MuFormula = mu.formula(known)
	} else {
		m.Mu = readAxis(mu)
	}
	if sampling.given() && !nodes.given() {
		sampling.need("nodes", "1000")
	}
	if (m.MeanDegree != nil || m.Degree != nil) && !nodes.given() {
		v.need("nodes", "1000")
	}
	if rows := m.Points() * m.Energy.size() * m.EnergyFraction.size() * m.Degree.size(); rows > MaxRows {
		v.fail(fmt.Sprintf("the grid has %.4g points, and may have at most %d", rows, MaxRows))
	}
	c.Model = m
}

// readCounts reads an axis of whole numbers.
func readCounts(v value, least float64) Axis {
	a := readAxis(v)
	for _, s := range a {
		for _, end := range []float64{s.from, s.to} {
			if !IsCount(end) || end < least {
				v.fail(fmt.Sprintf("%v is not a count: it must be whole, from %v to 9e18", end, least))
			}
		}
	}
	return a
}

// Points is the size of the grid without its energies and degrees.
func (m Model) Points() float64 {
	return m.Gamma.size() * m.Tc.size() * m.Mu.size() * m.MeanDegree.size() * m.T.size() * m.Nodes.size()
}
