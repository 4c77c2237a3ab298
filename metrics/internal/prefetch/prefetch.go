// Package prefetch brings scattered memory into the cache before a loop needs it. In a
// short loop of their own, many misses cost little more than one. No result depends on it.
package prefetch

import "unsafe"

// Items fetches values[i] for each of the indices, which must be in range.
func Items[T any](values []T, indices []uint32) {
	items(unsafe.Pointer(unsafe.SliceData(values)), unsafe.Sizeof(values[0]), indices)
}

// Rows fetches 16 values from each of the starts on, as far as there are any.
func Rows(values []uint32, starts []int64) { rows(values, starts) }
