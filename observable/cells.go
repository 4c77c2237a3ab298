package observable

import (
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/sample"
	"gonum.org/v1/gonum/floats"
)

// cells is the model on a coarse grid of energies. It only foresees errors,
// for which the order of magnitude will do; no reported value comes from it.
type cells struct {
	count  int
	cuts   []float64 // cell a holds the energies above cuts[a], up to cuts[a+1]
	energy []float64 // that stands for each cell
	mass   []float64
	kappa  []float64
	link   [][]float64 // p
	common [][]float64 // I(a,b) = Σ mass·p(a,·)·p(b,·)
	closed []float64   // t
}

func newCells(m model.Model) *cells {
	c := new(cells)
	var link func(a, b int) float64
	if p, ok := m.Params(); ok {
		link = c.cutEvenly(p)
	} else {
		link = c.cutByShare(m)
	}
	n := len(c.energy)
	c.count, c.mass, c.kappa, c.link, c.closed = n, c.shares(m.Density), make([]float64, n), square(n), make([]float64, n)
	for a := range n {
		for b := range a + 1 {
			p := link(a, b)
			c.link[a][b], c.link[b][a] = p, p
		}
	}
	c.common = c.sharing(c.mass)
	for a := range n {
		c.kappa[a] = floats.Dot(c.mass, c.link[a])
		for b := range n {
			c.closed[a] += c.mass[b] * c.link[a][b] * c.common[a][b]
		}
	}
	return c
}

// cutEvenly is for the paper's density. It measures energies in cells, so that ties at T = 0 are exact.
func (c *cells) cutEvenly(p model.Params) (link func(a, b int) float64) {
	n := 8 * min(max(math.Ceil(math.Abs(p.Depth())/4), 4), 16)
	c.cuts = []float64{0}
	for a := 0.0; a < n; a++ {
		c.cuts, c.energy = append(c.cuts, p.Mu*(a+1)/n), append(c.energy, p.Mu*(a+0.5)/n)
	}
	linking := model.Linking{Mu: n, T: p.T / p.Mu * n}
	return func(a, b int) float64 { return linking.Probability(float64(a)+0.5, float64(b)+0.5) }
}

// cutByShare cuts any density at even energies, at even shares, and at falling shares down its tail of hubs.
func (c *cells) cutByShare(m model.Model) (link func(a, b int) float64) {
	var cuts []float64
	for i := 1.0; i <= 24; i++ {
		cuts = append(cuts, math.Pow(10, -0.5-i/2), min(i/12, 1))
	}
	m.Quantiles(cuts)
	from, to := m.Range()
	for i := 1.0; i <= 32; i++ {
		cuts = append(cuts, from+(to-from)*(i/32))
	}
	slices.Sort(cuts)
	c.cuts = []float64{math.Inf(-1)}
	below := 0.0
	for _, cut := range cuts {
		if share := m.CDF(cut); share > below*(1+1e-9) {
			c.cuts, c.energy, below = append(c.cuts, cut), append(c.energy, (below+share)/2), share
		}
	}
	m.Quantiles(c.energy)
	return func(a, b int) float64 { return m.Probability(c.energy[a], c.energy[b]) }
}

// shares returns what a density gives to each cell.
func (c *cells) shares(density model.Density) []float64 {
	shares := make([]float64, len(c.energy))
	for a := range shares {
		shares[a] = density.CDF(c.cuts[a+1]) - density.CDF(c.cuts[a])
	}
	return shares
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
	sums, scaled := square(c.count), make([]float64, c.count)
	for a, links := range c.link {
		floats.MulTo(scaled, mass, links)
		for b, others := range c.link[:a+1] {
			sum := floats.Dot(scaled, others)
			sums[a][b], sums[b][a] = sum, sum
		}
	}
	return sums
}

// design is a way to draw graphs on the cells.
type design struct {
	*cells
	theory         *Theory
	weighted       bool
	nodes, graphs  float64
	chance, weight []float64   // of a node in each cell
	drawn, carried [][]float64 // the chance and the weight of an edge

	ofLinks, ofCentres lazy[Outlook] // which several quantities share
}

// newDesign is for plain graphs, or for weighted ones if it is given the law of their energies.
func newDesign(t *Theory, nodes int64, graphs float64, proposal model.Density) *design {
	c := newCells(t.Model)
	d := &design{
		cells: c, theory: t, weighted: proposal != nil, nodes: float64(nodes), graphs: graphs,
		chance: c.mass, weight: make([]float64, c.count), drawn: square(c.count), carried: square(c.count),
	}
	floor := 0.0
	if proposal != nil {
		d.chance, floor = c.shares(proposal), sample.WeightedFloor
	}
	for a := range c.count {
		if d.chance[a] > 0 {
			d.weight[a] = c.mass[a] / d.chance[a]
		}
		for b, link := range c.link[a] {
			if d.drawn[a][b] = max(link, floor); link > 0 {
				d.carried[a][b] = link / d.drawn[a][b]
			}
		}
	}
	return d
}
