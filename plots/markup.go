package plots

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// letter is one character of a label, or else a group of them.
type letter struct {
	char   rune // of a group: '_' or '^' for a script, '/' for a fraction, and '‾' for a line above
	italic bool
	group  []letter
	under  []letter // a fraction's denominator
}

const (
	maxScriptDepth = 3
	maxTextChars   = 2000
	// Ready-made scripts are set like marked-up ones, as the font lacks some.
	superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾"
	subscripts   = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎"
)

// Literal escapes text so that a title or label shows it as it is.
func Literal(text string) string {
	var out strings.Builder
	chars := []rune(text)
	for i, c := range chars {
		if strings.ContainsRune(`\_^{}-$`, c) || standsAlone(chars, i) {
			out.WriteByte('\\')
		}
		out.WriteRune(c)
	}
	return out.String()
}

// CheckMarkup returns an error if a title or label has LaTeX that cannot be set.
func CheckMarkup(markup string) error {
	_, err := parse(markup)
	return err
}

func parse(markup string) ([]letter, error) {
	var p parser
	chars := []rune(markup)
	letters := p.markup(chars[:min(len(chars), maxTextChars)], 0)
	return letters, p.err
}

// parser keeps the first fault, and goes on.
type parser struct {
	rest []rune // of the formula being read
	err  error
}

// markup takes what is not well-formed, outside a formula, to stand for itself.
func (p *parser) markup(chars []rune, depth int) []letter {
	var letters []letter
	for i := 0; i < len(chars); i++ {
		c, last := chars[i], i == len(chars)-1
		switch {
		case c == '$' && formulaLength(chars[i+1:]) > 0:
			length := formulaLength(chars[i+1:])
			letters, i = append(letters, p.formula(chars[i+1:][:length], depth)...), i+length+1
		case c == '\\' && symbols[commandName(chars[i+1:])] != 0:
			name := commandName(chars[i+1:])
			letters, i = append(letters, mathFace.letter(symbols[name])), i+len(name)
		case c == '\\' && !last:
			i++
			letters = append(letters, letter{char: chars[i]})
		case (c == '_' || c == '^') && !last && depth < maxScriptDepth:
			body, length := scriptBody(chars[i+1:])
			if length == 0 {
				letters = append(letters, letter{char: c})
			} else if len(body) > 0 {
				letters = append(letters, letter{char: c, group: p.markup(body, depth+1)})
			}
			i += length
		case c == '-' && !last && chars[i+1] != '-' && (i == 0 || strings.ContainsRune(" =([,<>≤≥≈", chars[i-1])):
			letters = append(letters, letter{char: '−'})
		case strings.ContainsRune(superscripts, c):
			letters = append(letters, letter{char: '^', group: upright(norm.NFKC.String(string(c)))})
		case strings.ContainsRune(subscripts, c):
			letters = append(letters, letter{char: '_', group: upright(norm.NFKC.String(string(c)))})
		default:
			letters = append(letters, letter{char: c, italic: isVariable(chars, i)})
		}
	}
	return letters
}

// scriptBody returns the character or braced group that chars begins with, and
// the length that it takes up, which is 0 if the group never closes.
func scriptBody(chars []rune) (body []rune, length int) {
	open := 0
	for i := 0; i < len(chars); i++ {
		switch chars[i] {
		case '\\':
			i = min(i+1, len(chars)-1)
		case '{':
			open++
		case '}':
			open--
		}
		if chars[0] != '{' {
			return chars[:i+1], i + 1
		}
		if open == 0 {
			return chars[1:i], i + 1
		}
	}
	return nil, 0
}

// standsAlone tells whether chars[i] is a small Greek letter, or one of A to Z with no Latin neighbour.
func standsAlone(chars []rune, i int) bool {
	c := chars[i]
	if unicode.Is(unicode.Greek, c) || c == 'µ' {
		return unicode.IsLower(c)
	}
	return c <= unicode.MaxASCII && latinAt(chars, i) && !latinAt(chars, i-1) && !latinAt(chars, i+1)
}

// isVariable tells whether chars[i] stands alone, and is not plain English all the same.
func isVariable(chars []rune, i int) bool {
	c, before, after := chars[i], charAt(chars, i-1), charAt(chars, i+1)
	switch {
	case strings.ContainsRune("'’.", before) && latinAt(chars, i-2), // "paper's"
		after == '.' && latinAt(chars, i+2),                              // "e.g."
		c == 'e' && unicode.IsDigit(before),                              // "1e6"
		unicode.ToLower(c) == 'a' && after == ' ' && latinAt(chars, i+2): // "a map"
		return false
	}
	return standsAlone(chars, i)
}

func charAt(chars []rune, i int) rune {
	if i < 0 || i >= len(chars) {
		return ' '
	}
	return chars[i]
}

func latinAt(chars []rune, i int) bool { return unicode.Is(unicode.Latin, charAt(chars, i)) }
