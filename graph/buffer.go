package graph

import "unsafe"

// Resize returns a slice of n values for work on large graphs: the buffer as it
// is if that has room, and else zeros. Large ones ask for huge pages, which
// spare most page faults and most misses of the address cache.
func Resize[T any](buffer []T, n int) []T {
	if n <= cap(buffer) {
		return buffer[:n]
	}
	buffer = make([]T, n, max(n, cap(buffer)*5/4))
	if size := n * int(unsafe.Sizeof(buffer[0])); size >= 2<<20 {
		preferHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&buffer[0])), size))
	}
	return buffer
}

// Zeros is Resize with every value zero.
func Zeros[T any](buffer []T, n int) []T {
	if n <= cap(buffer) {
		clear(buffer[:n])
	}
	return Resize(buffer, n)
}
