package report

import (
	"fmt"
	"slices"
	"time"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/fit"
	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/metrics/community"
	"github.com/ergmsim/ergmsim/plots"
)

const modularity = string(community.NewmanGirvanModularity)

// Scores is what the command score finds.
type Scores struct {
	communities, summary, partition table.Table

	Comparison *community.Comparison // with other communities, if asked for
	Modularity *fit.Test             // against the swaps, if asked for
	Given      *fit.CommunityTests   // likewise, unless the communities were found in the graph
}

// NewScores lays out the scores of the named communities, in the order given.
func NewScores(names []string, scores []community.Score, result community.Result, threads budget.Threads) *Scores {
	s := &Scores{
		communities: table.Table{Rows: len(names), Columns: []table.Column{table.Texts("community", func(i int) string { return names[i] })}},
		partition:   table.Record(),
	}
	var summarized []community.Score
	for _, score := range scores {
		if values := result.Community[score]; score.OfCommunity() {
			summarized = append(summarized, score)
			s.communities = beside(s.communities, table.Floats(string(score), func(i int) float64 { return values[i] }).Rounded(4))
		}
		if score.OfPartition() {
			s.partition = beside(s.partition, table.Float(string(score), result.Partition[score]))
		}
	}
	spreads := make([]metrics.Spread, len(summarized))
	threads.Each(len(spreads), func(_, i int) { spreads[i] = metrics.Summarize(result.Community[summarized[i]]) })
	s.summary = table.Table{Rows: len(spreads), Columns: []table.Column{
		table.Texts("score", func(i int) string { return string(summarized[i]) }),
		table.Floats("min", func(i int) float64 { return spreads[i].Min }).Rounded(4),
		table.Floats("max", func(i int) float64 { return spreads[i].Max }).Rounded(4),
		table.Floats("mean", func(i int) float64 { return spreads[i].Mean }).Rounded(4),
		table.Floats("std", func(i int) float64 { return spreads[i].Std }).Rounded(4),
		table.Ints("defined", func(i int) int64 { return int64(spreads[i].Defined) }),
	}}
	return s
}

// DistanceWarning returns a note on how long avg_distance will take, if that is long.
func DistanceWarning(wait time.Duration) []string {
	amount, unit := wait.Seconds(), "seconds"
	switch {
	case wait < 10*time.Second:
		return nil
	case wait >= 2*time.Hour:
		amount, unit = wait.Hours(), "hours"
	case wait >= 2*time.Minute:
		amount, unit = wait.Minutes(), "minutes"
	}
	return []string{fmt.Sprintf("avg_distance will take about %.0f %s; --without avg_distance leaves it out", amount, unit)}
}

func (s *Scores) comparison() table.Table {
	c := s.Comparison
	return table.Record(table.Float("nmi", c.NMI), table.Float("ami", c.AMI), table.Float("ari", c.ARI), table.Int("nodes", int64(c.Nodes)))
}

// whole is the one row about the partition: its scores, its comparison and its test.
func (s *Scores) whole() table.Table {
	t := s.partition
	if s.Comparison != nil {
		t = beside(t, s.comparison().Pick("nmi", "ami", "ari").Columns...)
		t = beside(t, table.Int("compared_nodes", int64(s.Comparison.Nodes)))
	}
	if s.Modularity != nil {
		t = beside(t, prefixed(modularity+"_", testTable(*s.Modularity).Pick(testInRow...).Columns...)...)
	}
	return t
}

// tests has a row for each given community.
func (s *Scores) tests() table.Table {
	t := s.communities.Pick("community")
	add := func(score community.Score, members []fit.Member) {
		t = beside(t, table.Floats(string(score), func(i int) float64 { return members[i].Observed }).Rounded(3))
		t = beside(t, prefixed(string(score)+"_", memberTable(members).Pick("mean", "std", "z", "verdict").Columns...)...)
	}
	add(community.EdgesInside, s.Given.EdgesInside)
	add(community.Conductance, s.Given.Conductance)
	return beside(t, memberTable(s.Given.EdgesInside).Pick("p_two_sided", "p_corrected").Columns...)
}

// flat is the table that stands for all in CSV.
func (s *Scores) flat() table.Table {
	t := s.communities
	if s.Given != nil {
		t = beside(t, slices.DeleteFunc(s.tests().Columns, func(c table.Column) bool { return slices.Contains(t.Names(), c.Name) })...)
	} else if len(t.Columns) == 1 {
		t = s.whole()
	}
	return t
}

// mainScores are those that a terminal shows of each community, if all would not fit.
var mainScores = []community.Score{community.Size, community.EdgesInside, community.InternalEdgeDensity, community.Conductance, community.AvgTransitivity, community.Purity}

// Views returns the result, after the given columns. The folder is where Files are, if anywhere.
func (s *Scores) Views(folder string, lead ...table.Column) (v Views) {
	rest := func(file string) string {
		if folder == "" {
			return "-o DIR or --format csv gives all"
		}
		return file + " in " + folder + " has all"
	}
	list := table.Section{Name: "communities", Shape: table.List, Table: s.communities, Shown: 15, Rest: rest("communities.csv")}
	summary, partition := table.Section{Name: "summary", Shape: table.Keyed, Table: s.summary}, table.Section{Name: "partition", Table: s.partition}
	v.Scripts = table.Report{Flat: s.flat(), Section: table.Section{Table: table.Record(lead...), Parts: []table.Section{list, summary, partition}}}
	v.People.Table, v.People.Parts = table.Record(append([]table.Column{table.Int("communities", int64(s.communities.Rows))}, lead...)...), []table.Section{partition}
	if s.Comparison != nil {
		section := table.Section{Name: "comparison", Table: s.comparison()}
		v.Scripts.Parts, v.People.Parts = append(v.Scripts.Parts, section), append(v.People.Parts, section)
	}
	if s.Modularity != nil {
		s.addTests(&v, rest("null_communities.csv"))
	}
	if all := s.summary.Rows; all > len(mainScores) {
		list.Table = s.communities.Pick("community")
		for _, score := range mainScores {
			if column, ok := s.communities.Column(string(score)); ok {
				list.Table = beside(list.Table, column)
			}
		}
		list.Name = fmt.Sprintf("communities, by %d of the %d scores", len(list.Table.Columns)-1, all)
		list.Hidden = len(list.Table.Columns) == 1
		if s.communities.Rows <= list.Shown {
			list.Name += "; " + rest("communities.csv")
		}
	}
	list.Hidden = list.Hidden || s.summary.Rows == 0
	v.People.Parts = append(v.People.Parts, summary, list)
	return v
}

func (s *Scores) addTests(v *Views, rest string) {
	test := *s.Modularity
	null := table.Section{Name: "null", Table: table.Record(), Parts: []table.Section{{Name: modularity, Table: testTable(test)}}}
	shown := table.Section{Name: "edge swaps, searched in the same way", Shape: table.List, Table: beside(table.Record(table.Word("score", modularity)), testTable(test).Pick(testBrief...).Columns...)}
	sentence, enough := against(len(test.Values))
	if v.People.Lead = []string{sentence}; test.Verdict != fit.NoVerdict {
		of := "the same search finds"
		if s.Given != nil {
			of = "the same groups have"
		}
		v.People.Lead = append(v.People.Lead, fmt.Sprintf("  %s: the modularity is %s, where %s %s ± %s.",
			test.Verdict, table.Round(test.Observed, 4), of, table.Round(test.Mean, 4), table.Round(test.StdDev, 2)))
	} else if enough {
		v.People.Lead = append(v.People.Lead, "  undefined: the modularity")
	}
	if s.Given == nil {
		v.Scripts.Parts, v.People.Parts = append(v.Scripts.Parts, null), append(v.People.Parts, shown)
		return
	}
	if enough {
		v.People.Lead = append(v.People.Lead, familySentence(s.Given.EdgesInside, "community", "edges inside"))
	}
	v.People.Lead = append(v.People.Lead, "This is no test of communities that were found in this graph: test those with --detect --graphs.")
	tests := s.tests()
	null.Parts, shown.Name = append(null.Parts, table.Section{Name: "communities", Shape: table.List, Table: tests}), "edge swaps"
	brief := tests.Pick("community", "edges_inside", "edges_inside_mean", "conductance", "conductance_mean", "p_corrected", "edges_inside_verdict")
	for i, name := range []string{"community", "edges_inside", "by chance", "conductance", "by chance", "p_corrected", "edges_inside is"} {
		brief.Columns[i].Name = name
	}
	each := table.Section{Name: "communities against the swaps", Shape: table.List, Table: brief, Shown: 15, Rest: rest}
	v.Scripts.Parts, v.People.Parts = append(v.Scripts.Parts, null), append(v.People.Parts, shown, each)
}

// ScoreFiles returns the tables of the scores alone, and a histogram of each plotted one.
func (s *Scores) ScoreFiles(plotted []community.Score, threads budget.Threads) []output.File {
	files := []output.File{s.communities.File("communities.csv", threads), s.summary.File("summary.csv", threads)}
	for _, score := range plotted {
		figure := distribution(s.communities.Numbers(string(score)), chart.Label(string(score)), "communities")
		files = append(files, chart.Files(string(score), figure, plots.Formats)...)
	}
	return files
}

// ScoreSampledNames lists the files that a test against the swaps may add to TestFiles.
var ScoreSampledNames = append(chart.FileNames("null_"+modularity, plots.Formats), "null_"+modularity+".csv", "null_communities.csv")

// TestFiles returns the partition's table, and what the swaps showed.
func (s *Scores) TestFiles(threads budget.Threads) []output.File {
	files := []output.File{s.whole().File("partition.csv", threads)}
	if test := s.Modularity; test != nil {
		figure := nullFigure("modularity Q", test.Observed)
		addHistogram(figure, "edge swaps", test.Values)
		draws := table.Table{Rows: len(test.Values), Columns: []table.Column{table.Floats(modularity, func(i int) float64 { return test.Values[i] })}}
		files = append(append(files, draws.File("null_"+modularity+".csv", threads)), chart.Files("null_"+modularity, figure, plots.Formats)...)
	}
	if s.Given != nil {
		files = append(files, s.tests().File("null_communities.csv", threads))
	}
	return files
}
