//go:build !amd64

package text

import "github.com/ergmsim/ergmsim/graph"

func vectorPairs([]graph.Edge, []byte, byte, byte, uint32, uint32) (taken, bytes int) { return 0, 0 }
