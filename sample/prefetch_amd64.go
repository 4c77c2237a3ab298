package sample

// prefetchTwins starts to load ends[slot.twin] for each of the slots, and does not wait.
//
//go:noescape
func prefetchTwins(ends, slots []swapEnd)
