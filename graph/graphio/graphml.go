package graphio

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// graphMLFile is a GraphML file as it is read.
type graphMLFile struct {
	*xmlGraph
	weightKeys    []string // NetworkX declares one for each type of number
	weightDefault []byte
	weightRank    int
	inWeightKey   bool
	namespace     string
}

func readGraphML(d *draft, file io.Reader) error {
	g := &graphMLFile{xmlGraph: newXMLGraph(d, file)}
	if err := g.read("graphml", g.takeTag); err != nil {
		return err
	}
	// igraph and yEd make up the ids n0, n1, …, and keep the real names in an attribute.
	madeUp := g.serial == serialIDs{prefix: "n", count: uint64(g.ids.Labels.Count())}
	return g.finish(!madeUp)
}

func (g *graphMLFile) takeTag() error {
	switch string(g.Tag) {
	case "edge":
		directed := g.Attribute("directed")
		return g.startEdge(g.Attribute("source"), g.Attribute("target"), g.weightDefault, string(directed) == "true" || directed == nil && g.isDirected)
	case "node":
		if own := g.Attribute("xmlns"); own != nil && string(own) != g.namespace {
			return g.Skip()
		}
		v, err := g.startNode(g.Attribute("id"))
		if g.Attribute("yfiles.foldertype") != nil {
			g.boxes = append(g.boxes, v)
		}
		return err
	case "data":
		return g.takeData()
	case "key":
		return g.takeKey()
	case "default":
		if !g.inWeightKey {
			return g.takeDefault()
		}
		value, err := g.ReadContent(true)
		g.weightDefault = slices.Clone(value)
		return err
	case "graph":
		return g.startGraph(string(g.Attribute("edgedefault")) == "directed")
	case "graphml":
		g.namespace = string(g.Attribute("xmlns"))
		return nil
	case "hyperedge":
		return text.Errorf(g.TagLine(), "a hyperedge is not read; write it as edges")
	}
	return g.Skip() // such as a port, or an element of another namespace
}

func (g *graphMLFile) takeKey() error {
	id, scope := string(g.Attribute("id")), cmp.Or(string(g.Attribute("for")), "all")
	name := cmp.Or(string(g.Attribute("attr.name")), id)
	rank := weightRank([]byte(name))
	if g.inWeightKey = (scope == "edge" || scope == "all") && rank > 0 && rank >= g.weightRank; g.inWeightKey {
		if rank > g.weightRank {
			g.weightKeys, g.weightDefault, g.weightRank = nil, nil, rank
		}
		g.weightKeys = append(g.weightKeys[:min(len(g.weightKeys), 8)], id)
	}
	if g.key = ""; scope == "node" || scope == "all" {
		return g.declareKey(id, name)
	}
	return nil
}

func (g *graphMLFile) takeData() error {
	key := g.Attribute("key")
	if g.inEdge && slices.ContainsFunc(g.weightKeys, func(id string) bool { return id == string(key) }) {
		value, err := g.ReadContent(true)
		g.weight = append(g.weight[:0], value...)
		return err
	} else if g.inEdge || len(g.parents) == 0 {
		return g.Skip()
	}
	attribute, line := g.nodeKeys[string(key)], g.TagLine()
	value, err := g.ReadContent(g.attributes.values[attribute] != nil)
	return cmp.Or(err, g.describe(g.parents[len(g.parents)-1], attribute, value, line))
}

var xmlEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\t", "&#9;", "\n", "&#10;", "\r", "&#13;")

func writeGraphML(w *writer) {
	ids := spell(w.labels, xmlEscapes.Replace)
	w.text(`<?xml version="1.0" encoding="UTF-8"?>` + "\n" + `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">` + "\n" + `<graph edgedefault="undirected">` + "\n")
	for v := range graph.Node(w.nodes) {
		w.label(`<node id="`, ids, v, "\"/>\n")
	}
	w.edges(ids, edgeLine{before: `<edge source="`, between: `" target="`, after: "\"/>\n"})
	w.text("</graph>\n</graphml>\n")
}
