package label

import (
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

const (
	// SmallNumbers is the bound below which a label that is a plain number stands for itself until all edges are read.
	SmallNumbers = 100_000_000
	// Any other stands as its number in the index, with mentionBit set.
	mentionBit graph.Node = 1 << 31
)

// Batch holds the pairs of one chunk of a file, with their ends as Node returns them.
type Batch struct {
	Edges    []graph.Edge
	Light    []graph.Edge // pairs that are no edges, though their ends are nodes
	Lone     []graph.Edge // a node, and a small number that is none
	mentions []Mention
	verbatim bool
	room     []graph.Edge // what is left of the block that Edges lies in
	block    int
}

// Reset empties the batch, and makes room for so many edges. Large blocks spare page faults, and no edge is copied.
func (b *Batch) Reset(edges int) {
	if len(b.room) < edges {
		const largest = 1 << 20
		b.block = max(edges, min(4*b.block, largest))
		b.room = graph.Resize[graph.Edge](nil, b.block)
	}
	b.Edges, b.Light, b.Lone, b.mentions, b.verbatim = b.room[:0], nil, b.Lone[:0], b.mentions[:0], false
}

// Node returns what stands for the label in a cell.
func (b *Batch) Node(cell []byte, quoted bool, line int) graph.Node {
	if cell = Unguarded(cell); len(cell) <= 8 {
		if n, ok := text.PlainNumber(cell); ok {
			return graph.Node(n)
		}
	}
	b.verbatim = b.verbatim || quoted && !text.IsPlain(cell)
	b.mentions = WithMention(b.mentions, cell, line)
	return mentionBit | graph.Node(len(b.mentions)-1)
}

// resolve turns places in the mentions into numbers in the index.
func (b *Batch) resolve(edges []graph.Edge) {
	end := func(v graph.Node) graph.Node {
		if v&mentionBit == 0 {
			return v
		}
		return mentionBit | b.mentions[v&^mentionBit].ID
	}
	for i, e := range edges {
		edges[i] = graph.Edge{U: end(e.U), V: end(e.V)}
	}
}

// Take returns the edges, which the next Reset then leaves alone.
func (b *Batch) Take() []graph.Edge {
	b.room = b.room[min(len(b.Edges), len(b.room)):]
	return b.Edges
}
