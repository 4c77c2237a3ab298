package sweep

import (
	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/metrics/community"
	"github.com/ergmsim/ergmsim/sample"
)

// The values of a graph are its summary, then the number of communities and
// the scores if there are any, then those of the Tally.
const summaryWidth = 5

// Tally is further values to keep of each graph.
type Tally struct {
	Width int
	Add   func(point int, counts metrics.Counts, energies, values []float64)
}

// Graphs is the values of one point's graphs.
type Graphs struct {
	Count        int
	nodes        int64
	width, tally int
	values       []float64
}

// Summary returns the figures of graph g.
func (gs Graphs) Summary(g int) metrics.Summary {
	v := gs.values[g*gs.width:]
	return metrics.Summary{Nodes: gs.nodes, Edges: int64(v[0]), Triangles: int64(v[1]), Wedges: int64(v[2]), Centres: int64(v[3]), LocalSum: v[4]}
}

// score returns the figure of graph g that has place k in scoreNames.
func (gs Graphs) score(g, k int) float64 { return gs.values[g*gs.width+summaryWidth+k] }

// Tally returns the tallied values of graph g.
func (gs Graphs) Tally(g int) []float64 { return gs.values[(g+1)*gs.width-gs.tally : (g+1)*gs.width] }

// Graphs picks a point's graphs from the values of all series.
func (s *Sweep) Graphs(values [][]float64, point int) Graphs {
	return Graphs{s.config.Sampling.Graphs, s.Point(point).Nodes, s.graphWidth(), s.tally.Width, values[1+point]}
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

func (s *Sweep) graphWidth() int {
	scores := len(s.config.Sampling.Scores)
	return summaryWidth + scores + min(scores, 1) + s.tally.Width
}

func (s *Sweep) graphSeries(e *sample.Ensemble) batch.Series {
	nodes, edges := float64(e.Nodes()), e.TypicalEdges()
	series := batch.Series{
		Items: s.config.Sampling.Graphs, Width: s.graphWidth(),
		Seconds: 2e-6 + 1e-7*nodes + 4e-8*edges, Bytes: graph.Bytes(nodes, edges),
	}
	if s.config.Sampling.Scores != nil {
		series.Seconds, series.Bytes = 20*series.Seconds, 4*series.Bytes
	}
	return series
}

// graphSeed is the seed with which the command "sample" draws the same graph.
func graphSeed(seed uint64, point, number int) uint64 {
	return sample.Derive(seed, uint64(point), uint64(number))
}

// sampler draws and measures graphs.
type sampler struct {
	drawer  sample.Drawer
	counter metrics.Counter
}

func (w *sampler) compute(s *Sweep, point int, seed uint64, values []float64, threads budget.Threads) error {
	g := w.drawer.Draw(s.ensembles[point], seed, threads)
	counts := w.counter.Count(g, threads)
	if s.tally.Add != nil {
		s.tally.Add(point, counts, w.drawer.Energies(), values[len(values)-s.tally.Width:])
	}
	sum := counts.Summary()
	values = append(values[:0], float64(sum.Edges), float64(sum.Triangles), float64(sum.Wedges), float64(sum.Centres), sum.LocalSum)
	options := s.config.Sampling
	if options.Scores == nil {
		return nil
	}
	communities, err := community.Leiden(g, community.LeidenOptions{Resolution: options.Resolution, Seed: seed, Threads: threads})
	if err != nil {
		return err
	}
	result, err := community.Evaluate(g, communities, community.Options{Scores: options.Scores, Threads: threads})
	if err != nil {
		return err
	}
	values = append(values, float64(len(communities)))
	for _, score := range options.Scores {
		if score.OfPartition() {
			values = append(values, result.Partition[score])
		} else {
			values = append(values, community.Summarize(result.Community[score]).Mean)
		}
	}
	return nil
}
