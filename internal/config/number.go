package config

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// ParseNumber reads a real number, which may be inf but not NaN.
func ParseNumber(text string) (float64, error) {
	value, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(text), "_", ""), 64)
	if err != nil || math.IsNaN(value) {
		return 0, errors.New("it must be a number, such as 2.5 or 1e-3")
	}
	return value + 0, nil // −0 + 0 is 0
}

// ParseCount reads a whole number from 0 up, typed as 1000000, 1e6 or 1_000_000.
func ParseCount(text string) (int64, error) {
	if count, err := strconv.ParseInt(strings.ReplaceAll(strings.TrimSpace(text), "_", ""), 10, 64); err == nil && count >= 0 {
		return count, nil
	}
	if value, err := ParseNumber(text); err == nil && IsCount(value) {
		return int64(value), nil
	}
	return 0, errors.New("it must be a whole number from 0 to 9e18, such as 1000 or 1e6")
}

// IsCount tells whether a number is whole, from 0 up, and fits an int64.
func IsCount(value float64) bool { return value >= 0 && value < 1<<63 && value == math.Floor(value) }
