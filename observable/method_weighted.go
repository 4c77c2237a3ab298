package observable

import (
	"fmt"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/sample"
)

// WeightedNodes bounds a weighted graph. What it estimates does not depend on N,
// and its cost grows as N³, so many small graphs beat one large.
const WeightedNodes = 128

// WeightedBatch is the number of weighted graphs that stand for one graph.
const WeightedBatch = 8

// Weighted draws small graphs whose rare nodes and links are made common, and weighs them down again.
var Weighted = WeightedBatches(WeightedBatch)

// WeightedName returns the Batch.Name of so many weighted graphs, which stand for a graph of the nodes.
func WeightedName(graphs int, nodes int64) string {
	return fmt.Sprintf("weighted batch=%dx%d", graphs, min(nodes, WeightedNodes))
}

// WeightedBatches is Weighted with so many graphs in a batch.
func WeightedBatches(graphs int) *Method {
	return &Method{
		Name: "weighted",
		Shows: func(o *Observable, at Place) bool {
			return Plain.Shows(o, at) && allTerms(o, func(t *Term) bool { return t.Weighted })
		},
		Prepare: func(m model.Model, nodes int64) (Source, error) {
			size := min(nodes, WeightedNodes)
			weighted, err := sample.WeightedFromModel(m, int(size))
			_, flat := m.Density.(model.Exponential)
			return weightedSource{weighted, graphs, Batch{
				Name: WeightedName(graphs, nodes), Nodes: size, Flat: flat,
				Seconds: float64(graphs) * (2e-6 + 1.5e-8*float64(size*size)),
			}}, err
		},
	}
}

type weightedSource struct {
	*sample.Weighted
	graphs int
	batch  Batch
}

func (s weightedSource) Describe() Batch { return s.batch }

func (s weightedSource) Fixed(t *Term) (float64, bool) {
	return fixedBySize(t, s.batch.Nodes, s.graphs)
}

func (s weightedSource) Draw(b *Bench, seed uint64, _ budget.Threads) (Sample, error) {
	b.nodes = b.nodes[:0]
	for number := range s.graphs {
		g := b.drawer.DrawWeighted(s.Weighted, sample.Derive(seed, uint64(number)))
		for v, node := range b.weigher.Count(g.Graph, g.NodeWeights, g.EdgeWeights) {
			b.nodes = append(b.nodes, sample.Ego{
				Energy: b.drawer.Energies()[v], Weight: g.NodeWeights[v], Degree: node.Links, Triangles: node.Triangles, OpenWedges: node.Wedges - node.Triangles,
			})
		}
	}
	return func(t *Term, at Place) float64 { return t.overNodes(b.nodes, at) }, nil
}

func (s weightedSource) Foresee(t *Theory, batches float64) (Foresight, error) {
	d := newDesign(t, s.batch.Nodes, batches*float64(s.graphs), s.Proposal())
	return func(o *Observable, at Place) Outlook { return o.foresee(d, at).ofBatch(s.graphs) }, nil
}
