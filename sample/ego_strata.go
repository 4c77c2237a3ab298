package sample

import (
	"cmp"
	"math"
	"slices"
)

// egoBands is the number of equal bands of energy in which c is resolved. No stratum spans two.
const egoBands = 8

// outlook is roughly what a node of one energy has.
type outlook struct{ kappa, closed, open, isolated, unpaired, paired float64 }

// The sums that the strata serve: these, and then triangles, wedges and open wedges in each band.
const (
	wholeSums = 9
	allSums   = wholeSums + 3*egoBands
)

// sums returns what a share of nodes with this outlook adds to each.
func (o outlook) sums(share float64, band int) (sums [allSums]float64) {
	wedges, paired := share*o.kappa*o.kappa, share*o.paired
	copy(sums[:], []float64{
		share, share * o.kappa, wedges * o.closed, wedges, share * o.isolated,
		paired, paired * o.closed, paired * o.open, paired*o.open + share*o.unpaired,
	})
	copy(sums[wholeSums+3*band:], []float64{wedges * o.closed, wedges, wedges * o.open})
	return sums
}

func (o outlook) combine(p outlook, pick func(a, b float64) float64) outlook {
	return outlook{
		pick(o.kappa, p.kappa), pick(o.closed, p.closed), pick(o.open, p.open),
		pick(o.isolated, p.isolated), pick(o.unpaired, p.unpaired), pick(o.paired, p.paired),
	}
}

// planner chooses the strata. It sets only the variance of estimates, never their mean.
type planner struct {
	reach
	outlooks map[float64]outlook
}

// plannedStratum has bounds on its part of each sum, and on the spread of its estimates.
type plannedStratum struct {
	stratum
	band         int
	most, spread [allSums]float64
}

// stratify halves the stratum that adds most to the relative variances of the sums, until there are enough.
func (e *Egos) stratify() []stratum {
	p := planner{reach{Egos: e}, map[float64]outlook{}}
	planned := make([]plannedStratum, 0, batchSize)
	const inBand = 4 // at least, so that a pilot sees enough of each
	for i, s := range equalStrata(e.model.Density, inBand*egoBands) {
		planned = p.add(planned, s, i/inBand)
	}
	for len(planned) < batchSize {
		worst, last := noisiest(planned), len(planned)-1
		s := planned[worst]
		planned[worst], planned = planned[last], planned[:last]
		left, right := p.halve(s.stratum)
		planned = p.add(p.add(planned, left, s.band), right, s.band)
	}
	strata := make([]stratum, len(planned))
	for i, s := range planned {
		strata[i] = s.stratum
	}
	slices.SortFunc(strata, func(a, b stratum) int { return cmp.Or(cmp.Compare(a.to, b.to), cmp.Compare(a.from, b.from)) })
	return strata
}

func noisiest(planned []plannedStratum) (worst int) {
	var totals, scales [allSums]float64
	for i := range planned {
		for k, most := range &planned[i].most {
			totals[k] += most
		}
	}
	for k, total := range totals {
		if k >= wholeSums && (k-wholeSums)%3 == 2 { // open wedges need only light tails, and only if they show in c
			total = 2*total + egoRounding*totals[k-1]
		}
		scales[k] = 1 / max(total, 0x1p-1000)
	}
	highest := 0.0
	for i := range planned {
		variance := 0.0
		for k, spread := range &planned[i].spread {
			spread *= scales[k]
			variance += spread * spread
		}
		if variance > highest {
			worst, highest = i, variance
		}
	}
	return worst
}

// halve parts a stratum by energy or, if it has only one, by share.
func (p *planner) halve(s stratum) (left, right stratum) {
	d := p.model.Density
	left, right = s.split(d, min(s.from/2+s.to/2, math.Nextafter(s.to, s.from)))
	if s.from == s.to || right == s {
		left = stratum{from: s.to, to: s.to, upper: s.weight(d, s.to) / 2}
		right = left
	}
	return left, right
}

// add appends a stratum, unless it is empty.
func (p *planner) add(planned []plannedStratum, s stratum, band int) []plannedStratum {
	least, most := s.weights(p.model.Density)
	if most == 0 {
		return planned
	}
	// The factors of each sum are monotonic, or nearly so, and thus bounded by their values at the ends.
	first, last := p.outlook(s.from), p.outlook(s.to)
	added := plannedStratum{stratum: s, band: band, most: first.combine(last, math.Max).sums(most, band)}
	for k, low := range first.combine(last, math.Min).sums(least, band) {
		const noise = 0.4 // of the estimates for one centre, as a part of the range that has their spread
		added.spread[k] = added.most[k]*(1+noise) - low
	}
	return append(planned, added)
}

func (p *planner) outlook(energy float64) outlook {
	if o, known := p.outlooks[energy]; known {
		return o
	}
	o := outlook{isolated: 1, unpaired: 1}
	p.random.seed(0, 1) // the same numbers at each energy keep the outlooks smooth
	if p.moveTo(energy); p.chance > 0 {
		linked, closed, open := p.probe()
		o = outlook{kappa: linked * p.chance, closed: closed / (closed + open), open: open / (closed + open)}
		o.isolated, o.unpaired, o.paired = fewLinks(p.others, o.kappa, func() float64 { return 1 })
		if o.isolated < egoRounding {
			o.isolated = 0 // no batch could resolve it
		}
	}
	p.outlooks[energy] = o
	return o
}
