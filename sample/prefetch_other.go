//go:build !amd64

package sample

// prefetchTwins does nothing: Go has no prefetch, and plain loads wait for their data.
func prefetchTwins(_, _ []swapEnd) {}
