package graphio

// Reading tells how a file was read.
type Reading struct {
	Format Format
}

// Dropped counts what a file held and a simple graph does not.
type Dropped struct {
	Directions int64 // listed edges that the file calls directed
	Weights    int64 // listed edges that had a weight
	Light      int64 // listed pairs that their weight made no edge
	Loops      int64
	Repeats    int64 // later listings of an edge, in either direction
}
