package sample

import (
	"math"
	"math/rand/v2"
)

// binomial returns how many of n uniform numbers fall below p, for any n. Their
// median is a beta variate, and leaves half of them to place (Knuth, 3.4.1 F).
func (s *stream) binomial(n int64, p float64) (count int64) {
	for n > 16 && p > 0 && p < 1 {
		rank := n/2 + 1
		below := s.gamma(float64(rank))
		median := below / (below + s.gamma(float64(n-rank+1)))
		if p < median {
			n, p = rank-1, p/median
		} else {
			count, n, p = count+rank, n-rank, (p-median)/(1-median)
		}
	}
	if p >= 1 {
		return count + n
	}
	for ; n > 0 && p > 0; n-- {
		if s.float() < p {
			count++
		}
	}
	return count
}

// gamma returns a variate of a shape above 1 (Marsaglia and Tsang). Their test
// cancels to 3d(ln(1+y) − y + y²/2 − y³/3), which for large shapes needs its series.
func (s *stream) gamma(shape float64) float64 {
	d, normal := shape-1.0/3, rand.New(s)
	for {
		y := normal.NormFloat64() / math.Sqrt(9*d)
		rest := -y * y * y * y * (1.0/4 - y/5 + y*y/6 - y*y*y/7)
		if math.Abs(y) > 1e-3 {
			rest = math.Log1p(y) - y + y*y/2 - y*y*y/3
		}
		if y > -1 && s.exponential() > -3*d*rest {
			return d + d*y*(3+y*(3+y))
		}
	}
}
