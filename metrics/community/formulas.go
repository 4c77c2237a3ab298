package community

// need is a set of the counts that scores share.
type need uint8

const (
	needEdges need = 1 << iota // the subgraph, e and b; the others imply it
	needDegrees
	needTriangles
	needDistance
	needBelonging
	needSignificance
	needLabels
)

// formula says how a score follows from the counts.
type formula struct {
	name      Score
	needs     need
	community func(*tally) float64
	partition func(*totals) float64
}

var formulas = []formula{
	{Size, 0, func(t *tally) float64 { return float64(t.size) }, nil},
	{EdgesInside, needEdges, func(t *tally) float64 { return float64(t.inside) }, nil},
	{AverageInternalDegree, needEdges, func(t *tally) float64 { return ratio(2*t.inside, t.size) }, nil},
	{InternalEdgeDensity, needEdges, (*tally).density, nil},
	{ScaledDensity, needEdges, func(t *tally) float64 { return t.density() / ratio(t.edges, pairs(t.nodes)) }, nil},
	{AvgDistance, needDistance, func(t *tally) float64 { return t.distance }, nil},
	{AvgTransitivity, needTriangles, func(t *tally) float64 { return t.clustering }, nil},
	{HubDominance, needDegrees, func(t *tally) float64 { return ratio(t.hubDegree, max(t.size-1, 0)) }, nil},
	{TriangleParticipationRatio, needTriangles, func(t *tally) float64 { return ratio(t.inTriangle, t.size) }, nil},
	{FractionOverMedianDegree, needDegrees, func(t *tally) float64 { return ratio(t.overMedian, t.size) }, nil},
	{AvgEmbeddedness, needDegrees, func(t *tally) float64 { return t.inward.Value() / float64(t.linked) }, nil},
	{AvgODF, needDegrees, func(t *tally) float64 { return t.outward.Value() / float64(t.linked) }, nil},
	{MaxODF, needDegrees, func(t *tally) float64 { return t.mostOutward }, nil},
	{FlakeODF, needDegrees, func(t *tally) float64 { return ratio(t.mostlyOutside, t.size) }, nil},
	{Expansion, needEdges, func(t *tally) float64 { return ratio(t.leaving, t.size) }, nil},
	{CutRatio, needEdges, func(t *tally) float64 { return ratio(t.leaving, t.size*(t.nodes-t.size)) }, nil},
	{Conductance, needEdges, (*tally).conductance, nil},
	{NormalizedCut, needEdges, (*tally).normalizedCut, nil},
	{Significance, needSignificance, func(t *tally) float64 { return t.significance }, func(t *totals) float64 { return t.significance.Value() }},
	{NewmanGirvanModularity, needEdges, nil, (*totals).modularity},
	{ErdosRenyiModularity, needEdges, nil, func(t *totals) float64 { return t.draw().excess() / float64(t.edges) }},
	{ZModularity, needEdges, nil, (*totals).zModularity},
	{ModularityDensity, needEdges, nil, func(t *totals) float64 { return t.balance.Value() }},
	{Surprise, needEdges, nil, (*totals).surprise},
	{AsymptoticSurprise, needEdges, nil, (*totals).asymptoticSurprise},
	{LinkModularity, needBelonging, nil, func(t *totals) float64 { return t.link.Value() / float64(2*t.edges) }},
	{ModularityOverlap, needDegrees, nil, func(t *totals) float64 { return t.overlap.mean() }},
	{Purity, needLabels, func(t *tally) float64 { return t.purity }, func(t *totals) float64 { return t.purity.mean() }},
}

func (t *tally) density() float64 { return ratio(t.inside, pairs(t.size)) }

func (t *tally) conductance() float64 { return ratio(t.leaving, t.volume()) }

func (t *tally) normalizedCut() float64 {
	return t.conductance() + ratio(t.leaving, 2*(t.edges-t.inside)+t.leaving)
}

// overlap returns the community's term in the modularity of Lázár, Ábel and Vicsek.
func (t *tally) overlap() float64 {
	if t.size < 2 {
		return 0
	}
	return t.attachment.Value() / float64(t.size) * t.density()
}

// divergence returns C(s,2)·D(p_C‖p).
func (t *tally) divergence() float64 {
	if t.size < 2 {
		return 0
	}
	return binomial{trials: pairs(t.size), hits: t.inside, good: t.edges, all: pairs(t.nodes)}.divergence()
}

func ratio(a, b int64) float64 { return float64(a) / float64(b) }

// pairs returns C(n,2).
func pairs(n int64) int64 { return n * (n - 1) / 2 }
