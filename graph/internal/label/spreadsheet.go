package label

import (
	"strings"

	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// Guarded returns label with an apostrophe before it if a spreadsheet
// would otherwise run it as a formula. The readers take that apostrophe off.
func Guarded(label string) string {
	if isFormula(label) || isGuarded(label) {
		return "'" + label
	}
	return label
}

// isFormula tells whether s starts as a formula does, or as an error value or
// a comment. A negative whole number is none of them.
func isFormula(s string) bool {
	if digits, negative := strings.CutPrefix(s, "-"); negative && text.AllDigits(digits) {
		return false
	}
	s = strings.TrimLeft(s, " ")
	return s != "" && strings.IndexByte("=+-@#%\t\r\n", s[0]) >= 0
}

// isGuarded tells whether s starts with an apostrophe that is no part of the
// label: one that keeps a formula or a number as text.
func isGuarded(s string) bool {
	if !strings.HasPrefix(s, "'") {
		return false
	}
	s = strings.TrimLeft(s, "'")
	_, whole := text.WholeNumber(s)
	return whole || isFormula(s)
}

// Unguarded undoes Guarded.
func Unguarded(cell []byte) []byte {
	if len(cell) > 1 && cell[0] == '\'' && isGuarded(string(cell)) {
		return cell[1:]
	}
	return cell
}

// guardedIfLikeGuarded is Guarded for a file that no spreadsheet opens.
func guardedIfLikeGuarded(label string) string {
	if isGuarded(label) {
		return "'" + label
	}
	return label
}

// Speller returns the function that writes one of the labels as a cell of a CSV, or else of an
// edge list: guarded, and in quotes where a reader would otherwise cut, skip, respell or doubt it.
func Speller(labels Names, csv bool) func(string) string {
	separators, guard := " ,;|", guardedIfLikeGuarded
	if csv {
		separators, guard = ",", Guarded
	}
	words, codes := 0, true // codes are digits, all of one length
	for i := range labels.Texts.Count() {
		label := labels.Texts.At(i)
		codes = codes && text.AllDigits(label) && len(label) == len(labels.Texts.At(0))
		if words <= maxStrays && !text.IsInteger(string(label)) {
			words++
		}
	}
	strays := words <= maxStrays && labels.Texts.Count() > 2*words
	return func(label string) string {
		cell := guard(label)
		if strings.ContainsAny(cell, separators+"\"\t\r\n") || cell[0] == '#' || cell[0] == '%' ||
			!codes && Usual(label) != label || isRounded(label) || strays && !text.IsInteger(label) ||
			label == "source" || text.IsMissing(label) || text.IsTotal(label) {
			return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		return cell
	}
}
