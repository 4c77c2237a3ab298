package observable

var (
	components = &Term{Name: "components", In: func(g *Graph) float64 { return float64(g.Components().Count) }}
	largest    = &Term{Name: "largest", In: func(g *Graph) float64 { return float64(g.Components().LargestSize()) }}
	isolated   = &Term{Name: "isolated", OfDegrees: true, In: func(g *Graph) float64 {
		if g.Nodes() == 0 {
			return 0
		}
		return float64(g.ByDegree()[0].Nodes)
	}}
)

// Isolated is the share of nodes without an edge.
var Isolated = &Observable{Name: "isolated", Label: "isolated share", Terms: []*Term{isolated, nodes}, Pool: ratio(isolated, nodes)}

// Components is the number of connected components, isolated nodes among them.
var Components = &Observable{Name: "components", Label: "components", Whole: true, Terms: []*Term{components, graphs}, Pool: ratio(components, graphs)}

// Giant is the share of nodes in the largest component.
var Giant = &Observable{Name: "giant", Label: "giant share", Terms: []*Term{largest, nodes}, Pool: ratio(largest, nodes)}
