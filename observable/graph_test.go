package observable_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/observable"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
	"gonum.org/v1/gonum/stat"
)

func TestGraphValuesAgainstTheirDefinitions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var measured observable.Graph
	for range 200 {
		nodes := 8 + random.IntN(80)
		ends := make([]graph.Node, 2*(4+random.IntN(2*nodes)))
		for i := range ends {
			ends[i] = graph.Node(random.IntN(1 + random.IntN(nodes)))
		}
		g, twin := testkit.FromPairs(nodes, ends...), simple.NewUndirectedGraph()
		degrees := g.Degrees(nil)
		var near, far []float64
		for v, earlier := range g.Rows() {
			twin.AddNode(simple.Node(v))
			for _, u := range earlier {
				twin.SetEdge(twin.NewEdge(simple.Node(u), simple.Node(v)))
				near, far = append(near, float64(degrees[u]), float64(degrees[v])), append(far, float64(degrees[v]), float64(degrees[u]))
			}
		}
		parts, largest, alone := topo.ConnectedComponents(twin), 0, 0
		for _, part := range parts {
			if largest = max(largest, len(part)); len(part) == 1 {
				alone++
			}
		}
		measured.Reset(g, 1)
		for o, want := range map[*observable.Observable]float64{
			observable.Assortativity: stat.Correlation(near, far, nil), observable.Components: float64(len(parts)),
			observable.Giant: float64(largest) / float64(nodes), observable.Isolated: float64(alone) / float64(nodes),
			observable.MeanDegree: float64(len(near)) / float64(nodes),
		} {
			if got := o.In(&measured); math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 1e-12 {
				t.Errorf("%s = %v, want %v", o.Name, got, want)
			}
		}
	}
}

func Example() {
	g := observable.Measure(testkit.FromPairs(5, 0, 1, 1, 2, 2, 0, 2, 3), 0)
	for _, o := range []*observable.Observable{observable.C2, observable.Assortativity, observable.Giant} {
		fmt.Printf("%s %.4f\n", o.Name, o.In(g))
	}
	// Output:
	// C2 0.6000
	// assortativity -0.7143
	// giant 0.8000
}
