package check

import (
	"math"

	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/sample"
)

// cells is the model on a coarse grid of energies. It only foresees errors,
// for which the order of magnitude will do; no reported value comes from it.
type cells struct {
	count  int
	mass   []float64
	kappa  []float64
	link   [][]float64 // p
	common [][]float64 // I(a,b) = Σ mass·p(a,·)·p(b,·)
	closed []float64   // t
}

func newCells(p model.Params) *cells {
	n := bands * int(min(max(math.Ceil(p.Depth()/4), 4), 16))
	c := &cells{count: n, mass: make([]float64, n), kappa: make([]float64, n), link: square(n), closed: make([]float64, n)}
	linking := model.Linking{Mu: float64(n), T: p.T / p.Mu * float64(n)} // in cells, so that ties at T = 0 are exact
	for a := range n {
		c.mass[a] = p.CDF(p.Mu*float64(a+1)/float64(n)) - p.CDF(p.Mu*float64(a)/float64(n))
		for b := range n {
			c.link[a][b] = linking.Probability(float64(a)+0.5, float64(b)+0.5)
			c.kappa[b] += c.mass[a] * c.link[a][b]
		}
	}
	c.common = c.sharing(c.mass)
	for a := range n {
		for b := range n {
			c.closed[a] += c.mass[b] * c.link[a][b] * c.common[a][b]
		}
	}
	return c
}

func square(n int) [][]float64 {
	rows, all := make([][]float64, n), make([]float64, n*n)
	for i := range rows {
		rows[i] = all[i*n:][:n]
	}
	return rows
}

// sharing returns Σ mass·p(a,·)·p(b,·) for each a and b.
func (c *cells) sharing(mass []float64) [][]float64 {
	sums := square(c.count)
	for i, links := range c.link {
		if mass[i] == 0 {
			continue
		}
		for a, link := range links {
			for b, other := range links {
				sums[a][b] += mass[i] * link * other
			}
		}
	}
	return sums
}

// design is a way to draw graphs on the cells.
type design struct {
	*cells
	method         method
	nodes          float64
	chance, weight []float64   // of a node in each cell
	drawn, carried [][]float64 // the chance and the weight of an edge
}

func (c *cells) design(m method, nodes int64) *design {
	n := c.count
	d := &design{c, m, float64(nodes), make([]float64, n), make([]float64, n), square(n), square(n)}
	for a := range n {
		floor := 0.0
		if d.chance[a] = c.mass[a]; m == weighted {
			d.chance[a], floor = 1/float64(n), sample.WeightedFloor
		}
		d.weight[a] = c.mass[a] / d.chance[a]
		for b, link := range c.link[a] {
			if d.drawn[a][b] = max(link, floor); link > 0 {
				d.carried[a][b] = link / d.drawn[a][b]
			}
		}
	}
	return d
}

// moments holds the second and absolute third moments of an estimate's relative
// error, as if its nodes, pairs and triples added to it independently
// (Hoeffding's decomposition).
type moments struct{ second, third float64 }

// add takes in an expected number of events that each shift the estimate by size.
func (m *moments) add(events, size float64) {
	square := events * size * size
	m.second += square
	m.third += square * math.Abs(size)
}

// addNodes takes in the shift that a node of each cell gives.
func (m *moments) addNodes(d *design, shift func(a int) float64) {
	shifts, mean := make([]float64, d.count), 0.0
	for a := range shifts {
		shifts[a] = shift(a)
		mean += d.chance[a] * shifts[a]
	}
	for a := range shifts {
		m.add(d.nodes*d.chance[a], shifts[a]-mean)
	}
}

// addPairs takes in the shift that a pair gives, as the part for each unit of its edge's weight and the part without.
func (m *moments) addPairs(d *design, shift func(a, b int) (perEdge, always float64)) {
	for a := range d.count {
		for b := range d.count {
			pairs := d.nodes * (d.nodes - 1) / 2 * d.chance[a] * d.chance[b]
			perEdge, always := shift(a, b)
			m.add(pairs*d.drawn[a][b], perEdge*d.carried[a][b]+always)
			m.add(pairs*(1-d.drawn[a][b]), always)
		}
	}
}

// linkMoments is for κ.
func (d *design) linkMoments() (m moments) {
	mean := 0.0
	for a, kappa := range d.kappa {
		mean += d.mass[a] * kappa
	}
	m.addNodes(d, func(a int) float64 { return 2 * d.weight[a] * d.kappa[a] / (d.nodes * mean) })
	m.addPairs(d, func(a, b int) (float64, float64) {
		return 2 * d.weight[a] * d.weight[b] / (d.nodes * (d.nodes - 1) * mean), 0
	})
	return m
}

// wedges returns the expected number of wedges of weight above 0 on the centres.
func (d *design) wedges(centres []float64) (wedges float64) {
	for i, centre := range centres {
		reach := 0.0
		for a, link := range d.link[i] {
			reach += d.chance[a] * link
		}
		wedges += centre * d.chance[i] * reach * reach
	}
	return wedges * d.nodes * (d.nodes - 1) * (d.nodes - 2) / 2
}

// triangleMoments is for the sum of triangles, each times the weight of its
// centre's cell; over the like sum of wedges if overWedges is set.
func (d *design) triangleMoments(centres []float64, overWedges bool) (m moments) {
	presence := make([]float64, d.count)
	var triangles, wedges, ratio float64
	for i, centre := range centres {
		presence[i] = d.chance[i] * centre
		triangles += presence[i] * d.closed[i]
		wedges += presence[i] * d.kappa[i] * d.kappa[i]
	}
	if overWedges {
		ratio = triangles / wedges
	}
	if ratio > 1-1e-9 { // open wedges are too rare for the cells to show
		return moments{}
	}
	// spoke(i, a) is the mean of closed − ratio over the wedges that have the edge from centre i to a.
	spoke := func(i, a int) float64 { return d.common[i][a] - ratio*d.kappa[i] }
	unit := 1 / (d.nodes * triangles)
	m.addNodes(d, func(a int) float64 {
		asLeaf := 0.0
		for i := range presence {
			asLeaf += presence[i] * d.link[i][a] * spoke(i, a)
		}
		return unit * (centres[a]*(d.closed[a]-ratio*d.kappa[a]*d.kappa[a]) + 2*d.weight[a]*asLeaf)
	})
	unit *= 2 / (d.nodes - 1)
	across := d.sharing(presence)
	m.addPairs(d, func(a, b int) (float64, float64) {
		closing := unit * d.weight[a] * d.weight[b] * across[a][b]
		return unit*(centres[a]*d.weight[b]*spoke(a, b)+centres[b]*d.weight[a]*spoke(b, a)) + closing, -ratio * closing
	})
	m.addTriples(d, centres, ratio, unit/(d.nodes-2))
	return m
}

// addTriples takes in single wedges. A triangle is three that come together.
func (m *moments) addTriples(d *design, centres []float64, ratio, unit float64) {
	for i, centre := range centres {
		for a := 0; a < d.count && centre > 0; a++ {
			count := d.nodes * (d.nodes - 1) * (d.nodes - 2) / 2 * d.chance[i] * d.chance[a] * d.drawn[i][a]
			size := unit * centre * d.weight[a] * d.carried[i][a]
			for b, drawn := range d.drawn[a] {
				count, size := count*d.chance[b]*d.drawn[i][b], size*d.weight[b]*d.carried[i][b]
				m.add(count*drawn/3, 3*size*(d.carried[a][b]-ratio))
				m.add(count*(1-drawn), size*ratio)
			}
		}
	}
}
