package integrate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// binding returns the frame's mean of max(μ − ε − ε′, 0), from terms that are not negative.
func (m *mesh) binding() float64 {
	r, sum := sharedPanelRule(), 0.0
	var lows, depth, y float64 // the low mass below y, and its moment about y
	for i := range m.cells {
		c := &m.cells[i]
		if c.gap > 0 {
			depth += lows * max(c.from-y, 0)
		}
		width, own, ownDepth := c.to-c.from, 0.0, 0.0
		for j, x := range r.nodes[:c.size()] {
			sum += m.weights[high][c.first+j] * (depth + lows*width*(1+x)/2)
			own, ownDepth = own+m.weights[low][c.first+j], ownDepth+m.weights[low][c.first+j]*width*(1-x)/2
		}
		if c.kernel != nil {
			var ramps panelValues
			c.kernel.ramp().addTimes(c.panel(m.weights[high]), &ramps)
			sum += width * ramps.dot(c.panel(m.weights[low]))
		}
		lows, depth, y = lows+own, depth+lows*width+ownDepth, c.to
	}
	if m.middle > 0 {
		depth += lows * max(m.Mu/2-y, 0)
	}
	return 2 * (sum + lows*depth)
}

// zMoments holds Σ mass·z^n·exp(−(k+1)z) for n = 0, 1 and 2.
type zMoments [3]panelValues

// advance adds a distance to every z.
func (m *zMoments) advance(z float64) {
	if z == 0 {
		return
	}
	if z > 750 {
		*m = zMoments{}
		return
	}
	fade, power := math.Exp(-z), 1.0
	for k := range fermiTerms {
		power *= fade
		m[0][k], m[1][k], m[2][k] = power*m[0][k], power*(m[1][k]+z*m[0][k]), power*(m[2][k]+z*(2*m[1][k]+z*m[0][k]))
	}
}

// pair returns the terms of all pairs from two sets, whose z add.
func (m *zMoments) pair(other *zMoments) (t thermal) {
	for k, weight := range fermiWeights[:fermiTerms] {
		a0, a1, a2, b0, b1, b2, order := m[0][k], m[1][k], m[2][k], other[0][k], other[1][k], other[2][k], float64(k+1)
		t.add(weight, thermal{a0 * b0 / order, a0*b0/order + a1*b0 + a0*b1, order * (a2*b0 + 2*a1*b1 + a0*b2)})
	}
	return t
}

// disorder returns the frame's thermal terms. As in link, sweeps carry
// exponential moments, here with powers of z. Each pair of cells counts twice,
// once for each order.
func (m *mesh) disorder() (sums thermal) {
	var behind [2]zMoments
	var rule disorderRule
	for i := range m.cells {
		c := &m.cells[i]
		var lower, upper [2]zMoments
		width := 0.0
		if c.kernel == nil {
			sums.add(2*m.weights[low][c.first]*m.weights[high][c.first], thermal{math.Ln2, math.Ln2, 0})
			if m.T == 0 && i < len(m.cells)-1 && min(c.gap, m.cells[i+1].gap) > 0 { // only ties count
				continue
			}
			for s, weights := range m.weights {
				for k := range fermiTerms {
					lower[s][0][k], upper[s][0][k] = weights[c.first], weights[c.first]
				}
			}
		} else if width = c.kernel.width; width < infinite {
			rule.lay(width)
			for s, weights := range m.weights {
				masses := *c.panel(weights)
				rule.gather(&masses, &lower[s])
				slices.Reverse(masses[:])
				rule.gather(&masses, &upper[s])
			}
			lows, highs := c.panel(m.weights[low]), c.panel(m.weights[high])
			sums.add(2, thermal{rule.free.between(lows, highs), rule.entropy.between(lows, highs), rule.heat.between(lows, highs)})
		}
		for s := range behind {
			behind[s].advance(c.gap)
			sums.add(2, behind[s].pair(&lower[1-s]))
			behind[s].advance(width)
			for n := range behind[s] {
				floats.Add(behind[s][n][:], upper[s][n][:])
			}
		}
	}
	for s := range behind { // the pairs on one side
		across := behind[s]
		across.advance(m.middle)
		sums.add(1, across.pair(&behind[s]))
	}
	return sums
}

// disorderRule holds the thermal terms of the pairs of a panel's nodes.
type disorderRule struct {
	edgeRule
	width               float64
	free, entropy, heat matrix
}

func (r *disorderRule) lay(width float64) {
	if r.count > 0 && r.width == width {
		return
	}
	*r = disorderRule{width: width}
	r.edgeRule.lay(width)
	var free, entropy, heat pairValues
	for q, z := range r.separations[:r.size] {
		_, t := pairAt(z)
		free[q], entropy[q], heat[q] = t.free, t.entropy, t.heat
	}
	r.pairs(&free, &r.free)
	r.pairs(&entropy, &r.entropy)
	r.pairs(&heat, &r.heat)
}

// gather adds the moments of a panel's masses about its lower end.
func (e *edgeRule) gather(masses *panelValues, moments *zMoments) {
	for n := range e.count {
		part, atPoints := &e.parts[n], *masses
		if e.wide {
			atPoints = panelValues{}
			part.shares.addTimes(masses, &atPoints)
		}
		for power := range moments {
			part.powers.addTimes(&atPoints, &moments[power])
			for q, z := range &part.distances {
				atPoints[q] *= z
			}
		}
	}
}

// between returns a·(M + Mᵀ)·b.
func (m *matrix) between(a, b *panelValues) float64 {
	var fromA, fromB panelValues
	m.addTimes(a, &fromA)
	m.addTimes(b, &fromB)
	return fromA.dot(b) + fromB.dot(a)
}
