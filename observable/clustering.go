package observable

import "github.com/ergmsim/ergmsim/model"

var (
	centres  = &Term{Name: "centres", OfDegrees: true, In: func(g *Graph) float64 { return float64(g.Summary().Centres) }}
	localSum = &Term{Name: "local_sum", In: func(g *Graph) float64 { return g.Summary().LocalSum }}
)

// C1 is the mean local clustering, in which nodes of degree below 2 count as 0.
var C1 = &Observable{
	Name: "C1", Label: "C_1", Terms: []*Term{localSum, nodes},
	Pool: func(total Totals) float64 { return model.MeanClustering(total(localSum), total(nodes)) },
}

// C1Deg2 is the mean local clustering of the nodes of degree 2 or more.
var C1Deg2 = &Observable{
	Name: "C1_deg2", Label: "C_{1,k≥2}", Terms: []*Term{localSum, centres},
	Pool: func(total Totals) float64 { return model.MeanClustering(total(localSum), total(centres)) },
}

// C2 is the transitivity.
var C2 = &Observable{
	Name: "C2", Label: "C_2", Terms: []*Term{triangles, wedges},
	Pool: func(total Totals) float64 { return model.Transitivity(total(triangles), total(wedges)) },
}
