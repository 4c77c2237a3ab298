package plots

import (
	"cmp"
	"math"
	"slices"
)

// extent gathers the range of the values on an axis.
type extent struct {
	Axis
	lo, hi     float64
	fractional bool   // some value is not an integer
	floor      string // the label of the values that a log axis cannot show, if there are any
}

func newExtent(a Axis) extent { return extent{Axis: a, lo: math.Inf(1), hi: math.Inf(-1)} }

// shows tells whether v has a place on the scale itself, whatever its limits.
func (a *Axis) shows(v float64) bool { return finite(v) && (v > 0 || !a.Log) }

// admits tells whether v lies within the limits of the axis, or in its gutter.
func (a *Axis) admits(v float64) bool {
	return finite(v) && (!a.shows(v) || (a.Min == nil || v >= *a.Min) && (a.Max == nil || v <= *a.Max))
}

// add takes in a value, which may call for a gutter.
func (e *extent) add(v float64) {
	if e.Log && v < 0 && finite(v) {
		e.floor = "≤0"
	} else if e.Log && v == 0 {
		e.floor = cmp.Or(e.floor, "0")
	}
	e.fractional = e.fractional || e.shows(v) && v != math.Trunc(v)
	e.reach(v)
}

// reach takes in the end of a bar or a cell, which may run off a log axis.
func (e *extent) reach(v float64) {
	if e.shows(v) {
		e.lo, e.hi = min(e.lo, v), max(e.hi, v)
	}
}

// scale returns a scale that holds the extent, with a margin, as a fraction of the
// range, at each end that is neither a limit nor flush. Its range is never empty.
func (e *extent) scale(margin float64, flush ...float64) scale {
	lo, hi, whole := e.lo, e.hi, !e.fractional && e.lo <= e.hi
	if lo > hi && e.Log {
		lo, hi, margin = 0.1, 10, 0
	} else if lo > hi {
		lo, hi, margin = 0, 1, 0
	}
	if e.Min != nil {
		lo, hi = *e.Min, max(hi, *e.Min)
	}
	if e.Max != nil {
		lo, hi = min(lo, *e.Max), *e.Max
	}
	tight, constant := newScale(e.Log, lo, hi), !e.resolves(lo, hi)
	below, above := tight.value(-margin), tight.value(1+margin)
	if constant {
		below, above = e.around(lo, whole)
	}
	open := func(limit *float64, end float64) bool {
		return limit == nil && (constant || margin > 0 && !slices.Contains(flush, end))
	}
	if open(e.Min, lo) || !e.resolves(lo, above) {
		lo = below
	}
	if open(e.Max, hi) || !e.resolves(lo, hi) {
		hi = above
	}
	s := newScale(e.Log, lo, hi)
	s.whole, s.floor = whole, e.floor
	return s
}

// around returns a range in which to show the constant v.
func (a *Axis) around(v float64, whole bool) (lo, hi float64) {
	if a.Log {
		return max(v/2, math.SmallestNonzeroFloat64), clampFinite(2 * v)
	}
	reach := math.Abs(v) / 10
	if whole || !a.resolves(0, reach) {
		reach = max(reach, 1)
	}
	return clampFinite(v - reach), clampFinite(v + reach)
}

func clampFinite(v float64) float64 { return min(max(v, -math.MaxFloat64), math.MaxFloat64) }

// scale maps the values from lo to hi onto the fractions from 0 to 1. It is a [plot.Normalizer].
type scale struct {
	log          bool
	lo, hi       float64
	origin, span float64  // of the warped values
	whole        bool     // the data are integers, and so should the ticks be
	sole         *float64 // the value of a heat map's only row or column, and so the only tick
	floor        string   // the label of its gutter, if it has one
}

const (
	// gutterShare is the part of a log axis, at its low end, for values that are not positive.
	gutterShare = 0.08
	far         = 1e8
)

func newScale(log bool, lo, hi float64) scale {
	s := scale{log: log, lo: lo, hi: hi}
	s.origin = s.warp(lo)
	s.span = s.warp(hi) - s.origin
	return s
}

// warp returns a coordinate that is linear on the page. Halving keeps the
// difference of any two finite.
func (s *scale) warp(v float64) float64 {
	switch {
	case !s.log:
		return v / 2
	case v < 0x1p-1022: // math.Log is wrong for subnormal numbers on amd64
		return math.Log(v*0x1p52) - 52*math.Ln2
	}
	return math.Log(v)
}

// fraction returns the place of v, or NaN if it has none. Places far outside
// the scale are drawn in to where geometry with them is still exact.
func (s *scale) fraction(v float64) float64 {
	if !finite(v) || s.log && v <= 0 {
		return math.NaN()
	}
	return min(max((s.warp(v)-s.origin)/s.span, -far), far)
}

// value is the inverse of fraction, kept to values that the scale can show.
func (s *scale) value(fraction float64) float64 {
	w := s.origin + fraction*s.span
	if s.log {
		return clampFinite(max(math.Exp(w), math.SmallestNonzeroFloat64))
	}
	return clampFinite(2 * w)
}

// holds tells whether v is on the scale, up to rounding.
func (s *scale) holds(v float64) bool { return math.Abs(s.fraction(v)-0.5) <= 0.5+1e-9 }

func (s *scale) gutter() float64 {
	if s.floor == "" {
		return 0
	}
	return gutterShare
}

// over returns the scale for a plot's limits, which a caller may have changed.
func (s *scale) over(lo, hi float64) *scale {
	if lo == s.lo && hi == s.hi {
		return s
	}
	e := extent{Axis: Axis{Log: s.log}, lo: hi, hi: hi, fractional: true, floor: s.floor}
	if e.add(lo); !e.shows(lo) {
		e.add(s.lo)
	}
	return new(e.scale(0))
}

// Normalize returns the place of v along the whole axis, gutter included, or NaN if it is missing.
func (s *scale) Normalize(lo, hi, v float64) float64 {
	s = s.over(lo, hi)
	switch fraction := s.fraction(v); {
	case s.log && v <= 0 && finite(v) && s.floor == "":
		return -far
	case s.log && v <= 0 && finite(v):
		return gutterShare / 2
	case fraction < -1e-9: // what a limit cuts off stays out of the gutter
		return fraction
	default:
		return s.gutter() + (1-s.gutter())*fraction
	}
}
