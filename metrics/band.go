package metrics

import (
	"math/bits"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/metrics/internal/popcount"
)

// visitBand finds the triangles whose last node is one of 64 hubs, from bits
// alone. Their rows stay in the cache while each earlier hub's row passes once.
func (f *finder) visitBand(band int) {
	m, first := f.hubs, 64*band
	words := (first/hubBlock + 1) * popcount.BlockWords
	f.band = graph.Zeros(f.band, 64*words)
	used := 0 // words, up to the last with a bit in any of the rows
	for i := range min(64, m.size-first) {
		row := f.band[i*words:][:band+1]
		copy(row, m.bits[(first+i)*m.stride:])
		row[band] &= 1<<i - 1
		for word := band; word >= used; word-- {
			if row[word] != 0 {
				used = word + 1
			}
		}
	}
	span := (used + popcount.BlockWords - 1) / popcount.BlockWords * popcount.BlockWords
	var twice [64]int64
	f.near, f.counts = graph.Resize(f.near, 64), graph.Resize(f.counts, 64)
	for b := range min(64*used, m.size) {
		row := m.bits[b*m.stride:]
		linked := row[band] &^ (1<<max(b-first, 0) - 1)
		if linked == 0 {
			continue
		}
		later := f.near[:bits.OnesCount64(linked)]
		for k := range later {
			later[k] = uint32(bits.TrailingZeros64(linked))
			linked &= linked - 1
		}
		counts, total := f.counts[:len(later)], int64(0)
		popcount.Shared(counts, later, f.band, words, row[:span])
		for k, i := range later {
			twice[i%64] += int64(counts[k])
			total += int64(counts[k])
		}
		f.private[b] += total
	}
	for i, count := range twice[:min(64, m.size-first)] {
		f.private[first+i] += count / 2
	}
}
