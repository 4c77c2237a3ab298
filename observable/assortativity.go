package observable

import "github.com/ergmsim/ergmsim/integrate"

// stars counts the triples of edges at a node.
var stars = &Term{Name: "stars", OfDegrees: true, In: func(g *Graph) (sum float64) {
	for degree, group := range g.ByDegree() {
		sum += float64(group.Wedges) * float64(degree-2) / 3
	}
	return sum
}}

// walks is Σ (k−1)(k′−1) over the edges: the paths of three edges, and each triangle three times.
var walks = &Term{Name: "walks", In: func(g *Graph) (sum float64) {
	for degree, group := range g.ByDegree() {
		k := int64(degree)
		sum += float64(k-1) * float64(g.NeighbourDegrees()[k]-k*group.Nodes) / 2
	}
	return sum
}}

// Assortativity is Newman's r, the correlation of the degrees at the ends of an edge.
var Assortativity = &Observable{
	Name: "assortativity", Label: "r", Terms: []*Term{edges, wedges, stars, walks},
	Pool: func(total Totals) float64 {
		return integrate.Assortativity(total(edges), total(wedges), total(stars), total(walks))
	},
	foresee:  func(d *design, at Place) Outlook { return weakest(d.links(at), d.stars(2), d.stars(3)) },
	Expected: whole("expected_assortativity", "expected r", func(t *Theory) float64 { return ofSize(t, (*integrate.Continuum).Assortativity) }),
}
