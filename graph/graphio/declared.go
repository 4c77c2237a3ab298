package graphio

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/label"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// noLine stands for the line in a format whose reader does not count them.
const noLine = -1

// declaredGraph builds the graph of a file that declares nodes by id, in any
// order with the edges between those ids, as GML, GraphML, GEXF and JSON do.
type declaredGraph struct {
	*draft
	ids        label.Index
	undeclared []int        // for each id, the line of its first mention, or 0 once it is declared
	boxes      []graph.Node // that only group others in a drawing
	edges      edgeStore
	waiting    []label.Mention // the ends of the latest edges, to be looked up together
	endTexts   []byte
	serial     serialIDs
	numberIDs  bool // 7.0 and 7 are one id
}

// kindAttributes are those by which NetworkX and igraph tell two kinds of node.
var kindAttributes = []string{"bipartite", "type"}

func newDeclaredGraph(d *draft) *declaredGraph {
	d.attributes.want(append(kindAttributes, "label", "name")...)
	return &declaredGraph{draft: d}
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
		s.first, _ = text.PlainNumber(id[len(s.prefix):])
	}
	if n, ok := s.number(id); ok && n == uint64(v) && n == s.count {
		s.count++
	}
}

func (s *serialIDs) number(id []byte) (uint64, bool) {
	if len(id) < len(s.prefix) || s.prefix != "" && string(id[:len(s.prefix)]) != s.prefix {
		return 0, false
	}
	n, ok := text.PlainNumber(id[len(s.prefix):])
	return n - s.first, ok
}

func (s *serialIDs) find(id []byte) (graph.Node, bool) {
	n, ok := s.number(id)
	return graph.Node(n), ok && n < s.count
}

// node declares a node.
func (d *declaredGraph) node(id []byte, line int) (graph.Node, error) {
	if len(id) == 0 {
		return 0, text.Errorf(line, "a node needs an id")
	} else if err := d.flush(); err != nil {
		return 0, err
	}
	d.mention(id, line)
	err := d.lookUp()
	v := d.waiting[0].ID
	if d.waiting, d.endTexts = d.waiting[:0], d.endTexts[:0]; err != nil {
		return 0, err
	}
	if d.undeclared[v] == 0 {
		return 0, text.Errorf(line, "a second node has the id %s", text.Show(id))
	}
	d.serial.extend(d.ids.Labels.At(int(v)), v)
	if d.undeclared[v] = 0; v%1024 == 0 || len(id) > 1024 {
		return v, text.OnLine(line, label.CheckPart(len(d.undeclared), d.edges.count, d.bytes()))
	}
	return v, nil
}

// describe keeps the value of a node's attribute, if it is wanted.
func (d *declaredGraph) describe(v graph.Node, attribute string, value []byte, line int) error {
	return text.OnLine(line, d.attributes.set(v, attribute, value))
}

// edge takes a listed pair, whose weight may be empty.
func (d *declaredGraph) edge(source, target, weight []byte, directed bool, line int) error {
	if len(source) == 0 || len(target) == 0 {
		return text.Errorf(line, "an edge needs a source and a target")
	}
	if keep, err := d.options.isEdge(weight, line, &d.Dropped); !keep {
		return err
	} else if directed {
		d.Dropped.Directions++
	}
	if u, ok := d.serial.find(source); ok {
		if v, ok := d.serial.find(target); ok {
			d.edges.add(u, v)
			return text.OnLine(line, d.edges.check(len(d.undeclared), 0))
		}
	}
	d.mention(source, line)
	d.mention(target, line)
	if len(d.waiting) < 1024 && len(d.endTexts) < label.MaxBytes {
		return nil
	}
	return d.flush()
}

func (d *declaredGraph) mention(id []byte, line int) {
	if d.numberIDs && text.IsDigit(id[0]) && !text.AllDigits(id) {
		if n, ok := text.WholeNumber(string(id)); ok {
			id = strconv.AppendUint(nil, n, 10)
		}
	}
	d.endTexts = append(d.endTexts, id...)
	d.waiting = label.WithMention(d.waiting, d.endTexts[len(d.endTexts)-len(id):], line)
}

func (d *declaredGraph) lookUp() error {
	return d.ids.AddAll(d.waiting, 0, func(m *label.Mention) { d.undeclared = append(d.undeclared, m.Line) })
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
		d.edges.add(d.waiting[i].ID, d.waiting[i+1].ID)
	}
	line := d.waiting[0].Line
	d.waiting, d.endTexts = d.waiting[:0], d.endTexts[:0]
	if err := budget.CheckMemory("keeping the nodes' ids", float64(d.bytes())); err != nil {
		return text.OnLine(line, err)
	}
	return text.OnLine(line, d.edges.check(len(d.undeclared), d.bytes()))
}

func (d *declaredGraph) bytes() int { return d.ids.Bytes() + 32*len(d.undeclared) + d.attributes.bytes }

// finish builds the graph, with its nodes named by their label or name
// attribute. Where idsAreLabels, those names are only an alias.
func (d *declaredGraph) finish(idsAreLabels bool) error {
	if err := d.flush(); err != nil {
		return err
	}
	for v, line := range d.undeclared {
		if line != 0 {
			return text.Errorf(line, "an edge ends at %s, and no node has that id", text.Show(d.ids.Labels.At(v)))
		}
	}
	nodes := len(d.undeclared)
	if err := label.CheckSize(uint64(nodes), uint64(d.edges.len()), d.bytes()/3); err != nil {
		return err
	}
	d.Labels, d.ids = Labels{label.Names{Texts: d.ids.Labels}}, label.Index{}
	d.build(nodes, d.edges.batches())
	d.dropBoxes()
	values := d.attributes.values
	names := values["label"]
	if names.texts.Count() < values["name"].texts.Count() {
		names = values["name"]
	}
	if !idsAreLabels {
		d.preferNames(names, &d.notes)
	} else if d.preferNames(names, new(text.Notes)); len(d.aliases) > 0 {
		d.Labels, d.aliases[0] = d.aliases[0], d.Labels
	}
	d.TwoMode = d.TwoMode || slices.ContainsFunc(kindAttributes, func(name string) bool { return d.isSplitBy(values[name]) })
	return nil
}

// dropBoxes leaves out the boxes that no edge ends at.
func (d *declaredGraph) dropBoxes() {
	if len(d.boxes) == 0 {
		return
	}
	degrees, kept := d.Graph.Degrees(nil), []graph.Node{}
	slices.Sort(d.boxes)
	for v, degree := range degrees {
		if _, isBox := slices.BinarySearch(d.boxes, graph.Node(v)); !isBox || degree > 0 {
			kept = append(kept, graph.Node(v))
		}
	}
	d.notes.Count("left out %s of yEd", int64(len(degrees)-len(kept)), "group")
	d.Network = *d.Restrict(kept)
}
