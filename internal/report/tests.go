package report

import (
	"fmt"
	"math"

	"github.com/dustin/go-humanize/english"
	"github.com/ergmsim/ergmsim/fit"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/plots"
)

// What a person needs of a test, and what one row of many does.
var (
	testBrief = []string{"observed", "mean", "std", "z", "p_two_sided", "verdict"}
	testInRow = testBrief[1:]
)

// testTable has a row for each test.
func testTable(tests ...fit.Test) table.Table {
	return table.Table{Rows: len(tests), Columns: []table.Column{
		table.Floats("observed", func(i int) float64 { return tests[i].Observed }).Rounded(4),
		table.Floats("mean", func(i int) float64 { return tests[i].Mean }).Rounded(4),
		table.Floats("std", func(i int) float64 { return tests[i].StdDev }).Rounded(2),
		table.Floats("z", func(i int) float64 { return tests[i].Z }).Rounded(2),
		table.Floats("p", func(i int) float64 { return tests[i].PHigh }).Rounded(2),
		table.Floats("p_two_sided", func(i int) float64 { return tests[i].PTwoSided }).Rounded(3),
		table.Ints("as_high", func(i int) int64 { return int64(tests[i].AsHigh) }),
		table.Ints("defined", func(i int) int64 { return int64(tests[i].Defined) }),
		table.Ints("as_low", func(i int) int64 { return int64(tests[i].AsLow) }),
		verdicts(func(i int) fit.Verdict { return tests[i].Verdict }),
	}}
}

func verdicts(of func(row int) fit.Verdict) table.Column {
	column := table.Texts("verdict", func(row int) string { return string(of(row)) })
	column.Optional = true
	return column
}

// memberTable has a row for each member of a family of tests.
func memberTable(members []fit.Member) table.Table {
	return table.Table{Rows: len(members), Columns: []table.Column{
		table.Floats("mean", func(i int) float64 { return members[i].Mean }).Rounded(3),
		table.Floats("std", func(i int) float64 { return members[i].StdDev }).Rounded(2),
		table.Floats("z", func(i int) float64 { return members[i].Z }).Rounded(2),
		table.Floats("p_two_sided", func(i int) float64 { return members[i].PTwoSided }).Rounded(3),
		table.Floats("p_corrected", func(i int) float64 { return members[i].PCorrected }).Rounded(3),
		verdicts(func(i int) fit.Verdict { return members[i].Verdict }),
	}}
}

// census counts the members of each verdict.
func census(members []fit.Member) map[fit.Verdict]int {
	counts := map[fit.Verdict]int{}
	for _, m := range members {
		counts[m.Verdict]++
	}
	return counts
}

// against begins a sentence about swapped graphs, or is the whole of it if they are too few.
func against(graphs int) (text string, enough bool) {
	if graphs < fit.LeastGraphs {
		return fmt.Sprintf("No verdict: a two-sided test at %g%% needs --graphs %g or more, and this had %d.", 100*fit.Level, fit.LeastGraphs, graphs), false
	}
	return fmt.Sprintf("Against %d graphs with exactly its degrees, two-sided at %g%%:", graphs, 100*fit.Level), true
}

// familySentence says how many members, such as nodes, stand out by what they have, such as triangles.
func familySentence(members []fit.Member, kind, what string) string {
	counts := census(members)
	return fmt.Sprintf("  Corrected for their number, %d of %s %s more %s than chance, and %d fewer.", counts[fit.Higher],
		english.Plural(len(members), kind, ""), english.PluralWord(counts[fit.Higher], "has", "have"), what, counts[fit.Lower])
}

// nullFigure returns the frame for histograms of a quantity in null graphs, with the observed value.
func nullFigure(label string, observed float64) *plots.Figure {
	figure := &plots.Figure{Panel: plots.Panel{X: plots.Axis{Label: label}, Y: plots.Axis{Label: "graphs"}}}
	if !math.IsNaN(observed) {
		figure.Rules = []plots.Rule{{Label: "observed", Value: observed, Vertical: true, Style: plots.Style{Color: "black", Dash: "solid", Width: 1.2}}}
	}
	return figure
}

// addHistogram adds the histogram of a null: filled for the first, and an outline for the others.
func addHistogram(figure *plots.Figure, label string, values []float64) {
	bars := histogram(values)
	bars.Label, bars.Hollow = label, len(figure.Series) > 0
	bars.Style = plots.Style{Color: plots.AutoStyle(len(figure.Series)).Color, Dash: "solid"}
	figure.Series = append(figure.Series, bars)
}
