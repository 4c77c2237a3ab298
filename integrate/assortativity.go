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
	at := s.degreeOf
	kappa := s.mean(func(side side, i int) float64 { return at(side, i).Kappa })
	overEnds := func(f func(side side, i int) float64) float64 {
		return s.mean(func(side side, i int) float64 { return at(side, i).Kappa / kappa * f(side, i) })
	}
	mean := overEnds(func(side side, i int) float64 { return at(side, i).Kappa })
	holes := overEnds(func(side side, i int) float64 { return at(side, i).holes })
	centres, root := s.restore(s.centres), math.Sqrt(mean)
	offsets, own := s.each(func(side side, i int) float64 { return (at(side, i).Kappa - mean) / root }), centres.C-mean
	if holes < mean {
		offsets, own = s.each(func(side side, i int) float64 { return (holes - at(side, i).holes) / root }), holes-centres.OneMinusC
	}
	linked, others := s.linked(offsets), float64(nodes-3)
	variance := overEnds(func(side side, i int) float64 { return offsets[side][i] * offsets[side][i] })
	covariance := s.mean(func(side side, i int) float64 { return offsets[side][i] * (linked[side][i] / kappa) })
	return min(max((others*covariance+own)/(others*variance+holes), -1), 1), nil
}
