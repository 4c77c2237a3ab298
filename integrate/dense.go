package integrate

import (
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/model"
)

// denseRule solves a warm point, where one Gauss–Legendre rule of n nodes
// resolves the Fermi edge everywhere, in O(n²) time.
type denseRule struct {
	tilted bool
	nodes  []denseNode
	links  []float64 // p below the diagonal, row by row
	mean   float64   // ∫ of the base density times its κ
}

type denseNode struct {
	x          float64 // exp(u)
	weight     float64 // of ρ
	baseWeight float64 // of the base density
	kappa      float64
	base       float64 // κ of the base density
	source     float64 // baseWeight·base
	reached    float64 // ∫ source·p
}

// denseSize returns the nodes that bring the error to exp(−34). On the Bernstein
// ellipse of radius exp(r) the error is about exp(δ(cosh r − 1) − 2nr), and the
// poles of p, at Im u = ±π, bound r.
func denseSize(half, delta float64) int {
	reach := min(math.Pi/half, math.Sqrt(68/delta), 1e3) // sinh r
	cosh := math.Sqrt(1 + reach*reach)
	size := (delta*(cosh-1) + 34) / (2 * math.Log(reach+cosh))
	return 4 * (int(size/4) + 1)
}

func (m *denseRule) solve(p model.Params) (sum totals) {
	m.place(p)
	nodes, links := m.nodes, m.links
	for i := range nodes {
		a, row := &nodes[i], links[:i]
		own := 1 / (1 + a.x*a.x)
		x, weight, baseWeight := a.x, a.weight, a.baseWeight
		kappa, base := weight*own, baseWeight*own
		for j := range row {
			b := &nodes[j]
			link := 1 / (1 + x*b.x)
			row[j] = link
			kappa += b.weight * link
			base += b.baseWeight * link
			b.kappa += weight * link
			b.base += baseWeight * link
		}
		a.kappa, a.base, links = kappa, base, links[i:]
	}
	links, m.mean = m.links, 0
	for i := range nodes {
		a := &nodes[i]
		source := a.baseWeight * a.base
		reached := source / (1 + a.x*a.x)
		for j, link := range links[:i] {
			b := &nodes[j]
			reached += b.source * link
			b.reached += source * link
		}
		a.source, a.reached, links = source, reached, links[i:]
		m.mean += source
	}
	for i := range nodes {
		sum.add(nodes[i].weight, m.finish(&nodes[i]))
	}
	return sum
}

// place sets the nodes and their weights.
func (m *denseRule) place(p model.Params) {
	half, delta := halfWidth(p), p.Depth()/2
	size := denseSize(half, delta)
	r := legendre(size)
	m.tilted = p.Alpha() > 1
	m.nodes = slices.Grow(m.nodes[:0], size)[:size]
	m.links = slices.Grow(m.links[:0], size*size/2)[:size*size/2]
	mass := 0.0
	for i, s := range r.nodes[:size/2] {
		x, density := math.Exp(half*s), math.Exp(delta*s)
		low, high := r.weights[i]*density, r.weights[i]/density
		m.nodes[i], m.nodes[size-1-i] = denseNode{x: x, weight: low}, denseNode{x: 1 / x, weight: high}
		mass += low + high
	}
	for i := range m.nodes {
		n := &m.nodes[i]
		n.weight /= mass
		if n.baseWeight = n.weight; m.tilted {
			n.baseWeight /= n.x
		}
	}
}

func (m *denseRule) finish(n *denseNode) Local {
	closed, open := clustering(n.x*n.x, n.kappa, n.base, 2*n.reached-m.mean, m.tilted)
	return Local{n.kappa, closed, open}
}

func (m *denseRule) local(p model.Params, energy float64) Local {
	n := denseNode{x: math.Exp((energy - p.Mu/2) / p.T)}
	for i := range m.nodes {
		b := &m.nodes[i]
		link := 1 / (1 + n.x*b.x)
		n.kappa += b.weight * link
		n.base += b.baseWeight * link
		n.reached += b.source * link
	}
	return m.finish(&n)
}
