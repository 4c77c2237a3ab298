package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// ruler is the room that an axis has for its ticks.
type ruler struct {
	length   vg.Length
	size     vg.Length // of the labels
	vertical bool
}

const (
	maxLabels      = 9 // on one axis
	minorTickSpace = 3 // points between minor ticks, on average, at least
)

// ticker returns a [plot.Ticker] for the scale. gonum asks for the same ticks many times.
func (r ruler) ticker(s *scale) plot.Ticker {
	usual := r.withGutter(s)
	return plot.TickerFunc(func(lo, hi float64) []plot.Tick {
		if other := s.over(lo, hi); other != s {
			return r.withGutter(other)
		}
		return usual
	})
}

// withGutter adds the gutter's tick, if there is one, and drops any label in its way.
func (r ruler) withGutter(s *scale) []plot.Tick {
	if s.floor == "" {
		return r.ticks(*s)
	}
	zero, gap := plot.Tick{Label: s.floor}, r.length*gutterShare/2
	r.length *= 1 - gutterShare
	ticks := r.ticks(*s)
	if gap+vg.Length(s.fraction(ticks[0].Value))*r.length < (r.room(zero)+r.room(ticks[0]))/2 {
		ticks[0].Label = ""
	}
	return append(ticks, zero)
}

// room returns the length of the axis that a tick's label takes.
func (r ruler) room(t plot.Tick) vg.Length {
	if r.vertical {
		return r.size
	}
	return typesetter{}.set(t.Label, r.size).width
}

// ticks returns the finest round ticks whose labels stand well apart. It
// settles for less room if that is the way to three labels, or to two.
func (r ruler) ticks(s scale) []plot.Tick {
	if s.sole != nil {
		return []plot.Tick{{Value: *s.sole, Label: exactLabel(*s.sole)}}
	}
	choices := append(logChoices(s), linearChoices(s)...)
	for _, want := range []struct {
		labels int
		gap    vg.Length
	}{{3, 1.3}, {3, 0.5}, {2, 0.3}, {1, 0}} {
		for _, c := range choices {
			if len(c.major) >= want.labels && len(c.major) <= maxLabels && r.fits(s, c.major, want.gap*r.size) {
				return append(c.major, r.minorTicks(s, c.minor())...)
			}
		}
	}
	return []plot.Tick{{Value: s.lo, Label: exactLabel(s.lo)}}
}

func (r ruler) fits(s scale, ticks []plot.Tick, gap vg.Length) bool {
	end := vg.Length(math.Inf(-1))
	for _, t := range ticks {
		room := r.room(t)
		centre := vg.Length(s.fraction(t.Value)) * r.length
		if centre-room/2 < end+gap {
			return false
		}
		end = centre + room/2
	}
	return true
}

// minorTicks marks the values, unless they would be crowded.
func (r ruler) minorTicks(s scale, values []decimal) []plot.Tick {
	room := r.length / minorTickSpace
	if s.log { // they bunch up towards each decade
		room *= 0.7
	}
	if vg.Length(len(values)) > room {
		return nil
	}
	return labelled(values, func(decimal) string { return "" })
}

// tickChoice is a set of labelled ticks, with the minor ones that would go with it.
type tickChoice struct {
	major []plot.Tick
	minor func() []decimal
}

// linearChoices steps by 1, 2 or 5 times a power of ten. That also suits a short log axis.
func linearChoices(s scale) (choices []tickChoice) {
	if s.log && s.hi >= 20*s.lo {
		return nil
	}
	whole := s.whole && math.Floor(s.hi) > math.Ceil(s.lo)
	finest := toDecimal(s.hi/10-s.lo/10, 3).magnitude()
	if whole {
		finest = max(finest, 0)
	}
	for power := finest; power <= finest+2; power++ {
		for _, step := range []struct{ major, minor int64 }{{1, 2}, {2, 5}, {5, 10}} {
			minor := decimal{step.minor, power - 1}
			if whole && power == 0 {
				minor = decimal{1, 0}
			}
			choices = append(choices, tickChoice{
				major: linearLabels(multiples(s, decimal{step.major, power})),
				minor: func() []decimal { return multiples(s, minor) },
			})
		}
	}
	return choices
}

// multiples returns those of step that are on the scale.
func multiples(s scale, step decimal) []decimal {
	size := step.float()
	if size < 0x1p-1060 { // too few bits to count with
		return nil
	}
	var values []decimal
	for k := int64(s.lo/size) - 1; k <= int64(s.hi/size)+1; k++ {
		if d := (decimal{k * step.digits, step.power}); s.holds(d.float()) {
			values = append(values, d)
		}
	}
	return values
}

// linearLabels gives all values the same decimals, and the same power of ten.
func linearLabels(values []decimal) []plot.Tick {
	if len(values) == 0 {
		return nil
	}
	first, last := values[0], values[len(values)-1]
	largest := decimal{max(-first.digits, last.digits), last.power}
	if largest.plain() || largest.power == 0 { // the latter spells out all its digits anyway
		return labelled(values, decimal.fixed)
	}
	return labelled(values, func(d decimal) string { return d.scientific(largest.magnitude()) })
}

// logChoices marks 1, 2 and 5 in each decade, or each decade, or every few.
func logChoices(s scale) (choices []tickChoice) {
	if !s.log {
		return nil
	}
	first, last := toDecimal(s.lo, 17).magnitude(), toDecimal(s.hi, 17).magnitude()+1
	marks := func(stride int, digits ...int64) func() []decimal {
		return func() (values []decimal) {
			for power := first; power <= last; power++ {
				for _, digit := range digits {
					if d := (decimal{digit, power}); power%stride == 0 && s.holds(d.float()) {
						values = append(values, d)
					}
				}
			}
			return values
		}
	}
	everyDigit := marks(1, 1, 2, 3, 4, 5, 6, 7, 8, 9)
	if s.hi < 300*s.lo && len(marks(1, 1)()) < 3 {
		choices = append(choices, tickChoice{logLabels(marks(1, 1, 2, 5)()), everyDigit})
	}
	for _, stride := range []struct{ major, minor int }{{1, 1}, {2, 1}, {5, 1}, {10, 2}, {20, 5}, {50, 10}, {100, 20}, {200, 50}} {
		minor := marks(stride.minor, 1)
		if stride.major == 1 {
			minor = everyDigit
		}
		if (last-first)/stride.major <= 2*maxLabels {
			choices = append(choices, tickChoice{logLabels(marks(stride.major, 1)()), minor})
		}
	}
	return choices
}

// logLabels writes powers of ten for all values, or for none.
func logLabels(values []decimal) []plot.Tick {
	if !slices.ContainsFunc(values, func(d decimal) bool { return d.power < -3 || d.power > 3 }) {
		return labelled(values, decimal.fixed)
	}
	return labelled(values, decimal.power10)
}

func labelled(values []decimal, label func(decimal) string) []plot.Tick {
	ticks := make([]plot.Tick, len(values))
	for i, d := range values {
		ticks[i] = plot.Tick{Value: d.float(), Label: label(d)}
	}
	return ticks
}
