package community

import (
	"math"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/metrics/internal/compensated"
)

// distanceMeter finds the mean distance of one graph after another in the same memory.
//
// Trees that hang from the graph are cut off first. An edge with w of the s nodes
// beyond it lies on w(s − w) shortest paths, and what remains is the sum of
// w_u·w_v·d(u,v) over the core, where w_u counts u and the trees that hung from it.
type distanceMeter struct {
	weight   []uint32
	taken    []bool
	order    []graph.Node
	lanes    []lane
	sums     []float64
	searches []*search
}

// mean returns the mean length of a shortest path between two nodes of g, or NaN
// if g is disconnected. It overwrites degree, which holds the degrees of g.
func (d *distanceMeter) mean(g *graph.Graph, degree []uint32, threads budget.Threads, report func(share float64)) float64 {
	size := int64(g.Nodes())
	switch {
	case size < 2 || g.Edges() < size-1 || slices.Contains(degree, 0):
		return math.NaN()
	case slices.Contains(degree, uint32(size-1)): // no distance is above 2
		return ratio(2*pairs(size)-g.Edges(), pairs(size))
	}
	links := g.Adjacency()
	if !d.connected(links) {
		return math.NaN()
	}
	d.weight = graph.Resize(d.weight, g.Nodes())
	for v := range d.weight {
		d.weight[v] = 1
	}
	var total compensated.Sum
	if size > searchWidth { // else one search does it all
		total, links = d.cutTrees(links, degree)
		d.orderByBalls(links)
	}
	total.Add(d.searchAll(links, size, threads, report) / 2)
	return total.Value() / float64(pairs(size))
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

// cutTrees returns the steps that shortest paths take within trees, and the
// core, which it builds in the memory of links.
func (d *distanceMeter) cutTrees(links *graph.Adjacency, degree []uint32) (steps compensated.Sum, core *graph.Adjacency) {
	size := float64(len(degree))
	for leaf := range degree {
		for v := graph.Node(leaf); degree[v] == 1; {
			row := links.Neighbours(v)
			parent := row[slices.IndexFunc(row, func(u graph.Node) bool { return degree[u] > 0 })]
			steps.Add(float64(d.weight[v]) * (size - float64(d.weight[v])))
			d.weight[parent] += d.weight[v]
			degree[v] = 0
			degree[parent]--
			v = parent
		}
	}
	number, nodes := d.order, 0 // 1 + the number in the core, or 0
	for v, k := range degree {
		number[v] = 0
		if k > 0 {
			d.weight[nodes] = d.weight[v]
			nodes++
			number[v] = graph.Node(nodes)
		}
	}
	core = &graph.Adjacency{Start: make([]int64, nodes+1), Links: links.Links[:0]}
	for v, at := range number {
		if at > 0 {
			core.Links = appendPlaces(core.Links, links.Neighbours(graph.Node(v)), number, 1, uint32(nodes))
			core.Start[at] = int64(len(core.Links))
		}
	}
	d.weight = d.weight[:nodes]
	return steps, core
}

// searchAll returns the sum of w_u·w_v·d(u,v) over ordered pairs. The weights add up to size.
func (d *distanceMeter) searchAll(links *graph.Adjacency, size int64, threads budget.Threads, report func(share float64)) float64 {
	d.fillLanes()
	count := (len(d.lanes) + searchLanes - 1) / searchLanes
	d.sums = graph.Resize(d.sums, count)
	for len(d.searches) < min(threads.Count(), count) {
		d.searches = append(d.searches, new(search))
	}
	var done atomic.Int64
	threads.Spans(len(d.lanes), searchLanes, func(worker, from, to int) {
		d.sums[from/searchLanes] = d.searches[worker].run(links, d.weight, size, d.lanes[from:to])
		report(ratio(done.Add(1), int64(count)))
	})
	var total compensated.Sum
	for _, part := range d.sums {
		total.Add(part)
	}
	return total.Value()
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
