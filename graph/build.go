package graph

import (
	"math/bits"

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
// below nodes. It takes O(nodes + edges) time and at most six bytes an edge.
//
// One pass deals the edges into bands of neighbouring rows. A band is then
// small enough to be radix-sorted in the cache.
func FromEdges(nodes int, threads budget.Threads, batches ...[]Edge) (*Graph, Dropped) {
	shares, listed := shareOut(batches, threads.Count())
	const bandEdges, mostBands = 8192, 1024
	shift := min(bits.Len(uint(nodes/min(listed/bandEdges+1, mostBands))), 16)
	all, bounds := dealIntoBands(shares, nodes>>shift+1, band{width: uint(bits.Len(uint(max(nodes-1, 0)))), shift: uint(shift)}, threads)

	start := Zeros[int64](nil, nodes+1)
	kept := make([]int, len(bounds)-1)
	sorters := make([]bandSorter, threads.Count())
	threads.Each(len(kept), func(worker, b int) {
		ends, part := start[1:][b<<shift:min((b+1)<<shift, nodes)], all.slice(bounds[b], bounds[b+1])
		kept[b] = sorters[worker].sort(part).distinct(part.low, ends)
	})
	edges := 0
	for b, count := range kept {
		if edges < bounds[b] {
			copy(all.low[edges:], all.low[bounds[b]:][:count])
		}
		for v, end := b<<shift, int64(0); v < min((b+1)<<shift, nodes); v++ {
			end = max(end, start[v+1]) // an empty row ends where the one before does
			start[v+1] = int64(edges) + end
		}
		edges += count
	}
	dropped := Dropped{Loops: int64(listed - len(all.low)), Repeats: int64(len(all.low) - edges)}
	return &Graph{Start: start, Links: all.low[:edges]}, dropped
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

// band holds each edge as a key: the row of its later node within the band, then the width bits of its earlier node.
type band struct {
	low          []uint32
	high         []uint16 // nil where the keys fit in 32 bits, as up to a few million nodes
	width, shift uint     // a band has 1<<shift rows
}

// withRoom returns a band like b, for so many edges.
func (b band) withRoom(edges int) band {
	if b.low = Resize[uint32](nil, edges); b.width+b.shift > 32 {
		b.high = Resize[uint16](nil, edges)
	}
	return b
}

func (b band) slice(from, to int) band {
	if b.low = b.low[from:to]; b.high != nil {
		b.high = b.high[from:to]
	}
	return b
}

func keyAt(low []uint32, high []uint16, i int) uint64 {
	if high == nil {
		return uint64(low[i])
	}
	return uint64(high[i])<<32 | uint64(low[i])
}

// dealIntoBands groups all edges but loops by later node>>kind.shift, keeping their order.
func dealIntoBands(shares [][][]Edge, bands int, kind band, threads budget.Threads) (all band, bounds []int) {
	next := make([][]int, len(shares))
	threads.Each(len(shares), func(_, s int) {
		next[s] = make([]int, bands, bands+8) // the slack keeps threads off one cache line
		for _, batch := range shares[s] {
			countBands(batch, next[s], kind.shift)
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
	all = kind.withRoom(bounds[bands])
	threads.Each(len(shares), func(_, s int) {
		for _, batch := range shares[s] {
			all.deal(batch, next[s])
		}
	})
	return all, bounds
}

// ends returns the ends of e in order, without a branch to mispredict.
func (e Edge) ends() (earlier, later Node) {
	swap := (e.U ^ e.V) & Node((int64(e.V)-int64(e.U))>>63)
	return e.U ^ swap, e.V ^ swap
}

func countBands(batch []Edge, count []int, shift uint) {
	for _, e := range batch {
		if u, v := e.ends(); u != v {
			count[v>>(shift&31)]++
		}
	}
}

func (b band) deal(batch []Edge, next []int) {
	low, high, shift, scale := b.low, b.high, b.shift&31, uint64(1)<<b.width
	rows := Node(1)<<shift - 1
	for _, e := range batch {
		if u, v := e.ends(); u != v {
			at, key := next[v>>shift], uint64(v&rows)*scale|uint64(u)
			if low[at], next[v>>shift] = uint32(key), at+1; high != nil {
				high[at] = uint16(key >> 32)
			}
		}
	}
}

// bandSorter is the scratch space of one thread.
type bandSorter struct {
	spare band
	next  []int
}

// sort returns the keys of b in order, in its memory or in the sorter's.
func (s *bandSorter) sort(b band) band {
	edges, from := len(b.low), uint(0)
	if b.rises(^uint64(0)) {
		return b
	} else if b.rises(1<<b.width - 1) { // the file was sorted by its earlier nodes
		from = b.width
	}
	if len(s.spare.low) < edges {
		s.spare = b.withRoom(edges + edges/4)
	}
	spare, left := s.spare.slice(0, edges), b.width+b.shift-from
	most := uint(min(bits.Len(uint(edges))+2, 11))
	for passes := (left + most - 1) / most; passes > 0; passes-- {
		digit := (left + passes - 1) / passes
		s.next = Zeros(s.next, 1<<digit)
		b.byDigit(spare, from, s.next)
		b, spare, from, left = spare, b, from+digit, left-digit
	}
	return b
}

// rises tells whether some bits of the keys never fall.
func (b band) rises(mask uint64) bool {
	var last uint64
	for i := range b.low {
		key := keyAt(b.low, b.high, i) & mask
		if key < last {
			return false
		}
		last = key
	}
	return true
}

// byDigit is a stable counting sort on the bits from shift on. It takes a zero in next for each value of that digit.
func (b band) byDigit(to band, shift uint, next []int) {
	low, high, mask := b.low, b.high, uint64(len(next)-1)
	for i := range low {
		next[keyAt(low, high, i)>>(shift&63)&mask]++
	}
	sum := 0
	for digit, count := range next {
		next[digit], sum = sum, sum+count
	}
	if out := to.low; high == nil {
		for _, key := range low {
			digit := uint64(key>>(shift&31)) & mask
			at := next[digit]
			out[at], next[digit] = key, at+1
		}
		return
	}
	for i, key := range low {
		at := &next[keyAt(low, high, i)>>(shift&63)&mask]
		to.low[*at], to.high[*at] = key, high[i]
		*at++
	}
}

// distinct puts the earlier nodes of the distinct keys of a sorted band in links, and
// where each row with an edge ends in ends. It returns their count.
func (b band) distinct(links []Node, ends []int64) (kept int) {
	low, high, width, last := b.low, b.high, b.width&63, ^uint64(0)
	mask := Node(1)<<width - 1
	for i := range low {
		key := keyAt(low, high, i)
		if links[kept] = Node(key) & mask; key != last {
			kept++
		}
		ends[key>>width], last = int64(kept), key
	}
	return kept
}
