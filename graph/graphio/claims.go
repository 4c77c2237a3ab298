package graphio

import (
	"strings"

	"github.com/ergmsim/ergmsim/graph"
)

// claims is what the comments above a SNAP or KONECT edge list say of it.
type claims struct {
	line         int // of the counts; 0 without them
	nodes, edges uint64
	directed     bool
	bipartite    bool   // each column numbers its own nodes from 1
	firstKind    uint64 // how many nodes the first column then has
}

var (
	snapCounts   = lazily(`(?i)^#\s*nodes:\s*(\d+),?\s+edges:\s*(\d+)\s*$`)
	konectKind   = lazily(`^%\s*(sym|asym|bip)\s+\w+\s*$`)
	konectCounts = lazily(`^%\s*(\d+)\s+(\d+)\s+(\d+)\s*$`)
)

const overrule = `; if the file is as it should be, correct that line or give --comments '#%%' to pass over its counts`

func readClaims(t *table) (c claims, err error) {
	number := func(s string) uint64 {
		n, _ := countIn([]byte(s)) // the patterns take only digits
		return n
	}
	isKonect := false
	for _, comment := range t.preamble {
		c.directed = c.directed || strings.HasPrefix(comment.text, "# Directed")
		if m := konectKind().FindStringSubmatch(comment.text); m != nil {
			isKonect, c.directed, c.bipartite = true, m[1] == "asym", m[1] == "bip"
		} else if t.comments != "" {
			continue
		} else if m := snapCounts().FindStringSubmatch(comment.text); m != nil {
			c.line, c.nodes, c.edges = comment.line, number(m[1]), number(m[2])
		} else if m := konectCounts().FindStringSubmatch(comment.text); m != nil && isKonect {
			c.line, c.edges, c.nodes = comment.line, number(m[1]), number(m[2])
			if c.bipartite {
				c.firstKind, c.nodes = c.nodes, c.nodes+number(m[3])
			}
		}
	}
	if isKonect && t.columns == "" {
		t.columns = "1,2"
	}
	return c, onLine(c.line, checkSize(c.nodes, c.edges, 0))
}

// apply refuses a list that ends early, keeps the two kinds of a bipartite
// graph's nodes apart, and adds the nodes that are counted but have no edge.
func (c claims) apply(r *edgeReader, lastLine int) error {
	if uint64(r.rows) < c.edges {
		return errorAt(lastLine, "the file ends after %s, but line %d promises %d, so it seems to be cut off"+overrule, counted(r.rows, "edge"), c.line, c.edges)
	}
	if c.bipartite {
		offset, ok := r.nodes.separateColumns(c.firstKind)
		if !ok {
			return errorAt(1, "a bipartite KONECT file must number its nodes, and keep to its counts")
		}
		r.notes.add("the graph is bipartite: added %d to the numbers in the second column", offset)
	}
	r.nodes.promised = c.nodes
	return nil
}

// check refuses a graph that differs from the counts. SNAP counts either rows or edges.
func (c claims) check(g *graph.Graph, rows int64) error {
	if c.line > 0 && (uint64(g.Nodes()) != c.nodes || uint64(g.Edges()) > c.edges) {
		return errorAt(c.line, "this line promises %s and %s, but the file has %d and %d"+overrule, counted(c.nodes, "node"), counted(c.edges, "edge"), g.Nodes(), rows)
	}
	return nil
}
