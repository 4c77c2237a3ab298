package check

import (
	"fmt"
	"math"

	"github.com/ergmsim/ergmsim/observable"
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
	// accuracy is the relative one that all of the theory has.
	accuracy = 1e-9
	// closeErrors is how near a sample must lie to confirm a claim that no exact theory backs.
	closeErrors = 3
)

// bar says how many standard errors make a disagreement.
type bar struct {
	normal, student float64 // the quantiles of one row's share of the false alarms
}

// newBar shares the false alarms among the tests (Bonferroni).
func newBar(graphs, tests int) bar {
	tail := falseAlarms / 2 / float64(tests)
	freedom := float64(min(graphs-1, 1000)) // more would change little, and gonum's quantile fails from about 1e5
	return bar{-distuv.UnitNormal.Quantile(tail), -distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(tail)}
}

// pronounce gives all rows their verdicts, and returns those that have something to be set against.
func pronounce(results []result, graphs int) (rows []row) {
	tests := 1
	for _, point := range results {
		for _, r := range point.exact {
			if r.Events*float64(graphs) >= observable.LeastEvents {
				tests++
			}
		}
	}
	b := newBar(graphs, tests)
	for _, point := range results {
		for _, list := range [][]row{point.exact, point.claimed} {
			for i := range list {
				r := &list[i]
				if r.verdict, r.note = b.judge(*r); r.claim != nil || finite(r.exact) {
					rows = append(rows, *r)
				}
			}
		}
	}
	return rows
}

func finite(x float64) bool { return math.Abs(x) < math.Inf(1) }

// margin is the largest gap that chance explains. A skewed estimate and its
// spread fall together, which fattens a tail of their ratio; the factor is the
// Cornish–Fisher term for that, and a quadratic one that covers Poisson counts.
func (b bar) margin(r row) float64 {
	bend := b.normal * max(1/math.Sqrt(r.Events*float64(r.Graphs)), math.Abs(r.Skew))
	return r.Stderr*b.student*(1+bend/3+bend*bend/4) + accuracy*math.Abs(r.Value)
}

func (b bar) judge(r row) (verdict, string) {
	switch {
	case r.draw == nil:
		return unresolved, "only plain graphs show it, and they are too large here; fewer nodes would resolve it"
	case !finite(r.theory):
		return unresolved, "the formula has no finite value here; one that has would resolve it"
	}
	if doubt := r.Doubt(r.exact); doubt != "" {
		return unresolved, doubt
	}
	if r.claim != nil {
		return b.claimed(r)
	}
	return b.against(r, r.theory, 0)
}

// against judges an estimate whose error can be trusted by a value, which may be off by the allowance.
func (b bar) against(r row, value, allowance float64) (verdict, string) {
	if gap := math.Abs(r.Value-value) - allowance; gap > b.margin(r) {
		return disagrees, fmt.Sprintf("off by %.1f standard errors, where chance explains %.1f", gap/r.Stderr, b.margin(r)/r.Stderr)
	}
	if excess := r.Stderr / math.Abs(value) / observable.UsableError; excess > 1 {
		if need := 1.5 * excess * excess * float64(r.Graphs); need < 1e9 {
			return unresolved, fmt.Sprintf("the error is %.0f%% of the value; %s", 100*r.Stderr/math.Abs(value), observable.Remedy(need))
		}
		return unresolved, "the value is too near 0 beside its error; no feasible number of graphs would resolve it"
	}
	return agrees, ""
}

// claimed rejects a claim that the sample lies too far from. A sample that lies near it
// confirms it only if the exact theory does too: else it just cannot tell the two apart.
func (b bar) claimed(r row) (verdict, string) {
	tolerated := (r.claim.tolerance+1e-15)*math.Abs(r.theory) + accuracy*min(math.Abs(r.theory), math.Abs(1-r.theory))
	truth, shift := r.exact, 0.0
	if r.claim.ofContinuum && r.nearsContinuum && finite(r.continuum) {
		truth, shift = r.continuum, math.Abs(r.exact-r.continuum)
	}
	gap, wrong := math.Abs(r.Value-r.theory)-tolerated, math.Abs(truth-r.theory)-tolerated
	if !finite(truth) { // graphs are the only judge
		if gap > closeErrors*r.Stderr && gap <= b.margin(r) {
			return unresolved, fmt.Sprintf("off by %.1f standard errors; %s", gap/r.Stderr, observable.Remedy(max(math.Pow(1.5*b.margin(r)/gap, 2), 2)*float64(r.Graphs)))
		}
		return b.against(r, r.theory, tolerated)
	}
	exactly, note := b.against(r, r.exact, 0)
	switch {
	case gap > b.margin(r)+shift && shift <= max(wrong, tolerated): // a larger shift would let theory speak for the graphs
		return disagrees, fmt.Sprintf("off by %.2g, where chance explains %.2g, finite N %.2g and the tolerance %.2g",
			math.Abs(r.Value-r.theory), b.margin(r), shift, r.claim.tolerance*math.Abs(r.theory))
	case exactly == disagrees && gap <= b.margin(r):
		return agrees, ""
	case wrong <= 0 && shift <= tolerated+r.Stderr:
		return exactly, note
	case shift > wrong/2:
		return unresolved, fmt.Sprintf("finite N shifts the value by %.2g, and the claim is %.2g from the truth; more nodes at this mu would resolve it",
			shift, math.Abs(truth-r.theory))
	}
	excess := 1.5 * b.margin(r) / (math.Abs(r.exact-r.theory) - tolerated - shift)
	remedy := "a tolerance would resolve it"
	if need := max(excess*excess, 2) * float64(r.Graphs); need < 1e9 {
		remedy = observable.Remedy(need)
	}
	return unresolved, fmt.Sprintf("the sample cannot tell the claim from the truth, which is %.2g of it away; %s", math.Abs(truth/r.theory-1), remedy)
}
