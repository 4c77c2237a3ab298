package graphio

import (
	"io"
	"slices"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// maxKeys is the most node attributes that an XML file may declare.
const maxKeys = 100_000

// xmlGraph is what the readers of GraphML and GEXF share.
type xmlGraph struct {
	*text.XML
	*declaredGraph
	nodeKeys   map[string]string // from an attribute's id to its name
	key        string            // the name of the node attribute whose declaration is open
	defaults   map[string][]byte // of the wanted attributes
	graphs     int
	isDirected bool
	parents    []graph.Node // the open <node> elements

	// The open <edge>.
	inEdge, edgeIsDirected bool
	source, target, weight []byte
	edgeLine               int
}

func newXMLGraph(d *draft, file io.Reader) *xmlGraph {
	return &xmlGraph{XML: &text.XML{Window: text.NewWindow(file)}, declaredGraph: newDeclaredGraph(d), nodeKeys: map[string]string{}, defaults: map[string][]byte{}}
}

// read calls take for each start tag.
func (g *xmlGraph) read(root string, take func() error) error {
	err := g.Walk(root, func() error {
		switch {
		case !g.IsEnd:
			return take()
		case string(g.Tag) == "node":
			g.parents = g.parents[:len(g.parents)-1]
		case string(g.Tag) == "edge":
			return g.endEdge()
		}
		return nil
	})
	if err == nil && g.graphs == 0 {
		err = text.Errorf(g.TagLine(), "the file holds no <graph>")
	}
	for name, value := range g.defaults {
		for v := graph.Node(0); int(v) < g.ids.Labels.Count() && err == nil; v++ {
			if len(g.attributes.values[name].at(v)) == 0 {
				err = g.attributes.set(v, name, value)
			}
		}
	}
	return err
}

func (g *xmlGraph) startGraph(directed bool) error {
	if len(g.parents) > 0 || g.inEdge {
		return nil // its nodes and edges join the outer graph
	}
	if g.graphs++; g.graphs > 1 {
		return text.Errorf(g.TagLine(), "a second graph starts here; save each in a file of its own")
	}
	g.isDirected = directed
	return nil
}

func (g *xmlGraph) startNode(id []byte) (graph.Node, error) {
	v, err := g.node(id, g.TagLine())
	if !g.IsEmpty {
		g.parents = append(g.parents, v)
	}
	return v, err
}

// startEdge takes an edge, or holds it until its end tag, before which its weight may come.
func (g *xmlGraph) startEdge(source, target, weight []byte, directed bool) error {
	if g.IsEmpty {
		return g.edge(source, target, weight, directed, g.TagLine())
	}
	err := g.endEdge() // of one whose nested graph holds this
	g.source, g.target, g.weight = append(g.source[:0], source...), append(g.target[:0], target...), append(g.weight[:0], weight...)
	g.inEdge, g.edgeIsDirected, g.edgeLine = true, directed, g.TagLine()
	return err
}

func (g *xmlGraph) endEdge() error {
	if !g.inEdge {
		return nil
	}
	g.inEdge = false
	return g.edge(g.source, g.target, g.weight, g.edgeIsDirected, g.edgeLine)
}

// declareKey takes the declaration of a node attribute.
func (g *xmlGraph) declareKey(id, name string) error {
	if len(g.nodeKeys) == maxKeys || len(id)+len(name) > 1024 {
		return text.Errorf(g.TagLine(), "this attribute is past the limit of %d, with names of 1 KiB", maxKeys)
	}
	g.nodeKeys[id], g.key = name, name
	g.attributes.meet([]byte(name))
	return nil
}

// takeDefault takes the <default> of the node attribute whose declaration is open.
func (g *xmlGraph) takeDefault() error {
	value, err := g.ReadContent(g.attributes.values[g.key] != nil)
	if len(value) > 0 {
		g.defaults[g.key] = slices.Clone(value)
	}
	return err
}
