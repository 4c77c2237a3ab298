package community

import (
	"math/bits"

	"github.com/ergmsim/ergmsim/graph"
)

const (
	searchLanes = 4
	searchWidth = 64 * searchLanes    // sources in one search
	searchBytes = 3*8*searchLanes + 9 // its memory for each node
)

// lane is the sources that share one machine word.
type lane struct {
	sources [64]graph.Node
	count   int
	weight  int64 // of each
}

// sourceSet has a bit for each source of a search. Unlike an array, a struct stays in registers.
type sourceSet struct{ a, b, c, d uint64 }

func (s sourceSet) or(t sourceSet) sourceSet {
	return sourceSet{s.a | t.a, s.b | t.b, s.c | t.c, s.d | t.d}
}

func (s sourceSet) without(t sourceSet) sourceSet {
	return sourceSet{s.a &^ t.a, s.b &^ t.b, s.c &^ t.c, s.d &^ t.d}
}

func (s sourceSet) empty() bool { return s.a|s.b|s.c|s.d == 0 }

// search is a breadth-first search from searchWidth sources at once.
type search struct {
	links      *graph.Adjacency
	weight     []uint32
	laneWeight [searchLanes]int64

	missing  []sourceSet  // the sources that have yet to reach each node
	fresh    []sourceSet  // those that reached it in the last step
	offered  []sourceSet  // those that come to it in this step, new or not
	frontier []graph.Node // the nodes with fresh sources
	touched  []graph.Node // the nodes with offers
	listed   []uint8      // 1 for the nodes that a push has put in touched
}

// run returns the sum of w_u·w_v·d(u,v) over the sources u and all nodes v of a
// connected graph, whose weights add up to size.
func (s *search) run(links *graph.Adjacency, weight []uint32, size int64, lanes []lane) float64 {
	s.links, s.weight = links, weight
	apart, openLinks := size*s.start(lanes), int64(len(links.Links))
	var total float64 // a pair counts once for each step that leaves it apart
	for {
		met, frontierLinks, closedLinks := s.accept()
		if apart -= met; apart == 0 {
			return total
		}
		total += float64(apart)
		openLinks -= closedLinks
		if 4*frontierLinks < openLinks+int64(len(weight)) { // a push costs about four pulls
			s.push()
		} else {
			s.pull()
		}
	}
}

// start offers each source to itself, and returns the weight of all.
func (s *search) start(lanes []lane) (weight int64) {
	nodes := len(s.weight)
	s.missing, s.fresh, s.offered = graph.Resize(s.missing, nodes), graph.Zeros(s.fresh, nodes), graph.Zeros(s.offered, nodes)
	s.frontier, s.touched, s.listed = graph.Resize(s.frontier, nodes+1), graph.Resize(s.touched, nodes+1)[:0], graph.Zeros(s.listed, nodes)
	var all sourceSet
	for i := range lanes {
		l := &lanes[i]
		s.laneWeight[i] = l.weight
		weight += l.weight * int64(l.count)
		for bit, v := range l.sources[:l.count] {
			var words [searchLanes]uint64
			words[i] = 1 << bit
			source := sourceSet{words[0], words[1], words[2], words[3]}
			if s.offered[v].empty() {
				s.touched = append(s.touched, v)
			}
			s.offered[v], all = s.offered[v].or(source), all.or(source)
		}
	}
	for v := range s.missing {
		s.missing[v] = all
	}
	return weight
}

// accept makes the new sources among the offers fresh. It returns the weight of the
// pairs that have met, the links of the frontier, and those of its nodes that miss no more.
func (s *search) accept() (met, frontierLinks, closedLinks int64) {
	s.fresh, s.offered = s.offered, s.fresh
	frontier, count := s.frontier[:len(s.touched)], 0
	for _, v := range s.touched {
		s.listed[v] = 0
		fresh, missing := &s.fresh[v], &s.missing[v]
		sources := s.laneWeight[0]*take(&fresh.a, &missing.a) + s.laneWeight[1]*take(&fresh.b, &missing.b) +
			s.laneWeight[2]*take(&fresh.c, &missing.c) + s.laneWeight[3]*take(&fresh.d, &missing.d)
		if sources > 0 {
			degree := s.links.Start[v+1] - s.links.Start[v]
			met += sources * int64(s.weight[v])
			frontierLinks += degree
			closedLinks += degree * int64(oneIf(missing.empty()))
			frontier[count] = v
			count++
		}
	}
	s.frontier = frontier[:count]
	return met, frontierLinks, closedLinks
}

// take keeps the offered bits that were missing, which then no longer are, and counts them.
func take(offered, missing *uint64) int64 {
	news := *offered & *missing
	*offered, *missing = news, *missing^news
	return int64(bits.OnesCount64(news))
}

// push makes offers along the links of the frontier, and clears fresh.
func (s *search) push() {
	offered, listed, touched, count := s.offered, s.listed, s.touched[:len(s.listed)+1], 0
	for _, v := range s.frontier {
		fresh := &s.fresh[v]
		for _, u := range s.links.Neighbours(v) {
			to := &offered[u]
			to.a |= fresh.a
			to.b |= fresh.b
			to.c |= fresh.c
			to.d |= fresh.d
			touched[count] = u
			count += int(listed[u] ^ 1)
			listed[u] = 1
		}
		*fresh = sourceSet{}
	}
	s.touched = touched[:count]
}

// pull collects offers along the links of the nodes that still miss a source, and clears fresh.
func (s *search) pull() {
	touched := s.touched[:0]
	for v := range s.missing {
		missing := &s.missing[v]
		if missing.empty() {
			continue
		}
		const stride = 32 // links between two checks for an early end
		row := s.links.Neighbours(graph.Node(v))
		offer := union(s.fresh, row[:min(stride, len(row))])
		for at := stride; at < len(row) && !missing.without(offer).empty(); at += stride {
			offer = offer.or(union(s.fresh, row[at:min(at+stride, len(row))]))
		}
		s.offered[v], touched = offer, append(touched, graph.Node(v))
	}
	s.touched = touched
	clear(s.fresh)
}

// union is the innermost loop. Inlined, it would lose its registers to the caller.
//
//go:noinline
func union(sets []sourceSet, nodes []graph.Node) (all sourceSet) {
	for _, u := range nodes {
		all = all.or(sets[u])
	}
	return all
}
