package integrate

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/ergmsim/ergmsim/model"
)

// sumExponent returns (a+b−μ)/T with one rounding.
func sumExponent(l model.Linking, a, b float64) float64 {
	if l.T == 0 || math.IsInf(l.T, 1) {
		return l.Exponent(a, b)
	}
	excess := new(big.Float).SetPrec(2200).SetFloat64(a)
	excess.Add(excess, big.NewFloat(b)).Sub(excess, big.NewFloat(l.Mu))
	z, _ := new(big.Float).SetPrec(53).Quo(excess, big.NewFloat(l.T)).Float64()
	return z
}

// sumLiterally adds up every pair and triple of classes. The c_i come from each
// term's ratio to the node's largest wedge, which cannot underflow.
func sumLiterally(l model.Linking, classes []Class) []sumNode {
	z, p := make([][]float64, len(classes)), make([][]float64, len(classes))
	for i, a := range classes {
		for _, b := range classes {
			z[i] = append(z[i], sumExponent(l, a.Energy, b.Energy))
			p[i] = append(p[i], model.Fermi(z[i][len(z[i])-1]))
		}
	}
	nodes := make([]sumNode, len(classes))
	for i := range classes {
		var others, logP, degree, triangles, wedges, closedRatio, wedgeRatio []float64
		for j, c := range classes {
			if j == i {
				c.Nodes--
			}
			others = append(others, float64(c.Nodes))
			degree = append(degree, others[j]*p[i][j])
			logP = append(logP, -max(z[i][j], 0)-math.Log1p(math.Exp(-math.Abs(z[i][j]))))
		}
		eachPair := func(do func(j, k int, pairs float64)) {
			for j := range classes {
				for k := range j {
					if pairs := others[j] * others[k]; pairs > 0 {
						do(j, k, pairs)
					}
				}
				if others[j] > 1 {
					do(j, j, others[j]*(others[j]-1)/2)
				}
			}
		}
		top := math.Inf(-1)
		eachPair(func(j, k int, _ float64) { top = max(top, logP[j]+logP[k]) })
		eachPair(func(j, k int, pairs float64) {
			wedge, ratio := pairs*p[i][j]*p[i][k], pairs*math.Exp(logP[j]+logP[k]-top)
			wedges, triangles = append(wedges, wedge), append(triangles, wedge*p[j][k])
			wedgeRatio, closedRatio = append(wedgeRatio, ratio), append(closedRatio, ratio*p[j][k])
		})
		sum := floats.SumCompensated
		nodes[i] = sumNode{sum(degree), sum(triangles), sum(wedges), sum(closedRatio) / sum(wedgeRatio)}
	}
	return nodes
}

// sumCompare returns the largest relative error, and fails the test above 1e-11.
func sumCompare(t *testing.T, l model.Linking, classes []Class) (worst float64) {
	t.Helper()
	got, err := sumClasses(l, classes, 1)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range sumLiterally(l, classes) {
		for name, pair := range map[string][2]float64{
			"degree": {got[i].degree, want.degree}, "triangles": {got[i].triangles, want.triangles},
			"wedges": {got[i].wedges, want.wedges}, "c": {got[i].local, want.local},
		} {
			if math.IsNaN(pair[0]) && math.IsNaN(pair[1]) {
				continue
			}
			off := math.Abs(pair[0]-pair[1]) / max(pair[1], 1e-240)
			if !(off <= 1e-11) {
				t.Fatalf("%+v, class %d of %v: %s = %v, want %v", l, i, classes, name, pair[0], pair[1])
			}
			worst = max(worst, off)
		}
	}
	return worst
}

func TestSumsMatchLiteralOnes(t *testing.T) {
	logUniform := func(r *rand.Rand, from, to float64) float64 { return from * math.Pow(to/from, r.Float64()) }
	// Each gives the energy of class i in units of T, from μ/2, for a scale of the whole case.
	shapes := map[string]func(r *rand.Rand, i int, scale float64) float64{
		"spread":    func(r *rand.Rand, _ int, scale float64) float64 { return scale * r.NormFloat64() },
		"sparse":    func(r *rand.Rand, _ int, scale float64) float64 { return scale/20 + 3*r.Float64() },
		"dense":     func(r *rand.Rand, _ int, scale float64) float64 { return -scale + r.Float64() },
		"power law": func(r *rand.Rand, _ int, scale float64) float64 { return scale * (2 - r.ExpFloat64()) },
		"lattice":   func(r *rand.Rand, _ int, scale float64) float64 { return math.Ceil(scale) * float64(r.IntN(7)-3) },
		"nearly equal": func(r *rand.Rand, _ int, scale float64) float64 {
			return scale*float64(r.IntN(3)-1) + logUniform(r, 1e-16, 0.1)
		},
		"series edge": func(r *rand.Rand, i int, scale float64) float64 {
			return math.Log(scale) + float64(i)*sumNear*(0.99+r.Float64()/50)
		},
		"few hubs": func(r *rand.Rand, i int, scale float64) float64 {
			if i < 1+r.IntN(3) {
				return -scale * r.Float64()
			}
			return scale*0.7 + r.Float64()
		},
	}
	for name, shape := range shapes {
		t.Run(name, func(t *testing.T) {
			r := rand.New(rand.NewPCG(1, uint64(len(name))))
			var worst float64
			for trial := range 400 {
				unit := []float64{1, 0.1, 1e-3, 1e-9, 37}[trial%5]
				l := model.Linking{Mu: []float64{0, 10, -3.7}[trial%3], T: unit}
				classes := make([]Class, 1+r.IntN(24))
				if trial%200 == 0 {
					classes = make([]Class, 2*sumRunSize+5)
				}
				scale, crowd := logUniform(r, 1e-3, 3000), []float64{1, 4, 1e9}[r.IntN(3)]
				for i := range classes {
					classes[i] = Class{l.Mu/2 + unit*shape(r, i, scale), int(logUniform(r, 1, crowd))}
				}
				switch trial % 11 {
				case 9:
					l.T = 0
				case 10:
					l.T = math.Inf(1)
				}
				worst = max(worst, sumCompare(t, l, classes))
			}
			t.Logf("largest relative error %.2g", worst)
		})
	}
}

func TestSumsAtTies(t *testing.T) {
	// Three distinct energies round to a tie with 1, and one of those also with the float below 1.
	energies := []float64{0, 1e-20, 1e-16, 0.25, 0.5, 0.5, 0.75, math.Nextafter(1, 0), 1, 2}
	var classes []Class
	for _, e := range energies {
		classes = append(classes, Class{e, 1})
	}
	for _, temperature := range []float64{0, math.Copysign(0, -1), 1e300} {
		sumCompare(t, model.Linking{Mu: 1, T: temperature}, classes)
	}
}

func TestSumsOfKnownGraphs(t *testing.T) {
	// A triangle, a pendant node on its hub, and an isolated node.
	energies := []float64{3, -5, 1, 1, 9}
	for _, c := range []struct {
		temperature float64
		c1          float64
	}{
		{0, (1.0/3 + 1 + 1) / 5},
		{1e-6, (1.0/3 + 1 + 1 + 1 + 1) / 5}, // should the last two gain links, it is to nodes that are linked
		{5e-324, (1.0/3 + 1 + 1 + 1 + 1) / 5},
	} {
		s, err := Sum(model.Linking{Mu: 3, T: c.temperature}, energies, 0)
		if err != nil {
			t.Fatal(err)
		}
		got := slices.Concat(s.Degree, []float64{s.MeanDegree(), s.TotalTriangles(), s.TotalWedges(), s.C1(), s.C2(), s.Local(1)})
		want := []float64{1, 3, 2, 2, 0, 1.6, 1, 5, c.c1, 0.6, 1.0 / 3}
		if !floats.EqualApprox(got, want, 1e-14) {
			t.Errorf("T = %v: got %v, want %v", c.temperature, got, want)
		}
	}
}

func TestSumsWithoutWedges(t *testing.T) {
	for _, energies := range [][]float64{nil, {1}, {1, 1}, {-1, 2}} {
		s, err := Sum(model.Linking{T: 1}, energies, 0)
		if err != nil || s.TotalWedges() != 0 || s.TotalTriangles() != 0 || !math.IsNaN(s.C2()) {
			t.Errorf("%v: got %+v, C2 = %v, error %v", energies, s, s.C2(), err)
		}
	}
}

func TestSumC2WhereTrianglesUnderflow(t *testing.T) {
	s, err := Sum(model.Linking{T: 1}, []float64{150, 150, 150, 150}, 0)
	if want := model.Fermi(300); err != nil || math.Abs(s.C2()/want-1) > 1e-11 {
		t.Errorf("C2 = %v, want %v; error %v", s.C2(), want, err)
	}
}

func sumPowerLaw(nodes, distinct int, span float64) []float64 {
	r := rand.New(rand.NewPCG(2, 3))
	energies := make([]float64, nodes)
	for i := range energies {
		energies[i] = span * (0.5 - r.ExpFloat64()/4)
		if i >= distinct {
			energies[i] = energies[r.IntN(distinct)]
		}
	}
	return energies
}

func TestSumIgnoresThreadsAndGrouping(t *testing.T) {
	l, energies := model.Linking{T: 0.3}, sumPowerLaw(900, 400, 10)
	one, _ := Sum(l, energies, 1)
	many, _ := Sum(l, energies, 5)
	if !reflect.DeepEqual(one, many) {
		t.Error("the thread count changed the sums")
	}
	var classes []Class
	for _, e := range energies {
		classes = append(classes, Class{e, 1})
	}
	triangles, wedges, err := SumTotals(l, classes, 0)
	if err != nil || !floats.EqualApprox([]float64{triangles, wedges}, []float64{one.TotalTriangles(), one.TotalWedges()}, 1e-13) {
		t.Errorf("SumTotals = %v, %v, %v; Sum gave %v, %v", triangles, wedges, err, one.TotalTriangles(), one.TotalWedges())
	}
}

func TestSumRefusals(t *testing.T) {
	_, nan := Sum(model.Linking{T: 1}, []float64{0, math.NaN()}, 0)
	_, cold := Sum(model.Linking{T: -1}, nil, 0)
	_, _, infinite := SumTotals(model.Linking{T: 1}, []Class{{math.Inf(1), 1}}, 0)
	_, _, empty := SumTotals(model.Linking{T: 1}, []Class{{1, 0}}, 0)
	for want, err := range map[string]error{"energy = NaN": nan, "T = -1": cold, "energy = +Inf": infinite, "0 nodes": empty} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}

func ExampleSum() {
	s, _ := Sum(model.Linking{Mu: 2, T: 0.5}, []float64{0, 1, 1, 2}, 0)
	fmt.Printf("degrees %.3f, C1 %.3f, C2 %.3f\n", s.Degree, s.C1(), s.C2())
	// Output: degrees [2.262 1.500 1.500 0.738], C1 0.654, C2 0.500
}

func BenchmarkSum(b *testing.B) {
	for _, c := range []struct {
		name            string
		nodes, distinct int
		temperature     float64
	}{
		{"warm", 3000, 3000, 1}, {"cold", 3000, 3000, 1e-3}, {"step", 3000, 3000, 0}, {"grouped", 1e6, 100, 1},
	} {
		energies := sumPowerLaw(c.nodes, c.distinct, 10)
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				_, _ = Sum(model.Linking{T: c.temperature}, energies, 0)
			}
		})
	}
}
