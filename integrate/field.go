package integrate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// node holds the values of a node of one energy. Each has a relative accuracy.
type node struct {
	Local
	holes  float64 // 1−κ(ε)
	bridge float64 // the chance of a link between a neighbour and a node that is none: (m − t)/(κ(1−κ))
}

// field holds the frame's values at the nodes of a mesh.
type field struct {
	*mesh
	kappa, holes, closed, open, bridge sides
}

// heft scales the weights, so that products of three tiny shares do not underflow.
const heft = 0x1p465

// newField solves for the triangles by thirteen sweeps. For any three nodes, with
// x = exp(u) and u = (ε − μ/2)/T,
//
//	(1+x²)·p(u,v)p(u,w)p(v,w) = x²·p(u,v)p(u,w) + p(v,w)(p(u,v) + p(u,w) − 1),
//
// whose right side holds paths only. Two high nodes have p = (1−p)·exp(−v−w),
// which gives a second form. No form cancels if the node that plays u is the one
// that is alone on its side of μ/2, so the neighbours are taken by sides.
// docs/numerics.md lists the terms.
func newField(m *mesh) *field {
	distances := m.belowCentre()
	a := m.along(func(i int) float64 { return math.Exp(-m.inT(distances[i])) }) // exp(−|u|)

	if m.T == 0 { // ties, and not rounded distances, say which levels lie at μ/2
		clear(a)
		for i, gap := len(m.cells)-1, m.middle; gap == 0 && m.cells[i].kernel == nil; i-- {
			a[i], gap = 1, m.cells[i].gap
		}
	}
	major := m.along(func(i int) float64 { return 1 / (1 + a[i]*a[i]) })
	minor := m.along(func(i int) float64 { return a[i] * a[i] * major[i] })
	rho := m.each(func(s side, i int) float64 { return heft * m.weights[s][i] })
	// on returns ρ on one side, times the factors.
	on := func(s side, factors ...[]float64) (mass sides) {
		mass[s] = append([]float64(nil), rho[s]...)
		for _, factor := range factors {
			for i, x := range factor {
				mass[s][i] *= x
			}
		}
		return mass
	}
	both := func(one, other sides) sides { return sides{one[low], other[high]} }

	pLow, qLow := m.link(on(low), low, high)
	pHigh, qHigh := m.link(on(high), low, high)
	tiltLow, _ := m.link(on(low, a), low)
	tiltHigh, qTilt := m.link(on(high, a), low, high)
	pInner, qInner := m.link(on(high, minor), low) // for low nodes, and in the next line for high ones
	p, q := m.link(on(low, minor), high)
	pInner[high], qInner[high] = p[high], q[high]

	imbalance := func(mass sides) sides {
		p, q := m.link(mass, low, high)
		return m.each(func(s side, i int) float64 { return p[s][i] - q[s][i] })
	}
	lowPairs, highPairs := imbalance(on(low, a, tiltLow[low])), imbalance(on(high, a, tiltHigh[high]))
	lessInner := m.along(func(i int) float64 { return -qInner[low][i] })
	qOuter := m.along(func(i int) float64 { return qLow[high][i] - qInner[high][i] })
	closedLow, _ := m.link(both(on(low, lessInner), on(high, major, pLow[high])), low)
	openLow, _ := m.link(both(on(low, qInner[low]), on(high, major, qLow[high])), low)
	closedHigh, _ := m.link(both(on(low, major, tiltHigh[low]), on(high, a, qOuter)), high)
	_, openHigh := m.link(both(on(low, major, pHigh[low]), on(high, pInner[high])), high)

	f := &field{mesh: m}
	f.kappa = m.each(func(s side, i int) float64 { return pLow[s][i] + pHigh[s][i] })
	f.holes = m.each(func(s side, i int) float64 { return qLow[s][i] + qHigh[s][i] })
	paths, missing := m.link(both(on(low, f.kappa[low]), on(high, f.kappa[high])), low, high)
	f.closed, f.open, f.bridge = lowPairs, highPairs, paths // each entry is read before it is written
	for s := low; s <= high; s++ {
		for i, a := range a {
			kappa, holes := f.kappa[s][i], f.holes[s][i]
			per := 1 / kappa
			fromLow, fromHigh, tilted, faded := pLow[s][i]*per, pHigh[s][i]*per, tiltHigh[s][i], a*per
			highOpen := tilted*tilted - highPairs[s][i]
			var closed, open, unlinked float64 // the last is exp(2u)·(κ² − t)
			if s == low {
				lows := minor[i]*(tiltLow[s][i]*per)*(tiltLow[s][i]*per) + major[i]*lowPairs[s][i]*per*per
				highs := major[i] * highOpen * per * per
				closed = fromLow*fromLow - lows + highs + 2*(closedLow[s][i]*per+fromLow*pInner[s][i])*per
				open = lows + fromHigh*fromHigh - highs + 2*(openLow[s][i]*per-qLow[s][i]*(fromHigh-pInner[s][i]*per))*per
				unlinked = open * (a * kappa) * (a * kappa)
			} else {
				lows := major[i] * (qLow[s][i]*qLow[s][i] + lowPairs[s][i])
				highs := major[i] * highOpen
				mixed := closedHigh[s][i]*per - tilted*(fromLow-pInner[s][i]*per)
				unlinked = lows + qTilt[s][i]*qTilt[s][i] - highs + 2*(openHigh[s][i]-pHigh[s][i]*qOuter[i])
				closed = fromLow*fromLow + (highs-lows)*faded*faded + 2*faded*mixed
				open = unlinked * faded * faded
			}
			bridge := paths[s][i]*per - closed*kappa
			if holes < kappa {
				bridge = (missing[s][i] - unlinked) * per
			}
			total := kappa + holes
			f.kappa[s][i], f.holes[s][i], f.bridge[s][i] = kappa/total, holes/total, chance(bridge/holes)
			f.closed[s][i], f.open[s][i] = shares(chance(closed), chance(open))
		}
	}
	f.extend()
	return f
}

// chance brings into [0, 1] what rounding, or 0 over 0, has put outside.
func chance(x float64) float64 {
	if !(x > 0) {
		return 0
	}
	return min(x, 1)
}

// extend sets the nodes of the remote cells, where sums underflow or panels are too wide.
func (f *field) extend() {
	r := sharedPanelRule()
	for s := low; s <= high; s++ {
		for k, c := range f.cells[:f.remote[s]] {
			for j := range c.size() {
				n, i := f.at(place{k, s, (r.nodes[j] + 1) / 2}), c.first+j
				f.kappa[s][i], f.holes[s][i], f.closed[s][i], f.open[s][i], f.bridge[s][i] = n.Kappa, n.holes, n.C, n.OneMinusC, n.bridge
			}
		}
	}
}

// at returns the frame's values at a place.
func (f *field) at(at place) node {
	c, s := &f.cells[at.cell], at.side
	if at.cell < f.remote[s] {
		edge := &f.cells[f.remote[s]]
		n, fade := f.at(place{f.remote[s], s, 0}), 0.0
		if f.T > 0 {
			fade = math.Exp(-max((edge.from-c.to)+(c.to-c.from)*(1-at.x), 0) / f.T)
		}
		if s == high {
			n.Kappa *= fade
			n.holes = 1 - n.Kappa
		} else {
			n.holes *= fade
			n.Kappa = 1 - n.holes
		}
		return n
	}
	if i := c.first; c.kernel == nil {
		return node{Local{f.kappa[s][i], f.closed[s][i], f.open[s][i]}, f.holes[s][i], f.bridge[s][i]}
	}
	var basis panelValues
	scale := 1 / sharedPanelRule().lagrange(2*at.x-1, basis[:])
	value := func(values sides) float64 { return chance(scale * basis.dot(c.panel(values[s]))) }
	n := node{bridge: value(f.bridge)}
	n.Kappa, n.holes = shares(value(f.kappa), value(f.holes))
	n.C, n.OneMinusC = shares(value(f.closed), value(f.open))
	return n
}

// node returns the model's values at a place.
func (f *field) node(at place) node { return f.restore(f.at(at)) }

// degrees returns the model's κ and 1−κ at the nodes of the mesh.
func (f *field) degrees() (kappa, holes sides) {
	if f.shift == 0 && !f.frozen {
		return f.kappa, f.holes
	}
	at := func(s side, i int) node {
		return f.restore(node{Local: Local{Kappa: f.kappa[s][i]}, holes: f.holes[s][i]})
	}
	return f.each(func(s side, i int) float64 { return at(s, i).Kappa }), f.each(func(s side, i int) float64 { return at(s, i).holes })
}

// averages returns the frame's values over all nodes, and over the centres of all wedges.
func (f *field) averages() (nodes, centres node) {
	nodes.Kappa, nodes.holes = shares(f.mean(f.kappa), f.mean(f.holes))
	nodes.C, nodes.OneMinusC = shares(f.mean(f.closed), f.mean(f.open))
	ratios := f.each(func(s side, i int) float64 { return f.kappa[s][i] / nodes.Kappa })
	closed, open := f.dot(ratios, ratios.times(f.closed)), f.dot(ratios, ratios.times(f.open))
	centres.C, centres.OneMinusC = shares(closed/(closed+open), open/(closed+open))
	return nodes, centres
}

// doubt estimates the error of the values on a panel, from their last Legendre coefficients.
func (v *panelValues) doubt() float64 {
	r := sharedPanelRule()
	return math.Abs(v.dot(&r.last[0])) + math.Abs(v.dot(&r.last[1]))
}

// roughness estimates the relative error that too wide panels leave in ∫ρf.
func (f *field) roughness(values sides) float64 {
	doubt := 0.0
	for s := low; s <= high; s++ {
		for _, c := range f.cells[f.remote[s]:] {
			if c.kernel != nil {
				doubt += floats.Sum(c.panel(f.weights[s])[:]) * c.panel(values[s]).doubt()
			}
		}
	}
	return doubt / max(f.mean(values), 1e-280)
}

// smooth tells whether κ and c can be interpolated at a place.
func (f *field) smooth(at place) bool {
	c := &f.cells[max(at.cell, f.remote[at.side])]
	if c.kernel == nil {
		return true
	}
	kappa, closed := c.panel(f.kappa[at.side]), c.panel(f.closed[at.side])
	return kappa.doubt() <= maxRoughness*slices.Max(kappa[:])+1e-21 && closed.doubt() <= maxRoughness*slices.Max(closed[:])+1e-280
}
