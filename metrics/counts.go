// Package metrics turns graphs into numbers: degrees, triangles and the
// clustering coefficients. A ratio of 0 over 0 is NaN.
package metrics

import (
	"math"

	"github.com/ergmsim/ergmsim/metrics/internal/compensated"
	"github.com/ergmsim/ergmsim/model"
)

// Counts holds the degree of each node and the triangles that it is in.
type Counts struct {
	Degree    []uint32
	Triangles []int64
}

// Summary holds the figures of a whole graph.
type Summary struct {
	Nodes     int64
	Edges     int64
	Triangles int64
	Wedges    int64   // Σ k(k−1)/2
	Centres   int64   // nodes of degree 2 or more
	LocalSum  float64 // Σ c_i over those
}

// C1 returns the mean local clustering, with c_i = 0 below degree 2 (Eq. 2).
func (s Summary) C1() float64 { return model.MeanClustering(s.LocalSum, float64(s.Nodes)) }

// C1Deg2 returns the mean local clustering of the nodes of degree 2 or more.
func (s Summary) C1Deg2() float64 { return model.MeanClustering(s.LocalSum, float64(s.Centres)) }

// C2 returns the transitivity, 3·triangles/wedges (Eq. 3).
func (s Summary) C2() float64 { return model.Transitivity(float64(s.Triangles), float64(s.Wedges)) }

// Wedges returns k(k−1)/2, the pairs of neighbours of node v.
func (c Counts) Wedges(v int) int64 {
	k := int64(c.Degree[v])
	return k * (k - 1) / 2
}

// Local returns c_i of node v (Eq. 1), which is NaN below degree 2.
func (c Counts) Local(v int) float64 {
	if c.Degree[v] < 2 {
		return math.NaN()
	}
	return float64(c.Triangles[v]) / float64(c.Wedges(v))
}

// Summary adds up all nodes.
func (c Counts) Summary() Summary {
	s := Summary{Nodes: int64(len(c.Degree))}
	var local compensated.Sum // so that renumbering the nodes changes only the last bit
	for v, k := range c.Degree {
		s.Edges += int64(k)
		if k < 2 {
			continue
		}
		s.Centres++
		s.Wedges += c.Wedges(v)
		s.Triangles += c.Triangles[v]
		local.Add(c.Local(v))
	}
	s.LocalSum = local.Value()
	s.Edges /= 2
	s.Triangles /= 3
	return s
}
