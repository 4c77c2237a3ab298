package observable

// The counts of a graph, and their means over graphs.
var (
	Nodes      = &Observable{Name: "nodes", Label: "N", Whole: true, Terms: []*Term{nodes, graphs}, Pool: ratio(nodes, graphs)}
	Edges      = &Observable{Name: "edges", Label: "edges", Whole: true, Terms: []*Term{edges, graphs}, Pool: ratio(edges, graphs)}
	Triangles  = &Observable{Name: "triangles", Label: "triangles", Whole: true, Terms: []*Term{triangles, graphs}, Pool: ratio(triangles, graphs)}
	Wedges     = &Observable{Name: "wedges", Label: "wedges", Whole: true, Terms: []*Term{wedges, graphs}, Pool: ratio(wedges, graphs)}
	MeanDegree = &Observable{
		Name: "mean_degree", Label: "⟨k⟩", Terms: []*Term{edges, nodes},
		Pool: func(total Totals) float64 { return 2 * total(edges) / total(nodes) },
	}
)
