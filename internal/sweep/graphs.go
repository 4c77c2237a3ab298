package sweep

import (
	"fmt"
	"slices"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/metrics/community"
	"github.com/ergmsim/ergmsim/sample"
)

var summaryNames = []string{"edges", "triangles", "wedges", "centres", "local_sum"}

// Tally is further fields to keep of each graph.
type Tally struct {
	Fields []batch.Field
	Add    func(point int, counts metrics.Counts, energies []float64, item *batch.Item)
}

// Graphs is the values of one point's graphs.
type Graphs struct {
	batch.Values
	Count int
	nodes int64

	edges, triangles, wedges, centres, localSum batch.Column
}

// Summary returns the figures of graph g.
func (gs *Graphs) Summary(g int) metrics.Summary {
	return metrics.Summary{
		Nodes: gs.nodes, Edges: int64(gs.edges.At(g)), Triangles: int64(gs.triangles.At(g)), Wedges: int64(gs.wedges.At(g)),
		Centres: int64(gs.centres.At(g)), LocalSum: gs.localSum.At(g),
	}
}

// Graphs picks a point's graphs from the values of all series.
func (s *Sweep) Graphs(values []batch.Values, point int) *Graphs {
	v := values[1+point]
	return &Graphs{v, s.config.Sampling.Graphs, s.Point(point).Nodes, v.Field("edges"), v.Field("triangles"), v.Field("wedges"), v.Field("centres"), v.Field("local_sum")}
}

// scoreNames lists the community figures of a graph.
func (s *Sweep) scoreNames() (names []string) {
	for _, score := range s.config.Sampling.Scores {
		names = append(names, string(score))
	}
	if names != nil {
		names = append([]string{"communities"}, names...)
	}
	return names
}

// ScoreField is the field of a figure of the communities that a version of Leiden's method finds.
func ScoreField(name string, resolution float64, version int) batch.Field {
	return batch.Field{Name: name, Of: fmt.Sprint("resolution=", resolution), Method: "communities", Version: version, Width: 1}
}

func (s *Sweep) graphFields() []batch.Field {
	fields := batch.Scalars(1, summaryNames...)
	for _, name := range s.scoreNames() {
		fields = append(fields, ScoreField(name, s.config.Sampling.Resolution, community.LeidenVersion))
	}
	return append(fields, s.tally.Fields...)
}

func (s *Sweep) graphSeries(point int, fields []batch.Field) batch.Series {
	nodes, edges := float64(s.ensembles[point].Nodes()), s.ensembles[point].TypicalEdges()
	series := batch.Series{
		Name: s.Point(point).SeriesName(Plain), Items: s.config.Sampling.Graphs, Fields: fields,
		Seconds: 2e-6 + 1e-7*nodes + 4e-8*edges, Bytes: graph.Bytes(nodes, edges),
	}
	if s.config.Sampling.Scores != nil {
		series.Seconds, series.Bytes = 20*series.Seconds, 4*series.Bytes
	}
	return series
}

// sampler draws and measures graphs.
type sampler struct {
	drawer  sample.Drawer
	counter metrics.Counter
}

func (w *sampler) compute(s *Sweep, point int, seed uint64, item *batch.Item) error {
	g := w.drawer.Draw(s.ensembles[point], seed, item.Threads)
	if item.Wants(summaryNames...) || slices.ContainsFunc(s.tally.Fields, func(f batch.Field) bool { return item.Wants(f.Name) }) {
		counts := w.counter.Count(g, item.Threads)
		sum := counts.Summary()
		item.Set("edges", float64(sum.Edges))
		item.Set("triangles", float64(sum.Triangles))
		item.Set("wedges", float64(sum.Wedges))
		item.Set("centres", float64(sum.Centres))
		item.Set("local_sum", sum.LocalSum)
		if s.tally.Add != nil {
			s.tally.Add(point, counts, w.drawer.Energies(), item)
		}
	}
	options := s.config.Sampling
	scores := slices.DeleteFunc(slices.Clone(options.Scores), func(score community.Score) bool { return !item.Wants(string(score)) })
	if len(scores) == 0 && !item.Wants("communities") {
		return nil
	}
	communities, err := community.Leiden(g, community.LeidenOptions{Resolution: options.Resolution, Seed: seed, Threads: item.Threads})
	if err != nil {
		return err
	}
	result, err := community.Evaluate(g, communities, community.Options{Scores: scores, Threads: item.Threads})
	if err != nil {
		return err
	}
	item.Set("communities", float64(len(communities)))
	for _, score := range scores {
		if score.OfPartition() {
			item.Set(string(score), result.Partition[score])
		} else {
			item.Set(string(score), community.Summarize(result.Community[score]).Mean)
		}
	}
	return nil
}
