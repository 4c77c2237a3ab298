package observable

import (
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/sample"
)

// Term is a number of a graph that adds up over graphs. One of In, At and OfSize is set.
type Term struct {
	Name    string
	Version int // raise it when the term's value changes, so that saved runs do not mix the two

	In        func(g *Graph) float64
	At        func(g *Graph, at Place) float64
	OfSize    func(nodes float64) float64 // the number of nodes fixes it, so it is never saved
	OfDegrees bool                        // the degrees fix it

	// OfNode, if set, is one node's part of it, by which ego graphs show it.
	OfNode func(node sample.Ego) float64
	// faint tells that the nodes of highest energy may carry all of it, and ego graphs never draw the highest 1e-16.
	faint func(model.Model) bool
	// Weighted tells that weighted graphs show it too, up to a factor that their ratios cancel.
	Weighted bool
}

// Total returns the term in one graph.
func (t *Term) Total(g *Graph, at Place) float64 {
	switch {
	case t.OfSize != nil:
		return t.OfSize(float64(g.Nodes()))
	case t.At != nil:
		return t.At(g, at)
	}
	return t.In(g)
}

// The terms that several quantities share.
var (
	graphs = &Term{Name: "graphs", OfSize: func(float64) float64 { return 1 }}
	pairs  = &Term{Name: "pairs", OfSize: func(n float64) float64 { return n * (n - 1) / 2 }, Weighted: true}
	nodes  = &Term{Name: "nodes", OfSize: func(n float64) float64 { return n }, OfNode: sample.Ego.Node}
	edges  = &Term{
		Name: "edges", In: func(g *Graph) float64 { return float64(g.Edges()) }, OfDegrees: true,
		OfNode: func(node sample.Ego) float64 { return node.Degree / 2 }, Weighted: true,
	}
	wedges = &Term{
		Name: "wedges", In: func(g *Graph) float64 { return float64(g.Summary().Wedges) }, OfDegrees: true,
		OfNode: sample.Ego.Wedges, Weighted: true,
	}
	triangles = &Term{
		Name: "triangles", In: func(g *Graph) float64 { return float64(g.Summary().Triangles) },
		OfNode: func(node sample.Ego) float64 { return node.Triangles / 3 }, Weighted: true,
	}
)

func always(model.Model) bool { return true }
