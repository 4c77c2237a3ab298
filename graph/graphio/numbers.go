package graphio

import (
	"strconv"
	"strings"
)

// word is a label or a cell, in either of the forms that the readers hold.
type word interface{ string | []byte }

func isDigit(c byte) bool { return c-'0' <= 9 }

func allDigits[T word](s T) bool {
	for i := range len(s) {
		if !isDigit(s[i]) {
			return false
		}
	}
	return len(s) > 0
}

// plainNumber returns the number below 2⁶³ that prints as s.
func plainNumber[T word](s T) (n uint64, ok bool) {
	if len(s) == 0 || len(s) > 19 || s[0] == '0' && len(s) > 1 {
		return 0, false
	}
	for i := range len(s) {
		if !isDigit(s[i]) {
			return 0, false
		}
		n = 10*n + uint64(s[i]-'0')
	}
	return n, n < 1<<63
}

// wholeNumber returns the whole number that s spells in any way: 7, 007, 7.0,
// 7,0 or 7.00e+00. An exponent needs its sign, since 7e1 is a likelier name than number.
func wholeNumber(s string) (n uint64, ok bool) {
	if s == "" || !isDigit(s[0]) {
		return 0, false
	}
	if allDigits(s) {
		n, err := strconv.ParseUint(s, 10, 63)
		return n, err == nil
	}
	if e := strings.IndexAny(s, "eE"); e >= 0 && !strings.HasPrefix(s[e+1:], "+") {
		return 0, false
	}
	x, ok := decimal(strings.Replace(s, ",", ".", 1))
	return uint64(x), ok && x < 1<<53 && x == float64(uint64(x))
}

// decimal returns the finite number that s spells in decimal notation.
func decimal(s string) (x float64, ok bool) {
	for i := range len(s) {
		if c := s[i]; !isDigit(c) && c != '.' && c != '-' && c != '+' && c|0x20 != 'e' {
			return 0, false
		}
	}
	x, err := strconv.ParseFloat(s, 64)
	return x, err == nil
}

func isPlain[T word](s T) bool {
	_, ok := plainNumber(s)
	return ok
}

// isInteger tells whether s is a whole number of any size, sign or spelling.
func isInteger(s string) bool {
	s = strings.TrimPrefix(s, "-")
	if allDigits(s) {
		return true
	}
	_, ok := wholeNumber(s)
	return ok
}

// isNumber tells whether s is a number, with a decimal point or comma.
func isNumber(s string) bool {
	_, ok := decimal(strings.Replace(s, ",", ".", 1))
	return ok
}

func isFraction(s string) bool { return strings.ContainsAny(s, ".,") && isNumber(s) && !isInteger(s) }

func isWord(s string) bool { return s != "" && !isNumber(s) }

// isZero tells whether a cell is the number 0.
func isZero(cell []byte) bool {
	for _, c := range cell {
		if c|0x20 == 'e' {
			break
		} else if c > '0' {
			return false
		}
	}
	return len(cell) == 1 && cell[0] == '0' || len(cell) > 1 && isNumber(string(cell))
}
