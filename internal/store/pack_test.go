package store

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPackedValuesKeepEveryBit(t *testing.T) {
	random, choices := rand.New(rand.NewPCG(1, 0)), []float64{0, math.Copysign(0, -1), math.NaN(), math.Inf(1), math.Pi}
	sameBits := func(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }
	for range 500 {
		items, width := random.IntN(6), random.IntN(12)
		values := make([]float64, items*width)
		for i := range values {
			values[i] = choices[random.IntN(len(choices))]
		}
		data := pack(nil, values, width)
		if got, whole := unpack(nil, data, items, width); !whole || !slices.EqualFunc(got, values, sameBits) {
			t.Fatalf("%v came back as %v", values, got)
		}
		for size := range data {
			if _, whole := unpack(nil, data[:size], items, width); whole {
				t.Fatalf("%d of %d bytes passed for all", size, len(data))
			}
		}
	}
	if got := len(pack(nil, slices.Repeat([]float64{1, 2}, 40), 2)); got != 10+2*8 {
		t.Errorf("40 like items take %d bytes", got)
	}
}
