package report

import (
	"slices"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/metrics/community"
	"github.com/ergmsim/ergmsim/plots"
)

// Scores holds the three tables of the command score.
type Scores struct{ Communities, Summary, Partition table.Table }

// NewScores lays out the scores of the named communities, in the order given.
func NewScores(names []string, scores []community.Score, result community.Result, threads budget.Threads) Scores {
	s := Scores{
		Communities: table.Table{Rows: len(names), Columns: []table.Column{table.Texts("community", func(i int) string { return names[i] })}},
		Partition:   table.Record(),
	}
	var summarized []community.Score
	for _, score := range scores {
		if values := result.Community[score]; score.OfCommunity() {
			summarized = append(summarized, score)
			s.Communities.Columns = append(s.Communities.Columns, table.Floats(string(score), func(i int) float64 { return values[i] }))
		}
		if score.OfPartition() {
			s.Partition.Columns = append(s.Partition.Columns, table.Float(string(score), result.Partition[score]))
		}
	}
	summaries := make([]community.Summary, len(summarized))
	threads.Each(len(summaries), func(_, i int) { summaries[i] = community.Summarize(result.Community[summarized[i]]) })
	s.Summary = table.Table{Rows: len(summaries), Columns: []table.Column{
		table.Texts("score", func(i int) string { return string(summarized[i]) }),
		table.Floats("min", func(i int) float64 { return summaries[i].Min }),
		table.Floats("max", func(i int) float64 { return summaries[i].Max }),
		table.Floats("mean", func(i int) float64 { return summaries[i].Mean }),
		table.Floats("std", func(i int) float64 { return summaries[i].Std }),
		table.Ints("defined", func(i int) int64 { return int64(summaries[i].Defined) }),
	}}
	return s
}

// Report returns the sections to print, after the given columns.
func (s Scores) Report(lead ...table.Column) table.Report {
	flat := s.Communities
	if len(flat.Columns) == 1 {
		flat = s.Partition
	}
	return table.Report{Flat: flat, Section: table.Section{Table: table.Record(lead...), Parts: []table.Section{
		{Name: "communities", Shape: table.List, Table: s.Communities},
		{Name: "summary", Shape: table.Keyed, Table: s.Summary},
		{Name: "partition", Table: s.Partition},
	}}}
}

// Files returns the tables, and a histogram of each plotted score.
func (s Scores) Files(plotted []community.Score, threads budget.Threads) []output.File {
	files := []output.File{s.Communities.File("communities.csv", threads), s.Summary.File("summary.csv", threads), s.Partition.File("partition.csv", threads)}
	for _, score := range plotted {
		figure := &plots.Figure{Panel: plots.Panel{
			X: plots.Axis{Label: chart.Label(string(score))}, Y: plots.Axis{Label: "communities"},
			Series: histograms(s.Communities.Numbers(string(score))),
		}}
		files = slices.Concat(files, chart.Files(string(score), figure, plots.Formats))
	}
	return files
}
