package community

import (
	"fmt"

	"github.com/ergmsim/ergmsim/graph"
)

// OverlapError names a node that is in two communities where it may be in only one.
type OverlapError struct {
	Node        graph.Node
	Communities [2]int // their places in the list
	// Reference tells that the list is the second of Compare, or Options.Labels.
	Reference bool
}

func (e *OverlapError) Error() string {
	list := "communities"
	if e.Reference {
		list = "reference communities"
	}
	return fmt.Sprintf("node %d is in the %s %d and %d, and a comparison is defined only where each node is in at most one",
		e.Node, list, e.Communities[0], e.Communities[1])
}

// membership gives each node its community, numbered from 1.
type membership struct {
	of    []uint32
	count int
}

// unlisted is the community of a node that is in none.
const unlisted = 0

func newMembership(nodes int, communities [][]graph.Node, reference bool) (membership, error) {
	of := graph.Zeros([]uint32(nil), nodes)
	for i, members := range communities {
		own := uint32(i + 1)
		for _, v := range members {
			if int64(v) >= int64(nodes) {
				return membership{}, strangerError(i, v, nodes)
			}
			if of[v] != unlisted && of[v] != own {
				return membership{}, &OverlapError{v, [2]int{int(of[v]) - 1, i}, reference}
			}
			of[v] = own
		}
	}
	return membership{of, len(communities)}, nil
}
