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

// toDecimal rounds a finite v to some significant digits, 17 at most, or to as few as give v if that is 0.
func toDecimal(v float64, significant int) decimal {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(v, 'e', significant-1, 64), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits, _ := strconv.ParseInt(whole+fraction, 10, 64)
	power, _ := strconv.Atoi(exponent)
	return decimal{digits, power - len(fraction)}
}

// float returns the nearest float64, which may be infinite.
func (d decimal) float() float64 {
	v, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", d.digits, d.power), 64)
	return v
}

// magnitude returns the power of ten of the leading digit.
func (d decimal) magnitude() int {
	return d.power + len(strconv.FormatInt(max(d.digits, -d.digits), 10)) - 1
}

// plain tells whether d reads well without a power of ten.
func (d decimal) plain() bool { return d.magnitude() >= -3 && d.magnitude() <= 4 }

// fixed returns d with all its digits, and no power of ten.
func (d decimal) fixed() string {
	return strings.Replace(strconv.FormatFloat(d.float(), 'f', max(-d.power, 0), 64), "-", "−", 1)
}

// scientific returns the markup of d as a multiple of 10^exponent.
func (d decimal) scientific(exponent int) string {
	if d.digits == 0 {
		return "0"
	}
	return fmt.Sprintf("%s×10^{%d}", decimal{d.digits, d.power - exponent}.fixed(), exponent)
}

// power10 returns the markup of d with one digit before the point, or none if that is a lone 1.
func (d decimal) power10() string { return strings.TrimPrefix(d.scientific(d.magnitude()), "1×") }

// markup returns d in the form that suits it when it stands alone.
func (d decimal) markup() string {
	if d.plain() && d.digits != 0 {
		return d.fixed()
	}
	return d.power10()
}

// exactLabel returns the markup of v with all its digits but those of rounding error.
func exactLabel(v float64) string {
	return toDecimal(clampFinite(toDecimal(v, 13).float()), 0).markup()
}
