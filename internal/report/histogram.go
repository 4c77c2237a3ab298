package report

import (
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/plots"
)

// histograms returns bars for each sample, of its finite values. Each has bins of
// its own, of one width; whole numbers get bins that hold equally many of them.
func histograms(samples ...[]float64) (series []plots.Series) {
	width, whole := 0.0, true
	finite := make([][]float64, len(samples))
	for i, sample := range samples {
		finite[i] = slices.DeleteFunc(slices.Clone(sample), func(x float64) bool { return math.IsNaN(x - x) })
		if len(finite[i]) > 0 {
			bins := min(math.Ceil(2*math.Cbrt(float64(len(finite[i])))), 60)
			width = max(width, (slices.Max(finite[i])-slices.Min(finite[i]))/bins)
			whole = whole && !slices.ContainsFunc(finite[i], func(x float64) bool { return x != math.Floor(x) })
		}
	}
	if whole {
		width = max(math.Ceil(width), 1)
	}
	for _, values := range finite {
		series = append(series, histogram(values, width, whole))
	}
	return series
}

func histogram(values []float64, width float64, whole bool) plots.Series {
	bars := plots.Series{Mark: plots.Bars}
	if len(values) == 0 {
		return bars
	}
	low, high := slices.Min(values), slices.Max(values)
	if width <= 1e-9*math.Abs(high) { // the values differ by rounding at most
		width = math.Abs(high) / 20
	}
	from := low
	if whole {
		from -= 0.5
	} else if high-low < width/2 {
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
