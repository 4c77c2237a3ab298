package label

import (
	"slices"
	"strconv"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// Numbering collects pairs of labels, and then numbers the nodes: whole
// numbers in rising order, and other labels in the order of their first mention.
type Numbering struct {
	Threads            budget.Threads
	Edges, Light, Lone [][]graph.Edge // as in a Batch; between nodes once Finish has run
	Promised           uint64         // the count of nodes that the file gives, or 0
	Verbatim           bool           // some label other than a plain number had quotes

	pairs  uint64
	index  Index
	census census
}

// Add takes over a batch, whose lines count from firstLine.
func (n *Numbering) Add(b *Batch, firstLine int) error {
	if err := n.index.AddAll(b.mentions, firstLine, n.census.meet); err != nil {
		return err
	}
	keep := func(all *[][]graph.Edge, edges []graph.Edge) {
		if len(b.mentions) > 0 {
			b.resolve(edges)
		}
		if n.pairs += uint64(len(edges)); len(edges) > 0 {
			*all = append(*all, edges)
		}
	}
	keep(&n.Edges, b.Take())
	keep(&n.Light, b.Light)
	keep(&n.Lone, slices.Clone(b.Lone))
	n.Verbatim = n.Verbatim || b.verbatim
	return text.OnLine(firstLine, CheckPart(n.index.Labels.Count(), n.pairs, n.index.Bytes()+256*len(n.census.unusual)))
}

// Recurs tells whether the label in a cell is in more than one pair.
func (n *Numbering) Recurs(cell string) bool {
	v := new(Batch).Node([]byte(cell), false, 0)
	if v&mentionBit != 0 {
		id, _ := n.index.Find(Unguarded([]byte(cell)))
		v |= id
	}
	found := 0
	for i, batch := range slices.Concat(n.Lone, n.Edges, n.Light) {
		for _, e := range batch {
			if e.U == v || e.V == v && i >= len(n.Lone) {
				if found++; found > 1 {
					return true
				}
			}
		}
	}
	return false
}

// HighestAfterFirst returns the highest small number in the edges after the first.
func (n *Numbering) HighestAfterFirst() uint64 {
	var highest int32 // mentionBit makes the others negative
	for i, batch := range n.Edges {
		for _, e := range batch[1-min(i, 1):] {
			highest = max(highest, int32(e.U), int32(e.V))
		}
	}
	return uint64(highest)
}

// NumberOn moves the second ends past the first ones, of which there are count, if that is not 0.
// All labels must be small numbers.
func (n *Numbering) NumberOn(count uint64) (offset graph.Node, ok bool) {
	batches := slices.Concat(n.Edges, n.Light)
	for _, batch := range batches {
		for _, e := range batch {
			offset = max(offset, e.U)
		}
	}
	if n.index.Labels.Count() > 0 || count > 0 && count < uint64(offset) || count >= SmallNumbers {
		return 0, false
	}
	offset = max(offset, graph.Node(count))
	n.Threads.Each(len(batches), func(_, b int) {
		for i := range batches[b] {
			batches[b][i].V += offset
		}
	})
	return offset, true
}

// Finish gives the pairs their final node numbers, and returns the labels
// and the count of the nodes. The spelling is "text", "numbers" or neither.
func (n *Numbering) Finish(spelling string, told *text.Notes) (labels Names, nodes int, err error) {
	small := n.smallSet()
	smalls := small.count()
	if err := CheckSize(uint64(smalls+n.index.Labels.Count()), n.pairs, n.index.Bytes()/3); err != nil {
		return labels, 0, err
	}
	if spelling != "text" {
		if err := n.refuseStrays(smalls, spelling); err != nil {
			return labels, 0, err
		}
	}
	final := make([]graph.Node, n.index.Labels.Count()) // the node of each label in the index
	if values, ok := n.asNumbers(smalls, spelling, told); ok {
		n.index = Index{}
		labels, nodes = n.orderNumbers(small, values, final, told)
	} else {
		var twins map[int]int
		if spelling != "text" {
			if twins, err = n.findTwins(small, told); err != nil {
				return labels, 0, err
			}
		}
		labels = n.orderTexts(small, twins, final)
		n.index, nodes = Index{}, labels.Texts.Count()
		NoteLookalikes(&labels.Texts, told)
	}
	n.renumber(small, final)
	return labels, nodes, nil
}

func (n *Numbering) renumber(small *numberSet, final []graph.Node) {
	first, isRun := small.run()
	if len(final) == 0 && isRun && first == 0 {
		return
	}
	batches := slices.Concat(n.Lone, n.Edges, n.Light)
	n.Threads.Each(len(batches), func(_, b int) {
		number := func(v graph.Node) graph.Node {
			if v&mentionBit != 0 {
				return final[v&^mentionBit]
			} else if isRun {
				return v - first
			}
			return small.rank(v)
		}
		batch := batches[b]
		if len(final) == 0 && !isRun && b >= len(n.Lone) {
			small.rankEnds(batch)
			return
		} else if b < len(n.Lone) {
			for i := range batch {
				batch[i].U = number(batch[i].U)
			}
			return
		}
		for i, e := range batch {
			batch[i] = graph.Edge{U: number(e.U), V: number(e.V)}
		}
	})
}

// orderNumbers puts the small numbers and the other values in rising order, and sets the node of each value.
func (n *Numbering) orderNumbers(small *numberSet, values []uint64, final []graph.Node, told *text.Notes) (labels Names, nodes int) {
	var large []uint64
	for _, value := range values {
		if value < SmallNumbers {
			small.add(graph.Node(value))
		} else {
			large = append(large, value)
		}
	}
	slices.Sort(large)
	if large = slices.Compact(large); len(large) == 0 {
		told.Count("added %s without edges, which the file counts", small.fillTo(n.Promised), "node")
	}
	smalls := small.rankAll()
	n.Threads.Spans(len(values), 4096, func(_, from, to int) {
		for i := from; i < to; i++ {
			if values[i] < SmallNumbers {
				final[i] = small.rank(graph.Node(values[i]))
			} else {
				place, _ := slices.BinarySearch(large, values[i])
				final[i] = graph.Node(smalls + place)
			}
		}
	})
	if first, isRun := small.run(); isRun && len(large) == 0 {
		return Names{First: uint64(first)}, smalls
	}
	return Names{Numbers: append(small.members(smalls+len(large)), large...)}, smalls + len(large)
}

// orderTexts puts the labels of the index after the small numbers, and sets the node of each.
func (n *Numbering) orderTexts(small *numberSet, twins map[int]int, final []graph.Node) Names {
	if small.rankAll() == 0 && len(twins) == 0 {
		for i := range final {
			final[i] = graph.Node(i)
		}
		return Names{Texts: n.index.Labels}
	}
	var all List
	for _, value := range small.members(0) {
		all.Add(strconv.AppendUint(nil, value, 10))
	}
	for i := range final {
		if _, isTwin := twins[i]; !isTwin {
			final[i] = graph.Node(all.Count())
			all.Add(n.index.Labels.At(i))
		}
	}
	for i, twin := range twins {
		final[i] = final[twin]
	}
	return Names{Texts: all}
}

// smallSet returns the small numbers that are nodes. Each thread gathers a set of its own.
func (n *Numbering) smallSet() *numberSet {
	threads, batches := budget.Threads(min(n.Threads.Count(), 8)), slices.Concat(n.Edges, n.Light)
	sets := make([]numberSet, threads)
	threads.Each(len(batches), func(worker, b int) { sets[worker].addEnds(batches[b]) })
	all := &sets[0]
	for _, other := range sets[1:] {
		all.grow(len(other.words))
		for i, w := range other.words {
			all.words[i] |= w
		}
	}
	for _, batch := range n.Lone {
		for _, e := range batch {
			all.add(e.U)
		}
	}
	return all
}

// SplitKinds gives each node that is both a first and a second end a twin, which takes its place as a second end.
// It follows Finish, and returns the labels and the count of all nodes.
func (n *Numbering) SplitKinds(labels Names, nodes int, told *text.Notes) (Names, int, error) {
	batches := slices.Concat(n.Edges, n.Light)
	const isFirst, isSecond = 1, 2
	kinds := make([]uint8, nodes)
	for _, batch := range batches {
		for _, e := range batch {
			kinds[e.U] |= isFirst
			kinds[e.V] |= isSecond
		}
	}
	if !slices.Contains(kinds, isFirst|isSecond) {
		return labels, nodes, nil
	}
	second := make([]graph.Node, nodes)
	var all Index
	for v := range graph.Node(nodes) {
		if err := all.AddNew(labels.Append(nil, v)); err != nil {
			return labels, 0, err
		}
	}
	for v := range graph.Node(nodes) {
		if second[v] = v; kinds[v] == isFirst|isSecond {
			second[v] = graph.Node(all.Labels.Count())
			if err := all.AddSecondKind(labels.Append(nil, v)); err != nil {
				return labels, 0, err
			}
		}
	}
	for _, batch := range batches {
		for i, e := range batch {
			batch[i].V = second[e.V]
		}
	}
	told.Count("kept the kinds apart: %s of the second kind got \""+secondKind+"\" after the label", int64(all.Labels.Count()-nodes), "node")
	return Names{Texts: all.Labels}, all.Labels.Count(), CheckSize(uint64(all.Labels.Count()), n.pairs, all.Bytes())
}

const secondKind = ":2"

// AddSecondKind is AddNew for a node of the second kind, whose label gets a suffix if it is taken.
func (x *Index) AddSecondKind(label []byte) error {
	if _, taken := x.Find(label); taken {
		label = append(slices.Clip(label), secondKind...)
	}
	return x.AddNew(label)
}
