package graph

import (
	"math/bits"
	"slices"

	"github.com/ergmsim/ergmsim/budget"
)

// Edge is a pair of nodes, in either order.
type Edge struct{ U, V Node }

// Dropped counts the pairs that a simple graph cannot hold.
type Dropped struct {
	Loops   int64
	Repeats int64 // later listings of an edge, in either direction
}

// FromEdges builds the graph of the edges in all batches, whose ends must be
// below nodes. It takes O(nodes + edges) time and six bytes an edge.
//
// One pass deals the edges into bands of neighbouring rows. A band is then
// small enough to be radix-sorted in the cache.
func FromEdges(nodes int, threads budget.Threads, batches ...[]Edge) (*Graph, Dropped) {
	shares, listed := shareOut(batches, threads.Count())
	const bandEdges, mostBands = 8192, 1024
	shift := min(bits.Len(uint(nodes/min(listed/bandEdges+1, mostBands))), 16)
	all, bounds := dealIntoBands(shares, nodes>>shift+1, shift, threads)

	start := Zeros[int64](nil, nodes+1)
	kept := make([]int, len(bounds)-1)
	sorters := make([]bandSorter, threads.Count())
	threads.Each(len(kept), func(worker, b int) {
		lengths := start[1:][b<<shift : min((b+1)<<shift, nodes)]
		kept[b] = sorters[worker].sort(all.slice(bounds[b], bounds[b+1]), lengths)
	})
	edges := 0
	for b, count := range kept {
		if edges < bounds[b] {
			copy(all.earlier[edges:], all.earlier[bounds[b]:][:count])
		}
		edges += count
	}
	for v := range nodes {
		start[v+1] += start[v]
	}
	dropped := Dropped{Loops: int64(listed - len(all.earlier)), Repeats: int64(len(all.earlier) - edges)}
	return &Graph{Start: start, Links: all.earlier[:edges]}, dropped
}

// shareOut cuts the batches, in order, into at most parts shares of like size.
func shareOut(batches [][]Edge, parts int) (shares [][][]Edge, edges int) {
	for _, batch := range batches {
		edges += len(batch)
	}
	size, room := max(edges/parts+1, 1<<15), 0
	for _, batch := range batches {
		for len(batch) > 0 {
			if room == 0 {
				shares, room = append(shares, nil), size
			}
			take, last := min(room, len(batch)), len(shares)-1
			shares[last] = append(shares[last], batch[:take])
			batch, room = batch[take:], room-take
		}
	}
	return shares, edges
}

// band holds edges as their earlier node and the row of the later one within its band.
type band struct {
	earlier []Node
	row     []uint16
}

func newBand(edges int) band { return band{Resize[Node](nil, edges), Resize[uint16](nil, edges)} }

func (b band) slice(from, to int) band { return band{b.earlier[from:to], b.row[from:to]} }

// dealIntoBands groups all edges but loops by later node>>shift, keeping their order.
func dealIntoBands(shares [][][]Edge, bands, shift int, threads budget.Threads) (all band, bounds []int) {
	next := make([][]int, len(shares))
	threads.Each(len(shares), func(_, s int) {
		next[s] = make([]int, bands, bands+8) // the slack keeps threads off one cache line
		for _, batch := range shares[s] {
			countBands(batch, next[s], shift)
		}
	})
	bounds = make([]int, bands+1)
	for b := range bands {
		at := bounds[b]
		for _, share := range next {
			share[b], at = at, at+share[b]
		}
		bounds[b+1] = at
	}
	all = newBand(bounds[bands])
	threads.Each(len(shares), func(_, s int) {
		for _, batch := range shares[s] {
			all.deal(batch, next[s], shift)
		}
	})
	return all, bounds
}

// ends returns the ends of e in order, without a branch to mispredict.
func (e Edge) ends() (earlier, later Node) {
	swap := (e.U ^ e.V) & Node((int64(e.V)-int64(e.U))>>63)
	return e.U ^ swap, e.V ^ swap
}

func countBands(batch []Edge, count []int, shift int) {
	for _, e := range batch {
		if u, v := e.ends(); u != v {
			count[v>>(shift&31)]++
		}
	}
}

func (b band) deal(batch []Edge, next []int, shift int) {
	mask := Node(1)<<shift - 1
	for _, e := range batch {
		if u, v := e.ends(); u != v {
			at := &next[v>>(shift&31)]
			b.earlier[*at], b.row[*at] = u, uint16(v&mask)
			*at++
		}
	}
}

// bandSorter is the scratch space of one thread.
type bandSorter struct {
	spare band
	next  []int
}

// sort leaves the distinct edges of b in order at the front of b.earlier, sets
// the lengths of its rows, which start as zeros, and returns their sum.
func (s *bandSorter) sort(b band, lengths []int64) int {
	edges := len(b.earlier)
	if edges == 0 {
		return 0
	}
	sorted := b
	if !b.inOrder() {
		if len(s.spare.earlier) < edges {
			s.spare = newBand(edges + edges/4)
		}
		spare := s.spare.slice(0, edges)
		if !slices.IsSorted(b.earlier) {
			width := bits.Len32(slices.Max(b.earlier))
			passes := (width-1)/min(bits.Len(uint(edges))+2, 11) + 1
			digit := (width + passes - 1) / passes
			for pass := range passes {
				s.byDigit(sorted, spare, pass*digit, digit)
				sorted, spare = spare, sorted
			}
		}
		s.byRow(sorted, spare, len(lengths))
		sorted = spare
	}
	kept, last := 0, ^uint64(0)
	for i, u := range sorted.earlier {
		if key := sorted.key(i); key != last {
			b.earlier[kept], last = u, key
			kept++
			lengths[key>>32]++
		}
	}
	return kept
}

func (b band) key(i int) uint64 { return uint64(b.row[i])<<32 | uint64(b.earlier[i]) }

func (b band) inOrder() bool {
	for i := 1; i < len(b.earlier); i++ {
		if b.key(i) < b.key(i-1) {
			return false
		}
	}
	return true
}

// byDigit is a stable counting sort on width bits of the earlier node.
func (s *bandSorter) byDigit(from, to band, shift, width int) {
	next, mask := s.counters(1<<width), Node(1)<<width-1
	for _, u := range from.earlier {
		next[u>>(shift&31)&mask]++
	}
	countsToStarts(next)
	for i, u := range from.earlier {
		at := &next[u>>(shift&31)&mask]
		to.earlier[*at], to.row[*at] = u, from.row[i]
		*at++
	}
}

// byRow is a stable counting sort on the row.
func (s *bandSorter) byRow(from, to band, rows int) {
	next := s.counters(rows)
	for _, row := range from.row {
		next[row]++
	}
	countsToStarts(next)
	for i, row := range from.row {
		at := &next[row]
		to.earlier[*at], to.row[*at] = from.earlier[i], row
		*at++
	}
}

func (s *bandSorter) counters(n int) []int {
	s.next = Zeros(s.next, n)
	return s.next
}

func countsToStarts(counts []int) {
	sum := 0
	for i, count := range counts {
		counts[i], sum = sum, sum+count
	}
}
