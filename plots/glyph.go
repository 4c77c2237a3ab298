package plots

import (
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

// fonts are tried in this order, the first only for italics.
var fonts = sync.OnceValue(func() (parsed []*sfnt.Font) {
	for _, file := range [][]byte{liberationserifitalic.TTF, liberationserifregular.TTF, lmmath.TTF} {
		face, _ := sfnt.Parse(file) // they are embedded, and sound
		parsed = append(parsed, face)
	}
	return parsed
})

// glyph is the shape of a character in type of size 1.
type glyph struct {
	outline vg.Path
	ink     vg.Rectangle
	advance vg.Length
}

type glyphKey struct {
	char   rune
	italic bool
}

// glyphs holds each *glyph that has been used, by its glyphKey.
var glyphs sync.Map

// glyphOf takes the character from the first font that has it, or else gives a box.
func glyphOf(char rune, italic bool) *glyph {
	if unicode.IsControl(char) {
		char = ' '
	} else if unicode.Is(unicode.Cf, char) {
		return &glyph{}
	}
	if g, ok := glyphs.Load(glyphKey{char, italic}); ok {
		return g.(*glyph)
	}
	for i, face := range fonts() {
		if index, err := face.GlyphIndex(nil, char); err == nil && index != 0 && (italic || i > 0) {
			g, _ := glyphs.LoadOrStore(glyphKey{char, italic}, loadGlyph(face, index))
			return g.(*glyph)
		}
	}
	return glyphOf('□', false)
}

func loadGlyph(face *sfnt.Font, index sfnt.GlyphIndex) *glyph {
	const em = fixed.Int26_6(256 << 6)
	point := func(p fixed.Point26_6) vg.Point {
		return vg.Point{X: vg.Length(p.X), Y: -vg.Length(p.Y)}.Scale(1 / vg.Length(em))
	}
	// Neither call can fail for an index that an embedded font gave.
	advance, _ := face.GlyphAdvance(nil, index, em, font.HintingNone)
	segments, _ := face.LoadGlyph(nil, index, em, nil)
	g := &glyph{advance: vg.Length(advance) / vg.Length(em)}
	for _, s := range segments {
		switch a := s.Args; s.Op {
		case sfnt.SegmentOpMoveTo:
			g.outline.Move(point(a[0]))
		case sfnt.SegmentOpLineTo:
			g.outline.Line(point(a[0]))
		case sfnt.SegmentOpQuadTo: // as a cubic curve, since PDF has no others
			from, control, to := g.outline[len(g.outline)-1].Pos, point(a[0]), point(a[1])
			g.outline.CubeTo(between(from, control, 2.0/3), between(to, control, 2.0/3), to)
		case sfnt.SegmentOpCubeTo:
			g.outline.CubeTo(point(a[0]), point(a[1]), point(a[2]))
		}
	}
	if len(segments) > 0 {
		g.ink = pathBounds(g.outline)
	}
	return g
}
