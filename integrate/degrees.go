package integrate

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// DegreeShares returns the chance that a node's degree lies in each bin
// [bounds[i], bounds[i+1]): the mixed binomial ∫ρ·Binomial(N−1, κ(ε)). It is for
// plots and samples: the absolute error is below 1e-5.
func (c *Continuum) DegreeShares(nodes int64, bounds []int64) ([]float64, error) {
	if nodes < 2 || len(bounds) < 2 {
		return nil, fmt.Errorf("a degree distribution needs 2 nodes and 2 bounds, not %d and %d", nodes, len(bounds))
	}
	return c.integrate(quadrature{nodes: nodes, values: len(bounds) - 1, tolerance: 1e-7, slack: 1e-15}.everywhere(),
		func(sums []float64, weight float64, l node) {
			low := binomialCDF(float64(bounds[0]-1), float64(nodes-1), l.Kappa)
			for i, bound := range bounds[1:] {
				high := binomialCDF(float64(bound-1), float64(nodes-1), l.Kappa)
				sums[i] += weight * max(high-low, 0)
				low = high
			}
		})
}

// binomialCDF returns the chance of at most k successes. For a wide law, where
// gonum's continued fraction stops short, it takes the first term of Edgeworth's series.
func binomialCDF(k, trials, p float64) float64 {
	mean, spread := trials*p, math.Sqrt(trials*p*(1-p))
	switch {
	case k < mean-30-9*spread:
		return 0
	case k > mean+30+9*spread:
		return 1
	case spread == 0:
		return min(max(k+1-mean, 0), 1)
	case spread < 200:
		return distuv.Binomial{N: trials, P: p}.CDF(k)
	}
	z := (k + 0.5 - mean) / spread
	return distuv.UnitNormal.CDF(z) - distuv.UnitNormal.Prob(z)*(1-2*p)/(6*spread)*(z*z-1)
}
