package integrate

import (
	"cmp"
	"math"
	"sync"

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
	k, step := &kernel{width: width, fade: math.Exp(-width)}, &sharedOverlaps().step
	if width >= infinite {
		k.across = *step
		return k
	}
	var edge edgeRule
	if edge.lay(width); !edge.wide {
		k.fromNodes, step = edge.parts[0].powers, narrowStep()
	}
	for n := 0; edge.wide && n < edge.count; n++ {
		for j := range panelSize {
			edge.parts[n].powers.addTimes(&edge.parts[n].shares[j], &k.fromNodes[j])
		}
	}
	values := edge.separations
	for q, distance := range values[:edge.size] {
		values[q] = model.Fermi(distance)
	}
	var tails matrix
	edge.pairs(&values, &tails)
	for j := range panelSize {
		for i := range panelSize {
			k.toNodes[i][j] = fermiWeights[i] * k.fromNodes[j][i]
			k.across[j][i] = step[j][i] + (tails[j][i] - tails[i][j])
		}
	}
	return k
}

// narrowStep is p at T = 0 between the nodes themselves.
var narrowStep = sync.OnceValue(func() *matrix {
	step := new(matrix)
	for j := range step {
		for i := range step {
			step[j][i] = float64(1+cmp.Compare(i, j)) / 2
		}
	}
	return step
})

// edgeRule integrates over a panel what dies out within 44 T of its lower end.
// On a narrow panel its points are the nodes.
type edgeRule struct {
	wide        bool
	parts       [3]edgePart
	count       int
	separations pairValues // the distances, over T, at which pairs needs a function
	size        int
}

// pairValues holds a value for each separation of an edgeRule.
type pairValues [panelSize*panelSize/4 + 1]float64

// edgePart is one Gauss–Legendre rule of an edgeRule.
type edgePart struct {
	distances panelValues // of its points, over T
	powers    matrix      // from masses at the points to their moments
	shares    matrix      // from masses at the nodes to masses at the points
	lags      [2]matrix   // from values at the points to weights for the overlaps
}

// isWide allows for the rounding of a narrow panel's ends.
func isWide(width float64) bool { return width > 1.1*narrow }

// lay sets a zero rule up for a panel of the given width, over T.
func (e *edgeRule) lay(width float64) {
	r, from := sharedPanelRule(), 0.0
	e.wide = isWide(width)
	for _, to := range [...]float64{4, 14, 44} {
		if to = min(to, width); to == from && from > 0 {
			break
		}
		part := &e.parts[e.count]
		for q, s := range r.nodes {
			distance := from + (to-from)*(s+1)/2
			fade, power := math.Exp(-distance), 1.0
			for n := range int(min(float64(fermiTerms), 1+45/distance)) {
				power *= fade
				part.powers[q][n] = power
			}
			if part.distances[q] = distance; e.wide {
				part.weigh(q, 2*distance/width-1, r.weights[q]/2*(to-from)/width)
			}
		}
		e.size += copy(e.separations[e.size:], part.distances[:])
		from, e.count = to, e.count+1
	}
	if distances := &e.parts[0].distances; !e.wide {
		e.separations[0], e.size = 0, 1
		for j, far := range distances {
			for _, near := range distances[:min(j, panelSize-j)] {
				e.separations[e.size], e.size = far-near, e.size+1
			}
		}
	}
}

// weigh sets the shares and lags of the point q, which lies at x in [−1, 1].
func (p *edgePart) weigh(q int, x, weight float64) {
	r := sharedPanelRule()
	var basis [2 * panelSize]float64
	scale := weight / r.lagrange(x, basis[:])
	for j, spread := range &r.spread {
		p.shares[j][q] = scale * basis[j] * spread
	}
	scale = weight / sharedOverlaps().rule.lagrange(x, basis[:])
	for n := range panelSize {
		p.lags[0][q][n], p.lags[1][q][n] = scale*basis[n], scale*basis[n+panelSize]
	}
}

// pairs sets a zero matrix, at [j][i], to the mean of f(y′ − y) over y′ > y for
// unit masses at nodes j and i, given f at the separations.
func (e *edgeRule) pairs(f *pairValues, means *matrix) {
	if !e.wide {
		q := 0
		for j := range panelSize {
			for i := range min(j, panelSize-j) {
				q++
				means[j][i], means[panelSize-1-i][panelSize-1-j] = f[q], f[q]
			}
			means[j][j] = f[0] / 2
		}
		return
	}
	var weights [2]panelValues
	for n := range e.count {
		for half := range weights {
			e.parts[n].lags[half].addTimes((*panelValues)(f[n*panelSize:]), &weights[half])
		}
	}
	sharedOverlaps().combine(&weights, means)
}

// ramp is what pairs gives for f(r) = r, in parts of the width.
func (k *kernel) ramp() *matrix {
	if isWide(k.width) {
		return &sharedOverlaps().ramp
	}
	return narrowRamp()
}

var narrowRamp = sync.OnceValue(func() *matrix {
	edge, ramp := new(edgeRule), new(matrix)
	edge.lay(1)
	edge.pairs(&edge.separations, ramp)
	return ramp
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
	var weights [2]panelValues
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
		weights[n/panelSize][n%panelSize] = o.rule.weights[n] / 2
	}
	var above matrix
	o.combine(&weights, &above)
	for j := range above {
		for i := range above {
			o.step[j][i] = 0.5 + (above[i][j]-above[j][i])/2
		}
	}
	for n, s := range o.rule.nodes {
		weights[n/panelSize][n%panelSize] *= (s + 1) / 2
	}
	o.combine(&weights, &o.ramp)
	return o
})

// combine adds the integral of the overlaps over r, by the given weights, to sums.
func (o *overlaps) combine(weights *[2]panelValues, sums *matrix) {
	for j := range sums {
		o.values[j][0].addTimes(&weights[0], &sums[j])
		o.values[j][1].addTimes(&weights[1], &sums[j])
	}
}
