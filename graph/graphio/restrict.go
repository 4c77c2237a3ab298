package graphio

import (
	"slices"

	"github.com/ergmsim/ergmsim/graph"
)

// Restrict returns the network on the given nodes, which must rise, with their labels and attributes.
func (n *Network) Restrict(nodes []graph.Node) *Network {
	part := *n
	part.Graph, part.Labels, part.aliases = n.Graph.Induced(nodes), n.Labels.Permuted(nodes), nil
	for _, alias := range n.aliases {
		part.aliases = append(part.aliases, alias.Permuted(nodes))
	}
	part.attributes.values = map[string]*nodeTexts{}
	for name, values := range n.attributes.values {
		kept := &nodeTexts{}
		for i, v := range nodes {
			if value := values.at(v); len(value) > 0 {
				kept.set(graph.Node(i), value)
			}
		}
		part.attributes.values[name] = kept
	}
	return &part
}

// Restrict returns the communities of Network.Restrict(nodes). Those that lose every member are left out.
func (c Communities) Restrict(nodes []graph.Node) Communities {
	part := c
	part.Names, part.Members = nil, nil
	for i, members := range c.Members {
		var kept []graph.Node
		for _, v := range members {
			if place, found := slices.BinarySearch(nodes, v); found {
				kept = append(kept, graph.Node(place))
			}
		}
		if kept != nil {
			part.Names, part.Members = append(part.Names, c.Names[i]), append(part.Members, kept)
		}
	}
	return part
}

// Unplaced returns how many nodes of a graph of so many are in no community.
func (c Communities) Unplaced(nodes int) int {
	placed := make([]bool, nodes)
	for _, members := range c.Members {
		for _, v := range members {
			if !placed[v] {
				placed[v], nodes = true, nodes-1
			}
		}
	}
	return nodes
}
