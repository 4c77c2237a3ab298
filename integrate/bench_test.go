package integrate

import (
	"fmt"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/model"
)

func BenchmarkEntryPoints(b *testing.B) {
	for _, temperature := range []float64{0, 1e-6, 0.01, 0.5, 10} {
		p := paperPoint(20, temperature)
		c := testkit.Must(Solve(p))
		for _, entry := range []struct {
			name string
			call func()
		}{
			{"Solve", func() { _ = c.Solve(p) }},
			{"Local", func() { _, _ = c.Local(7) }},
			{"Finite", func() { _, _ = c.Finite(1e6) }},
			{"BandClustering", func() { _, _ = c.BandClustering(5, 10, false) }},
			{"DegreeShares", func() { _, _ = c.DegreeShares(1e6, []int64{0, 1, 2, 10, 1000, 1e6}) }},
			{"ClosedKappa", func() { _, _ = ClosedKappa(p) }},
			{"ClosedLocalKappa", func() { _, _ = ClosedLocalKappa(p, 7) }},
			{"MuForMeanDegree", func() { _, _ = MuForMeanDegree(p, 1e6, 10) }},
			{"Thermodynamics", func() { paperThermodynamics(p) }},
		} {
			b.Run(fmt.Sprint(entry.name, "/T=", temperature), func(b *testing.B) {
				for b.Loop() {
					entry.call()
				}
			})
		}
	}
}

func BenchmarkAnyDensity(b *testing.B) {
	energies := make([]float64, 1e6)
	for i := range energies {
		energies[i] = (float64(i) + 0.5) / 1e6
	}
	paperPoint(10, 0).Quantiles(energies)
	for name, d := range map[string]model.Density{
		"curve":  testkit.Must(model.NewCurve(paperPoint(10, 0).Density, 0, 10)),
		"square": testkit.Must(model.NewCurve(shapes["square"], 0, 12)),
		"levels": testkit.Must(model.NewLevels(energies, nil)),
	} {
		for _, temperature := range []float64{0, 1e-6, 0.01, 1} {
			c := solved(d, 10, temperature)
			for _, entry := range []struct {
				name string
				call func()
			}{
				{"Solve", func() { _ = c.SolveModel(c.model) }},
				{"Finite", func() { _, _ = c.Finite(1e6) }},
				{"ByDegree", func() { _, _ = c.ByDegree(1e6, 100) }},
				{"Assortativity", func() { _, _ = c.Assortativity(1e6) }},
				{"Thermodynamics", func() { c.lazy.thermodynamics = lazy[Thermodynamics]{}; _, _ = c.Thermodynamics() }},
				{"Branching", func() { c.lazy.percolation = lazy[percolation]{}; _, _ = c.Branching(1e6) }},
				{"Giant", func() { _, _ = c.Giant(1e6) }},
				{"MuForDensity", func() { _, _ = MuForDensity(d, temperature, 1e6, 10) }},
			} {
				b.Run(fmt.Sprint(name, "/", entry.name, "/T=", temperature), func(b *testing.B) {
					for b.Loop() {
						entry.call()
					}
				})
			}
		}
	}
}
