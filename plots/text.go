package plots

import (
	"slices"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/latin-modern/lmmath"
	"codeberg.org/go-fonts/liberation/liberationserifitalic"
	"codeberg.org/go-fonts/liberation/liberationserifregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/vg"
)

// Measures of type, in units of its size.
const (
	capHeight     = 0.66
	lineHeight    = 1.25
	scriptSize    = 0.72
	subscriptDrop = 0.2
	superscriptUp = 0.4
)

// Text beyond these limits ends in an ellipsis.
const (
	maxTextLines = 4
	maxTextChars = 2000
)

var (
	uprightFont = lazyFont(liberationserifregular.TTF)
	italicFont  = lazyFont(liberationserifitalic.TTF)
	symbolFont  = lazyFont(lmmath.TTF)
)

func lazyFont(file []byte) func() *sfnt.Font {
	return sync.OnceValue(func() *sfnt.Font {
		f, err := sfnt.Parse(file)
		if err != nil {
			panic("plots: an embedded font is damaged: " + err.Error())
		}
		return f
	})
}

// text is typeset text. Its first baseline starts at the origin.
type text struct {
	outline vg.Path
	width   vg.Length
	// ascent and descent reach from that baseline to the top and bottom of the ink.
	ascent, descent vg.Length
}

// typeset sets markup on one line.
func typeset(markup string, size vg.Length) text {
	return setLine(parseMarkup([]rune(markup), 0), size)
}

// paragraph sets markup in lines of the given width at most. Lines are flush
// left if align is 0, and centred if it is 0.5.
func paragraph(markup string, size, width, align vg.Length) text {
	chars := []rune(markup)
	rest := parseMarkup(chars[:min(len(chars), maxTextChars)], 0)
	var lines []text
	var block text
	for len(rest) > 0 && len(lines) < maxTextLines {
		var head []letter
		head, rest = breakLine(rest, size, width)
		if len(rest) > 0 && len(lines) == maxTextLines-1 {
			head = append(slices.Clip(head), letter{char: '…'})
		}
		line := setLine(head, size)
		if line.width > width+size { // a script is never split
			line = setLine(head, size*width/line.width)
		}
		lines = append(lines, line)
		block.width = max(block.width, line.width)
	}
	for i, line := range lines {
		block.add(line, vg.Point{X: align * (block.width - line.width), Y: -vg.Length(i) * lineHeight * size})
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
		if used += setLine(letters[i:i+1], size).width; used > width && i > 0 {
			if space > 0 {
				return letters[:space], letters[space+1:]
			}
			return letters[:i], letters[i:]
		}
	}
	return letters, nil
}

func setLine(letters []letter, size vg.Length) text {
	var (
		line     text
		buffer   sfnt.Buffer
		base     vg.Rectangle // the ink of the last glyph
		baseEnd  vg.Length    // where the last glyph's advance ends
		previous letter
	)
	for _, l := range letters {
		if l.script != nil {
			script := setLine(l.script, size*scriptSize)
			at := vg.Point{X: max(baseEnd, base.Max.X), Y: superscriptUp * size}
			if l.char == '_' {
				at = vg.Point{X: baseEnd, Y: -subscriptDrop * size}
			}
			if previous.script != nil && previous.char == l.char {
				at.X = line.width
			}
			line.add(script, at)
			previous = l
			continue
		}
		g, ink := glyph(l, size, &buffer)
		at := vg.Point{X: line.width}
		switch {
		case unicode.Is(unicode.Mn, l.char) && ink.Min.Y > 0: // an accent, as in k̄
			at.X = (base.Min.X + base.Max.X - ink.Min.X - ink.Max.X) / 2
			at.Y = base.Max.Y + 0.07*size - ink.Min.Y
			if previous.italic {
				at.X += 0.08 * size
			}
			width := line.width
			line.add(g, at)
			line.width = width
			continue
		case previous.italic && !l.italic: // clear the overhang
			at.X = max(at.X, base.Max.X)
		}
		line.add(g, at)
		base, baseEnd, previous = ink.Add(at), line.width, l
	}
	return line
}

func (t *text) add(part text, at vg.Point) {
	t.outline = appendMapped(t.outline, part.outline, at.Add)
	t.width = max(t.width, at.X+part.width)
	t.ascent = max(t.ascent, at.Y+part.ascent)
	t.descent = max(t.descent, part.descent-at.Y)
}

// findGlyph returns the first font that has the letter, or else the glyph of a box.
func findGlyph(l letter, buffer *sfnt.Buffer) (*sfnt.Font, sfnt.GlyphIndex) {
	fonts := []func() *sfnt.Font{italicFont, uprightFont, symbolFont}
	if !l.italic {
		fonts = fonts[1:]
	}
	for _, load := range fonts {
		if index, err := load().GlyphIndex(buffer, l.char); err == nil && index != 0 {
			return load(), index
		}
	}
	return findGlyph(letter{char: '□'}, buffer)
}

// glyph returns one character, and the bounds of its ink.
func glyph(l letter, size vg.Length, buffer *sfnt.Buffer) (text, vg.Rectangle) {
	if unicode.IsControl(l.char) {
		l.char = ' '
	}
	const em = fixed.Int26_6(256 << 6)
	unit := size / vg.Length(em)
	point := func(p fixed.Point26_6) vg.Point {
		return vg.Point{X: vg.Length(p.X) * unit, Y: -vg.Length(p.Y) * unit}
	}
	face, index := findGlyph(l, buffer)
	// Neither call can fail for an index that an embedded font gave.
	advance, _ := face.GlyphAdvance(buffer, index, em, font.HintingNone)
	segments, _ := face.LoadGlyph(buffer, index, em, nil)

	outline := make(vg.Path, 0, len(segments))
	for _, s := range segments {
		switch a := s.Args; s.Op {
		case sfnt.SegmentOpMoveTo:
			outline.Move(point(a[0]))
		case sfnt.SegmentOpLineTo:
			outline.Line(point(a[0]))
		case sfnt.SegmentOpQuadTo:
			outline.QuadTo(point(a[0]), point(a[1]))
		case sfnt.SegmentOpCubeTo:
			outline.CubeTo(point(a[0]), point(a[1]), point(a[2]))
		}
	}
	ink := pathBounds(outline)
	return text{outline: outline, width: vg.Length(advance) * unit, ascent: ink.Max.Y, descent: -ink.Min.Y}, ink
}
