package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/ergmsim/ergmsim/fit"
	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/report"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/metrics/community"
)

// known is what communityFlags name, among the nodes that were kept.
type known struct {
	graphio.Communities
	section table.Section
	notes   bytes.Buffer
}

// readKnown reads the scored and the reference communities, if any, side by side.
func (r *scoreRun) readKnown() (scored, reference graphio.Communities, err error) {
	_, stop := r.progress("reading communities")
	flags, read := [2]communityFlags{r.scored, r.reference}, [2]known{}
	err = r.threads.Try(2, func(i int) error {
		if !flags[i].given() {
			return nil
		}
		return read[i].read(*r.app, flags[i], r.network, r.input.options)
	})
	stop()
	for i := range read {
		if err == nil && flags[i].given() {
			_, _ = read[i].notes.WriteTo(r.stderr)
			r.readings = append(r.readings, read[i].section)
		}
	}
	return read[0].Communities, read[1].Communities, err
}

// read takes a copy of the app, whose notes it holds back.
func (k *known) read(a app, c communityFlags, n network, options graphio.Options) (err error) {
	if a.stderr = &k.notes; c.file != "" {
		k.Communities, err = a.readCommunityFile(c.flag, c.file, n.whole, c.options, options)
	} else {
		k.Communities, err = n.whole.CommunitiesBy(c.attribute)
	}
	if err != nil {
		return err
	}
	if a.notes(k.Notes); n.kept != nil {
		if k.Communities = k.Restrict(n.kept); len(k.Members) == 0 {
			return fmt.Errorf("%s: no community has a node in the largest component", cmp.Or(c.file, c.attribute))
		}
	}
	k.section = communitySection(c.flag+"_input", k.Communities, n.Graph.Nodes())
	return nil
}

func (r *scoreRun) find(seed uint64) (groups graphio.Communities, err error) {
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
	if slices.Contains(r.scores, community.AvgDistance) {
		wait, err := community.DistanceTime(r.network.Graph, groups.Members, r.threads)
		if err != nil {
			return nil, err
		}
		r.notes(report.DistanceWarning(wait))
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
