package sample

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/model"
	"gonum.org/v1/gonum/stat/distuv"
)

// spread returns random energies in [from, to], in rising order.
func spread(nodes int, from, to float64) []float64 {
	random := rand.New(rand.NewPCG(uint64(nodes), 1))
	energies := make([]float64, nodes)
	for i := range energies {
		energies[i] = from + (to-from)*random.Float64()
	}
	slices.Sort(energies)
	return energies
}

// lawCases reach every path: full runs, tiles tried pair by pair, skipped tiles, widened tiles and ties.
var lawCases = []struct {
	name     string
	linking  model.Linking
	energies []float64
}{
	{"dense", model.Linking{Mu: 2, T: 3}, spread(40, 0, 2)},
	{"sparse", model.Linking{Mu: -1, T: 1}, spread(40, 0.3, 1)},
	{"wide", model.Linking{Mu: 4, T: 1}, spread(40, 0, 6)},
	{"cold", model.Linking{Mu: 10, T: 0.1}, spread(40, 0, 10)},
	{"huge energies", model.Linking{T: 1}, slices.Concat(spread(20, -2001, -2000), spread(20, 2000, 2003))},
	{"infinite T", model.Linking{Mu: 1, T: math.Inf(1)}, spread(40, 0, 9)},
	{"ties at T = 0", model.Linking{Mu: 4}, []float64{0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 5}},
}

// within fails if a count is further from its binomial mean than chance allows at the level 1e-7.
func within(t *testing.T, what string, count, trials, p float64) {
	t.Helper()
	law := distuv.Binomial{N: trials, P: p}
	if p == 0 || p == 1 {
		testkit.Close(t, what, count, p*trials, 0)
	} else if law.CDF(count) < 1e-7 || 1-law.CDF(count-1) < 1e-7 {
		t.Errorf("%s: %v of %v, want about %.1f", what, count, trials, p*trials)
	}
}

func TestEachPairHasItsProbability(t *testing.T) {
	const graphs = 20_000
	for _, c := range lawCases {
		for _, blockRows := range []int{maxBlockRows, 7} {
			e := testkit.Must(FromEnergies(c.linking, c.energies))
			e.blockRows = blockRows
			var d Drawer
			counts := make([][40]float64, e.nodes)
			for seed := range uint64(graphs) {
				for v, row := range d.Draw(e, seed, 1).Rows() {
					for _, u := range row {
						counts[v][u]++
					}
				}
			}
			var excess, variance float64
			for v, energy := range c.energies {
				for u, other := range c.energies[:v] {
					p := c.linking.Probability(energy, other)
					within(t, fmt.Sprintf("%s, blocks of %d, pair %d-%d", c.name, blockRows, u, v), counts[v][u], graphs, p)
					excess, variance = excess+counts[v][u]-graphs*p, variance+graphs*p*(1-p)
				}
			}
			if math.Abs(excess) > 4.5*math.Sqrt(variance) { // a bias of 0.1% in the dense case
				t.Errorf("%s: %.0f edges too many, with a spread of %.0f", c.name, excess, math.Sqrt(variance))
			}
		}
	}
}

// All 2^10 graphs on five nodes come with the product of their pairs' chances, so pairs are independent.
func TestPairsAreIndependent(t *testing.T) {
	const graphs = 200_000
	for _, mu := range []float64{-1, 1} {
		linking, energies := model.Linking{Mu: mu, T: 1}, []float64{0.1, 0.12, 0.2, 0.5, 0.52}
		e := testkit.Must(FromEnergies(linking, energies))
		e.blockRows = 3
		var d Drawer
		var counts [1 << 10]float64
		for seed := range uint64(graphs) {
			shape := 0
			for v, row := range d.Draw(e, seed, 1).Rows() {
				for _, u := range row {
					shape |= 1 << (v*(v-1)/2 + u)
				}
			}
			counts[shape]++
		}
		for shape, count := range counts {
			chance := 1.0
			for v := range energies {
				for u := range v {
					chance *= math.Abs(float64(1-shape>>(v*(v-1)/2+u)&1) - linking.Probability(energies[u], energies[v]))
				}
			}
			within(t, fmt.Sprintf("mu = %v, graph %010b", mu, shape), count, graphs, chance)
		}
	}
}

// Graphs of neighbouring seeds, and neighbouring blocks of one graph, share edges by chance alone.
func TestGraphsAndBlocksAreIndependent(t *testing.T) {
	const nodes, p = 600, 0.1
	e := testkit.Must(FromEnergies(model.Linking{Mu: math.Log(p / (1 - p)), T: 1}, make([]float64, nodes)))
	e.blockRows = 1
	shared := func(a, b []graph.Node) (count float64) {
		for _, u := range a {
			if slices.Contains(b, u) {
				count++
			}
		}
		return count
	}
	for _, seeds := range [][2]uint64{{0, 1}, {1 << 40, 1<<40 + 1}, {Derive(1, 0, 1), Derive(1, 1, 0)}} {
		a, b := new(Drawer).Draw(e, seeds[0], 1), new(Drawer).Draw(e, seeds[1], 1)
		var across, shifted, inside float64
		for v := graph.Node(1); v < nodes; v++ {
			across += shared(a.Earlier(v-1), b.Earlier(v-1))
			shifted += shared(a.Earlier(v), b.Earlier(v-1))
			inside += shared(a.Earlier(v), a.Earlier(v-1))
		}
		for _, count := range []float64{across, shifted, inside} {
			within(t, fmt.Sprint("shared edges of seeds ", seeds), count, (nodes-1)*(nodes-2)/2, p*p)
		}
	}
}

// At full size, each region of the matrix holds the edges that its pairs' p add up to.
func TestLargeGraphsRegionByRegion(t *testing.T) {
	const nodes, regions = 6000, 6
	for _, p := range []model.Params{{Gamma: 2.1, Tc: 1, Mu: 8, T: 1}, {Gamma: 2.1, Tc: 1, Mu: 6, T: 0.02}, {Gamma: 3, Tc: 1, Mu: 4, T: 2}} {
		var d Drawer
		g := d.Draw(testkit.Must(New(p, nodes)), 5, 0)
		region := func(v graph.Node) int { return int(regions * math.Cbrt(float64(v)/nodes)) }
		var excess, variance [regions][regions]float64
		for v, row := range g.Rows() {
			if !slices.IsSorted(row) || len(slices.Compact(slices.Clone(row))) < len(row) || len(row) > 0 && row[len(row)-1] >= v {
				t.Fatalf("%v: row %d is %v", p, v, row)
			}
			r, next := region(v), 0
			for k := range r + 1 {
				for end := min(int(v), int(math.Ceil(nodes*math.Pow(float64(k+1)/regions, 3)))); next < end; next++ {
					chance := p.Linking().Probability(d.energies[next], d.energies[v])
					if excess[r][k] -= chance; len(row) > 0 && int(row[0]) == next {
						excess[r][k], row = excess[r][k]+1, row[1:]
					}
					variance[r][k] += chance * (1 - chance)
				}
			}
		}
		for r := range excess {
			for k, x := range excess[r] {
				if math.Abs(x) > 4.5*math.Sqrt(variance[r][k])+2 {
					t.Errorf("%v, region %d-%d: %.0f edges too many, with a spread of %.1f", p, r, k, x, math.Sqrt(variance[r][k]))
				}
			}
		}
	}
}

func TestZeroTemperatureIsTheThresholdGraph(t *testing.T) {
	for _, mu := range []float64{0.5, 4, 9} {
		var d Drawer
		for v, row := range d.Draw(testkit.Must(New(model.Params{Gamma: 2.1, Tc: 1, Mu: mu}, 5000)), 3, 0).Rows() {
			var want []graph.Node
			for u := graph.Node(0); u < v && d.energies[u]+d.energies[v] < mu; u++ {
				want = append(want, u)
			}
			if !slices.Equal(row, want) {
				t.Fatalf("mu = %v: node %d has %d earlier neighbours, want %d", mu, v, len(row), len(want))
			}
		}
	}
}

func TestEnergiesFollowTheDensity(t *testing.T) {
	const graphs, nodes = 100_000, 4
	for _, mu := range []float64{1e-6, 3, 250} {
		e := testkit.Must(New(model.Params{Gamma: 2.1, Tc: 1, Mu: mu, T: 1}, nodes))
		var d Drawer
		for _, share := range []float64{0.002, 0.3, 0.9} {
			// The number of nodes below an energy is binomial, as for independent draws.
			bound := math.Log1p(share*math.Expm1(1.1*mu)) / 1.1
			var counts [nodes + 1]float64
			for seed := range uint64(graphs) {
				d.drawEnergies(e, seed, 1)
				below, _ := slices.BinarySearch(d.energies, bound)
				counts[below]++
			}
			for k, count := range counts {
				within(t, fmt.Sprintf("mu = %v, %d below share %v", mu, k, share), count, graphs, distuv.Binomial{N: nodes, P: share}.Prob(float64(k)))
			}
		}
	}
}

func TestExponentialVariates(t *testing.T) {
	const draws, bins = 10_000_000, 200
	var random stream
	random.seed(1, 2)
	var counts [bins + 1]float64
	for range draws {
		counts[min(int(random.exponential()*16), bins)]++
	}
	for bin, count := range counts[:bins] {
		within(t, fmt.Sprint("bin ", bin), count, draws, math.Exp(-float64(bin)/16)*-math.Expm1(-1.0/16))
	}
}
