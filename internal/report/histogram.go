package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/plots"
)

func finite(values []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(values), func(x float64) bool { return math.IsNaN(x - x) })
}

// latticeStep returns the step of the lattice on which rising values lie, as counts and their ratios to a fixed number do, or else 0.
func latticeStep(values []float64) float64 {
	if !slices.ContainsFunc(values, func(x float64) bool { return x != math.Floor(x) }) {
		return 1
	}
	step := math.Inf(1)
	for i, x := range values[1:] {
		if gap := x - values[i]; gap > 1e-9*math.Abs(x) {
			step = min(step, gap)
		}
	}
	if span := values[len(values)-1] - values[0]; step > span/4 || slices.ContainsFunc(values, func(x float64) bool { return math.Abs(math.Remainder(x-values[0], step)) > 1e-6*step }) {
		return 0
	}
	return step
}

// histogram returns bars of the finite values. If those lie on a lattice, each bin holds equally many of its places.
func histogram(values []float64) plots.Series {
	bars := plots.Series{Mark: plots.Bars}
	if values = finite(values); len(values) == 0 {
		return bars
	}
	slices.Sort(values)
	from, high := values[0], values[len(values)-1]
	width := (high - from) / min(math.Ceil(3*math.Cbrt(float64(len(values)))), 60)
	if step := latticeStep(values); step > 0 {
		width, from = max(math.Ceil(width/step), 1)*step, from-step/2
	} else if width <= 1e-9*math.Abs(high) { // the values differ by rounding at most
		width = math.Abs(high) / 20
		from -= width / 2
	}
	bins := metrics.Bands{From: from, Count: max(int(math.Ceil((high-from)/width-1e-9)), 2)} // a second bin gives a lone bar its width
	bins.To = from + width*float64(bins.Count)
	for bin := range bins.Count {
		bars.X, bars.Y = append(bars.X, bins.Edge(bin)+width/2), append(bars.Y, 0)
	}
	for _, value := range values {
		bars.Y[bins.Of(value)]++
	}
	return bars
}

// distribution plots how values are spread over what has them. Where most would
// share one bar, as the sizes of communities do, the axes turn logarithmic.
func distribution(values []float64, label, counted string) *plots.Figure {
	values = finite(values)
	bars := histogram(values)
	figure := &plots.Figure{Panel: plots.Panel{X: plots.Axis{Label: label}, Y: plots.Axis{Label: counted}, Series: []plots.Series{bars}}}
	if len(values) == 0 || 2*slices.Max(bars.Y) <= float64(len(values)) {
		return figure
	}
	positive := slices.DeleteFunc(slices.Clone(values), func(x float64) bool { return x <= 0 })
	counts := bars.Y
	if slices.Min(values) >= 0 && len(positive) > 0 && 2*histogram(positive).Y[0] > float64(len(positive)) && slices.Max(positive) >= 16*slices.Min(positive) {
		figure.X.Log = true
		figure.Series, counts = doublingBars(positive)
		if zeros := len(values) - len(positive); zeros > 0 {
			figure.Title = fmt.Sprintf("besides %d at 0", zeros)
		}
	}
	if slices.Max(counts) >= 20 {
		figure.Y.Log, figure.Y.Min = true, new(0.5)
		for _, s := range figure.Series {
			for _, heights := range [][]float64{s.Y, s.Low, s.High} {
				for i, height := range heights {
					heights[i] = max(height, 0.4) // an empty bin lies under the frame
				}
			}
		}
	}
	return figure
}

// doublingBars counts values above 0 in the bins from one power of 2 to the next, and draws those as steps.
func doublingBars(values []float64) (series []plots.Series, counts []float64) {
	first := math.Ilogb(slices.Min(values))
	counts = make([]float64, math.Ilogb(slices.Max(values))-first+1)
	for _, value := range values {
		counts[math.Ilogb(value)-first]++
	}
	var x, y []float64
	for bin, count := range counts {
		x, y = append(x, math.Ldexp(1, first+bin), math.Ldexp(1-1e-9, first+bin+1)), append(y, count, count)
	}
	style := plots.Style{Color: plots.AutoStyle(0).Color, Dash: "solid"}
	return []plots.Series{
		{Mark: plots.Band, Style: style, X: x, Low: make([]float64, len(x)), High: y},
		{Style: style, X: slices.Concat(x[:1], x, x[len(x)-1:]), Y: slices.Concat([]float64{0}, y, []float64{0})},
	}, counts
}

// clusteringAxis is logarithmic, which marks zeros at its foot, unless no value is above 0.
func clusteringAxis(label string, values []float64) plots.Axis {
	return plots.Axis{Label: label, Log: slices.ContainsFunc(values, func(c float64) bool { return c > 0 })}
}
