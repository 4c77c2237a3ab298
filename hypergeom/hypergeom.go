// Package hypergeom evaluates ₂F₁(1,a;1+a;z) and ₃F₂(1,a,a;1+a,1+a;z) on the
// negative real axis, to a relative error of 1e-13.
//
// Both take x, with z = −exp(x), so z may lie beyond the range of a float64.
// Both are integrals of the Fermi function f(s) = 1/(1+exp(s)) against
// exp(−a(x−s)) over s < x. On each side of s = 0, f is a short sum of
// exponentials that integrate exactly, so integer a is no special case.
package hypergeom

import "math"

// F21 returns ₂F₁(1,a;1+a;−exp(x)) = a∫ exp(−aτ) f(x−τ) dτ over τ > 0.
// It is NaN unless a > 0 and x is a number; either may be infinite.
func F21(a, x float64) float64 { return evaluate(a, x, 1) }

// F32 returns ₃F₂(1,a,a;1+a,1+a;−exp(x)) = a²∫ τ exp(−aτ) f(x−τ) dτ over τ > 0.
// It is NaN unless a > 0 and x is a number; either may be infinite.
func F32(a, x float64) float64 { return evaluate(a, x, 2) }

func evaluate(a, x float64, order int) float64 {
	series := newSeries(a, order)
	switch {
	case !(a > 0) || math.IsNaN(x):
		return math.NaN()
	case x <= 0:
		return min(series.At(math.Exp(x)), 1)
	case math.IsInf(x, 1):
		return 0
	case math.IsInf(a, 1):
		return 1 / (1 + math.Exp(x))
	}
	// τ < x, where f(s) = Σ w_k exp(−(k+1)s).
	sum := 0.0
	for k := terms; k >= 1; k-- {
		sum += weights[k-1] * overlap(a, float64(k), x, order)
	}
	// τ > x, which the values at x = 0 give.
	if scale := decay(a, x); scale > 0 {
		sum += scale * series.At(1)
		if order == 2 {
			sum += scale * a * x * F21(a, 0)
		}
	}
	return min(sum, 1)
}

// overlap returns a^order ∫ τ^(order−1) exp(−aτ − k(x−τ)) dτ over [0, x].
func overlap(a, k, x float64, order int) float64 {
	scale := decay(min(a, k), x)
	if scale == 0 {
		return 0
	}
	z := math.Abs(a-k) * x
	if z < 1 {
		// ∫ exp(−zs) ds and ∫ s·exp(−zs) ds over [0, 1].
		flat, ramp, term := 0.0, 0.0, 1.0
		for n := 1.0; math.Abs(term) > 1e-18; n++ {
			flat += term / n
			ramp += term / (n + 1)
			term *= -z / n
		}
		switch {
		case order == 1:
			return a * x * flat * scale
		case a < k:
			ramp = flat - ramp
		}
		return a * x * a * x * ramp * scale
	}
	ratio, rest := a/math.Abs(a-k), math.Exp(-z)
	switch {
	case order == 1:
		return ratio * (1 - rest) * scale
	case a < k:
		return ratio * (a*x - ratio*(1-rest)) * scale
	default:
		return ratio * ratio * (1 - (1+min(z, 1e3))*rest) * scale
	}
}

// decay returns exp(−rate·x), free of the product's rounding error, which exp would magnify.
func decay(rate, x float64) float64 {
	product := rate * x
	if product > 750 {
		return 0
	}
	return math.Exp(-product) * (1 - math.FMA(rate, x, -product))
}
