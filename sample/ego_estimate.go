package sample

import "math"

// estimate draws a centre from a stratum, and returns its estimates.
func (r *reach) estimate(s stratum) Ego {
	r.moveTo(s.energy(r.model.Density, r.random.share(0, 1)))
	ego := Ego{Energy: r.centre, Weight: s.weight(r.model.Density, r.centre)}
	var paired float64
	ego.Isolated, ego.Unpaired, paired = fewLinks(r.others, r.chance, func() float64 {
		_, chance := r.candidate()
		return chance
	})
	if r.chance == 0 {
		return ego
	}
	linked, closed, open := r.probe()
	candidates := float64(r.others) * r.chance
	pairs := candidates * float64(max(r.others-1, 0)) * r.chance / 2
	ego.Degree, ego.Triangles, ego.OpenWedges = candidates*linked, pairs*closed, pairs*open
	paired *= r.pairsPerWedge()
	ego.Closed, ego.Open = paired*closed, paired*open
	return ego
}

// pairsPerWedge estimates 1/q² without bias, where q is the chance that a
// candidate links: the wait w for n links has E[w(w+1)] = n(n+1)/q².
func (r *reach) pairsPerWedge() float64 {
	const links = 10
	wait := 0.0
	for found := 0; found < links; wait++ {
		if _, chance := r.candidate(); r.random.float() < chance {
			found++
		}
	}
	return wait * (wait + 1) / (links * (links + 1))
}

// fewLinks returns the chances of no link, of fewer than two and of two or more,
// if the first Binomial(n, p) of a run of candidates link, each with its own chance.
func fewLinks(n int64, p float64, next func() (chance float64)) (isolated, unpaired, paired float64) {
	const sure = 120 // of so many candidates, two link to within rounding
	if p == 0 {
		return 1, 1, 0
	}
	if float64(n)*p > sure {
		return 0, 0, 1
	}
	p = min(p, 1-0x1p-53)
	logExactly, odds := float64(n)*math.Log1p(-p), p/(1-p)
	none, one, more := 1.0, 0.0, 0.0 // the chances of so many links among the first m candidates
	for m := int64(0); ; m++ {
		exactly := math.Exp(logExactly) // the chance that there are m
		isolated, unpaired, paired = isolated+exactly*none, unpaired+exactly*(none+one), paired+exactly*more
		if m == n || m > 1 && float64(m) > float64(n)*p && exactly <= 1e-12*paired {
			return isolated, unpaired, paired
		}
		if none+one <= 1e-12*unpaired && unpaired < 0.5 {
			return isolated, unpaired, 1 - unpaired
		}
		logExactly += math.Log(odds * float64(n-m) / float64(m+1))
		if none+one > 0 {
			chance := next()
			none, one, more = none*(1-chance), one*(1-chance)+none*chance, more+one*chance
		}
	}
}
