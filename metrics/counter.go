package metrics

import (
	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
)

// Count returns the degrees and triangles of g.
func Count(g *graph.Graph, threads budget.Threads) Counts { return new(Counter).Count(g, threads) }

// Counter measures one graph after another in the same memory. The zero value is ready.
//
// It orders the nodes by falling degree, where that saves time, and finds
// each triangle from its last node, in O(edges^1.5) time at worst.
type Counter struct {
	counts  Counts
	ranking ranking
	ranked  []int64 // triangles in the ranked graph
	hubs    hubMatrix
	finders []finder
}

// Count returns the degrees and triangles of g, which hold until the next call.
func (c *Counter) Count(g *graph.Graph, threads budget.Threads) Counts {
	if g.Edges() < 1<<14 {
		threads = 1
	}
	c.counts.Triangles = graph.Zeros(c.counts.Triangles, g.Nodes())
	if g.HubsFirst || g.Nodes() <= 2*hubBlock { // the hub matrix then holds every node
		// Degrees take one thread, so they are counted beside the search rather than before it.
		threads.Each(2, func(_, task int) {
			if task == 0 {
				c.find(g, c.counts.Triangles, threads)
			} else {
				c.counts.Degree = g.Degrees(c.counts.Degree)
			}
		})
		return c.counts
	}
	c.counts.Degree = g.Degrees(c.counts.Degree)
	if !worthRanking(g, c.counts.Degree) {
		c.find(g, c.counts.Triangles, threads)
		return c.counts
	}
	c.ranked = graph.Zeros(c.ranked, g.Nodes())
	c.find(c.ranking.sort(g, c.counts.Degree, threads), c.ranked, threads)
	threads.Spans(g.Nodes(), 1<<16, func(_, from, to int) {
		for v := from; v < to; v++ {
			c.counts.Triangles[v] = c.ranked[c.ranking.number[v]]
		}
	})
	return c.counts
}

// find counts the triangles of each node of a graph whose rows may be in any order.
func (c *Counter) find(g *graph.Graph, triangles []int64, threads budget.Threads) {
	c.hubs.fill(g, threads)
	const span = 256
	bands := (c.hubs.size + 63) / 64
	tasks := bands + (g.Nodes()-c.hubs.size+span-1)/span
	workers := min(threads.Count(), tasks)
	if len(c.finders) < workers {
		c.finders = make([]finder, workers)
	}
	private := g.Nodes() / (2 * max(workers, 1))
	if g == &c.ranking.graph { // its triangles are not gathered on the first nodes
		private *= 4
	}
	for i := range workers {
		c.finders[i].reset(g, &c.hubs, triangles, private)
	}
	threads.Each(tasks, func(worker, task int) {
		if task < bands {
			c.finders[worker].visitBand(bands - 1 - task) // the costliest first
		} else {
			from := c.hubs.size + (task-bands)*span
			c.finders[worker].visit(from, min(from+span, g.Nodes()))
		}
	})
	for i := range workers {
		for v, count := range c.finders[i].private {
			triangles[v] += count
		}
	}
}
