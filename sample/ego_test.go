package sample

import (
	"fmt"
	"log"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/model"
)

func TestBinomialVariates(t *testing.T) {
	const draws = 20_000
	var random stream
	random.seed(1, 2)
	for _, c := range []struct {
		n int64
		p float64
	}{{10, 0.3}, {17, 0.9}, {1000, 0.01}, {1e18, 3e-18}, {1e15, 0.2}, {1e18, 0.5}, {9e18, 1e-9}, {1e18, 0.999}} {
		mean, spread := float64(c.n)*c.p, math.Sqrt(float64(c.n)*c.p*(1-c.p))
		atMost := distuv.Binomial{N: float64(c.n), P: c.p}.CDF
		if spread > 1e4 {
			atMost = distuv.Normal{Mu: mean, Sigma: spread}.CDF
		} else if c.n > 1e9 {
			atMost = distuv.Poisson{Lambda: mean}.CDF
		}
		values, odd := make([]float64, draws), 0.0
		for i := range values {
			count := random.binomial(c.n, c.p)
			values[i], odd = float64(count), odd+float64(count&1)
		}
		slices.Sort(values)
		for z := -3.0; z <= 3; z += 0.5 {
			bound := math.Floor(mean + z*spread)
			count, _ := slices.BinarySearch(values, justAbove(bound))
			within(t, fmt.Sprint(c, " up to ", bound), float64(count), draws, atMost(bound))
		}
		within(t, fmt.Sprint(c, " odd"), odd, draws, (1-math.Exp(float64(c.n)*math.Log1p(-2*min(c.p, 1-c.p)))*math.Copysign(1, 0.5-c.p*float64(c.n&1)))/2)
	}
}

// An ego graph's degree and triangles have the joint law of a node's in plain graphs, and its estimates their means.
func TestEgoGraphsAreThoseOfPlainGraphs(t *testing.T) {
	const nodes, draws = 7, 30_000
	for _, m := range []model.Model{
		paper(2, 0).Model(), paper(2.5, 0.6).Model(),
		{Density: levels([]float64{1, 2, 3}, []float64{1, 2, 3}), Linking: model.Linking{Mu: 4}},
		{Density: curve(-3, 3, func(x float64) float64 { return math.Exp(-x * x) }), Linking: model.Linking{T: 0.2}},
	} {
		plain, egos := testkit.Must(FromModel(m, nodes)), testkit.Must(NewEgos(m, nodes))
		var d Drawer
		var counter metrics.Counter
		type shape struct{ degree, triangles int64 }
		var sums, squares [2]map[shape]float64
		var terms [2][7][]float64
		for side := range 2 {
			sums[side], squares[side] = map[shape]float64{}, map[shape]float64{}
		}
		note := func(side int, s shape, e Ego) {
			sums[side][s] += e.Weight
			squares[side][s] += e.Weight * e.Weight
			for i, term := range []float64{e.Degree, e.Triangles, e.OpenWedges, e.Isolated, e.Unpaired, e.Closed, e.Open} {
				terms[side][i] = append(terms[side][i], e.Weight*term)
			}
		}
		for seed := range uint64(draws) {
			counts, v := counter.Count(d.Draw(plain, seed, 1), 1), seed%nodes
			s := shape{int64(counts.Degree[v]), counts.Triangles[v]}
			e := Ego{Weight: 1, Degree: float64(s.degree), Triangles: float64(s.triangles), OpenWedges: float64(s.degree*(s.degree-1)/2 - s.triangles)}
			if s.degree < 2 {
				e.Isolated, e.Unpaired = 1-e.Degree, 1
			} else {
				e.Closed, e.Open = e.Triangles/e.Wedges(), e.OpenWedges/e.Wedges()
			}
			note(0, s, e)
			g := egos.Draw(seed)
			note(1, shape{int64(len(g.Neighbours)), g.Links.Edges()}, g.Ego)
		}
		for _, seen := range sums {
			for s := range seen {
				if math.Abs(sums[0][s]-sums[1][s]) > 4*math.Sqrt(squares[0][s]+squares[1][s])+3 {
					t.Errorf("%v: %+v in %.0f plain graphs and %.0f ego graphs", m, s, sums[0][s], sums[1][s])
				}
			}
		}
		for i := range terms[0] {
			want, wantVariance := stat.MeanVariance(terms[0][i], nil)
			got, variance := stat.MeanVariance(terms[1][i], nil)
			if !(math.Abs(got-want) < 4*math.Sqrt((variance+wantVariance)/draws)) {
				t.Errorf("%v: estimate %d has the mean %v, and plain graphs %v", m, i, got, want)
			}
		}
	}
}

// At T = 0 a degree is Poisson with the mean N·κ(ε), and neighbours follow ρ up to μ − ε.
func TestEgoGraphsAmongVeryManyNodes(t *testing.T) {
	const draws, mu = 4000, 40
	all := testkit.Must(NewEgos(model.Params{Gamma: 2, Tc: 1, Mu: mu}.Model(), 1e18))
	const gap = 2.75
	egos, degree := testkit.Must(all.At(mu-gap)), distuv.Poisson{Lambda: 1e18 * math.Expm1(gap) / math.Expm1(mu)}
	var complete, neighbours, low float64
	for seed := range uint64(draws) {
		g := egos.Draw(seed)
		if g.Complete {
			complete++
		}
		below, _ := slices.BinarySearch(g.Neighbours, 1)
		neighbours, low = neighbours+float64(len(g.Neighbours)), low+float64(below)
	}
	within(t, "complete graphs", complete, draws, degree.CDF(MaxNeighbours))
	within(t, "neighbours below 1", low, neighbours, math.Expm1(1)/math.Expm1(gap))
}

func TestEgosAtTheEdgesOfTheDomain(t *testing.T) {
	models := []model.Model{
		model.Params{Gamma: 2, Tc: 1e307, Mu: 1e308, T: 1e308}.Model(), model.Params{Gamma: 2, Tc: 1, Mu: 1e-300, T: 1e-301}.Model(),
		model.Params{Gamma: -299, Tc: 1, Mu: 1}.Model(), paper(20, 1e-14).Model(), paper(20, 1e-300).Model(),
		{Density: levels([]float64{-1e308, 1e308}, nil), Linking: model.Linking{Mu: 1e308, T: 1e308}},
		{Density: levels([]float64{0.1, 0.2, justAbove(0.2)}, []float64{1e-30, 1e-10, 1}), Linking: model.Linking{Mu: 0.3}},
		{Density: curve(0, 1, func(x float64) float64 { return 1 / math.Sqrt(x*(1-x)) }), Linking: model.Linking{Mu: 1}},
		{Density: model.Exponential{Gamma: 1, Tc: 1, Mu: 1}, Linking: model.Linking{Mu: -5}},
		{Density: model.Exponential{Gamma: 1, Tc: 1, Mu: 1}, Linking: model.Linking{Mu: -700, T: 1}},
	}
	for _, m := range models {
		for _, nodes := range []int64{1, 2, math.MaxInt64} {
			egos, weight := testkit.Must(NewEgos(m, nodes)), 0.0
			for e := range egos.Batch(1) {
				weight += e.Weight
				if sum := e.Degree + e.Wedges() + e.Node(); !(sum > 0 && sum < math.Inf(1)) || nodes < 3 && e.Wedges()+e.Paired() != 0 {
					t.Fatalf("%v, N = %d: %+v", m, nodes, e)
				}
			}
			testkit.Close(t, fmt.Sprint(m, ": weights"), weight, 1, 1e-6)
			if g := egos.Draw(1); int64(len(g.Neighbours)) >= nodes {
				t.Errorf("%v, N = %d: %+v", m, nodes, g)
			}
		}
	}
	if _, err := NewEgos(models[0], 0); err == nil {
		t.Error("0 nodes were accepted")
	}
}

func ExampleEgos_Draw() {
	egos, err := NewEgos(model.Params{Gamma: 2.1, Tc: 1, Mu: 20, T: 0.5}.Model(), 1e9)
	if err == nil {
		egos, err = egos.At(17)
	}
	if err != nil {
		log.Fatal(err)
	}
	g := egos.Draw(1)
	fmt.Println(len(g.Neighbours), "neighbours with", g.Links.Edges(), "links among them")
	// Output: 15 neighbours with 105 links among them
}

func ExampleEgos_Batch() {
	egos, err := NewEgos(model.Params{Gamma: 2.1, Tc: 1, Mu: 20, T: 0}.Model(), 1e18)
	if err != nil {
		log.Fatal(err)
	}
	var open, paired, triangles, wedges float64
	for batch := range uint64(100) {
		for ego := range egos.Batch(Derive(1, batch)) {
			open, paired = open+ego.Weight*ego.Open, paired+ego.Weight*ego.Paired()
			triangles, wedges = triangles+ego.Weight*ego.Triangles, wedges+ego.Weight*ego.Wedges()
		}
	}
	fmt.Printf("1 − C1_deg2 = 10^%.1f, C2 = 10^%.1f\n", math.Log10(open/paired), math.Log10(triangles/wedges))
	// Output: 1 − C1_deg2 = 10^-5.1, C2 = 10^-4.2
}
