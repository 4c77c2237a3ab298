package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// levels returns the values of the contour lines: those given, or round ones
// strictly within the range of the data.
func (g *heatGrid) levels() []float64 {
	lo, hi := max(g.values.lo, g.z.lo), min(g.values.hi, g.z.hi)
	if len(g.Levels) > 0 {
		return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(g.Levels))), func(v float64) bool { return !g.Scale.shows(v) })
	}
	if !g.Contours || lo >= hi || !g.Scale.resolves(lo, hi) {
		return nil
	}
	s := newScale(g.z.log, lo, hi)
	var levels []float64
	for _, t := range (ruler{dataHeight, 11, true}).ticks(s) {
		if t.Label != "" && math.Abs(s.fraction(t.Value)-0.5) < 0.499 {
			levels = append(levels, t.Value)
		}
	}
	return levels
}

// surface finds contour lines by marching squares, as gonum's come in random order.
// Its nodes are the centres of the cells, row by row. Edge 2i runs right from node i,
// and edge 2i+1 runs up.
type surface struct {
	x, y    []vg.Length // on the page
	heights []float64
	// next holds, for each edge at which a line enters a square, the edge where
	// it leaves, plus one. The higher ground is always on its left.
	next    []int32
	entered []bool // a line also arrives at this edge
}

// surface takes its heights from values on the map's cells.
func (g *heatGrid) surface(v view, values []float64, height func(float64) float64) *surface {
	nx, ny := len(g.x.centres), len(g.y.centres)
	s := &surface{heights: make([]float64, 0, nx*ny), next: make([]int32, 2*nx*ny), entered: make([]bool, 2*nx*ny)}
	for _, x := range g.x.centres {
		s.x = append(s.x, v.X(normalize(&v.plot.X, x)))
	}
	for iy, y := range g.y.centres {
		s.y = append(s.y, v.Y(normalize(&v.plot.Y, y)))
		for _, z := range values[(g.y.first+iy)*len(g.X)+g.x.first:][:nx] {
			s.heights = append(s.heights, height(z))
		}
	}
	return s
}

// trace returns the lines at a height.
func (s *surface) trace(height float64) (lines [][]vg.Point) {
	starts := s.link(height)
	// Open lines go first, from their beginnings; what is left is loops.
	for _, loops := range []bool{false, true} {
		for _, edge := range starts {
			if s.next[edge] == 0 || s.entered[edge] && !loops {
				continue
			}
			line := []vg.Point{s.crossing(edge, height)}
			for s.next[edge] != 0 {
				from := edge
				edge = s.next[from] - 1
				s.next[from], s.entered[edge] = 0, false
				line = append(line, s.crossing(edge, height))
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// link fills next for each square that has four corners, and returns the edges where lines enter.
func (s *surface) link(height float64) (starts []int32) {
	nx := len(s.x)
	for row := 0; row+nx < len(s.heights); row += nx {
		lower, upper := s.heights[row:][:nx], s.heights[row+nx:][:nx]
		for ix := 0; ix+1 < nx; ix++ {
			// Corners and edges run anticlockwise from the lower left.
			a, b, c, d := lower[ix] >= height, lower[ix+1] >= height, upper[ix+1] >= height, upper[ix] >= height
			if a == b && b == c && c == d {
				continue
			}
			centre := (lower[ix] + lower[ix+1] + upper[ix] + upper[ix+1]) / 4
			if !finite(centre) {
				continue
			}
			node := int32(row + ix)
			high, edges := [4]bool{a, b, c, d}, [4]int32{2 * node, 2*node + 3, 2 * (node + int32(nx)), 2*node + 1}
			search := 3 // at a saddle, the centre tells whether the high corners join
			if centre >= height {
				search = 1
			}
			for in := range 4 {
				if !high[in] || high[(in+1)%4] {
					continue
				}
				out := in
				for high[out] || !high[(out+1)%4] {
					out = (out + search) % 4
				}
				s.next[edges[in]], s.entered[edges[out]] = edges[out]+1, true
				starts = append(starts, edges[in])
			}
		}
	}
	return starts
}

// crossing returns the point of an edge that is at the height.
func (s *surface) crossing(edge int32, height float64) vg.Point {
	nx := len(s.x)
	from := int(edge / 2)
	to := from + 1
	if edge%2 == 1 {
		to = from + nx
	}
	t := (height - s.heights[from]) / (s.heights[to] - s.heights[from])
	return between(vg.Point{X: s.x[from%nx], Y: s.y[from/nx]}, vg.Point{X: s.x[to%nx], Y: s.y[to/nx]}, vg.Length(t))
}
