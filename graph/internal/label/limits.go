package label

import (
	"fmt"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// MaxBytes is the length of the longest label.
const MaxBytes = 64 << 10

// CheckSize refuses a graph that is too large to build and measure, beside other bytes held.
func CheckSize(nodes, edges uint64, otherBytes int) error {
	job := "a graph of " + text.Counted(nodes, "node")
	if nodes == 0 {
		job = "a graph of " + text.Counted(edges, "edge")
	} else if edges > 0 {
		job += " and " + text.Counted(edges, "edge")
	}
	if err := budget.CheckMemory(job, graph.Bytes(float64(nodes), float64(edges))+float64(otherBytes)); err != nil {
		return err
	}
	if nodes > graph.MaxNodes {
		return fmt.Errorf("%s is past the limit of %d nodes", job, graph.MaxNodes)
	}
	return nil
}

// CheckPart is checkSize for what has been read of a file so far.
func CheckPart(nodes int, edges uint64, otherBytes int) error {
	if err := CheckSize(uint64(nodes), edges, otherBytes); err != nil {
		return fmt.Errorf("the file is too large: up to here, %w", err)
	}
	return nil
}
