package graphio

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/graph"
)

var (
	nodeNames = []pattern{
		lazily(`^(node|vertex)(id|name|label)?$`), lazily(`^id$`), lazily(`^(name|member)$`), lazily(`^label$`),
	}
	communityNames = []pattern{
		lazily(`^(community|modularityclass)(id|name|label)?$`),
		lazily(`^(cluster|module|membership|partition|comm)(id|name|label)?$`),
		lazily(`^(group|class|block)(id|name|label)?$`),
	}
)

// communityTable is a table of communities, in either layout.
type communityTable struct {
	*table
	nodes *directory
	count int // of the graph's nodes
}

func (g *grouping) readTable(text io.Reader, n *Network, o CommunityOptions) error {
	nodes := newDirectory(n)
	kind := tableKind{
		isHeader: func(cells []string) bool {
			return o.Layout != "lines" && columnNamed(cells, communityNames...) >= 0 && columnNamed(cells, nodeNames...) >= 0
		},
		fits: func(r row) bool { return len(r.cells) > 1 && (nodes.knows(r.cells[0]) || nodes.knows(r.cells[1])) },
	}
	t, err := openTable(text, tableOptions{header: o.Header, separator: o.Separator, columns: o.Columns, flagPrefix: "--communities-"}, kind)
	if err != nil {
		return err
	}
	c := &communityTable{t, nodes, n.Graph.Nodes()}
	if err := c.fitDialect(n.Labels); err != nil {
		return err
	}
	layout := o.Layout
	if layout != "lines" && !t.hasHeader() && t.header == "" && c.startsWithHeader() {
		t.takeHeader()
		t.noteHeader(t.names)
	}
	if layout == "" && len(t.sample) > 0 {
		if layout, err = c.layout(); err != nil {
			return err
		}
	}
	if layout == "lines" {
		err = c.readLines(g)
	} else {
		err = c.readPairs(g, o.Layout != "")
	}
	t.source.warnIfUnended(&t.notes)
	g.notes = t.notes
	return err
}

// fitDialect lets labels start with a comment mark, or hold spaces, if the graph's do.
func (c *communityTable) fitDialect(labels Labels) error {
	before := c.dialect
	for i := range labels.texts.count() {
		c.hashtags = c.hashtags || bytes.IndexAny(labels.texts.at(i), c.marks) == 0
	}
	if c.tableOptions.separator == "" && c.dialect.separator == blanks && shareOf(c.sample, func(r row) bool { return c.nodes.knows(r.text) }) == 1 {
		c.dialect.separator = '\t'
	}
	if c.dialect == before {
		return nil
	}
	return c.resample()
}

// startsWithHeader tells whether the first row holds no node, and has a name where a community's would be.
func (c *communityTable) startsWithHeader() bool {
	if len(c.sample) < 2 || len(c.sample[0].cells) < 2 && len(c.sample[1].cells) < 2 {
		return false
	}
	first, below := c.sample[0], c.sample[1:]
	if first.cell(0) == "" && below[0].cell(0) != "" {
		return true
	}
	if slices.ContainsFunc(first.cells, func(cell string) bool { return c.nodes.knows(cell) || !isWord(cell) }) {
		return false
	}
	last := len(below[0].cells) - 1
	return columnNamed(first.cells, communityNames...) >= 0 || columnNamed(first.cells, nodeNames...) >= 0 ||
		last > 0 && shareOf(below, func(r row) bool { return len(r.cells) == last+1 }) == 1 && allIn(below, last, isInteger) && (last == 1 || first.quoted != 0)
}

// layout tells "node community" rows from a community on each line.
func (c *communityTable) layout() (string, error) {
	rows := c.sample
	if c.hasHeader() && (c.header == "" || shareOf(rows, func(r row) bool { return len(r.cells) > len(c.names.cells) }) == 0) || c.columns != "" {
		return "pairs", nil
	}
	widest := len(slices.MaxFunc(rows, func(a, b row) int { return len(a.cells) - len(b.cells) }).cells)
	firsts, seconds, thirds := valuesIn(rows, 0), valuesIn(rows, 1), valuesIn(rows[1:], 2)
	listsAll := len(firsts) == c.count || !c.complete && len(firsts) == len(rows) && countsUp(rows)
	fewSeconds := len(firsts) >= 10 && 2*len(seconds) <= len(firsts)
	// As in rows of an index, a node and its community.
	fewThirds := widest == 3 && len(rows) >= 6 && len(seconds) >= len(rows)-1 && !thirds[""] && 2*len(thirds) <= len(rows)
	doubt := errorAt(rows[0].line, `%s may be a node and its community, or the members of one community; give --layout pairs or --layout lines`, show(rows[0].text))
	switch {
	case widest == 1 && len(firsts) < len(rows):
		return "", errorAt(rows[0].line, `each line has one cell, and they repeat, as the nodes' communities would; write "node community" rows, or give --communities-separator, or --layout lines if each is a community of one node`)
	case widest == 1:
		return "lines", nil
	case widest > 2 && (len(firsts) == c.count && len(rows) > 2 || fewSeconds && !seconds[""] || fewThirds || countsUp(rows) && c.firstsRecur()):
		return "", doubt
	case widest > 2:
		return "lines", nil
	}
	pairs := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return len(r.cells) < 2 })
	known := shareOf(pairs, func(r row) bool { return c.nodes.knows(r.cells[1]) })
	repeats := len(valuesIn(pairs, 1)) < len(pairs)
	switch {
	case known < 0.5 || known < 1 && (repeats || listsAll),
		listsAll && repeats,
		len(firsts) >= len(seconds) && shareOf(pairs, func(r row) bool { return r.cells[0] == r.cells[1] }) > 0,
		fewSeconds:
		return "pairs", nil
	case len(pairs) < len(rows) && known == 1 && !repeats:
		return "lines", nil
	}
	return "", doubt
}

// firstsRecur tells whether the rows' first cells are also later cells of some rows, as they are if they only number the rows.
func (c *communityTable) firstsRecur() bool {
	waiting := valuesIn(c.sample, 0)
	for _, r := range c.sample {
		for _, cell := range r.cells[1:] {
			delete(waiting, cell)
		}
	}
	recurring := len(c.sample) - len(waiting)
	return recurring >= 3 || 2*recurring > len(c.sample)
}

func (c *communityTable) member(s *scanner, column int, advice string) (graph.Node, error) {
	label := unguarded(s.cell(column))
	v, ok := c.nodes.find(label)
	if !ok {
		if len(c.sample) > 0 && s.line == c.sample[0].line && !c.hasHeader() {
			advice = "; give --communities-header yes if this line is a header" + strings.Replace(advice, ";", ", or", 1)
		}
		return 0, onLine(s.line, c.nodes.unknown(label, advice))
	}
	return v, nil
}

func (c *communityTable) readLines(g *grouping) error {
	var some []string
	for _, r := range c.sample {
		some = append(some, r.cells[:min(len(r.cells), 1000)]...)
	}
	c.nodes.settle(some, &c.notes)
	s := c.rows()
	for s.nextRow() {
		g.members = append(g.members, make([]graph.Node, 0, len(s.cells)))
		for i, cell := range s.cells {
			if len(cell) == 0 {
				continue
			}
			v, err := c.member(s, i, `; give --layout pairs if the rows are "node community"`)
			if err == nil {
				err = onLine(s.line, g.add(len(g.members)-1, v))
			}
			if err != nil {
				return err
			}
		}
	}
	return s.err
}

// pairColumns returns the columns of the node and of its community.
func (c *communityTable) pairColumns() (node, community int, err error) {
	names := c.names.cells
	if c.columns != "" {
		columns, err := c.chosenColumns(2)
		if err != nil {
			return 0, 0, err
		}
		return columns[0], columns[1], nil
	}
	first := c.firstDataColumn(2)
	node, community = columnNamed(names, nodeNames...), columnNamed(names, communityNames...)
	switch {
	case node >= 0 && community >= 0:
		// Gephi's table has both an Id and a Label, and the graph may go by either.
		if label := columnNamed(names, nodeNames[2:]...); label >= 0 && !allIn(c.sample, node, c.nodes.knows) && allIn(c.sample, label, c.nodes.knows) {
			node = label
		}
		return node, community, nil
	case len(names) > first+2:
		return 0, 0, errorAt(c.names.line, "the header %s does not show which columns hold the node and its community; name them, as in --communities-columns 1,2", show(c.names.text))
	case community == first && c.rowNames == noRowNames || node == first+1 && columnNamed(names, nodeNames[0]) == node:
		return first + 1, first, nil
	}
	return first, first + 1, nil
}

// readPairs reads "node community" rows. Where the user has asked for that
// layout, a row without a header above it may name several communities.
func (c *communityTable) readPairs(g *grouping, several bool) error {
	node, community, err := c.pairColumns()
	if err != nil {
		return err
	}
	several = several && !c.hasHeader() && c.columns == ""
	if rows := c.sample; several && shareOf(rows, func(r row) bool { return len(r.cells) == len(rows[0].cells) }) == 1 && len(rows[0].cells) > 2 {
		return errorAt(rows[0].line, "every row has %d cells; say which hold the node and its community, as in --communities-columns 1,2", len(rows[0].cells))
	} else if c.header == "" && !c.hasHeader() && len(rows) > 2 && len(rows[0].cells) == 2 && isPandasHeader(rows[0]) &&
		(valuesIn(rows[1:], 0)["0"] && len(valuesIn(rows, 0)) == len(rows)-1 || allIn(rows[1:], 1, isWord)) {
		return errorAt(rows[0].line, "%s may be the header that pandas writes, or a community of node 0; give --communities-header yes or no", show(rows[0].text))
	}
	var some []string
	for _, r := range c.sample {
		some = append(some, r.cell(node))
	}
	c.nodes.settle(some, &c.notes)
	s := c.rows()
	for s.nextRow() {
		last := community
		if several {
			last = max(len(s.cells)-1, last)
		} else if c.columns == "" {
			err = c.checkNotWider(s, max(len(c.names.cells), 2))
		}
		if err != nil {
			return err
		}
		v, err := c.member(s, node, "")
		if err != nil {
			return err
		}
		if len(s.cells) <= community && (s.separator == blanks || !slices.Contains(s.text[s.start:s.pos], s.separator)) {
			return errorAt(s.line, "%s has no community; the file may be cut off, or need --layout lines", show(s.rowText()))
		}
		for i := community; i <= last; i++ {
			if name := s.cell(i); len(name) == 0 || !s.isQuoted(i) && isMissing(string(name)) {
				g.unplaced++
			} else if err := g.join(unguarded(name), v); err != nil {
				return onLine(s.line, err)
			}
		}
	}
	return s.err
}
