package observable

import (
	"math"

	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/metrics"
	"gonum.org/v1/gonum/floats"
)

// byDegree returns the term that adds up a value of the nodes of each degree of the place.
func byDegree(name string, value func(g *Graph, degree int, group metrics.Group) float64) *Term {
	return &Term{Name: name, At: func(g *Graph, at Place) (sum float64) {
		groups := g.ByDegree()
		for degree := at.From; degree <= min(at.To, float64(len(groups)-1)); degree++ {
			if group := groups[int(degree)]; group.Nodes > 0 {
				sum += value(g, int(degree), group)
			}
		}
		return sum
	}}
}

var (
	degreeNodes      = byDegree("degree_nodes", func(_ *Graph, _ int, group metrics.Group) float64 { return float64(group.Nodes) })
	degreeClustering = byDegree("degree_clustering", func(_ *Graph, _ int, group metrics.Group) float64 { return float64(group.Nodes) * group.Clustering() })
	degreeNeighbours = byDegree("degree_neighbours", func(g *Graph, degree int, _ metrics.Group) float64 {
		return float64(g.NeighbourDegrees()[degree]) / float64(degree)
	})
)

// degree returns the theory of the nodes of one degree. Of a bin of several, it holds their share alone.
func (t *Theory) degree(at Place) *integrate.Degree {
	return t.ofDegree.of(at, func() integrate.Degree {
		return solved(t, func(c *integrate.Continuum) (integrate.Degree, error) {
			if at.From == at.To {
				return c.ByDegree(t.Nodes, int64(at.From))
			}
			shares, err := c.DegreeShares(t.Nodes, []int64{int64(at.From), int64(at.To) + 1})
			return integrate.Degree{Share: floats.Sum(shares), C: math.NaN(), Knn: math.NaN()}, err
		})
	})
}

func (t *Theory) share(at Place) float64 { return t.degree(at).Share }

// DegreeShare is P(k), the share of nodes that have a degree.
var DegreeShare = &Observable{
	Name: "degree_share", Label: "P(k)", Along: Degree, Terms: []*Term{degreeNodes, nodes}, Pool: ratio(degreeNodes, nodes),
	foresee: func(d *design, at Place) Outlook {
		share := d.theory.share(at)
		return d.ofDegree(at, min(share, 1-share))
	},
	Expected: &Column{Name: "degree_share", Label: "P(k)", Value: (*Theory).share},
}

// DegreeC is c(k), the mean clustering of the nodes of a degree.
var DegreeC = &Observable{
	Name: "degree_c", Label: "c(k)", Along: Degree, Terms: []*Term{degreeClustering, degreeNodes}, Pool: ratio(degreeClustering, degreeNodes),
	foresee: func(d *design, at Place) Outlook { // it rests on the nodes that have a wedge of the rarer kind, open or closed
		k := d.theory.degree(at)
		return d.ofDegree(at, k.Share*min(min(k.C, 1-k.C)*at.From, 1))
	},
	Expected: &Column{Name: "degree_c", Label: "c(k)", Value: func(t *Theory, at Place) float64 { return t.degree(at).C }},
}

// DegreeKnn is knn(k), the mean degree of a neighbour of the nodes of a degree.
var DegreeKnn = &Observable{
	Name: "degree_knn", Label: "k_{nn}(k)", Along: Degree, Terms: []*Term{degreeNeighbours, degreeNodes}, Pool: ratio(degreeNeighbours, degreeNodes),
	foresee:  func(d *design, at Place) Outlook { return weakest(d.ofDegree(at, d.theory.share(at)), d.stars(2)) },
	Expected: &Column{Name: "degree_knn", Label: "k_{nn}(k)", Value: func(t *Theory, at Place) float64 { return t.degree(at).Knn }},
}

// ofDegree is the outlook of a count of a share of the nodes, which have some degree. Those of
// degree k come in crowds behind k hubs, whose size has no third moment unless k is above 3.
func (d *design) ofDegree(at Place, share float64) Outlook {
	if at.From > 3 {
		return counted(d.nodes * share)
	}
	return weakest(counted(d.nodes*share), d.links(at))
}
