package integrate

import (
	"fmt"
	"math"
)

// Finite holds the exact expectations for graphs of N nodes. A ratio of 0 over 0 is NaN.
type Finite struct {
	MeanDegree float64 // (N−1)κ
	Edges      float64
	Triangles  float64
	Wedges     float64
	C1         float64 // with c_i = 0 below degree 2
	C1Deg2     float64 // pooled over the nodes of degree 2 or more
	C2         float64 // 3·Triangles/Wedges: the continuum value at every N ≥ 3

	OneMinusC1, OneMinusC1Deg2 float64 // each integrated itself
}

// Finite returns the expectations for graphs of the given size.
func (c *Continuum) Finite(nodes int64) (Finite, error) {
	if err := validateNodes(nodes); err != nil {
		return Finite{}, err
	}
	n, undefined := float64(nodes), math.NaN()
	f := Finite{MeanDegree: (n - 1) * c.Kappa, Edges: n * (n - 1) / 2 * c.Kappa, OneMinusC1: 1, C1Deg2: undefined, OneMinusC1Deg2: undefined, C2: undefined}
	if nodes < 3 || c.Kappa == 0 {
		return f, nil
	}
	f.Wedges = n * (n - 1) * (n - 2) / 2 * c.wedges
	f.Triangles, f.C2 = f.Wedges*c.C2/3, c.C2
	sums, err := c.integrate(quadrature{nodes: nodes, values: 4, leading: 2, tolerance: 1e-12}.everywhere(),
		func(sums []float64, weight float64, l node) {
			logBelow := logBelowTwo(nodes, l.Kappa)
			centres := weight * -math.Expm1(logBelow)
			sums[0] += centres
			sums[1] += centres * l.C
			sums[2] += centres * l.OneMinusC
			if l.holes < 1e-3 {
				logBelow = (n-2)*math.Log(l.holes) + math.Log1p((n-2)*l.Kappa)
			}
			sums[3] += centres*l.OneMinusC + weight*math.Exp(logBelow)
		})
	if err != nil {
		return Finite{}, err
	}
	f.C1, f.OneMinusC1 = min(sums[1], 1), min(sums[3], 1)
	if sums[0] > 1e-290 {
		f.C1Deg2, f.OneMinusC1Deg2 = min(sums[1]/sums[0], 1), min(sums[2]/sums[0], 1)
	} else { // so rare a centre has one wedge
		f.C1Deg2, f.OneMinusC1Deg2 = c.C2, 1-c.C2
	}
	return f, nil
}

func validateNodes(nodes int64) error {
	if nodes < 1 {
		return fmt.Errorf("nodes = %d: it must be at least 1", nodes)
	}
	return nil
}

// CentreChance returns the chance that Binomial(nodes−1, kappa), the degree of
// a node with κ(ε) = kappa, is 2 or more.
func CentreChance(nodes int64, kappa float64) float64 {
	if nodes < 3 {
		return 0
	}
	return -math.Expm1(logBelowTwo(nodes, kappa))
}

// logBelowTwo returns the logarithm of the chance of a degree below 2: of
// (1−κ)^m (1+mκ), whose linear terms cancel.
func logBelowTwo(nodes int64, kappa float64) float64 {
	m := float64(nodes - 2)
	return m*log1pMinus(-kappa) + log1pMinus(m*kappa)
}

// BandClustering returns ∫q·t/∫q·κ² over the energies (from, to]: what triangles
// over wedges estimates, when pooled over the band's nodes. q is ρ, or a
// constant if uniform is set, as in weighted graphs. A band without wedges gives NaN.
func (c *Continuum) BandClustering(from, to float64, uniform bool) (float64, error) {
	if !(from < to) {
		return 0, fmt.Errorf("the band from %v to %v must rise", from, to)
	}
	sums, err := c.integrate(quadrature{from: from, to: to, uniform: uniform, values: 2, tolerance: 1e-12},
		func(sums []float64, weight float64, l node) {
			wedges := float64(weight * l.Kappa * l.Kappa) // rounded, even with fused arithmetic, so that c = 1 gives exactly 1
			sums[0] += wedges
			sums[1] += wedges * l.C
		})
	if err != nil {
		return 0, err
	}
	return min(sums[1]/sums[0], 1), nil
}
