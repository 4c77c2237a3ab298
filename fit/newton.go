package fit

import (
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/budget"
)

const (
	goal     = 2e-12 // the degree error at which the search ends, if rounding lets it get there
	maxSteps = 1000
	// Steps too small to bend the equations that bring no better fit have met the rounding of the energies.
	maxIdleSteps = 4
)

// newton sets the energies of classes that have a finite fit to the best it
// finds, by damped Newton steps on the convex negative log-likelihood.
//
// If hubs > 0, that many first classes form a clique and the others have no
// links among them. Only the sums of a hub's and another's energy then matter,
// and the two kinds are kept below −floor and above floor.
func newton(classes []class, hubs int, floor, cutoff float64, threads budget.Threads) {
	guess(classes, hubs)
	separate(classes, hubs, floor)
	s := newSystem(classes, cutoff, threads)
	least := s.evaluate()
	best, start := slices.Clone(classes), slices.Clone(classes)
	step := make([]float64, len(classes))
	descent := func() (rate float64) { // of the likelihood along the step
		for k, c := range classes {
			rate += float64(c.nodes) * s.excess[k] * step[k]
		}
		return rate
	}
	var h hessian
	for steps, idle := 0, 0; least > goal && steps < maxSteps && idle < maxIdleSteps; steps++ {
		strain, ok := h.solve(s, hubs > 0, step)
		if !ok {
			break
		}
		copy(start, classes)
		const linear = 0.01 // the strain below which a full step is safe
		initial, worst := descent(), 0.0
		for length := min(1, 1/strain); ; length /= 2 {
			for k := range classes {
				classes[k].energy = start[k].energy + length*step[k]
			}
			separate(classes, hubs, floor)
			worst = s.evaluate()
			if length*strain < linear || descent() > -initial/2 {
				break
			}
		}
		if strain < linear && worst > 0.9*least {
			idle++
		} else {
			idle = 0
		}
		if worst < least {
			least = worst
			copy(best, classes)
		}
	}
	copy(classes, best)
}

// guess gives each class the energy that would be right if all its possible partners were average.
func guess(classes []class, hubs int) {
	count := func(part []class) (nodes, ends float64) {
		for _, c := range part {
			nodes, ends = nodes+float64(c.nodes), ends+float64(c.nodes*c.degree)
		}
		return nodes, ends
	}
	logOddsAgainst := func(links, possible float64) float64 { return math.Log((possible - links) / links) }
	hubNodes, _ := count(classes[:hubs])
	others, ends := count(classes[hubs:])
	partners := hubNodes
	if hubs == 0 {
		partners = others - 1
	}
	average := logOddsAgainst(ends/others, partners) / 2
	for k, c := range classes {
		if k < hubs {
			classes[k].energy = logOddsAgainst(float64(c.degree)-(hubNodes-1), others) - average
		} else {
			classes[k].energy = logOddsAgainst(float64(c.degree), partners) - average
		}
	}
}

// separate moves the hubs down and the others up by one amount, so that the
// energy nearest to 0 is just beyond the floor.
func separate(classes []class, hubs int, floor float64) {
	if hubs == 0 {
		return
	}
	side := func(k int) float64 { return math.Copysign(1, float64(k-hubs)) }
	nearest := math.Inf(1)
	for k, c := range classes {
		nearest = min(nearest, side(k)*c.energy)
	}
	shift := math.Ceil(floor - nearest)
	for k := range classes {
		classes[k].energy += side(k) * shift
	}
}
