package graphio

import "strings"

// SpreadsheetText returns label with an apostrophe before it if a spreadsheet
// would otherwise run it as a formula. The readers take that apostrophe off.
func SpreadsheetText(label string) string {
	if isFormula(label) || isGuarded(label) {
		return "'" + label
	}
	return label
}

// isFormula tells whether s starts as a formula does, or as an error value or
// a comment. A negative whole number is none of them.
func isFormula(s string) bool {
	if digits, negative := strings.CutPrefix(s, "-"); negative && allDigits(digits) {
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
	_, whole := wholeNumber(s)
	return whole || isFormula(s)
}

// unguarded undoes SpreadsheetText.
func unguarded(cell []byte) []byte {
	if len(cell) > 1 && cell[0] == '\'' && isGuarded(string(cell)) {
		return cell[1:]
	}
	return cell
}
