package graphio

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/label"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// pajekFile is a Pajek file as it is read.
type pajekFile struct {
	*text.Scanner
	*draft
	nodes     uint64
	firstMode uint64 // in a two-mode network, the nodes of the first kind
	names     nodeTexts
	edges     edgeStore
	section   string // in lower case, such as "*edges"; "values" in a partition or a vector; "" where no rows belong
	sawNodes  bool
	sawEdges  bool
	entries   uint64 // of the matrix or the values being read
	values    string // the name of those values

	networks  choice
	relations choice
	passing   bool   // the rows are those of another network
	relation  string // the number of the section's relation
}

// choice is the networks of a project or the relations of a network, of which an option picks one.
type choice struct {
	option, given string
	numbers       []string          // of those met
	names         map[string]string // by number
	picked        bool
}

// meet records one, and tells whether to read it. Without a choice, that is the first.
func (c *choice) meet(number string) bool {
	if len(c.numbers) < 1000 && !slices.Contains(c.numbers, number) {
		c.numbers = append(c.numbers, number)
	}
	wanted := c.given == number || c.given == "" && c.numbers[0] == number || c.given != "" && c.given == c.names[number] || c.given == "all" && c.option == "Relation"
	c.picked = c.picked || wanted
	return wanted
}

func (c *choice) name(number, name string) {
	if len(c.names) < 1000 {
		c.names[number] = name
	}
}

// check refuses several without a choice, and a choice of none of them.
func (c *choice) check(otherwise string) error {
	if c.given == "" && len(c.numbers) < 2 || c.given != "" && c.picked {
		return nil
	}
	var list []string
	for _, number := range c.numbers[:min(len(c.numbers), 20)] {
		list = append(list, number+" "+text.Show(c.names[number]))
	}
	return fmt.Errorf("the file holds %s (%s); give %s with the number or name of one%s",
		text.Counted(len(c.numbers), strings.ToLower(c.option)), strings.Join(list, ", "), text.Option(c.option, "N"), otherwise)
}

func readPajek(d *draft, file io.Reader) error {
	source := &text.Chunker{Text: file}
	p := &pajekFile{Scanner: source.Rows(text.Dialect{Separator: text.Blanks, Marks: "%#"}, 1), draft: d,
		networks:  choice{option: "Network", given: d.options.Network, names: map[string]string{}},
		relations: choice{option: "Relation", given: d.options.Relation, names: map[string]string{}}}
	if err := p.readRows(); err != nil {
		return err
	}
	if err := cmp.Or(p.Err, p.networks.check(""), p.relations.check(", or "+text.Option("Relation", "all")+" to merge them")); err != nil {
		return err
	} else if !p.sawNodes && p.section == "values" {
		return errors.New("the file holds values for nodes, and no network")
	} else if !p.sawEdges && (p.nodes == 0 || uint64(p.names.texts.Count()) != p.nodes) {
		return p.EndsEarly("*Edges or *Arcs")
	} else if !p.matrixIsWhole() {
		return p.EndsEarly("the end of its *Matrix")
	}
	var parts []string
	for _, c := range []choice{p.networks, p.relations} {
		if c.given != "" {
			parts = append(parts, strings.ToLower(c.option)+" "+c.given)
		}
	}
	source.WarnIfUnended(&d.notes)
	d.Labels, d.TwoMode, d.Reading.Part = fromOne, d.TwoMode || p.firstMode > 0 && p.firstMode < p.nodes, strings.Join(parts, ", ")
	d.build(int(p.nodes), p.edges.batches())
	for v := graph.Node(0); uint64(v) < p.nodes && p.names.texts.Count() > 0; v++ {
		if len(p.names.at(v)) == 0 {
			p.names.set(v, strconv.AppendUint(nil, uint64(v)+1, 10))
		}
	}
	d.preferNames(&p.names, &d.notes)
	for name, values := range d.attributes.values {
		if count := values.texts.Count(); count > 0 && uint64(count) != p.nodes {
			return fmt.Errorf("the file has %s of %s, and the network has %d nodes", text.Counted(count, "value"), text.Show(name), p.nodes)
		}
	}
	return nil
}

func (p *pajekFile) readRows() error {
	for width, more := 0, true; more; {
		before, directed := p.edges.len(), p.section != "*edges" && p.section != "*edgeslist"
		if rows, fast := p.options.fastRows(width, 2, 1, p.nodes); fast {
			p.edges.open = p.ScanPairs(p.edges.open, rows)
			p.Dropped.Weights += (p.edges.len() - before) * int64(min(width-2, 1))
		}
		taken := p.edges.len()
		if more = p.NextRow(); more {
			if err := p.takeRow(); err != nil {
				return err
			}
		}
		// A plain row that was an edge opens the fast path for more of its kind.
		if width = 0; (p.section == "*edges" || p.section == "*arcs") && p.edges.len() > taken && text.AllDigits(p.Cell(0)) {
			width = len(p.Cells)
		}
		if directed {
			p.Dropped.Directions += p.edges.len() - before
		}
		if err := p.edges.check(int(p.nodes), p.names.texts.PeakBytes()); err != nil {
			return text.OnLine(p.Line, err)
		}
	}
	return nil
}

func (p *pajekFile) takeRow() error {
	switch {
	case bytes.HasPrefix(p.Cells[0], []byte("*")):
		return p.startSection()
	case p.section == "values":
		return p.takeValues()
	case p.passing:
		return nil
	case p.section == "":
		return text.Errorf(p.Line, `%s is under no line such as "*Vertices 34" or "*Edges"; give %s if this is not Pajek`, text.Show(p.RowText()), text.Option("Format", ""))
	case p.section == "*vertices":
		return p.takeVertex()
	}
	relation := p.relation
	if number, prefixed := bytes.CutSuffix(p.Cells[0], []byte(":")); prefixed {
		relation, p.Cells = string(number), p.Cells[1:]
	}
	wanted := p.relations.meet(relation)
	switch {
	case p.section == "*matrix":
		return p.takeMatrixRow(wanted)
	case !wanted:
		return nil
	case strings.HasSuffix(p.section, "list"):
		return p.takeList()
	case len(p.Cells) < 2:
		return text.Errorf(p.Line, "%s is one node, and an edge needs two; the file may be cut off", text.Show(p.RowText()))
	}
	weight := p.Cell(2)
	if len(weight) > 0 && weight[0] > '9' && !text.IsMissing(string(weight)) {
		weight = nil // a colour or a label
	}
	err := p.takeEdge(p.Cells[0], p.Cells[1], weight)
	if relation != p.relation {
		p.Cells = nil // the fast path is for the section's relation
	}
	return err
}

func (p *pajekFile) takeEdge(one, other, weight []byte) error {
	u, uErr := numberedNode(p.Scanner, one, p.nodes)
	v, vErr := numberedNode(p.Scanner, other, p.nodes)
	keep, err := p.options.isEdge(weight, p.Line, &p.Dropped)
	if keep {
		p.edges.add(u, v)
	}
	return cmp.Or(uErr, vErr, err)
}

// takeList takes a node and its neighbours, of which those with a minus have the weight −1.
func (p *pajekFile) takeList() (err error) {
	for i := 1; i < len(p.Cells) && err == nil; i++ {
		var weight []byte
		cell, negative := bytes.CutPrefix(p.Cells[i], []byte("-"))
		if negative {
			weight = []byte("-1")
		}
		err = p.takeEdge(p.Cells[0], cell, weight)
	}
	return err
}

var relationTitle = text.Lazily(`^\S+?\s*:\s*(\d+)\s*"?([^"]*)`)

func (p *pajekFile) startSection() error {
	if !p.matrixIsWhole() {
		return text.Errorf(p.Line, "the *Matrix above has too few entries")
	}
	keyword, _, _ := strings.Cut(strings.ToLower(string(p.Cells[0])), ":")
	title := strings.Trim(string(p.RowText()[len(p.Cells[0]):]), " \t\"")
	p.entries = 0
	switch keyword {
	case "*network":
		p.startNetwork(title)
	case "*vertices":
		if p.section == "values" {
			return nil
		} else if len(p.networks.numbers) == 0 || p.section != "" {
			p.startNetwork("")
		}
		if p.section = keyword; !p.passing {
			return p.takeCounts()
		}
	case "*edges", "*arcs", "*edgeslist", "*arcslist", "*matrix":
		if p.section, p.relation = keyword, "0"; p.passing {
			return nil
		} else if p.sawEdges = true; !p.sawNodes {
			return text.Errorf(p.Line, `a line such as "*Vertices 34" must come before %s`, text.Show(p.Cells[0]))
		}
		if m := relationTitle().FindStringSubmatch(string(p.RowText())); m != nil {
			p.relation = m[1]
			p.relations.name(m[1], m[2])
		}
	case "*partition", "*vector", "*permutation", "*cluster", "*hierarchy":
		if p.section, p.values = "values", ""; keyword == "*partition" {
			p.values = cmp.Or(title, "partition")
			p.attributes.meet([]byte(p.values))
		}
	default: // such as *Description, under which no rows may stand
		p.section = ""
	}
	return nil
}

func (p *pajekFile) startNetwork(name string) {
	number := strconv.Itoa(len(p.networks.numbers) + 1)
	p.networks.name(number, name)
	p.section, p.passing = "", !p.networks.meet(number)
}

func (p *pajekFile) takeCounts() error {
	nodes, ok := text.Count(p.Cell(1))
	if !ok || p.sawNodes {
		return text.Errorf(p.Line, `%s must come once, with the count of nodes, as in "*Vertices 34"`, text.Show(p.RowText()))
	}
	p.nodes, p.sawNodes = nodes, true
	if p.firstMode, _ = text.Count(p.Cell(2)); p.firstMode > p.nodes {
		return text.Errorf(p.Line, "%s has more nodes of the first kind than in all", text.Show(p.RowText()))
	}
	return text.OnLine(p.Line, label.CheckSize(p.nodes, 0, 0))
}

// takeValues keeps a partition as a node attribute.
func (p *pajekFile) takeValues() (err error) {
	for i := 0; i < len(p.Cells) && err == nil; i++ {
		err = p.attributes.set(graph.Node(p.entries), p.values, p.Cells[i])
		p.entries++
	}
	return text.OnLine(p.Line, err)
}

func (p *pajekFile) takeVertex() error {
	v, err := numberedNode(p.Scanner, p.Cells[0], p.nodes)
	if err != nil || len(p.Cell(1)) == 0 {
		return err
	}
	if len(p.names.at(v)) > 0 {
		return text.Errorf(p.Line, "node %d is listed twice; a line such as *Edges may be missing", v+1)
	}
	name := text.WithoutEntities(p.Cells[1])
	p.names.set(v, name)
	return text.OnLine(p.Line, label.CheckOneMore(name, p.names.texts.PeakBytes()))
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
	return p.section != "*matrix" || p.passing || p.entries == rows*columns
}

func (p *pajekFile) takeMatrixRow(wanted bool) error {
	rows, columns, first := p.matrixShape()
	for _, cell := range p.Cells {
		if p.entries == rows*columns {
			return text.Errorf(p.Line, "the *Matrix has more than its %d by %d entries", rows, columns)
		}
		if wanted {
			if keep, err := p.options.isEntry(cell, p.Line, &p.Dropped); err != nil {
				return err
			} else if keep {
				p.edges.add(graph.Node(p.entries/columns), graph.Node(first+p.entries%columns))
			}
		}
		p.entries++
	}
	return nil
}
