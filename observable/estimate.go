package observable

import (
	"fmt"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/metrics"
)

const (
	// LeastGraphs is the fewest that give a usable spread.
	LeastGraphs = 10
	// LeastEvents is the fewest that leave an estimate nearly normal.
	LeastEvents = 40
	// UsableError is the largest relative error at which an estimate still tells something.
	UsableError = 0.05

	mostSkew = 0.5   // that of an estimate whose spread comes from four graphs
	rounding = 1e-12 // a lesser relative spread is that of the arithmetic
)

// Outlook is what is foreseen of an estimate from one graph, or from the batch that stands for one.
type Outlook struct {
	Variance  float64 // over the square of the value
	Events    float64 // 1/skewness²: how many hubs, links or triangles in effect carry that variance
	BatchSize int     // the graphs that stand for one

	leastError func(value float64, graphs int) float64 // if set, bounds what the spread cannot show
}

// ofBatch returns the outlook of so many graphs together.
func (o Outlook) ofBatch(graphs int) Outlook {
	return Outlook{Variance: o.Variance / float64(graphs), Events: o.Events * float64(graphs), BatchSize: graphs}
}

// GraphsFor returns how many graphs see enough events and reach a relative error.
func (o Outlook) GraphsFor(relativeError float64) float64 {
	graphs := max(LeastEvents/o.Events, o.Variance/(relativeError*relativeError), LeastGraphs)
	if math.IsNaN(graphs) {
		return math.Inf(1)
	}
	return math.Ceil(graphs)
}

// Estimate is a value from independent graphs. The nodes of one graph are not
// independent, so its error comes from the spread between graphs. A sample that
// has missed the rare hubs shows too small a spread: ask Doubt before using Stderr.
type Estimate struct {
	Value   float64
	Stderr  float64
	Skew    float64 // of the value's own sampling distribution, as the sample shows it
	Graphs  int
	Defined int // the graphs that have a value of their own
	Outlook
}

// Estimate pools the graphs, with the jackknife's error. values returns a term's value in each graph.
func (o *Observable) Estimate(graphs int, outlook Outlook, values func(*Term) func(graph int) float64) Estimate {
	columns := make([]func(int) float64, len(o.Terms))
	sums, parts := make([]float64, len(o.Terms)), make([]float64, len(o.Terms))
	for k, term := range o.Terms {
		columns[k] = values(term)
		for g := range graphs {
			sums[k] += columns[k](g)
		}
	}
	part := func(t *Term) float64 { return parts[slices.Index(o.Terms, t)] }
	copy(parts, sums)
	e := Estimate{Value: o.Pool(part), Graphs: graphs, Outlook: outlook}
	e.jackknife(func(g int) (own, without float64) {
		for k, column := range columns {
			parts[k] = column(g)
		}
		own = o.Pool(part)
		for k, sum := range sums {
			parts[k] = sum - parts[k]
		}
		return own, o.Pool(part)
	})
	if e.leastError != nil && e.Stderr < e.leastError(math.Abs(e.Value), graphs) {
		e.Stderr, e.Skew = e.leastError(math.Abs(e.Value), graphs), 0
	}
	return e
}

func (e *Estimate) jackknife(leaveOut func(graph int) (own, without float64)) {
	scale := math.Abs(e.Value) // keeps the cubes of tiny values in range
	if scale == 0 {
		scale = 1
	}
	var sum, squares, cubes float64
	for g := range e.Graphs {
		own, without := leaveOut(g)
		if !math.IsNaN(own) {
			e.Defined++
		}
		pull := (e.Value - without) / scale
		sum, squares, cubes = sum+pull, squares+pull*pull, cubes+pull*pull*pull
	}
	n := float64(e.Graphs)
	switch spread := math.Sqrt(max(squares-sum*sum/n, 0) * (n - 1) / n); {
	case e.Defined < 2:
		e.Stderr = math.NaN()
	case spread < rounding:
		if math.Abs(e.Value-1) < rounding { // weighted sums of closed wedges
			e.Value = 1
		}
	default:
		e.Stderr, e.Skew = scale*spread, cubes/math.Pow(squares, 1.5)
	}
}

// Mean estimates the mean of a bounded value of each graph, over the graphs in which it is defined.
// Being bounded, it hides no rare event that the sample's own skewness would not betray.
func Mean(values []float64) Estimate {
	defined := metrics.Defined(values)
	n := float64(len(defined))
	e := Estimate{Value: metrics.Summarize(defined).Mean, Graphs: len(defined), Outlook: Outlook{Events: math.Inf(1)}}
	e.jackknife(func(g int) (own, without float64) { return defined[g], e.Value + (e.Value-defined[g])/(n-1) })
	return e
}

// Doubt returns why Stderr cannot be trusted and what would mend that, or "" if
// it can be. A spread of zero is trusted only at the exact value, which may be NaN.
func (e Estimate) Doubt(exact float64) string {
	events, need := e.Events*float64(e.Graphs), e.GraphsFor(UsableError/1.2)
	var reason string
	switch {
	case e.Events == 0 && exact > 0.99 && exact <= 1:
		return "exceptions to 1 are too rare here for any sample to show; a higher T would resolve it"
	case e.Graphs < LeastGraphs:
		reason = fmt.Sprintf("%d graphs give no usable spread", e.Graphs)
	case !(events >= LeastEvents):
		reason = fmt.Sprintf("theory expects in effect %.2g of the hubs or triangles that carry the error, and %d are needed", events, LeastEvents)
	case e.Defined < LeastGraphs:
		reason = fmt.Sprintf("only %d graphs had anything to count", e.Defined)
	case e.Stderr == 0 && e.Value != exact:
		return "every graph gave the same value, so the spread says nothing; only graphs enough to meet another would resolve it"
	case !(math.Abs(e.Skew) <= mostSkew) || !(e.Stderr < math.Inf(1)):
		reason = "a few graphs carry all of the spread"
	default:
		return ""
	}
	if need > 1e9 {
		return reason + "; no feasible number of graphs would resolve it; a lower mu or more nodes would"
	}
	return reason + "; " + Remedy(max(need, 2*float64(e.Graphs)))
}

// Honest returns the estimate with a Stderr of NaN if there is a Doubt.
func (e Estimate) Honest(exact float64) Estimate {
	if e.Doubt(exact) != "" {
		e.Stderr = math.NaN()
	}
	return e
}

// Remedy says that so many graphs, rounded up to two digits, are needed.
func Remedy(graphs float64) string {
	unit := math.Pow(10, max(math.Floor(math.Log10(graphs))-1, 0))
	return fmt.Sprintf("about %.0f graphs would resolve it", math.Ceil(graphs/unit)*unit)
}
