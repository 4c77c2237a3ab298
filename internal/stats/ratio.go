// Package stats estimates quantities from independent graphs. Nodes of one
// graph are not independent, so every error comes from the spread between graphs.
package stats

import (
	"math"
	"slices"
)

// Estimate is a value from a sample.
type Estimate struct {
	Value  float64
	Stderr float64
	Skew   float64 // of the value's own sampling distribution, as the sample shows it
	Graphs int     // those that had a denominator
}

// Ratio returns Σ numerator/Σ denominator over the graphs, with the jackknife's
// standard error. For denominators of 1 those are the mean and its usual error.
func Ratio(graphs int, term func(graph int) (numerator, denominator float64)) Estimate {
	var e Estimate
	var above, below float64
	for g := range graphs {
		numerator, denominator := term(g)
		above += numerator
		if below += denominator; denominator != 0 {
			e.Graphs++
		}
	}
	e.Value, e.Stderr = above/below, math.NaN()
	if e.Graphs < 2 {
		return e
	}
	scale := math.Abs(e.Value) // keeps the cubes of tiny values in range
	if scale == 0 {
		scale = 1
	}
	var sum, squares, cubes float64
	for g := range graphs {
		numerator, denominator := term(g)
		pull := (numerator - e.Value*denominator) / (below - denominator) / scale // what leaving g out takes away
		sum += pull
		squares += pull * pull
		cubes += pull * pull * pull
	}
	n := float64(graphs)
	e.Stderr = scale * math.Sqrt(max(squares-sum*sum/n, 0)*(n-1)/n)
	if squares > 0 {
		e.Skew = cubes / math.Pow(squares, 1.5)
	}
	return e
}

// Mean returns the mean of the values that are not NaN.
func Mean(values []float64) Estimate {
	defined := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	return Ratio(len(defined), func(g int) (float64, float64) { return defined[g], 1 })
}

// Median returns the median of the values that are not NaN.
func Median(values []float64) float64 {
	defined := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	if len(defined) == 0 {
		return math.NaN()
	}
	slices.Sort(defined)
	return (defined[(len(defined)-1)/2] + defined[len(defined)/2]) / 2
}
