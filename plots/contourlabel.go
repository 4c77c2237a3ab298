package plots

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	// Contours that are closer than this on average, in points, would hide the colours.
	minContourSpacing = 2.5
	labelsPerLevel    = 3
	contourStep       = 2 // points between the samples of a line that place its label
)

// contour is the lines at one level.
type contour struct {
	level float64
	color color.RGBA
	lines [][]vg.Point
}

// contourLabel is text that lies along a line, in a gap cut for it.
type contourLabel struct {
	centre, along vg.Point
	box           vg.Rectangle // around the centre, before turning
}

// drawContours draws the labelled lines, unless they are too dense to read.
func (g *heatGrid) drawContours(v view) {
	contours, readable := g.contours(v)
	style := textStyle(g.ofInset().tickLabel, 0, draw.XCenter, draw.YCenter)
	labels := labelContours(v.Canvas, style, contours)
	for _, c := range contours {
		for _, l := range labels {
			c.lines = l.cut(c.lines)
		}
		v.StrokeLines(draw.LineStyle{Color: c.color, Width: frameWidth * g.unit}, c.lines...)
	}
	if !readable {
		const note = "The contours are too dense to draw."
		at := vg.Point{X: v.Center().X, Y: v.Min.Y + g.tickLabel}
		v.SetColor(white)
		v.Fill(grow(style.Rectangle(note).Add(at), g.unit).Path())
		v.FillText(style, at, note)
	}
}

func (g *heatGrid) drawBorder(v view, b Border, l look) {
	// A level that nodes meet up to rounding would otherwise zigzag between them.
	lines := g.surface(v, b.Z, func(z float64) float64 { return z }).trace(b.Level - resolution*math.Abs(b.Level))
	v.StrokeLines(l.ink.line(), v.ClipLinesXY(lines...)...)
}

func (g *heatGrid) contours(v view) (contours []contour, readable bool) {
	levels := g.levels()
	if len(levels) == 0 {
		return nil, true
	}
	ground := g.surface(v, g.Z, g.z.fraction)
	room := v.Size().X * v.Size().Y / minContourSpacing
	for _, level := range levels {
		height := g.z.fraction(level)
		c := contour{level, black, v.ClipLinesXY(ground.trace(height)...)}
		if height < 0.45 {
			c.color = white
		}
		for _, line := range c.lines {
			room -= lineLength(line)
		}
		if room < 0 {
			return nil, false
		}
		contours = append(contours, c)
	}
	return contours, true
}

// labelContours labels the longest line of each level, and others that are long.
func labelContours(canvas draw.Canvas, style draw.TextStyle, contours []contour) []contourLabel {
	var labels []contourLabel
	var ink []vg.Point // along all lines
	for _, c := range contours {
		for _, line := range c.lines {
			ink = append(ink, resample(line, contourStep)...)
		}
		slices.SortStableFunc(c.lines, func(a, b []vg.Point) int { return cmp.Compare(lineLength(b), lineLength(a)) })
	}
	for rank := range labelsPerLevel {
		for _, c := range contours {
			if rank >= len(c.lines) {
				continue
			}
			markup := exactLabel(c.level)
			size := vg.Point{X: style.Width(markup), Y: 0.65 * style.Font.Size}
			if lineLength(c.lines[rank]) < vg.Length(1+2*min(rank, 1))*size.X {
				continue
			}
			if l, ok := placeLabel(c.lines[rank], size, canvas.Rectangle, ink, labels); ok {
				labels = append(labels, l)
				style.Color, style.Rotation = c.color, math.Atan2(float64(l.along.Y), float64(l.along.X))
				canvas.FillText(style, l.centre, markup)
			}
		}
	}
	return labels
}

// placeLabel finds a straight stretch of line, clear of the frame and of other
// labels. It prefers one that cuts few other lines, and then one near the middle.
func placeLabel(line []vg.Point, size vg.Point, area vg.Rectangle, ink []vg.Point, others []contourLabel) (best contourLabel, ok bool) {
	const step, tries = contourStep, 60
	half := vg.Point{X: size.X/2 + 1.5, Y: size.Y/2 + 1.4}
	box := vg.Rectangle{Min: half.Scale(-1), Max: half}
	points, reach := resample(line, step), int(half.X/step)+1
	least := vg.Length(math.Inf(1))
	for i := reach; i+reach < len(points); i += len(points)/tries + 1 {
		from, to := points[i-reach], points[i+reach]
		if to.X < from.X {
			from, to = to, from
		}
		chord := distance(from, to)
		l := contourLabel{points[i], to.Sub(from).Scale(1 / chord), box}
		bend := 1 - chord/vg.Length(2*reach*step)
		cost := 20*bend + vg.Length(math.Abs(float64(i)/float64(len(points))-0.5))
		room := grow(l.bounds(), 2)
		touches := func(other contourLabel) bool { return overlap(room, other.bounds()) }
		if !(cost < least && bend < 0.5) || union(area, grow(room, 1)) != area || slices.ContainsFunc(others, touches) {
			continue
		}
		for _, p := range ink {
			if contains(box, l.local(p)) {
				cost += 1 / vg.Length(reach) // 2 for each line that it cuts from end to end
			}
		}
		for _, other := range others {
			cost += max(0, 2-distance(l.centre, other.centre)/size.X)
		}
		if cost < least {
			best, least, ok = l, cost, true
		}
	}
	return best, ok
}

// local returns p in the frame of the label's box.
func (l contourLabel) local(p vg.Point) vg.Point {
	return turn(p.Sub(l.centre), vg.Point{X: l.along.X, Y: -l.along.Y})
}

// bounds holds the label on the page.
func (l contourLabel) bounds() vg.Rectangle {
	return pathBounds(appendMapped(nil, l.box.Path(), func(p vg.Point) vg.Point { return l.centre.Add(turn(p, l.along)) }))
}

// cut returns the parts of lines that lie outside the label.
func (l contourLabel) cut(lines [][]vg.Point) [][]vg.Point {
	var parts [][]vg.Point
	for _, line := range lines {
		part := line[:1:1]
		for i := 1; i < len(line); i++ {
			a, b := line[i-1], line[i]
			if enter, leave := crossing(l.box, l.local(a), l.local(b)); enter < leave {
				if enter > 0 {
					parts = append(parts, append(part, between(a, b, enter)))
				}
				part = []vg.Point{between(a, b, leave)}
				if leave == 1 {
					continue
				}
			}
			part = append(part, b)
		}
		if len(part) > 1 {
			parts = append(parts, part)
		}
	}
	return parts
}

func lineLength(line []vg.Point) (length vg.Length) {
	for i := 1; i < len(line); i++ {
		length += distance(line[i-1], line[i])
	}
	return length
}

// resample returns points at equal steps along a line.
func resample(line []vg.Point, step vg.Length) []vg.Point {
	var points []vg.Point
	var next vg.Length // from the start of this segment
	for i := 1; i < len(line); i++ {
		length := distance(line[i-1], line[i])
		for ; next < length; next += step {
			points = append(points, between(line[i-1], line[i], next/length))
		}
		next -= length
	}
	return points
}
