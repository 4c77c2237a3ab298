package integrate

import (
	"math"

	"github.com/ergmsim/ergmsim/hypergeom"
)

// window is Eq. 10 regrouped so that nothing cancels when L is large: for the
// density exp(bu) with 0 ≤ b ≤ 1, it gives σ(u) = exp(bu)κ(u) = ∫exp(bs)/(1+exp(s)) ds
// over [u−L, u+L], as the parts below and above s = 0.
type window struct {
	rate         float64 // b
	below, above fermiTail
}

type windowValues struct {
	area                float64 // σ
	fromTop, fromBottom float64 // exp(u−L) and exp(−u−L)
	holes, particles    float64 // ∫exp(bs)(1−p) below s = 0, and ∫exp(bs)p above it
	upper               float64 // u+L
}

func newWindow(rate float64) window {
	return window{rate, newFermiTail(rate), newFermiTail(1 - rate)}
}

func (w *window) at(at position) windowValues {
	v := windowValues{fromTop: fade(at.belowTop), fromBottom: fade(at.aboveBottom), upper: at.aboveBottom}
	below, holes := w.below.split(at.belowTop, v.fromTop)
	v.particles, _ = w.above.split(at.aboveBottom, v.fromBottom)
	v.area, v.holes = below+v.particles, holes
	return v
}

// untilted returns σ for the density exp((b+1)u), since exp(s)p = 1 − p.
func (v windowValues) untilted(rate float64) float64 {
	return v.holes + v.upper*expm1c(rate*v.upper) - v.particles
}

// fermiTail integrates exp(−rs) against the Fermi function, for r ≥ 0.
type fermiTail struct {
	rate   float64
	series hypergeom.Series
	whole  float64
}

func newFermiTail(rate float64) fermiTail {
	t := fermiTail{rate: rate, series: hypergeom.NewSeries(rate + 1)}
	t.whole = t.series.At(1)
	return t
}

// split returns ∫exp(−rs)(1−p(s)) ds and ∫exp(−rs)p(s) ds over [0, length]; faded is exp(−length).
func (t *fermiTail) split(length, faded float64) (major, minor float64) {
	flat := length * expm1c(-t.rate*length)
	minor = t.whole
	if faded > 0 {
		minor -= faded * (1 - t.rate*flat) * t.series.At(faded)
	}
	minor /= t.rate + 1
	return flat - minor, minor
}

// fade returns exp(−x) where only its absolute error counts.
func fade(x float64) float64 {
	if x > 45 {
		return 0
	}
	return math.Exp(-x)
}
