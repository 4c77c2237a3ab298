package graphio

import (
	"fmt"
	"strconv"

	"github.com/ergmsim/ergmsim/graph"
)

// Labels names the nodes of a graph. The zero value names them "0", "1", ….
type Labels struct {
	first   uint64   // node v is first+v, unless one of the lists holds the labels
	numbers []uint64 // where every label is a whole number
	texts   texts
}

// NewLabels returns the labels that give node v the name names[v].
func NewLabels(names []string) Labels {
	var all texts
	for _, name := range names {
		all.add([]byte(name))
	}
	return compact(all)
}

// compact returns the labels with the given names, as numbers if all are.
func compact(names texts) Labels {
	var l Labels
	for i := range names.count() {
		n, ok := plainNumber(names.at(i))
		if !ok {
			return Labels{texts: names}
		}
		l.numbers = append(l.numbers, n)
	}
	return l
}

// check refuses labels that a file of so many nodes could not give back.
func (l *Labels) check(nodes int) error {
	if listed := max(l.texts.count(), len(l.numbers)); listed > 0 && listed < nodes {
		return fmt.Errorf("there are %d labels for %d nodes", listed, nodes)
	}
	for i := range l.texts.count() {
		if err := checkLabel(l.texts.at(i)); err != nil {
			return err
		}
	}
	return nil
}

// Label returns the name of node v.
func (l Labels) Label(v graph.Node) string { return string(l.Append(make([]byte, 0, 32), v)) }

// Append adds the name of node v to dst.
func (l Labels) Append(dst []byte, v graph.Node) []byte {
	if l.isText() {
		return append(dst, l.texts.at(int(v))...)
	}
	return strconv.AppendUint(dst, l.number(v), 10)
}

// Permuted returns the labels in which node i has the name of node order[i].
func (l Labels) Permuted(order []graph.Node) Labels {
	var p Labels
	if l.isText() {
		for _, v := range order {
			p.texts.add(l.texts.at(int(v)))
		}
		return p
	}
	p.numbers = make([]uint64, len(order))
	for i, v := range order {
		p.numbers[i] = l.number(v)
	}
	return p
}

func (l *Labels) isText() bool { return l.texts.count() > 0 }

func (l *Labels) number(v graph.Node) uint64 {
	if l.numbers != nil {
		return l.numbers[v]
	}
	return l.first + uint64(v)
}

// texts is a list of strings that holds no pointer for each.
type texts struct {
	bytes  []byte
	bounds []int // string i is bytes[bounds[i]:bounds[i+1]]
}

func (t *texts) count() int { return max(len(t.bounds)-1, 0) }

func (t *texts) at(i int) []byte { return t.bytes[t.bounds[i]:t.bounds[i+1]] }

func (t *texts) add(s []byte) {
	if len(t.bounds) == 0 {
		t.bounds = append(t.bounds, 0)
	}
	if need := len(t.bytes) + len(s); need > cap(t.bytes) { // doubling leaves less garbage than append does
		t.bytes = append(make([]byte, 0, 2*need), t.bytes...)
	}
	t.bytes = append(t.bytes, s...)
	t.bounds = append(t.bounds, len(t.bytes))
}

// peakBytes returns the address space that t may have used up once it next grows.
func (t *texts) peakBytes() int { return 4 * cap(t.bytes) }

func (t *texts) reset() { t.bytes, t.bounds = t.bytes[:0], t.bounds[:0] }

func (t *texts) dropLast() {
	t.bounds = t.bounds[:len(t.bounds)-1]
	t.bytes = t.bytes[:t.bounds[len(t.bounds)-1]]
}
