package sample_test

import (
	"fmt"
	"log"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/sample"
)

func TestThreadsAndStreamingChangeNothing(t *testing.T) {
	e := testkit.Must(sample.New(model.Params{Gamma: 2.1, Tc: 1, Mu: 11, T: 0.8}, 70_000))
	want := new(sample.Drawer).Draw(e, 9, 1)
	var d sample.Drawer
	for _, threads := range []budget.Threads{2, 7, 1} {
		if g := d.Draw(e, 9, threads); !slices.Equal(g.Start, want.Start) || !slices.Equal(g.Links, want.Links) {
			t.Errorf("%d threads drew another graph", threads)
		}
		rows := 0
		for v, row := range d.Rows(e, 9, threads) {
			if rows++; !slices.Equal(row, want.Earlier(v)) {
				t.Fatalf("%d threads streamed another row %d", threads, v)
			}
		}
		if rows != want.Nodes() {
			t.Errorf("%d threads streamed %d rows", threads, rows)
		}
	}
}

// Saved runs mix graphs of several releases, so a change to these needs a new folder format.
func TestStreamsAreFrozen(t *testing.T) {
	got := []uint64{sample.Derive(1, 2, 3)}
	for _, temperature := range []float64{0, 0.1, 1, 5} {
		g := new(sample.Drawer).Draw(testkit.Must(sample.New(model.Params{Gamma: 2.1, Tc: 1, Mu: 6, T: temperature}, 2000)), 1, 0)
		sum := uint64(0)
		for _, u := range g.Links {
			sum = sum*31%1_000_003 + uint64(u)
		}
		got = append(got, uint64(g.Edges()), sum)
	}
	if want := []uint64{0xb342f46b610, 0x3015, 0x6fc44, 0x30fe, 0xb6415, 0xf3fb, 0xb7e61, 0x92a7e, 0x3341f}; !slices.Equal(got, want) {
		t.Errorf("got %#v", got)
	}
}

func TestWeightedStreamsAreFrozen(t *testing.T) {
	g := new(sample.Drawer).DrawWeighted(testkit.Must(sample.NewWeighted(model.Params{Gamma: 2.1, Tc: 1, Mu: 6, T: 0.5}, 100)), 1)
	testkit.Close(t, "node weights", floats.Sum(g.NodeWeights), 105.92502973766602, 1e-12)
	testkit.Close(t, "edge weights", floats.Sum(g.EdgeWeights), 2410.5449421135786, 1e-12)
}

func TestOrderFollowsTheEnergies(t *testing.T) {
	e := testkit.Must(sample.FromEnergies(model.Linking{T: 1}, []float64{3, -1, 3, 0}))
	if want := []graph.Node{1, 3, 0, 2}; !slices.Equal(e.Order(), want) {
		t.Errorf("order %v, want %v", e.Order(), want)
	}
	for _, bad := range [][]float64{nil, {math.NaN()}, {1, math.Inf(1)}} {
		if _, err := sample.FromEnergies(model.Linking{T: 1}, bad); err == nil {
			t.Errorf("energies %v were accepted", bad)
		}
	}
}

func TestSmallGraphsAllocateNextToNothing(t *testing.T) {
	e := testkit.Must(sample.New(model.Params{Gamma: 2.1, Tc: 1, Mu: 5, T: 1}, 500))
	var d sample.Drawer
	seed := uint64(0)
	if n := testing.AllocsPerRun(200, func() { seed++; d.Draw(e, seed, 1) }); n > 8 {
		t.Errorf("%v allocations for a graph", n)
	}
}

func Example() {
	ensemble, err := sample.New(model.Params{Gamma: 2.1, Tc: 1, Mu: 5, T: 1}, 1000)
	if err != nil {
		log.Fatal(err)
	}
	var drawer sample.Drawer
	g := drawer.Draw(ensemble, 1, 0)
	fmt.Println(g.Nodes(), "nodes,", g.Edges(), "edges")
	// Output: 1000 nodes, 29473 edges
}
