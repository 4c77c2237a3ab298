package text

import (
	"slices"
	"strconv"
	"strings"
)

// word is a label or a cell, in either of the forms that the readers hold.
type word interface{ string | []byte }

// IsDigit tells whether c is one of 0 to 9.
func IsDigit(c byte) bool { return c-'0' <= 9 }

// AllDigits tells whether s is one or more digits.
func AllDigits[T word](s T) bool {
	for i := range len(s) {
		if !IsDigit(s[i]) {
			return false
		}
	}
	return len(s) > 0
}

// PlainNumber returns the number below 2⁶³ that prints as s.
func PlainNumber[T word](s T) (n uint64, ok bool) {
	if len(s) == 0 || len(s) > 19 || s[0] == '0' && len(s) > 1 {
		return 0, false
	}
	for i := range len(s) {
		if !IsDigit(s[i]) {
			return 0, false
		}
		n = 10*n + uint64(s[i]-'0')
	}
	return n, n < 1<<63
}

// WholeNumber returns the whole number that s spells in any way: 7, 007, 7.0,
// 7,0 or 7.00e+00. An exponent needs its sign, since 7e1 is a likelier name than number.
func WholeNumber(s string) (n uint64, ok bool) {
	if s == "" || !IsDigit(s[0]) {
		return 0, false
	}
	if AllDigits(s) {
		n, err := strconv.ParseUint(s, 10, 63)
		return n, err == nil
	}
	if e := strings.IndexAny(s, "eE"); e >= 0 && !strings.HasPrefix(s[e+1:], "+") {
		return 0, false
	}
	x, ok := Decimal(strings.Replace(s, ",", ".", 1))
	return uint64(x), ok && x < 1<<53 && x == float64(uint64(x))
}

// Decimal returns the finite number that s spells in decimal notation.
func Decimal(s string) (x float64, ok bool) {
	for i := range len(s) {
		if c := s[i]; !IsDigit(c) && c != '.' && c != '-' && c != '+' && c|0x20 != 'e' {
			return 0, false
		}
	}
	x, err := strconv.ParseFloat(s, 64)
	return x, err == nil
}

// IsPlain tells whether s is a PlainNumber.
func IsPlain[T word](s T) bool {
	_, ok := PlainNumber(s)
	return ok
}

// IsInteger tells whether s is a whole number of any size, sign or spelling.
func IsInteger(s string) bool {
	s = strings.TrimPrefix(s, "-")
	if AllDigits(s) {
		return true
	}
	_, ok := WholeNumber(s)
	return ok
}

// Number returns the number that s spells, with a decimal point or comma.
func Number(s string) (x float64, ok bool) {
	if x, ok = Decimal(s); ok {
		return x, true
	}
	return Decimal(strings.Replace(strings.Replace(s, ",", ".", 1), "−", "-", 1))
}

// IsNumber tells whether s is a Number.
func IsNumber(s string) bool {
	_, ok := Number(s)
	return ok
}

// IsFraction tells whether s is a number, and not a whole one.
func IsFraction(s string) bool { return strings.ContainsAny(s, ".,") && IsNumber(s) && !IsInteger(s) }

// MayMarkThousands tells whether the comma of a number such as 1,234 may be no decimal sign.
func MayMarkThousands(s string) bool { return strings.Contains(s, ",") && thousands().MatchString(s) }

// Count returns the whole number in a cell, which is capped at 2⁶².
func Count[T word](cell T) (n uint64, ok bool) {
	if AllDigits(cell) {
		n, _ = strconv.ParseUint(string(cell), 10, 62)
		return n, true
	}
	return WholeNumber(string(cell))
}

var (
	thousands         = Lazily(`^[-+]?[1-9]\d{0,2},\d{3}$`)
	spreadsheetErrors = []string{"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"}
	missingValues     = append([]string{"", "NA", "NaN", "nan", "N/A", "n/a", "NULL", "<NA>"}, spreadsheetErrors...)
)

// IsMissing tells whether a cell is what R, pandas or a spreadsheet writes for no value.
func IsMissing(cell string) bool { return slices.Contains(missingValues, cell) }

// IsTotal tells whether a cell labels a row of sums.
func IsTotal(cell string) bool {
	cell = strings.TrimSuffix(cell, ":")
	return slices.ContainsFunc([]string{"total", "totals", "grand total", "sum"}, func(word string) bool {
		return len(word) == len(cell) && strings.EqualFold(word, cell)
	})
}
