// Package observable defines each quantity of the model and of a graph once: its
// name and label, its terms in a graph, how those pool over graphs, its theory,
// and how the error of its estimate is foreseen.
package observable

import "slices"

// Observable is one quantity.
type Observable struct {
	Name  string
	Label string // in the markup of package plots
	Whole bool   // in one graph it is a count

	// Terms are what Pool reads. Without any, no graph shows the quantity.
	Terms []*Term
	// Pool returns the quantity from its terms, each summed over graphs. For one graph that is its own value.
	Pool func(total Totals) float64
}

// Totals returns the sum of a term over some graphs.
type Totals func(*Term) float64

// Standard lists the quantities that every measured graph reports.
var Standard = []*Observable{Nodes, Edges, Triangles, Wedges, C1, C1Deg2, C2}

// OfGraphs lists the quantities that any graph has, the standard ones first.
var OfGraphs = slices.Concat(Standard, []*Observable{MeanDegree, Assortativity, Isolated, Components, Giant})

// In returns the value in one graph, which is NaN if it is 0 over 0.
func (o *Observable) In(g *Graph) float64 {
	return o.Pool(func(t *Term) float64 { return t.In(g) })
}

// FixedByDegrees tells whether all graphs with the same degrees have the same value.
func (o *Observable) FixedByDegrees() bool {
	return !slices.ContainsFunc(o.Terms, func(t *Term) bool { return !t.OfDegrees })
}

// ratio is the Pool of one term over another.
func ratio(above, below *Term) func(Totals) float64 {
	return func(total Totals) float64 { return total(above) / total(below) }
}
