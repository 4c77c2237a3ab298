package community

import (
	"math"
	"slices"
	"testing"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/internal/testkit"
)

func BenchmarkEvaluate(b *testing.B) {
	run := func(name string, scores []Score, job func() (*graph.Graph, [][]graph.Node)) {
		b.Run(name, func(b *testing.B) {
			g, communities := job()
			for b.Loop() {
				testkit.Must(Evaluate(g, communities, Options{Scores: scores}))
			}
		})
	}
	giant := func(name string, job func() *graph.Graph) {
		run("giant/"+name, nil, func() (*graph.Graph, [][]graph.Node) {
			g := job()
			return g, allInOne(g)
		})
	}
	thousand := func() (*graph.Graph, [][]graph.Node) { return planted(seeded(1), 1000, 100, 1_080_000, 0.2) }
	run("planted", nil, thousand)
	run("modularity", []Score{NewmanGirvanModularity}, thousand)
	run("tiny", nil, func() (*graph.Graph, [][]graph.Node) { return planted(seeded(1), 1_000_000, 5, 8_000_000, 0.2) })
	run("neighbourhoods", nil, func() (*graph.Graph, [][]graph.Node) {
		g := hubs(seeded(1), 100_000, 300_000)
		links := g.Adjacency()
		communities := make([][]graph.Node, g.Nodes())
		for v := range graph.Node(g.Nodes()) {
			communities[v] = append(slices.Clip(links.Neighbours(v)), v)
		}
		return g, communities
	})
	giant("uniform", func() *graph.Graph { return uniform(seeded(1), 100_000, 1_000_000) })
	giant("hubs", func() *graph.Graph { return hubs(seeded(1), 100_000, 100_000) })
	giant("path", func() *graph.Graph { return grid(1_000_000, 1) })
	giant("ring", func() *graph.Graph { return ring(20_000) })
	giant("grid", func() *graph.Graph { return grid(200, 200) })
}

func BenchmarkCompare(b *testing.B) {
	const nodes = 1_000_000
	for name, label := range map[string]func(v int) int{
		"tiny":       func(v int) int { return v / 5 },
		"large":      func(v int) int { return v / 10_000 },
		"every size": func(v int) int { return int(math.Sqrt(float64(2 * v))) },
	} {
		b.Run(name, func(b *testing.B) {
			shuffled := func(seed int) [][]graph.Node {
				place := seeded(seed).Perm(nodes)
				return partitionBy(nodes, func(v int) int { return label(place[v]) })
			}
			first, second := shuffled(1), shuffled(2)
			for b.Loop() {
				testkit.Must(Compare(nodes, first, second, 0))
			}
		})
	}
}

func BenchmarkLeiden(b *testing.B) {
	run := func(name string, job func() *graph.Graph) {
		b.Run(name, func(b *testing.B) {
			g := job()
			for seed := 0; b.Loop(); seed++ {
				detect(g, 1, seed)
			}
		})
	}
	mixed := func(mixing float64) func() *graph.Graph {
		return func() *graph.Graph {
			g, _ := planted(seeded(1), 1000, 100, 1_080_000, mixing)
			return g
		}
	}
	run("planted/strong", mixed(0.2))
	run("planted/weak", mixed(0.65))
	run("small/sparse", func() *graph.Graph { return hubs(seeded(1), 2000, 2000) })
	run("small/dense", func() *graph.Graph { return hubs(seeded(1), 2000, 300_000) })
	run("large/hubs", func() *graph.Graph { return hubs(seeded(1), 1_000_000, 1_000_000) })
	run("large/uniform", func() *graph.Graph { return uniform(seeded(1), 1_000_000, 2_000_000) })
}
