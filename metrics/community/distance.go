package community

import (
	"math"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/metrics/internal/compensated"
	"github.com/ergmsim/ergmsim/metrics/internal/popcount"
)

// distanceMeter finds the mean distance of one graph after another in the same memory.
//
// Trees that hang from the graph are cut off first. An edge with w of the s nodes
// beyond it lies on w(s − w) shortest paths, and what remains is the sum of
// w_u·w_v·d(u,v) over the core, where w_u counts u and the trees that hung from it.
type distanceMeter struct {
	size      int64           // s
	treeSteps compensated.Sum // of shortest paths within trees
	core      graph.Adjacency
	weight    []uint32
	taken     []bool
	order     []graph.Node
	lanes     []lane
	sums      []float64
	searches  []*search
}

// mean returns the mean length of a shortest path between two nodes of g, or NaN
// if g is disconnected. It overwrites degree, which holds the degrees of g.
func (d *distanceMeter) mean(g *graph.Graph, degree []uint32, threads budget.Threads, report func(share float64)) float64 {
	if mean, done := d.prepare(g, degree); done {
		return mean
	}
	count := d.searchCount()
	d.sums = graph.Resize(d.sums, count)
	d.hire(threads)
	var done atomic.Int64
	threads.Each(count, func(worker, i int) {
		d.sums[i] = d.search(worker, i)
		report(ratio(done.Add(1), int64(count)))
	})
	total := d.treeSteps
	for _, ordered := range d.sums {
		total.Add(ordered / 2)
	}
	return total.Value() / float64(pairs(d.size))
}

// prepare sets up the searches, or returns the mean if it takes none.
func (d *distanceMeter) prepare(g *graph.Graph, degree []uint32) (mean float64, done bool) {
	size := int64(g.Nodes())
	switch {
	case size < 2 || g.Edges() < size-1 || slices.Contains(degree, 0):
		return math.NaN(), true
	case slices.Contains(degree, uint32(size-1)): // no distance is above 2
		return ratio(2*pairs(size)-g.Edges(), pairs(size)), true
	}
	links := g.Adjacency()
	if !d.connected(links) {
		return math.NaN(), true
	}
	d.size, d.treeSteps, d.weight = size, compensated.Sum{}, graph.Resize(d.weight, g.Nodes())
	for v := range d.weight {
		d.weight[v] = 1
	}
	if size <= searchWidth { // one search does it all
		d.core.Start, d.core.Links = links.Start, append(d.core.Links[:0], links.Links...)
	} else {
		d.cutTrees(links, degree)
		if g.Edges() == size-1 {
			return d.treeSteps.Value() / float64(pairs(size)), true
		}
		d.keepCore(links, degree)
		d.orderByBalls(&d.core)
	}
	d.core.Links = slices.Grow(d.core.Links, popcount.LinksAhead)
	d.fillLanes()
	return 0, false
}

func (d *distanceMeter) searchCount() int { return (len(d.lanes) + searchLanes - 1) / searchLanes }

// hire provides a search for each thread that will have work.
func (d *distanceMeter) hire(threads budget.Threads) {
	for len(d.searches) < min(threads.Count(), d.searchCount()) {
		d.searches = append(d.searches, new(search))
	}
}

// search returns the sum of w_u·w_v·d(u,v) over the i-th batch of sources u.
func (d *distanceMeter) search(worker, i int) float64 {
	return d.searches[worker].run(&d.core, d.weight, d.size, d.lanes[i*searchLanes:min((i+1)*searchLanes, len(d.lanes))])
}

// connected also leaves the nodes in order, if they are.
func (d *distanceMeter) connected(links *graph.Adjacency) bool {
	nodes := len(links.Start) - 1
	d.order, d.taken = d.order[:0], graph.Zeros(d.taken, nodes)
	d.growBall(links, 0, nodes)
	return len(d.order) == nodes
}

// orderByBalls puts nodes that are close together next to each other. Such
// sources reach a node at few different steps, so they share more of a search.
func (d *distanceMeter) orderByBalls(links *graph.Adjacency) {
	nodes := len(links.Start) - 1
	d.order, d.taken = d.order[:0], graph.Zeros(d.taken, nodes)
	for v := range graph.Node(nodes) {
		if !d.taken[v] {
			d.growBall(links, v, (len(d.order)/searchWidth+1)*searchWidth)
		}
	}
}

// growBall appends free nodes to order, breadth first from centre, up to a length of limit.
func (d *distanceMeter) growBall(links *graph.Adjacency, centre graph.Node, limit int) {
	order, taken := append(d.order, centre), d.taken
	taken[centre] = true
	for next := len(order) - 1; next < len(order) && len(order) < limit; next++ {
		for _, u := range links.Neighbours(order[next]) {
			if !taken[u] && len(order) < limit {
				taken[u] = true
				order = append(order, u)
			}
		}
	}
	d.order = order
}

// cutTrees counts the steps within trees, and leaves the degrees in the core.
func (d *distanceMeter) cutTrees(links *graph.Adjacency, degree []uint32) {
	size := float64(len(degree))
	for leaf := range degree {
		for v := graph.Node(leaf); degree[v] == 1; {
			row := links.Neighbours(v)
			parent := row[slices.IndexFunc(row, func(u graph.Node) bool { return degree[u] > 0 })]
			d.treeSteps.Add(float64(d.weight[v]) * (size - float64(d.weight[v])))
			d.weight[parent] += d.weight[v]
			degree[v] = 0
			degree[parent]--
			v = parent
		}
	}
}

// keepCore builds the core. Its nodes go by falling degree, so that a search's loops are
// predicted and its busiest sets lie together, and then in breadth-first order.
func (d *distanceMeter) keepCore(links *graph.Adjacency, degree []uint32) {
	kept := slices.DeleteFunc(d.order, func(v graph.Node) bool { return degree[v] == 0 })
	old, number := make([]graph.Node, len(kept)), make([]graph.Node, len(degree)) // 1 + the number in the core, or 0
	for i, rank := range graph.RankByDegree(lookUp(nil, kept, degree), nil) {
		old[rank], number[kept[i]] = kept[i], rank+1
	}
	d.core.Start, d.core.Links = append(d.core.Start[:0], 0), slices.Grow(d.core.Links[:0], len(links.Links))
	for _, v := range old {
		d.core.Links = appendPlaces(d.core.Links, links.Neighbours(v), number, 1, uint32(len(old)))
		d.core.Start = append(d.core.Start, int64(len(d.core.Links)))
	}
	d.weight = lookUp(nil, old, d.weight)
}

// fillLanes makes each node a source once for every binary digit 1 of its
// weight, so that the sources of a lane weigh the same.
func (d *distanceMeter) fillLanes() {
	d.lanes = d.lanes[:0]
	var digits uint32
	for _, w := range d.weight {
		digits |= w
	}
	for ; digits != 0; digits &= digits - 1 {
		weight := uint32(1) << bits.TrailingZeros32(digits)
		var open *lane
		for _, v := range d.order {
			if d.weight[v]&weight == 0 {
				continue
			}
			if open == nil || open.count == len(open.sources) {
				d.lanes = append(d.lanes, lane{weight: int64(weight)})
				open = &d.lanes[len(d.lanes)-1]
			}
			open.sources[open.count] = v
			open.count++
		}
	}
}
