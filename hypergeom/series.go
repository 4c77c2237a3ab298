package hypergeom

// terms gives the series a relative error of 2/(3+√8)^22 = 3e-17.
const terms = 22

// weights holds the w_k for which Σ w_k y^k = 1/(1+y) to that error on [0, 1]
// (Cohen, Rodriguez Villegas and Zagier). So Σ w_k m_k sums the alternating
// series of the moments m_k of any positive measure on [0, 1], however slowly
// they fall.
var weights = func() (w [terms]float64) {
	// share[j] is the size of the jth coefficient of the Chebyshev polynomial T_n(1−2y).
	var share [terms + 1]float64
	share[0] = 1
	for j := range terms {
		share[j+1] = share[j] * float64(2*(terms+j)*(terms-j)) / float64((2*j+1)*(j+1))
	}
	tail := 0.0
	for k := terms - 1; k >= 0; k-- {
		tail += share[k+1]
		w[k] = tail
	}
	for k := range w {
		w[k] /= (tail + 1) * float64(1-2*(k%2))
	}
	return w
}()

// Weights returns the w_k for which Σ w_k y^k is 1/(1+y) on [0, 1], to a relative 3e-17.
func Weights() []float64 {
	own := weights
	return own[:]
}

// Series is ₂F₁(1,a;1+a;−y) for one a, prepared for many y.
type Series struct{ coefficients [terms]float64 }

// NewSeries prepares the function for a > 0.
func NewSeries(a float64) Series { return newSeries(a, 1) }

// newSeries prepares Σ (−y)^k (a/(a+k))^order.
func newSeries(a float64, order int) Series {
	s := Series{weights}
	for k := 1; k < terms; k++ {
		for range order {
			s.coefficients[k] /= 1 + float64(k)/a
		}
	}
	return s
}

// At returns the value for 0 ≤ y ≤ 1.
func (s *Series) At(y float64) float64 {
	c, square := &s.coefficients, y*y
	sum := 0.0
	for k := terms - 2; k >= 0; k -= 2 {
		sum = sum*square + (c[k] + c[k+1]*y)
	}
	return sum
}
