package fit

import (
	"cmp"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/graph"
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// hessian finds Newton steps without the O(K³) of an exact one.
//
// The Hessian is the form Σ w_ij (δ_i + δ_j)², with w = p(1−p). Moving each
// energy to the centre of a narrow bin changes every w by a small factor, and
// so the whole form too, however ill-conditioned it is. Its equations then fall
// into one for each bin's mean step and a division for each class. As w
// vanishes unless ε′ ≈ −ε, the bins' matrix is banded in the order of |ε|.
type hessian struct {
	bins   []bin
	band   int // the most places between two bins that are coupled
	matrix []float64
}

// bin is a range of the classes in the order of their energies.
type bin struct {
	from, to      int
	energy, nodes float64
	excess        float64 // the mean over its nodes
	stiffness     float64 // the excess that moves one of its nodes by 1 against the others
	spread        float64 // the most that a node's step differs from their mean
}

// group makes the narrowest bins whose matrix costs no more than a few evaluations.
func (h *hessian) group(s *system) {
	const narrowest, widest = 1.0 / 1024, 0.5
	budget := max(1e5, 4*float64(len(s.order))*float64(len(s.order)))
	for width := widest; ; width /= 2 {
		h.bins = h.bins[:0]
		for i := 0; i < len(s.order); {
			b := bin{from: i}
			for ; i < len(s.order) && s.energy[i] <= s.energy[b.from]+width; i++ {
				b.energy += s.nodes[i] * s.energy[i]
				b.excess += s.nodes[i] * s.excess[s.order[i]]
				b.nodes += s.nodes[i]
			}
			b.to, b.energy, b.excess = i, b.energy/b.nodes, b.excess/b.nodes
			h.bins = append(h.bins, b)
		}
		slices.SortFunc(h.bins, func(a, b bin) int { return cmp.Compare(math.Abs(a.energy), math.Abs(b.energy)) })
		h.band = 0
		for a := range h.bins {
			for a+h.band+1 < len(h.bins) && math.Abs(h.bins[a+h.band+1].energy)-math.Abs(h.bins[a].energy) <= s.cutoff {
				h.band++
			}
		}
		// Half the width makes up to twice the bins and twice the band.
		if width <= narrowest || 8*float64(len(h.bins))*float64(h.band)*float64(h.band) > budget {
			return
		}
	}
}

// pairs calls do for every two bins a ≤ b whose ε+ε′ = z is within the cutoff.
func (h *hessian) pairs(cutoff float64, do func(a, b int, z float64)) {
	for a := range h.bins {
		for b := a; b < min(len(h.bins), a+h.band+1); b++ {
			if z := h.bins[a].energy + h.bins[b].energy; math.Abs(z) <= cutoff {
				do(a, b, z)
			}
		}
	}
}

// solve sets step to the Newton step of the evaluated system. The strain is the
// largest change that it makes to an exponent, over what can be trusted. If the
// system is floating, as one of hubs and leaves is, one bin is held in place.
func (h *hessian) solve(s *system, floating bool, step []float64) (strain float64, ok bool) {
	h.group(s)
	n, stride := len(h.bins), h.band+1
	h.matrix = graph.Zeros(h.matrix, n*stride)
	h.pairs(s.cutoff, func(a, b int, z float64) {
		odds := math.Exp(z)
		w := odds / ((1 + odds) * (1 + odds))
		first, second := &h.bins[a], &h.bins[b]
		if a == b {
			first.stiffness += (first.nodes - 2) * w
			h.matrix[a*stride] += 2 * first.nodes * (first.nodes - 1) * w
			return
		}
		first.stiffness += second.nodes * w
		second.stiffness += first.nodes * w
		w *= first.nodes * second.nodes
		h.matrix[a*stride+b-a] = w
		h.matrix[a*stride] += w
		h.matrix[b*stride] += w
	})
	const ridge, slack = 1e-14, 1e-12 // keep the matrix definite through rounding, and where a bin has lost all partners
	mean := make([]float64, n)
	heaviest := 0
	for a, b := range h.bins {
		mean[a] = b.nodes * b.excess
		h.matrix[a*stride] += ridge*h.matrix[a*stride] + slack
		if h.matrix[a*stride] > h.matrix[heaviest*stride] {
			heaviest = a
		}
	}
	if floating {
		h.matrix[heaviest*stride] *= 2
	}
	factor, ok := lapack64.Pbtrf(blas64.SymmetricBand{Uplo: blas.Upper, N: n, K: h.band, Data: h.matrix, Stride: stride})
	if !ok {
		return 0, false
	}
	lapack64.Pbtrs(factor, blas64.General{Rows: n, Cols: 1, Data: mean, Stride: 1})

	for a := range h.bins {
		b := &h.bins[a]
		for _, k := range s.order[b.from:b.to] {
			var own float64
			if b.to-b.from > 1 {
				own = (s.excess[k] - b.excess) / (b.stiffness + slack)
			}
			step[k], b.spread = mean[a]+own, max(b.spread, math.Abs(own))
		}
	}
	h.pairs(s.cutoff, func(a, b int, z float64) {
		strain = max(strain, (math.Abs(mean[a]+mean[b])+h.bins[a].spread+h.bins[b].spread)/(2+math.Abs(z)/2))
	})
	return strain, !math.IsNaN(strain) && !math.IsInf(strain, 0)
}
