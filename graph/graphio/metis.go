package graphio

import (
	"fmt"
	"io"
	"math/bits"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/label"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// metisHeader is the first line of a METIS file.
type metisHeader struct {
	line         int
	nodes, edges uint64
	leading      int // numbers that come before a node's neighbours
	stride       int // 2 if a weight follows each neighbour, else 1
}

func readMETISHeader(s *text.Scanner) (h metisHeader, err error) {
	if !s.NextRow() {
		return h, s.EndsEarly("the counts of its nodes and edges")
	}
	counts, ok := countsIn(s)
	if counts = append(counts, 0, 0, 0, 0); !ok || len(s.Cells) < 2 || len(s.Cells) > 4 || counts[2] > 111 || counts[2]%10 > 1 || counts[2]/10%10 > 1 || counts[3] > text.MaxLine {
		return h, text.Errorf(s.Line, `METIS starts with the counts of nodes and edges and perhaps a code, as in "34 78 001", not %s; %s`, text.Show(s.RowText()), otherFormat)
	}
	// The code's digits tell of node sizes, node weights and edge weights.
	code, weights := counts[2], max(counts[3], 1)
	h = metisHeader{line: s.Line, nodes: counts[0], edges: counts[1], leading: int(code/100 + code/10%10*weights), stride: int(1 + code%10)}
	return h, text.OnLine(s.Line, label.CheckSize(h.nodes, h.edges, 0))
}

// readMETIS reads a line of neighbours for each node, which lists every edge at both ends.
func readMETIS(d *draft, file io.Reader) error {
	source := &text.Chunker{Text: file}
	s := source.Rows(text.Dialect{Separator: text.Blanks, Marks: "%"}, 1)
	h, err := readMETISHeader(s)
	if err != nil {
		return err
	}
	var (
		edges         edgeStore
		listed, loops uint64
		mirrored      uint64 // the sum of the edges' hashes at their later ends, less that at their earlier ones
	)
	s.EmptyRows = true
	for v := range graph.Node(h.nodes) {
		if !s.NextRow() {
			if s.Err == nil && mirrored == 0 && listed == h.edges && h.leading == 0 && uint64(v) == h.nodes-1 {
				break // the last node is isolated, and its empty line has no end
			}
			return s.EndsEarly(fmt.Sprintf("the line of node %d of the %d that line %d promises", v+1, h.nodes, h.line))
		}
		if len(s.Cells) < h.leading || (len(s.Cells)-h.leading)%h.stride != 0 {
			return text.Errorf(s.Line, "%s lacks a weight that line %d promises", text.Show(s.RowText()), h.line)
		}
		for i := h.leading; i < len(s.Cells); i += h.stride {
			u, err := numberedNode(s, s.Cells[i], h.nodes)
			if err != nil {
				return err
			} else if u > v {
				mirrored -= scrambled(v, u)
				continue
			} else if listed++; u < v {
				mirrored += scrambled(u, v)
			} else {
				loops++
			}
			var weight []byte
			if h.stride == 2 {
				weight = s.Cells[i+1]
			}
			if keep, err := d.options.isEdge(weight, s.Line, &d.Dropped); err != nil {
				return err
			} else if keep {
				edges.add(u, v)
			}
		}
		if err := edges.check(int(h.nodes), 0); err != nil {
			return text.OnLine(s.Line, err)
		}
	}
	if s.EmptyRows = false; s.NextRow() {
		return text.Errorf(s.Line, "there are more lines than the %s that line %d promises (a blank line is a node too); %s", text.Counted(h.nodes, "node"), h.line, otherFormat)
	} else if s.Err != nil {
		return s.Err
	}
	if mirrored != 0 {
		return text.Errorf(s.NextLine-1, "the file ends with an edge listed at only one of its ends, and METIS lists each at both")
	}
	if h.edges > listed || h.edges < listed-loops {
		return text.Errorf(h.line, "this line promises %s, but the file lists %d", text.Counted(h.edges, "edge"), listed)
	}
	d.Labels = fromOne
	d.build(int(h.nodes), edges.batches())
	return nil
}

// scrambled hashes an edge, so that two sums over edges agree only if the edges do.
func scrambled(u, v graph.Node) uint64 {
	high, low := bits.Mul64(uint64(u)<<32|uint64(v), 0x9e3779b97f4a7c15)
	high, low = bits.Mul64(high^low, 0xbf58476d1ce4e5b9)
	return high ^ low
}
