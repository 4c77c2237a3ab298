package plots

import (
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/image/font/sfnt"
)

// describe writes italics between stars, and scripts in brackets.
func describe(letters []letter) string {
	var out string
	for _, l := range letters {
		switch {
		case l.script != nil:
			out += string(l.char) + "[" + describe(l.script) + "]"
		case l.italic:
			out += "*" + string(l.char) + "*"
		default:
			out += string(l.char)
		}
	}
	return out
}

func TestMarkup(t *testing.T) {
	for markup, want := range map[string]string{
		"1 − C_1":              "1 − *C*_[1]",
		"C_{1,k≥2}":            "*C*_[1,*k*≥2]",
		"10^{-3}":              "10^[−3]",
		"10⁻³":                 "10^[−]^[3]",
		"e^{-x^2}":             "*e*^[−*x*^[2]]",
		"T_c = -2, log-normal": "*T*_[*c*] = −2, log-normal",
		"⟨k⟩ at μ, Δ":          "⟨*k*⟩ at *μ*, Δ",
		"a paper's 1e6, e.g.":  "a paper's 1e6, e.g.",
		"a = 1":                "*a* = 1",
		`1\_2_{3 4^`:           "1_2_{3 4^",
		"1_{}2":                "12",
	} {
		if got := describe(parseMarkup([]rune(markup), 0)); got != want {
			t.Errorf("%q: got %q, want %q", markup, got, want)
		}
	}
}

func TestLiteralTextIsShownAsItIs(t *testing.T) {
	alphabet := []rune(`\_^{}- abμ1<&'.`)
	random := rand.New(rand.NewPCG(5, 6))
	for range 5000 {
		chars := make([]rune, random.IntN(9))
		for i := range chars {
			chars[i] = alphabet[random.IntN(len(alphabet))]
		}
		parseMarkup(chars, 0) // any text is accepted
		if got := describe(parseMarkup([]rune(Literal(string(chars))), 0)); got != string(chars) {
			t.Fatalf("%q is shown as %q", string(chars), got)
		}
	}
}

func TestSymbolsHaveGlyphs(t *testing.T) {
	var buffer sfnt.Buffer
	boxFont, box := findGlyph(letter{char: '□'}, &buffer)
	for _, c := range "αβγδεϵκμµρΔ⟨⟩−±×·⋅≤≥≈≠∝∼≪≫∞→∑∫√∈′…őЖ" {
		if face, index := findGlyph(letter{char: c, italic: true}, &buffer); face == boxFont && index == box {
			t.Errorf("%c is drawn as a box", c)
		}
	}
	if len(typeset("中", 10).outline) == 0 {
		t.Error("a character with no glyph leaves no trace")
	}
}

func TestLongTextIsBounded(t *testing.T) {
	for _, unit := range []string{"word ", "W", "^{", "x\n", "¹", "\u0304", "^{WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW}"} {
		got := paragraph(strings.Repeat(unit, 10000), 10, 100, 0)
		if height := got.ascent + got.descent; got.width > 115 || height > 15*maxTextLines {
			t.Errorf("%q repeated takes %.0f × %.0f points", unit, got.width, height)
		}
	}
}
