package compensated

import "testing"

func TestSmallTermsSurviveLargeOnes(t *testing.T) {
	var first, second Sum
	for _, x := range []float64{1, 1e100, 2} {
		first.Add(x)
	}
	for _, x := range []float64{-1e100, 4} {
		second.Add(x)
	}
	if first.Merge(second); first.Value() != 7 {
		t.Errorf("got %v, want 7", first.Value())
	}
}
