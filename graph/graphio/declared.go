package graphio

import (
	"bytes"
	"fmt"
	"html"
	"slices"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
)

// nodeTexts holds a text for some nodes, set in any order.
type nodeTexts struct {
	texts texts
	place []uint32 // of each node's text, plus one
}

func (t *nodeTexts) set(v graph.Node, text []byte) {
	if lacking := int(v) + 1 - len(t.place); lacking > 0 {
		t.place = append(t.place, make([]uint32, lacking)...)
	}
	t.texts.add(text)
	t.place[v] = uint32(t.texts.count())
}

// at returns the text of v, which is empty if it has none.
func (t *nodeTexts) at(v graph.Node) []byte {
	if int(v) >= len(t.place) || t.place[v] == 0 {
		return nil
	}
	return t.texts.at(int(t.place[v]) - 1)
}

func (t *nodeTexts) bytes() int { return t.texts.peakBytes() }

// checkName is checkLabel for one more name, beside others that take the given bytes.
func checkName(name []byte, held int) error {
	if err := checkLabel(name); err != nil {
		return err
	}
	return budget.CheckMemory("keeping the nodes' names", float64(held))
}

// preferNames makes names the labels, if every node has one of its own, and keeps the former labels as an alias.
func (n *Network) preferNames(names *nodeTexts, nodes int, told *notes) {
	if names.texts.count() == 0 {
		return
	}
	var distinct index
	for v := range graph.Node(nodes) {
		if distinct.addNew(names.at(v)) != nil {
			told.add("the nodes go by their ids, since node %s has no name of its own", show(n.Labels.Label(v)))
			return
		}
	}
	n.Labels, n.aliases = Labels{texts: distinct.labels}, append(n.aliases, n.Labels)
}

var entity = lazily(`&#?\w+;`)

// withoutEntities decodes references such as &amp; and &#233;.
func withoutEntities(text []byte) []byte {
	if bytes.IndexByte(text, '&') < 0 {
		return text
	}
	return entity().ReplaceAllFunc(text, func(reference []byte) []byte {
		// HTML gives these control characters the meanings of Windows-1252.
		var code rune
		if _, err := fmt.Sscanf(string(reference), "&#%d;", &code); err == nil && code >= 0x80 && code < 0xa0 {
			return []byte(string(code))
		}
		return []byte(html.UnescapeString(string(reference)))
	})
}

// attributes is what a GML or GraphML file says of its nodes.
type attributes struct {
	file, first string
	known       []string // the attributes' names
	values      map[string]*nodeTexts
}

func (a *attributes) want(o Options) {
	a.values = map[string]*nodeTexts{}
	for _, name := range append([]string{o.Attribute}, o.Attributes...) {
		if name != "" {
			a.values[name] = &nodeTexts{}
		}
	}
}

// meet records the name of a node attribute.
func (a *attributes) meet(name []byte) {
	if len(a.known) < 100 && !slices.ContainsFunc(a.known, func(known string) bool { return known == string(name) }) {
		a.known = append(a.known, string(name))
	}
}

// declaredGraph builds the graph of a file that declares nodes by id, in any
// order with the edges between those ids, as GML and GraphML do.
type declaredGraph struct {
	ids        index
	undeclared []int // for each id, the line of its first mention, or 0 once it is declared
	label      nodeTexts
	name       nodeTexts
	attributes attributes
	edges      edgeStore
	waiting    []mention // the ends of the latest edges, to be looked up together
	endTexts   []byte
	serial     serialIDs

	directed, weighted int64
}

// serialIDs describes the first nodes, as long as their ids count up as 0, 1, …
// or n1, n2, … do. Most files' ids do, and then need no look-up.
type serialIDs struct {
	prefix       string
	first, count uint64
}

func (s *serialIDs) extend(id []byte, v graph.Node) {
	if v == 0 {
		s.prefix = string(bytes.TrimRight(id, "0123456789"))
		s.first, _ = plainNumber(id[len(s.prefix):])
	}
	if n, ok := s.number(id); ok && n == uint64(v) && n == s.count {
		s.count++
	}
}

func (s *serialIDs) number(id []byte) (uint64, bool) {
	if len(id) < len(s.prefix) || s.prefix != "" && string(id[:len(s.prefix)]) != s.prefix {
		return 0, false
	}
	n, ok := plainNumber(id[len(s.prefix):])
	return n - s.first, ok
}

func (s *serialIDs) find(id []byte) (graph.Node, bool) {
	n, ok := s.number(id)
	return graph.Node(n), ok && n < s.count
}

// node declares a node.
func (d *declaredGraph) node(id []byte, line int) (graph.Node, error) {
	if err := d.flush(); err != nil {
		return 0, err
	}
	d.mention(id, line)
	err := d.lookUp()
	v := d.waiting[0].id
	if d.waiting, d.endTexts = d.waiting[:0], d.endTexts[:0]; err != nil {
		return 0, err
	}
	if d.undeclared[v] == 0 {
		return 0, errorAt(line, "a second node has the id %s", show(id))
	}
	d.serial.extend(id, v)
	if d.undeclared[v] = 0; v%1024 == 0 || len(id) > 1024 {
		return v, onLine(line, checkPart(len(d.undeclared), d.edges.count, d.bytes()))
	}
	return v, nil
}

// describe keeps the value of a node's attribute, if it is a name or the wanted one.
func (d *declaredGraph) describe(v graph.Node, attribute string, value []byte, line int) error {
	if len(value) == 0 {
		return nil
	}
	for _, kept := range [...]struct {
		attribute string
		values    *nodeTexts
	}{{"label", &d.label}, {"name", &d.name}, {attribute, d.attributes.values[attribute]}} {
		if attribute == kept.attribute && kept.values != nil {
			if err := checkName(value, d.bytes()); err != nil {
				return onLine(line, err)
			}
			kept.values.set(v, value)
		}
	}
	return nil
}

// keeps tells whether describe has a use for an attribute.
func (d *declaredGraph) keeps(attribute string) bool {
	return attribute == "label" || attribute == "name" || d.attributes.values[attribute] != nil
}

func (d *declaredGraph) edge(source, target []byte, line int) error {
	if len(source) == 0 || len(target) == 0 {
		return errorAt(line, "an edge needs a source and a target")
	}
	if u, ok := d.serial.find(source); ok {
		if v, ok := d.serial.find(target); ok {
			d.edges.add(u, v)
			return onLine(line, d.edges.check(len(d.undeclared), 0))
		}
	}
	d.mention(source, line)
	d.mention(target, line)
	if len(d.waiting) < 1024 && len(d.endTexts) < maxLabel {
		return nil
	}
	return d.flush()
}

func (d *declaredGraph) mention(id []byte, line int) {
	d.endTexts = append(d.endTexts, id...)
	d.waiting = withMention(d.waiting, d.endTexts[len(d.endTexts)-len(id):], line)
}

func (d *declaredGraph) lookUp() error {
	return d.ids.addAll(d.waiting, 0, func(m *mention) { d.undeclared = append(d.undeclared, m.line) })
}

// flush turns the waiting ends into edges.
func (d *declaredGraph) flush() error {
	if len(d.waiting) == 0 {
		return nil
	}
	if err := d.lookUp(); err != nil {
		return err
	}
	for i := 0; i < len(d.waiting); i += 2 {
		d.edges.add(d.waiting[i].id, d.waiting[i+1].id)
	}
	line := d.waiting[0].line
	d.waiting, d.endTexts = d.waiting[:0], d.endTexts[:0]
	if err := budget.CheckMemory("keeping the nodes' ids", float64(d.bytes())); err != nil {
		return onLine(line, err)
	}
	return onLine(line, d.edges.check(len(d.undeclared), d.bytes()))
}

func (d *declaredGraph) bytes() int {
	return d.ids.bytes() + d.label.bytes() + d.name.bytes()
}

// network returns the graph, with its nodes named by their label or name
// attribute. Where idsAreLabels, those names are only an alias.
func (d *declaredGraph) network(threads budget.Threads, idsAreLabels bool) (*Network, error) {
	if err := d.flush(); err != nil {
		return nil, err
	}
	for v, line := range d.undeclared {
		if line != 0 {
			return nil, errorAt(line, "an edge ends at %s, and no node has that id", show(d.ids.labels.at(v)))
		}
	}
	nodes := len(d.undeclared)
	if err := checkSize(uint64(nodes), uint64(d.edges.len()), d.bytes()/3); err != nil {
		return nil, err
	}
	n := &Network{Labels: Labels{texts: d.ids.labels}, attributes: d.attributes}
	d.ids = index{}
	var told notes
	names := &d.label
	if names.texts.count() < d.name.texts.count() {
		names = &d.name
	}
	if n.preferNames(names, nodes, &told); idsAreLabels {
		if told = nil; len(n.aliases) > 0 {
			n.Labels, n.aliases[0] = n.aliases[0], n.Labels
		}
	}
	told.count(directionsNote, d.directed, "edge")
	told.count(weightsNote, d.weighted, "edge")
	n.Notes = told
	n.build(nodes, threads, d.edges.batches(), 0)
	return n, nil
}
