package fit

import (
	"math"

	"github.com/ergmsim/ergmsim/metrics"
)

const (
	// Level is the chance, at most, that a graph of the null gets a verdict other than Typical.
	Level = 0.05
	// LeastGraphs is the fewest null graphs with which a two-sided p can reach Level.
	LeastGraphs = 2/Level - 1
)

// DefaultGraphs returns how many null graphs suit a graph of so many edges: 199 up
// to a million, and then fewer, down to LeastGraphs. A two-sided p can equal Level with each.
func DefaultGraphs(edges int64) int {
	return (LeastGraphs+1)*int(min(max(5e6/max(edges, 1), 1), 5)) - 1
}

// Verdict says where a value stands among those of a null, two-sided and at Level.
type Verdict string

// The verdicts.
const (
	NoVerdict Verdict = "" // nothing was tested, or fewer than LeastGraphs had a value
	Typical   Verdict = "typical"
	Higher    Verdict = "higher"
	Lower     Verdict = "lower"
)

// Spread describes a quantity over the sampled graphs in which it is defined.
type Spread struct {
	Values  []float64 // in each sampled graph; NaN where it is 0/0
	Defined int       // the number that are not NaN, which is R below
	Mean    float64   // NaN if R = 0
	StdDev  float64   // with R−1 in the denominator; NaN if R < 2
}

// Test sets an observed value against a null. A value that is defined is
// compared with the graphs in which it is defined too. If it is undefined, or
// R = 0, or the null cannot test it, then Z and the p-values are NaN.
type Test struct {
	Observed float64
	Spread
	Z             float64 // (Observed − Mean)/StdDev; NaN where StdDev is 0
	AsHigh, AsLow int     // the sampled values that are at least, and at most, Observed
	PHigh         float64 // (1 + AsHigh)/(1 + R)
	PLow          float64 // likewise from AsLow
	PTwoSided     float64 // twice the lesser of the two, up to 1
	Verdict       Verdict // from PTwoSided
}

// tied tells whether two values differ by rounding at most, as do equal sums that
// were added up in another order. Whole numbers are exact.
func tied(a, b float64) bool {
	return a == b || math.Abs(a-b) <= 1e-12*min(math.Abs(a), math.Abs(b)) && (a != math.Floor(a) || b != math.Floor(b))
}

func newSpread(values []float64) Spread {
	known := metrics.Summarize(values)
	s := Spread{Values: values, Defined: known.Defined, Mean: known.Mean, StdDev: known.SampleStd()}
	if known.Defined > 1 && tied(known.Min, known.Max) {
		s.StdDev = 0
	}
	return s
}

// describe sets a value beside those of a null, and tests nothing.
func describe(observed float64, values []float64) Test {
	nan := math.NaN()
	t := Test{Observed: observed, Spread: newSpread(values), Z: nan, PHigh: nan, PLow: nan, PTwoSided: nan}
	for _, value := range values {
		same := tied(value, observed)
		if same || value > observed {
			t.AsHigh++
		}
		if same || value < observed {
			t.AsLow++
		}
	}
	return t
}

// NewTest ranks a value of any sign among those of a null. A tie counts in both
// tails, so the level holds for values that are discrete.
func NewTest(observed float64, values []float64) Test {
	t := describe(observed, values)
	if math.IsNaN(observed) || t.Defined == 0 {
		return t
	}
	t.Z = zScore(observed, t.Mean, t.StdDev)
	t.PHigh, t.PLow = float64(1+t.AsHigh)/float64(1+t.Defined), float64(1+t.AsLow)/float64(1+t.Defined)
	t.PTwoSided = twoSided(t.PHigh, t.PLow)
	t.Verdict = verdict(t.PTwoSided, t.PHigh < t.PLow, t.Defined)
	return t
}

func zScore(observed, mean, deviation float64) float64 {
	if deviation > 0 {
		return (observed - mean) / deviation
	}
	return math.NaN()
}

func twoSided(high, low float64) float64 { return min(1, 2*high, 2*low) }

func verdict(p float64, above bool, graphs int) Verdict {
	switch {
	case graphs < LeastGraphs:
		return NoVerdict
	case p > Level:
		return Typical
	case above:
		return Higher
	}
	return Lower
}
