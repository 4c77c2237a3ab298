package sample

import (
	"math"
	"slices"
	"sort"

	"github.com/ergmsim/ergmsim/graph"
)

const (
	maxBlockRows   = 4096
	blockEdges     = 1 << 16
	bandWidth      = 0.125 // of energy in a tile's rows, and in its columns, in units of T
	tileCandidates = 128   // in a tile, beside
	tileColumns    = 48    // the columns that keep its loops long
	certain        = -37   // exponents below this round p to 1
	denseChance    = 0.25  // above this, trying every pair beats skipping
)

// block draws the links from some consecutive nodes, its rows, to earlier nodes,
// the columns. Energies rise with the node number, so p falls along both. The
// pairs are cut into tiles on which p hardly varies; its values at two corners
// then settle nearly every pair, and only the rest compute their own p.
type block struct {
	*Ensemble
	random   stream
	energies []float64
	first    int
	filled   []uint32 // by row: it links to every column below this
	links    []link   // all others; those of one row come by rising column
	lengths  []int64  // by row: how many of those it has
	_        [64]byte // keeps neighbouring blocks off this one's cache lines
}

// link is a row, counted from the block's first, above a column.
type link uint64

func newLink(row, column int) link { return link(row)<<32 | link(column) }
func (l link) row() int            { return int(l >> 32) }
func (l link) column() graph.Node  { return graph.Node(l) }

// tile is the pairs in rows [top, bottom) and columns [left, right), whose p lie in [low, high].
type tile struct {
	top, bottom, left, right int
	low, high                float64
}

// draw makes the block of the given number.
func (b *block) draw(e *Ensemble, energies []float64, seed uint64, number int) {
	b.Ensemble, b.energies, b.first = e, energies, number*e.blockRows
	b.random.seed(seed, 2*uint64(number)+1) // the even streams are for energies
	b.filled, b.links = b.filled[:0], b.links[:0]
	end := min(b.first+e.blockRows, e.nodes)
	b.links = slices.Grow(b.links, int(2*e.edges*float64(end-b.first)/float64(e.nodes)))
	b.lengths = graph.Zeros(b.lengths, end-b.first)
	sure := end
	for top := b.first; top < end; {
		bottom := b.bandEnd(top, end)
		sure = b.sureColumns(energies[bottom-1], sure)
		for v := top; v < bottom; v++ {
			b.filled = append(b.filled, uint32(min(sure, v)))
		}
		b.drawBand(top, bottom, sure)
		top = bottom
	}
}

// sureColumns returns how many of the first columns have p = 1 with a node of the given energy.
func (b *block) sureColumns(energy float64, most int) int {
	unsure := func(u int) bool { return b.linking.Exponent(energy, b.energies[u]) >= certain }
	if most == 0 || !unsure(most-1) {
		return most
	}
	return sort.Search(most, unsure)
}

// bandEnd returns the end of the band of close energies that begins at from, by galloping.
func (b *block) bandEnd(from, end int) int {
	limit := b.energies[from] + bandWidth*b.linking.T
	step := 1
	for from+step < end && b.energies[from+step] <= limit {
		from += step
		step *= 2
	}
	for ; step > 0; step /= 2 {
		if from+step < end && b.energies[from+step] <= limit {
			from += step
		}
	}
	return from + 1
}

// drawBand draws rows [top, bottom) from the column left on, tile by tile.
func (b *block) drawBand(top, bottom, left int) {
	rows, end := float64(bottom-top), bottom-1
	for left < end {
		t := tile{top: top, bottom: bottom, left: left, right: end, high: b.probability(b.energies[top], b.energies[left])}
		if t.high == 0 {
			return
		}
		// A tile costs as much as a few candidates, so widen those that would hold
		// fewer. Narrow those that would hold many: fewer then need their own p.
		columns := 1 / (rows * t.high) // for each candidate
		if least := min(rows, 4) * columns; least < float64(end-left) && t.high > b.floor {
			most := int(min(tileCandidates*columns+tileColumns, float64(end-left)))
			t.right = max(b.bandEnd(left, left+most), left+int(least))
		}
		t.low = b.probability(b.energies[bottom-1], b.energies[t.right-1])
		if t.high > denseChance {
			b.tryEach(t)
		} else {
			b.skipThrough(t)
		}
		left = t.right
	}
}

// tryEach draws a uniform number for each pair: its first 16 bits, and the rest only where those leave doubt.
func (b *block) tryEach(t tile) {
	low := uint64(t.low * 0x1p16)
	doubt := max(uint64(math.Ceil(t.high*0x1p16)), low) - low
	links := slices.Grow(b.links, (t.bottom-t.top)*(t.right-t.left))
	for v := t.top; v < t.bottom; v++ {
		before, end := len(links), newLink(v-b.first, min(t.right, v))
		for pair := newLink(v-b.first, t.left); pair < end; pair++ {
			var kept int
			var leading uint64
			pair, kept, leading = b.random.keepSure(links[len(links):cap(links)], pair, end, low, doubt)
			links = links[:len(links)+kept]
			if pair < end && b.random.float() < b.probability(b.energies[v], b.energies[pair.column()])*0x1p16-float64(leading) {
				links = append(links, pair)
			}
		}
		b.lengths[v-b.first] += int64(len(links) - before)
	}
	b.links = links
}

// keepSure stores the pairs whose bits are below low, and stops at the first
// whose bits are less than doubt above that. It calls nothing, so it stays in registers.
func (s *stream) keepSure(links []link, pair, end link, low, doubt uint64) (stop link, kept int, leading uint64) {
	for pair < end {
		word := s.Uint64()
		for last := min(pair+4, end); pair < last; pair, word = pair+1, word>>16 {
			margin := word&0xffff - low
			if margin < doubt {
				return pair, kept, word & 0xffff
			}
			links[kept] = pair
			kept += int(margin >> 63)
		}
	}
	return pair, kept, 0
}

// skipThrough picks candidates with chance high by geometric skips, and keeps
// each with chance p/high (Miller and Hagberg).
func (b *block) skipThrough(t tile) {
	rows := int64(t.bottom - t.top)
	pairs, perRow := rows*int64(t.right-t.left), 1/float64(rows)
	meanSkip := -1 / math.Log1p(-t.high)
	for pair := int64(0); ; pair++ {
		word := b.random.Uint64()
		skip, sure := underLayer(word)
		if !sure {
			skip = b.random.exponentialFrom(word)
		}
		if skip *= meanSkip; !(skip < float64(pairs-pair)) {
			return
		}
		pair += int64(skip)
		column := int64((float64(pair) + 0.5) * perRow) // pair/rows, exactly, as pair < 2^44
		v, u := t.top+int(pair-column*rows), t.left+int(column)
		level := unit(b.random.Uint64()) * t.high
		if u < v && (level < t.low || level < b.probability(b.energies[v], b.energies[u])) {
			b.links = append(b.links, newLink(v-b.first, u))
			b.lengths[v-b.first]++
		}
	}
}

// edges returns how many links the block holds.
func (b *block) edges() int64 {
	edges := int64(len(b.links))
	for _, filled := range b.filled {
		edges += int64(filled)
	}
	return edges
}

// store writes the rows to links from the given offset, and where each ends to ends.
func (b *block) store(offset int64, ends []int64, links []graph.Node) {
	next := b.lengths // from here on, where each row's next link goes
	for row, filled := range b.filled {
		run := links[offset : offset+int64(filled)]
		for u := range run {
			run[u] = graph.Node(u)
		}
		offset += int64(filled)
		next[row], offset = offset, offset+next[row]
		ends[row] = offset
	}
	scatter(b.links, next, links)
}

// scatter keeps the place of the current row in a register, as dense tiles give long runs of one row.
func scatter(from []link, next []int64, to []graph.Node) {
	row, place := 0, next[0]
	for _, l := range from {
		if l.row() != row {
			next[row], row = place, l.row()
			place = next[row]
		}
		to[place] = l.column()
		place++
	}
}
