package graphio

import (
	"cmp"
	"io"
	"strings"
)

// gexfFile is a GEXF file as it is read.
type gexfFile struct {
	*xmlGraph
	ofNodes bool   // the open <attributes> are those of nodes
	weights string // the id of the edges' attribute "weight"
}

func readGEXF(d *draft, file io.Reader) error {
	g := &gexfFile{xmlGraph: newXMLGraph(d, file), weights: "weight"}
	g.numberIDs = true
	if err := g.read("gexf", g.takeTag); err != nil {
		return err
	}
	return g.finish(false)
}

func (g *gexfFile) takeTag() error {
	switch string(g.Tag) {
	case "edge":
		kind := g.Attribute("type")
		return g.startEdge(g.Attribute("source"), g.Attribute("target"), g.Attribute("weight"), string(kind) == "directed" || kind == nil && g.isDirected)
	case "node":
		v, err := g.startNode(g.Attribute("id"))
		return cmp.Or(err, g.describe(v, "label", g.Attribute("label"), g.TagLine()))
	case "attvalue":
		key := g.Attribute("for")
		if key == nil {
			key = g.Attribute("id")
		}
		if g.inEdge && string(key) == g.weights {
			g.weight = append(g.weight[:0], g.Attribute("value")...)
		} else if !g.inEdge && len(g.parents) > 0 {
			return g.describe(g.parents[len(g.parents)-1], g.nodeKeys[string(key)], g.Attribute("value"), g.TagLine())
		}
	case "attributes":
		g.ofNodes = string(g.Attribute("class")) == "node"
	case "attribute":
		id := string(g.Attribute("id"))
		name := cmp.Or(string(g.Attribute("title")), id)
		if g.key = ""; g.ofNodes {
			return g.declareKey(id, name)
		} else if strings.EqualFold(name, "weight") {
			g.weights = id
		}
	case "default":
		return g.takeDefault()
	case "graph":
		if string(g.Attribute("mode")) == "dynamic" {
			g.notes.Add("the graph is dynamic: took the nodes and edges of all times together")
		}
		g.attributes.meet([]byte("label"))
		return g.startGraph(string(g.Attribute("defaultedgetype")) == "directed")
	case "nodes", "edges", "attvalues", "gexf":
	default:
		return g.Skip()
	}
	return nil
}
