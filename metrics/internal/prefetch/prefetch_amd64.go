package prefetch

import "unsafe"

//go:noescape
func items(base unsafe.Pointer, size uintptr, indices []uint32)

//go:noescape
func rows(values []uint32, starts []int64)
