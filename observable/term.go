package observable

// Term is a number of a graph that adds up over graphs.
type Term struct {
	Name      string
	In        func(g *Graph) float64
	OfDegrees bool // the degrees alone fix it
}

// The terms that several quantities share.
var (
	graphs    = &Term{Name: "graphs", OfDegrees: true, In: func(*Graph) float64 { return 1 }}
	nodes     = &Term{Name: "nodes", OfDegrees: true, In: func(g *Graph) float64 { return float64(g.Nodes()) }}
	edges     = &Term{Name: "edges", OfDegrees: true, In: func(g *Graph) float64 { return float64(g.Edges()) }}
	wedges    = &Term{Name: "wedges", OfDegrees: true, In: func(g *Graph) float64 { return float64(g.Summary().Wedges) }}
	triangles = &Term{Name: "triangles", In: func(g *Graph) float64 { return float64(g.Summary().Triangles) }}
)
