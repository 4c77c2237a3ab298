package integrate

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
)

// side tells the energies below μ/2 from those above.
type side int

const (
	low side = iota
	high
)

// sides holds a value for each node of a mesh, on each side. nil stands for zeros.
type sides [2][]float64

// mesh is a density on the energy axis folded at μ/2. A place y ≤ μ/2 stands for
// the low energy y and the high energy μ − y, so the Fermi edge of each node lies
// at its own place on the other side.
type mesh struct {
	frame
	cells   []cell // by rising y
	weights sides  // of ρ; on a panel they integrate polynomials, and some may be negative
	kernels map[float64]*kernel
	middle  float64 // the distance between the last cell's two sides, over T

	// The first remote[high] cells hold nodes whose every link is rare, and the
	// first remote[low] nodes whose every missing link is. That chance is an
	// exponential there, and nothing else changes.
	remote [2]int
}

// cell is a panel of Gauss–Legendre nodes, or one node if it has no kernel.
type cell struct {
	from, to float64
	gap      float64 // to the cell before, over T
	fade     float64 // exp(−gap)
	first    int     // its first node
	kernel   *kernel
}

// place is a point in a cell, at the part x of its width.
type place struct {
	cell int
	side side
	x    float64
}

func (c *cell) size() int {
	if c.kernel == nil {
		return 1
	}
	return panelSize
}

// panel returns the cell's part of one side's values.
func (c *cell) panel(values []float64) *panelValues { return (*panelValues)(values[c.first:]) }

// add appends a cell, which is one node if it has no width.
func (m *mesh) add(from, to, gap float64) {
	c := cell{from: from, to: to, gap: gap, fade: math.Exp(-gap), first: len(m.weights[low])}
	if to > from {
		width := m.inT(to - from)
		if m.kernels[width] == nil {
			m.kernels[width] = newKernel(width)
		}
		c.kernel = m.kernels[width]
	}
	if len(m.cells) == cap(m.cells) { // append grows long slices slowly
		m.cells = slices.Grow(m.cells, max(len(m.cells), 16))
	}
	m.cells = append(m.cells, c)
	for s := range m.weights {
		m.weights[s] = append(m.weights[s], make([]float64, c.size())...)
	}
}

// deposit adds a share of the nodes at one place to the weights.
func (m *mesh) deposit(at place, share float64) {
	c := &m.cells[at.cell]
	if c.kernel == nil {
		m.weights[at.side][c.first] += share
		return
	}
	var basis panelValues
	share /= sharedPanelRule().lagrange(2*at.x-1, basis[:])
	weights := c.panel(m.weights[at.side])
	for j := range weights {
		weights[j] += share * basis[j]
	}
}

// fold returns the side and the y of an energy in the frame.
func (m *mesh) fold(energy float64) (side, float64) {
	if mirror := m.Mu - energy; mirror < energy {
		return high, mirror
	}
	return low, energy
}

// locate returns the place of an energy in the frame, and whether a panel holds it.
func (m *mesh) locate(energy float64) (at place, ok bool) {
	s, y := m.fold(energy)
	i := sort.Search(len(m.cells)-1, func(i int) bool { return m.cells[i].to > y })
	c := &m.cells[i]
	return place{i, s, c.part(y)}, c.kernel != nil && c.from <= y && y <= c.to
}

// part returns how much of the cell's width lies below y.
func (c *cell) part(y float64) float64 {
	if c.kernel == nil {
		return 0
	}
	return min(max((y-c.from)/(c.to-c.from), 0), 1)
}

// belowCentre returns μ/2 − y for each node.
func (m *mesh) belowCentre() []float64 {
	distances, r := make([]float64, len(m.weights[low])), sharedPanelRule()
	for _, c := range m.cells {
		for j := range c.size() {
			distances[c.first+j] = max(m.Mu/2-c.to, 0) + (c.to-c.from)*(1-r.nodes[j])/2
		}
	}
	return distances
}

// places returns the y of each node.
func (m *mesh) places() []float64 {
	places, r := make([]float64, len(m.weights[low])), sharedPanelRule()
	for _, c := range m.cells {
		for j := range c.size() {
			places[c.first+j] = c.from + (c.to-c.from)*(1+r.nodes[j])/2
		}
	}
	return places
}

// each returns the values of f at all nodes.
func (m *mesh) each(f func(s side, i int) float64) sides {
	return sides{m.along(func(i int) float64 { return f(low, i) }), m.along(func(i int) float64 { return f(high, i) })}
}

// along returns the values of f at the nodes of one side.
func (m *mesh) along(f func(i int) float64) []float64 {
	values := make([]float64, len(m.weights[low]))
	for i := range values {
		values[i] = f(i)
	}
	return values
}

func (m *mesh) constant(value float64) sides {
	return m.each(func(side, int) float64 { return value })
}

// dot returns ∫ρfg. It weighs f first, so that huge values at rare nodes do not overflow.
func (m *mesh) dot(f, g sides) (sum float64) {
	for s, weights := range m.weights {
		for from := 0; from < len(weights); from += 1024 { // in parts, which bounds the rounding
			part, f, g := 0.0, f[s][from:], g[s][from:]
			for i, weight := range weights[from:min(from+1024, len(weights))] {
				part += weight * f[i] * g[i]
			}
			sum += part
		}
	}
	return sum
}

// mean returns ∫ρf.
func (m *mesh) mean(f sides) float64 {
	return (floats.Dot(m.weights[low], f[low]) + floats.Dot(m.weights[high], f[high])) / (floats.Sum(m.weights[low]) + floats.Sum(m.weights[high]))
}

// times returns the product at each node.
func (v sides) times(other sides) (product sides) {
	for s := range v {
		product[s] = floats.MulTo(make([]float64, len(v[s])), v[s], other[s])
	}
	return product
}

// add adds a multiple of other.
func (v sides) add(factor float64, other sides) {
	floats.AddScaled(v[low], factor, other[low])
	floats.AddScaled(v[high], factor, other[high])
}

func (v sides) scale(factor float64) {
	floats.Scale(factor, v[low])
	floats.Scale(factor, v[high])
}
