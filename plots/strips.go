package plots

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

const (
	stripGap = 3 // units
	// stripMargin is the room above and below a group of rules, in units of their spread.
	stripMargin = 0.6
)

// strip is one part of a broken y axis.
type strip struct {
	scale
	marks []float64 // the values of its rules
}

// brokenAxis is a [plot.Normalizer] and a [plot.Ticker] for strips, from the bottom up.
type brokenAxis struct {
	strips []strip
	gap    float64 // between two, as a fraction of the axis
	ruler          // of one
}

// span returns the fractions of the axis at which strip i begins and ends.
func (b *brokenAxis) span(i int) (bottom, top float64) {
	pitch := (1 + b.gap) / float64(len(b.strips))
	return float64(i) * pitch, float64(i+1)*pitch - b.gap
}

// Normalize puts what lies between two strips into their gap.
func (b *brokenAxis) Normalize(_, _, v float64) float64 {
	i := 0
	for i+1 < len(b.strips) && v > b.strips[i].hi {
		i++
	}
	bottom, top := b.span(i)
	if i > 0 && v < b.strips[i].lo {
		return bottom - b.gap/2
	}
	return bottom + (top-bottom)*b.strips[i].fraction(v)
}

// Ticks implements [plot.Ticker].
func (b *brokenAxis) Ticks(_, _ float64) (ticks []plot.Tick) {
	for _, s := range b.strips {
		ticks = append(ticks, s.ticks(b.ruler)...)
	}
	return ticks
}

// breakAxis returns a strip around each group of horizontal rules, and each such rule
// that has no group, as far as the length has room. Without groups, it returns nil.
func breakAxis(p *Panel, full scale, length vg.Length, z sizes) *brokenAxis {
	groups, gap := ruleGroups(p), stripGap*z.unit
	if len(groups) == 0 {
		return nil
	}
	limit := int(length / (z.tickLabel + gap))
	var strips []strip
	for _, marks := range groups {
		e := newExtent(Axis{Log: p.Y.Log})
		for _, v := range marks {
			e.add(v)
		}
		s := e.scale(stripMargin)
		if p.Y.Min != nil && s.lo < *p.Y.Min && p.Y.resolves(*p.Y.Min, s.hi) {
			s = newScale(s.log, *p.Y.Min, s.hi)
		}
		if p.Y.Max != nil && s.hi > *p.Y.Max && p.Y.resolves(s.lo, *p.Y.Max) {
			s = newScale(s.log, s.lo, *p.Y.Max)
		}
		strips = append(strips, strip{s, marks})
	}
	slices.SortStableFunc(strips, func(a, b strip) int { return cmp.Compare(a.lo, b.lo) })
	for len(strips) > 1 {
		closest, gap := 0, math.Inf(1)
		for i := range len(strips) - 1 {
			if g := full.warp(strips[i+1].lo) - full.warp(strips[i].hi); g < gap {
				closest, gap = i, g
			}
		}
		if gap > 0 && len(strips) <= limit {
			break
		}
		a, b := strips[closest], strips[closest+1]
		joined := strip{newScale(a.log, a.lo, max(a.hi, b.hi)), append(a.marks, b.marks...)}
		strips = slices.Replace(strips, closest, closest+2, joined)
	}
	return &brokenAxis{strips, float64(gap / length), ruler{(length+gap)/vg.Length(len(strips)) - gap, z.tickLabel, true}}
}

// ruleGroups returns the values of the visible horizontal rules by group, or
// nothing if none has a group.
func ruleGroups(p *Panel) [][]float64 {
	var groups [][]float64
	named := map[string]int{}
	for _, r := range p.Rules {
		if r.Vertical || !p.Y.shows(r.Value) || !p.Y.admits(r.Value) {
			continue
		}
		if i, ok := named[r.Group]; ok {
			groups[i] = append(groups[i], r.Value)
			continue
		}
		if r.Group != "" {
			named[r.Group] = len(groups)
		}
		groups = append(groups, []float64{r.Value})
	}
	if len(named) == 0 {
		return nil
	}
	return groups
}

// ticks labels the rules that have room, with the digits that tell them apart.
func (s strip) ticks(r ruler) []plot.Tick {
	s.marks = slices.Compact(slices.Sorted(slices.Values(s.marks)))
	digits := 3
	for digits < 15 && slices.ContainsFunc(s.marks, func(v float64) bool {
		return !(math.Abs(s.fraction(toDecimal(v, digits).float())-s.fraction(v)) < 0.06)
	}) {
		digits++
	}
	ticks := make([]plot.Tick, len(s.marks))
	last := vg.Length(math.Inf(-1))
	for i, v := range s.marks {
		ticks[i].Value = v
		if at := vg.Length(s.fraction(v)) * r.length; at-last >= 0.9*r.size {
			ticks[i].Label, last = toDecimal(v, digits).markup(), at
		}
	}
	return ticks
}
