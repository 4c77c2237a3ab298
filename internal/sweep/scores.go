package sweep

import (
	"fmt"
	"slices"

	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/metrics/community"
	"github.com/ergmsim/ergmsim/observable"
)

const communitiesName = "communities"

// scoreNames lists the figures of a graph's communities.
func (s *Sweep) scoreNames() (names []string) {
	for _, score := range s.config.Sampling.Scores {
		names = append(names, string(score))
	}
	if names != nil {
		names = append([]string{communitiesName}, names...)
	}
	return names
}

// ScoreField is the field of a figure of the communities that a version of Leiden's method finds.
func ScoreField(name string, resolution float64, version int) batch.Field {
	return batch.Field{Name: name, Of: fmt.Sprint("resolution=", resolution), Method: communitiesName, Version: version, Width: 1}
}

func (s *Sweep) scoreFields() (fields []batch.Field) {
	for _, name := range s.scoreNames() {
		fields = append(fields, ScoreField(name, s.config.Sampling.Resolution, community.LeidenVersion))
	}
	return fields
}

// score supplies the scores that the item of a plain graph lacks.
func (s *Sweep) score(g *observable.Graph, seed uint64, item *batch.Item) error {
	options := s.config.Sampling
	if options.Scores == nil {
		return nil
	}
	scores := slices.DeleteFunc(slices.Clone(options.Scores), func(score community.Score) bool { return !item.Wants(string(score)) })
	if len(scores) == 0 && !item.Wants(communitiesName) {
		return nil
	}
	communities, err := community.Leiden(g.Graph, community.LeidenOptions{Resolution: options.Resolution, Seed: seed, Threads: item.Threads})
	if err != nil {
		return err
	}
	result, err := community.Evaluate(g.Graph, communities, community.Options{Scores: scores, Threads: item.Threads})
	if err != nil {
		return err
	}
	item.Set(communitiesName, float64(len(communities)))
	for _, score := range scores {
		if score.OfPartition() {
			item.Set(string(score), result.Partition[score])
		} else {
			item.Set(string(score), metrics.Summarize(result.Community[score]).Mean)
		}
	}
	return nil
}
