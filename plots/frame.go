package plots

import (
	"image/color"

	"gonum.org/v1/plot/vg"
)

// sizes are those of a panel's parts, in points.
type sizes struct {
	label, tickLabel vg.Length // of type
	tick             vg.Length // the length of a major tick into the panel; negative is outwards
	marker           vg.Length // the radius of a circle
}

var (
	mainSizes  = sizes{label: 13, tickLabel: 11, tick: 4.5, marker: 2.5}
	heatSizes  = sizes{label: 13, tickLabel: 11, tick: -3.5, marker: 2.5} // dark cells would hide ticks
	insetSizes = sizes{label: 10.5, tickLabel: 9, tick: 3, marker: 1.8}
	framePen   = pen{color: black, width: 0.6}
	stripShade = color.RGBA{R: 245, G: 245, B: 245, A: 255}
)

const labelGap = 3.5 // points between the frame, the tick labels and the axis label

// frame is the box of a panel with its ticks and labels. It has one view, or
// one for each strip of a broken y axis, from the bottom up.
type frame struct {
	sizes
	panel  *Panel
	area   vg.Rectangle
	views  []view
	strips []strip
}

func newFrame(p *Panel, x, y scale, area vg.Rectangle, z sizes) frame {
	f := frame{sizes: z, panel: p, area: area}
	f.strips = breakAxis(p, y, int(area.Size().Y/(z.tickLabel+stripGap)))
	pitch := (area.Size().Y + stripGap) / vg.Length(len(f.strips))
	for i, s := range f.strips {
		bottom := area.Min.Y + vg.Length(i)*pitch
		f.views = append(f.views, view{rectangle(area.Min.X, bottom, area.Max.X, bottom+pitch-stripGap), x, s.scale})
	}
	return f
}

// drawUnder draws what goes under the data: a shade that tells strips from the gaps between them.
func (f *frame) drawUnder(s *scene) {
	if len(f.views) > 1 {
		for _, v := range f.views {
			s.fill(stripShade, v.area.Path())
		}
	}
}

func (f *frame) draw(s *scene) {
	f.drawBox(s)
	f.drawXAxis(s)
	left := f.area.Min.X
	for i := range f.views {
		v := &f.views[i]
		ticks := f.strips[i].ticks(ruler{v.area.Size().Y, f.tickLabel, true})
		left = min(left, f.drawYTicks(s, v, ticks, false))
	}
	label := f.yLabel(f.panel.Y.Label, f.area)
	origin := vg.Point{X: left - labelGap - 1 - label.descent, Y: (f.area.Min.Y + f.area.Max.Y - label.width) / 2}
	s.write(label, black, origin, vg.Point{Y: 1})
}

func (z sizes) yLabel(markup string, beside vg.Rectangle) text {
	return paragraph(markup, z.label, beside.Size().Y, 0.5)
}

func (f *frame) drawBox(s *scene) {
	if len(f.views) == 1 {
		s.addPath(framePen.lineStyle(), f.area.Path())
		return
	}
	left, right := f.area.Min.X, f.area.Max.X
	for i, v := range f.views {
		for _, x := range []vg.Length{left, right} {
			bottom, top := vg.Point{X: x, Y: v.area.Min.Y}, vg.Point{X: x, Y: v.area.Max.Y}
			s.stroke(framePen, []vg.Point{bottom, top})
			slash := vg.Point{X: 2, Y: 1}
			if i > 0 {
				s.stroke(framePen, []vg.Point{bottom.Sub(slash), bottom.Add(slash)})
			}
			if i < len(f.views)-1 {
				s.stroke(framePen, []vg.Point{top.Sub(slash), top.Add(slash)})
			}
		}
	}
	corner := framePen.width / 2
	for _, y := range []vg.Length{f.area.Min.Y, f.area.Max.Y} {
		s.stroke(framePen, []vg.Point{{X: left - corner, Y: y}, {X: right + corner, Y: y}})
	}
}

func (z sizes) tickLength(t tick) vg.Length {
	if t.label == "" {
		return z.tick / 2
	}
	return z.tick
}

// tickLabelGap returns the distance from the frame to the tick labels.
func (z sizes) tickLabelGap() vg.Length { return max(labelGap, 2-z.tick) }

func (f *frame) drawXAxis(s *scene) {
	v, bottom, top := &f.views[0], f.area.Min.Y, f.area.Max.Y
	var marks [][]vg.Point
	var labels text
	for _, t := range (ruler{length: f.area.Size().X, size: f.tickLabel}).ticks(v.x) {
		x, length := v.pageX(t.value), f.tickLength(t)
		marks = append(marks,
			[]vg.Point{{X: x, Y: bottom}, {X: x, Y: bottom + length}},
			[]vg.Point{{X: x, Y: top}, {X: x, Y: top - length}})
		label := typeset(t.label, f.tickLabel)
		labels.add(label, vg.Point{X: x - label.width/2})
	}
	s.stroke(framePen, marks...)
	baseline := bottom - f.tickLabelGap() - 1 - labels.ascent
	s.label(labels, 0, baseline)
	label := paragraph(f.panel.X.Label, f.label, f.area.Size().X, 0.5)
	s.label(label, (f.area.Min.X+f.area.Max.X-label.width)/2, baseline-labelGap-max(label.ascent, capHeight*f.label))
}

// drawYTicks marks both sides of a view and labels its left, or else marks and
// labels its right alone, as for a colour bar. It returns how far the labels reach.
func (z sizes) drawYTicks(s *scene, v *view, ticks []tick, onRight bool) vg.Length {
	left, right, gap := v.area.Min.X, v.area.Max.X, z.tickLabelGap()
	var marks [][]vg.Point
	var widest vg.Length
	for _, t := range ticks {
		y, length := v.pageY(t.value), z.tickLength(t)
		marks = append(marks, []vg.Point{{X: right, Y: y}, {X: right - length, Y: y}})
		label := typeset(t.label, z.tickLabel)
		widest = max(widest, label.width)
		x := right + gap
		if !onRight {
			x = left - gap - label.width
			marks = append(marks, []vg.Point{{X: left, Y: y}, {X: left + length, Y: y}})
		}
		s.label(label, x, y-capHeight*z.tickLabel/2)
	}
	s.stroke(framePen, marks...)
	if onRight {
		return right + gap + widest
	}
	return left - gap - widest
}
