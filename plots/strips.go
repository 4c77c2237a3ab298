package plots

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

const (
	stripGap = 3 // points
	// stripMargin is the room above and below a group of rules, in units of their spread.
	stripMargin = 0.6
)

// strip is one part of a y axis. An unbroken axis has one, with no marks.
type strip struct {
	scale
	marks []float64 // the rising values of its rules
}

// breakAxis returns at most limit strips, from the bottom up: one around each
// group of horizontal rules, and each such rule that has no group.
func breakAxis(p *Panel, full scale, limit int) []strip {
	groups := ruleGroups(p)
	if len(groups) == 0 {
		return []strip{{scale: full}}
	}
	var strips []strip
	for _, marks := range groups {
		e := newExtent(Axis{Log: p.Y.Log})
		for _, v := range marks {
			e.add(v)
		}
		s := e.scale(stripMargin, stripMargin)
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
	for i := range strips {
		slices.Sort(strips[i].marks)
		strips[i].marks = slices.Compact(strips[i].marks)
	}
	return strips
}

// ruleGroups returns the values of the visible horizontal rules by group, or
// nothing if none has a group.
func ruleGroups(p *Panel) [][]float64 {
	var groups [][]float64
	named := map[string]int{}
	for _, r := range p.Rules {
		if r.Vertical || !p.Y.admits(r.Value) {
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
func (s strip) ticks(r ruler) []tick {
	if s.marks == nil {
		return r.ticks(s.scale)
	}
	digits := 3
	for digits < 15 && slices.ContainsFunc(s.marks, func(v float64) bool {
		return !(math.Abs(s.fraction(toDecimal(v, digits).float())-s.fraction(v)) < 0.06)
	}) {
		digits++
	}
	ticks := make([]tick, len(s.marks))
	last := vg.Length(math.Inf(-1))
	for i, v := range s.marks {
		ticks[i].value = v
		if at := vg.Length(s.fraction(v)) * r.length; at-last >= 0.9*r.size {
			ticks[i].label, last = toDecimal(v, digits).markup(), at
		}
	}
	return ticks
}
