package community_test

import (
	"fmt"
	"log"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/metrics/community"
)

// Two triangles and a bridge between them.
func Example() {
	g, _ := graph.FromEdges(6, 0, []graph.Edge{
		{U: 0, V: 1}, {U: 1, V: 2}, {U: 0, V: 2},
		{U: 3, V: 4}, {U: 4, V: 5}, {U: 3, V: 5},
		{U: 2, V: 3},
	})
	found, err := community.Leiden(g, community.LeidenOptions{Resolution: 1, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	scores, err := community.Evaluate(g, found, community.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(found)
	fmt.Printf("modularity %.4f\n", scores.Partition[community.NewmanGirvanModularity])
	fmt.Printf("mean conductance %.4f\n", community.Summarize(scores.Community[community.Conductance]).Mean)
	// Output:
	// [[0 1 2] [3 4 5]]
	// modularity 0.3571
	// mean conductance 0.1429
}
