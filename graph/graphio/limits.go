package graphio

import (
	"fmt"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
)

// The limits of docs/files.md.
const (
	maxLine    = 128 << 20 // bytes of a line; in GML and GraphML, of a tag or a string
	maxQuoted  = 1 << 20   // bytes of a quoted cell that runs over several lines
	maxLabel   = 64 << 10  // bytes of a label
	maxNesting = 100       // depth of GML lists and XML elements
	maxKeys    = 100_000   // node attributes in GraphML

	// A gzip stream may unpack to freeUnpacked bytes, and beyond that to maxGrowth times its size.
	freeUnpacked = 256 << 20
	maxGrowth    = 200
)

// checkSize refuses a graph that is too large to build and measure, beside other bytes held.
func checkSize(nodes, edges uint64, otherBytes int) error {
	job := "a graph of " + counted(nodes, "node")
	if nodes == 0 {
		job = "a graph of " + counted(edges, "edge")
	} else if edges > 0 {
		job += " and " + counted(edges, "edge")
	}
	if err := budget.CheckMemory(job, graph.Bytes(float64(nodes), float64(edges))+float64(otherBytes)); err != nil {
		return err
	}
	if nodes > graph.MaxNodes {
		return fmt.Errorf("%s is past the limit of %d nodes", job, graph.MaxNodes)
	}
	return nil
}

// checkLength refuses a line or a token that has grown to the given bytes,
// each of which may come to take cost bytes of memory.
func checkLength(what string, bytes int, cost float64) error {
	if bytes > maxLine {
		return fmt.Errorf("the %s is longer than the limit of %d MiB", what, maxLine>>20)
	}
	return budget.CheckMemory("so long a "+what, cost*float64(bytes))
}

// checkPart is checkSize for what has been read of a file so far.
func checkPart(nodes int, edges uint64, otherBytes int) error {
	if err := checkSize(uint64(nodes), edges, otherBytes); err != nil {
		return fmt.Errorf("the file is too large: up to here, %w", err)
	}
	return nil
}
