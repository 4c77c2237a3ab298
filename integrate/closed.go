package integrate

import (
	"math"

	"github.com/ergmsim/ergmsim/hypergeom"
	"github.com/ergmsim/ergmsim/model"
)

// maxCancellation is how much larger than their sum a closed form's terms may be.
const maxCancellation = 100

// ClosedKappa returns κ by Eq. 11. Where that would lose over two digits, as
// for small D, and at T = 0 and ∞, it returns the integral.
func ClosedKappa(p model.Params) (float64, error) {
	if err := p.Validate(); err != nil {
		return 0, err
	}
	if kappa, ok := equation11(p); ok {
		return kappa, nil
	}
	var c Continuum
	err := c.Solve(p)
	return c.Kappa, err
}

// ClosedLocalKappa returns κ(ε) by Eq. 10. Where that would lose over two
// digits, as near ε = μ for small α, and at T = 0 and ∞, it returns the integral.
func ClosedLocalKappa(p model.Params, energy float64) (float64, error) {
	if err := p.Validate(); err != nil {
		return 0, err
	}
	if kappa, ok := equation10(p, energy); ok && p.ValidateEnergy(energy) == nil {
		return kappa, nil
	}
	c, err := Solve(p)
	if err != nil {
		return 0, err
	}
	local, err := c.Local(energy)
	return local.Kappa, err
}

func equation10(p model.Params, energy float64) (kappa float64, accurate bool) {
	floor := math.Exp(-p.Depth())
	first := hypergeom.F21(p.Alpha(), energy/p.T)
	sum := first - floor*hypergeom.F21(p.Alpha(), (energy-p.Mu)/p.T)
	return min(sum/-math.Expm1(-p.Depth()), 1), closedFormApplies(p) && first < maxCancellation*sum
}

func equation11(p model.Params) (kappa float64, accurate bool) {
	floor, scale := math.Exp(-p.Depth()), math.Expm1(-p.Depth())
	outer := hypergeom.F32(p.Alpha(), p.Mu/p.T) + floor*floor*hypergeom.F32(p.Alpha(), -p.Mu/p.T)
	sum := outer - 2*floor*hypergeom.F32(p.Alpha(), 0)
	return sum / (scale * scale), closedFormApplies(p) && outer < maxCancellation*sum
}

// closedFormApplies tells whether α and μ/T are ordinary numbers.
func closedFormApplies(p model.Params) bool {
	half := halfWidth(p)
	return p.Gamma > 1 && half > 1e-100 && half < 1e100
}
