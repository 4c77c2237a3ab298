package fit

import (
	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/metrics"
	"github.com/ergmsim/ergmsim/model"
	"github.com/ergmsim/ergmsim/observable"
)

// DegreeTotals adds up the nodes of each degree, from 0 to the largest, over some graphs.
type DegreeTotals struct {
	Graphs     int
	Groups     []metrics.Group
	Neighbours []int64 // the degrees of those nodes' neighbours
}

// TotalsOf returns the totals of one graph.
func TotalsOf(g *observable.Graph) DegreeTotals {
	return DegreeTotals{1, g.ByDegree(), g.NeighbourDegrees()}
}

func (t *DegreeTotals) add(u DegreeTotals) {
	t.Graphs += u.Graphs
	for k, group := range u.Groups {
		if k == len(t.Groups) {
			t.Groups, t.Neighbours = append(t.Groups, metrics.Group{}), append(t.Neighbours, 0)
		}
		t.Groups[k].Nodes += group.Nodes
		t.Groups[k].Triangles += group.Triangles
		t.Groups[k].Wedges += group.Wedges
		t.Neighbours[k] += u.Neighbours[k]
	}
}

// ExpectedByDegree estimates P(k), c(k) and knn(k) for nodes of the given energies,
// such as those of g, by pooling from 3 to 200 of their graphs, the more the smaller g is.
//
// The integrals do not serve here. They let each graph draw its energies anew, so a
// node that always links to the one top hub would link to a Poisson number of them.
func ExpectedByDegree(g *graph.Graph, l model.Linking, energies []float64, threads budget.Threads) (DegreeTotals, error) {
	s := Sampling{Graphs: int(min(max(1e7/(1+g.Edges()+int64(g.Nodes())), 3), 200)), Threads: threads}
	p, err := s.plan(g, 1, 0, 0)
	if err != nil {
		return DegreeTotals{}, err
	}
	measured, totals := make([]observable.Graph, p.workers), make([]DegreeTotals, p.workers)
	err = p.each([]law{energyLaw(l, energies, s.Seed)}, func(worker, _, _ int, drawn *graph.Graph) error {
		totals[worker].add(TotalsOf(measured[worker].Reset(drawn, p.inner)))
		return nil
	})
	for _, other := range totals[1:] {
		totals[0].add(other)
	}
	return totals[0], err
}

// ExpectedByEnergy returns the expected triangles over the expected wedges (Eq. 14) of the nodes
// in each band. The energies must rise. Above 1023 of them, close ones share a level, of which there are some 3000 at most.
func ExpectedByEnergy(l model.Linking, energies []float64, bands metrics.Bands, threads budget.Threads) ([]float64, error) {
	levels, widest := make([]float64, len(energies)), (bands.To-bands.From)/1024
	for first := 0; first < len(energies); {
		last, most := first, first+min(first/64, len(energies)/1024) // the hubs stay apart
		for last < min(most, len(energies)-1) && energies[last+1]-energies[first] <= widest {
			last++
		}
		for middle := energies[first]/2 + energies[last]/2; first <= last; first++ {
			levels[first] = middle
		}
	}
	sums, err := integrate.Sum(l, levels, threads)
	if err != nil {
		return nil, err
	}
	clustering, wedges := make([]float64, bands.Count), make([]float64, bands.Count)
	for v, energy := range energies {
		clustering[bands.Of(energy)] += sums.Triangles[v]
		wedges[bands.Of(energy)] += sums.Wedges[v]
	}
	for band := range clustering {
		clustering[band] /= wedges[band]
	}
	return clustering, nil
}
