package integrate

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/integrate/quad"
)

// rule is a Gauss–Legendre rule on [−1, 1], with rising nodes.
type rule struct{ nodes, weights, barycentric []float64 }

var rules sync.Map // by size

// legendre returns the rule of a size that is a multiple of 4. A test proves each
// of those exact; gonum 0.17's rule of 26 nodes is wrong by 1%.
func legendre(size int) *rule {
	if r, ok := rules.Load(size); ok {
		return r.(*rule)
	}
	r := &rule{make([]float64, size), make([]float64, size), make([]float64, size)}
	quad.Legendre{}.FixedLocations(r.nodes, r.weights, -1, 1)
	if r.nodes[0] > 0 {
		slices.Reverse(r.nodes)
		slices.Reverse(r.weights)
	}
	for j, x := range r.nodes {
		r.barycentric[j] = float64(1-2*(j%2)) * math.Sqrt((1-x)*(1+x)*r.weights[j])
	}
	rules.Store(size, r)
	return r
}

// panelSize is the number of nodes on one panel of a graded mesh.
const panelSize = 24

type panelValues [panelSize]float64

// panelRule adds interpolation and indefinite integration to the rule of a panel.
type panelRule struct {
	*rule
	spread     panelValues            // the height of a unit mass at each node, on a panel of unit width
	last       [2]panelValues         // from values to the last two Legendre coefficients
	cumulative [panelSize]panelValues // row i integrates from −1 to node i
}

var sharedPanelRule = sync.OnceValue(func() *panelRule {
	r := &panelRule{rule: legendre(panelSize)}
	for j, x := range r.nodes {
		before, value := 1.0, x
		for n := 2.0; n < panelSize; n++ {
			before, value = value, ((2*n-1)*x*value-(n-1)*before)/n
		}
		r.spread[j], r.last[0][j], r.last[1][j] = 2/r.weights[j], (panelSize-1.5)*r.weights[j]*before, (panelSize-0.5)*r.weights[j]*value
	}
	for i, end := range r.nodes {
		half := (end + 1) / 2
		for k, x := range r.nodes {
			for j, share := range r.basis(half*(x+1) - 1) {
				r.cumulative[i][j] += half * r.weights[k] * share
			}
		}
	}
	return r
})

// basis returns the Lagrange polynomials of the nodes at x.
func (r *panelRule) basis(x float64) (shares panelValues) {
	total := r.lagrange(x, shares[:])
	for j := range shares {
		shares[j] /= total
	}
	return shares
}

// lagrange sets shares to a multiple of the Lagrange polynomials of the nodes at x, and returns that multiple.
func (r *rule) lagrange(x float64, shares []float64) (total float64) {
	for j, node := range r.nodes {
		if x == node {
			clear(shares)
			shares[j] = 1
			return 1
		}
		shares[j] = r.barycentric[j] / (x - node)
		total += shares[j]
	}
	return total
}

func (v *panelValues) dot(other *panelValues) float64 {
	var even, odd float64
	for j := 0; j < panelSize; j += 2 {
		even += v[j] * other[j]
		odd += v[j+1] * other[j+1]
	}
	return even + odd
}
