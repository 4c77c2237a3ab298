package observable

import (
	"math"
	"sort"

	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/sample"
)

// Holds tells whether an energy belongs to the place.
func (at Place) Holds(energy float64) bool {
	return at.From < energy && energy <= at.To || at.From == energy && at.To == energy
}

// inBand adds up a count of each node whose energy belongs to the place.
func inBand(g *Graph, at Place, count func(v int) int64) float64 {
	var sum int64
	first := sort.Search(len(g.Energies), func(v int) bool { return g.Energies[v] > at.From })
	for v := first; v < len(g.Energies) && g.Energies[v] <= at.To; v++ {
		sum += count(v)
	}
	return float64(sum)
}

var (
	bandTriangles = &Term{
		Name: "band_triangles", OfNode: func(node sample.Ego) float64 { return node.Triangles }, Weighted: true,
		At: func(g *Graph, at Place) float64 {
			counts := g.Counts()
			return inBand(g, at, func(v int) int64 { return counts.Triangles[v] })
		},
	}
	bandWedges = &Term{
		Name: "band_wedges", OfNode: sample.Ego.Wedges, Weighted: true,
		At: func(g *Graph, at Place) float64 { return inBand(g, at, g.Counts().Wedges) },
	}
)

func (t *Theory) local(at Place) *integrate.Local {
	return t.ofEnergy.of(at, func() integrate.Local {
		return solved(t, func(c *integrate.Continuum) (integrate.Local, error) { return c.Local(at.From) })
	})
}

// LocalKappa is κ(ε), the expected degree of a node over N−1.
var LocalKappa = &Observable{
	Name: "local_kappa", Label: "κ(ε)", Along: Energy,
	Continuum: &Column{Name: "local_kappa", Label: "κ(ε)", Value: func(t *Theory, at Place) float64 { return t.local(at).Kappa }},
}

// LocalC is c(ε), the clustering of a node. Of a band of energies it is triangles over wedges, ∫ρt/∫ρκ².
var LocalC = &Observable{
	Name: "c", Label: "c(ε)", Along: Energy, Terms: []*Term{bandTriangles, bandWedges}, Pool: ratio(bandTriangles, bandWedges),
	foresee: func(d *design, at Place) Outlook {
		centres := make([]float64, d.count)
		for i, energy := range d.energy {
			if at.Holds(energy) {
				centres[i] = 1
			}
		}
		return d.triangles(centres, true)
	},
	Continuum: &Column{Name: "c", Label: "c(ε)", Value: func(t *Theory, at Place) float64 {
		if at.From == at.To {
			return t.local(at).C
		}
		return solved(t, func(c *integrate.Continuum) (float64, error) { return c.BandClustering(at.From, at.To, at.Flat) })
	}},
}

// closedForm returns the quantity that one of the paper's closed forms gives. It is undefined for other densities.
func closedForm(name, label string, along Axis, form func(p model.Params, energy float64) (float64, error)) *Observable {
	return &Observable{Name: name, Label: label, Along: along, Continuum: &Column{Name: name, Label: label, Value: func(t *Theory, at Place) float64 {
		p, ok := paperParams(t.Model)
		if !ok {
			return math.NaN()
		}
		value, err := form(p, at.From)
		t.keep(err)
		return value
	}}}
}

// The closed forms of κ(ε) and κ.
var (
	ClosedLocalKappa = closedForm("closed_local_kappa", "Eq. 10", Energy, integrate.ClosedLocalKappa)
	ClosedKappa      = closedForm("closed_kappa", "Eq. 11", "", func(p model.Params, _ float64) (float64, error) { return integrate.ClosedKappa(p) })
)
