package community

import "github.com/ergmsim/ergmsim/graph"

// level is a weighted graph whose nodes stand for groups of the original nodes.
// Edges within a group count only in its volume.
type level struct {
	rows   []span
	links  []graph.Node
	weight []uint32 // of each link; nil if all are 1
	volume []uint32 // the sum of the degrees in each group
}

// span is the indices in [from, to).
type span struct{ from, to uint32 }

func (s span) len() uint32 { return s.to - s.from }

// firstLevel returns the level of the nodes of g that have edges, and those nodes.
func firstLevel(g *graph.Graph) (l *level, linked []graph.Node) {
	a := g.Adjacency()
	l = &level{rows: make([]span, 0, g.Nodes()), links: a.Links, volume: make([]uint32, 0, g.Nodes())}
	linked = make([]graph.Node, 0, g.Nodes())
	number := make([]graph.Node, g.Nodes())
	for v := range number {
		if row := (span{uint32(a.Start[v]), uint32(a.Start[v+1])}); row.len() > 0 {
			number[v] = graph.Node(len(linked))
			l.rows, l.volume, linked = append(l.rows, row), append(l.volume, row.len()), append(linked, graph.Node(v))
		}
	}
	if len(linked) < g.Nodes() {
		for i, u := range l.links {
			l.links[i] = number[u]
		}
	}
	return l, linked
}

func (l *level) nodes() int { return len(l.rows) }

func (l *level) neighbours(v graph.Node) []graph.Node { return l.links[l.rows[v].from:l.rows[v].to] }

func (l *level) weightAt(link uint32) uint32 {
	if l.weight == nil {
		return 1
	}
	return l.weight[link]
}

// work is about the time of one visit to each node, in links.
func (l *level) work() int { return len(l.links) + 16*l.nodes() }

// prefetch brings rows into the cache for a loop that has come to nodes[i].
// Many loads at once cost little more than one.
func (l *level) prefetch(nodes []graph.Node, i int) {
	const ahead = 32
	if i%ahead == 0 && len(l.links) > 1<<17 {
		l.touch(nodes[i:min(i+ahead, len(nodes))])
	}
}

// touch reads from each row. Inlined, its loads would be optimised away.
//
//go:noinline
func (l *level) touch(nodes []graph.Node) (junk uint32) {
	for _, v := range nodes {
		if row := l.rows[v]; row.len() > 0 {
			junk += l.links[row.from] + l.links[row.from+row.len()/2] + l.links[row.to-1]
		}
	}
	return junk
}
