package integrate

import (
	"math"
	"slices"
)

// linked returns ∫ρ′p·f′ at each node, with the model's own p.
func (m *mesh) linked(f sides) sides {
	p, q := m.link(m.weights.times(f), low, high)
	switch {
	case m.frozen:
		return m.constant(0)
	case m.shift > 0:
		return m.each(func(s side, i int) float64 { return m.rarity * p[s][i] })
	case m.shift < 0:
		return m.each(func(s side, i int) float64 { return p[s][i] + (1-m.rarity)*q[s][i] })
	}
	return p
}

// link returns the sums of mass·p and of mass·(1−p) for the nodes of the wanted
// sides, in linear time. Each keeps its relative accuracy. On either side of its
// edge, p is a step plus a sum of exponentials, which one sweep of the axis
// carries from cell to cell.
func (m *mesh) link(mass sides, wanted ...side) (p, q sides) {
	for _, s := range wanted {
		p[s], q[s] = make([]float64, len(m.weights[s])), make([]float64, len(m.weights[s]))
	}
	for start := low; start <= high; start++ {
		likely, rare, other := p, q, high-start
		if start == high {
			likely, rare = q, p
		}
		var f front
		for i := range m.cells {
			c := &m.cells[i]
			f.advance(c.fade)
			f.cross(c, mass[start], likely[other], rare[other], true)
		}
		if p[start] == nil {
			continue
		}
		f.advance(math.Exp(-m.middle))
		for i := range slices.Backward(m.cells) {
			c := &m.cells[i]
			f.cross(c, mass[other], likely[start], rare[start], false)
			f.advance(c.fade)
		}
	}
	return p, q
}

// front is what a sweep knows of the mass behind it.
type front struct {
	mass    float64
	moments panelValues // Σ mass·exp(−(k+1)·distance)
	live    bool        // whether the moments may be other than 0
}

// advance moves the front by a distance, given as exp(−distance).
func (f *front) advance(fade float64) {
	switch {
	case !f.live || fade == 1:
	case fade == 0:
		f.moments, f.live = panelValues{}, false
	default:
		odd, even, square := fade, fade*fade, fade*fade
		for k := 0; k < fermiTerms; k += 2 {
			f.moments[k] *= odd
			f.moments[k+1] *= even
			odd, even = odd*square, even*square
		}
	}
}

// cross gives the mass behind the front to the nodes whose edge lies in the
// cell, and takes in the cell's mass. Inwards, it also links the cell's two sides.
func (f *front) cross(c *cell, mass, likely, rare []float64, inwards bool) {
	if c.kernel == nil {
		f.crossNode(c.first, mass, likely, rare, inwards)
		return
	}
	k := c.kernel
	if likely != nil && (f.live || f.mass != 0) {
		var tails panelValues
		if f.live && k.width < infinite {
			if k.toNodes.addTimes(&f.moments, &tails); !inwards {
				slices.Reverse(tails[:])
			}
		}
		likely, rare := c.panel(likely), c.panel(rare)
		for j, tail := range &tails {
			likely[j] += f.mass - tail
			rare[j] += tail
		}
	}
	f.advance(k.fade)
	if mass == nil || *c.panel(mass) == (panelValues{}) {
		return
	}
	own, total := *c.panel(mass), 0.0
	for _, part := range &own {
		total += part
	}
	f.mass += total
	if inwards && likely != nil {
		var sums panelValues
		k.across.addTimes(&own, &sums)
		likely, rare := c.panel(likely), c.panel(rare)
		for j, sum := range &sums {
			likely[j] += sum
			rare[j] += total - sum
		}
	}
	if k.width < infinite {
		if inwards {
			slices.Reverse(own[:])
		}
		k.fromNodes.addTimes(&own, &f.moments)
		f.live = true
	}
}

func (f *front) crossNode(i int, mass, likely, rare []float64, inwards bool) {
	own := 0.0
	if mass != nil {
		own = mass[i]
	}
	if likely != nil {
		tail, tie := 0.0, 0.0
		if f.live {
			tail = f.moments.dot(&fermiWeights)
		}
		if inwards {
			tie = own / 2
		}
		likely[i] += f.mass - tail + tie
		rare[i] += tail + tie
	}
	if own != 0 {
		for k := range fermiTerms {
			f.moments[k] += own
		}
		f.mass, f.live = f.mass+own, true
	}
}
