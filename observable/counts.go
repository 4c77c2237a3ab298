package observable

// Nodes is the size of a graph.
var Nodes = &Observable{Name: "nodes", Label: "N", Whole: true, Terms: []*Term{nodes, graphs}, Pool: ratio(nodes, graphs)}

// Kappa is the share of pairs that are linked.
var Kappa = &Observable{
	Name: "kappa", Label: "κ", Terms: []*Term{edges, pairs}, Pool: ratio(edges, pairs), foresee: (*design).links,
	Continuum: whole("kappa", "κ", func(t *Theory) float64 { return t.coefficients().Kappa }),
	Limit:     whole("limit_kappa", limitLabel, func(t *Theory) float64 { return t.limits().Kappa }),
	Paper:     whole("paper_kappa", "Eq. 13", func(t *Theory) float64 { return t.asymptotes().Kappa }),
}

// MeanDegree is twice the edges over the nodes.
var MeanDegree = &Observable{
	Name: "mean_degree", Label: "⟨k⟩", Terms: []*Term{edges, nodes}, foresee: (*design).links,
	Pool:     func(total Totals) float64 { return 2 * total(edges) / total(nodes) },
	Expected: whole("expected_degree", "expected ⟨k⟩", func(t *Theory) float64 { return t.expected().MeanDegree }),
}

// Edges is the number of edges.
var Edges = &Observable{
	Name: "edges", Label: "edges", Whole: true, Terms: []*Term{edges, graphs}, Pool: ratio(edges, graphs), foresee: (*design).links,
	Expected: whole("expected_edges", "expected edges", func(t *Theory) float64 { return t.expected().Edges }),
}

// Triangles is the number of triangles.
var Triangles = &Observable{
	Name: "triangles", Label: "triangles", Whole: true, Terms: []*Term{triangles, graphs}, Pool: ratio(triangles, graphs),
	foresee:  func(d *design, _ Place) Outlook { return d.triangles(d.weight, false) },
	Expected: whole("expected_triangles", "expected triangles", func(t *Theory) float64 { return t.expected().Triangles }),
}

// Wedges is the number of pairs of edges with a common node.
var Wedges = &Observable{
	Name: "wedges", Label: "wedges", Whole: true, Terms: []*Term{wedges, graphs}, Pool: ratio(wedges, graphs),
	foresee:  func(d *design, _ Place) Outlook { return d.stars(2) },
	Expected: whole("expected_wedges", "expected wedges", func(t *Theory) float64 { return t.expected().Wedges }),
}
