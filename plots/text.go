package plots

import (
	"slices"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Measures of type, in units of its size. A line's box has room for scripts, so
// that labels line up, and its middle is that of a digit.
const (
	lineAscent    = 0.9
	lineDescent   = 0.24
	lineHeight    = 1.25
	scriptSize    = 0.72
	subscriptDrop = 0.2
	superscriptUp = 0.4
	fractionBarUp = 0.24
	barThickness  = 0.045
)

// Text beyond this many lines ends in an ellipsis.
const maxTextLines = 4

// typesetter is a text.Handler that draws markup as outlines. gonum's own garble
// Greek letters in PDF, and have no scripts.
type typesetter struct {
	width vg.Length // at which lines break; 0 for none
	align vg.Length // of lines: 0 is flush left, and 0.5 centred
}

// textStyle returns black type, whose lines break at a width unless that is 0.
func textStyle(size, width vg.Length, x draw.XAlignment, y draw.YAlignment) draw.TextStyle {
	return draw.TextStyle{Color: black, Font: font.From(plot.DefaultFont, size), XAlign: x, YAlign: y, Handler: typesetter{width, vg.Length(-x)}}
}

// Cache implements text.Handler.
func (typesetter) Cache() *font.Cache { return font.DefaultCache }

// Extents counts all of a line as ascent, since gonum shifts text by its descent.
func (typesetter) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: (lineAscent + lineDescent) * f.Size, Height: (lineAscent + lineDescent) * f.Size}
}

// Lines leaves the breaking of lines to Box and Draw.
func (typesetter) Lines(markup string) []string { return []string{markup} }

// Box implements text.Handler.
func (t typesetter) Box(markup string, f font.Font) (width, height, depth vg.Length) {
	block := t.set(markup, f.Size)
	return block.width, block.ascent + block.descent, 0
}

// Draw implements text.Handler.
func (t typesetter) Draw(c vg.Canvas, markup string, style draw.TextStyle, at vg.Point) {
	block := t.set(markup, style.Font.Size)
	start := vg.Point{X: vg.Length(style.XAlign) * block.width, Y: vg.Length(style.YAlign)*(block.ascent+block.descent) + block.descent}
	along := direction(style.Rotation)
	var path vg.Path
	for _, s := range block.sorts {
		path = appendMapped(path, s.outline, func(p vg.Point) vg.Point {
			return at.Add(turn(start.Add(s.at).Add(p.Scale(s.size)), along))
		})
	}
	if len(path) > 0 && style.Font.Size > 0 {
		c.SetColor(style.Color)
		c.Fill(path)
	}
}

// text is typeset text. Its first baseline starts at the origin.
type text struct {
	sorts                  []sort
	width, ascent, descent vg.Length
}

// sort is an outline in its place.
type sort struct {
	outline vg.Path
	at      vg.Point
	size    vg.Length
}

func (t *text) add(part text, at vg.Point) {
	for _, s := range part.sorts {
		t.sorts = append(t.sorts, sort{s.outline, s.at.Add(at), s.size})
	}
	t.width = max(t.width, at.X+part.width)
	t.ascent = max(t.ascent, at.Y+part.ascent)
	t.descent = max(t.descent, part.descent-at.Y)
}

func (t typesetter) set(markup string, size vg.Length) text {
	rest, _ := parse(markup) // Validate has told of any fault
	var lines []text
	var block text
	for len(rest) > 0 && len(lines) < maxTextLines {
		var head []letter
		head, rest = breakLine(rest, size, t.width)
		if len(rest) > 0 && len(lines) == maxTextLines-1 {
			head = append(slices.Clip(head), letter{char: '…'})
		}
		line := setLine(head, size)
		if t.width > 0 && line.width > t.width+size { // a group is never split
			line = setLine(head, size*t.width/line.width)
		}
		line.ascent, line.descent = max(line.ascent, lineAscent*size), max(line.descent, lineDescent*size)
		lines, block.width = append(lines, line), max(block.width, line.width)
	}
	for i, line := range lines {
		block.add(line, vg.Point{X: t.align * (block.width - line.width), Y: -vg.Length(i) * lineHeight * size})
	}
	return block
}

// breakLine splits letters at a newline, or else at the last space that lets
// the head fit the width, or else within a word.
func breakLine(letters []letter, size, width vg.Length) (head, rest []letter) {
	space := 0
	var used vg.Length
	for i, l := range letters {
		if l.char == '\n' {
			return letters[:i], letters[i+1:]
		}
		if l.char == ' ' {
			space = i
		}
		if width == 0 {
			continue
		}
		if used += setLine(letters[i:i+1], size).width; used > width && i > 0 {
			if space > 0 {
				return letters[:space], letters[space+1:]
			}
			return letters[:i], letters[i:]
		}
	}
	return letters, nil
}

// bar returns a level line, whose lower edge is at the origin.
func bar(width, size vg.Length) text {
	return text{[]sort{{rectangle(0, 0, width, barThickness*size).Path(), vg.Point{}, 1}}, width, barThickness * size, 0}
}

func setLine(letters []letter, size vg.Length) text {
	var (
		line     text
		base     vg.Rectangle // the ink of the last glyph
		baseEnd  vg.Length    // where the last glyph's advance ends
		previous letter
	)
	for _, l := range letters {
		at := vg.Point{X: line.width}
		switch {
		case l.group != nil && (l.char == '_' || l.char == '^'):
			if previous.group == nil || previous.char != l.char {
				at.X = baseEnd
			}
			if at.Y = -subscriptDrop * size; l.char == '^' {
				at = vg.Point{X: max(at.X, base.Max.X), Y: superscriptUp * size}
			}
			line.add(setLine(l.group, size*scriptSize), at)
		case l.group != nil:
			line.add(setGroup(l, size, previous.char == '√'), at)
			baseEnd = line.width
		case unicode.Is(unicode.Mn, l.char) && glyphOf(l.char, false).ink.Min.Y > 0: // an accent, as in k̄
			g := glyphOf(l.char, false)
			at = vg.Point{X: (base.Min.X + base.Max.X - size*(g.ink.Min.X+g.ink.Max.X)) / 2, Y: base.Max.Y + size*(0.07-g.ink.Min.Y)}
			if previous.italic {
				at.X += 0.08 * size
			}
			line.add(text{sorts: []sort{{g.outline, at, size}}, ascent: at.Y + size*g.ink.Max.Y}, vg.Point{})
			continue
		default:
			if previous.italic && !l.italic { // clear the overhang
				at.X = max(at.X, base.Max.X)
			}
			g := glyphOf(l.char, l.italic)
			line.add(text{[]sort{{g.outline, vg.Point{}, size}}, size * g.advance, size * g.ink.Max.Y, -size * g.ink.Min.Y}, at)
			base, baseEnd = vg.Rectangle{Min: g.ink.Min.Scale(size), Max: g.ink.Max.Scale(size)}.Add(at), line.width
		}
		previous = l
	}
	return line
}

// setGroup sets a fraction, or letters under a line, which may be that of a root.
func setGroup(l letter, size vg.Length, root bool) (t text) {
	if l.char == '‾' {
		t = setLine(l.group, size)
		height := t.ascent + 0.1*size
		if root {
			height = max(height, (glyphOf('√', false).ink.Max.Y-barThickness)*size)
		}
		t.add(bar(t.width, size), vg.Point{Y: height})
		return t
	}
	above, below := setLine(l.group, size*scriptSize), setLine(l.under, size*scriptSize)
	width, gap := max(above.width, below.width)+0.3*size, 0.1*size
	t.add(bar(width-0.2*size, size), vg.Point{X: 0.1 * size, Y: fractionBarUp * size})
	t.add(above, vg.Point{X: (width - above.width) / 2, Y: (fractionBarUp+barThickness)*size + gap + above.descent})
	t.add(below, vg.Point{X: (width - below.width) / 2, Y: fractionBarUp*size - gap - below.ascent})
	t.width = width
	return t
}
