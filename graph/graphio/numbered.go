package graphio

import (
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// This file serves the formats that number their nodes from 1: Matrix Market, Pajek and METIS.

// countsIn returns the cells of a short row of whole numbers.
func countsIn(s *text.Scanner) (values []uint64, ok bool) {
	for _, cell := range s.Cells[:min(len(s.Cells), 8)] {
		n, ok := text.Count(cell)
		if !ok {
			return nil, false
		}
		values = append(values, n)
	}
	return values, true
}

// numberedNode returns the node that a cell numbers from 1 to nodes.
func numberedNode(s *text.Scanner, cell []byte, nodes uint64) (graph.Node, error) {
	n, ok := text.PlainNumber(cell)
	if !ok {
		n, ok = text.Count(cell)
	}
	if !ok || n < 1 || n > nodes {
		return 0, text.Errorf(s.Line, "%s is not a node; this file numbers them from 1 to %d", text.Show(cell), nodes)
	}
	return graph.Node(n - 1), nil
}
