package sample

import "github.com/ergmsim/ergmsim/graph"

// load fills the slots from g.
func (s *Swapper) load(g *graph.Graph) {
	s.degree = g.Degrees(s.degree)
	s.place = graph.RankByDegree(s.degree, s.place)
	place, linked := s.place, 0
	s.label = graph.Resize(s.label, len(place))
	for v, a := range place {
		s.label[a] = graph.Node(v)
		if s.degree[v] > 0 {
			linked++
		}
	}
	s.label = s.label[:linked]

	// Slots fill from the back, so each start ends at its node's first one.
	s.start = graph.Zeros(s.start, linked+1)
	var slots uint32
	for a, v := range s.label {
		slots += s.degree[v]
		s.start[a] = slots
	}
	s.start[linked] = slots
	s.ends = graph.Resize(s.ends, int(slots))
	for v, row := range g.Rows() {
		for _, u := range row {
			a, b := place[v], place[u]
			s.start[a]--
			s.start[b]--
			s.ends[s.start[a]], s.ends[s.start[b]] = swapEnd{b, s.start[b]}, swapEnd{a, s.start[a]}
		}
	}
	s.mark = graph.Zeros(s.mark, linked)
	if linked > 0 {
		s.pool = graph.Zeros(s.pool, int(s.start[1]))
	}
}

// store returns the graph in the slots, with the labels that load met.
func (s *Swapper) store() *graph.Graph {
	n, place := len(s.degree), s.place
	start := graph.Zeros(s.out.Start, n+1)
	for a, v := range s.label {
		for _, end := range s.ends[s.start[a]:s.start[a+1]] {
			if s.label[end.other] < v {
				start[v]++
			}
		}
	}
	for v := range n {
		start[v+1] += start[v]
	}
	links := graph.Zeros(s.out.Links, len(s.ends)/2)
	for u := n - 1; u >= 0; u-- { // rows fill from the back, and so come out sorted
		if s.degree[u] == 0 {
			continue
		}
		for _, end := range s.ends[s.start[place[u]]:s.start[place[u]+1]] {
			if v := s.label[end.other]; int(v) > u {
				start[v]--
				links[start[v]] = graph.Node(u)
			}
		}
	}
	s.out.Start, s.out.Links = start, links
	return &s.out
}
