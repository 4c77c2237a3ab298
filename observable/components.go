package observable

import (
	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/sample"
)

var (
	components = &Term{Name: "components", In: func(g *Graph) float64 { return float64(g.Components().Count) }}
	largest    = &Term{Name: "largest", In: func(g *Graph) float64 { return float64(g.Components().LargestSize()) }}
	isolated   = &Term{Name: "isolated", OfDegrees: true, faint: always, OfNode: func(node sample.Ego) float64 { return node.Isolated }, In: func(g *Graph) float64 {
		if g.Nodes() == 0 {
			return 0
		}
		return float64(g.ByDegree()[0].Nodes)
	}}
)

// Isolated is the share of nodes without an edge.
var Isolated = &Observable{
	Name: "isolated", Label: "isolated share", Terms: []*Term{isolated, nodes}, Pool: ratio(isolated, nodes), foresee: DegreeShare.foresee,
	Expected: whole("expected_isolated", "expected isolated share", func(t *Theory) float64 { return ofSize(t, (*integrate.Continuum).Isolated) }),
}

// Components is the number of connected components, isolated nodes among them.
var Components = &Observable{
	Name: "components", Label: "components", Whole: true, Terms: []*Term{components, graphs}, Pool: ratio(components, graphs), foresee: (*design).links,
}

// Giant is the share of nodes in the largest component. Its theory is that of a branching process.
var Giant = &Observable{
	Name: "giant", Label: "giant share", Terms: []*Term{largest, nodes}, Pool: ratio(largest, nodes), foresee: (*design).links,
	Expected: whole("giant", "giant share", func(t *Theory) float64 { return ofSize(t, (*integrate.Continuum).Giant) }), Approximate: true,
}

// Branching is the growth of that process in a step. A giant component needs more than 1.
var Branching = &Observable{
	Name: "branching", Label: "branching",
	Expected: whole("branching", "branching", func(t *Theory) float64 { return ofSize(t, (*integrate.Continuum).Branching) }),
}
