package integrate

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/model"
)

func solved(d model.Density, mu, temperature float64) *Continuum {
	return testkit.Must(SolveModel(model.Model{Density: d, Linking: model.Linking{Mu: mu, T: temperature}}))
}

func within(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) && (!math.IsNaN(got) || !math.IsNaN(want)) {
		t.Errorf("%s = %.17g, want %.17g (off by %.2g)", what, got, want, got-want)
	}
}

// columns returns the values of the whole graph, by their names in the tables.
func columns(c *Continuum, nodes int64) map[string]float64 {
	heat, finite := testkit.Must(c.Thermodynamics()), testkit.Must(c.Finite(nodes))
	return map[string]float64{
		"kappa": c.Kappa, "C1": c.C1, "one_minus_C1": c.OneMinusC1, "C2": c.C2,
		"pair_energy": heat.PairEnergy, "entropy": heat.Entropy, "grand_potential": heat.GrandPotential, "heat_capacity": heat.HeatCapacity,
		"expected_C1": finite.C1, "one_minus_expected_C1": finite.OneMinusC1, "one_minus_expected_C1_deg2": finite.OneMinusC1Deg2,
		"expected_isolated": testkit.Must(c.Isolated(nodes)), "expected_assortativity": testkit.Must(c.Assortativity(nodes)),
		"giant": testkit.Must(c.Giant(nodes)), "branching": testkit.Must(c.Branching(nodes)),
	}
}

// closeColumns compares the columns that want has, at a part of the stated accuracy.
func closeColumns(t *testing.T, what string, got, want map[string]float64, part float64) {
	t.Helper()
	for name, value := range want {
		tolerance := map[string]float64{"expected_assortativity": 1e-11, "giant": 1e-8}[name]
		if tolerance == 0 {
			tolerance = 1e-9*math.Abs(value) + 1e-250
		}
		if got[name] != value {
			within(t, what+": "+name, got[name], value, part*tolerance)
		}
	}
}

func closeDegrees(t *testing.T, what string, got, want Degree, tolerance float64) {
	t.Helper()
	within(t, what+": P(k)", got.Share, want.Share, tolerance*want.Share+1e-250)
	if want.Share > 1e-200 {
		within(t, what+": c(k)", got.C, want.C, tolerance*want.C+1e-50)
		within(t, what+": knn(k)", got.Knn, want.Knn, tolerance*want.Knn)
	}
}

func TestStructureReferences(t *testing.T) {
	formulas := map[string]func(float64) float64{
		"1": func(float64) float64 { return 1 }, "energy^2": func(e float64) float64 { return e * e },
		"exp(-(energy-5)^2/2)": func(e float64) float64 { return math.Exp(-(e - 5) * (e - 5) / 2) },
		"exp(1.5*energy)":      func(e float64) float64 { return math.Exp(1.5 * e) }, "exp(3*energy)": func(e float64) float64 { return math.Exp(3 * e) },
	}
	for _, row := range slices.Concat(testkit.ReadCSV(t, "testdata/structure.csv"), testkit.ReadCSV(t, "testdata/densities.csv")) {
		m := paramsOf(row).Model()
		if f := formulas[row["density"]]; f != nil {
			m.Density = testkit.Must(model.NewCurve(f, row.Float("from"), row.Float("to")))
		}
		got, want := columns(testkit.Must(SolveModel(m)), int64(row.Float("nodes"))), map[string]float64{}
		for name := range got {
			if row[name] != "" {
				want[name] = row.Float(name)
			}
		}
		if len(want) != 11 {
			t.Fatalf("%d columns were compared", len(want))
		}
		closeColumns(t, m.String(), got, want, 0.05)
	}
	for _, row := range testkit.ReadCSV(t, "testdata/by_degree.csv") {
		got := testkit.Must(testkit.Must(Solve(paramsOf(row))).ByDegree(int64(row.Float("nodes")), int64(row.Float("degree"))))
		closeDegrees(t, fmt.Sprint(row), got, Degree{row.Float("degree_share"), row.Float("degree_c"), row.Float("degree_knn")}, 5e-11)
	}
}

func TestExponentialAsACurve(t *testing.T) {
	for i, p := range randomPoints(20) {
		if i%4 == 0 {
			p.T = []float64{0, 1e-6 * p.Mu, 1e-11 * p.Mu}[i/4%3]
		}
		fast := testkit.Must(Solve(p))
		c := solved(testkit.Must(model.NewCurve(func(e float64) float64 { return math.Exp(p.Depth() * (e / p.Mu)) }, 0, p.Mu)), p.Mu, p.T)
		closeCoefficients(t, p.String(), c.Coefficients, fast.Coefficients, 1e-10)
		for _, energy := range []float64{0, p.Mu * float64(i%7) / 7, p.Mu / 2, max(p.Mu-p.T, 0), p.Mu} {
			got, want := testkit.Must(c.Local(energy)), testkit.Must(fast.Local(energy))
			within(t, fmt.Sprint(p, ": kappa at ", energy), got.Kappa, want.Kappa, 2e-10*want.Kappa)
			testkit.Close(t, fmt.Sprint(p, ": c at ", energy), got.C, want.C, 2e-10)
		}
		nodes := int64(math.Pow(10, float64(1+i%18)))
		got, want := testkit.Must(c.Finite(nodes)), testkit.Must(fast.Finite(nodes))
		heat, wantHeat := testkit.Must(c.Thermodynamics()), testkit.Must(fast.Thermodynamics())
		for name, pair := range map[string][2]float64{
			"C1": {got.C1, want.C1}, "1-C1": {got.OneMinusC1, want.OneMinusC1}, "1-C1_deg2": {got.OneMinusC1Deg2, want.OneMinusC1Deg2},
			"E": {heat.PairEnergy, wantHeat.PairEnergy}, "s": {heat.Entropy, wantHeat.Entropy},
			"Omega": {heat.GrandPotential, wantHeat.GrandPotential}, "C": {heat.HeatCapacity, wantHeat.HeatCapacity},
		} {
			testkit.Close(t, fmt.Sprint(p, ", N = ", nodes, ": ", name), pair[0], pair[1], 5e-10)
		}
	}
}

// literal returns the coefficients and the thermodynamics of levels, by their defining sums.
func literal(levels *model.Levels, l model.Linking) map[string]float64 {
	e, w, sums := levels.Energies(), levels.Shares(), map[string]float64{}
	p, q := make([][]float64, len(e)), make([][]float64, len(e))
	for i := range e {
		for j := range e {
			z := l.Exponent(e[i], e[j])
			p[i], q[i] = append(p[i], model.Fermi(z)), append(q[i], model.Fermi(-z))
			sums["pair_energy"] += w[i] * w[j] * (e[i] + e[j]) * p[i][j]
			sums["grand_potential"] += w[i] * w[j] * (min(e[i]+e[j]-l.Mu, 0) - l.T*math.Log1p(math.Exp(-math.Abs(z))))
			z = min(math.Abs(z), 1e3)
			sums["entropy"] += w[i] * w[j] * (math.Log1p(math.Exp(-z)) + z*model.Fermi(z))
			sums["heat_capacity"] += w[i] * w[j] * z * z * p[i][j] * q[i][j]
		}
	}
	var wedges, triangles float64
	for i := range e {
		var kappa, closed, open float64
		for j := range e {
			kappa += w[j] * p[i][j]
		}
		for j := range e {
			for k := range e {
				pair := (w[j] * p[i][j] / kappa) * (w[k] * p[i][k] / kappa)
				closed, open = closed+pair*p[j][k], open+pair*q[j][k]
			}
		}
		if kappa < 1e-280 { // its neighbours would be the lowest
			closed, open = p[0][0], q[0][0]
		}
		sums["kappa"], sums["C1"], sums["one_minus_C1"] = sums["kappa"]+w[i]*kappa, sums["C1"]+w[i]*closed, sums["one_minus_C1"]+w[i]*open
		wedges, triangles = wedges+w[i]*kappa*kappa*1e200, triangles+w[i]*kappa*kappa*1e200*closed
	}
	if wedges > 1e-80 {
		sums["C2"] = triangles / wedges
	}
	return sums
}

func TestLevelsAgainstLiteralSums(t *testing.T) {
	random := rand.New(rand.NewPCG(21, 0))
	for i := range 4 * *points {
		count, spread := []int{1, 2, 3, 9, 90}[i%5], []float64{0, 5, 100}[random.IntN(3)]
		energies, weights := make([]float64, count), make([]float64, count)
		for k := range energies {
			energies[k], weights[k] = 1+8*random.Float64(), math.Exp(-spread*random.Float64())
		}
		l := model.Linking{Mu: 30*random.Float64() - 5, T: math.Pow(10, 3.5*random.Float64()-1.2)}
		if i%3 == 0 { // ties, and steps
			for k := range energies {
				energies[k] = math.Round(4*energies[k]) / 4
			}
			l = model.Linking{Mu: math.Round(l.Mu), T: []float64{0, 1e-9}[i%2]}
		}
		levels := testkit.Must(model.NewLevels(energies, weights))
		c := solved(levels, l.Mu, l.T)
		closeColumns(t, fmt.Sprint(i, ": ", c.model), columns(c, 1000), literal(levels, l), 0.1)
	}
}

func TestDecimalTies(t *testing.T) {
	tenth := 0.1 // a variable, so that its multiples round
	energies, whole := []float64{0.1, 0.2, 0.3, 3 * tenth, 0.6, 6 * tenth, 0.7, -0.4}, []float64{1, 2, 3, 3, 6, 6, 7, -4}
	levels, exact := testkit.Must(model.NewLevels(energies, nil)), testkit.Must(model.NewLevels(whole, nil))
	for mu := -9.0; mu < 16; mu++ {
		got := columns(solved(levels, mu/10, 0), 20)
		got["pair_energy"], got["grand_potential"] = 10*got["pair_energy"], 10*got["grand_potential"]
		closeColumns(t, fmt.Sprint("mu = ", mu/10), got, columns(solved(exact, mu, 0), 20), 0.01)
		testkit.Close(t, "the sums' triangles", testkit.Must(Sum(model.Linking{Mu: mu / 10}, energies, 1)).TotalTriangles(),
			testkit.Must(Sum(model.Linking{Mu: mu}, whole, 1)).TotalTriangles(), 0)
	}
}

// shapes are awkward densities on [0, 4], whose kinks and jumps lie at multiples of 1/8.
var shapes = map[string]func(float64) float64{
	"uniform":  func(float64) float64 { return 1 },
	"square":   func(e float64) float64 { return e * e },
	"tent":     func(e float64) float64 { return max(1-math.Abs(e-1.875), 0) },
	"Gaussian": func(e float64) float64 { return math.Exp(-8 * (e - 2.2) * (e - 2.2)) },
	"falling":  func(e float64) float64 { return math.Exp(-12 * e) },
	"cliff":    func(e float64) float64 { return math.Pow(1e20, math.Floor(e/2.125)) },
	"gap":      func(e float64) float64 { return max(math.Floor(math.Abs(e-1.625)), 0) * math.Exp(e) },
	"waves":    func(e float64) float64 { return 1.1 + math.Sin(9*e) },
	"step":     func(e float64) float64 { return 1e-9 + model.Fermi(30*(1-e)) },
}

// patchwork returns a sum of exponentials of very different sizes, each on a part of [0, 4].
func patchwork(random *rand.Rand) func(float64) float64 {
	patches := make([]struct{ from, to, level, rate float64 }, 1+random.IntN(4))
	for i := range patches {
		p := &patches[i]
		p.from, p.level, p.rate = float64(random.IntN(30))/8, -100*math.Pow(random.Float64(), 2), 80*math.Pow(2*random.Float64()-1, 5)
		p.to = p.from + float64(1+random.IntN(20))/8
	}
	return func(e float64) (sum float64) {
		for _, p := range patches {
			if p.from <= e && e <= p.to {
				sum += math.Exp(p.level + p.rate*(e-p.from))
			}
		}
		return sum
	}
}

// gaussLevels returns levels that integrate as f does on [0, 4], by so many panels.
func gaussLevels(f func(float64) float64, panels int) *model.Levels {
	var energies, weights []float64
	r := legendre(12)
	for k := range panels {
		for j, x := range r.nodes {
			energy := 4 * (float64(k) + (x+1)/2) / float64(panels)
			energies, weights = append(energies, energy), append(weights, r.weights[j]*f(energy))
		}
	}
	return testkit.Must(model.NewLevels(energies, weights))
}

// Levels use none of the wide panels of a curve, nor its grading.
func TestCurvesAgainstFineLevels(t *testing.T) {
	random, names := rand.New(rand.NewPCG(22, 0)), slices.Sorted(maps.Keys(shapes))
	for i := range *points / 2 {
		name, f := names[i/2%len(names)], shapes[names[i/2%len(names)]]
		if i%2 == 1 {
			name, f = fmt.Sprint("patchwork ", i), patchwork(random)
		}
		mu, temperature, nodes := 9*random.Float64()-0.5, math.Pow(10, 2.6*random.Float64()-2.1), int64(3*math.Pow(100, random.Float64()))
		what := fmt.Sprint(name, ", mu = ", mu, ", T = ", temperature, ", N = ", nodes)
		curve := testkit.Must(model.NewCurve(f, 0, 4))
		c, fine := solved(curve, mu, temperature), solved(gaussLevels(f, 384), mu, temperature)
		closeColumns(t, what, columns(c, nodes), columns(fine, nodes), 0.3)
		for _, k := range []int64{1, 2, nodes / 2, nodes - 2} {
			if want := testkit.Must(fine.ByDegree(nodes, k)); want.Share > 1e-30 {
				closeDegrees(t, fmt.Sprint(what, ", k = ", k), testkit.Must(c.ByDegree(nodes, k)), want, 3e-10)
			}
		}
		from, to := fine.model.Range()
		for range 20 {
			energy := from + (to-from)*random.Float64()
			got, want := testkit.Must(c.Local(energy)), testkit.Must(fine.Local(energy))
			within(t, fmt.Sprint(what, ": kappa at ", energy), got.Kappa, want.Kappa, 3e-10*want.Kappa+1e-280)
			within(t, fmt.Sprint(what, ": c at ", energy), got.C, want.C, 3e-10*want.C+1e-250)
		}
	}
}

// randomModels holds every kind of density, at temperatures down to 0.
func randomModels(seed uint64) (models []model.Model) {
	random := rand.New(rand.NewPCG(seed, 0))
	densities := []model.Density{
		testkit.Must(model.NewLevels([]float64{0.25, 1, 2, 3.5}, []float64{1, 2, 30, 4})),
		testkit.Must(model.NewCurve(func(e float64) float64 { return 1 / math.Sqrt(e*(4-e)) }, 0, 4)),
		model.Exponential{Gamma: 2.1, Tc: 1}, model.Exponential{Gamma: 0.2, Tc: 1},
	}
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		densities = append(densities, testkit.Must(model.NewCurve(shapes[name], 0, 4)))
	}
	for i := range *points {
		m := model.Model{Density: densities[i%len(densities)], Linking: model.Linking{Mu: 0.3 + 7*random.Float64(), T: math.Pow(10, 9*random.Float64()-8)}}
		if i%3 == 0 {
			m.Mu = math.Ceil(m.Mu)
		}
		if i%4 == 0 {
			m.T = 0
		}
		if e, ok := m.Density.(model.Exponential); ok {
			e.Mu = m.Mu
			m.Density = e
		}
		models = append(models, m)
	}
	return models
}

func TestThermodynamicIdentities(t *testing.T) {
	for i, m := range randomModels(23) {
		at := func(mu, temperature float64) Thermodynamics {
			return testkit.Must(solved(m.Density, mu, temperature).Thermodynamics())
		}
		what, h, kappa := fmt.Sprint(i, ": ", m), at(m.Mu, m.T), solved(m.Density, m.Mu, m.T).Kappa
		within(t, what+": Omega", h.GrandPotential, h.PairEnergy-m.Mu*kappa-m.T*h.Entropy, 1e-10*(m.Mu*kappa-h.GrandPotential))
		const step = 1e-6
		slope := (at(m.Mu, m.T*(1+step)).Entropy - at(m.Mu, m.T*(1-step)).Entropy) / (2 * step)
		within(t, what+": heat capacity", h.HeatCapacity, slope, 1e-5*(h.Entropy+h.HeatCapacity))
	}
}

func TestDegreesAddUp(t *testing.T) {
	for i, m := range randomModels(24) {
		c, nodes := testkit.Must(SolveModel(m)), int64(4+i%3*20)
		var total, ends, triangles, neighbours, squares, stars, walks float64
		for degree := range nodes {
			d, k := testkit.Must(c.ByDegree(nodes, degree)), float64(degree)
			total, ends, squares, stars = total+d.Share, ends+k*d.Share, squares+k*k*d.Share, stars+k*(k-1)*(k-2)/6*d.Share
			if degree >= 1 && d.Share > 0 {
				neighbours, walks = neighbours+k*d.Knn*d.Share, walks+k*(k-1)*(d.Knn-1)/2*d.Share
			}
			if degree >= 2 && d.Share > 0 {
				triangles += k * (k - 1) / 6 * d.C * d.Share
			}
		}
		what, f := fmt.Sprint(i, ": ", m, ": "), testkit.Must(c.Finite(nodes))
		testkit.Close(t, what+"total", total, 1, 1e-10)
		testkit.Close(t, what+"mean degree", ends, f.MeanDegree, 1e-10)
		testkit.Close(t, what+"triangles", triangles*float64(nodes), f.Triangles, 1e-10)
		testkit.Close(t, what+"neighbours' degrees", neighbours, squares, 1e-10)
		if c.Kappa > 1e-100 && c.Kappa < 0.9 {
			within(t, what+"assortativity", testkit.Must(c.Assortativity(nodes)), Assortativity(ends/2, f.Wedges/float64(nodes), stars, walks), 1e-9)
		}
	}
}

func TestColdModelsReachTheirLimit(t *testing.T) {
	for i, m := range randomModels(25) {
		nodes := int64(math.Pow(10, float64(1+i%6)))
		got, want := columns(solved(m.Density, m.Mu+0.01, 1e-14), nodes), columns(solved(m.Density, m.Mu+0.01, 0), nodes)
		delete(want, "entropy")
		delete(want, "heat_capacity")
		closeColumns(t, fmt.Sprint(i, ": ", m), got, want, 1)
	}
}

// Every graph of five nodes, with every choice of two levels for each node.
func TestTwoLevelsAgainstAllGraphs(t *testing.T) {
	const nodes, pairs = 5, 10
	energies, shares := []float64{0.5, 1.5}, []float64{0.35, 0.65}
	for _, l := range []model.Linking{{Mu: 2}, {Mu: 1}, {Mu: 3}, {Mu: 1.7, T: 0.4}, {Mu: -2, T: 1}, {Mu: 1, T: math.Inf(1)}} {
		var share, closed, neighbours [nodes]float64
		var edges, wedges, stars, walks float64
		for links := range 1 << pairs {
			var linked [nodes][nodes]float64
			var degree [nodes]float64
			for bit, u := 0, 0; u < nodes; u++ {
				for v := 0; v < u; v, bit = v+1, bit+1 {
					link := float64(links >> bit & 1)
					linked[u][v], linked[v][u], degree[u], degree[v] = link, link, degree[u]+link, degree[v]+link
				}
			}
			chance := 0.0
			for choice := range 1 << nodes {
				product := 1.0
				for u := range nodes {
					product *= shares[choice>>u&1]
					for v := range u {
						product *= model.Fermi((2*linked[u][v] - 1) * l.Exponent(energies[choice>>u&1], energies[choice>>v&1]))
					}
				}
				chance += product
			}
			k := degree[0] // one node stands for all
			share[int(k)] += chance
			edges, wedges, stars = edges+chance*k/2, wedges+chance*k*(k-1)/2, stars+chance*k*(k-1)*(k-2)/6
			for v, link := range linked[0] {
				neighbours[int(k)] += chance * link * degree[v] / k
				walks += chance * link * (k - 1) * (degree[v] - 1) / 2
				for w := range nodes {
					closed[int(k)] += chance * link * linked[0][w] * linked[v][w] / (k * (k - 1))
				}
			}
		}
		c, what := solved(testkit.Must(model.NewLevels(energies, shares)), l.Mu, l.T), fmt.Sprint(l)
		for k := range share {
			closeDegrees(t, fmt.Sprint(what, ", k = ", k), testkit.Must(c.ByDegree(nodes, int64(k))), Degree{share[k], closed[k] / share[k], neighbours[k] / share[k]}, 1e-12)
		}
		f, sum := testkit.Must(c.Finite(nodes)), closed[2]+closed[3]+closed[4]
		testkit.Close(t, what+": C1", f.C1, sum, 1e-12)
		testkit.Close(t, what+": 1-C1", f.OneMinusC1, 1-sum, 1e-12)
		testkit.Close(t, what+": 1-C1_deg2", f.OneMinusC1Deg2, 1-sum/(share[2]+share[3]+share[4]), 1e-12)
		within(t, what+": r", testkit.Must(c.Assortativity(nodes)), Assortativity(edges, wedges, stars, walks), 1e-12)
	}
}

// At T = 0 a uniform density on [0, μ] has a uniform κ(ε), and the eigenfunction cos(πε/2μ).
func TestUniformStepAtAnySize(t *testing.T) {
	c := testkit.Must(Solve(model.Params{Gamma: 1, Tc: 1, Mu: 3}))
	for _, nodes := range []int64{10, 1e6, 1e12, 1e15, 9e18} {
		testkit.Close(t, "branching", testkit.Must(c.Branching(nodes)), float64(nodes-1)*2/math.Pi, 1e-11)
		for _, k := range []int64{0, 1, 2, 7, nodes / 1000, nodes / 3, nodes / 2, nodes - 3, nodes - 1} {
			testkit.Close(t, fmt.Sprint("P(", k, ") of ", nodes), testkit.Must(c.ByDegree(nodes, k)).Share, 1/float64(nodes), 5e-10)
		}
	}
	within(t, "r", testkit.Must(c.Assortativity(9e18)), -0.5, 1e-12)
	wider := solved(testkit.Must(model.NewCurve(shapes["uniform"], 0, 4)), 2.7, 0)
	testkit.Close(t, "P(1) where the range passes mu", testkit.Must(wider.ByDegree(1e12, 1)).Share, 1e-12, 1e-10)
	// Only energies below μ link, so to cut the range there changes only the total.
	deep := solved(testkit.Must(model.NewCurve(math.Exp, 0, 300)), 150, 0)
	testkit.Close(t, "branching of rare nodes", testkit.Must(deep.Branching(2)), math.Exp(-150)*testkit.Must(testkit.Must(Solve(model.Params{Gamma: 2, Tc: 1, Mu: 150})).Branching(2)), 1e-9)
}

// One level is the graph of Erdős and Rényi.
func TestOneLevel(t *testing.T) {
	level := testkit.Must(model.NewLevels([]float64{0}, nil))
	for _, nodes := range []int64{1001, 9e18} {
		for _, giant := range []float64{1e-7, 1e-3, 0.5, 0.999} {
			p := -math.Expm1(math.Log1p(-giant)/float64(nodes-1)) / giant
			c := solved(level, testkit.Must(MuForDensity(level, 1, nodes, p*float64(nodes-1))), 1)
			testkit.Close(t, "p", c.Kappa, p, 1e-12)
			within(t, "giant", testkit.Must(c.Giant(nodes)), giant, 1e-10)
			within(t, "r", testkit.Must(c.Assortativity(nodes)), 0, 1e-12)
		}
	}
}

func TestEndsOfTheDomain(t *testing.T) {
	flat, inf, nan := testkit.Must(model.NewCurve(shapes["uniform"], 1, 4)), math.Inf(1), math.NaN()
	for l, want := range map[model.Linking]map[string]float64{
		{Mu: 1}:            {"kappa": 0, "C1": 0, "C2": 0, "expected_isolated": 1, "giant": 0, "entropy": 0, "grand_potential": 0, "expected_assortativity": nan},
		{Mu: 2}:            {"kappa": 0, "expected_C1": 0, "expected_isolated": 1, "branching": 0, "entropy": 0, "pair_energy": 0},
		{Mu: -1e300, T: 1}: {"kappa": 0, "C1": 0, "expected_isolated": 1, "heat_capacity": 0},
		{Mu: 8}:            {"kappa": 1, "C1": 1, "one_minus_C1": 0, "giant": 1, "branching": 9, "pair_energy": 5, "grand_potential": -3, "entropy": 0},
		{Mu: 1e300, T: 1}:  {"kappa": 1, "C2": 1, "expected_isolated": 0, "grand_potential": -1e300},
		{Mu: 1e9, T: inf}:  {"kappa": 0.5, "C1": 0.5, "pair_energy": 2.5, "entropy": math.Ln2, "grand_potential": -inf, "heat_capacity": 0, "branching": 4.5},
		{Mu: 5, T: 1e-300}: {"kappa": 0.5, "entropy": 1e-300 * math.Pi * math.Pi / 9},
	} {
		closeColumns(t, fmt.Sprint(l), columns(solved(flat, l.Mu, l.T), 10), want, 0.01)
	}
}

func TestUnderflowIsUndefined(t *testing.T) {
	peak := testkit.Must(model.NewCurve(func(e float64) float64 { return math.Exp(-50 * (e - 5) * (e - 5)) }, 0, 10))
	for _, mu := range []float64{2, 3.1} {
		if c := solved(peak, mu, 0); c.Kappa != 0 || !math.IsNaN(c.C1) || !math.IsNaN(c.C2) {
			t.Errorf("mu = %v: %+v", mu, c.Coefficients)
		}
	}
	testkit.Close(t, "a rare link", solved(peak, 6, 0).Kappa, math.Erfc(20)/2, 1e-10)
}

func TestHugeUnitsChangeNothing(t *testing.T) {
	for name, at := range map[string]func(unit float64) model.Density{
		"paper": func(unit float64) model.Density { return model.Exponential{Gamma: 9, Tc: unit, Mu: 1.5 * unit} },
		"curve": func(unit float64) model.Density {
			return testkit.Must(model.NewCurve(func(e float64) float64 { return e / unit }, 0.5*unit, 1.7*unit))
		},
		"levels": func(unit float64) model.Density {
			return testkit.Must(model.NewLevels([]float64{-unit, unit, 1.6 * unit}, nil))
		},
	} {
		for _, temperature := range []float64{0, 0.01, 1} {
			got, want := columns(solved(at(1e308), 1.5e308, temperature*1e308), 100), columns(solved(at(1), 1.5, temperature), 100)
			got["pair_energy"], got["grand_potential"] = got["pair_energy"]/1e308, got["grand_potential"]/1e308
			closeColumns(t, fmt.Sprint(name, " at T = ", temperature), got, want, 0.01)
		}
	}
	sums := testkit.Must(Sum(model.Linking{T: 1e308}, []float64{1e308, 1e308, 1e308}, 1))
	testkit.Close(t, "the sums' mean degree", sums.MeanDegree(), 2*model.Fermi(2), 1e-14)
	p := model.Params{Gamma: 2, Tc: 1e307, T: 1e307}
	testkit.Close(t, "mu", testkit.Must(MuForMeanDegree(p, 100, 5))/1e307, testkit.Must(MuForMeanDegree(model.Params{Gamma: 2, Tc: 1, T: 1}, 100, 5)), 1e-13)
}

func TestMuForAnyDensity(t *testing.T) {
	for i, m := range randomModels(26)[:*points/2] {
		nodes := int64(math.Pow(10, float64(1+i%9)))
		want := testkit.Must(SolveModel(m)).Kappa
		if want < 1e-100 || want > 0.999 {
			continue
		}
		mu := testkit.Must(MuForDensity(m.Density, m.T, nodes, want*float64(nodes-1)))
		testkit.Close(t, fmt.Sprint(i, ": ", m), solved(m.Density, mu, m.T).Kappa, want, 1e-9)
	}
	for _, p := range []model.Params{{Gamma: 2.1, Tc: 1, Mu: 11, T: 0.3}, {Gamma: 0.5, Tc: 1, Mu: 6, T: 1}} {
		meanDegree := 999 * testkit.Must(Solve(p)).Kappa
		testkit.Close(t, "mu", testkit.Must(MuForMeanDegree(p, 1000, meanDegree)), p.Mu, 1e-11)
		testkit.Close(t, "mu of a family", testkit.Must(MuForFamily(func(mu float64) (model.Model, error) {
			curve, err := model.NewCurve(func(e float64) float64 { return math.Exp((p.Gamma - 1) * e) }, 0, mu)
			return model.Model{Density: curve, Linking: model.Linking{Mu: mu, T: p.T}}, err
		}, 1000, meanDegree)), p.Mu, 1e-10)
	}
	if _, err := MuForDensity(testkit.Must(model.NewLevels([]float64{0, 1}, nil)), 0, 101, 30); err == nil || !strings.Contains(err.Error(), "jumps") {
		t.Errorf("a mean degree between two steps: %v", err)
	}
}

func TestBandsOfAnyDensity(t *testing.T) {
	p := paperPoint(6, 0.05)
	fast, c := testkit.Must(Solve(p)), solved(testkit.Must(model.NewCurve(p.Density, 0, p.Mu)), p.Mu, p.T)
	for _, uniform := range []bool{false, true} {
		testkit.Close(t, "band", testkit.Must(c.BandClustering(1.1, 3.4, uniform)), testkit.Must(fast.BandClustering(1.1, 3.4, uniform)), 1e-10)
	}
	bounds := []int64{0, 1, 5, 100, 1e4}
	for i, share := range testkit.Must(c.DegreeShares(1e4, bounds)) {
		testkit.Close(t, "degree share", share, testkit.Must(fast.DegreeShares(1e4, bounds))[i], 1e-6)
	}
	c = solved(testkit.Must(model.NewLevels([]float64{0, 1, 2}, nil)), 2, 0.5)
	for _, band := range [][3]float64{{-1, 0, 0}, {0, 1, 1}, {1.5, 9, 2}} {
		testkit.Close(t, "band of one level", testkit.Must(c.BandClustering(band[0], band[1], false)), testkit.Must(c.Local(band[2])).C, 1e-14)
	}
}
