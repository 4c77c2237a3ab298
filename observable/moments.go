package observable

import (
	"math"
)

// moments holds the absolute moments of an estimate's relative error, as if its
// nodes, pairs and triples added to it independently (Hoeffding's decomposition).
// They are kept apart by the binary order of the size of those events.
type moments [96]struct{ first, second, third float64 }

// add takes in an expected number of events that each shift the estimate by size.
func (m *moments) add(events, size float64) {
	size = math.Abs(size)
	order := &m[min(max(int(math.Float64bits(size)>>52)-1023+len(m)/2, 0), len(m)-1)]
	order.first += events * size
	order.second += events * size * size
	order.third += events * size * size * size
}

// addNodes takes in the shift that a node of each cell gives.
func (m *moments) addNodes(d *design, shift func(a int) float64) {
	shifts, mean := make([]float64, d.count), 0.0
	for a := range shifts {
		shifts[a] = shift(a)
		mean += d.chance[a] * shifts[a]
	}
	for a := range shifts {
		m.add(d.nodes*d.chance[a], shifts[a]-mean)
	}
}

// addPairs takes in the shift that a pair gives, as the part for each unit of its edge's weight and the part without.
func (m *moments) addPairs(d *design, shift func(a, b int) (perEdge, always float64)) {
	for a := range d.count {
		for b := range a + 1 {
			pairs := d.nodes * (d.nodes - 1) * d.chance[a] * d.chance[b]
			if a == b {
				pairs /= 2
			}
			perEdge, always := shift(a, b)
			m.add(pairs*d.drawn[a][b], perEdge*d.carried[a][b]+always)
			if always != 0 {
				m.add(pairs*(1-d.drawn[a][b]), always)
			}
		}
	}
}

// harmless is the bias, in standard errors, that a sample may have from events that it has missed.
const harmless = 0.2

// outlook leaves out the largest events if so many graphs can do without them:
// they would dominate the skewness, and yet hardly move the mean.
func (m *moments) outlook(graphs float64) (best Outlook) {
	var beyond [len(m) + 1]float64 // the first moment of the orders from each on
	for i := len(m) - 1; i >= 0; i-- {
		beyond[i] = beyond[i+1] + m[i].first
	}
	var second, third float64
	for i, order := range m {
		second, third = second+order.second, third+order.third
		if events := second * second / third * second / third; events > best.Events && beyond[i+1] <= harmless*math.Sqrt(second/graphs) {
			best = Outlook{Variance: second, Events: events}
		}
	}
	return best
}

// counted is the outlook of a count of things that come one by one.
func counted(expected float64) Outlook { return Outlook{Variance: 1 / expected, Events: expected} }

// certain is the outlook of a value that no graph should miss. Each of the events that it is expected to see tests that.
func certain(events float64) Outlook {
	return Outlook{Variance: 0, Events: min(events, LeastEvents/LeastGraphs)}
}

// weakest is the outlook of an estimate that rests on several sums.
func weakest(outlooks ...Outlook) Outlook {
	worst := outlooks[0]
	for _, o := range outlooks[1:] {
		worst = Outlook{Variance: max(worst.Variance, o.Variance), Events: min(worst.Events, o.Events)}
	}
	return worst
}

// links is for the sum of edges.
func (d *design) links(Place) Outlook { return *d.ofLinks.get(d.foreseeLinks) }

func (d *design) foreseeLinks(outlook *Outlook) {
	var m moments
	mean := 0.0
	for a, kappa := range d.kappa {
		mean += d.mass[a] * kappa
	}
	m.addNodes(d, func(a int) float64 { return 2 * d.weight[a] * d.kappa[a] / (d.nodes * mean) })
	m.addPairs(d, func(a, b int) (float64, float64) {
		return 2 * d.weight[a] * d.weight[b] / (d.nodes * (d.nodes - 1) * mean), 0
	})
	*outlook = m.outlook(d.graphs)
}

// stars is for the sum of the sets of so many edges at a node, in plain graphs.
func (d *design) stars(edges float64) Outlook {
	mean, slope := 0.0, make([]float64, d.count) // of κ^edges
	for a, kappa := range d.kappa {
		mean, slope[a] = mean+d.mass[a]*math.Pow(kappa, edges), edges*math.Pow(kappa, edges-1)
	}
	var m moments
	m.addNodes(d, func(a int) float64 {
		shift := slope[a] * d.kappa[a] / edges
		for i, link := range d.link[a] {
			shift += d.mass[i] * link * slope[i]
		}
		return shift / (d.nodes * mean)
	})
	m.addPairs(d, func(a, b int) (float64, float64) { return (slope[a] + slope[b]) / (d.nodes * (d.nodes - 1) * mean), 0 })
	expected := d.nodes * mean
	for k := 1.0; k <= edges; k++ {
		expected *= max(d.nodes-k, 0) / k
	}
	m.add(expected, 1/expected)
	return m.outlook(d.graphs)
}

// wedges returns the expected number of wedges of weight above 0 on the centres.
func (d *design) wedges(centres []float64) (wedges float64) {
	for i, centre := range centres {
		reach := 0.0
		for a, link := range d.link[i] {
			reach += d.chance[a] * link
		}
		wedges += centre * d.chance[i] * reach * reach
	}
	return wedges * d.nodes * (d.nodes - 1) * (d.nodes - 2) / 2
}

// triangles is for the sum of triangles, each times the weight of its
// centre's cell; over the like sum of wedges if overWedges is set.
func (d *design) triangles(centres []float64, overWedges bool) Outlook {
	var m moments
	presence := make([]float64, d.count)
	var triangles, wedges, ratio float64
	for i, centre := range centres {
		presence[i] = d.chance[i] * centre
		triangles += presence[i] * d.closed[i]
		wedges += presence[i] * d.kappa[i] * d.kappa[i]
	}
	if overWedges {
		ratio = triangles / wedges
	}
	switch {
	case ratio > 1-1e-9 && d.theory.Model.T == 0:
		return certain(d.wedges(centres))
	case ratio > 1-1e-9: // open wedges are too rare for the cells to show
		return Outlook{}
	}
	// spoke(i, a) is the mean of closed − ratio over the wedges that have the edge from centre i to a.
	spoke := func(i, a int) float64 { return d.common[i][a] - ratio*d.kappa[i] }
	unit := 1 / (d.nodes * triangles)
	m.addNodes(d, func(a int) float64 {
		asLeaf := 0.0
		for i := range presence {
			asLeaf += presence[i] * d.link[i][a] * spoke(i, a)
		}
		return unit * (centres[a]*(d.closed[a]-ratio*d.kappa[a]*d.kappa[a]) + 2*d.weight[a]*asLeaf)
	})
	unit *= 2 / (d.nodes - 1)
	across := d.sharing(presence)
	m.addPairs(d, func(a, b int) (float64, float64) {
		closing := unit * d.weight[a] * d.weight[b] * across[a][b]
		return unit*(centres[a]*d.weight[b]*spoke(a, b)+centres[b]*d.weight[a]*spoke(b, a)) + closing, -ratio * closing
	})
	m.addTriples(d, centres, ratio, unit/(d.nodes-2))
	return m.outlook(d.graphs)
}

// addTriples takes in single wedges. A triangle is three that come together.
func (m *moments) addTriples(d *design, centres []float64, ratio, unit float64) {
	triples := d.nodes * (d.nodes - 1) * (d.nodes - 2) / 2
	for i, centre := range centres {
		if !d.weighted { // all wedges of a centre weigh alike, which spares the sum over their ends
			m.add(triples*d.chance[i]*d.closed[i]/3, 3*unit*centre*(1-ratio))
			m.add(triples*d.chance[i]*max(d.kappa[i]*d.kappa[i]-d.closed[i], 0), unit*centre*ratio)
			continue
		}
		for a := 0; a < d.count && centre > 0; a++ {
			count := triples * d.chance[i] * d.chance[a] * d.drawn[i][a]
			size := unit * centre * d.weight[a] * d.carried[i][a]
			for b, drawn := range d.drawn[a] {
				count, size := count*d.chance[b]*d.drawn[i][b], size*d.weight[b]*d.carried[i][b]
				m.add(count*drawn/3, 3*size*(d.carried[a][b]-ratio))
				m.add(count*(1-drawn), size*ratio)
			}
		}
	}
}
