package community

import (
	"fmt"
	"slices"

	"github.com/ergmsim/ergmsim/graph"
)

// cover is a list of communities, each in rising order and without repeats.
type cover struct {
	members     []graph.Node // community after community
	start       []uint32     // where each begins in members; one more entry ends the last
	listings    []uint32     // how many communities each node is in
	overlapping bool
}

// newCover checks and copies communities, which list total members between them.
func newCover(nodes int, communities [][]graph.Node, total int) (*cover, error) {
	c := &cover{
		members:  make([]graph.Node, 0, total),
		start:    make([]uint32, len(communities)+1),
		listings: make([]uint32, nodes),
	}
	for i, listed := range communities {
		members := append(c.members, listed...)[len(c.members):]
		slices.Sort(members)
		members = slices.Compact(members)
		for _, v := range members {
			if int64(v) >= int64(nodes) {
				return nil, strangerError(i, v, nodes)
			}
			c.listings[v]++
			c.overlapping = c.overlapping || c.listings[v] > 1
		}
		c.members = c.members[:len(c.members)+len(members)]
		c.start[i+1] = uint32(len(c.members))
	}
	return c, nil
}

func strangerError(community int, v graph.Node, nodes int) error {
	return fmt.Errorf("community %d holds node %d, but the graph has %d nodes, numbered from 0", community, v, nodes)
}

func (c *cover) len() int { return len(c.start) - 1 }

func (c *cover) community(i int) []graph.Node { return c.members[c.start[i]:c.start[i+1]] }

// locate sets place[v] to 1 + the index of v in members, for the communities in [from, to).
func (c *cover) locate(place []uint32, from, to int) {
	for at := c.start[from]; at < c.start[to]; at++ {
		place[c.members[at]] = at + 1
	}
}

// subgraph makes sub the graph on community i, whose members must have been located.
func (c *cover) subgraph(sub, g *graph.Graph, i int, place []uint32) {
	members, first := c.community(i), c.start[i]+1
	sub.HubsFirst = g.HubsFirst
	sub.Start = append(sub.Start[:0], 0)
	links := sub.Links[:0]
	for at, v := range members {
		row := g.Earlier(v)
		if len(row) > 32*at { // a hub may be in very many small communities
			for j, u := range members[:at] {
				if _, linked := slices.BinarySearch(row, u); linked {
					links = append(links, graph.Node(j))
				}
			}
		} else {
			links = appendPlaces(links, row, place, first, uint32(at))
		}
		sub.Start = append(sub.Start, int64(len(links)))
	}
	sub.Links = links
}

// appendPlaces appends place[u] − first for each u in row, where that is in [0, count).
func appendPlaces(links, row []graph.Node, place []uint32, first, count uint32) []graph.Node {
	kept := len(links)
	links = slices.Grow(links, len(row))[:kept+len(row)]
	for _, u := range row {
		j := place[u] - first
		links[kept] = j
		kept += oneIf(j < count)
	}
	return links[:kept]
}
