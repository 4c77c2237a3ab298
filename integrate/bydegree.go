package integrate

import (
	"fmt"
	"math"
	"sort"
)

// Degree holds what is expected of the nodes of one degree k, pooled over graphs.
// A mean over no nodes is NaN.
type Degree struct {
	Share float64 // P(k), which is 0 below 1e-300
	C     float64 // c(k), for k ≥ 2
	Knn   float64 // the mean degree of their neighbours, for k ≥ 1
}

// ByDegree returns the exact values for one degree in graphs of the given size.
// Its cost grows with neither, and calls after the first are cheap.
func (c *Continuum) ByDegree(nodes, degree int64) (Degree, error) {
	none := Degree{0, math.NaN(), math.NaN()}
	if err := validateNodes(nodes); err != nil {
		return none, err
	}
	if degree < 0 {
		return none, fmt.Errorf("degree = %d: it must be at least 0", degree)
	}
	s, err := c.general()
	if err != nil || degree >= nodes {
		return none, err
	}
	k, rest := float64(degree), float64(nodes-1-degree)
	sums := s.mixWidened(binomial{k, rest})
	if sums.share < 1e-300 {
		return none, nil
	}
	d, closed := none, min(sums.closed/sums.share, 1)
	if d.Share = min(sums.share, 1); degree >= 1 {
		d.Knn = 1 + (k-1)*closed + rest*min(sums.bridge/sums.share, 1)
	}
	if degree >= 2 {
		d.C = closed
	}
	return d, nil
}

// Isolated returns the expected share of nodes without edges.
func (c *Continuum) Isolated(nodes int64) (float64, error) {
	d, err := c.ByDegree(nodes, 0)
	return d.Share, err
}

// binomial is the chance B of k successes and rest failures, as a function of κ.
// It is written as height·exp(−deviance), in which nothing cancels (Loader).
type binomial struct{ k, rest float64 }

// deviance also returns the expected successes less k.
func (b binomial) deviance(n *node) (deviance, excess float64) {
	trials := b.k + b.rest
	if excess = math.FMA(trials, n.Kappa, -b.k); n.holes < n.Kappa {
		excess = math.FMA(-trials, n.holes, b.rest)
	}
	part := func(count, mean, excess float64) float64 {
		switch {
		case count == 0:
			return mean
		case excess < -count/2:
			return excess - count*math.Log(mean/count)
		}
		return -count * log1pMinus(excess/count)
	}
	return part(b.k, trials*n.Kappa, excess) + part(b.rest, trials*n.holes, -excess), excess
}

func (b binomial) height() float64 {
	if b.k == 0 || b.rest == 0 {
		return 1
	}
	trials := b.k + b.rest
	return math.Exp(stirlingError(trials)-stirlingError(b.k)-stirlingError(b.rest)) * math.Sqrt(trials/(2*math.Pi*b.k*b.rest))
}

// stirlingError returns log(n!) less Stirling's formula.
func stirlingError(n float64) float64 {
	if n < 30 {
		logFactorial, _ := math.Lgamma(n + 1)
		return logFactorial - (n+0.5)*math.Log(n) + n - math.Log(2*math.Pi)/2
	}
	s := 1 / (n * n)
	return (1.0/12 - s*(1.0/360-s*(1.0/1260-s/1680))) / n
}

// mixture holds the integrals of ρB, ρB·c and ρB·bridge.
type mixture struct{ share, closed, bridge float64 }

func (m mixture) times(factor float64) mixture {
	return mixture{factor * m.share, factor * m.closed, factor * m.bridge}
}

// mixer sums a mixture, from the peak of B outwards.
type mixer struct {
	*general
	binomial
	sum mixture // over the height
}

// mark is a place on a stretch, as B sees it.
type mark struct{ t, odds, deviance, excess float64 }

// stretchBounds holds a stretch's end nodes, and about the most of ρ for each unit of t.
type stretchBounds struct {
	ends    [2]node
	density float64
}

func (s *general) listBounds() []stretchBounds {
	bounds := make([]stretchBounds, len(s.curve.stretches))
	for i := range bounds {
		for end := range bounds[i].ends {
			at, density := s.curve.stretches[i].at(float64(end))
			bounds[i].ends[end], bounds[i].density = s.node(at), max(bounds[i].density, density)
		}
		bounds[i].density = max(bounds[i].density, s.curve.stretches[i].share*s.curve.stretches[i].span)
	}
	return bounds
}

// mixWidened is mix for any size. A very narrow peak in κ magnifies the rounding
// of κ(ε). Wider peaks with the same centre do not, and away from kinks their
// results are linear in the square of the width, which three of them prove.
func (s *general) mixWidened(b binomial) mixture {
	variance := b.k * b.rest / (b.k + b.rest)
	for wider := 2e7; wider < variance/4 && s.curve != nil; wider *= 100 {
		var at [3]mixture
		for i := range at {
			ratio := wider / variance / float64(i+1)
			at[i] = s.mix(binomial{(b.k+1)*ratio - 1, (b.rest+1)*ratio - 1}).times(ratio - (1-ratio)/(b.k+b.rest+1))
		}
		if math.Abs(at[0].share-2*at[1].share+at[2].share) < 3e-14*math.Sqrt(wider)*at[0].share {
			beyond := 1 - wider/variance
			near, far := at[0].times(1+beyond), at[1].times(beyond)
			return mixture{near.share - far.share, near.closed - far.closed, near.bridge - far.bridge}
		}
	}
	return s.mix(b)
}

func (s *general) mix(b binomial) mixture {
	m := mixer{general: s, binomial: b}
	if s.curve == nil {
		m.addLevels(s.atoms())
	} else {
		m.addCurve()
	}
	return m.sum.times(b.height())
}

func (m *mixer) add(share float64, n *node) (deviance float64) {
	deviance, _ = m.deviance(n)
	share *= math.Exp(-deviance)
	m.sum = mixture{m.sum.share + share, m.sum.closed + share*n.C, m.sum.bridge + share*n.bridge}
	return deviance
}

// negligible tells whether a share of the nodes with at least this deviance changes no result.
func (m *mixer) negligible(share, deviance float64) bool {
	least := m.sum.share
	if m.k >= 1 {
		least = min(least, (m.sum.share+(m.k-1)*m.sum.closed+m.rest*m.sum.bridge)/(m.k+m.rest))
	}
	if m.k >= 2 {
		least = min(least, m.sum.closed)
	}
	return !(share*math.Exp(-deviance) > 1e-14*least+1e-315)
}

func (m *mixer) addLevels(atoms []atom) {
	peak := sort.Search(len(atoms), func(i int) bool {
		_, excess := m.deviance(&atoms[i].node)
		return excess < 0
	})
	for _, way := range [...]struct{ first, step int }{{peak, +1}, {peak - 1, -1}} {
		for i := way.first; i >= 0 && i < len(atoms); i += way.step {
			if deviance := m.add(atoms[i].share, &atoms[i].node); i%16 == 0 && m.negligible(1, deviance) {
				break
			}
		}
	}
}

func (m *mixer) addCurve() {
	atoms, bounds := m.atoms(), m.bounds()
	for i := range atoms {
		m.add(atoms[i].share, &atoms[i].node)
	}
	ends, order := make([][2]mark, len(bounds)), make([]int, len(bounds))
	for i := range bounds {
		ends[i], order[i] = [2]mark{m.mark(0, &bounds[i].ends[0]), m.mark(1, &bounds[i].ends[1])}, i
	}
	sort.Slice(order, func(a, b int) bool {
		return leastDeviance(ends[order[a]][0], ends[order[a]][1]) < leastDeviance(ends[order[b]][0], ends[order[b]][1])
	})
	for _, i := range order {
		m.addPart(&m.curve.stretches[i], bounds[i].density, ends[i][0], ends[i][1])
	}
}

func (m *mixer) mark(t float64, n *node) mark {
	deviance, excess := m.deviance(n)
	return mark{t, n.Kappa / n.holes, deviance, excess}
}

// leastDeviance returns the least between two marks, as κ(ε) never rises.
func leastDeviance(a, b mark) float64 {
	if (a.excess < 0) != (b.excess < 0) {
		return 0
	}
	return min(a.deviance, b.deviance)
}

// addPart bisects until one rule resolves B.
func (m *mixer) addPart(s *stretch, density float64, a, b mark) {
	least, width := leastDeviance(a, b), b.t-a.t
	if m.negligible(density*width, least) {
		return
	}
	swing, gentle := max(a.deviance, b.deviance)-least, max(a.odds, b.odds) <= 60*min(a.odds, b.odds)
	if swing < 1e-12 || swing < 14 && gentle || width < 0x1p-50 {
		r := sharedPanelRule()
		for j, x := range r.nodes {
			at, density := s.at(a.t + width*(x+1)/2)
			n := m.node(at)
			m.add(density*width*r.weights[j]/2, &n)
		}
		return
	}
	at, _ := s.at(a.t + width/2)
	n := m.node(at)
	middle := m.mark(a.t+width/2, &n)
	halves := [2][2]mark{{a, middle}, {middle, b}}
	if leastDeviance(middle, b) < leastDeviance(a, middle) {
		halves[0], halves[1] = halves[1], halves[0]
	}
	for _, half := range halves {
		m.addPart(s, density, half[0], half[1])
	}
}
