package plots

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/plot"
)

func labelsOf(ticks []plot.Tick) string {
	var labels []string
	for _, t := range ticks {
		if t.Label != "" {
			labels = append(labels, t.Label)
		}
	}
	return strings.Join(labels, " ")
}

func scaleOf(log bool, values ...float64) scale {
	e := newExtent(Axis{Log: log})
	for _, v := range values {
		e.add(v)
	}
	return e.scale(0)
}

func TestTickLabels(t *testing.T) {
	for want, s := range map[string]scale{
		"0.0 0.2 0.4 0.6 0.8 1.0":             scaleOf(false),
		"0 1 2":                               scaleOf(false, 0, 1, 2),
		"−1 0 1":                              scaleOf(false, 0),
		"−1.5 −1.0 −0.5 0.0 0.5":              scaleOf(false, -1.5, 0.5),
		"0.999990 0.999992 0.999994 0.999996": scaleOf(false, 0.999990, 0.999996),
		"0 1×10^{-9} 2×10^{-9} 3×10^{-9} 4×10^{-9} 5×10^{-9}": scaleOf(false, 0, 5e-9),
		"0.01 0.1 1 10 100":           scaleOf(true, 0.01, 100),
		"0.1 1 10":                    scaleOf(true, 0, -1, nan),
		"0.5 1 2":                     scaleOf(true, 1),
		"0.2 0.3 0.4 0.5 0.6 0.7":     scaleOf(true, 0.2, 0.7),
		"10^{-4} 10^{-3} 10^{-2}":     scaleOf(true, 1e-4, 1e-2),
		"2×10^{-5} 5×10^{-5} 10^{-4}": scaleOf(true, 2e-5, 1.5e-4),
		"10^{-120} 10^{-100} 10^{-80} 10^{-60} 10^{-40} 10^{-20} 10^{0}": scaleOf(true, 1e-128, 100),
	} {
		if got := labelsOf(ruler{length: dataWidth, size: 11}.ticks(s)); got != want {
			t.Errorf("%g to %g: got %q, want %q", s.lo, s.hi, got, want)
		}
	}
}

func TestAnyRangeHasTrueLabels(t *testing.T) {
	readable := strings.NewReplacer("−", "-", "×10^{", "e", "10^{", "1e", "}", "")
	random := rand.New(rand.NewPCG(3, 4))
	for range 1500 {
		log := random.IntN(2) == 0
		lo := math.Pow(10, 300*math.Pow(2*random.Float64()-1, 5))
		hi := lo * (1 + math.Pow(10, 20*random.Float64()-15))
		if log && random.IntN(3) == 0 {
			hi = lo * math.Pow(10, 300*random.Float64())
		} else if !log && random.IntN(3) == 0 {
			lo = -lo
		}
		s, r := scaleOf(log, lo, hi), ruler{dataHeight, 11, random.IntN(2) == 0}
		var labelled []plot.Tick
		for _, mark := range r.ticks(s) {
			if !s.holds(mark.Value) {
				t.Fatalf("%g to %g: a tick is at %g", s.lo, s.hi, mark.Value)
			}
			if mark.Label == "" {
				continue
			}
			labelled = append(labelled, mark)
			if v, err := strconv.ParseFloat(readable.Replace(mark.Label), 64); err != nil || v != mark.Value {
				t.Fatalf("the tick at %g reads %q", mark.Value, mark.Label)
			}
		}
		// Only labels of many digits, side by side, may be too wide for two.
		if len(labelled) < 2 && (r.vertical || len(labelled[0].Label) < 12) || !r.fits(s, labelled, 0) {
			t.Fatalf("%g to %g (log %v): the labels %q are too few or overlap", s.lo, s.hi, log, labelsOf(labelled))
		}
	}
}
