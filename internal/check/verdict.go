package check

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

type verdict string

const (
	agrees     verdict = "agrees"
	disagrees  verdict = "disagrees"
	unresolved verdict = "unresolved"
)

const (
	// falseAlarms is the chance that a run of a right theory holds any row that disagrees.
	falseAlarms = 0.0005
	// mostSkew is that of an estimate whose spread comes from four graphs.
	mostSkew = 0.5
)

// bar says how many standard errors make a disagreement.
type bar struct {
	graphs          int
	normal, student float64 // the quantiles of one row's share of the false alarms
}

// newBar shares the false alarms among the tests (Bonferroni).
func newBar(graphs, tests int) bar {
	tail := falseAlarms / 2 / float64(tests)
	freedom := float64(min(graphs-1, 1000)) // more would change little, and gonum's quantile fails from about 1e5
	return bar{graphs, -distuv.UnitNormal.Quantile(tail), -distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(tail)}
}

// judge returns all rows with their verdicts, those against the paper after each cold point's own.
func judge(results []result, graphs int) (rows []row) {
	tests := 1
	for _, r := range results {
		for _, one := range r.rows {
			if one.events*float64(graphs) >= leastEvents {
				tests++
			}
		}
	}
	b := newBar(graphs, tests)
	for i := range results {
		r := &results[i]
		for q := range r.rows {
			r.rows[q].verdict, r.rows[q].note = b.exact(r.rows[q])
		}
		rows = append(rows, r.rows[:]...)
		for q := 0; r.cold && q < int(firstBand); q++ {
			one := r.rows[q]
			one.againstPaper, one.theory = true, one.paper
			one.verdict, one.note = b.paper(one)
			rows = append(rows, one)
		}
	}
	return rows
}

// margin is the largest gap that chance explains. A skewed estimate and its
// spread fall together, which fattens a tail of their ratio; the factor is the
// Cornish–Fisher term for that, and a quadratic one that covers Poisson counts.
func (b bar) margin(r row) float64 {
	bend := b.normal * max(1/math.Sqrt(r.events*float64(b.graphs)), math.Abs(r.Skew))
	return r.Stderr * b.student * (1 + bend/3 + bend*bend/4)
}

// doubt returns why the row's standard error cannot be trusted, or "".
func (b bar) doubt(r row) string {
	need := r.graphsFor(usableError / 1.2)
	remedy := fmt.Sprintf("about %.0f graphs would resolve it", rough(max(need, 2*float64(b.graphs))))
	switch {
	case r.events == 0 && r.finite > 0.99:
		return "open wedges are too rare here for any sample to show; a higher T would resolve it"
	case need > 1e9:
		remedy = "no feasible number of graphs would resolve it; a lower mu or more nodes would"
	}
	switch {
	case b.graphs < leastGraphs:
		return fmt.Sprintf("%d graphs give no usable spread; %s", b.graphs, remedy)
	case r.events*float64(b.graphs) < leastEvents:
		return fmt.Sprintf("theory expects in effect %.2g of the hubs or triangles that carry the error, and %d are needed; %s",
			r.events*float64(b.graphs), leastEvents, remedy)
	case r.Graphs < leastGraphs:
		return fmt.Sprintf("only %d graphs had a wedge to count; %s", r.Graphs, remedy)
	case r.Stderr == 0 && r.Value != r.finite:
		return "every graph gave the same value, so the spread says nothing; " + remedy
	case !(math.Abs(r.Skew) <= mostSkew):
		return "a few graphs carry all of the spread; " + remedy
	}
	return ""
}

func (b bar) exact(r row) (verdict, string) {
	if doubt := b.doubt(r); doubt != "" {
		return unresolved, doubt
	}
	if gap := math.Abs(r.Value - r.theory); gap > b.margin(r) {
		return disagrees, fmt.Sprintf("off by %.1f standard errors, where chance explains %.1f", gap/r.Stderr, b.margin(r)/r.Stderr)
	}
	if excess := r.Stderr / r.theory / usableError; excess > 1 {
		return unresolved, fmt.Sprintf("the error is %.0f%% of the value; about %.0f graphs would resolve it",
			100*r.Stderr/r.theory, rough(1.5*excess*excess*float64(b.graphs)))
	}
	return agrees, ""
}

// paper judges a row that already has its verdict against exact theory. The paper's
// formula is for N = ∞, so the shift that finite N causes counts in its favour.
func (b bar) paper(r row) (verdict, string) {
	if r.paper == r.finite || b.doubt(r) != "" {
		return r.verdict, r.note
	}
	shift, gap, apart := math.Abs(r.finite-r.limit), math.Abs(r.Value-r.paper), math.Abs(r.paper-r.finite)
	switch {
	case r.Stderr == 0:
		return unresolved, "every graph gave the same value; more graphs would resolve it"
	case gap > b.margin(r)+shift:
		return disagrees, fmt.Sprintf("off by %.1f standard errors beyond what finite N explains", (gap-shift)/r.Stderr)
	case r.verdict == disagrees && gap <= b.margin(r):
		return agrees, ""
	case apart <= shift || shift > math.Abs(r.paper-r.limit)/2:
		return unresolved, fmt.Sprintf("finite N shifts the value by %.2g, and the paper is %.2g from the true limit; more nodes would resolve it",
			shift, math.Abs(r.paper-r.limit))
	}
	excess := 1.5 * b.margin(r) / (apart - shift)
	return unresolved, fmt.Sprintf("the sample cannot tell the paper's value from the true one; about %.0f graphs would resolve it",
		rough(max(excess*excess, 2)*float64(b.graphs)))
}

// rough rounds a count up to two digits.
func rough(count float64) float64 {
	unit := math.Pow(10, max(math.Floor(math.Log10(count))-1, 0))
	return math.Ceil(count/unit) * unit
}
