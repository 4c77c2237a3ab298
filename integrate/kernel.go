package integrate

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/ergmsim/ergmsim/hypergeom"
	"github.com/ergmsim/ergmsim/model"
)

// narrow is the width, over T, of a panel whose nodes resolve a Fermi edge.
const narrow = 3

// infinite is the width, over T, beyond which p is a step on a panel.
const infinite = 1e300

// fermiWeights holds the w_k for which p(z) = Σ w_k exp(−(k+1)z) at z ≥ 0.
var fermiWeights, fermiTerms = func() (w panelValues, terms int) {
	return w, copy(w[:], hypergeom.Weights())
}()

// kernel is p on a panel of one width. On a wide panel the nodes stand for
// polynomials: the mass is one, and the result is projected onto one. Each part
// has sharp layers at the panel's ends, but these cancel in the sum.
type kernel struct {
	width, fade float64 // over T, and exp(−width)
	across      matrix  // from masses to their p with the nodes of the other side
	fromNodes   matrix  // from masses to their moments at the lower end
	toNodes     matrix  // from the moments at the lower end to the tail of p at the nodes
}

func newKernel(width float64) *kernel {
	k := &kernel{width: width, fade: math.Exp(-width)}
	if width >= infinite {
		k.across = sharedOverlaps().step
		return k
	}
	edge := newEdgeRule(width)
	for q, distance := range edge.distances {
		var powers panelValues
		fade, power := math.Exp(-distance), 1.0
		terms := int(min(float64(fermiTerms), 1+45/distance))
		for n := range terms {
			power *= fade
			powers[n] = power
		}
		if edge.shares == nil {
			k.fromNodes[q] = powers
			continue
		}
		for j, share := range &edge.shares[q] {
			for n, power := range powers[:terms] {
				k.fromNodes[j][n] += share * power
			}
		}
	}
	for j := range panelSize {
		for n := range panelSize {
			k.toNodes[n][j] = fermiWeights[n] * k.fromNodes[j][n]
		}
	}
	separations := edge.separations()
	tails, step := edge.pairs(func(q int) float64 { return model.Fermi(separations[q]) }), &sharedOverlaps().step
	for j := range panelSize {
		for i := range panelSize {
			if k.across[j][i] = tails[j][i] - tails[i][j]; edge.shares != nil {
				k.across[j][i] += step[j][i]
			} else if j < i {
				k.across[j][i]++
			} else if j == i {
				k.across[j][i] = 0.5
			}
		}
	}
	return k
}

// edgeRule integrates over a panel what dies out within 44 T of its lower end.
type edgeRule struct {
	distances []float64                // of its points, over T
	shares    []panelValues            // what each point takes of each node's mass; nil if the points are the nodes
	lags      [][2 * panelSize]float64 // what each gives to the weights of the overlaps
}

// isWide allows for the rounding of a narrow panel's ends.
func isWide(width float64) bool { return width > 1.1*narrow }

func newEdgeRule(width float64) edgeRule {
	r, e := sharedPanelRule(), edgeRule{}
	wide, from := isWide(width), 0.0
	for _, to := range [...]float64{4, 14, 44} {
		if to = min(to, width); to == from && from > 0 {
			break
		}
		for j, s := range r.nodes {
			distance := from + (to-from)*(s+1)/2
			if e.distances = append(e.distances, distance); !wide {
				continue
			}
			weight, shares := r.weights[j]/2*(to-from)/width, r.basis(2*distance/width-1)
			for n := range shares {
				shares[n] *= weight * r.spread[n]
			}
			var lags [2 * panelSize]float64
			sharedOverlaps().rule.lagrange(2*distance/width-1, lags[:])
			floats.Scale(weight, lags[:])
			e.shares, e.lags = append(e.shares, shares), append(e.lags, lags)
		}
		from = to
	}
	return e
}

// separations returns the distances, over T, at which pairs needs a function.
func (e *edgeRule) separations() []float64 {
	if e.shares != nil {
		return e.distances
	}
	all := make([]float64, 1, panelSize*panelSize/4+1)
	for j, far := range e.distances {
		for _, near := range e.distances[:min(j, panelSize-j)] {
			all = append(all, far-near)
		}
	}
	return all
}

// pairs returns, at [j][i], the mean of f(y′ − y) over y′ > y for unit masses at
// nodes j and i. It asks for f by the index of the separation.
func (e *edgeRule) pairs(f func(separation int) float64) (means *matrix) {
	means = new(matrix)
	if e.shares == nil {
		q := 0
		for j := range panelSize {
			for i := range min(j, panelSize-j) {
				q++
				value := f(q)
				means[j][i], means[panelSize-1-i][panelSize-1-j] = value, value
			}
			means[j][j] = f(0) / 2
		}
		return means
	}
	var weights [2 * panelSize]float64
	for q := range e.lags {
		floats.AddScaled(weights[:], f(q), e.lags[q][:])
	}
	sharedOverlaps().combine(&weights, means)
	return means
}

// ramp is what pairs gives for f(r) = r, in parts of the width.
func (k *kernel) ramp() *matrix {
	if isWide(k.width) {
		return &sharedOverlaps().ramp
	}
	return narrowRamp()
}

var narrowRamp = sync.OnceValue(func() *matrix {
	edge := newEdgeRule(1)
	separations := edge.separations()
	return edge.pairs(func(q int) float64 { return separations[q] })
})

// overlaps holds ∫l_i(x)·l_j(x+r)dx on [0, 1] for the nodes' Lagrange polynomials,
// each scaled to unit mass. That is a polynomial in r, known at twice as many nodes.
type overlaps struct {
	rule   *rule
	values [panelSize][2]matrix // by j, the node of r, and i
	step   matrix               // a kernel's across at T = 0
	ramp   matrix
}

var sharedOverlaps = sync.OnceValue(func() *overlaps {
	r, o := sharedPanelRule(), &overlaps{rule: legendre(2 * panelSize)}
	var weights [2 * panelSize]float64
	for n, s := range o.rule.nodes {
		shift := (s + 1) / 2
		for q, t := range r.nodes {
			x := (1 - shift) * (t + 1) / 2
			near, far := r.basis(2*x-1), r.basis(2*(x+shift)-1)
			for j := range far {
				row, weight := &o.values[j][n/panelSize][n%panelSize], far[j]*r.spread[j]*(1-shift)*r.weights[q]/2
				for i := range row {
					row[i] += weight * near[i] * r.spread[i]
				}
			}
		}
		weights[n] = o.rule.weights[n] / 2
	}
	var above matrix
	o.combine(&weights, &above)
	for j := range above {
		for i := range above {
			o.step[j][i] = 0.5 + (above[i][j]-above[j][i])/2
		}
	}
	for n, s := range o.rule.nodes {
		weights[n] *= (s + 1) / 2
	}
	o.combine(&weights, &o.ramp)
	return o
})

// combine sets sums to the integral of the overlaps over r, by the given weights.
func (o *overlaps) combine(weights *[2 * panelSize]float64, sums *matrix) {
	var second panelValues
	for j := range sums {
		o.values[j][0].times((*panelValues)(weights[:]), &sums[j])
		o.values[j][1].times((*panelValues)(weights[panelSize:]), &second)
		for i, value := range &second {
			sums[j][i] += value
		}
	}
}
