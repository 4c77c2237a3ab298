package metrics

import (
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/metrics/internal/prefetch"
)

// ranking rebuilds a graph so that each edge is in the row of its end of lower degree, which
// keeps rows short. The hubs come first, by falling degree. The other nodes are grouped by their
// neighbour of highest degree: in a clustered graph, a group's triangles are then close in memory.
type ranking struct {
	number []graph.Node // of each node in graph
	ports  [][]port     // by part and node
	next   []uint32
	graph  graph.Graph
}

// port is what a part of the edges needs to know of a node, so that an edge costs one cache miss.
type port struct {
	rank   graph.Node // by falling degree
	number graph.Node // while links are counted, the least rank among the neighbours
	place  uint32     // of its next link; while they are counted, from the start of the row
}

// worthRanking weighs the search as the nodes stand, which reads a node's row once for
// each later neighbour, against ranking. That costs about 40 reads an edge, or 10 if the
// graph is clustered and its nodes are in no order, as ranking then spares most cache misses.
func worthRanking(g *graph.Graph, degrees []uint32) bool {
	var reads, shuffled float64
	for v, degree := range degrees {
		earlier := g.Start[v+1] - g.Start[v]
		if v >= 2*hubBlock { // the rows before are bits
			reads += float64(earlier * (int64(degree) - earlier))
		}
		shuffled += float64(degree) * float64(degree) / 6
	}
	edges := float64(g.Edges())
	return (reads > 40*edges || reads > max(10*edges, shuffled/2) && looksClustered(g)) && edges <= math.MaxUint32
}

// looksClustered tells whether over a tenth of some hundred wedges are closed.
func looksClustered(g *graph.Graph) bool {
	var wedges, closed int
	for v := 0; v < g.Nodes(); v += g.Nodes()/512 + 1 {
		if row := g.Earlier(graph.Node(v)); len(row) > 1 {
			wedges++
			if _, linked := slices.BinarySearch(g.Earlier(row[1]), row[0]); linked {
				closed++
			}
		}
	}
	return 10*closed > wedges
}

// sort returns g rebuilt. Its rows are in no order, and only those of hubs hold earlier nodes alone.
func (r *ranking) sort(g *graph.Graph, degrees []uint32, threads budget.Threads) *graph.Graph {
	nodes := g.Nodes()
	r.number = graph.RankByDegree(degrees, r.number)

	// A counting sort, over a few parts with equal shares of the edges; each costs twelve bytes a node.
	parts := min(threads.Count(), 4, 1+len(g.Links)/(2*nodes))
	if len(r.ports) != parts {
		r.ports = make([][]port, parts)
	}
	threads.Each(parts, func(_, part int) {
		ports := graph.Resize(r.ports[part], nodes)
		for v, rank := range r.number {
			ports[v] = port{rank, rank, 0}
		}
		r.ports[part] = ports
		r.distribute(g, part, countRow)
	})
	r.group(graph.Node(mostHubs(g)))
	start := graph.Resize(r.graph.Start, nodes+1)
	start[0] = 0
	const span = 1 << 16
	threads.Spans(nodes, span, func(_, from, to int) {
		for v := from; v < to; v++ {
			var length uint32
			for _, ports := range r.ports {
				length += ports[v].place
			}
			start[r.number[v]+1] = int64(length)
		}
	})
	for v := range nodes {
		start[v+1] += start[v]
	}
	threads.Spans(nodes, span, func(_, from, to int) {
		for v := from; v < to; v++ {
			place := uint32(start[r.number[v]])
			for _, ports := range r.ports {
				p := &ports[v]
				p.number, p.place, place = r.number[v], place, place+p.place
			}
		}
	})
	r.graph = graph.Graph{Start: start, Links: graph.Resize(r.graph.Links, len(g.Links))}
	threads.Each(parts, func(_, part int) { r.distribute(g, part, storeRow) })
	return &r.graph
}

// group numbers the nodes: so many hubs by their rank, and the others by the least rank around them.
func (r *ranking) group(hubs graph.Node) {
	next := graph.Zeros(r.next, len(r.number))
	for v, key := range r.number {
		if key >= hubs {
			for _, ports := range r.ports {
				key = min(key, ports[v].number)
			}
			r.number[v] = key
			next[key]++
		}
	}
	first := hubs
	for key, count := range next {
		next[key], first = first, first+count
	}
	for v, p := range r.ports[0] {
		if key := r.number[v]; p.rank >= hubs {
			r.number[v] = next[key]
			next[key]++
		}
	}
	r.next = next
}

// distribute passes the rows of one part to place, which returns the new port of the row's own node.
func (r *ranking) distribute(g *graph.Graph, part int, place func(own port, row []graph.Node, ports []port, links []graph.Node) port) {
	firstRow := func(part int) int {
		v, _ := slices.BinarySearch(g.Start, g.Edges()*int64(part)/int64(len(r.ports)))
		return v
	}
	ports, fetched := r.ports[part], int64(0)
	for v, end := firstRow(part), firstRow(part+1); v < end; v++ {
		if g.Start[v+1] > fetched {
			fetched = min(g.Start[v+1]+1024, g.Edges())
			prefetch.Items(ports, g.Links[g.Start[v]:fetched])
		}
		ports[v] = place(ports[v], g.Earlier(graph.Node(v)), ports, r.graph.Links)
	}
}

// below returns all ones if a < b, and else 0. The loops below would mispredict a branch half of the time.
func below(a, b graph.Node) uint32 { return uint32(int32(a-b) >> 31) }

// choose returns a if mask is all ones, and b if it is 0.
func choose(mask, a, b uint32) uint32 { return b ^ (a^b)&mask }

// countRow counts each edge at its end of higher rank, and tells that end of the other.
func countRow(own port, row []graph.Node, ports []port, _ []graph.Node) port {
	for _, u := range row {
		far := &ports[u]
		theirs := below(own.rank, far.rank)
		far.place, own.place = far.place+theirs&1, own.place+^theirs&1
		far.number = choose(below(own.rank, far.number), own.rank, far.number)
		own.number = choose(below(far.rank, own.number), far.rank, own.number)
	}
	return own
}

// storeRow puts each edge in the row of its end of higher rank.
func storeRow(own port, row []graph.Node, ports []port, links []graph.Node) port {
	for _, u := range row {
		far := &ports[u]
		theirs := below(own.rank, far.rank)
		links[choose(theirs, far.place, own.place)] = choose(theirs, own.number, far.number)
		far.place, own.place = far.place+theirs&1, own.place+^theirs&1
	}
	return own
}
