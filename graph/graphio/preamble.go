package graphio

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/label"
	"github.com/ergmsim/ergmsim/graph/internal/layout"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// claims is what the comments above a SNAP or KONECT edge list say of it.
type claims struct {
	line         int // of the counts; 0 without them
	nodes, edges uint64
	directed     bool
	dynamic      bool   // a weight of +1 adds an edge, and −1 removes it
	bipartite    bool   // each column numbers its own nodes from 1
	firstKind    uint64 // how many nodes the first column then has
}

var (
	snapCounts   = text.Lazily(`(?i)^#\s*nodes:\s*(\d+),?\s+edges:\s*(\d+)\s*$`)
	konectKind   = text.Lazily(`^%\s*(sym|asym|bip)\s+(\w+)\s*$`)
	konectCounts = text.Lazily(`^%\s*(\d+)\s+(\d+)\s+(\d+)\s*$`)

	overrule = "; if the file is as it should be, correct that line or give " + text.Option("Comments", "#%") + " to pass over its counts"
)

// read takes in the preamble of a table. That of KONECT also settles the columns.
func (c *claims) read(t *layout.Table) error {
	number := func(s string) uint64 {
		n, _ := text.Count(s) // the patterns take only digits
		return n
	}
	isKonect := false
	for _, comment := range t.Preamble {
		c.directed = c.directed || strings.HasPrefix(comment.Text, "# Directed")
		if m := konectKind().FindStringSubmatch(comment.Text); m != nil {
			isKonect, c.directed, c.bipartite, c.dynamic = true, m[1] == "asym", m[1] == "bip", m[2] == "dynamic"
			t.Given.Columns, t.Given.Header = cmp.Or(t.Given.Columns, "1,2"), cmp.Or(t.Given.Header, "no")
		} else if t.Given.Comments != "" {
			continue
		} else if m := snapCounts().FindStringSubmatch(comment.Text); m != nil {
			c.line, c.nodes, c.edges = comment.Line, number(m[1]), number(m[2])
		} else if m := konectCounts().FindStringSubmatch(comment.Text); m != nil && isKonect {
			c.line, c.edges, c.nodes = comment.Line, number(m[1]), number(m[2])
			if c.bipartite {
				c.firstKind, c.nodes = c.nodes, c.nodes+number(m[3])
			}
		}
	}
	return text.OnLine(c.line, label.CheckSize(c.nodes, c.edges, 0))
}

// apply refuses a list that ends early, keeps the two kinds of a bipartite
// graph's nodes apart, and adds the nodes that are counted but have no edge.
func (c *claims) apply(r *edgeReader, lastLine int) error {
	if uint64(r.rows) < c.edges {
		return text.Errorf(lastLine, "the file ends after %s, but line %d promises %d, so it seems to be cut off%s", text.Counted(r.rows, "edge"), c.line, c.edges, overrule)
	}
	if c.bipartite {
		offset, ok := r.nodes.NumberOn(c.firstKind)
		if !ok {
			return text.Errorf(1, "a bipartite KONECT file must number its nodes, and keep to its counts")
		}
		r.TwoMode = true
		r.notes.Add("the graph is bipartite: added %d to the numbers in the second column", offset)
	}
	r.nodes.Promised = c.nodes
	return nil
}

// check refuses a graph that differs from the counts. SNAP counts either rows or edges.
func (c *claims) check(nodes int, edges, rows int64) error {
	if c.line > 0 && (uint64(nodes) != c.nodes || uint64(edges) > c.edges) {
		return text.Errorf(c.line, "this line promises %s and %s, but the file has %d and %d%s", text.Counted(c.nodes, "node"), text.Counted(c.edges, "edge"), nodes, rows, overrule)
	}
	return nil
}

// withoutRemoved returns the edges that were added more often than removed, and the count of the others.
func withoutRemoved(added, removed [][]graph.Edge, directed bool) (kept [][]graph.Edge, gone int64) {
	key := func(e graph.Edge) uint64 {
		if !directed && e.U > e.V {
			e.U, e.V = e.V, e.U
		}
		return uint64(e.U)<<32 | uint64(e.V)
	}
	count := 0
	for _, batch := range removed {
		count += len(batch)
	}
	keys := make([]uint64, 0, count)
	for _, batch := range removed {
		for _, e := range batch {
			keys = append(keys, key(e))
		}
	}
	slices.Sort(keys)
	used := make([]uint32, len(keys)) // at the first of equal keys, how many of them
	for _, batch := range added {
		kept = append(kept, slices.DeleteFunc(batch, func(e graph.Edge) bool {
			i, found := slices.BinarySearch(keys, key(e))
			if !found || i+int(used[i]) == len(keys) || keys[i+int(used[i])] != keys[i] {
				return false
			}
			used[i]++
			gone++
			return true
		}))
	}
	return kept, gone
}
