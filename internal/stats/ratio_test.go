package stats

import (
	"math"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
)

func TestRatioIsTheJackknife(t *testing.T) {
	// Leaving out each graph in turn gives 7/9, 6/6 and 3/7.
	above, below := []float64{1, 2, 5}, []float64{2, 5, 4}
	mean, squares := (7.0/9+1+3.0/7)/3, 0.0
	for _, x := range []float64{7.0 / 9, 1, 3.0 / 7} {
		squares += (x - mean) * (x - mean)
	}
	for _, scale := range []float64{1, 1e-200} {
		e := Ratio(3, func(g int) (float64, float64) { return scale * above[g], below[g] })
		testkit.Close(t, "value", e.Value, scale*8/11, 1e-15)
		testkit.Close(t, "error", e.Stderr, scale*math.Sqrt(squares*2/3), 1e-14)
	}
}

func TestUndefinedValuesAreLeftOut(t *testing.T) {
	values := []float64{1, math.NaN(), 9, 2, 4}
	testkit.Close(t, "mean", Mean(values).Value, 4, 0)
	testkit.Close(t, "error", Mean(values).Stderr, math.Sqrt(38.0/3/4), 1e-15)
	testkit.Close(t, "median", Median(values), 3, 0)
	if !math.IsNaN(Mean(values[:2]).Stderr) || !math.IsNaN(Median(values[1:2])) {
		t.Error("one value has a spread, or none has a median")
	}
}
