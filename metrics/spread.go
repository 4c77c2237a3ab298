package metrics

import (
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/metrics/internal/compensated"
)

// Spread describes those of some values that are defined. With none, its floats are NaN.
type Spread struct {
	Min, Max, Mean float64
	Std            float64 // of the population: the divisor is Defined
	Defined        int
}

// Defined returns the values that are not NaN, in a new slice.
func Defined(values []float64) []float64 { return slices.DeleteFunc(slices.Clone(values), math.IsNaN) }

// Summarize describes the values that are not NaN.
func Summarize(values []float64) Spread {
	values = Defined(values)
	if len(values) == 0 {
		return Spread{Min: math.NaN(), Max: math.NaN(), Mean: math.NaN(), Std: math.NaN()}
	}
	s := Spread{Min: slices.Min(values), Max: slices.Max(values), Defined: len(values)}
	var total, squares compensated.Sum
	for _, x := range values {
		total.Add(x)
	}
	// The bounds undo rounding, so that equal values have no spread.
	s.Mean = min(max(total.Value()/float64(s.Defined), s.Min), s.Max)
	for _, x := range values {
		squares.Add((x - s.Mean) * (x - s.Mean))
	}
	s.Std = math.Sqrt(squares.Value() / float64(s.Defined))
	return s
}

// SampleStd returns the standard deviation with the divisor Defined−1, which is NaN for fewer than two values.
func (s Spread) SampleStd() float64 {
	return s.Std * math.Sqrt(float64(s.Defined)/float64(s.Defined-1))
}
