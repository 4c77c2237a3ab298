package chart

import (
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/plots"
)

const (
	finePoints  = 150  // across a panel, on one curve
	panelPoints = 1500 // on all its curves
	leastSteps  = 4    // between two values of the grid
)

// refine returns the theory at finer steps along the curve, or no columns if the
// grid is fine enough or the theory fails in between.
func (c curve) refine(grid table.Table, theory Theory, spec config.Panel, curves int) table.Table {
	points := min(finePoints, panelPoints/curves)
	if theory == nil || c.masked || grid.Rows < 2 || grid.Rows > points/2 {
		return table.Table{}
	}
	axis, _ := grid.Column(c.along)
	coarse, widths := grid.Numbers(c.along), shares(grid.Numbers(spec.X), spec.XAxis)
	values := []float64{coarse[0]}
	for i, to := range coarse[1:] {
		from, steps := coarse[i], max(math.Round(widths[i]*float64(points)), leastSteps)
		if !finite(to) || spec.XAxis.Log && from <= 0 { // the axis has no room between them
			steps = 1
		}
		for k := 1.0; k < steps; k++ {
			value := from + (to-from)*k/steps
			if from > 0 && (spec.XAxis.Log || c.along != spec.X) {
				value = from * math.Pow(to/from, k/steps)
			}
			if axis.Int != nil {
				value = math.Round(value)
			}
			values = append(values, min(max(value, from), to))
		}
		values = append(values, to)
	}
	fine, err := theory(c.rows[0], c.along, slices.Compact(values))
	if err != nil {
		return table.Table{}
	}
	return fine
}

// shares returns the share of the panel's width between each value and the next.
func shares(values []float64, a plots.Axis) []float64 {
	place := func(v float64) float64 {
		if a.Min != nil && a.Max != nil {
			v = min(max(v, *a.Min), *a.Max)
		}
		if a.Log {
			return math.Log(v)
		}
		return v
	}
	widths, total := make([]float64, len(values)-1), math.SmallestNonzeroFloat64
	for i := range widths {
		if width := math.Abs(place(values[i+1]) - place(values[i])); finite(width) {
			widths[i], total = width, total+width
		}
	}
	for i := range widths {
		widths[i] /= total
	}
	return widths
}
