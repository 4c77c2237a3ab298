package integrate

import (
	"fmt"
	"math"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
)

func TestFiniteKnownValues(t *testing.T) {
	c := testkit.Must(Solve(paperPoint(20, 0.1)))
	testkit.Close(t, "E[C1] at N = 1e6", testkit.Must(c.Finite(1e6)).C1, 2.8e-4, 0.02)
	testkit.Close(t, "E[C1] at N = 1e10", testkit.Must(c.Finite(1e10)).C1, 0.64, 0.01)

	// Four nodes at T = ∞: half of the nodes have degree 2 or 3.
	got := testkit.Must(testkit.Must(Solve(paperPoint(2, math.Inf(1)))).Finite(4))
	for i, value := range []float64{got.MeanDegree, got.Edges, got.Triangles, got.Wedges, got.C1, got.C1Deg2, got.C2} {
		testkit.Close(t, fmt.Sprint("field ", i), value, []float64{1.5, 3, 0.5, 3, 0.25, 0.5, 0.5}[i], 1e-14)
	}
	if pair := testkit.Must(c.Finite(2)); pair.C1 != 0 || !math.IsNaN(pair.C2) || !math.IsNaN(pair.C1Deg2) {
		t.Errorf("two nodes: %+v", pair)
	}
}

// With three nodes, C1 is 1 if they form a triangle and 0 otherwise.
func TestThreeNodes(t *testing.T) {
	for _, p := range randomPoints(10) {
		f := testkit.Must(testkit.Must(Solve(p)).Finite(3))
		testkit.Close(t, p.String()+": E[C1]", f.C1, f.Triangles, 1e-11)
		testkit.Close(t, p.String()+": C1_deg2", f.C1Deg2, f.C2, 1e-11)
	}
}

// At T = 0 and D → 0, κ(ε) is uniform on [0, 1], so each degree has chance 1/N.
func TestUniformDegrees(t *testing.T) {
	c := testkit.Must(Solve(paperPoint(1e-14, 0)))
	for _, nodes := range []int64{3, 100, 1e6, 1e10} {
		f := testkit.Must(c.Finite(nodes))
		testkit.Close(t, fmt.Sprint("share of centres at N = ", nodes), f.C1/f.C1Deg2, 1-2/float64(nodes), 1e-12)
	}
	for i, share := range testkit.Must(c.DegreeShares(1000, []int64{0, 1, 3, 500, 1000})) {
		testkit.Close(t, "degree share", share, []float64{0.001, 0.002, 0.497, 0.5}[i], 1e-6)
	}
}

func TestFiniteConvergesEverywhere(t *testing.T) {
	for i, p := range randomPoints(11) {
		c := testkit.Must(Solve(p))
		f := testkit.Must(c.Finite(int64(math.Pow(10, float64(1+i%18)))))
		if !(f.C1 > 0 && f.C1 <= c.C1*(1+1e-11) && f.C1 <= f.C1Deg2*(1+1e-11)) {
			t.Errorf("%v: %+v", p, f)
		}
		testkit.Close(t, p.String()+": one band", testkit.Must(c.BandClustering(0, p.Mu, false)), c.C2, 1e-11)
	}
}

// The values are scipy.stats.binom.cdf's.
func TestWideBinomials(t *testing.T) {
	for _, c := range [][4]float64{
		{350000100, 7e+08, 0.5, 0.5030307696},
		{39900, 1e+09, 4e-05, 0.3096358564},
		{41100, 1e+09, 4.1e-05, 0.6903929437},
		{78000, 156000, 0.5, 0.5010100598},
		{300200, 1e+06, 0.3, 0.6691779837},
	} {
		if got := binomialCDF(c[0], c[1], c[2]); math.Abs(got-c[3]) > 2e-6 {
			t.Errorf("CDF%v = %v, want %v", c[:3], got, c[3])
		}
	}
}

func TestClosedBandsAreExactlyOne(t *testing.T) {
	for _, p := range randomPoints(12) {
		p.T = 0
		testkit.Close(t, p.String(), testkit.Must(testkit.Must(Solve(p)).BandClustering(p.Mu/2, 0.7*p.Mu, true)), 1, 0)
	}
}
