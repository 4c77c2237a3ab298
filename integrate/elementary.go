package integrate

import "math"

// expm1c returns (exp(x) − 1)/x, which is 1 at 0.
func expm1c(x float64) float64 {
	switch {
	case x == 0:
		return 1
	case math.Abs(x) > 0.5:
		return (math.Exp(x) - 1) / x
	}
	return math.Expm1(x) / x
}

// sinhc returns sinh(x)/x, which is 1 at 0.
func sinhc(x float64) float64 { return math.Exp(-x) * expm1c(2*x) }

// expRemainder returns what is left of exp(x) after its first n Taylor terms, over x^n.
func expRemainder(n int, x float64) float64 {
	if math.Abs(x) > 2 {
		rest, term := math.Exp(x), 1.0
		for k := 1; k <= n; k++ {
			rest = (rest - term) / x
			term /= float64(k)
		}
		return rest
	}
	sum, term := 0.0, 1/math.Gamma(float64(n+1))
	for k := float64(n + 1); math.Abs(term) > 1e-19; k++ {
		sum += term
		term *= x / k
	}
	return sum
}

// log1pMinus returns log(1+x) − x.
func log1pMinus(x float64) float64 {
	if math.Abs(x) > 0.05 {
		return math.Log1p(x) - x
	}
	sum := 0.0
	for k := 15.0; k >= 2; k-- {
		sum = 1/k - x*sum
	}
	return -x * x * sum
}
