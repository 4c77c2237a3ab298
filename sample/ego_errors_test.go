package sample

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"

	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/model"
)

var long = flag.Bool("long", false, "also run the calibrations at full size, which take minutes")

// node is what theory says of the nodes of one energy.
type node struct{ energy, share, kappa, closed, open float64 }

// expected returns the mean of each estimate.
func (n node) expected(nodes int64) Ego {
	others := float64(nodes - 1)
	wedges, isolated := others*(others-1)/2*n.kappa*n.kappa, math.Exp(others*math.Log1p(-min(n.kappa, 1-1e-16)))
	paired := integrate.CentreChance(nodes, min(n.kappa, 1))
	unpaired := math.Exp((others-1)*math.Log1p(-min(n.kappa, 1-1e-16))) * (1 + (others-1)*n.kappa)
	return Ego{n.energy, n.share, others * n.kappa, wedges * n.closed, wedges * n.open, isolated, unpaired, paired * n.closed, paired * n.open}
}

// gaussRule calls add with the points and weights of a rule on each panel.
func gaussRule(edges []float64, add func(x, weight float64)) {
	x, weight := make([]float64, 8), make([]float64, 8)
	for i, from := range edges[:len(edges)-1] {
		if from < edges[i+1] {
			quad.Legendre{}.FixedLocations(x, weight, from, edges[i+1])
			for k := range x {
				add(x[k], weight[k])
			}
		}
	}
}

// paperNodes takes its values from package integrate, on panels that crowd at 0, μ/2 and μ.
func paperNodes(p model.Params) (nodes []node) {
	var edges []float64
	panels := 8 * (8 + math.Ceil(math.Abs(p.Depth())/4))
	for i := range int(panels) + 1 {
		edges = append(edges, p.Mu*(float64(i)/panels))
	}
	for gap := p.Mu / panels / 2; gap > 1e-13*p.Mu; gap /= 2 {
		edges = append(edges, gap, p.Mu/2-gap, p.Mu/2+gap, p.Mu-gap)
	}
	slices.Sort(edges)
	c := testkit.Must(integrate.Solve(p))
	gaussRule(edges, func(energy, weight float64) {
		l := testkit.Must(c.Local(energy))
		nodes = append(nodes, node{energy, weight * p.Density(energy), l.Kappa, l.C, l.OneMinusC})
	})
	return nodes
}

// summedNodes sums over all triples of levels, or of the points of a rule that suits T above 1/50 of the range.
func summedNodes(m model.Model) (nodes []node) {
	if levels, ok := m.Density.(*model.Levels); ok {
		for i, energy := range levels.Energies() {
			nodes = append(nodes, node{energy: energy, share: levels.Shares()[i]})
		}
	} else {
		from, to := m.Range()
		edges := make([]float64, 33)
		for i := range edges {
			edges[i] = from + (to-from)*float64(i)/32
		}
		gaussRule(edges, func(energy, weight float64) {
			nodes = append(nodes, node{energy: energy, share: weight * m.At(energy)})
		})
	}
	var link, noLink []float64
	for _, a := range nodes {
		for _, b := range nodes {
			link, noLink = append(link, m.Probability(a.energy, b.energy)), append(noLink, model.Fermi(-m.Exponent(a.energy, b.energy)))
		}
	}
	count, near := len(nodes), make([]float64, len(nodes))
	for i := range nodes {
		n := &nodes[i]
		for a := range near {
			near[a] = nodes[a].share * link[i*count+a]
			n.kappa += near[a]
		}
		for a := 0; a < count && n.kappa > 0; a++ {
			for b := range near {
				pair := near[a] / n.kappa * (near[b] / n.kappa)
				n.closed, n.open = n.closed+pair*link[a*count+b], n.open+pair*noLink[a*count+b]
			}
		}
	}
	return nodes
}

type egoRatio struct {
	name  string
	terms func(Ego) (float64, float64)
}

func egoRatios(m model.Model) []egoRatio {
	ratios := []egoRatio{
		{"degree", func(e Ego) (float64, float64) { return e.Degree, 1 }},
		{"C1", func(e Ego) (float64, float64) { return e.Closed, e.Node() }},
		{"C1_deg2", func(e Ego) (float64, float64) { return e.Closed, e.Paired() }},
		{"1-C1", func(e Ego) (float64, float64) { return e.Unpaired + e.Open, e.Node() }},
		{"1-C1_deg2", func(e Ego) (float64, float64) { return e.Open, e.Paired() }},
		{"C2", func(e Ego) (float64, float64) { return e.Triangles, e.Wedges() }},
		{"isolated", func(e Ego) (float64, float64) { return e.Isolated, 1 }},
	}
	from, to := m.Range()
	for band := range egoBands {
		ratios = append(ratios, egoRatio{fmt.Sprint("band ", band), func(e Ego) (float64, float64) {
			if min(int((e.Energy-from)/(to-from)*egoBands), egoBands-1) != band {
				return 0, 0
			}
			return e.Triangles, e.Wedges()
		}})
	}
	return ratios
}

// egoRow is an estimate beside its exact value.
type egoRow struct {
	name string
	testkit.Estimate
	exact   float64
	trusted bool
}

func (r egoRow) errorsOff() float64 { return math.Abs(r.Value-r.exact) / r.Stderr }

func egoRows(e *Egos, ratios []egoRatio, theory []node, batches int, seed uint64) (rows []egoRow) {
	pilot, drawn := e.Pilot(), make([][]Ego, batches)
	for i := range drawn {
		drawn[i] = slices.Collect(e.Batch(Derive(seed, uint64(i))))
	}
	var exact []Ego
	for _, n := range theory {
		exact = append(exact, n.expected(e.others+1))
	}
	for _, ratio := range ratios {
		sum := func(egos []Ego) (above, below float64) {
			for _, ego := range egos {
				numerator, denominator := ratio.terms(ego)
				above, below = above+ego.Weight*numerator, below+ego.Weight*denominator
			}
			return above, below
		}
		above, below := sum(exact)
		r := egoRow{ratio.name, testkit.Ratio(batches, func(i int) (float64, float64) { return sum(drawn[i]) }), above / below, false}
		r.Stderr = max(r.Stderr, e.LeastError(r.Value, batches))
		r.trusted = pilot.Forecast(ratio.terms).Events*float64(batches) >= 40
		rows = append(rows, r)
	}
	return rows
}

func paper(mu, temperature float64) model.Params {
	return model.Params{Gamma: 2.1, Tc: 1, Mu: mu, T: temperature}
}

func TestEgosResolveThePapersModels(t *testing.T) {
	type point struct {
		model.Params
		nodes int64
	}
	points := []point{{paper(20, 0), 1e18}, {paper(20, 1), 1e8}, {paper(10, 0.1), 9e18}, {paper(2, math.Inf(1)), 1e9}}
	for _, mu := range []float64{2, 5, 10, 20} {
		for _, temperature := range []float64{0, 1e-3, 0.03, 0.1, 0.5, 1, 2, 5, 100} {
			for _, nodes := range []int64{1e8, 5e11, 1e18} {
				if *long {
					points = append(points, point{paper(mu, temperature), nodes})
				}
			}
		}
	}
	worst := map[string]float64{}
	for i, p := range points {
		for _, r := range egoRows(testkit.Must(NewEgos(p.Model(), p.nodes)), egoRatios(p.Model()), paperNodes(p.Params), 100, uint64(i)) {
			if r.name == "isolated" {
				continue
			}
			worst[r.name] = max(worst[r.name], r.Stderr/r.exact)
			if !r.trusted || !(r.errorsOff() < 4.5) || r.Stderr > 0.015*r.exact {
				t.Errorf("%v, N = %g: %+v", p.Params, float64(p.nodes), r)
			}
		}
	}
	t.Log("the largest relative errors:", worst)
}

func curve(from, to float64, f func(float64) float64) model.Density {
	return testkit.Must(model.NewCurve(f, from, to))
}

func levels(energies, weights []float64) model.Density {
	return testkit.Must(model.NewLevels(energies, weights))
}

// otherModels have densities that rise and fall, gaps, ties at T = 0, and rare levels.
func otherModels() (models []model.Model) {
	for _, d := range []model.Density{
		model.Exponential{Gamma: 1, Tc: 1, Mu: 10},
		model.Exponential{Gamma: -3, Tc: 1, Mu: 10},
		curve(0, 10, func(x float64) float64 { return math.Exp(-(x - 5) * (x - 5)) }),
		curve(0, 10, func(x float64) float64 { return max(math.Abs(x-5)-2.5, 0) * math.Exp(x) }),
		levels([]float64{3}, nil),
		levels([]float64{0.3, 1.9}, []float64{0.35, 0.65}),
		levels([]float64{1, 3, 3.01, 5, 9}, []float64{1e-9, 1e-6, 1, 1e-4, 30}),
		levels(spread(150, -2, 12), nil),
	} {
		temperatures := []float64{0.25, 1, 30}
		if _, discrete := d.(*model.Levels); discrete {
			temperatures = append(temperatures, 0, 0.01)
		}
		for _, temperature := range temperatures {
			for _, mu := range []float64{2.2, 6, 10} {
				models = append(models, model.Model{Density: d, Linking: model.Linking{Mu: mu, T: temperature}})
			}
		}
	}
	return models
}

func TestEgoErrorsAreHonest(t *testing.T) {
	var rows, trusted, beyondTwo, beyondFour, cases int
	untrusted := map[string]int{}
	try := func(m model.Model, theory func() []node) {
		if cases++; !*long && cases%11 != 0 {
			return
		}
		nodes, seed, batches := []int64{3, 30, 1000, 1e6, 1e12, 9e18}[Derive(uint64(cases))%6], uint64(cases), 30
		if *long {
			batches = 100
		}
		e, known := testkit.Must(NewEgos(m, nodes)), theory()
		all := egoRows(e, egoRatios(m), known, batches, seed)
		one := known[Derive(seed, 1)%uint64(len(known))]
		one.share = 1
		all = append(all, egoRows(testkit.Must(e.At(one.energy)), []egoRatio{{"c", egoRatios(m)[5].terms}}, []node{one}, batches, seed)...)
		for _, r := range all {
			if math.IsNaN(r.exact) || r.exact < 1e-9 && r.name == "isolated" && !r.trusted {
				continue
			}
			if rows++; !r.trusted {
				untrusted[strings.Fields(r.name)[0]]++
				continue
			}
			if trusted++; !(r.errorsOff() <= 2) {
				beyondTwo++
			}
			if !(r.errorsOff() <= 4) {
				beyondFour++
				t.Logf("%v, %T, N = %g: %+v", m, m.Density, float64(nodes), r)
			}
		}
	}
	for _, depth := range []float64{0.01, 1, 6, 15, 40, 100, 300} {
		for _, alpha := range []float64{0, 1e-6, 0.01, 0.2, 0.7, 1, 1.5, 2, 4, 50} {
			p := model.Params{Gamma: 2, Tc: 1, Mu: depth, T: alpha}
			try(p.Model(), func() []node { return paperNodes(p) })
		}
	}
	for _, m := range otherModels() {
		try(m, func() []node { return summedNodes(m) })
	}
	t.Logf("%d rows; %d trusted, of which %d lie beyond two errors and %d beyond four; not trusted: %v", rows, trusted, beyondTwo, beyondFour, untrusted)
	if trusted < rows*8/10 || beyondTwo > trusted*8/100 || beyondFour > trusted/200 {
		t.Fail()
	}
}

func BenchmarkEgoPoint(b *testing.B) {
	for _, p := range []model.Params{paper(2, 0.1), paper(20, 0), paper(20, 0.1), paper(20, 1), paper(20, 5), paper(270, 1)} {
		b.Run(fmt.Sprintf("mu=%v,T=%v", p.Mu, p.T), func(b *testing.B) {
			for b.Loop() {
				e := testkit.Must(NewEgos(p.Model(), 1e18))
				e.Pilot()
				for seed := range uint64(100) {
					for range e.Batch(seed) {
					}
				}
			}
		})
	}
}
