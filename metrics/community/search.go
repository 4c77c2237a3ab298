package community

import (
	"math/bits"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/metrics/internal/popcount"
)

const (
	searchLanes = popcount.BlockWords
	searchWidth = 64 * searchLanes    // sources in one search
	searchBytes = 2*8*searchLanes + 6 // its memory for each node
)

// lane is the sources that share one machine word.
type lane struct {
	sources [64]graph.Node
	count   int
	weight  int64 // of each
}

// search is a breadth-first search from searchWidth sources at once. In each step
// a node's set of sources takes in those of its neighbours.
type search struct {
	// A set in next is a step or more behind, which matters only if it has just grown and is not
	// full. Such a node takes part in the next step. A full one has filled its neighbours by then.
	sets, next []popcount.Block
	open       []uint64 // a bit for each node whose set is not full
	woken      []uint64 // and for each that may grow in the next step
	nodes      []graph.Node
	states     []uint8
	gained     popcount.Block
}

// run returns the sum of w_u·w_v·d(u,v) over the sources u and all nodes v of a
// connected graph, whose weights add up to size.
func (s *search) run(links *graph.Adjacency, weight []uint32, size int64, lanes []lane) float64 {
	apart := s.start(links, weight, size, lanes)
	var total float64 // a pair counts once for each step that leaves it apart
	for apart > 0 {
		total += float64(apart)
		s.list()
		popcount.Unite(s.next, s.sets, s.nodes, links.Start, links.Links, weight, s.states, &s.gained)
		s.sets, s.next = s.next, s.sets
		for i := range lanes {
			apart -= lanes[i].weight * int64(s.gained[i])
		}
		s.wake(links)
	}
	return total
}

// start gives each source to itself, and returns the weight of the pairs that are apart.
func (s *search) start(links *graph.Adjacency, weight []uint32, size int64, lanes []lane) (apart int64) {
	nodes := len(weight)
	s.sets, s.next = graph.Resize(s.sets, nodes), graph.Resize(s.next, nodes)
	s.nodes, s.states = graph.Resize(s.nodes, nodes), graph.Resize(s.states, nodes)
	s.open, s.woken = graph.Resize(s.open, nodes/64+1), graph.Zeros(s.woken, nodes/64+1)
	for word := range s.open {
		s.open[word] = 1<<min(nodes-64*word, 64) - 1
	}
	var unused popcount.Block // bits that are set from the start
	for i := range unused {
		unused[i] = 1<<64 - 1
		if i < len(lanes) {
			unused[i] <<= lanes[i].count
		}
	}
	for v := range s.sets {
		s.sets[v], s.next[v] = unused, unused
	}
	for i := range lanes {
		l := &lanes[i]
		for bit, v := range l.sources[:l.count] {
			s.sets[v][i] |= 1 << bit
			s.wakeAround(links, v)
			apart += l.weight * (size - int64(weight[v]))
		}
	}
	return apart
}

// list puts the open nodes that were woken into nodes.
func (s *search) list() {
	nodes, count := s.nodes[:cap(s.nodes)], 0
	for word, woken := range s.woken {
		for woken &= s.open[word]; woken != 0; woken &= woken - 1 {
			nodes[count] = graph.Node(64*word + bits.TrailingZeros64(woken))
			count++
		}
	}
	s.nodes = nodes[:count]
	clear(s.woken)
}

// wake closes the full nodes, and wakes those around the ones that have grown: all, if those have many links.
func (s *search) wake(links *graph.Adjacency) {
	nodes, count := s.nodes, 0
	for i, state := range s.states[:len(nodes)] {
		v := nodes[i]
		if state&popcount.Full != 0 {
			s.open[v/64] &^= 1 << (v % 64)
		}
		nodes[count] = v
		count += int(state / popcount.Grown)
	}
	open := 0
	for _, word := range s.open {
		open += bits.OnesCount64(word)
	}
	left := int64(open) // links to follow before it is cheaper to wake all
	for _, v := range nodes[:count] {
		if left -= links.Start[v+1] - links.Start[v]; left < 0 {
			copy(s.woken, s.open)
			return
		}
	}
	for _, v := range nodes[:count] {
		s.wakeAround(links, v)
	}
}

func (s *search) wakeAround(links *graph.Adjacency, v graph.Node) {
	woken := s.woken
	woken[v/64] |= 1 << (v % 64)
	for _, u := range links.Neighbours(v) {
		woken[u/64] |= 1 << (u % 64)
	}
}
