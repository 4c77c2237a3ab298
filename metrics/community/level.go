package community

import (
	"slices"

	"github.com/ergmsim/ergmsim/graph"
)

// level is a weighted graph whose nodes stand for groups of the original nodes.
// Edges within a group count only in its volume. The nodes are in random order.
type level struct {
	rows   []span
	links  []graph.Node
	weight []uint32 // of each link; nil if all are 1
	volume []uint32 // the sum of the degrees in each group
	size   int      // the links in all rows, between which there may be gaps
}

// span is the indices in [from, to).
type span struct{ from, to uint32 }

func (s span) len() uint32 { return s.to - s.from }

func (l *level) nodes() int { return len(l.rows) }

// work is about the time of one visit to each node, in links.
func (l *level) work() int { return l.size + 16*l.nodes() }

// chunk returns how many nodes have about chunkLinks links.
func (l *level) chunk() int {
	return int(chunkLinks*float64(l.nodes())/float64(l.size+l.nodes())) + 1
}

// port is what one share of the edges needs to know of a node, side by side in memory.
type port struct {
	number graph.Node // on the first level
	next   uint32     // the place of its next link
}

// mostShares bounds the threads that build the first level, as each takes eight bytes a node.
const mostShares = 4

// firstLevel returns the level of the nodes of g that have edges, and those nodes.
func (c *climber) firstLevel(g *graph.Graph) (l *level, linked []graph.Node) {
	threads := c.threadsFor(int(g.Edges()))
	shares := make([][]port, min(threads.Count(), mostShares))
	rowsOf := func(share int) (from, to graph.Node) {
		first, _ := slices.BinarySearch(g.Start, g.Edges()*int64(share)/int64(len(shares)))
		end, _ := slices.BinarySearch(g.Start, g.Edges()*int64(share+1)/int64(len(shares)))
		return graph.Node(first), graph.Node(end)
	}
	degrees := make([][]uint32, len(shares))
	threads.Each(len(shares), func(_, share int) {
		degree := graph.Zeros([]uint32(nil), g.Nodes())
		from, to := rowsOf(share)
		for v := from; v < to; v++ {
			degree[v] = uint32(len(g.Earlier(v)))
		}
		for _, u := range g.Links[g.Start[from]:g.Start[to]] {
			degree[u]++
		}
		degrees[share], shares[share] = degree, graph.Resize([]port(nil), g.Nodes())
	})
	total := graph.Zeros([]uint32(nil), g.Nodes())
	linked = graph.Resize(linked, g.Nodes())[:0]
	for v := range total {
		for _, degree := range degrees {
			total[v] += degree[v]
		}
		if total[v] > 0 {
			linked = append(linked, graph.Node(v))
		}
	}
	c.shuffle(linked, 1)
	l = &level{size: 2 * len(g.Links)}
	l.rows, l.volume, l.links = graph.Resize(l.rows, len(linked)), graph.Resize(l.volume, len(linked)), graph.Resize(l.links, l.size)
	at := uint32(0)
	for i, v := range linked {
		shares[0][v] = port{graph.Node(i), at}
		l.rows[i], l.volume[i] = span{at, at + total[v]}, total[v]
		at += total[v]
	}
	for share := 1; share < len(shares); share++ {
		for v, p := range shares[share-1] {
			shares[share][v] = port{p.number, p.next + degrees[share-1][v]}
		}
	}
	threads.Each(len(shares), func(_, share int) {
		from, to := rowsOf(share)
		l.fill(g, from, to, shares[share])
	})
	return l, linked
}

// fill enters the edges in the rows [from, to) of g at both of their ends. Looking up
// the places of many edges before it writes any lets the cache misses overlap.
func (l *level) fill(g *graph.Graph, from, to graph.Node, ports []port) {
	var own, far []port
	links := l.links
	for from < to {
		own = own[:0]
		end := from
		for ; end < to && g.Start[end]-g.Start[from] < chunkLinks; end++ {
			own = append(own, ports[end])
			ports[end].next += uint32(g.Start[end+1] - g.Start[end])
		}
		ends := g.Links[g.Start[from]:g.Start[end]]
		far = slices.Grow(far[:0], len(ends))[:len(ends)]
		for i, u := range ends {
			far[i] = ports[u]
			ports[u].next++
		}
		rest := far
		for i, p := range own {
			length := len(g.Earlier(from + graph.Node(i)))
			for j, q := range rest[:length] {
				links[int(p.next)+j], links[q.next] = q.number, p.number
			}
			rest = rest[length:]
		}
		from = end
	}
}
