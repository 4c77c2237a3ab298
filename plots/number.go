package plots

import (
	"fmt"
	"strconv"
	"strings"
)

// decimal is the number digits × 10^power. Ticks are counted in decimals, so
// that their labels hold no rounding error.
type decimal struct {
	digits int64
	power  int
}

// toDecimal rounds a finite v to some significant digits, 17 at most.
func toDecimal(v float64, significant int) decimal {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(v, 'e', significant-1, 64), "e")
	digits, _ := strconv.ParseInt(strings.Replace(mantissa, ".", "", 1), 10, 64)
	power, _ := strconv.Atoi(exponent)
	return decimal{digits, power - significant + 1}
}

// float returns the nearest float64, which may be infinite.
func (d decimal) float() float64 {
	v, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", d.digits, d.power), 64)
	return v
}

// trimmed drops trailing zeros.
func (d decimal) trimmed() decimal {
	for d.digits != 0 && d.digits%10 == 0 {
		d = decimal{d.digits / 10, d.power + 1}
	}
	return d
}

// magnitude returns the power of ten of the leading digit.
func (d decimal) magnitude() int {
	return d.power + len(strconv.FormatInt(max(d.digits, -d.digits), 10)) - 1
}

// plain tells whether d reads well without a power of ten.
func (d decimal) plain() bool { return d.magnitude() >= -3 && d.magnitude() <= 4 }

// fixed returns d with all its digits, and no power of ten.
func (d decimal) fixed() string {
	switch {
	case d.digits < 0:
		return "−" + decimal{-d.digits, d.power}.fixed()
	case d.digits == 0 && d.power >= 0:
		return "0"
	case d.power >= 0:
		return strconv.FormatInt(d.digits, 10) + strings.Repeat("0", d.power)
	}
	digits := fmt.Sprintf("%0*d", 1-d.power, d.digits)
	return digits[:len(digits)+d.power] + "." + digits[len(digits)+d.power:]
}

// scientific returns the markup of d as a multiple of 10^exponent.
func (d decimal) scientific(exponent int) string {
	if d.digits == 0 {
		return "0"
	}
	return fmt.Sprintf("%s×10^{%d}", decimal{d.digits, d.power - exponent}.fixed(), exponent)
}

// markup returns d in the form that suits it when it stands alone.
func (d decimal) markup() string {
	if d.digits == 0 {
		return "0"
	}
	if d.plain() {
		return d.fixed()
	}
	return strings.TrimPrefix(d.scientific(d.magnitude()), "1×")
}

// exactLabel returns the markup of v with all its digits but those of rounding error.
func exactLabel(v float64) string { return toDecimal(v, 13).trimmed().markup() }
