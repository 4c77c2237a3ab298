package metrics

import (
	"math"
	"slices"
)

// Group pools the nodes of one degree or one band of energy.
type Group struct {
	Nodes     int64
	Triangles int64 // Σ over the nodes of the triangles that each is in
	Wedges    int64
}

// Clustering returns triangles over wedges. For one degree that is c(k), the mean of c_i.
func (g Group) Clustering() float64 { return float64(g.Triangles) / float64(g.Wedges) }

func (g *Group) add(c Counts, v int) {
	g.Nodes++
	g.Triangles += c.Triangles[v]
	g.Wedges += c.Wedges(v)
}

// ByDegree returns a group for each degree from 0 to the largest.
func (c Counts) ByDegree() []Group {
	if len(c.Degree) == 0 {
		return nil
	}
	groups := make([]Group, slices.Max(c.Degree)+1)
	for v, k := range c.Degree {
		groups[k].add(c, v)
	}
	return groups
}

// Bands cuts the energies [From, To] into Count equal bands.
type Bands struct {
	From, To float64
	Count    int
}

// Edge returns the energy at which a band begins; Edge(Count) is To.
func (b Bands) Edge(band int) float64 {
	if band == b.Count {
		return b.To
	}
	return b.From + (b.To-b.From)*float64(band)/float64(b.Count)
}

// Of returns the band of an energy in [From, To].
func (b Bands) Of(energy float64) int {
	place := (energy - b.From) / (b.To - b.From) * float64(b.Count)
	if math.IsNaN(place) {
		return 0
	}
	return int(min(max(place, 0), float64(b.Count-1)))
}

// ByEnergy returns a group for each band, from the nodes' energies. Their clustering estimates c(ε).
func (c Counts) ByEnergy(energies []float64, bands Bands) []Group {
	groups := make([]Group, bands.Count)
	for v, energy := range energies {
		groups[bands.Of(energy)].add(c, v)
	}
	return groups
}
