package integrate

import "math"

// Assortativity returns Newman's r from the edges, the wedges, the stars of three
// edges, and the walks: the paths of three edges plus three times the triangles.
// The counts may be one graph's, pooled or expected. It is NaN if all edges join equal degrees.
func Assortativity(edges, wedges, stars, walks float64) float64 {
	chance := wedges * (wedges / edges)
	return (walks - chance) / (3*stars + wedges - chance)
}

// Assortativity returns Newman's r of the expected counts in graphs of the given size.
//
// Those counts cancel to one part in N when degrees are alike. So the moments of
// κ(ε) are taken about its mean κ* over the ends of edges, and
//
//	r = ((N−3)·covariance/κ* + C2 − κ*)/((N−3)·variance/κ* + 1 − κ*).
func (c *Continuum) Assortativity(nodes int64) (float64, error) {
	if err := validateNodes(nodes); err != nil {
		return 0, err
	}
	s, err := c.general()
	if err != nil || nodes < 3 {
		return math.NaN(), err
	}
	degrees, gaps := s.degrees()
	kappa := s.mean(degrees)
	ends := s.each(func(side side, i int) float64 { return degrees[side][i] / kappa }) // the weights of the ends of edges
	mean, holes, centres := s.dot(ends, degrees), s.dot(ends, gaps), s.restore(s.centres)
	root := math.Sqrt(mean)
	offsets, own := s.each(func(side side, i int) float64 { return (degrees[side][i] - mean) / root }), centres.C-mean
	if holes < mean {
		offsets, own = s.each(func(side side, i int) float64 { return (holes - gaps[side][i]) / root }), holes-centres.OneMinusC
	}
	linked, others := s.linked(offsets), float64(nodes-3)
	linked.scale(1 / kappa)
	variance, covariance := s.dot(ends, offsets.times(offsets)), s.dot(linked, offsets)
	return min(max((others*covariance+own)/(others*variance+holes), -1), 1), nil
}
