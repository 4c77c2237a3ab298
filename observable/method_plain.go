package observable

import (
	"fmt"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/sample"
)

// Plain draws the graphs of the model themselves. None has a node of exactly a given energy.
var Plain = &Method{
	Name:  "plain",
	Shows: func(o *Observable, at Place) bool { return o.Terms != nil && (o.Along != Energy || at.From < at.To) },
	Prepare: func(m model.Model, nodes int64) (Source, error) {
		if nodes > graph.MaxNodes {
			return nil, fmt.Errorf("nodes = %d: a plain graph has at most %d", nodes, graph.MaxNodes)
		}
		ensemble, err := sample.FromModel(m, int(nodes))
		return plainSource{ensemble, m.Linking}, err
	},
}

type plainSource struct {
	*sample.Ensemble
	linking model.Linking
}

func (s plainSource) Draw(b *Bench, seed uint64, threads budget.Threads) (Sample, error) {
	g := b.Graph.Reset(b.drawer.Draw(s.Ensemble, seed, threads), threads)
	g.Energies, g.Linking = b.drawer.Energies(), s.linking
	return func(t *Term, at Place) float64 { return t.Total(g, at) }, nil
}

func (s plainSource) Fixed(t *Term) (float64, bool) {
	return fixedBySize(t, int64(s.Nodes()), 1)
}

func (s plainSource) Foresee(t *Theory, batches float64) (Foresight, error) {
	d := newDesign(t, int64(s.Nodes()), batches, nil)
	return func(o *Observable, at Place) Outlook { return o.foresee(d, at).ofBatch(1) }, nil
}

func (s plainSource) Describe() Batch {
	nodes, edges := float64(s.Nodes()), s.TypicalEdges()
	return Batch{Name: "plain", Nodes: int64(s.Nodes()), Seconds: 2e-6 + 1e-7*nodes + 4e-8*edges, Bytes: graph.Bytes(nodes, edges)}
}
