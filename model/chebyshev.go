package model

import "math"

// degree is that of the polynomial on one piece of a curve.
const degree = 24

// series is a polynomial on [−1, 1], by its Chebyshev coefficients.
type series [degree + 1]float64

// samples holds a value for each of the lobatto points.
type samples [degree + 1]float64

// lobatto holds the extrema of the Chebyshev polynomial of that degree, rising
// from −1 to 1, and transform takes values there to coefficients.
var lobatto, transform = func() (points samples, rows [degree + 1]samples) {
	ends := func(k int) float64 { return 1 - float64(max(1-k%degree, 0))/2 }
	for j := range points {
		points[j] = math.Sin(math.Pi * float64(j-degree/2) / degree)
		for k := range rows {
			rows[k][j] = 2 * ends(j) * ends(k) * math.Cos(math.Pi*float64(k*(degree-j)%(2*degree))/degree) / degree
		}
	}
	return points, rows
}()

// interpolate returns the polynomial through values at places that are the
// lobatto points but for rounding, which two corrections make up for.
func interpolate(places, values *samples) (p series) {
	for pass := range 3 {
		rest := *values
		for j := 0; pass > 0 && j <= degree; j++ {
			rest[j] -= p.at(places[j])
		}
		for k := range transform {
			for j, value := range rest {
				p[k] += transform[k][j] * value
			}
		}
	}
	return p
}

// at is Clenshaw's recurrence.
func (p *series) at(s float64) float64 {
	var next, afterNext float64
	for k := len(p) - 1; k > 0; k-- {
		next, afterNext = (p[k]-afterNext)+2*s*next, next
	}
	return p[0] - afterNext + s*next
}

// atFour is at for four places, whose recurrences overlap in the CPU.
func (p *series) atFour(s [4]float64) [4]float64 {
	var a, b, c, d, a2, b2, c2, d2 float64
	for k := len(p) - 1; k > 0; k-- {
		a, a2, b, b2 = (p[k]-a2)+2*s[0]*a, a, (p[k]-b2)+2*s[1]*b, b
		c, c2, d, d2 = (p[k]-c2)+2*s[2]*c, c, (p[k]-d2)+2*s[3]*d, d
	}
	return [4]float64{p[0] - a2 + s[0]*a, p[0] - b2 + s[1]*b, p[0] - c2 + s[2]*c, p[0] - d2 + s[3]*d}
}

// runningMean returns the polynomial whose value at s is the mean of p over
// [−1, s]. Unlike p's integral, it keeps its digits as s nears −1.
func (p *series) runningMean() (mean series) {
	var padded, quotient [degree + 3]float64
	copy(padded[:], p[:])
	padded[0] *= 2
	for k := degree + 1; k > 0; k-- { // integrate, and divide by 1 + s
		quotient[k-1] = (padded[k-1]-padded[k+1])/float64(k) - 2*quotient[k] - quotient[k+1]
	}
	quotient[0] /= 2
	return series(quotient[:])
}
