//go:build !amd64

package prefetch

import "unsafe"

// Plain loads do nearly as well. Inlined, they would be optimised away.

//go:noinline
func items(base unsafe.Pointer, size uintptr, indices []uint32) (junk byte) {
	for _, i := range indices {
		junk += *(*byte)(unsafe.Add(base, uintptr(i)*size))
	}
	return junk
}

//go:noinline
func rows(values []uint32, starts []int64) (junk uint32) {
	for _, at := range starts {
		if at+15 < int64(len(values)) {
			junk += values[at] + values[at+15]
		}
	}
	return junk
}
