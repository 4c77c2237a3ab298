package graphio

import (
	"bytes"
	"slices"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/label"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// nodeTexts holds a text for some nodes, set in any order.
type nodeTexts struct {
	texts label.List
	place []uint32 // of each node's text, plus one
}

func (t *nodeTexts) set(v graph.Node, value []byte) {
	if lacking := int(v) + 1 - len(t.place); lacking > 0 {
		t.place = append(t.place, make([]uint32, lacking)...)
	}
	t.texts.Add(value)
	t.place[v] = uint32(t.texts.Count())
}

// at returns the text of v, which is empty if it has none.
func (t *nodeTexts) at(v graph.Node) []byte {
	if t == nil || int(v) >= len(t.place) || t.place[v] == 0 {
		return nil
	}
	return t.texts.At(int(t.place[v]) - 1)
}

// attributes is what a file says of its nodes.
type attributes struct {
	file, first string
	known       []string              // the names of the attributes
	values      map[string]*nodeTexts // of those that are wanted
	bytes       int
}

// want has the values of some attributes kept.
func (a *attributes) want(names ...string) {
	if a.values == nil {
		a.values = map[string]*nodeTexts{}
	}
	for _, name := range names {
		if name != "" && a.values[name] == nil {
			a.values[name] = &nodeTexts{}
		}
	}
}

// meet records the name of a node attribute.
func (a *attributes) meet(name []byte) {
	if len(a.known) < 100 && !slices.ContainsFunc(a.known, func(known string) bool { return known == string(name) }) {
		a.known = append(a.known, string(name[:min(len(name), 1024)]))
	}
}

// set keeps the value of a node's attribute, if it is wanted.
func (a *attributes) set(v graph.Node, name string, value []byte) error {
	values := a.values[name]
	if values == nil || len(value) == 0 {
		return nil
	}
	before := values.texts.PeakBytes() - 24 // its place
	values.set(v, value)
	a.bytes += values.texts.PeakBytes() - before
	return label.CheckOneMore(value, a.bytes)
}

// preferNames makes names the labels, if every node has one of its own, and keeps the former labels as an alias.
func (n *Network) preferNames(names *nodeTexts, told *text.Notes) {
	if names.texts.Count() == 0 {
		return
	}
	var distinct label.Index
	for v := range graph.Node(n.Graph.Nodes()) {
		if distinct.AddNew(names.at(v)) != nil {
			told.Add("the nodes go by their ids, since node %s has no name of its own", text.Show(n.Labels.Label(v)))
			return
		}
	}
	n.Labels, n.aliases = Labels{label.Names{Texts: distinct.Labels}}, append(n.aliases, n.Labels)
}

// isSplitBy tells whether an attribute has two values, and every edge joins one to the other.
func (n *Network) isSplitBy(values *nodeTexts) bool {
	if values.texts.Count() < n.Graph.Nodes() || n.Graph.Edges() == 0 {
		return false
	}
	kinds := map[string]bool{}
	for v, row := range n.Graph.Rows() {
		kind := values.at(v)
		if kinds[string(kind)] = true; len(kinds) > 2 || slices.ContainsFunc(row, func(u graph.Node) bool { return bytes.Equal(values.at(u), kind) }) {
			return false
		}
	}
	return true
}
