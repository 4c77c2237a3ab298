package graph_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ergmsim/ergmsim/graph"
)

func TestRankByDegree(t *testing.T) {
	if got := graph.RankByDegree([]uint32{1, 0, 3, 1, 2, 1}, nil); !slices.Equal(got, []graph.Node{2, 5, 0, 3, 1, 4}) {
		t.Errorf("got %v", got)
	}
}

func Example() {
	g, dropped := graph.FromEdges(4, 0, []graph.Edge{{U: 0, V: 1}, {U: 1, V: 0}, {U: 2, V: 1}, {U: 3, V: 3}})
	fmt.Printf("%d edges, dropped %+v\n", g.Edges(), dropped)
	fmt.Println(g.Degrees(nil), g.Adjacency().Neighbours(1))
	// Output:
	// 2 edges, dropped {Loops:1 Repeats:1}
	// [1 2 1 0] [0 2]
}
