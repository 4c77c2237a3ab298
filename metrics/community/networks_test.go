package community

import (
	"os"
	"slices"
	"testing"

	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/testkit"
)

func TestScoresOfRealNetworks(t *testing.T) {
	football := testkit.Must(graphio.ReadFile(testkit.NetworkPath(t, "football.gml"), graphio.Options{Attribute: "value"}))
	email := testkit.Must(graphio.ReadFile(testkit.NetworkPath(t, "email-Eu-core.txt.gz"), graphio.Options{}))
	departments := testkit.Must(os.Open(testkit.NetworkPath(t, "email-Eu-core-department-labels.txt.gz")))
	defer func() { _ = departments.Close() }()

	names, results := map[string][]string{}, map[string]Result{}
	score := func(file string, n *graphio.Network, c graphio.Communities) {
		names[file], results[file] = c.Names, testkit.Must(Evaluate(n.Graph, c.Members, Options{}))
	}
	score("football.gml", football, testkit.Must(football.Communities()))
	score("email-Eu-core.txt.gz", email, testkit.Must(graphio.ReadCommunities(departments, departments.Name(), email, graphio.CommunityOptions{})))

	compared := 0
	for _, row := range slices.Concat(testkit.ReadCSV(t, "testdata/scores_by_community.csv"), testkit.ReadCSV(t, "testdata/scores_of_partition.csv")) {
		result := results[row["file"]]
		for _, score := range Scores() {
			cell, listed := row[string(score)]
			if !listed {
				continue
			}
			got := result.Partition[score]
			if name, ok := row["community"]; ok {
				got = result.Community[score][slices.Index(names[row["file"]], name)]
			}
			if compared++; !near(got, number(cell), 1e-11, 0) {
				t.Errorf("%s %s: %s = %v, want %q", row["file"], row["community"], score, got, cell)
			}
		}
	}
	if want := 54*19 + 2*7; compared != want {
		t.Errorf("compared %d values, want %d", compared, want)
	}
}

func TestLeidenOnRealNetworks(t *testing.T) {
	// The best of 50 seeds of igraph's Leiden for modularity, each run until stable.
	for file, igraph := range map[string]float64{
		"ca-GrQc.txt":             0.8683,
		"email-Eu-core.txt.gz":    0.4175,
		"out.ego-facebook":        0.8087,
		"karate.mtx":              0.4198,
		"football.gml":            0.6046,
		"quaker-edges.csv":        0.5802,
		"quakers-network.graphml": 0.5802,
		"USAir97.net":             0.3682,
		"polblogs.graph":          0.4271,
	} {
		g := testkit.Must(graphio.ReadFile(testkit.NetworkPath(t, file), graphio.Options{})).Graph
		for seed := range 10 {
			found := detect(g, 1, seed)
			checkPartition(t, g, found)
			if got := modularityOf(g, found); got < igraph-0.002 {
				t.Errorf("%s, seed %d: modularity %.4f, and igraph reaches %v", file, seed, got, igraph)
			}
		}
	}
}
