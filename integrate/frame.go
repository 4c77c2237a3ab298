package integrate

import (
	"math"

	"github.com/ergmsim/ergmsim/model"
)

// classical is the |z| beyond which the smaller of p and 1−p is exp(−|z|), to 1e-13.
const classical = 30

// frame is the model in the terms of the general solver, in which nothing
// overflows. Energies are of order 1. Where all links are rare, or all missing
// ones are, μ is moved until they only just are, which changes each rare chance
// by one factor.
type frame struct {
	model.Linking
	origin, unit float64 // ε = unit·(origin + e)
	shift        float64 // the model's z less the frame's
	rarity       float64 // exp(−|shift|)
	frozen       bool    // T = 0 with μ/2 at the foot of a curve: no links, but c has a limit
}

// newFrame takes the ends of the energies that have mass. A curve's energies are
// counted from its foot, where the finest detail lies.
func newFrame(l model.Linking, low, high float64, curve bool) frame {
	const hottest, extinct = 1e200, 800
	_, exponent := math.Frexp(max(math.Abs(low), math.Abs(high)))
	f := frame{unit: math.Ldexp(1, exponent-1), rarity: 1}
	if curve {
		f.origin = low / f.unit
	}
	likeliest, rarest := l.Exponent(low, low), l.Exponent(high, high)
	low, high = f.energy(low), f.energy(high)
	f.Mu, f.T = l.Mu/f.unit-2*f.origin, math.Abs(l.T)/f.unit
	if f.T > hottest {
		f.Mu, f.T = 2*low-likeliest*hottest, hottest
	}
	move := func(end, z, sign float64) {
		if sign*z > extinct {
			f.T, z = 1, math.Inf(int(sign))
		}
		f.Mu = 2*end - sign*classical*f.T
		f.shift = z - f.Exponent(end, end)
		f.rarity = math.Exp(-sign * f.shift)
	}
	switch step := curve && f.T == 0; {
	case likeliest > classical+1:
		move(low, likeliest, +1)
	case rarest < -classical-1:
		move(high, rarest, -1)
	case step && (rarest == 0 || f.Mu >= 2*high):
		move(high, math.Inf(-1), -1)
	case step && (likeliest == 0 || f.Mu <= 0):
		f.Mu, f.T, f.frozen = 0, 0x1p-45*high, true
	}
	return f
}

// energy returns an energy of the model in the frame.
func (f *frame) energy(energy float64) float64 { return energy/f.unit - f.origin }

// inT returns a length in units of T, and 0 for 0 at T = 0.
func (f *frame) inT(length float64) float64 {
	if length == 0 {
		return 0
	}
	return length / f.T
}

// restore returns the model's values of a node from the frame's.
func (f *frame) restore(n node) node {
	switch {
	case f.frozen:
		n.Kappa, n.holes, n.bridge = 0, 1, 0
	case f.shift > 0:
		n.Kappa, n.C, n.bridge = f.rarity*n.Kappa, f.rarity*n.C, f.rarity*n.bridge
		n.holes, n.OneMinusC = 1-n.Kappa, 1-n.C
	case f.shift < 0:
		n.holes, n.OneMinusC, n.bridge = f.rarity*n.holes, f.rarity*n.OneMinusC, 1-f.rarity*(1-n.bridge)
		n.Kappa, n.C = 1-n.holes, 1-n.OneMinusC
	}
	return n
}
