package model_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/model"
)

func TestDomain(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for message, p := range map[string]model.Params{
		"= -301": {Gamma: 0, Tc: 1, Mu: 301}, "gamma = NaN": {Gamma: nan, Tc: 1, Mu: 1}, "Tc = 0": {Gamma: 2, Mu: 1},
		"mu = -1": {Gamma: 2, Tc: 1, Mu: -1}, "mu = +Inf": {Gamma: 2, Tc: 1, Mu: inf}, "at most 300": {Gamma: 2, Tc: 1, Mu: 300.001},
		"T = -1": {Gamma: 2, Tc: 1, Mu: 1, T: -1}, "T = NaN": {Gamma: 2, Tc: 1, Mu: 1, T: nan},
	} {
		if err := p.Model().Validate(); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%v: error %v, want %q", p, err, message)
		}
	}
	if err := (model.Params{Gamma: 2.1, Tc: 1.1, Mu: 300, T: inf}).Validate(); err != nil {
		t.Error(err)
	}
}

func TestDensityIsEquation9(t *testing.T) {
	for _, mu := range []float64{1e-9, 2, 250} {
		p := model.Params{Gamma: 2.1, Tc: 1, Mu: mu, T: 0.3}
		energy, rate := 0.7*mu, p.Alpha()/p.T
		testkit.Close(t, "density", p.Density(energy), rate*math.Exp(rate*(energy-mu/2))/(2*math.Sinh(rate*mu/2)), 1e-12)
		shares := []float64{p.CDF(energy), 0, 1}
		p.Quantiles(shares)
		for i, want := range []float64{energy, 0, mu} {
			testkit.Close(t, "quantile", shares[i], want, 1e-14)
		}
	}
}

func TestProbability(t *testing.T) {
	for _, c := range [][3]float64{{0, 0.5, 1}, {0, 1, 0.5}, {0, 1.5, 0}, {math.Copysign(0, -1), 0.5, 1}, {math.Inf(1), 9, 0.5}, {2, 1 + 2*math.Log(3), 0.25}} {
		testkit.Close(t, fmt.Sprint("p at ", c[:2]), model.Linking{Mu: 2, T: c[0]}.Probability(1, c[1]), c[2], 1e-15)
	}
}

func TestTypedSumsTie(t *testing.T) {
	for a := -300; a <= 300; a++ {
		for b := a; b <= 300; b++ {
			l, energy, other := model.Linking{Mu: float64(a+b) / 100}, float64(a)/100, float64(b)/100
			if l.Probability(energy, other) != 0.5 || l.Probability(energy+1e-13, other) != 0 || l.Probability(energy-1e-13, other) != 1 {
				t.Fatalf("%v + %v is not the threshold at mu = %v", energy, other, l.Mu)
			}
		}
	}
}

func Example() {
	p := model.Params{Gamma: 2.1, Tc: 1, Mu: 10, T: 0.5}
	fmt.Printf("D = %.0f, p(4, 5) = %.4f\n", p.Depth(), p.Linking().Probability(4, 5))
	// Output: D = 11, p(4, 5) = 0.8808
}
