package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/ergmsim/ergmsim/fit"
	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/report"
	"github.com/ergmsim/ergmsim/metrics/community"
)

// read returns the communities that the flags name, if any, among the nodes that were kept.
func (r *scoreRun) read(c communityFlags) (groups graphio.Communities, err error) {
	switch {
	case c.file != "":
		groups, err = r.readCommunityFile(c.flag, c.file, r.network.whole, c.options, r.input.options)
	case c.attribute != "":
		groups, err = r.network.whole.CommunitiesBy(c.attribute)
	}
	if err != nil || !c.given() {
		return groups, err
	}
	r.notes(groups.Notes)
	if r.network.kept != nil {
		if groups = groups.Restrict(r.network.kept); len(groups.Members) == 0 {
			return groups, fmt.Errorf("%s: no community has a node in the largest component", cmp.Or(c.file, c.attribute))
		}
	}
	r.readings = append(r.readings, communitySection(c.flag+"_input", groups, r.network.Graph.Nodes()))
	return groups, nil
}

func (r *scoreRun) communities(seed uint64) (groups graphio.Communities, err error) {
	if !r.detect {
		return r.read(r.scored)
	}
	move, stop := r.progress("finding communities")
	defer stop()
	groups.Members, err = community.Leiden(r.network.Graph, community.LeidenOptions{Resolution: r.resolution.value, Seed: seed, Threads: r.threads, Progress: move})
	for i := range groups.Members {
		groups.Names = append(groups.Names, strconv.Itoa(i))
	}
	return groups, err
}

func (r *scoreRun) evaluate(groups, reference graphio.Communities) (*report.Scores, error) {
	comparison, err := r.compare(groups, reference)
	if err != nil {
		return nil, err
	}
	move, stop := r.progress("scoring")
	result, err := community.Evaluate(r.network.Graph, groups.Members, community.Options{Scores: r.scores, Labels: reference.Members, Threads: r.threads, Progress: move})
	if stop(); err != nil {
		return nil, err
	}
	if result.Overlapping && slices.ContainsFunc(r.scores, func(s community.Score) bool { return s.OfPartition() && !s.AllowsOverlap() }) {
		r.note("note: the communities overlap, so the partition's scores that need each node in one are undefined")
	}
	scores := report.NewScores(groups.Names, r.scores, result, r.threads)
	scores.Comparison = comparison
	return scores, nil
}

// compare returns nil if there is no reference, and undefined values, with the reason, where communities overlap.
func (r *scoreRun) compare(groups, reference graphio.Communities) (*community.Comparison, error) {
	if !r.reference.given() {
		return nil, nil
	}
	c, err := community.Compare(r.network.Graph.Nodes(), groups.Members, reference.Members, r.threads)
	if overlap, ok := errors.AsType[*community.OverlapError](err); ok {
		names, source := groups.Names, r.scored.file
		if overlap.Reference {
			names, source = reference.Names, r.reference.file
		}
		err = fmt.Errorf("%s has node %q in both %q and %q, and a comparison needs each node in one community",
			source, r.network.Labels.Label(overlap.Node), names[overlap.Communities[0]], names[overlap.Communities[1]])
		if !overlap.Reference {
			r.notes([]string{err.Error() + ", so NMI, AMI and ARI are undefined"})
			return &community.Comparison{NMI: math.NaN(), AMI: math.NaN(), ARI: math.NaN()}, nil
		}
	}
	if err == nil && c.OnlyListed+c.OnlyReference > 0 {
		r.notes([]string{fmt.Sprintf("compared the %d nodes that both have; left out %d of the scored communities and %d of %s",
			c.Nodes, c.OnlyListed, c.OnlyReference, cmp.Or(r.reference.file, r.reference.attribute))})
	}
	return &c, err
}

// test sets the communities against graphs with the same degrees, if any were asked for.
func (r *scoreRun) test(result *report.Scores, groups graphio.Communities, seed uint64) error {
	if r.graphs.value == 0 {
		return nil
	}
	move, stop := r.progress("testing against swaps")
	defer stop()
	sampling := fit.Sampling{Graphs: int(r.graphs.value), Seed: seed, Threads: r.threads, Progress: move}
	if r.detect {
		test, err := fit.CompareModularity(r.network.Graph, groups.Members, r.resolution.value, sampling)
		result.Modularity = &test
		return err
	}
	tests, err := fit.CompareCommunities(r.network.Graph, groups.Members, sampling)
	result.Modularity, result.Given = &tests.Modularity, &tests
	return err
}
