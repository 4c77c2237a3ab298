package graphio

import (
	"cmp"
	"io"
	"strings"

	"github.com/ergmsim/ergmsim/graph"
)

// graphMLFile is a GraphML file as it is read.
type graphMLFile struct {
	*xmlScanner
	declaredGraph
	nodeKeys   map[string]string // from a key's id to its attribute's name
	weightKey  string
	key        string            // the name of the node attribute whose <key> is open
	fallback   map[string][]byte // the default of the wanted attribute
	graphs     int
	isDirected bool
	parents    []graph.Node // the open <node> elements
	inEdge     bool
}

func readGraphML(text io.Reader, o Options) (*Network, error) {
	g := &graphMLFile{xmlScanner: &xmlScanner{window: newWindow(text)}, nodeKeys: map[string]string{}}
	g.attributes.want(o)
	g.fallback = map[string][]byte{}
	for first := true; ; first = false {
		more, err := g.next()
		if err == nil && first && (!more || string(g.tag) != "graphml") {
			err = errorAt(max(g.tagLine, 1), "GraphML starts with <graphml>, and this file does not; export the graph as GraphML, or give --input-format for another format")
		} else if err == nil && more {
			err = g.takeTag()
		}
		if err != nil {
			return nil, err
		} else if !more {
			break
		}
	}
	if g.graphs == 0 {
		return nil, errorAt(g.tagLine, "the file holds no <graph>")
	}
	for name, value := range g.fallback {
		for v := range graph.Node(g.ids.labels.count()) {
			if kept := g.attributes.values[name]; len(kept.at(v)) == 0 {
				kept.set(v, value)
			}
		}
	}
	// igraph and yEd make up the ids n0, n1, …, and keep the real names in an attribute.
	madeUp := g.serial == serialIDs{prefix: "n", count: uint64(g.ids.labels.count())}
	return g.network(o.Threads, !madeUp)
}

func (g *graphMLFile) takeTag() error {
	name, stillOpen := g.tag, !g.isEnd && !g.isEmpty
	switch string(name) {
	case "edge":
		if g.inEdge = stillOpen; g.isEnd {
			return nil
		}
		if directed := g.attribute("directed"); string(directed) == "true" || directed == nil && g.isDirected {
			g.directed++
		}
		return g.edge(g.attribute("source"), g.attribute("target"), g.tagLine)
	case "node":
		return g.takeNode()
	}
	if g.isEnd {
		return nil
	}
	switch string(name) {
	case "data":
		return g.takeData()
	case "key":
		return g.takeKey()
	case "default":
		wanted := g.attributes.values[g.key] != nil
		value, err := g.readContent(wanted)
		if wanted && len(value) > 0 && err == nil {
			g.fallback[g.key], err = append([]byte(nil), value...), onLine(g.tagLine, checkLabel(value))
		}
		return err
	case "graph":
		if len(g.parents) > 0 || g.inEdge {
			return nil // its nodes and edges join the outer graph
		}
		if g.graphs++; g.graphs > 1 {
			return errorAt(g.tagLine, "a second graph starts here; save each in a file of its own")
		}
		g.isDirected = string(g.attribute("edgedefault")) == "directed"
	case "hyperedge":
		return errorAt(g.tagLine, "a hyperedge is not read; write it as edges")
	}
	return nil
}

func (g *graphMLFile) takeNode() error {
	if g.isEnd {
		g.parents = g.parents[:len(g.parents)-1]
		return nil
	}
	id := g.attribute("id")
	if len(id) == 0 {
		return errorAt(g.tagLine, "a node needs an id")
	}
	v, err := g.node(id, g.tagLine)
	if !g.isEmpty {
		g.parents = append(g.parents, v)
	}
	return err
}

func (g *graphMLFile) takeKey() error {
	id, scope := string(g.attribute("id")), cmp.Or(string(g.attribute("for")), "all")
	name := cmp.Or(string(g.attribute("attr.name")), id)
	if len(g.nodeKeys) == maxKeys || len(id)+len(name) > 1024 {
		return errorAt(g.tagLine, "this key is past the limit of %d keys of 1 KiB", maxKeys)
	}
	if strings.EqualFold(name, "weight") && scope != "node" {
		g.weightKey = id
	}
	if g.key = ""; scope == "node" || scope == "all" {
		g.nodeKeys[id], g.key = name, name
		g.attributes.meet([]byte(name))
	}
	return nil
}

func (g *graphMLFile) takeData() error {
	key, line, attribute := g.attribute("key"), g.tagLine, ""
	if g.inEdge && string(key) == g.weightKey {
		g.weighted++
	} else if !g.inEdge && len(g.parents) > 0 {
		attribute = g.nodeKeys[string(key)]
	}
	value, err := g.readContent(g.keeps(attribute))
	if err != nil || len(value) == 0 {
		return err
	}
	return g.describe(g.parents[len(g.parents)-1], attribute, value, line)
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
