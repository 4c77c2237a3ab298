package graphio

import (
	"bytes"
	"errors"
	"strconv"

	"github.com/ergmsim/ergmsim/graph"
)

// This file serves the formats that number their nodes from 1: Matrix Market, Pajek and METIS.

// counts returns the cells of a short row of whole numbers.
func (s *scanner) counts() (values []uint64, ok bool) {
	for _, cell := range s.cells[:min(len(s.cells), 8)] {
		n, ok := countIn(cell)
		if !ok {
			return nil, false
		}
		values = append(values, n)
	}
	return values, true
}

// countIn returns the whole number in a cell, which is capped at 2⁶².
func countIn(cell []byte) (n uint64, ok bool) {
	if allDigits(cell) {
		n, _ = strconv.ParseUint(string(cell), 10, 62)
		return n, true
	}
	return wholeNumber(string(cell))
}

// numberedNode returns the node that a cell numbers from 1 to nodes.
func (s *scanner) numberedNode(cell []byte, nodes uint64) (graph.Node, error) {
	n, ok := plainNumber(cell)
	if !ok {
		n, ok = countIn(cell)
	}
	if !ok || n < 1 || n > nodes {
		return 0, errorAt(s.line, "%s is not a node; this file numbers them from 1 to %d", show(cell), nodes)
	}
	return graph.Node(n - 1), nil
}

// numberedEdge returns the edge in the first two cells.
func (s *scanner) numberedEdge(nodes uint64) (e graph.Edge, err error) {
	if e.U, err = s.numberedNode(s.cell(0), nodes); err == nil {
		e.V, err = s.numberedNode(s.cell(1), nodes)
	}
	return e, err
}

// areZero tells whether all cells, which must be numbers, are zero.
func (s *scanner) areZero(cells [][]byte) (bool, error) {
	zero := true
	for _, cell := range cells {
		if isZero(cell) {
			continue
		}
		if _, err := strconv.ParseFloat(string(bytes.Replace(cell, []byte(","), []byte("."), 1)), 64); errors.Is(err, strconv.ErrSyntax) {
			return false, errorAt(s.line, "%s is not a number", show(cell))
		}
		zero = false
	}
	return zero, nil
}

// endsEarly returns the fault that stopped s, or else says that the text ended before something.
func (s *scanner) endsEarly(before string) error {
	if s.err != nil {
		return s.err
	}
	return errorAt(max(s.nextLine-1, 1), "the file ends before %s, so it seems to be cut off", before)
}
