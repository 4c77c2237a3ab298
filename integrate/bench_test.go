package integrate

import (
	"fmt"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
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
		} {
			b.Run(fmt.Sprint(entry.name, "/T=", temperature), func(b *testing.B) {
				for b.Loop() {
					entry.call()
				}
			})
		}
	}
}
