package config

import (
	"fmt"
	"math"
)

// MaxRows is the most points in a grid.
const MaxRows = 10_000_000

// Axis is the values that one key takes: numbers and ranges, in the order typed.
type Axis []span

// span is a range with both ends included, or with one point, a number.
type span struct {
	from, to float64
	points   int64
	log      bool
}

// Numbers returns the axis of the given values.
func Numbers(values ...float64) Axis {
	var a Axis
	for _, x := range values {
		a = append(a, span{from: x, to: x, points: 1})
	}
	return a
}

func readAxis(v value) Axis {
	var a Axis
	if v.given() && len(v.items()) == 0 {
		v.fail("the list is empty; give it at least one number")
	}
	for _, item := range v.items() {
		if item.isTable() {
			a = append(a, readRange(item))
		} else {
			a = append(a, Numbers(item.number(0))...)
		}
	}
	return a
}

// or returns the axis, or the fallback if there is none.
func (a Axis) or(fallback float64) Axis {
	if a == nil {
		return Numbers(fallback)
	}
	return a
}

func readRange(v value) span {
	v.allow("from", "to", "points", "spacing")
	s := span{
		from: v.need("from", "0.1").number(0), to: v.need("to", "10").number(0), points: v.need("points", "50").count(1),
		log: v.at("spacing").choice("linear", "log") == "log",
	}
	switch {
	case math.IsInf(s.to-s.from, 0) || math.IsNaN(s.to-s.from):
		v.fail("a range needs finite ends; list inf beside it, as in [{ from = 1, to = 9, points = 5 }, inf]")
	case s.log && min(s.from, s.to) <= 0:
		v.fail(fmt.Sprintf("a log range needs both ends above 0, not %v and %v; list 0 beside it, as in [0, { from = 0.01, ... }]", s.from, s.to))
	case s.points < 1 || s.points == 1 && s.from != s.to:
		v.fail(fmt.Sprintf("points = %d: a range includes both ends, so it needs at least 2", s.points))
	case s.points > MaxRows:
		v.fail(fmt.Sprintf("points = %d: a grid holds at most %d", s.points, MaxRows))
	}
	return s
}

// size is the number of values, counting an absent axis as one.
func (a Axis) size() (size float64) {
	for _, s := range a {
		size += float64(s.points)
	}
	return max(size, 1)
}

// Values lists the values.
func (a Axis) Values() []float64 {
	values := make([]float64, 0, int(a.size()))
	for _, s := range a {
		values = append(values, s.from)
		last := float64(s.points - 1)
		low, high := math.Log(s.from), math.Log(s.to)
		for i := 1.0; i < last; i++ {
			x := s.from + (s.to-s.from)*(i/last)
			if s.log {
				x = math.Exp(low + (high-low)*(i/last))
			}
			values = append(values, min(max(snap(x), min(s.from, s.to)), max(s.from, s.to)))
		}
		if last > 0 {
			values = append(values, s.to)
		}
	}
	return values
}

// snap removes the rounding error from a value that is meant to be a short decimal, such as 0.3.
func snap(x float64) float64 {
	if !(x > 1e-12 && x < 1e22) {
		return x
	}
	scale := math.Pow10(9 - int(math.Floor(math.Log10(x))))
	short := math.Round(x*scale) / scale
	if scale < 1 {
		short = math.Round(x*scale) * math.Round(1/scale)
	}
	if math.Abs(short-x) < 1e-14*x {
		return short
	}
	return x
}

// Counts lists the values as whole numbers. Those inside a range are rounded.
func (a Axis) Counts() (counts []int64) {
	for _, x := range a.Values() {
		counts = append(counts, int64(math.Round(x)))
	}
	return counts
}
