package hypergeom_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/ergmsim/ergmsim/hypergeom"
	"github.com/ergmsim/ergmsim/internal/testkit"
)

func TestReferenceValues(t *testing.T) {
	for _, file := range []string{"testdata/hypergeom.csv", "testdata/random.csv"} {
		for _, row := range testkit.ReadCSV(t, file) {
			a, x := row.Float("a"), row.Float("x")
			testkit.Close(t, fmt.Sprintf("F21(%v, %v)", a, x), hypergeom.F21(a, x), row.Float("F21"), 1e-14)
			testkit.Close(t, fmt.Sprintf("F32(%v, %v)", a, x), hypergeom.F32(a, x), row.Float("F32"), 1e-14)
		}
	}
}

// Eq. 12: ₃F₂ = −a² ∂/∂a (₂F₁/a).
func TestDerivativeIdentity(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 0))
	for range 500 {
		a, x := math.Exp(8*random.Float64()-4), 60*random.Float64()-20
		h := 1e-3 * min(a, 0.1)
		f := func(steps float64) float64 { return hypergeom.F21(a+steps*h, x) / (a + steps*h) }
		slope := (8*(f(1)-f(-1)) - (f(2) - f(-2))) / (12 * h)
		testkit.Close(t, fmt.Sprintf("F32(%v, %v)", a, x), hypergeom.F32(a, x), -a*a*slope, 1e-8)
	}
}

func TestSpecialCases(t *testing.T) {
	inf := math.Inf(1)
	for _, f := range []func(a, x float64) float64{hypergeom.F21, hypergeom.F32} {
		for _, c := range [][3]float64{{2, -inf, 1}, {2, inf, 0}, {2, 1e308, 0}, {inf, 0, 0.5}, {1e308, math.Log(3), 0.25}, {1e-308, 5, 1}} {
			testkit.Close(t, fmt.Sprint("f", c[:2]), f(c[0], c[1]), c[2], 1e-14)
		}
		for _, c := range [][2]float64{{0, 1}, {-1, 1}, {math.NaN(), 1}, {1, math.NaN()}} {
			if got := f(c[0], c[1]); !math.IsNaN(got) {
				t.Errorf("f%v = %v, want NaN", c, got)
			}
		}
	}
}

func BenchmarkF32(b *testing.B) {
	for _, x := range []float64{-2, 0.1, 200} {
		b.Run(fmt.Sprint("x=", x), func(b *testing.B) {
			for b.Loop() {
				hypergeom.F32(1.1, x)
			}
		})
	}
}

func Example() {
	// At a = 1 and z = −1 the two are ln 2 and π²/12.
	fmt.Printf("%.12f %.12f\n", hypergeom.F21(1, 0), hypergeom.F32(1, 0))
	// Output: 0.693147180560 0.822467033424
}
