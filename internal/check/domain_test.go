package check

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/observable"
)

// A check must not fail in its theory after days of sampling, nor raise alarms in the corners of the domain.
func TestAnywhereInTheDomain(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 0))
	logUniform := func(from, to float64) float64 { return from * math.Pow(to/from, random.Float64()) }
	points, alarms := 9, 0
	if *long {
		points = 500
	}
	for i := range points {
		p := model.Params{Gamma: 1 + logUniform(0.01, 10), Tc: 1}
		p.Mu = []float64{logUniform(1e-6, 300), 299 * random.Float64()}[random.IntN(2)] / (p.Gamma - 1)
		p.T = []float64{0, logUniform(1e-6, 1e6), p.Mu / logUniform(0.1, 300)}[i%3]

		nodes := int64(logUniform(3, 1e9))
		bounds := degreeBounds(new(observable.Theory).Reset(p.Model(), model.Model{}, nodes))
		shares, err := testkit.Must(integrate.Solve(p)).DegreeShares(nodes, bounds)
		if err != nil {
			t.Fatalf("N = %d: %v", nodes, err)
		}
		total := 0.0
		for _, share := range shares {
			total += share
		}
		testkit.Close(t, fmt.Sprintf("%v, N = %d: all degrees", p, nodes), total, 1, 1e-3)

		k := newCheck(fmt.Sprintf("gamma = %v; mu = %v; T = %v", p.Gamma, p.Mu, p.T), fmt.Sprintf("nodes = [%.0f, %.0f]; graphs = 20", logUniform(3, 200), logUniform(1e8, 9e18)), everything)
		if _, outcome := rowsOf(t, k, uint64(i)); outcome.Disagrees {
			alarms++
			t.Log(outcome.Summary)
		}
	}
	if alarms > points/100 {
		t.Errorf("%d alarms in %d runs", alarms, points)
	}
}
