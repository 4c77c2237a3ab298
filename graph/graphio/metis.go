package graphio

import (
	"fmt"
	"hash/maphash"
	"io"

	"github.com/ergmsim/ergmsim/graph"
)

// metisHeader is the first line of a METIS file.
type metisHeader struct {
	line         int
	nodes, edges uint64
	leading      int // numbers that come before a node's neighbours
	stride       int // 2 if a weight follows each neighbour, else 1
}

func readMETISHeader(s *scanner) (h metisHeader, err error) {
	if !s.nextRow() {
		return h, s.endsEarly("the counts of its nodes and edges")
	}
	counts, ok := s.counts()
	if counts = append(counts, 0, 0, 0, 0); !ok || len(s.cells) < 2 || len(s.cells) > 4 || counts[2] > 111 || counts[2]%10 > 1 || counts[2]/10%10 > 1 || counts[3] > maxLine {
		return h, errorAt(s.line, `METIS starts with the counts of nodes and edges and perhaps a code, as in "34 78 001", not %s; give --input-format for another format`, show(s.rowText()))
	}
	// The code's digits tell of node sizes, node weights and edge weights.
	code, weights := counts[2], max(counts[3], 1)
	h = metisHeader{line: s.line, nodes: counts[0], edges: counts[1], leading: int(code/100 + code/10%10*weights), stride: int(1 + code%10)}
	return h, onLine(s.line, checkSize(h.nodes, h.edges, 0))
}

// readMETIS reads a line of neighbours for each node, which lists every edge at both ends.
func readMETIS(text io.Reader, o Options) (*Network, error) {
	source := &chunker{text: text}
	s := source.rows(dialect{separator: blanks, marks: "%"}, 1)
	h, err := readMETISHeader(s)
	if err != nil {
		return nil, err
	}
	var (
		edges    edgeStore
		loops    uint64
		mirrored uint64 // the sum of the edges' hashes at their later ends, less that at their earlier ones
	)
	s.emptyRows = true
	for v := range graph.Node(h.nodes) {
		if !s.nextRow() {
			if s.err == nil && mirrored == 0 && uint64(edges.len()) == h.edges && h.leading == 0 && uint64(v) == h.nodes-1 {
				break // the last node is isolated, and its empty line has no end
			}
			return nil, s.endsEarly(fmt.Sprintf("the line of node %d of the %d that line %d promises", v+1, h.nodes, h.line))
		}
		if len(s.cells) < h.leading || (len(s.cells)-h.leading)%h.stride != 0 {
			return nil, errorAt(s.line, "%s lacks a weight that line %d promises", show(s.rowText()), h.line)
		}
		for i := h.leading; i < len(s.cells); i += h.stride {
			u, err := s.numberedNode(s.cells[i], h.nodes)
			switch {
			case err != nil:
				return nil, err
			case u < v:
				edges.add(u, v)
				mirrored += maphash.Comparable(keySeeds[0], uint64(u)<<32|uint64(v))
			case u > v:
				mirrored -= maphash.Comparable(keySeeds[0], uint64(v)<<32|uint64(u))
			default:
				edges.add(v, v)
				loops++
			}
		}
		if err := edges.check(int(h.nodes), 0); err != nil {
			return nil, onLine(s.line, err)
		}
	}
	if s.emptyRows = false; s.nextRow() {
		return nil, errorAt(s.line, "there are more lines than the %s that line %d promises (a blank line is a node too); give --input-format if this is not METIS", counted(h.nodes, "node"), h.line)
	} else if s.err != nil {
		return nil, s.err
	}
	if mirrored != 0 {
		return nil, errorAt(s.nextLine-1, "the file ends with an edge listed at only one of its ends, and METIS lists each at both")
	}
	if listed := uint64(edges.len()); h.edges > listed || h.edges < listed-loops {
		return nil, errorAt(h.line, "this line promises %s, but the file lists %d", counted(h.edges, "edge"), listed)
	}
	var told notes
	told.count(weightsNote, edges.len()*int64(h.stride-1), "edge")
	n := &Network{Labels: Labels{first: 1}, Notes: told}
	n.build(int(h.nodes), o.Threads, edges.batches(), 0)
	return n, nil
}
