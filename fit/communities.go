package fit

import (
	"math"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/metrics/community"
	"github.com/ergmsim/ergmsim/sample"
)

// CompareModularity tests communities that community.Leiden has found in g at the
// given resolution. It ranks their modularity among those that the same search finds
// in the graphs of EachSwapped, since it finds some in any sparse graph.
func CompareModularity(g *graph.Graph, found [][]graph.Node, resolution float64, s Sampling) (Test, error) {
	modularity := func(g *graph.Graph, found [][]graph.Node, threads budget.Threads) (float64, error) {
		result, err := community.Evaluate(g, found, community.Options{Scores: []community.Score{community.NewmanGirvanModularity}, Threads: threads})
		return result.Partition[community.NewmanGirvanModularity], err
	}
	p, err := s.plan(g, 1, 16, 200*float64(g.Nodes())+100*float64(g.Edges()))
	if err != nil {
		return Test{}, err
	}
	observed, err := modularity(g, found, s.Threads)
	if err != nil {
		return Test{}, err
	}
	values := make([]float64, s.Graphs)
	err = p.eachSwapped(g, func(index int, swapped *graph.Graph) error {
		search := community.LeidenOptions{Resolution: resolution, Seed: sample.Derive(s.Seed, searchPath, uint64(index)), Threads: p.inner}
		found, err := community.Leiden(swapped, search)
		if err == nil {
			values[index], err = modularity(swapped, found, p.inner)
		}
		return err
	})
	return NewTest(observed, values), err
}

// CommunityTests sets the same groups of nodes against the swaps.
type CommunityTests struct {
	// EdgesInside and Conductance have a member for each community. The degrees
	// make one fall as the other rises, so they share their p-values.
	EdgesInside, Conductance []Member
	Modularity               Test // undefined if the communities overlap
}

// CompareCommunities tests communities that were chosen without a look at the edges,
// such as departments, against the graphs of EachSwapped.
// It is no test of communities that were found in g: see CompareModularity.
func CompareCommunities(g *graph.Graph, communities [][]graph.Node, s Sampling) (CommunityTests, error) {
	p, err := s.plan(g, 1, 512+16*float64(len(communities)), 0)
	if err != nil {
		return CommunityTests{}, err
	}
	scores := []community.Score{community.EdgesInside, community.Conductance, community.NewmanGirvanModularity}
	scorer, err := community.NewScorer(g, communities, community.Options{Scores: scores, Threads: p.inner})
	if err != nil {
		return CommunityTests{}, err
	}
	observed, nulls, modularities := scorer.Score(g), make([]community.Result, s.Graphs), make([]float64, s.Graphs)
	err = p.eachSwapped(g, func(index int, swapped *graph.Graph) error {
		nulls[index] = scorer.Score(swapped)
		modularities[index] = nulls[index].Partition[community.NewmanGirvanModularity]
		return nil
	})
	if err != nil {
		return CommunityTests{}, err
	}
	test := func(score community.Score, i int) Test {
		values := make([]float64, len(nulls))
		for index, null := range nulls {
			values[index] = null.Community[score][i]
		}
		return NewTest(observed.Community[score][i], values)
	}
	f := newFamily(len(communities), s.Graphs, func(i int) tally { return single(observed.Community[community.EdgesInside][i]) },
		func(index, i int) tally { return single(nulls[index].Community[community.EdgesInside][i]) }, s.Threads)
	tests := CommunityTests{
		EdgesInside: make([]Member, len(communities)), Conductance: make([]Member, len(communities)),
		Modularity: NewTest(observed.Partition[community.NewmanGirvanModularity], modularities),
	}
	s.Threads.Each(len(communities), func(_, i int) {
		inside, conductance := test(community.EdgesInside, i), test(community.Conductance, i)
		tests.EdgesInside[i] = f.member(i, inside.Observed, inside.PHigh, inside.PLow)
		m := Member{Observed: conductance.Observed, Mean: conductance.Mean, StdDev: conductance.StdDev, Z: conductance.Z, PTwoSided: conductance.PTwoSided, PCorrected: math.NaN()}
		if !math.IsNaN(m.Observed) { // the community has edges
			m.PCorrected = tests.EdgesInside[i].PCorrected
			m.Verdict = verdict(m.PCorrected, conductance.PHigh < conductance.PLow, s.Graphs)
		}
		tests.Conductance[i] = m
	})
	return tests, nil
}
