package sample

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/model"
)

// Plain and weighted graphs have the links and triangles that sums over the density give.
func TestGraphsOfOtherDensities(t *testing.T) {
	const nodes, graphs = 40, 500
	for i, m := range otherModels() {
		if i%4 != 1 {
			continue
		}
		var links, triangles float64
		for _, n := range summedNodes(m) {
			e := n.expected(nodes)
			links, triangles = links+e.Weight*e.Degree, triangles+e.Weight*e.Triangles
		}
		plain, weighted := testkit.Must(FromModel(m, nodes)), testkit.Must(WeightedFromModel(m, nodes))
		var d Drawer
		var counter metrics.WeightedCounter
		var values [3][graphs]float64
		for seed := range uint64(graphs) {
			values[0][seed] = 2 * float64(d.Draw(plain, seed, 1).Edges()) / nodes
			g := d.DrawWeighted(weighted, seed)
			for v, node := range counter.Count(g.Graph, g.NodeWeights, g.EdgeWeights) {
				values[1][seed] += g.NodeWeights[v] * node.Links / nodes
				values[2][seed] += g.NodeWeights[v] * node.Triangles / nodes
			}
		}
		for q, want := range []float64{links, links, triangles} {
			got, spread := stat.MeanStdDev(values[q][:], nil)
			if oneEdge := []float64{2.0 / nodes / graphs, 0, 0}[q]; !(math.Abs(got-want) <= 4*spread/math.Sqrt(graphs)+4*oneEdge+1e-9*want) {
				t.Errorf("%v: value %d is %v ± %.2g, want %v", m, q, got, spread/math.Sqrt(graphs), want)
			}
		}
	}
}

// A proposal is the law of the drawn energies, and the weights are ρ over it.
func TestProposals(t *testing.T) {
	for _, density := range []model.Density{
		model.Exponential{Gamma: 2.1, Tc: 1, Mu: 10},
		model.Exponential{Gamma: -9, Tc: 1, Mu: 10},
		curve(0, 10, func(x float64) float64 { return math.Exp(-(x - 5) * (x - 5)) }),
		curve(0, 10, func(x float64) float64 { return max(math.Abs(x-5)-2.1, 0) / math.Sqrt(x) }),
		levels([]float64{1, 3, 3.01, 5, 9}, []float64{1e-9, 1e-6, 1, 1e-4, 30}),
	} {
		m := model.Model{Density: density, Linking: model.Linking{Mu: 8, T: 0.5}}
		const nodes = 1000
		weighted, egos := testkit.Must(WeightedFromModel(m, nodes)), testkit.Must(NewEgos(m, 1e6))
		var d Drawer
		weights := d.DrawWeighted(weighted, 1).NodeWeights
		var centres, centreWeights []float64
		for e := range egos.Batch(1) {
			centres, centreWeights = append(centres, e.Energy), append(centreWeights, e.Weight*float64(egos.BatchSize()))
		}
		check := func(q model.Density, energies, weights []float64) {
			levelWeights := map[float64][]float64{} // the strata of one level may differ in weight
			for v, energy := range energies {
				levelWeights[energy] = append(levelWeights[energy], weights[v])
			}
			for energy, weights := range levelWeights {
				testkit.Close(t, fmt.Sprint(m, ": weight at ", energy), stat.Mean(weights, nil), m.At(energy)/q.At(energy), 1e-5)
			}
			for _, share := range []float64{0.1, 0.52, 0.9} {
				bound := quantile(q, share)
				below, _ := slices.BinarySearch(energies, justAbove(bound))
				within(t, fmt.Sprint(m, ": energies up to ", bound), float64(below), float64(len(energies)), q.CDF(bound))
			}
		}
		check(weighted.Proposal(), d.Energies(), weights)
		check(egos.Proposal(), centres, centreWeights)
	}
}

func TestOnlyRatiosOfEnergiesMatter(t *testing.T) {
	draw := func(scale float64) (all []float64) {
		p := model.Params{Gamma: 31, Tc: scale, Mu: scale, T: scale}
		given := spread(300, -1.7, 1.7)
		for i := range given {
			given[i] *= scale
		}
		var d Drawer
		for _, e := range []*Ensemble{testkit.Must(New(p, 300)), testkit.Must(FromEnergies(model.Linking{Mu: -scale, T: scale}, given))} {
			for _, u := range d.Draw(e, 1, 1).Links {
				all = append(all, float64(u))
			}
		}
		g := d.DrawWeighted(testkit.Must(NewWeighted(p, 50)), 1)
		all = slices.Concat(all, g.NodeWeights, g.EdgeWeights)
		for e := range testkit.Must(NewEgos(p.Model(), 1e6)).Batch(1) {
			all = append(all, e.Weight, e.Degree, e.Closed)
		}
		return all
	}
	want := draw(1)
	for _, scale := range []float64{0x1p1023, 0x1p-900} {
		if got := draw(scale); !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= 1e-9*b }) {
			t.Errorf("energies %g times as large gave other graphs", scale)
		}
	}
}

// The same law in three forms, so that the graphs are alike.
func BenchmarkDensities(b *testing.B) {
	for _, mu := range []float64{15, 18} {
		m := paper(mu, 1).Model()
		energies := spread(100_000, 0, mu)
		weights := make([]float64, len(energies))
		for i, energy := range energies {
			weights[i] = m.At(energy)
		}
		for _, d := range []model.Density{m.Density, curve(0, mu, m.At), levels(energies, weights)} {
			b.Run(fmt.Sprintf("mu=%v,%T", mu, d), func(b *testing.B) {
				e := testkit.Must(FromModel(model.Model{Density: d, Linking: m.Linking}, 1e6))
				var drawer Drawer
				var edges int64
				for seed := uint64(0); b.Loop(); seed++ {
					edges += drawer.Draw(e, seed, 1).Edges()
				}
				b.ReportMetric(float64(b.Elapsed())/float64(edges), "ns/edge")
			})
		}
	}
}
