package graphio_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/metrics"
)

func TestRealNetworks(t *testing.T) {
	names := []string{"nodes", "edges", "triangles", "wedges", "C1", "C1_deg2", "C2"}
	for _, row := range testkit.ReadCSV(t, "testdata/networks.csv") {
		s := metrics.Count(testkit.Must(graphio.ReadFile(testkit.NetworkPath(t, row["file"]), graphio.Options{})).Graph, 0).Summary()
		for i, got := range []float64{float64(s.Nodes), float64(s.Edges), float64(s.Triangles), float64(s.Wedges), s.C1(), s.C1Deg2(), s.C2()} {
			if want := row.Float(names[i]); !(math.Abs(got/want-1) < 1e-11) {
				t.Errorf("%s: %s is %v, want %v", row["file"], names[i], got, want)
			}
		}
	}
}

func TestRealCommunities(t *testing.T) {
	football := testkit.Must(testkit.Must(graphio.ReadFile(testkit.NetworkPath(t, "football.gml"), graphio.Options{Attribute: "value"})).Communities())
	email := testkit.Must(graphio.ReadFile(testkit.NetworkPath(t, "email-Eu-core.txt.gz"), graphio.Options{}))
	labels := testkit.Must(os.ReadFile(testkit.NetworkPath(t, "email-Eu-core-department-labels.txt.gz")))
	departments := testkit.Must(graphio.ReadCommunities(bytes.NewReader(labels), "", email, graphio.CommunityOptions{}))
	for _, c := range []struct {
		graphio.Communities
		count      int
		firstSizes []int
	}{
		{football, 12, []int{9, 8, 11, 12, 10, 5, 13, 8, 10, 12, 7, 10}},
		{departments, 42, []int{49, 65, 10, 12, 109, 18, 28, 51, 19, 32, 39, 29}},
	} {
		var sizes []int
		for i, members := range c.Members {
			if sizes = append(sizes, len(members)); c.Names[i] != strconv.Itoa(i) {
				t.Errorf("community %d is named %s", i, c.Names[i])
			}
		}
		if len(sizes) != c.count || !slices.Equal(sizes[:len(c.firstSizes)], c.firstSizes) {
			t.Errorf("got the sizes %v", sizes)
		}
	}
}

func TestClusteringOfSmallFiles(t *testing.T) {
	measure := func(text string) metrics.Summary {
		return metrics.Count(testkit.Must(graphio.Read(strings.NewReader(text), "", graphio.Options{})).Graph, 0).Summary()
	}
	if s := measure("1 2\n2 3\n3 1\n3 4\n"); math.Abs(s.C1()-7.0/12) > 1e-15 || math.Abs(s.C1Deg2()-7.0/9) > 1e-15 || s.C2() != 0.6 {
		t.Errorf("triangle with a pendant node: got %+v", s)
	}
	var star strings.Builder
	for leaf := range 70_000 {
		_, _ = fmt.Fprintln(&star, 0, leaf+1)
	}
	if s := measure(star.String() + "1 2\n"); s.C2() != 3.0/2449965002 {
		t.Errorf("star: got %+v", s)
	}
	n := testkit.Must(graphio.Read(strings.NewReader("source,target\n0,1\n1,2\n2,0\n3,\n4,\n"), "", graphio.Options{}))
	for _, f := range []graphio.Format{graphio.EdgeList, graphio.MatrixMarket, graphio.GraphML} {
		var file strings.Builder
		if err := graphio.Write(&file, f, 5, n.Labels, n.Graph.Rows()); err != nil {
			t.Fatal(err)
		}
		if s := measure(file.String()); s.Nodes != 5 || s.C1() != 0.6 {
			t.Errorf("triangle and two isolated nodes as %s: got %+v", f, s)
		}
	}
}
