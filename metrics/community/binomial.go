package community

import (
	"math"
	"math/bits"

	"github.com/ergmsim/ergmsim/metrics/internal/compensated"
)

// binomial is an outcome of trials that each hit with chance p = good/all.
// Whole numbers keep p, 1 − p and the distance from the mean exact.
type binomial struct{ trials, hits, good, all int64 }

// misses returns the same outcome with hit and miss exchanged.
func (b binomial) misses() binomial {
	return binomial{b.trials, b.trials - b.hits, b.all - b.good, b.all}
}

// excess returns hits − trials·p, subtracting in 128 bits.
func (b binomial) excess() float64 {
	seenHigh, seenLow := bits.Mul64(uint64(b.hits), uint64(b.all))
	meanHigh, meanLow := bits.Mul64(uint64(b.trials), uint64(b.good))
	low, borrow := bits.Sub64(seenLow, meanLow, 0)
	high, negative := bits.Sub64(seenHigh, meanHigh, borrow)
	if negative != 0 {
		return -b.misses().excess()
	}
	return (float64(high)*0x1p64 + float64(low)) / float64(b.all)
}

// divergence returns trials·D(q‖p) for q = hits/trials. It adds two terms that
// are never negative, so the relative error stays near 1e-15 as q nears p.
func (b binomial) divergence() float64 {
	excess, each := b.excess(), ratio(b.trials, b.all)
	return deviance(float64(b.hits), each*float64(b.good), excess) +
		deviance(float64(b.trials-b.hits), each*float64(b.all-b.good), -excess)
}

// deviance returns x·ln(x/mean) − excess, where excess = x − mean. Near the mean
// it sums excess·v + 2x(v³/3 + v⁵/5 + …), with v = excess/(x + mean).
func deviance(x, mean, excess float64) float64 {
	if x == 0 {
		return mean
	}
	v := excess / (x + mean)
	if math.Abs(v) > 0.25 {
		return x*math.Log(x/mean) - excess
	}
	total, power := excess*v, 2*x*v
	for odd := 3.0; math.Abs(power) > 0x1p-54*total; odd += 2 {
		power *= v * v
		total += power / odd
	}
	return total
}

// surprise returns −ln Pr[X ≥ hits], in O(√trials) time.
func (b binomial) surprise() float64 {
	if b.hits == 0 || b.good == b.all {
		return 0
	}
	if b.excess() > 0 {
		return -b.logTail()
	}
	fewer := b.misses() // X < hits is a tail above the mean of the misses
	fewer.hits++
	return -math.Log1p(-math.Exp(fewer.logTail()))
}

// logTail returns ln Pr[X ≥ hits] for hits above the mean, where the terms fall.
// The first term comes from Stirling's formula, as in Loader's saddle-point form.
func (b binomial) logTail() float64 {
	if b.hits == b.trials {
		return -b.divergence()
	}
	n, hits, misses := float64(b.trials), float64(b.hits), float64(b.trials-b.hits)
	first := stirlingError(n) - stirlingError(hits) - stirlingError(misses) +
		0.5*math.Log(n/(2*math.Pi*hits*misses)) - b.divergence()
	odds := ratio(b.good, b.all-b.good)
	var later compensated.Sum // the other terms, over the first
	for term := 1.0; term > 0x1p-70; hits, misses = hits+1, misses-1 {
		term *= odds * misses / (hits + 1)
		later.Add(term)
	}
	return first + math.Log1p(later.Value())
}

// stirlingError returns ln n! − ln(√(2πn)·(n/e)ⁿ) for n ≥ 1, to within 2e-14.
func stirlingError(n float64) float64 {
	if n < 16 {
		logFactorial, _ := math.Lgamma(n + 1)
		return logFactorial - n*math.Log(n) + n - 0.5*math.Log(2*math.Pi*n)
	}
	x := 1 / (n * n)
	return (1.0/12 - x*(1.0/360-x*(1.0/1260-x*(1.0/1680-x/1188)))) / n
}
