package community

import (
	"math"

	"github.com/ergmsim/ergmsim/metrics/internal/compensated"
)

// totals holds the sums over communities that the partition's scores need.
// With q = Σe/m and P = Σ((2e+b)/2m)², modularity is q − P.
type totals struct {
	whole
	inside       int64           // Σe
	pairs        int64           // ΣC(s,2)
	volume       int64           // Σ(2e+b)
	within       compensated.Sum // Σ(2e+b)², or 4m²P
	across       compensated.Sum // Σ(2e+b)(2m − 2e − b)
	balance      compensated.Sum // Σ(2e−b)/s
	significance compensated.Sum
	link         compensated.Sum
	overlap      average
	purity       average
}

// average is the mean of the values that are defined.
type average struct {
	sum   compensated.Sum
	count int64
}

func (a *average) add(x float64) {
	if !math.IsNaN(x) {
		a.sum.Add(x)
		a.count++
	}
}

func (a *average) merge(other average) {
	a.sum.Merge(other.sum)
	a.count += other.count
}

func (a *average) mean() float64 { return a.sum.Value() / float64(a.count) }

// add counts one community in. An empty one adds nothing.
func (t *totals) add(c *tally) {
	if c.size == 0 {
		return
	}
	volume := c.volume()
	t.inside += c.inside
	t.pairs += pairs(c.size)
	t.volume += volume
	t.within.Add(float64(volume) * float64(volume))
	t.across.Add(float64(volume) * float64(2*t.edges-volume))
	t.balance.Add(ratio(2*c.inside-c.leaving, c.size))
	t.significance.Add(c.significance)
	t.link.Add(c.link)
	t.overlap.add(c.overlap())
	t.purity.add(c.purity)
}

func (t *totals) merge(other *totals) {
	t.inside += other.inside
	t.pairs += other.pairs
	t.volume += other.volume
	t.within.Merge(other.within)
	t.across.Merge(other.across)
	t.balance.Merge(other.balance)
	t.significance.Merge(other.significance)
	t.link.Merge(other.link)
	t.overlap.merge(other.overlap)
	t.purity.merge(other.purity)
}

// chance returns P and 1 − P, each from positive terms alone.
func (t *totals) chance() (within, across float64) {
	ends := float64(2 * t.edges)
	outside := float64(2*t.edges - t.volume)
	return t.within.Value() / (ends * ends), (t.across.Value() + ends*outside) / (ends * ends)
}

func (t *totals) modularity() float64 {
	within, across := t.chance()
	if within > across { // both q and P may be close to 1
		return across - ratio(t.edges-t.inside, t.edges)
	}
	return ratio(t.inside, t.edges) - within
}

func (t *totals) zModularity() float64 {
	within, across := t.chance()
	return t.modularity() / math.Sqrt(within*across)
}

// draw sees each edge as a trial that falls inside a community with chance ⟨q⟩ = ΣC(s,2)/C(n,2).
func (t *totals) draw() binomial {
	return binomial{trials: t.edges, hits: t.inside, good: t.pairs, all: pairs(t.nodes)}
}

func (t *totals) surprise() float64 {
	if t.nodes < 2 { // ⟨q⟩ is 0/0
		return math.NaN()
	}
	return t.draw().surprise()
}

func (t *totals) asymptoticSurprise() float64 {
	if t.edges == 0 { // q is 0/0
		return math.NaN()
	}
	return t.draw().divergence()
}
