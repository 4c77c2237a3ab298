package popcount

import "math/bits"

func sharedPortable(counts, rows []uint32, matrix []uint64, stride int, mask []uint64) {
	for i, row := range rows {
		count := 0
		for k, word := range matrix[int(row)*stride:][:len(mask)] {
			count += bits.OnesCount64(word & mask[k])
		}
		counts[i] = uint32(count)
	}
}
