package plots

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"
)

// layers orders the marks of series, from the bottom up. Rules and borders lie at 0.
var layers = map[Mark]int{Band: -2, Bars: -1, Line: 1, LinePoints: 2, Points: 3}

// trace is a series, a rule or a border with its look. It is a [plot.Plotter].
type trace struct {
	look
	label string
	layer int
	draw  func(view, look)
}

// Plot implements [plot.Plotter].
func (t trace) Plot(c draw.Canvas, p *plot.Plot) {
	for _, v := range views(c, p) {
		t.draw(v, t.look)
	}
}

// cycle numbers the series of a panel in order, except that a label keeps its first number.
type cycle struct {
	labels []string // by their numbers
	next   int
}

func (c *cycle) style(label string) Style {
	i := c.next
	if label != "" {
		i = slices.Index(c.labels, label)
	}
	if i < 0 || i == len(c.labels) {
		i, c.labels = len(c.labels), append(c.labels, label)
	}
	c.next = max(c.next, i+1)
	return AutoStyle(i)
}

// stylist hands out the automatic styles of a figure.
type stylist struct{ series, rules cycle }

// dress gives a panel and its inset their traces, and returns all, with series before rules.
func (s *stylist) dress(frames ...*frame) (all []trace) {
	add := func(f *frame, t trace) { f.traces, all = append(f.traces, t), append(all, t) }
	for _, f := range frames {
		s.series.next = 0 // unlabelled series take the styles of the first panel's
		for _, series := range f.Series {
			auto := s.series.style(series.Label)
			if auto.Width = lineWidth * f.unit.Points(); series.Mark == Bars {
				auto.Dash, auto.Width = "solid", edgeWidth*f.unit.Points()
			}
			add(f, trace{look{f.sizes, series.Mark, series.Style.Or(auto), series.Hollow, len(series.Low) > 0}, series.Label, layers[series.Mark], series.draw})
		}
	}
	for _, f := range frames {
		for _, r := range f.Rules {
			add(f, trace{s.rule(f, r.Label, r.Style), r.Label, 0, r.draw})
		}
		for i := 0; f.heat != nil && i < len(f.heat.Borders); i++ {
			b := f.heat.Borders[i]
			add(f, trace{s.rule(f, b.Label, b.Style), b.Label, 0, func(v view, l look) { f.heat.drawBorder(v, b, l) }})
		}
		slices.SortStableFunc(f.traces, func(a, b trace) int { return a.layer - b.layer })
	}
	return all
}

// rule returns a faint look, or one that stands out from a heat map and from the paper.
func (s *stylist) rule(f *frame, label string, style Style) look {
	auto := Style{Color: "gray", Dash: "solid", Width: ruleWidth * f.unit.Points()}
	if f.heat != nil {
		auto.Color, auto.Width = "red", lineWidth*f.unit.Points()
	}
	if style.Color == "" && label != "" {
		auto.Dash = s.rules.style(label).Dash
	}
	return look{mark: Line, ink: style.Or(auto)}
}
