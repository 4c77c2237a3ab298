package fit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// sumRounding bounds the relative difference between two means of c_i that are
// equal but were added up from other terms or in another order.
const sumRounding = 1e-14

// Spread describes a quantity over the sampled graphs in which it is defined.
type Spread struct {
	Values  []float64 // in each sampled graph; NaN where it is 0/0
	Defined int       // the number that are not NaN, which is R below
	Mean    float64   // NaN if R = 0
	StdDev  float64   // with R−1 in the denominator; NaN if R < 2
}

// Test sets an observed value against a null. A value that is defined is
// compared with the graphs in which it is defined too. If it is undefined, or
// R = 0, then Z and the p-values are NaN.
type Test struct {
	Observed float64
	Spread
	Z             float64 // (Observed − Mean)/StdDev; NaN where StdDev is 0
	AsHigh, AsLow int     // the sampled values that are at least, and at most, Observed
	PHigh         float64 // (1 + AsHigh)/(1 + R); but see Comparison.Fitted
	PLow          float64 // likewise from AsLow
	PTwoSided     float64 // twice the lesser of the two, up to 1
}

func defined(values []float64) []float64 { return slices.DeleteFunc(slices.Clone(values), math.IsNaN) }

// newSpread describes values ≥ 0, which count as equal if within the relative rounding.
func newSpread(values []float64, rounding float64) Spread {
	known := defined(values)
	s := Spread{Values: values, Defined: len(known), Mean: math.NaN(), StdDev: math.NaN()}
	switch {
	case len(known) == 0:
	case len(known) == 1:
		s.Mean = known[0]
	case slices.Min(known) >= slices.Max(known)*(1-rounding):
		s.Mean, s.StdDev = known[0], 0
	default:
		s.Mean, s.StdDev = stat.MeanStdDev(known, nil)
	}
	return s
}

func newTest(observed float64, values []float64, rounding float64) Test {
	t := Test{Observed: observed, Spread: newSpread(values, rounding), Z: math.NaN()}
	if math.IsNaN(observed) || t.Defined == 0 {
		t.setTails(math.NaN(), math.NaN())
		return t
	}
	if t.StdDev > 0 {
		t.Z = (observed - t.Mean) / t.StdDev
	}
	for _, value := range values {
		if value >= observed*(1-rounding) {
			t.AsHigh++
		}
		if value <= observed*(1+rounding) {
			t.AsLow++
		}
	}
	t.setTails(float64(1+t.AsHigh)/float64(1+t.Defined), float64(1+t.AsLow)/float64(1+t.Defined))
	return t
}

func (t *Test) setTails(high, low float64) {
	t.PHigh, t.PLow, t.PTwoSided = high, low, min(1, 2*high, 2*low)
}
