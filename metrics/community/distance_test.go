package community

import (
	"math"
	"slices"
	"testing"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/internal/testkit"
)

func meanDistance(g *graph.Graph) float64 {
	return testkit.Must(Evaluate(g, allInOne(g), Options{Scores: []Score{AvgDistance}})).Community[AvgDistance][0]
}

// oneSourceAtATime is the plain breadth-first search.
func oneSourceAtATime(g *graph.Graph) float64 {
	links, total := g.Adjacency(), 0
	for source := range graph.Node(g.Nodes()) {
		distance := slices.Repeat([]int{-1}, g.Nodes())
		distance[source] = 0
		queue := []graph.Node{source}
		for i := 0; i < len(queue); i++ {
			total += distance[queue[i]]
			for _, u := range links.Neighbours(queue[i]) {
				if distance[u] < 0 {
					distance[u], queue = distance[queue[i]]+1, append(queue, u)
				}
			}
		}
		if len(queue) < g.Nodes() {
			return math.NaN()
		}
	}
	return float64(total) / float64(g.Nodes()*(g.Nodes()-1))
}

func TestDistanceAgainstPlainSearch(t *testing.T) {
	for i, nodes := range []int{63, 64, 65, 129, 511, 512, 513, 1100} {
		r := seeded(i)
		for name, g := range map[string]*graph.Graph{
			"tree":        hubs(r, nodes, 0),
			"almost tree": hubs(r, nodes, 3),
			"hubs":        hubs(r, nodes, nodes),
			"sparse":      uniform(r, nodes, 3*nodes),
			"dense":       uniform(r, nodes, 25*nodes),
			"grid":        grid(nodes/7, 7),
			"lollipop": build(nodes, func(link func(u, v int)) {
				for v := 1; v < nodes; v++ {
					link(v, v-1)
					link(v, min(v, r.IntN(nodes/3)+2*nodes/3))
				}
			}),
			"two rings": build(nodes, func(link func(u, v int)) {
				for v := range nodes - nodes%2 {
					link(v, (v+2)%(nodes-nodes%2))
				}
				link(0, nodes-2+nodes%2)
			}),
		} {
			if got, want := meanDistance(g), oneSourceAtATime(g); !near(got, want, 0, 0) {
				t.Errorf("%s of %d nodes: %v, want %v", name, nodes, got, want)
			}
		}
	}
}

func TestDistanceTimeIsZeroOnlyWithoutLongSearches(t *testing.T) {
	for name, c := range map[string]struct {
		g    *graph.Graph
		long bool
	}{
		"small":        {ring(1000), false},
		"tree":         {grid(9000, 1), false},
		"disconnected": {uniform(seeded(1), 9000, 9000), false},
		"grid":         {grid(90, 100), true},
	} {
		if got := testkit.Must(DistanceTime(c.g, allInOne(c.g), 0)); (got > 0) != c.long {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestDistanceAgainstClosedForms(t *testing.T) {
	for name, c := range map[string]struct {
		g    *graph.Graph
		want float64
	}{
		"path": {grid(500_000, 1), 500_001.0 / 3},
		"ring": {ring(2001), 2002.0 / 4},
		"grid": {grid(70, 50), (70 + 50) / 3.0},
	} {
		if got := meanDistance(c.g); !near(got, c.want, 1e-15, 0) {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}
