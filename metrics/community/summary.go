package community

import "github.com/ergmsim/ergmsim/metrics"

// Summary describes the values of a score that are defined.
type Summary = metrics.Spread

// Summarize describes the values that are not NaN.
func Summarize(values []float64) Summary { return metrics.Summarize(values) }
