package community

import (
	"maps"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/internal/testkit"
)

// literal evaluates the formulas as they are written, on an adjacency matrix.
type literal struct {
	a    [][]float64
	k    []float64
	n, m float64
}

func newLiteral(g *graph.Graph) literal {
	l := literal{n: float64(g.Nodes()), m: float64(g.Edges())}
	for range g.Nodes() {
		l.a = append(l.a, make([]float64, g.Nodes()))
	}
	for v, row := range g.Rows() {
		for _, u := range row {
			l.a[u][v], l.a[v][u] = 1, 1
		}
	}
	for _, row := range l.a {
		l.k = append(l.k, floats.Sum(row))
	}
	return l
}

func choose2(n float64) float64 { return n * (n - 1) / 2 }

func kullbackLeibler(q, p float64) float64 {
	term := func(x, y float64) float64 {
		if x == 0 {
			return 0
		}
		return x * math.Log(x/y)
	}
	return term(q, p) + term(1-q, 1-p)
}

// distance is Floyd and Warshall's.
func (l literal) distance(members []graph.Node) float64 {
	d := make([][]float64, len(members))
	for i, u := range members {
		for _, v := range members {
			d[i] = append(d[i], 1/l.a[u][v])
		}
		d[i][i] = 0
	}
	var total float64
	for via := range d {
		for i := range d {
			for j := range d {
				d[i][j] = min(d[i][j], d[i][via]+d[via][j])
			}
		}
	}
	for _, row := range d {
		total += floats.Sum(row)
	}
	if math.IsInf(total, 0) {
		return math.NaN()
	}
	return total / 2 / choose2(float64(len(members)))
}

func (l literal) community(members []graph.Node) map[Score]float64 {
	var inner, embedded, outward []float64
	var volume, clustering, inTriangle, flakes float64
	for _, v := range members {
		var kIn, triangles float64
		for _, u := range members {
			kIn += l.a[u][v]
			for _, w := range members {
				triangles += l.a[v][u] * l.a[u][w] * l.a[w][v] / 2
			}
		}
		inner = append(inner, kIn)
		volume += l.k[v]
		if triangles > 0 {
			clustering += triangles / choose2(kIn)
			inTriangle++
		}
		if l.k[v] > 0 {
			embedded, outward = append(embedded, kIn/l.k[v]), append(outward, 1-kIn/l.k[v])
		}
		if kIn < l.k[v]/2 {
			flakes++
		}
	}
	slices.Sort(inner)
	median := (inner[len(inner)/2] + inner[(len(inner)-1)/2]) / 2
	s, e, p := float64(len(members)), floats.Sum(inner)/2, l.m/choose2(l.n)
	b := volume - 2*e
	scores := map[Score]float64{
		Size: s, EdgesInside: e, AverageInternalDegree: 2 * e / s,
		InternalEdgeDensity:        e / choose2(s),
		ScaledDensity:              e / choose2(s) / p,
		AvgDistance:                l.distance(members),
		AvgTransitivity:            clustering / s,
		HubDominance:               slices.Max(inner) / (s - 1),
		TriangleParticipationRatio: inTriangle / s,
		FractionOverMedianDegree:   float64(floats.Count(func(k float64) bool { return k > median }, inner)) / s,
		AvgEmbeddedness:            floats.Sum(embedded) / float64(len(embedded)),
		AvgODF:                     floats.Sum(outward) / float64(len(outward)),
		MaxODF:                     math.NaN(),
		FlakeODF:                   flakes / s,
		Expansion:                  b / s,
		CutRatio:                   b / (s * (l.n - s)),
		Conductance:                b / (2*e + b),
		NormalizedCut:              b/(2*e+b) + b/(2*(l.m-e)+b),
		Significance:               0,
	}
	if len(outward) > 0 {
		scores[MaxODF] = slices.Max(outward)
	}
	if s > 1 {
		scores[Significance] = choose2(s) * kullbackLeibler(e/choose2(s), p)
	}
	return scores
}

func (l literal) partition(communities [][]graph.Node) (scores map[Score]float64, overlapping bool) {
	r := map[graph.Node]float64{}
	for _, v := range slices.Concat(communities...) {
		r[v]++
		overlapping = overlapping || r[v] > 1
	}
	sigma := func(v graph.Node) float64 { return 1 / (1 + math.Exp(30-60/r[v])) }
	var inside, within, squares, density, significance, link float64
	for _, members := range communities {
		var size, volume float64
		for _, v := range members {
			size += sigma(v)
			volume += sigma(v) * l.k[v]
			for _, u := range members {
				link += sigma(u) * sigma(v) * l.a[u][v]
			}
		}
		link -= (size / l.n) * (size / l.n) * volume * volume / (2 * l.m)
		c := l.community(members)
		s, e, b := c[Size], c[EdgesInside], math.Round(c[Expansion]*c[Size])
		inside += e
		within += choose2(s)
		squares += (2*e + b) * (2*e + b)
		density += (2*e - b) / s
		significance += c[Significance]
	}
	q, expected, p := inside/l.m, within/choose2(l.n), squares/(4*l.m*l.m)
	tail := 0 * expected
	for i := inside; i <= l.m; i++ {
		tail += combin.GeneralizedBinomial(l.m, i) * math.Pow(expected, i) * math.Pow(1-expected, l.m-i)
	}
	scores = map[Score]float64{
		Significance:           significance,
		NewmanGirvanModularity: q - p,
		ErdosRenyiModularity:   q - expected,
		ZModularity:            (q - p) / math.Sqrt(p*(1-p)),
		ModularityDensity:      density,
		Surprise:               -math.Log(tail),
		AsymptoticSurprise:     l.m * kullbackLeibler(q, expected),
	}
	if overlapping {
		for score := range scores {
			scores[score] = math.NaN()
		}
	}
	scores[LinkModularity] = link / (2 * l.m)
	return scores, overlapping
}

func TestRandomCoversFollowTheFormulas(t *testing.T) {
	for seed := range 1500 {
		r := seeded(seed)
		nodes := 1 + r.IntN(24)
		if seed%50 == 0 {
			nodes = 90 // rows long enough to be searched instead of read
		}
		g := uniform(r, nodes, r.IntN(1+min(nodes*nodes>>r.IntN(4), 700)))
		sets := make([][]graph.Node, 1+r.IntN(6))
		for v := range graph.Node(nodes) {
			for range 1 + seed%2*r.IntN(3) {
				if c := r.IntN(len(sets) + seed%3/2); c < len(sets) && !slices.Contains(sets[c], v) {
					sets[c] = append(sets[c], v)
				}
			}
		}
		sets = slices.DeleteFunc(sets, func(members []graph.Node) bool { return len(members) == 0 })
		var listed [][]graph.Node // shuffled, with repeats
		for _, members := range sets {
			members = slices.Concat(members, members[:r.IntN(len(members))])
			r.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
			listed = append(listed, members)
		}

		got, l := testkit.Must(Evaluate(g, listed, Options{})), newLiteral(g)
		want, overlapping := l.partition(sets)
		if got.Overlapping != overlapping || !maps.EqualFunc(got.Partition, want, func(a, b float64) bool { return near(a, b, 1e-11, 1) }) {
			t.Fatalf("seed %d: overlapping %v with\n%v, want %v with\n%v", seed, got.Overlapping, got.Partition, overlapping, want)
		}
		for i, members := range sets {
			want := l.community(members)
			if !maps.EqualFunc(got.Community, want, func(a []float64, b float64) bool { return near(a[i], b, 1e-12, 1) }) {
				t.Fatalf("seed %d, community %d:\n%v, want\n%v", seed, i, got.Community, want)
			}
		}
	}
}
