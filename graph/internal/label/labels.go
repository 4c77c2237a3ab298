// Package label holds the names of nodes, numbers the nodes as their names are
// met in a file, and finds nodes by name.
package label

import (
	"fmt"
	"strconv"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// Names names the nodes of a graph. The zero value names them "0", "1", ….
type Names struct {
	First   uint64   // node v is first+v, unless one of the lists holds the labels
	Numbers []uint64 // where every label is a whole number
	Texts   List
}

// New returns the labels that give node v the name names[v].
func New(names []string) Names {
	var all List
	for _, name := range names {
		all.Add([]byte(name))
	}
	return Compact(all)
}

// Compact returns the labels with the given names, as numbers if all are.
func Compact(names List) Names {
	var l Names
	for i := range names.Count() {
		n, ok := text.PlainNumber(names.At(i))
		if !ok {
			return Names{Texts: names}
		}
		l.Numbers = append(l.Numbers, n)
	}
	return l
}

// Check refuses labels that a file of so many nodes could not give back.
func (l *Names) Check(nodes int) error {
	if listed := max(l.Texts.Count(), len(l.Numbers)); listed > 0 && listed < nodes {
		return fmt.Errorf("there are %d labels for %d nodes", listed, nodes)
	}
	for i := range l.Texts.Count() {
		if err := Check(l.Texts.At(i)); err != nil {
			return err
		}
	}
	return nil
}

// Label returns the name of node v.
func (l Names) Label(v graph.Node) string { return string(l.Append(make([]byte, 0, 32), v)) }

// Append adds the name of node v to dst.
func (l Names) Append(dst []byte, v graph.Node) []byte {
	if l.IsText() {
		return append(dst, l.Texts.At(int(v))...)
	}
	return strconv.AppendUint(dst, l.number(v), 10)
}

// Permuted returns the labels in which node i has the name of node order[i].
func (l Names) Permuted(order []graph.Node) Names {
	var p Names
	if l.IsText() {
		for _, v := range order {
			p.Texts.Add(l.Texts.At(int(v)))
		}
		return p
	}
	p.Numbers = make([]uint64, len(order))
	for i, v := range order {
		p.Numbers[i] = l.number(v)
	}
	return p
}

// IsText tells whether some label is no plain number.
func (l *Names) IsText() bool { return l.Texts.Count() > 0 }

func (l *Names) number(v graph.Node) uint64 {
	if l.Numbers != nil {
		return l.Numbers[v]
	}
	return l.First + uint64(v)
}

// List is a list of strings that holds no pointer for each.
type List struct {
	Bytes  []byte
	bounds []int // string i is bytes[bounds[i]:bounds[i+1]]
}

// Count returns the number of strings.
func (t *List) Count() int { return max(len(t.bounds)-1, 0) }

// At returns string i.
func (t *List) At(i int) []byte { return t.Bytes[t.bounds[i]:t.bounds[i+1]] }

// Add appends a copy of s.
func (t *List) Add(s []byte) {
	if len(t.bounds) == 0 {
		t.bounds = append(t.bounds, 0)
	}
	if need := len(t.Bytes) + len(s); need > cap(t.Bytes) { // doubling leaves less garbage than append does
		t.Bytes = append(make([]byte, 0, 2*need), t.Bytes...)
	}
	t.Bytes = append(t.Bytes, s...)
	t.bounds = append(text.Doubled(t.bounds), len(t.Bytes))
}

// PeakBytes returns the address space that t may have used up once it next grows.
func (t *List) PeakBytes() int { return 4*cap(t.Bytes) + 48*len(t.bounds) }

// Reset empties the list.
func (t *List) Reset() { t.Bytes, t.bounds = t.Bytes[:0], t.bounds[:0] }
