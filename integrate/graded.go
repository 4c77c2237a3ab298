package integrate

import (
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/model"
	"gonum.org/v1/gonum/floats"
)

// gradedMesh solves a cold point with α ≤ 2 in a time that does not grow with
// L. As ρ is an exponential, κ(u) and the slope of the imbalance M(u) have
// closed forms, so only single integrals remain. Their integrands are sums of
// exponentials that peak at u = −L, 0 or L, and the panels grow away from those.
//
// Inside, the base density is exp(bu), unnormalised, with b = α or α−1 in [0, 1].
type gradedMesh struct {
	half, alpha float64
	mass        float64 // ∫exp(αu)
	tilted      bool
	window      window
	bottom, top float64 // the window's area at u = −L and u = L
	edges       []float64
	panels      []panel
	terms       []float64 // of M(0)
}

// position is a value of u with its distances from both ends, each to full precision.
type position struct{ u, aboveBottom, belowTop float64 }

// panel spans anchor + [centre − radius, centre + radius].
type panel struct {
	anchor, centre, radius           float64
	u, area, kappa, slope, imbalance panelValues
	density                          panelValues
	rise                             float64 // of the imbalance, across the panel
}

func (m *gradedMesh) solve(p model.Params) (sum totals) {
	m.place(p)
	r := sharedPanelRule()
	m.terms = m.terms[:0]
	for k := range m.panels {
		pn := &m.panels[k]
		pn.rise = 0
		for j, s := range r.nodes {
			offset := pn.centre + pn.radius*s
			at := position{pn.anchor + offset, (m.half + pn.anchor) + offset, (m.half - pn.anchor) - offset}
			w := m.window.at(at)
			pn.u[j], pn.area[j], pn.density[j] = at.u, w.area, math.Exp(m.alpha*at.u)
			pn.kappa[j] = m.areaOfRho(w) / pn.density[j]
			pn.slope[j] = pn.radius * m.slope(at, w)
			pn.rise += r.weights[j] * pn.slope[j]
			m.terms = append(m.terms, -pn.radius*r.weights[j]*w.area*math.Tanh(at.u/2))
		}
	}
	// Integrate the slope outwards from u = 0, where c is most sensitive to it.
	middle := len(m.panels) / 2
	left := floats.SumCompensated(m.terms) // M(0) cancels against κ(0)² to four digits when α ≈ 1
	right := left
	for k := range middle {
		below, above := &m.panels[middle-1-k], &m.panels[middle+k]
		left -= below.rise
		m.addPanel(&sum, below, left)
		m.addPanel(&sum, above, right)
		right += above.rise
	}
	return sum
}

// addPanel adds the panel, whose imbalance begins at start, to the sum.
func (m *gradedMesh) addPanel(sum *totals, pn *panel, start float64) {
	r := sharedPanelRule()
	for j, weight := range r.weights {
		pn.imbalance[j] = start + r.cumulative[j].dot(&pn.slope)
		sum.add(pn.radius*weight*pn.density[j]/m.mass, m.finish(pn.u[j], pn.area[j], pn.kappa[j], pn.imbalance[j]))
	}
}

// place lays the panels.
func (m *gradedMesh) place(p model.Params) {
	m.half, m.alpha = halfWidth(p), p.Alpha()
	m.mass = 2 * m.half * sinhc(m.alpha*m.half)
	rate := m.alpha
	if m.tilted = rate > 1; m.tilted {
		rate--
	}
	m.window = newWindow(rate)
	m.bottom = m.window.at(position{-m.half, 0, 2 * m.half}).area
	m.top = m.window.at(position{m.half, 2 * m.half, 0}).area

	m.edges = m.edges[:0]
	for edge := 0.0; edge < m.half/2; {
		m.edges = append(m.edges, edge)
		next := 3*edge + 4
		if edge > 40 { // the Fermi edges have died out, and only exp(±αu) is left
			next = max(next, edge+8/m.alpha)
		}
		edge = next
	}
	m.edges = append(m.edges, m.half/2)
	count := len(m.edges) - 1
	m.panels = slices.Grow(m.panels[:0], 4*count)[:4*count]
	set := func(k int, anchor, centre, radius float64) {
		m.panels[k].anchor, m.panels[k].centre, m.panels[k].radius = anchor, centre, radius
	}
	for k := range count {
		centre, radius := (m.edges[k+1]+m.edges[k])/2, (m.edges[k+1]-m.edges[k])/2
		set(k, -m.half, centre, radius)
		set(2*count-1-k, 0, -centre, radius)
		set(2*count+k, 0, centre, radius)
		set(4*count-1-k, m.half, -centre, radius)
	}
}

// slope returns dM/du. Moving the derivative from p to the window's area, by parts, leaves
//
//	M′/2 = σ(L)p(u,L) − σ(−L)p(u,−L) − exp(bL)·I(u,L) + exp(−bL)·I(u,−L),
//
// where σ = ρκ is that area and I(u,v) = ∫ρ(w)p(u,w)p(v,w) = (xκ(u) − yκ(v))/(x − y).
func (m *gradedMesh) slope(at position, w windowValues) float64 {
	b := m.window.rate
	sharedWithTop := (m.top - fade((1-b)*at.belowTop)*w.area) / (1 - w.fromTop)
	sharedWithBottom := (fade(b*at.aboveBottom)*w.area - w.fromBottom*m.bottom) / (1 - w.fromBottom)
	return 2 * (m.top*w.fromBottom/(1+w.fromBottom) - m.bottom/(1+w.fromTop) - sharedWithTop + sharedWithBottom)
}

// areaOfRho returns exp(αu)·κ(u) for the model's own density.
func (m *gradedMesh) areaOfRho(w windowValues) float64 {
	if m.tilted {
		return w.untilted(m.window.rate)
	}
	return w.area
}

func (m *gradedMesh) finish(u, area, kappa, imbalance float64) Local {
	if u > 350 { // 1−c is below exp(−200)
		return Local{kappa / m.mass, 1, 0}
	}
	base := kappa
	if m.tilted {
		base = area * math.Exp(-m.window.rate*u)
	}
	closed, open := clustering(math.Exp(2*u), kappa, base, imbalance, m.tilted)
	return Local{kappa / m.mass, closed, open}
}

func (m *gradedMesh) local(p model.Params, energy float64) Local {
	at := position{(energy - p.Mu/2) / p.T, energy / p.T, (p.Mu - energy) / p.T}
	quarter, offset := 2, at.u
	switch {
	case at.aboveBottom < m.half/2:
		quarter, offset = 0, at.aboveBottom
	case at.belowTop < m.half/2:
		quarter, offset = 3, -at.belowTop
	case at.u < 0:
		quarter = 1
	}
	count := len(m.edges) - 1
	k, _ := slices.BinarySearch(m.edges[1:count], math.Abs(offset))
	if quarter%2 == 1 {
		k = count - 1 - k
	}
	pn := &m.panels[quarter*count+k]
	basis := sharedPanelRule().basis((offset - pn.centre) / pn.radius)
	w := m.window.at(at)
	return m.finish(at.u, w.area, m.areaOfRho(w)*math.Exp(-m.alpha*at.u), basis.dot(&pn.imbalance))
}
