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
}

// Finite returns the expectations for graphs of the given size.
func (c *Continuum) Finite(nodes int64) (Finite, error) {
	if nodes < 1 {
		return Finite{}, fmt.Errorf("nodes = %d: it must be at least 1", nodes)
	}
	n := float64(nodes)
	f := Finite{MeanDegree: (n - 1) * c.Kappa, Edges: n * (n - 1) / 2 * c.Kappa, C1Deg2: math.NaN(), C2: math.NaN()}
	if nodes < 3 {
		return f, nil
	}
	f.Wedges = n * (n - 1) * (n - 2) / 2 * c.wedges
	f.Triangles, f.C2 = f.Wedges*c.C2/3, c.C2
	sums, err := c.integrate(quadrature{to: c.params.Mu, nodes: nodes, values: 2, tolerance: 1e-12},
		func(sums []float64, weight, energy float64, l Local) {
			centres := weight * c.params.Density(energy) * CentreChance(nodes, l.Kappa)
			sums[0] += centres
			sums[1] += centres * l.C
		})
	if err != nil {
		return Finite{}, err
	}
	f.C1, f.C1Deg2 = min(sums[1], 1), min(sums[1]/sums[0], 1)
	return f, nil
}

// CentreChance returns the chance that Binomial(nodes−1, kappa), the degree of
// a node with κ(ε) = kappa, is 2 or more.
func CentreChance(nodes int64, kappa float64) float64 {
	if nodes < 3 {
		return 0
	}
	// Its complement is (1−κ)^m (1+mκ), whose linear terms cancel.
	m := float64(nodes - 2)
	return -math.Expm1(m*log1pMinus(-kappa) + log1pMinus(m*kappa))
}

// BandClustering returns ∫q·t/∫q·κ² over the energies [from, to]: what triangles
// over wedges estimates, when pooled over the band's nodes. q is ρ, or a
// constant if uniform is set, as in weighted graphs.
func (c *Continuum) BandClustering(from, to float64, uniform bool) (float64, error) {
	if !(0 <= from && from < to && to <= c.params.Mu) {
		return 0, fmt.Errorf("the band from %v to %v must rise, and lie within 0 to mu = %v", from, to, c.params.Mu)
	}
	sums, err := c.integrate(quadrature{from: from, to: to, values: 2, tolerance: 1e-12},
		func(sums []float64, weight, energy float64, l Local) {
			if !uniform {
				weight *= c.params.Density(energy)
			}
			wedges := float64(weight * l.Kappa * l.Kappa) // rounded, even with fused arithmetic, so that c = 1 gives exactly 1
			sums[0] += wedges
			sums[1] += wedges * l.C
		})
	if err != nil {
		return 0, err
	}
	return min(sums[1]/sums[0], 1), nil
}
