// Package observable defines each quantity of the model and of a graph once: its
// name and label, its terms in a graph, how those pool over graphs, its theory,
// and how the error of its estimate is foreseen. It also lists the methods that draw graphs.
package observable

import "slices"

// All lists every quantity. Those of any graph, with or without energies, are in OfGraphs too.
var All = []*Observable{
	Kappa, C1, OneMinusC1, C1Deg2, OneMinusC1Deg2, C2, MeanDegree, Edges, Triangles, Wedges,
	LocalKappa, LocalC, ClosedKappa, ClosedLocalKappa, DegreeShare, DegreeC, DegreeKnn,
	Assortativity, Isolated, Components, Giant, Branching, PairEnergy, Entropy, GrandPotential, HeatCapacity,
}

// Standard lists the quantities that every measured graph reports.
var Standard = []*Observable{Nodes, Edges, Triangles, Wedges, C1, C1Deg2, C2}

// OfGraphs lists the quantities that any graph has, the standard ones first.
var OfGraphs = slices.Concat(Standard, []*Observable{MeanDegree, Assortativity, Isolated, Components, Giant})

// Observable is one quantity.
type Observable struct {
	Name  string
	Label string // in the markup of package plots
	Along Axis   // it has a value at each Place on this axis
	Whole bool   // in one graph it is a count

	// Terms are what Pool reads. Without any, no graph shows the quantity. Of a ratio, the numerator comes first.
	Terms []*Term
	// Pool returns the quantity from its terms, each summed over graphs. For one graph that is its own value.
	Pool func(total Totals) float64
	// foresee tells how the error of Pool will behave in plain and weighted graphs.
	foresee func(d *design, at Place) Outlook

	// The theory. Any of these may be nil.
	Continuum   *Column // for N = ∞; it holds at every N unless Expected is set
	Expected    *Column // at finite N
	Limit       *Column // the continuum's at T = 0
	Paper       *Column // the paper's formula for Limit
	Approximate bool    // Expected is not exact
}

// Totals returns the sum of a term over some graphs.
type Totals func(*Term) float64

// Axis is what a quantity runs along within one model.
type Axis string

// The axes. A quantity of the whole graph has none.
const (
	Energy Axis = "energy"
	Degree Axis = "degree"
)

// Place is a stretch of an axis: the degrees from From to To, or the energies
// above From up to To. It is one degree or one energy if they are equal.
type Place struct {
	From, To float64
	Flat     bool // its nodes count as if ρ were uniform, as they do in weighted graphs
}

// Find returns the quantity of that name, or nil.
func Find(name string) *Observable {
	if i := slices.IndexFunc(All, func(o *Observable) bool { return o.Name == name }); i >= 0 {
		return All[i]
	}
	return nil
}

// In returns the value of a whole graph, which is NaN if it is 0 over 0.
func (o *Observable) In(g *Graph) float64 { return o.At(g, Place{}) }

// At returns the value in one graph, at a place on the quantity's axis.
func (o *Observable) At(g *Graph, at Place) float64 {
	return o.Pool(func(t *Term) float64 { return t.Total(g, at) })
}

// FixedByDegrees tells whether all graphs with the same degrees have the same value.
func (o *Observable) FixedByDegrees() bool {
	return !slices.ContainsFunc(o.Terms, func(t *Term) bool { return !t.OfDegrees && t.OfSize == nil })
}

// Exact returns the column that pooled graphs estimate, or nil if there is no exact one.
func (o *Observable) Exact() *Column {
	switch {
	case o.Approximate:
		return nil
	case o.Expected != nil:
		return o.Expected
	}
	return o.Continuum
}

// Columns returns the columns of its theory.
func (o *Observable) Columns() []*Column {
	return slices.DeleteFunc([]*Column{o.Continuum, o.Expected, o.Limit, o.Paper}, func(c *Column) bool { return c == nil })
}

// ratio is the Pool of one term over another.
func ratio(above, below *Term) func(Totals) float64 {
	return func(total Totals) float64 { return total(above) / total(below) }
}
