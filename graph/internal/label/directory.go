package label

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// Directory finds a network's nodes by their labels, or by the other names that its file gave them.
type Directory struct {
	namings []*naming // find uses the first
}

// naming is one set of names for all nodes.
type naming struct {
	Names
	nodes  int
	sorted bool  // the labels are numbers in rising order
	index  Index // otherwise
}

// NewDirectory returns the directory of so many nodes, with their labels and then any other names.
func NewDirectory(nodes int, namings ...Names) *Directory {
	d := &Directory{}
	for _, labels := range namings {
		m := &naming{Names: labels, nodes: nodes, sorted: !labels.IsText() && slices.IsSorted(labels.Numbers)}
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
		return m.index.Find(label)
	}
	n, ok := text.PlainNumber(label)
	if m.Numbers == nil {
		return graph.Node(n - m.First), ok && n-m.First < uint64(m.nodes)
	}
	v, found := slices.BinarySearch(m.Numbers, n)
	return graph.Node(v), ok && found
}

// find returns the node with a label as it is written, or else as it is usually spelled.
func (m *naming) find(label []byte) (graph.Node, bool) {
	if v, ok := m.findExactly(label); ok {
		return v, true
	}
	return m.findExactly([]byte(Usual(string(label))))
}

// Find returns the node in a cell.
func (d *Directory) Find(cell []byte) (graph.Node, bool) { return d.namings[0].find(Unguarded(cell)) }

// Knows tells whether a cell is a node under any naming that is still open.
func (d *Directory) Knows(cell string) bool {
	return slices.ContainsFunc(d.namings, func(m *naming) bool {
		_, ok := m.find(Unguarded([]byte(cell)))
		return ok
	})
}

// Settle keeps the naming that knows most of some members, the labels if they do as well as any.
func (d *Directory) Settle(members []string, told *text.Notes) {
	best, most := 0, -1
	for i, m := range d.namings {
		known := 0
		for _, member := range members {
			if _, ok := m.find(Unguarded([]byte(member))); ok {
				known++
			}
		}
		if known > most {
			best, most = i, known
		}
	}
	if best > 0 {
		told.Add("matched the members by the graph file's other names for its nodes, such as %s for %s", text.Show(d.namings[best].Label(0)), text.Show(d.namings[0].Label(0)))
	}
	d.namings = d.namings[best : best+1]
}

// Unknown returns the error for a member that is no node. It tells whether numbering that
// starts elsewhere explains it, as it does if all of some members lie next to nodes.
func (d *Directory) Unknown(member []byte, some []string) (shifted bool, err error) {
	m := d.namings[0]
	if err := Check(member); err != nil {
		return false, err
	} else if m.nodes == 0 {
		return false, fmt.Errorf("%s is not a node: the graph has none", text.Show(member))
	}
	err = fmt.Errorf("%s is not a node of the graph, whose labels run from %s to %s", text.Show(member), text.Show(m.Label(0)), text.Show(m.Label(graph.Node(m.nodes-1))))
	for _, shift := range []struct {
		by       int64
		from, to int
	}{{1, 0, 1}, {-1, 1, 0}} {
		misses := func(cell string) bool {
			n, ok := text.WholeNumber(cell)
			return !ok || !d.Knows(strconv.FormatInt(int64(n)+shift.by, 10))
		}
		if d.Knows(strconv.Itoa(shift.to)) && !misses(string(member)) && !slices.ContainsFunc(some, misses) {
			return true, fmt.Errorf("%w; this file seems to number the nodes from %d, and the graph from %d: if so, shift every number here by %+d", err, shift.from, shift.to, shift.by)
		}
	}
	return false, err
}
