package store

import (
	"math"
	"slices"
)

// Neighbours in a grid share most of their key and many of their values. So a record
// holds its numbers in groups of eight: a byte with a bit for each that differs from
// the one in the item before, or from 0 in the first item, and then only those.

// before returns the bits that value i is compared with.
func before(values []float64, i, width int) uint64 {
	if i < width {
		return 0
	}
	return math.Float64bits(values[i-width])
}

// pack appends the values of items of the given width.
func pack(data []byte, values []float64, width int) []byte {
	end, room := len(data), 8*len(values)+len(values)/8+1
	data = slices.Grow(data, room)[:end+room]
	for first := 0; first < len(values); first += 8 {
		start, mask := end, byte(0)
		end++
		for k, value := range values[first:min(first+8, len(values))] {
			if word := math.Float64bits(value); word != before(values, first+k, width) {
				little.PutUint64(data[end:], word)
				end, mask = end+8, mask|1<<k
			}
		}
		data[start] = mask
	}
	return data[:end]
}

// unpack undoes pack into the buffer, and tells whether the data holds just that many items.
func unpack(buffer []float64, data []byte, items, width int) ([]float64, bool) {
	if float64(items)*float64(width) > 8*float64(len(data)) || width < 0 {
		return buffer, false
	}
	values, at := slices.Grow(buffer[:0], items*width)[:items*width], 0
	for first := 0; first < len(values); first += 8 {
		if at >= len(data) {
			return values, false
		}
		mask := data[at]
		at++
		for i := first; i < min(first+8, len(values)); i, mask = i+1, mask>>1 {
			word := before(values, i, width)
			if mask&1 != 0 {
				if at+8 > len(data) {
					return values, false
				}
				word, at = little.Uint64(data[at:]), at+8
			}
			values[i] = math.Float64frombits(word)
		}
	}
	return values, at == len(data)
}
