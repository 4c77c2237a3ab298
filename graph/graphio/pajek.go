package graphio

import (
	"bytes"
	"io"
	"strconv"
	"strings"

	"github.com/ergmsim/ergmsim/graph"
)

// pajekFile is a Pajek file as it is read.
type pajekFile struct {
	*scanner
	nodes     uint64
	firstMode uint64 // in a two-mode network, the nodes of the first kind
	names     nodeTexts
	edges     edgeStore
	section   string // in lower case, such as "*edges"
	sawEdges  bool
	entries   uint64 // of the matrix being read

	directed, weighted int64
}

func readPajek(text io.Reader, o Options) (*Network, error) {
	source := &chunker{text: text}
	p := &pajekFile{scanner: source.rows(dialect{separator: blanks, marks: "%#"}, 1)}
	for width := 2; ; width = max(len(p.cells), 2) {
		before := p.edges.len()
		if p.section == "*edges" || p.section == "*arcs" {
			p.edges.open = p.scanPairs(p.edges.open, pairRows{width, 1, p.nodes})
			p.weighted += (p.edges.len() - before) * int64(min(width-2, 1))
		}
		more, section := p.nextRow(), p.section
		if more {
			if err := p.takeRow(); err != nil {
				return nil, err
			}
		}
		if section != "*edges" && section != "*edgeslist" {
			p.directed += p.edges.len() - before
		}
		if err := p.edges.check(int(p.nodes), p.names.bytes()); err != nil {
			return nil, onLine(p.line, err)
		}
		if !more {
			break
		}
	}
	if p.err != nil || !p.sawEdges && (p.nodes == 0 || uint64(p.names.texts.count()) != p.nodes) {
		return nil, p.endsEarly("*Edges or *Arcs")
	} else if !p.matrixIsWhole() {
		return nil, p.endsEarly("the end of its *Matrix")
	}
	var told notes
	told.count(directionsNote, p.directed, "edge")
	told.count(weightsNote, p.weighted, "edge")
	source.warnIfUnended(&told)
	n := &Network{Labels: Labels{first: 1}, TwoMode: p.firstMode > 0}
	if p.names.texts.count() > 0 {
		for v := range graph.Node(p.nodes) {
			if len(p.names.at(v)) == 0 {
				p.names.set(v, strconv.AppendUint(nil, uint64(v)+1, 10))
			}
		}
		n.preferNames(&p.names, int(p.nodes), &told)
	}
	n.Notes = told
	n.build(int(p.nodes), o.Threads, p.edges.batches(), 0)
	return n, nil
}

func (p *pajekFile) takeRow() error {
	if bytes.HasPrefix(p.cells[0], []byte("*")) {
		return p.startSection()
	}
	switch p.section {
	case "":
		return errorAt(p.line, `Pajek starts with a line such as "*Vertices 34", not %s; give --input-format for another format`, show(p.rowText()))
	case "*vertices":
		return p.takeVertex()
	case "*edges", "*arcs":
		if len(p.cells) < 2 {
			return errorAt(p.line, "%s is one node, and an edge needs two; the file may be cut off", show(p.rowText()))
		}
		e, err := p.numberedEdge(p.nodes)
		p.edges.add(e.U, e.V)
		p.weighted += int64(min(len(p.cells)-2, 1))
		return err
	case "*edgeslist", "*arcslist":
		u, err := p.numberedNode(p.cells[0], p.nodes)
		for i := 1; i < len(p.cells) && err == nil; i++ {
			var v graph.Node
			v, err = p.numberedNode(bytes.TrimPrefix(p.cells[i], []byte("-")), p.nodes)
			p.edges.add(u, v)
		}
		return err
	case "*matrix":
		return p.takeMatrixRow()
	}
	return nil
}

func (p *pajekFile) startSection() error {
	if !p.matrixIsWhole() {
		return errorAt(p.line, "the *Matrix above has too few entries")
	}
	name, previous := strings.ToLower(string(p.cells[0])), p.section
	p.section, p.entries = name, 0
	switch name {
	case "*network":
		if p.section = ""; previous != "" {
			return errorAt(p.line, "a second network starts here; save each in a file of its own")
		}
	case "*vertices":
		if previous == "values" {
			p.section = previous
			return nil
		}
		var ok bool
		if p.nodes, ok = countIn(p.cell(1)); !ok || previous != "" {
			return errorAt(p.line, `%s must come once, with the count of nodes, as in "*Vertices 34"`, show(p.rowText()))
		}
		if p.firstMode, _ = countIn(p.cell(2)); p.firstMode > p.nodes {
			return errorAt(p.line, "%s has more nodes of the first kind than in all", show(p.rowText()))
		}
		return onLine(p.line, checkSize(p.nodes, 0, 0))
	case "*edges", "*arcs", "*edgeslist", "*arcslist", "*matrix":
		if p.sawEdges = true; previous == "" {
			return errorAt(p.line, `a line such as "*Vertices 34" must come before %s`, show(p.cells[0]))
		}
	case "*partition", "*vector", "*permutation", "*cluster", "*hierarchy":
		if p.section = "values"; !p.sawEdges {
			return errorAt(p.line, "%s must come after the network's edges", show(p.cells[0]))
		}
	default:
		return errorAt(p.line, "%s is not one of *Vertices, *Edges, *Arcs, *Edgeslist, *Arcslist and *Matrix", show(p.cells[0]))
	}
	return nil
}

func (p *pajekFile) takeVertex() error {
	v, err := p.numberedNode(p.cells[0], p.nodes)
	if err != nil || len(p.cell(1)) == 0 {
		return err
	}
	if len(p.names.at(v)) > 0 {
		return errorAt(p.line, "node %d is listed twice; a line such as *Edges may be missing", v+1)
	}
	name := withoutEntities(p.cells[1])
	p.names.set(v, name)
	return onLine(p.line, checkName(name, p.names.bytes()))
}

// matrixShape returns the rows and columns of a *Matrix, and the node of its first column.
func (p *pajekFile) matrixShape() (rows, columns, first uint64) {
	if p.firstMode > 0 {
		return p.firstMode, p.nodes - p.firstMode, p.firstMode
	}
	return p.nodes, p.nodes, 0
}

func (p *pajekFile) matrixIsWhole() bool {
	rows, columns, _ := p.matrixShape()
	return p.section != "*matrix" || p.entries == rows*columns
}

func (p *pajekFile) takeMatrixRow() error {
	rows, columns, first := p.matrixShape()
	for i := range p.cells {
		if p.entries == rows*columns {
			return errorAt(p.line, "the *Matrix has more than its %d by %d entries", rows, columns)
		}
		if zero, err := p.areZero(p.cells[i : i+1]); err != nil {
			return err
		} else if !zero {
			p.edges.add(graph.Node(p.entries/columns), graph.Node(first+p.entries%columns))
		}
		p.entries++
	}
	return nil
}
