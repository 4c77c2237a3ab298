package community

import (
	"math"

	"github.com/ergmsim/ergmsim/metrics/internal/compensated"
)

// Summary describes the values of a score that are defined. With none, its
// floats are NaN.
type Summary struct {
	Min, Max, Mean float64
	Std            float64 // of the population: the divisor is Defined
	Defined        int
}

// Summarize describes the values that are not NaN.
func Summarize(values []float64) Summary {
	s := Summary{Min: math.Inf(1), Max: math.Inf(-1)}
	var total, squares compensated.Sum
	for _, x := range values {
		if !math.IsNaN(x) {
			s.Defined++
			s.Min, s.Max = min(s.Min, x), max(s.Max, x)
			total.Add(x)
		}
	}
	if s.Defined == 0 {
		return Summary{Min: math.NaN(), Max: math.NaN(), Mean: math.NaN(), Std: math.NaN()}
	}
	// The bounds undo rounding, so that equal values have no spread.
	s.Mean = min(max(total.Value()/float64(s.Defined), s.Min), s.Max)
	for _, x := range values {
		if !math.IsNaN(x) {
			squares.Add((x - s.Mean) * (x - s.Mean))
		}
	}
	s.Std = math.Sqrt(squares.Value() / float64(s.Defined))
	return s
}
