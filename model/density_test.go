package model_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/model"
)

func gauss(x float64) float64   { return math.Exp(-x * x / 2) }
func gaussUp(x float64) float64 { return math.Sqrt(math.Pi/2) * math.Erfc(-x/math.Sqrt2) }

// curves pairs functions with their integrals, which vanish at the lower end.
var curves = []struct {
	name     string
	from, to float64
	f, sum   func(float64) float64
}{
	{"uniform", -1, 4, func(float64) float64 { return 3 }, func(e float64) float64 { return 3 * (e + 1) }},
	{"600 e-folds", 0, 600, math.Exp, math.Expm1},
	{"falling", 0, 50, func(e float64) float64 { return math.Exp(-e) }, func(e float64) float64 { return -math.Expm1(-e) }},
	{"square", 0, 6, func(e float64) float64 { return e * e }, func(e float64) float64 { return e * e * e / 3 }},
	{"Gaussian that underflows", -100, 100, gauss, gaussUp},
	{"narrow peak", 0, 10, func(e float64) float64 { return 1 + 1e4*gauss((e-3.21)/3e-4) }, func(e float64) float64 { return e + 3*gaussUp((e-3.21)/3e-4) }},
	{"lone needle", 0, 10, func(e float64) float64 { return gauss((e - 0.03) / 1e-6) }, func(e float64) float64 { return 1e-6 * gaussUp((e-0.03)/1e-6) }},
	{"jump", 0, 1, func(e float64) float64 { return 1 + 4*math.Floor(e+0.7) }, func(e float64) float64 { return e + 4*max(e-0.3, 0) }},
	{"kink", 0, 1, func(e float64) float64 { return 1 + max(e-0.3, 0) }, func(e float64) float64 { return e + math.Pow(max(e-0.3, 0), 2)/2 }},
	{"ramp from 0", 0, 3, func(e float64) float64 { return max(e-1.1, 0) }, func(e float64) float64 { return math.Pow(max(e-1.1, 0), 2) / 2 }},
	{"strong pole", 0, 2, func(e float64) float64 { return math.Pow(e, -0.9) }, func(e float64) float64 { return 10 * math.Pow(e, 0.1) }},
	{"logarithm", 0, 1, func(e float64) float64 { return -math.Log(e) }, func(e float64) float64 { return e - e*math.Log(e) }},
	{"arcsine", -1, 1, func(e float64) float64 { return 1 / math.Sqrt(1-e*e) }, func(e float64) float64 { return 2 * math.Asin(math.Sqrt((1+e)/2)) }},
	{"semicircle", -1, 1, func(e float64) float64 { return math.Sqrt(1 - e*e) }, func(e float64) float64 { return (e*math.Sqrt(1-e*e) + math.Acos(-e)) / 2 }},
	{"noisy zeros", 0, 20, func(e float64) float64 { return 1 - math.Cos(e) }, func(e float64) float64 { return e - math.Sin(e) }},
	{"huge range", 0, 1e308, func(e float64) float64 { return 1 / (1 + e/1e308) }, func(e float64) float64 { return 1e308 * math.Log1p(e/1e308) }},
}

func TestCurvesAgainstTheirIntegrals(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, c := range curves {
		curve, err := model.NewCurve(c.f, c.from, c.to)
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
			continue
		}
		t.Log(c.name, len(curve.Pieces()))
		shares := []float64{1e-3, 0.999}
		for range 40 {
			shares = append(shares, random.Float64())
		}
		energies := slices.Clone(shares)
		curve.Quantiles(energies)
		for i, energy := range energies {
			what := fmt.Sprint(c.name, " at ", energy)
			testkit.Close(t, what+": share", c.sum(energy)/c.sum(c.to), shares[i], 1e-10)
			testkit.Close(t, what+": CDF", curve.CDF(energy), shares[i], 1e-10)
			testkit.Close(t, what+": value", curve.At(energy), c.f(energy)/c.sum(c.to), 1e-10)
		}
	}
}

func TestRareTails(t *testing.T) {
	for _, c := range curves[1:5] {
		curve := testkit.Must(model.NewCurve(c.f, c.from, c.to))
		for _, share := range []float64{1e-9, 1e-19, 1e-60, 1e-200} {
			energy := []float64{share}
			curve.Quantiles(energy)
			testkit.Close(t, c.name+": share", c.sum(energy[0])/c.sum(c.to), share, 1e-10)
			testkit.Close(t, c.name+": CDF", curve.CDF(energy[0]), share, 1e-10)
		}
	}
}

func TestBadCurves(t *testing.T) {
	for message, f := range map[string]func(float64) float64{
		"is -0.125 at energy 1.125":    func(e float64) float64 { return 1 - e },
		"is NaN at energy 0.125":       func(e float64) float64 { return math.Sqrt(e - 1) },
		"is +Inf at energy 1:":         func(e float64) float64 { return 1 / math.Abs(e-1) },
		"0 at every energy":            func(float64) float64 { return 0 },
		"not integrable at energy 0":   func(e float64) float64 { return 1 / e },
		"not integrable at energy 2":   func(e float64) float64 { return math.Pow(2-e, -1.5) },
		"resolved near energy 0.29999": func(e float64) float64 { return 1 / math.Sqrt(math.Abs(e-0.3)+1e-40) },
		"swings too often":             func(e float64) float64 { return 2 + math.Sin(1e9*e) },
	} {
		if _, err := model.NewCurve(f, 0, 2); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("error %v, want %q", err, message)
		}
	}
}

func TestLevels(t *testing.T) {
	weighted := testkit.Must(model.NewLevels([]float64{2, -1, 7, 2, 5}, []float64{5e307, 5e307, 0, 5e307, 5e307}))
	for _, l := range []*model.Levels{weighted, testkit.Must(model.NewLevels([]float64{5, 2, -1, 2}, nil))} {
		got := []float64{0, 0.25, 0.2501, 0.75, 0.76, 1}
		l.Quantiles(got)
		got = append(got, l.CDF(-2), l.CDF(-1), l.CDF(3), l.CDF(5), l.At(2), l.At(3))
		if want := []float64{-1, -1, 2, 2, 5, 5, 0, 0.25, 0.75, 1, 0.5, 0}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	for message, c := range map[string][2][]float64{
		"no levels": {}, "2 levels and 1 weights": {{1, 2}, {1}}, "number 2 has energy NaN": {{1, math.NaN()}},
		"at energy 2 is -1": {{1, 2}, {1, -1}}, "0 at every energy": {{1, 2}, {0, 0}},
	} {
		if _, err := model.NewLevels(c[0], c[1]); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("error %v, want %q", err, message)
		}
	}
}

func TestFallingAndFlatExponentials(t *testing.T) {
	for _, gamma := range []float64{1, 0.9, -20} {
		d := model.Exponential{Gamma: gamma, Tc: 1, Mu: 3}
		curve := testkit.Must(model.NewCurve(func(e float64) float64 { return math.Exp((gamma - 1) * e) }, 0, 3))
		energies := []float64{1e-30, 0.3, 0.99}
		want := slices.Clone(energies)
		d.Quantiles(energies)
		for i, energy := range energies {
			testkit.Close(t, "share", curve.CDF(energy), want[i], 1e-12)
			testkit.Close(t, "CDF", d.CDF(energy), want[i], 1e-14)
			testkit.Close(t, "value", d.At(energy), curve.At(energy), 1e-11)
		}
	}
}

func TestHugeEnergiesKeepTheirRatio(t *testing.T) {
	for _, c := range [][4]float64{{1, 1, 0, 2}, {1, 1, 1, 1}, {-1, -1, 1, -3}, {1, 0, -1, 2}} {
		testkit.Close(t, fmt.Sprint(c), model.Linking{Mu: c[2] * 1e308, T: 1e308}.Probability(c[0]*1e308, c[1]*1e308), model.Fermi(c[3]), 1e-15)
	}
}

func BenchmarkDensities(b *testing.B) {
	energies, shares := make([]float64, 1<<20), make([]float64, 1<<14)
	for i := range energies {
		energies[i] = rand.NormFloat64()
	}
	b.Run("NewCurve", func(b *testing.B) {
		for b.Loop() {
			testkit.Must(model.NewCurve(gauss, -5, 5))
		}
	})
	for name, d := range map[string]model.Density{
		"exponential": model.Exponential{Gamma: 2.1, Tc: 1, Mu: 10},
		"curve":       testkit.Must(model.NewCurve(gauss, -5, 5)), "levels": testkit.Must(model.NewLevels(energies, nil)),
	} {
		b.Run("16384 quantiles/"+name, func(b *testing.B) {
			for b.Loop() {
				for i := range shares {
					shares[i] = float64(i) / float64(len(shares))
				}
				d.Quantiles(shares)
			}
		})
	}
}
