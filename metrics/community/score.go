// Package community finds the communities of a graph by Leiden's method, scores
// any list of communities, and compares two partitions. A ratio of 0 over 0 is NaN.
//
// In the formulas the graph has n nodes, m edges and density p. A community has
// s nodes, e edges inside and b edges leaving it. A member has degree k, of
// which k_in is inside.
package community

import (
	"fmt"
	"slices"
	"strings"
)

// Score is the name of a fitness function, as in CDlib.
type Score string

// The scores of each community. Significance is of the partition too.
const (
	Size                       Score = "size"
	EdgesInside                Score = "edges_inside"
	AverageInternalDegree      Score = "average_internal_degree"
	InternalEdgeDensity        Score = "internal_edge_density"
	ScaledDensity              Score = "scaled_density"
	AvgDistance                Score = "avg_distance"
	AvgTransitivity            Score = "avg_transitivity"
	HubDominance               Score = "hub_dominance"
	TriangleParticipationRatio Score = "triangle_participation_ratio"
	FractionOverMedianDegree   Score = "fraction_over_median_degree"
	AvgEmbeddedness            Score = "avg_embeddedness"
	AvgODF                     Score = "avg_odf"
	MaxODF                     Score = "max_odf"
	FlakeODF                   Score = "flake_odf"
	Expansion                  Score = "expansion"
	CutRatio                   Score = "cut_ratio"
	Conductance                Score = "conductance"
	NormalizedCut              Score = "normalized_cut"
	Significance               Score = "significance"
)

// The scores of the whole partition.
const (
	NewmanGirvanModularity Score = "newman_girvan_modularity"
	ErdosRenyiModularity   Score = "erdos_renyi_modularity"
	ZModularity            Score = "z_modularity"
	ModularityDensity      Score = "modularity_density"
	Surprise               Score = "surprise"
	AsymptoticSurprise     Score = "asymptotic_surprise"
	LinkModularity         Score = "link_modularity"
)

// The scores that are computed only if named. Purity is of each community and of the partition.
const (
	ModularityOverlap Score = "modularity_overlap"
	Purity            Score = "purity"
)

// Scores returns the standard scores: those of a community, then those of the
// partition. Stored sweeps have them as columns, so the list never changes.
func Scores() []Score {
	known := KnownScores()
	return known[:slices.Index(known, LinkModularity)+1]
}

// KnownScores returns the standard scores and then all others.
func KnownScores() []Score {
	names := make([]Score, len(formulas))
	for i, f := range formulas {
		names[i] = f.name
	}
	return names
}

// OfCommunity tells whether each community has a value of s.
func (s Score) OfCommunity() bool { return s.formula().community != nil }

// OfPartition tells whether the whole partition has a value of s.
func (s Score) OfPartition() bool { return s.formula().partition != nil }

// AllowsOverlap tells whether s is defined for a partition whose communities overlap.
func (s Score) AllowsOverlap() bool {
	return s == LinkModularity || s == ModularityOverlap || s == Purity
}

// NeedsLabels tells whether s needs Options.Labels.
func (s Score) NeedsLabels() bool { return s.formula().needs&needLabels != 0 }

// Validate returns an error that lists the scores if s is not one of them.
func (s Score) Validate() error {
	if s.OfCommunity() || s.OfPartition() {
		return nil
	}
	var names []string
	for _, f := range formulas {
		names = append(names, string(f.name))
	}
	return fmt.Errorf("unknown score %q; the scores are %s", string(s), strings.Join(names, ", "))
}

// formula returns the zero value for an unknown name.
func (s Score) formula() formula {
	if i := slices.IndexFunc(formulas, func(f formula) bool { return f.name == s }); i >= 0 {
		return formulas[i]
	}
	return formula{}
}
