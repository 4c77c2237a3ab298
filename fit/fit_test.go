package fit

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/sample"
)

// verify fits the degrees and returns their error by plain sums over Probability,
// failing the test above the bound.
func verify(t *testing.T, degrees []uint32, bound float64) (Result, float64) {
	t.Helper()
	name := fmt.Sprintf("%d degrees %v", len(degrees), degrees[:min(len(degrees), 60)])
	r, err := Energies(degrees, 0)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	nodesAt, degreeAt := map[float64]float64{}, map[float64]uint32{}
	for v, e := range r.Energies {
		if k, seen := degreeAt[e]; math.IsNaN(e-e) || seen && k != degrees[v] {
			t.Fatalf("%s: node %d has the energy %v", name, v, e)
		}
		nodesAt[e]++
		degreeAt[e] = degrees[v]
	}
	energies := slices.Sorted(maps.Keys(nodesAt))
	nodes, terms := make([]float64, len(energies)), make([]float64, len(energies)+2)
	for k, e := range energies {
		nodes[k] = nodesAt[e]
	}
	var worst float64
	for _, e := range energies {
		terms[0], terms[1] = -float64(degreeAt[e]), -Linking.Probability(e, e)
		for k, other := range energies {
			terms[k+2] = nodes[k] * Linking.Probability(e, other)
		}
		worst = max(worst, math.Abs(floats.SumCompensated(terms)))
	}
	if !(worst <= bound) || !(r.MaxDegreeError <= bound) || math.Abs(worst-r.MaxDegreeError) > 1e-13+1e-15*float64(len(degrees)) {
		t.Fatalf("%s: the degree error is %g, reported as %g; want at most %g", name, worst, r.MaxDegreeError, bound)
	}
	return r, worst
}

// verifyTotals checks the triangles and wedges against sums over all triples.
func verifyTotals(t *testing.T, r Result) {
	t.Helper()
	var triangles, wedges float64
	for i, a := range r.Energies {
		for j, b := range r.Energies[:i] {
			for _, c := range r.Energies[:j] {
				ab, bc, ca := Linking.Probability(a, b), Linking.Probability(b, c), Linking.Probability(c, a)
				triangles, wedges = triangles+ab*bc*ca, wedges+ab*bc+bc*ca+ca*ab
			}
		}
	}
	if !floats.EqualApprox([]float64{r.Triangles, r.Wedges}, []float64{triangles, wedges}, 1e-9) {
		t.Fatalf("energies %v: %v triangles and %v wedges, want %v and %v", r.Energies, r.Triangles, r.Wedges, triangles, wedges)
	}
}

// Every falling sequence of up to 7 degrees is either that of some graph, and fits, or is refused.
func TestAllSmallSequences(t *testing.T) {
	const most = 7
	graphical := map[[most]uint32]bool{{}: true}
	for n := 0; n <= most; n++ {
		for v := range max(n-1, 0) { // add each possible edge of the newest node, to all graphs so far
			for degrees := range maps.Clone(graphical) {
				degrees[v]++
				degrees[n-1]++
				graphical[degrees] = true
			}
		}
		var fitted int
		var extend func(degrees [most]uint32, at int, top uint32)
		extend = func(degrees [most]uint32, at int, top uint32) {
			if at < n {
				for degrees[at] = 0; degrees[at] <= top; degrees[at]++ {
					extend(degrees, at+1, degrees[at])
				}
			} else if graphical[degrees] {
				r, _ := verify(t, degrees[:n], 1e-10)
				verifyTotals(t, r)
				fitted++
			} else if _, err := Energies(degrees[:n], 0); err == nil || strings.Contains(err.Error(), "converge") {
				t.Fatalf("%v is not graphical, but the error is %v", degrees[:n], err)
			}
		}
		extend([most]uint32{}, 0, uint32(n))
		if want := []int{1, 1, 2, 4, 11, 31, 102, 342}[n]; fitted != want { // OEIS A004251
			t.Errorf("%d nodes: %d sequences, want %d", n, fitted, want)
		}
	}
}

func repeat(degree uint32, nodes int) []uint32 { return slices.Repeat([]uint32{degree}, nodes) }

func TestLimitsAreExact(t *testing.T) {
	for name, c := range map[string]struct {
		degrees           []uint32
		triangles, wedges float64
	}{
		"no nodes":     {nil, 0, 0},
		"no edges":     {repeat(0, 1000), 0, 0},
		"one edge":     {[]uint32{1, 0, 1, 0}, 0, 0},
		"star":         {append(repeat(1, 1e6), 1e6), 0, 1e6 * (1e6 - 1) / 2},
		"path of four": {[]uint32{1, 2, 2, 1}, 0.5, 3}, // each end links to each middle node with p = 1/2
		"complete":     {repeat(999, 1000), 1000 * 999 * 998 / 6, 1000 * 999 * 998 / 2},
	} {
		r, _ := verify(t, c.degrees, 2e-10)
		if math.Abs(r.Triangles-c.triangles) > 1e-12*c.triangles || math.Abs(r.Wedges-c.wedges) > 1e-12*c.wedges ||
			math.IsNaN(r.C2()) != (c.wedges == 0) {
			t.Errorf("%s: %v triangles, %v wedges and C2 = %v; want %v and %v", name, r.Triangles, r.Wedges, r.C2(), c.triangles, c.wedges)
		}
	}
}

func TestGreatHubs(t *testing.T) {
	for name, degrees := range map[string][]uint32{
		"two linked hubs":     append(repeat(1, 2e6), 1_200_001, 800_001),
		"two separate stars":  append(repeat(1, 2e6), 1_200_000, 800_000),
		"star and one edge":   append(repeat(1, 1e6+2), 1e6),
		"hub over a ring":     append(repeat(3, 1e6), 1e6),
		"hub over half of it": slices.Concat(repeat(3, 1e6), repeat(2, 1e6), []uint32{1e6}),
		"all but one edge":    append(repeat(99_999, 99_998), 99_998, 99_998),
		"all but a matching":  repeat(99_998, 100_000),
	} {
		_, worst := verify(t, degrees, 1e-9)
		t.Logf("%s: %.2g", name, worst)
	}
}

// halfGraph returns the degrees of the threshold graph in which they differ most.
func halfGraph(nodes int) []uint32 {
	degrees := make([]uint32, nodes)
	for v := range degrees {
		if degrees[v] = uint32(v); 2*v < nodes-1 {
			degrees[v]++
		}
	}
	return degrees
}

// loosened moves an edge's end from the greatest hub to the least leaf. All
// energies are then finite, but as far apart as they can be.
func loosened(degrees []uint32) []uint32 {
	degrees = slices.Clone(degrees)
	degrees[0]++
	degrees[len(degrees)-1]--
	return degrees
}

func TestLongChains(t *testing.T) {
	for _, nodes := range []int{10, 101, 2000} {
		verify(t, halfGraph(nodes), 1e-10)
		verify(t, loosened(halfGraph(nodes)), 1e-10)
	}
}

// nested returns the degrees of a random graph wrapped in random layers, with a few pairs then flipped.
func nested(r *rand.Rand, layers, size int) []uint32 {
	var linked [][]bool
	add := func(chance func(other int) float64) {
		row := make([]bool, len(linked))
		for u := range row {
			row[u] = r.Float64() < chance(u)
		}
		linked = append(linked, row)
	}
	density := r.Float64()
	for range r.IntN(2 * size) {
		add(func(int) float64 { return density })
	}
	for range layers {
		inner, leaves, density := len(linked), r.IntN(size), r.Float64()
		for range leaves {
			add(func(int) float64 { return 0 })
		}
		for range r.IntN(size) {
			power := math.Exp(r.NormFloat64())
			add(func(u int) float64 {
				if u >= inner && u < inner+leaves {
					return math.Pow(density, power)
				}
				return 1
			})
		}
	}
	for flips := r.IntN(4); flips > 0 && len(linked) > 1; flips-- {
		v := 1 + r.IntN(len(linked)-1)
		u := r.IntN(v)
		linked[v][u] = !linked[v][u]
	}
	degrees := make([]uint32, len(linked))
	for v, row := range linked {
		for u, link := range row {
			if link {
				degrees[u]++
				degrees[v]++
			}
		}
	}
	return degrees
}

func TestNestedGraphs(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 5))
	for trial := range 600 {
		layers, size := r.IntN(6), 2+r.IntN(6)
		if trial%10 == 0 {
			layers, size = r.IntN(60), 2+r.IntN(25)
		}
		if fitted, _ := verify(t, nested(r, layers, size), 1e-10); len(fitted.Energies) < 40 {
			verifyTotals(t, fitted)
		}
	}
}

func modelGraph(t testing.TB, p model.Params, nodes int, seed uint64) *graph.Graph {
	t.Helper()
	ensemble, err := sample.New(p, nodes)
	if err != nil {
		t.Fatal(err)
	}
	return new(sample.Drawer).Draw(ensemble, seed, 0)
}

func TestModelSamples(t *testing.T) {
	for _, temperature := range []float64{0, 1e-3, 0.01, 0.03, 0.1, 0.3, 1, 5} {
		for seed, c := range []struct {
			gamma, mu float64
			nodes     int
		}{{2.1, 2, 600}, {2.1, 5, 3000}, {2.1, 10, 30_000}, {1.05, 20, 500}, {3, 5, 10_000}} {
			p := model.Params{Gamma: c.gamma, Tc: 1, Mu: c.mu, T: temperature}
			if temperature <= 1 || c.nodes <= 3000 {
				verify(t, modelGraph(t, p, c.nodes, uint64(seed)).Degrees(nil), 1e-10)
			}
		}
	}
}

func TestFitIgnoresThreads(t *testing.T) {
	degrees := modelGraph(t, model.Params{Gamma: 2.1, Tc: 1, Mu: 5, T: 1}, 2000, 1).Degrees(nil)
	one, _ := Energies(degrees, 1)
	many, err := Energies(degrees, 5)
	if err != nil || !reflect.DeepEqual(one, many) {
		t.Errorf("the thread count changed the fit; error %v", err)
	}
}

func TestRefusals(t *testing.T) {
	for want, degrees := range map[string][]uint32{
		"a degree of 4294967295 among 2 nodes": {1, math.MaxUint32},
		"add up to 3":                          {1, 1, 1},
		"Erdős–Gallai":                         {3, 3, 1, 1},
	} {
		if _, err := Energies(degrees, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got error %v, want one with %q", degrees, err, want)
		}
	}
}

// Around 2000 layers the energies pass 7e4, where their last bit moves the
// degrees of two hubs that share a million leaves by more than 1e-6.
func TestFitBeyondFloat64IsAnError(t *testing.T) {
	const inner = 2000
	degrees := halfGraph(inner)
	for v := range degrees {
		degrees[v] += 2
	}
	degrees = slices.Concat(degrees, repeat(1, 1e6), []uint32{inner + 600_001, inner + 400_001})
	if _, err := Energies(degrees, 0); err == nil || !strings.Contains(err.Error(), "did not converge") {
		t.Errorf("got error %v", err)
	}
}

func realNetwork(t *testing.T, file string) *graph.Graph {
	t.Helper()
	network, err := graphio.ReadFile(testkit.NetworkPath(t, file), graphio.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return network.Graph
}

func TestRealNetworks(t *testing.T) {
	for _, row := range testkit.ReadCSV(t, "testdata/networks.csv") {
		t.Run(row["file"], func(t *testing.T) {
			r, _ := verify(t, realNetwork(t, row["file"]).Degrees(nil), 1e-10)
			testkit.Close(t, "null_triangles", r.Triangles, row.Float("null_triangles"), 1e-10)
			testkit.Close(t, "null_wedges", r.Wedges, row.Float("null_wedges"), 1e-10)
		})
	}
}

func ExampleEnergies() {
	ring := []uint32{2, 2, 2, 2, 2}
	r, _ := Energies(ring, 0) // every pair links with p = 1/2
	fmt.Printf("%.2f triangles, %.2f wedges, C2 = %.2f\n", r.Triangles, r.Wedges, r.C2())
	// Output: 1.25 triangles, 7.50 wedges, C2 = 0.50
}

func BenchmarkEnergies(b *testing.B) {
	million := func(mu, temperature float64) func(*testing.B) []uint32 {
		return func(b *testing.B) []uint32 {
			return modelGraph(b, model.Params{Gamma: 2.1, Tc: 1, Mu: mu, T: temperature}, 1e6, 1).Degrees(nil)
		}
	}
	for _, c := range []struct {
		name    string
		degrees func(*testing.B) []uint32
	}{
		{"warm million", million(15, 1)},
		{"cold million", million(12.5, 0.1)},
		{"threshold", func(*testing.B) []uint32 { return halfGraph(5000) }},
		{"nearly threshold", func(*testing.B) []uint32 { return loosened(halfGraph(5000)) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			degrees := c.degrees(b)
			var r Result
			var err error
			for b.Loop() {
				if r, err = Energies(degrees, 0); err != nil {
					b.Fatal(err)
				}
			}
			classes, _ := classify(degrees)
			b.ReportMetric(float64(len(classes)), "degrees")
			b.ReportMetric(r.MaxDegreeError*1e12, "error/1e-12")
		})
	}
}
