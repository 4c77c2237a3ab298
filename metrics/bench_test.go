package metrics_test

import (
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/sample"
)

func BenchmarkDrawAndCount(b *testing.B) {
	for _, c := range []struct {
		name         string
		nodes        int
		gamma, mu, t float64
	}{
		{"light", 1e6, 3, 12.5, 1}, {"heavy", 1e6, 2.1, 15, 1}, {"cold", 1e6, 2.1, 12.5, 0.1}, {"frozen", 1e6, 2.1, 12.5, 0},
		{"dense", 4000, 2.1, 5, 5}, {"small", 500, 2.1, 5, 1},
	} {
		ensemble := testkit.Must(sample.New(model.Params{Gamma: c.gamma, Tc: 1, Mu: c.mu, T: c.t}, c.nodes))
		var drawer sample.Drawer
		var counter metrics.Counter
		run := func(name string, work func(hubsFirst bool), hubsFirst bool) {
			b.Run(c.name+"/"+name, func(b *testing.B) {
				edges := drawer.Draw(ensemble, 1, 0).Edges()
				b.ReportAllocs()
				for b.Loop() {
					work(hubsFirst)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(edges), "ns/edge")
			})
		}
		g := drawer.Draw(ensemble, 1, 0)
		count := func(hubsFirst bool) {
			g.HubsFirst = hubsFirst
			counter.Count(g, 0)
		}
		run("draw", func(bool) { drawer.Draw(ensemble, 1, 0) }, true)
		run("count", count, true)
		run("rank and count", count, false)
	}
}
