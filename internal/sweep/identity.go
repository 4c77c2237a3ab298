package sweep

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strconv"

	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/observable"
	"github.com/ergmsim/ergmsim/sample"
)

// SeriesName is what the point's graphs by a method are saved under, and what their
// seeds derive from. Its text for a given point must therefore never change.
func (p Point) SeriesName(method string) string {
	number := func(x float64) string { return strconv.FormatFloat(x+0, 'g', -1, 64) } // −0 + 0 is 0
	density, third := "gamma="+number(p.Gamma)+" Tc="+number(p.Tc), "mu="+number(p.Mu)
	if p.law != nil {
		density = "density=" + p.law.name
	}
	switch { // the last bits of a computed μ may differ between machines
	case p.MeanDegree != 0:
		third = "mean_degree=" + number(p.MeanDegree)
	case p.computed:
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(p.Mu, 'g', 12, 64), 64) // it has just been formatted
		third = "mu=" + number(rounded)
	}
	name := fmt.Sprintf("%s %s %s T=%s nodes=%d", method, density, third, number(p.T), p.Nodes)
	if p.Format1 != 0 {
		name += fmt.Sprint(" format1=", p.Format1)
	}
	return name
}

// Seeds gives each item of a series its seed, from the run's and the item's number.
type Seeds func(seed uint64, number int) uint64

// Seeds returns those of the point's graphs by a method. With the seed of a
// plain graph, the command "sample" draws it again.
func (p Point) Seeds(method string) Seeds {
	if p.Format1 != 0 {
		return p.format1Seeds(method)
	}
	hash := sha256.Sum256([]byte(p.SeriesName(method)))
	series := binary.LittleEndian.Uint64(hash[:])
	return func(seed uint64, number int) uint64 { return sample.Derive(seed, series, uint64(number)) }
}

// TheoryName is what the points of a config are saved under. It names the axes of their key.
func TheoryName(m config.Model) string {
	name := "theory by gamma Tc mu T"
	if m.MeanDegree != nil {
		name = "theory by gamma Tc mean_degree T"
	}
	if m.Nodes != nil {
		name += " nodes"
	}
	if m.MuFormula != nil {
		name += fmt.Sprintf(" mu=%q", m.MuFormula)
	}
	return name
}

// PlacesName tells the places that a config has on an axis from any others.
func PlacesName(m config.Model, axis observable.Axis) string {
	switch {
	case axis == "":
		return ""
	case axis == observable.Degree:
		return "degree" + digest(m.Degree.Values())
	case m.EnergyFraction != nil:
		return "energy_fraction" + digest(m.EnergyFraction.Values())
	}
	return "energy" + digest(m.Energy.Values())
}

func digest(lists ...[]float64) string {
	hash := sha256.New()
	for _, values := range lists {
		_ = binary.Write(hash, binary.LittleEndian, values) // a hash takes everything
	}
	return fmt.Sprintf("#%.8x", hash.Sum(nil))
}
