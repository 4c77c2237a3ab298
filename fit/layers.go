package fit

import (
	"errors"
	"math"
	"slices"
	"sort"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/integrate"
)

// layer is a part of Tyshkevich's decomposition, which is the same for all
// graphs with the given degrees. The hubs of a layer link to each other and to
// every node of the layers inside; its leaves link to none of those. Only links
// between its hubs and its leaves are open, and either may be missing. The
// innermost layer may instead be a core, in which every link is open.
//
// Each layer has a finite fit of its own, and the limit moves them apart.
type layer struct {
	hubs, leaves, core []class
	outerHubs, inner   int64 // the number of hubs outside it, and of nodes inside it
}

var errNotGraphical = errors.New("no simple graph has these degrees: they break the Erdős–Gallai inequalities")

// peel returns the layers from the outside in. A layer ends where an
// Erdős–Gallai inequality of the remaining nodes is an equality.
func peel(classes []class) ([]layer, error) {
	nodesBefore, endsBefore := make([]int64, len(classes)+1), make([]int64, len(classes)+1)
	for k, c := range classes {
		nodesBefore[k+1], endsBefore[k+1] = nodesBefore[k]+c.nodes, endsBefore[k]+c.nodes*c.degree
	}
	var layers []layer
	for from, to := 0, len(classes); from < to; {
		outer := nodesBefore[from]
		nodes := func(a, b int) int64 { return nodesBefore[b] - nodesBefore[a] }
		ends := func(a, b int) int64 { return endsBefore[b] - endsBefore[a] - outer*nodes(a, b) }
		hubsEnd, leavesStart := from, to
		switch least, most := classes[to-1].degree-outer, classes[from].degree-outer; {
		case least < 0 || most >= nodes(from, to):
			return nil, errNotGraphical
		case least == 0:
			leavesStart--
		case most == nodes(from, to)-1:
			hubsEnd++
		default:
			for slack := int64(1); slack != 0; {
				if hubsEnd++; hubsEnd == to {
					return append(layers, layer{core: classes[from:to], outerHubs: outer}), nil
				}
				hubs := nodes(from, hubsEnd)
				leavesStart = hubsEnd + sort.Search(to-hubsEnd, func(k int) bool { return classes[hubsEnd+k].degree-outer < hubs })
				slack = hubs*(nodes(from, leavesStart)-1) + ends(leavesStart, to) - ends(from, hubsEnd)
				if slack < 0 {
					return nil, errNotGraphical
				}
			}
		}
		layers = append(layers, layer{
			hubs: classes[from:hubsEnd], leaves: classes[leavesStart:to],
			outerHubs: outer, inner: nodes(hubsEnd, leavesStart),
		})
		from, to = hubsEnd, leavesStart
	}
	return layers, nil
}

// place sets the energies of the layer, at least gap beyond ±reach unless it
// is the core, and returns the new reach.
func (l layer) place(reach, gap float64, threads budget.Threads) float64 {
	floor := max(reach+gap, gap/2)
	switch {
	case l.core != nil:
		return l.solve(0, gap, threads)
	case len(l.leaves) == 0:
		l.hubs[0].energy = -floor
	case len(l.hubs) == 0:
		l.leaves[0].energy = floor
	default:
		return l.solve(floor, gap, threads)
	}
	return floor
}

// solve fits a layer with open links as a graph of its own, and returns its largest |energy|.
func (l layer) solve(floor, gap float64, threads budget.Threads) (reach float64) {
	own := slices.Concat(l.hubs, l.leaves, l.core)
	for k := range own {
		own[k].degree -= l.outerHubs
		if k < len(l.hubs) {
			own[k].degree -= l.inner
		}
	}
	newton(own, len(l.hubs), floor, gap, threads)
	for _, part := range [][]class{l.hubs, l.leaves, l.core} {
		for k := range part {
			part[k].energy, own = own[0].energy, own[1:]
			reach = max(reach, math.Abs(part[k].energy))
		}
	}
	return reach
}

// appendLimit appends the classes of the layer that is number rank from the
// inside, moved so far out that every forced p is exactly 0 or 1.
func (l layer) appendLimit(limit []integrate.Class, rank int) []integrate.Class {
	const underflow = 768 // exp(−768) = 0
	shift := underflow * float64(rank)
	add := func(part []class, shift float64) {
		for _, c := range part {
			limit = append(limit, integrate.Class{Energy: c.energy + shift, Nodes: int(c.nodes)})
		}
	}
	add(l.hubs, -shift)
	add(l.leaves, shift)
	add(l.core, 0)
	return limit
}
