package integrate

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/model"
)

func paramsOf(row testkit.Row) model.Params {
	return model.Params{Gamma: row.Float("gamma"), Tc: row.Float("Tc"), Mu: row.Float("mu"), T: row.Float("T")}
}

func paperPoint(mu, temperature float64) model.Params {
	return model.Params{Gamma: 2.1, Tc: 1, Mu: mu, T: temperature}
}

func closeCoefficients(t *testing.T, what string, got, want Coefficients, tolerance float64) {
	t.Helper()
	testkit.Close(t, what+": kappa", got.Kappa, want.Kappa, tolerance)
	testkit.Close(t, what+": C1", got.C1, want.C1, tolerance)
	testkit.Close(t, what+": 1-C1", got.OneMinusC1, want.OneMinusC1, tolerance)
	testkit.Close(t, what+": C2", got.C2, want.C2, tolerance)
}

func TestReferenceValues(t *testing.T) {
	for _, row := range testkit.ReadCSV(t, "testdata/continuum.csv") {
		p := paramsOf(row)
		want := Coefficients{row.Float("kappa"), row.Float("C1"), row.Float("one_minus_C1"), row.Float("C2")}
		closeCoefficients(t, p.String(), testkit.Must(Solve(p)).Coefficients, want, 1e-12)
		testkit.Close(t, p.String()+": Eq. 11", testkit.Must(ClosedKappa(p)), want.Kappa, 1e-12)
	}
	for _, row := range testkit.ReadCSV(t, "testdata/local.csv") {
		p, energy := paramsOf(row), row.Float("energy")
		local, what := testkit.Must(testkit.Must(Solve(p)).Local(energy)), fmt.Sprintf("%v, energy %v: ", p, energy)
		testkit.Close(t, what+"kappa", local.Kappa, row.Float("kappa"), 1e-12)
		testkit.Close(t, what+"c", local.C, row.Float("c"), 1e-12)
		testkit.Close(t, what+"Eq. 10", testkit.Must(ClosedLocalKappa(p, energy)), row.Float("kappa"), 1e-12)
	}
}

func TestClosedFormsAgainstIntegrals(t *testing.T) {
	used := 0
	for i, p := range randomPoints(4) {
		c, energy := testkit.Must(Solve(p)), p.Mu*float64(i%9)/8
		if kappa, ok := equation11(p); ok {
			used++
			testkit.Close(t, p.String()+": Eq. 11", kappa, c.Kappa, 1e-12)
		}
		if kappa, ok := equation10(p, energy); ok {
			used++
			testkit.Close(t, p.String()+": Eq. 10", kappa, c.local(energy).Kappa, 5e-12)
		}
	}
	if used < *points {
		t.Errorf("the closed forms served only %d of %d times", used, 2**points)
	}
}

func TestPaperTable(t *testing.T) {
	for _, row := range [][3]float64{{2, 0.0935876, 0.514411}, {5, 0.0160475, 0.177972}, {10, 1.02171e-3, 0.0224784}, {20, 4.17543e-6, 1.83719e-4}} {
		p := paperPoint(row[0], 1)
		paper := testkit.Must(Paper(p))
		testkit.Close(t, "Eq. 13", paper.Kappa, testkit.Must(Limit(p)).Kappa, 0)
		testkit.Close(t, "Eq. 20", paper.OneMinusC1, row[1], 5e-6)
		testkit.Close(t, "Eq. 21", paper.C2, row[2], 5e-6)
	}
}

func TestLimitIsApproachedAsTSquared(t *testing.T) {
	for _, p := range randomPoints(5) {
		limit := testkit.Must(Limit(p))
		gaps := func(scale float64) [3]float64 {
			p.T = scale * p.Mu / max(p.Depth(), 1)
			c := testkit.Must(Solve(p))
			return [3]float64{c.Kappa/limit.Kappa - 1, c.OneMinusC1/limit.OneMinusC1 - 1, c.C2/limit.C2 - 1}
		}
		near, far := gaps(1e-4), gaps(2e-4)
		for k := range near {
			if !(math.Abs(far[k]-4*near[k]) <= 0.01*math.Abs(far[k])+2e-11) || math.Abs(far[k]) > 1e-5 {
				t.Errorf("%v: gap %d is %g at T and %g at 2T", p, k, near[k], far[k])
			}
		}
	}
}

// The mesh at T = 1e-18·μ and the closed forms of T = 0 share no formula.
func TestStepAgainstColdMesh(t *testing.T) {
	for i, p := range randomPoints(6) {
		p.T = 1e-18 * p.Mu
		mesh, energy := testkit.Must(Solve(p)), p.Mu*float64(i%13)/12
		energy = min(energy, p.Mu)
		closeCoefficients(t, p.String(), testkit.Must(Limit(p)), mesh.Coefficients, 1e-12)
		testkit.Close(t, p.String()+": kappa(e)", step{}.local(p, energy).Kappa, mesh.local(energy).Kappa, 1e-12)
		testkit.Close(t, p.String()+": c(e)", step{}.local(p, energy).C, mesh.local(energy).C, 5e-12)
	}
}

func TestHotLimitIsOneHalf(t *testing.T) {
	for _, p := range randomPoints(7) {
		for _, scale := range []float64{1e4, 1e9, 1e200, math.Inf(1)} {
			p.T = scale * p.Mu
			closeCoefficients(t, p.String(), testkit.Must(Solve(p)).Coefficients, Coefficients{0.5, 0.5, 0.5, 0.5}, 1/scale+1e-14)
		}
	}
}

func TestScalingChangesNothing(t *testing.T) {
	for i, p := range randomPoints(8) {
		scale := []float64{3, 1e-100, 7e100}[i%3]
		scaled := model.Params{Gamma: p.Gamma, Tc: p.Tc * scale, Mu: p.Mu * scale, T: p.T * scale}
		closeCoefficients(t, p.String(), testkit.Must(Solve(scaled)).Coefficients, testkit.Must(Solve(p)).Coefficients, 5e-12)
	}
}

func TestExtremeScales(t *testing.T) {
	for _, mu := range []float64{1e-300, 1e-30, 1, 272} {
		for _, temperature := range []float64{0, 5e-324, 1e-300, 1e-19, 1e19, 1e308} {
			c := testkit.Must(Solve(paperPoint(mu, temperature)))
			for _, energy := range []float64{0, mu / 3, mu / 2, mu} {
				if l := c.local(energy); !(l.Kappa >= 0 && l.Kappa <= 1 && l.C > 0 && l.C <= 1) {
					t.Errorf("%v, energy %v: %+v", c.params, energy, l)
				}
			}
		}
	}
}

func TestMuForMeanDegree(t *testing.T) {
	for _, p := range randomPoints(9) {
		const nodes = 1_000_001
		kappa := testkit.Must(Solve(p)).Kappa
		if kappa > 0.5-1e-13 {
			continue
		}
		p.Mu = testkit.Must(MuForMeanDegree(p, nodes, kappa*(nodes-1)))
		testkit.Close(t, p.String()+": kappa", testkit.Must(Solve(p)).Kappa, kappa, 1e-12)
	}
	for _, c := range []struct {
		temperature, meanDegree float64
		message                 string
	}{{1, 500, "below (nodes-1)/2"}, {1, 0, "above 0"}, {1000, 5, "above 300"}, {math.Inf(1), 5, "T = inf"}} {
		if _, err := MuForMeanDegree(paperPoint(0, c.temperature), 1001, c.meanDegree); err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%+v: error %v", c, err)
		}
	}
}
