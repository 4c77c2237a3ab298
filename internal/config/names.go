package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/internal/suggest"
	"github.com/ergmsim/ergmsim/metrics/community"
	"github.com/ergmsim/ergmsim/observable"
)

// ParseScores returns the named community scores, each once; "all" names the standard ones.
func ParseScores(names []string) ([]community.Score, error) {
	return choose("score", names, community.KnownScores(), community.Scores(), func(s community.Score) string { return string(s) })
}

// ParseObservables returns the named ones among the choices, each once; "all" names every one.
func ParseObservables(names []string, choices []*observable.Observable) ([]*observable.Observable, error) {
	names = slices.Clone(names)
	for i, name := range names { // the name of a column stands for its quantity
		names[i] = strings.TrimPrefix(strings.TrimPrefix(name, "expected_"), "sampled_")
	}
	return choose("observable", names, choices, choices, func(o *observable.Observable) string { return o.Name })
}

func choose[T comparable](kind string, names []string, choices, all []T, nameOf func(T) string) (chosen []T, err error) {
	var known []string
	if slices.Contains(names, "all") {
		chosen = slices.Clone(all)
	}
	for _, choice := range choices {
		known = append(known, nameOf(choice))
	}
	for _, name := range names {
		switch i := slices.Index(known, name); {
		case name == "all":
		case i < 0:
			return nil, fmt.Errorf("unknown %s %q; %s", kind, name, suggest.Near(name, append(known, "all")))
		case !slices.Contains(chosen, choices[i]):
			chosen = append(chosen, choices[i])
		}
	}
	return chosen, nil
}
