package check

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/observable"
)

// summarize returns the verdicts in words, and whether any row disagrees with exact theory.
func (k *Check) summarize(rows []row) (string, bool) {
	var text strings.Builder
	say := func(format string, args ...any) { text.WriteString(table.Wrap(fmt.Sprintf(format, args...), 0) + "\n") }
	counts, within := map[verdict]int{}, 0
	var failed []row
	for _, r := range rows {
		if r.claim != nil {
			continue
		}
		counts[r.verdict]++
		if r.verdict != unresolved && math.Abs(r.Value-r.theory) <= 2*r.Stderr {
			within++
		}
		if r.verdict == disagrees && len(failed) < 5 {
			failed = append(failed, r)
		}
	}
	say("Against exact theory, %d rows agree, %d disagree and %d are unresolved.", counts[agrees], counts[disagrees], counts[unresolved])
	for _, r := range failed {
		say("  %s at %v: sampled %.6g, theory %.6g; %s", r.request.Name, k.Point(r.point), r.Value, r.theory, r.note)
	}
	if resolved := counts[agrees] + counts[disagrees]; resolved > 0 {
		say("Of the resolved rows, %.0f%% lie within two standard errors.", 100*float64(within)/float64(resolved))
	}
	if counts[unresolved] > 0 {
		say("The note of each unresolved row in %s.csv says what would resolve it.", rowsName)
	}
	finding := func(title string, chosen func(row) bool) {
		if findings := k.findings(rows, chosen); findings != "" {
			say("%s: %s.", title, findings)
		}
	}
	for _, c := range k.claims {
		finding(c.title, func(r row) bool { return r.claim == c })
		if c.name != paperName && !slices.ContainsFunc(rows, func(r row) bool { return r.claim == c }) {
			say("%s: it is made nowhere, as no row has the values of its where.", c.title)
		}
	}
	cold := func(r row) bool { return r.claim == nil && k.Point(r.point).T == 0 }
	finding("At T = 0, the true C1, at finite N", func(r row) bool { return cold(r) && r.request.Limit == observable.C1.Limit })
	finding("At T = 0, the true C2", func(r row) bool { return cold(r) && r.request.Observable == observable.C2 })
	return text.String(), counts[disagrees] > 0
}

// findings lists the values of μ, or of the mean degree, at which any chosen row disagrees, those at which one agrees, and the rest.
func (k *Check) findings(rows []row, chosen func(row) bool) string {
	name, listed := "mu", 12
	if k.config.Model.MeanDegree != nil {
		name = "mean_degree"
	}
	column, _ := k.Known().Column(name)
	var parts []string
	settled := map[float64]bool{}
	for _, outcome := range []struct {
		verdict
		word string
	}{{disagrees, "rejected"}, {agrees, "confirmed"}, {unresolved, "unresolved"}} {
		var list []string
		for _, r := range rows {
			if value := column.Number(k.Row(r.point, "", 0)); r.verdict == outcome.verdict && chosen(r) && !settled[value] {
				settled[value], list = true, append(list, table.Round(value, 6))
			}
		}
		if len(list) > listed {
			list = append(list[:listed], fmt.Sprintf("and %d more", len(list)-listed))
		}
		if list != nil {
			parts = append(parts, fmt.Sprintf("%s at %s = %s", outcome.word, name, strings.Join(list, ", ")))
		}
	}
	return strings.Join(parts, "; ")
}
