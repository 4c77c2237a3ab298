package community

import (
	"os"
	"slices"
	"testing"

	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/testkit"
)

type labelled struct {
	*graphio.Network
	graphio.Communities
}

func knownCommunities(t *testing.T) map[string]labelled {
	football := testkit.Must(graphio.ReadFile(testkit.NetworkPath(t, "football.gml"), graphio.Options{Attribute: "value"}))
	email := testkit.Must(graphio.ReadFile(testkit.NetworkPath(t, "email-Eu-core.txt.gz"), graphio.Options{}))
	departments := testkit.Must(os.Open(testkit.NetworkPath(t, "email-Eu-core-department-labels.txt.gz")))
	defer func() { _ = departments.Close() }()
	return map[string]labelled{
		"football.gml":         {football, testkit.Must(football.Communities())},
		"email-Eu-core.txt.gz": {email, testkit.Must(graphio.ReadCommunities(departments, departments.Name(), email, graphio.CommunityOptions{}))},
	}
}

func TestScoresOfRealNetworks(t *testing.T) {
	names, results := map[string][]string{}, map[string]Result{}
	for file, known := range knownCommunities(t) {
		names[file], results[file] = known.Names, testkit.Must(Evaluate(known.Graph, known.Members, Options{}))
	}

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

// The values are those of CDlib 0.4.0 and scikit-learn, for the known communities and for blocks of 10 nodes.
func TestKnownCommunitiesAgainstBlocks(t *testing.T) {
	for file, known := range knownCommunities(t) {
		blocks := partitionBy(known.Graph.Nodes(), func(v int) int { return v / 10 })
		scores := testkit.Must(Evaluate(known.Graph, known.Members, Options{Scores: []Score{ModularityOverlap, Purity}, Labels: blocks})).Partition
		c := testkit.Must(Compare(known.Graph.Nodes(), known.Members, blocks, 0))
		got := []float64{scores[ModularityOverlap], scores[Purity], c.NMI, c.AMI, c.ARI}
		want := map[string][]float64{
			"football.gml":         {0.2267327857050634, 0.24916403041403043, 0.2533212577265488, 0.0049861258301724665, -0.0027277221265927143},
			"email-Eu-core.txt.gz": {-0.11846248944705276, 0.23219769078245345, 0.40153138707044805, 0.11644735369687166, 0.031450117855572536},
		}[file]
		if !slices.EqualFunc(got, want, func(a, b float64) bool { return near(a, b, 1e-11, 1) }) {
			t.Errorf("%s: %v, want %v", file, got, want)
		}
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
