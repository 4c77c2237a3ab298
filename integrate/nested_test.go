package integrate

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/model"
)

var points = flag.Int("points", 60, "random points in each property test")

// randomPoints covers the domain, and crowds where methods change or sums cancel.
func randomPoints(seed uint64) []model.Params {
	random := rand.New(rand.NewPCG(seed, 0))
	logUniform := func(from, to float64) float64 { return from * math.Pow(to/from, random.Float64()) }
	pick := func(values ...float64) float64 { return values[random.IntN(len(values))] }
	all := make([]model.Params, *points)
	for i := range all {
		p := model.Params{Gamma: 1 + logUniform(1e-3, 10), Tc: logUniform(0.1, 10)}
		rate := (p.Gamma - 1) / p.Tc
		p.Mu = pick(logUniform(1e-9, 1), logUniform(1, 300), 300*random.Float64(), 299.99) / rate
		p.T = pick(logUniform(1e-6, 1e6), p.Mu/logUniform(1, 1e4), p.Mu/(38+4*random.Float64()), 2.5*random.Float64()/rate,
			(pick(0.5, 1, 1, 2, 3)+pick(-1, 0, 1)*logUniform(1e-12, 0.1))/rate)
		all[i] = p
	}
	return all
}

// nested integrates f against ρ over s = ε/T, on panels that close in on the given Fermi edges.
func nested(p model.Params, f func(s float64) float64, edges ...float64) float64 {
	span, alpha := p.Mu/p.T, p.Alpha()
	var cuts []float64
	for _, edge := range append(edges, 0, span) {
		for _, gap := range []float64{0, 4, 10, 20, 36, 60, 100, 160} {
			cuts = append(cuts, max(edge-gap, 0), min(edge+gap, span))
		}
	}
	for s := 0.0; s < span; s += 7 / alpha {
		cuts = append(cuts, s)
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	sum, r := 0.0, legendre(16)
	for i, to := range cuts[1:] {
		for j, x := range r.nodes {
			s := cuts[i] + (to-cuts[i])*(x+1)/2
			sum += r.weights[j] * (to - cuts[i]) / 2 * math.Exp(alpha*(s-span)) * f(s)
		}
	}
	return sum * alpha / -math.Expm1(-p.Depth())
}

// nestedLocal is Eqs. 6 and 17 as they stand.
func nestedLocal(p model.Params, energy float64) (kappa, closed float64) {
	span, edge := p.Mu/p.T, (p.Mu-energy)/p.T
	kappa = nested(p, func(s float64) float64 { return model.Fermi(s - edge) }, edge)
	closed = nested(p, func(s float64) float64 {
		return model.Fermi(s-edge) / kappa * nested(p, func(r float64) float64 {
			return model.Fermi(r-edge) * model.Fermi(r+s-span)
		}, edge, span-s) / kappa
	}, edge, span-edge)
	return kappa, closed
}

func TestLocalAgainstNestedQuadrature(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for _, p := range randomPoints(1) {
		c := testkit.Must(Solve(p))
		near := min(5*p.T, p.Mu/2) * random.Float64()
		energy := []float64{0, near, p.Mu/2 - near, p.Mu / 2, p.Mu/2 + near, p.Mu - near, p.Mu, p.Mu * random.Float64()}[random.IntN(8)]
		kappa, closed := nestedLocal(p, energy)
		local, what := testkit.Must(c.Local(energy)), fmt.Sprintf("%v, energy %v: ", p, energy)
		testkit.Close(t, what+"kappa", local.Kappa, kappa, 1e-12)
		testkit.Close(t, what+"c", local.C, closed, 5e-12)
		testkit.Close(t, what+"Eq. 10", testkit.Must(ClosedLocalKappa(p, energy)), kappa, 5e-12)
	}
}

func TestTotalsAgainstNestedQuadrature(t *testing.T) {
	for _, p := range randomPoints(3) {
		c := testkit.Must(Solve(p))
		mean := func(f func(Local) float64) float64 {
			return nested(p, func(s float64) float64 { return f(c.local(min(s*p.T, p.Mu))) }, p.Mu/p.T/2)
		}
		wedges := mean(func(l Local) float64 { return l.Kappa * l.Kappa })
		testkit.Close(t, p.String()+": kappa", c.Kappa, mean(func(l Local) float64 { return l.Kappa }), 1e-12)
		testkit.Close(t, p.String()+": C1", c.C1, mean(func(l Local) float64 { return l.C }), 1e-12)
		testkit.Close(t, p.String()+": 1-C1", c.OneMinusC1, mean(func(l Local) float64 { return l.OneMinusC }), 1e-10)
		testkit.Close(t, p.String()+": C2", c.C2, mean(func(l Local) float64 { return l.Kappa * l.Kappa * l.C })/wedges, 5e-12)
	}
}
