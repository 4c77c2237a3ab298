package integrate

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/ergmsim/ergmsim/model"
)

// segment is a smooth piece of a density.
type segment struct {
	from, to, share float64
	sharp           bool // whether ρ has a kink or a jump at from
	tip             int  // as in model.Piece
	power           float64
	shape           func(behind, ahead float64) float64
}

func curveSegments(c *model.Curve) []segment {
	pieces := c.Pieces()
	segments := make([]segment, len(pieces))
	for i := range pieces {
		p := &pieces[i]
		segments[i] = segment{p.From, p.To, p.Share, p.Sharp, p.Tip, p.Power, p.Shape}
	}
	return segments
}

func exponentialSegments(e model.Exponential) []segment {
	depth := model.Params{Gamma: e.Gamma, Tc: e.Tc, Mu: e.Mu}.Depth()
	count := math.Floor(math.Abs(depth)/4) + 1
	rise := depth / count
	shape := func(behind, _ float64) float64 { return math.Exp(rise*behind) / expm1c(rise) }
	var segments []segment
	for k := 0.0; k < count; k++ {
		share := math.Exp(k*rise) * expm1c(rise) / expm1c(depth) / count
		segments = append(segments, segment{from: e.Mu * (k / count), to: e.Mu * ((k + 1) / count), share: share, sharp: k == 0, shape: shape})
	}
	return segments
}

// grading says how fine a mesh is.
type grading struct {
	fineness float64 // the panels' widths, over the usual ones
	reach    float64 // how far, over T, panels follow an exponential tail
}

var usualGrading = grading{1, classical}

// growth is how much wider a panel may be for each unit of distance from a feature.
const growth = 2.5

// maxCells bounds the time and the memory of a curve's mesh.
const maxCells = 20_000

// limit bounds the width of the panels that touch its zone: to base on its core,
// and by growth more away from that.
type limit struct {
	core, zone [2]float64
	base       float64
}

// end returns how far a panel that starts at y may reach.
func (l *limit) end(y, fineness float64) float64 {
	base, rate := fineness*l.base, fineness*growth
	switch {
	case y >= l.zone[1]:
		return math.Inf(1)
	case y >= l.core[1]:
		base += rate * (y - l.core[1])
	case y < l.core[0]:
		base = max(base, (base+rate*(l.core[0]-y))/(1+rate))
	}
	return max(y+base, l.zone[0])
}

// curveMesh is the mesh of a continuous density.
type curveMesh struct {
	mesh
	stretches []stretch
	points    []point // too short to be stretches
	faint     bool    // whether ρ underflows below its foot
}

// stretch is the part of one segment that lies in one cell, by rising y.
type stretch struct {
	*segment
	cell             int
	side             side
	x, behind, ahead [2]float64 // at its ends
	span             float64    // its part of the segment's width
}

// point is a share of the nodes at one place.
type point struct {
	place
	energy, share float64
}

func between(ends [2]float64, t float64) float64 { return ends[0]*(1-t) + ends[1]*t }

// at returns the place at the part t of the stretch, and ρ there for each unit of t.
func (s *stretch) at(t float64) (place, float64) {
	return place{s.cell, s.side, between(s.x, t)}, s.share * s.span * s.shape(between(s.behind, t), between(s.ahead, t))
}

// energy returns the model's energy at the part t of the stretch.
func (s *stretch) energy(t float64) float64 {
	return s.from + (s.to-s.from)*between(s.behind, t)
}

// part returns the stretch from start to end, on an axis along which it runs from..to.
func (s stretch) part(from, start, end, to float64) stretch {
	width := to - from
	for _, ends := range []*[2]float64{&s.x, &s.behind, &s.ahead} {
		at := func(y float64) float64 { return ends[0]*((to-y)/width) + ends[1]*((y-from)/width) }
		*ends = [2]float64{at(start), at(end)}
	}
	s.span *= (end - start) / width
	return s
}

// newCurveMesh lays panels over the range from..to, which holds the segments.
func newCurveMesh(l model.Linking, segments []segment, from, to float64, g grading) (*curveMesh, error) {
	foot, top := segments[0].from, segments[len(segments)-1].to
	m := &curveMesh{mesh: mesh{frame: newFrame(l, foot, top, true), kernels: map[float64]*kernel{}}}
	m.faint = from < foot && segments[0].share < 1e-250
	limits, cover := m.limits(segments, g.reach), m.folded(m.energy(from), m.energy(to))
	least := max(g.fineness*narrow*m.T, 1e-290)
	if m.T == 0 { // κ and 1−κ need no more than the last 1e-22 of the nodes
		least = max(least, min(m.tailWidth(&segments[0]), m.tailWidth(&segments[len(segments)-1])))
	}
	for y := min(cover[0], cover[1]-0x1p-46*math.Abs(cover[1])); y < cover[1]; {
		if len(m.cells) == maxCells {
			return nil, fmt.Errorf("at mu = %v and T = %v the density has too many features to resolve", l.Mu, l.T)
		}
		end := cover[1]
		for i := range limits {
			end = min(end, limits[i].end(y, g.fineness))
		}
		end = min(max(end, y+least, y+0x1p-46*math.Abs(y)), cover[1])
		m.add(y, end, 0)
		y = end
	}
	m.middle = m.inT(max(m.Mu-2*cover[1], 0))
	for s, edge := range [2]float64{low: m.Mu - m.energy(top), high: 0} {
		m.remote[s] = sort.Search(len(m.cells)-1, func(i int) bool { return m.cells[i].to > edge-g.reach*m.T })
	}
	if edge := m.Mu - m.energy(top); narrow*m.T < 0x1p-46*math.Abs(edge) { // the panel at the edge is too wide to serve
		m.remote[low] = max(m.remote[low]-1, 0)
	}
	for i := range segments {
		m.spread(&segments[i])
	}
	r := sharedPanelRule()
	for i := range m.stretches {
		s := &m.stretches[i]
		for j, t := range r.nodes {
			at, density := s.at((t + 1) / 2)
			if share := density * r.weights[j] / 2; s.x == [2]float64{0, 1} {
				m.weights[s.side][m.cells[s.cell].first+j] += share
			} else {
				m.deposit(at, share)
			}
		}
	}
	for _, p := range m.points {
		m.deposit(p.place, p.share)
	}
	return m, nil
}

// tailWidth returns the width at a segment's end that holds next to no nodes.
func (m *curveMesh) tailWidth(s *segment) float64 {
	return (s.to - s.from) / m.unit * min(1e-3, math.Pow(1e-22/s.share, 1/(s.power+1)))
}

// folded returns the range of y over a range of energies in the frame.
func (m *curveMesh) folded(from, to float64) [2]float64 {
	return [2]float64{min(from, m.Mu-to), min(m.Mu/2, to, m.Mu-from)}
}

// limits lists the features that the panels must resolve.
func (m *curveMesh) limits(segments []segment, reach float64) []limit {
	var limits []limit
	// A feature leaves its mark on the Fermi edges that lie within 34 T of it.
	thermal := func(from, to, base float64) {
		core := m.folded(from, to)
		limits = append(limits, limit{core, [2]float64{core[0] - 34*m.T, core[1] + 34*m.T}, base})
	}
	thermal(m.Mu/2, m.Mu/2, narrow*m.T)
	for _, s := range segments {
		thermal(m.energy(s.from), m.energy(s.to), (s.to-s.from)/m.unit)
	}
	// κ counts the nodes below an energy, and 1−κ those above it. Where few lie
	// beyond a segment's end, the count has a zero close by, and the segment's
	// exponential tail outweighs the count for some way.
	type end struct{ energy, beyond float64 } // the latter as a logarithm
	for _, sign := range [...]float64{-1, +1} {
		var ends []end
		beyond := 0.0
		for n := range segments {
			i := n
			if sign > 0 {
				i = len(segments) - 1 - n
			}
			s := &segments[i]
			energy, sharp, shape := m.energy(s.from), s.sharp, s.shape(0, 1)
			if sign > 0 {
				energy, sharp, shape = m.energy(s.to), n == 0 || segments[i+1].sharp, s.shape(1, 0)
			}
			width, shape := (s.to-s.from)/m.unit, min(max(shape, 0.1), 10)
			ends = append(ends, end{energy, math.Log(beyond)})
			tail, height := 0.0, math.Log(s.share*min(shape*m.T/width, 1))
			for _, e := range slices.Backward(ends) {
				if m.T == 0 || math.Abs(energy-e.energy) > tail+3*m.T {
					break
				}
				tail = min((height-e.beyond)*m.T, math.Abs(energy-ends[0].energy)+reach*m.T)
			}
			if far := energy + sign*max(tail, 0); sharp || tail > 0 {
				thermal(min(energy, far), max(energy, far), narrow*m.T)
			}
			if slack := beyond / s.share / shape * width; growth*slack < width {
				limits = append(limits, limit{m.folded(energy, energy), m.folded(m.energy(s.from), m.energy(s.to)), growth * slack})
			}
			beyond += s.share
		}
	}
	return limits
}

// spread cuts a segment into stretches.
func (m *curveMesh) spread(s *segment) {
	from, to, centre := m.energy(s.from), m.energy(s.to), m.Mu/2
	behind, ahead := 0.0, 1.0 // of the centre
	switch {
	case to <= centre:
		behind, ahead = 1, 0
	case from < centre:
		behind, ahead = (centre-from)/(to-from), (to-centre)/(to-from)
	}
	if behind > 0 {
		m.cut(stretch{segment: s, side: low, behind: [2]float64{0, behind}, ahead: [2]float64{1, ahead}, span: behind}, from, min(to, centre))
	}
	if ahead > 0 {
		m.cut(stretch{segment: s, side: high, behind: [2]float64{1, behind}, ahead: [2]float64{0, ahead}, span: ahead}, m.Mu-to, min(m.Mu-from, centre))
	}
}

// cut divides a stretch that runs from..to among the cells.
func (m *curveMesh) cut(whole stretch, from, to float64) {
	first := sort.Search(len(m.cells)-1, func(i int) bool { return m.cells[i].to > from })
	for i := first; i == first || i < len(m.cells) && m.cells[i].from < to; i++ {
		c, s := &m.cells[i], whole
		start, end := max(from, c.from), min(to, c.to)
		if to > from {
			s = s.part(from, start, end, to)
		}
		s.cell, s.x = i, [2]float64{c.part(start), c.part(end)}
		m.keep(s)
	}
}

// keep adds a stretch. A tip goes in parts that shrink towards its end, down to a point.
func (m *curveMesh) keep(s stretch) {
	distances := s.behind
	if s.tip > 0 {
		distances = s.ahead
	}
	near, far := min(distances[0], distances[1]), max(distances[0], distances[1])
	switch {
	case s.tip == 0 || far <= 4*near:
		m.stretches = append(m.stretches, s)
	case s.x[1]-s.x[0] > 1e-7:
		t := 0.3
		if distances[0] == far {
			t = 0.7
		}
		m.keep(s.part(0, 0, t, 1))
		m.keep(s.part(0, t, 1, 1))
	default:
		t := (s.power + 1) / (s.power + 2) // its centre of mass
		if distances[0] == far {
			t = 1 - t
		}
		at, _ := s.at(t)
		m.points = append(m.points, point{at, s.energy(t), s.share * (math.Pow(far, s.power+1) - math.Pow(near, s.power+1))})
	}
}
