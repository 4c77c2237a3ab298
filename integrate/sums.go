package integrate

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/model"
)

// Sums holds what is expected of each node, given the energies of all. Every
// sum runs over distinct nodes.
type Sums struct {
	Degree    []float64 // k̄_i = Σ_j p_ij (Eq. 5)
	Triangles []float64 // Σ_{j<k} p_ij p_jk p_ki
	Wedges    []float64 // Σ_{j<k} p_ij p_ik

	local []float64 // Triangles/Wedges, also where those underflow
}

// MeanDegree returns the mean of the expected degrees.
func (s Sums) MeanDegree() float64 { return floats.SumCompensated(s.Degree) / float64(len(s.Degree)) }

// Local returns c_i, the expected triangles of node i over its expected wedges
// (Eq. 14). It is NaN if the node cannot have two links.
func (s Sums) Local(i int) float64 { return s.local[i] }

// C1 returns the mean of c_i (Eq. 15). As in a graph, a node that cannot have
// two links counts as 0.
func (s Sums) C1() float64 {
	defined := slices.DeleteFunc(slices.Clone(s.local), math.IsNaN)
	return model.MeanClustering(floats.SumCompensated(defined), float64(len(s.local)))
}

// C2 returns 3·TotalTriangles/TotalWedges (Eq. 16). It is NaN if no wedge is
// expected, or too small a part of one for a float64.
func (s Sums) C2() float64 {
	wedges := s.TotalWedges()
	if wedges < sumTiny {
		return math.NaN()
	}
	closed := make([]float64, len(s.local)) // c_i·w_i/Σw survives where the triangles underflow
	for i, c := range s.local {
		if s.Wedges[i] > 0 {
			closed[i] = c * (s.Wedges[i] / wedges)
		}
	}
	return min(floats.SumCompensated(closed), 1)
}

// TotalTriangles returns the expected number of triangles in the graph.
func (s Sums) TotalTriangles() float64 { return floats.SumCompensated(s.Triangles) / 3 }

// TotalWedges returns the expected number of wedges in the graph.
func (s Sums) TotalWedges() float64 { return floats.SumCompensated(s.Wedges) }

// Sum returns the expected degree, triangles and wedges of nodes with the given
// finite energies. Values above 1e-240 are good to 1e-11, relative. It takes
// O(N + K²) time and O(N) memory for K distinct energies.
func Sum(l model.Linking, energies []float64, threads budget.Threads) (Sums, error) {
	classOf := make([]int32, len(energies))
	known := make(map[float64]int32)
	var classes []Class
	for i, energy := range energies {
		if err := sumCheck(energy); err != nil {
			return Sums{}, err
		}
		c, ok := known[energy]
		if !ok {
			c = int32(len(classes))
			known[energy] = c
			classes = append(classes, Class{Energy: energy})
		}
		classOf[i] = c
		classes[c].Nodes++
	}
	each, err := sumClasses(l, classes, threads)
	if err != nil {
		return Sums{}, err
	}
	n := len(energies)
	s := Sums{make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)}
	for i, c := range classOf {
		s.Degree[i], s.Triangles[i], s.Wedges[i], s.local[i] = each[c].degree, each[c].triangles, each[c].wedges, each[c].local
	}
	return s, nil
}

// Class is a set of nodes with one energy.
type Class struct {
	Energy float64
	Nodes  int
}

// SumTotals returns the TotalTriangles and TotalWedges of Sum for nodes that
// are already grouped, at no cost for each node.
func SumTotals(l model.Linking, classes []Class, threads budget.Threads) (triangles, wedges float64, err error) {
	for _, c := range classes {
		if err := sumCheck(c.Energy); err != nil {
			return 0, 0, err
		}
		if c.Nodes < 1 {
			return 0, 0, fmt.Errorf("a class of %d nodes: it must have at least 1", c.Nodes)
		}
	}
	each, err := sumClasses(l, classes, threads)
	for i, node := range each {
		triangles += float64(classes[i].Nodes) * node.triangles
		wedges += float64(classes[i].Nodes) * node.wedges
	}
	return triangles / 3, wedges, err
}

// sumTiny is the size below which a sum may have lost terms to underflow.
const sumTiny = 1e-280

func sumCheck(energy float64) error {
	if math.IsNaN(energy) || math.IsInf(energy, 0) {
		return fmt.Errorf("energy = %v: it must be a finite number", energy)
	}
	return nil
}

// sumNode holds the sums of one node.
type sumNode struct{ degree, triangles, wedges, local float64 }

// sumClasses returns the sums of a node of each class.
func sumClasses(l model.Linking, classes []Class, threads budget.Threads) ([]sumNode, error) {
	if err := l.Validate(); err != nil || len(classes) == 0 {
		return nil, err
	}
	unit := 1.0
	if huge := math.MaxFloat64 / 4; math.Abs(l.Mu) > huge || slices.ContainsFunc(classes, func(c Class) bool { return math.Abs(c.Energy) > huge }) {
		unit = 4 // only ratios count, and no ε + ε′ − μ may overflow
	}
	l.Mu, l.T = l.Mu/unit, l.T/unit
	key := func(c Class) float64 { return c.Energy / unit }
	if math.IsInf(l.T, 1) { // p = 1/2, as for a tie
		l, key = model.Linking{}, func(Class) float64 { return 0 }
	}
	nodesAt := make(map[float64]float64, len(classes))
	for _, c := range classes {
		nodesAt[key(c)] += float64(c.Nodes)
	}
	energy := slices.Sorted(maps.Keys(nodesAt))
	count := make([]float64, len(energy))
	for k, e := range energy {
		count[k] = nodesAt[e]
	}
	solve := sumWarm
	if l.T == 0 {
		solve = sumStep
	}
	sorted := solve(l, energy, count, threads)
	each := make([]sumNode, len(classes))
	for i, c := range classes {
		k, _ := slices.BinarySearch(energy, key(c))
		each[i] = sorted[k]
	}
	return each, nil
}

// sumTally adds up a node's neighbours class by class. No term is negative, so
// nothing cancels.
type sumTally struct{ degree, wedges, closed float64 }

// add takes in a class of n other nodes, each linked to the node with
// probability p and expected to share so many neighbours with it.
func (t sumTally) add(n, p, shared float64) sumTally {
	links := n * p
	return sumTally{t.degree + links, t.wedges + links*(t.degree+0.5*(links-p)), t.closed + links*shared}
}

func (t sumTally) node() sumNode {
	triangles := min(t.closed/2, t.wedges)
	return sumNode{t.degree, triangles, t.wedges, triangles / t.wedges}
}
