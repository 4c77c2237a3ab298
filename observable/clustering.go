package observable

import (
	"math"

	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/sample"
	"gonum.org/v1/gonum/floats"
)

// A centre is a node of degree 2 or more. The sums of 1−c are terms of their own, as ego graphs show them far below the rounding of c.
var (
	centres = &Term{
		Name: "centres", In: func(g *Graph) float64 { return float64(g.Summary().Centres) }, OfDegrees: true, OfNode: sample.Ego.Paired,
	}
	localSum = &Term{
		Name: "local_sum", In: func(g *Graph) float64 { return g.Summary().LocalSum }, OfNode: func(node sample.Ego) float64 { return node.Closed },
	}
	openCentres = &Term{
		Name: "open_centres", In: func(g *Graph) float64 { return centres.In(g) - localSum.In(g) },
		OfNode: func(node sample.Ego) float64 { return node.Open },
		faint:  func(m model.Model) bool { _, rising := paperParams(m); return !rising },
	}
	openNodes = &Term{
		Name: "open_nodes", In: func(g *Graph) float64 { return float64(g.Nodes()) - localSum.In(g) },
		OfNode: func(node sample.Ego) float64 { return node.Open + node.Unpaired }, faint: always,
	}
)

// C1 is the mean local clustering, in which nodes of degree below 2 count as 0.
var C1 = &Observable{
	Name: "C1", Label: "C_1", Terms: []*Term{localSum, nodes},
	Pool: func(total Totals) float64 { return model.MeanClustering(total(localSum), total(nodes)) },
	foresee: func(d *design, at Place) Outlook { // a hub adds wedges with its triangles, so the variance is that of C1Deg2 and of the centres
		events := d.triangles(d.centres(), false).Events
		return Outlook{Variance: d.meanOverCentres(at).Variance + d.centreVariance(), Events: events}
	},
	Continuum: whole("C1", "C_1", func(t *Theory) float64 { return t.coefficients().C1 }),
	Expected:  whole("expected_C1", "expected C_1", func(t *Theory) float64 { return t.expected().C1 }),
	Limit:     whole("limit_C1", limitLabel, func(t *Theory) float64 { return t.limits().C1 }),
	Paper:     whole("paper_C1", "Eq. 20", func(t *Theory) float64 { return t.asymptotes().C1 }),
}

// C1Deg2 is the mean local clustering of the nodes of degree 2 or more. In the continuum it is C1.
var C1Deg2 = &Observable{
	Name: "C1_deg2", Label: "C_{1,k≥2}", Terms: []*Term{localSum, centres},
	Pool:      func(total Totals) float64 { return model.MeanClustering(total(localSum), total(centres)) },
	foresee:   (*design).meanOverCentres,
	Expected:  whole("expected_C1_deg2", "expected C_{1,k≥2}", func(t *Theory) float64 { return t.expected().C1Deg2 }),
	Continuum: C1.Continuum, Limit: C1.Limit, Paper: C1.Paper,
}

// OneMinusC1 is 1 − C1, to a relative accuracy.
var OneMinusC1 = &Observable{
	Name: "one_minus_C1", Label: "1 − C_1", Terms: []*Term{openNodes, nodes}, Pool: ratio(openNodes, nodes), foresee: complement(C1),
	Continuum: whole("one_minus_C1", "1 − C_1", func(t *Theory) float64 { return t.coefficients().OneMinusC1 }),
	Expected:  whole("expected_one_minus_C1", "expected 1 − C_1", func(t *Theory) float64 { return t.expected().OneMinusC1 }),
	Limit:     whole("limit_one_minus_C1", limitLabel, func(t *Theory) float64 { return t.limits().OneMinusC1 }),
	Paper:     whole("paper_one_minus_C1", "Eq. 20", func(t *Theory) float64 { return t.asymptotes().OneMinusC1 }),
}

// OneMinusC1Deg2 is 1 − C1Deg2, to a relative accuracy.
var OneMinusC1Deg2 = &Observable{
	Name: "one_minus_C1_deg2", Label: "1 − C_{1,k≥2}", Terms: []*Term{openCentres, centres}, Pool: ratio(openCentres, centres), foresee: complement(C1Deg2),
	Expected:  whole("expected_one_minus_C1_deg2", "expected 1 − C_{1,k≥2}", func(t *Theory) float64 { return t.expected().OneMinusC1Deg2 }),
	Continuum: OneMinusC1.Continuum, Limit: OneMinusC1.Limit, Paper: OneMinusC1.Paper,
}

// C2 is the transitivity.
var C2 = &Observable{
	Name: "C2", Label: "C_2", Terms: []*Term{triangles, wedges},
	Pool:      func(total Totals) float64 { return model.Transitivity(total(triangles), total(wedges)) },
	foresee:   func(d *design, _ Place) Outlook { return d.triangles(d.weight, true) },
	Continuum: whole("C2", "C_2", func(t *Theory) float64 { return t.coefficients().C2 }),
	Limit:     whole("limit_C2", limitLabel, func(t *Theory) float64 { return t.limits().C2 }),
	Paper:     whole("paper_C2", "Eq. 21", func(t *Theory) float64 { return t.asymptotes().C2 }),
}

// centres returns what a triangle adds to the c of a node in each cell: E[c_i] = P·t/κ², with P the chance of degree 2 or more.
func (d *design) centres() []float64 {
	weights := make([]float64, d.count)
	for i, kappa := range d.kappa {
		if kappa > 0 {
			weights[i] = integrate.CentreChance(int64(d.nodes), min(kappa, 1)) / (kappa * kappa)
		}
	}
	return weights
}

func (d *design) meanOverCentres(Place) Outlook {
	return *d.ofCentres.get(func(o *Outlook) { *o = d.triangles(d.centres(), true) })
}

// centreVariance is that of the share of centres. A node adds itself, and the neighbours that had one link.
func (d *design) centreVariance() float64 {
	chance, gain := make([]float64, d.count), make([]float64, d.count)
	for i, kappa := range d.kappa {
		chance[i] = integrate.CentreChance(int64(d.nodes), min(kappa, 1))
		gain[i] = d.mass[i] * d.nodes * (d.nodes - 2) * kappa * math.Exp(-(d.nodes-3)*kappa)
	}
	expected := d.nodes * floats.Dot(d.mass, chance)
	var m moments
	m.addNodes(d, func(a int) float64 { return (chance[a] + floats.Dot(gain, d.link[a])) / expected })
	return m.outlook(d.graphs).Variance + 1/expected
}

// complement foresees 1 minus a quantity, which has the same events and the same absolute error.
func complement(o *Observable) func(*design, Place) Outlook {
	return func(d *design, at Place) Outlook {
		outlook, value := o.foresee(d, at), o.Expected.Value(d.theory, at)
		outlook.Variance *= value * value / ((1 - value) * (1 - value))
		return outlook
	}
}
