package graphio

import (
	"fmt"
	"slices"

	"github.com/ergmsim/ergmsim/graph"
)

// directory finds a network's nodes by their labels, or by the other names that its file gave them.
type directory struct {
	namings []*naming // find uses the first
}

// naming is one set of names for all nodes.
type naming struct {
	Labels
	nodes  int
	sorted bool  // the labels are numbers in rising order
	index  index // otherwise
}

func newDirectory(n *Network) *directory {
	d := &directory{}
	for _, labels := range append([]Labels{n.Labels}, n.aliases...) {
		m := &naming{Labels: labels, nodes: n.Graph.Nodes(), sorted: !labels.isText() && slices.IsSorted(labels.numbers)}
		var label []byte
		for v := 0; v < m.nodes && !m.sorted; v++ {
			label = labels.Append(label[:0], graph.Node(v))
			m.index.add(keyOf(label), label)
		}
		d.namings = append(d.namings, m)
	}
	return d
}

func (m *naming) findExactly(label []byte) (graph.Node, bool) {
	if !m.sorted {
		return m.index.find(label)
	}
	n, ok := plainNumber(label)
	if m.numbers == nil {
		return graph.Node(n - m.first), ok && n-m.first < uint64(m.nodes)
	}
	v, found := slices.BinarySearch(m.numbers, n)
	return graph.Node(v), ok && found
}

// find returns the node with a label as it is written, or else as it is usually spelled.
func (m *naming) find(label []byte) (graph.Node, bool) {
	if v, ok := m.findExactly(label); ok {
		return v, true
	}
	return m.findExactly([]byte(usualSpelling(string(label))))
}

func (d *directory) find(label []byte) (graph.Node, bool) { return d.namings[0].find(label) }

// knows tells whether a cell is a node under any naming that is still open.
func (d *directory) knows(cell string) bool {
	return slices.ContainsFunc(d.namings, func(m *naming) bool {
		_, ok := m.find(unguarded([]byte(cell)))
		return ok
	})
}

// settle keeps the naming that knows most of some members, the labels if they do as well as any.
func (d *directory) settle(members []string, told *notes) {
	best, most := 0, -1
	for i, m := range d.namings {
		known := 0
		for _, member := range members {
			if _, ok := m.find(unguarded([]byte(member))); ok {
				known++
			}
		}
		if known > most {
			best, most = i, known
		}
	}
	if best > 0 {
		told.add("matched the members by the graph file's other names for its nodes, such as %s for %s", show(d.namings[best].Label(0)), show(d.namings[0].Label(0)))
	}
	d.namings = d.namings[best : best+1]
}

// unknown returns the error for a member that is no node, ending with any advice.
func (d *directory) unknown(member []byte, advice string) error {
	if err := checkLabel(member); err != nil {
		return err
	}
	m := d.namings[0]
	if m.nodes == 0 {
		return fmt.Errorf("%s is not a node: the graph has none", show(member))
	}
	return fmt.Errorf("%s is not a node of the graph, whose labels run from %s to %s%s", show(member), show(m.Label(0)), show(m.Label(graph.Node(m.nodes-1))), advice)
}
