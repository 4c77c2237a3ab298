package graph

// Induced returns the subgraph on the given nodes, which must rise. Its node i is nodes[i].
func (g *Graph) Induced(nodes []Node) *Graph {
	place := Zeros[Node](nil, g.Nodes()) // in nodes, plus one
	room := 0
	for i, v := range nodes {
		place[v], room = Node(i+1), room+len(g.Earlier(v))
	}
	sub := &Graph{Start: Zeros[int64](nil, len(nodes)+1), Links: Resize[Node](nil, room)[:0], HubsFirst: g.HubsFirst}
	for i, v := range nodes {
		for _, u := range g.Earlier(v) {
			if place[u] > 0 {
				sub.Links = append(sub.Links, place[u]-1)
			}
		}
		sub.Start[i+1] = int64(len(sub.Links))
	}
	return sub
}
