package layout

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// The layouts of a table of communities.
const (
	Pairs  = "pairs"  // a node, then its community or communities
	Lines  = "lines"  // the members of a community
	Named  = "named"  // a community's name, then its members
	Column = "column" // the community of each node in turn
)

// Communities is the layout of a table of communities.
type Communities struct {
	*Table
	Shape           string
	Node, Community int  // the columns of Pairs; of a Column, only the second
	Several         bool // in Pairs, each cell from Community on is one
	Count           int  // the nodes that a Pajek partition promises, or −1
}

// Graph is what the rules know of the graph whose communities a table gives.
type Graph struct {
	Nodes    int
	Has      func(cell string) bool
	Hashtags bool // some label starts with a comment mark
}

var (
	nodeNames = []text.Pattern{
		text.Lazily(`^(node|vertex)(id|name|label)?$`), text.Lazily(`^id$`), text.Lazily(`^(name|member)$`), text.Lazily(`^label$`), text.Lazily(`^index$`),
	}
	communityNames = []text.Pattern{
		text.Lazily(`^(community|communities|modularityclass)(id|name|label)?$`),
		text.Lazily(`^(cluster|module|membership|partition|comm)(id|name|label)?$`),
		text.Lazily(`^(groups?|class|block)(id|name|label)?$`),
	}
	partitionStart = text.Lazily(`(?i)^\*(vertices|partition)\b\s*(\d*)`)
)

// OfCommunities settles a table of communities; the shape is the user's, or empty.
func OfCommunities(r io.Reader, o Options, shape string, g Graph) (*Communities, error) {
	t, err := start(r, o, kind{hashtags: g.Hashtags, isOneCell: g.Has, isData: g.Has, knows: func(names []string, others []Row) bool {
		if shape == Lines || columnNamed(names, communityNames...) < 0 || g.Has(names[0]) {
			return false
		}
		last := len(names) - 1 // alone, a name such as cluster may be that of a community
		return columnNamed(names, nodeNames...) >= 0 || len(others) > 0 && last+2 >= len(others[0].Cells) && !distinct(others, last)[names[last]] &&
			!slices.ContainsFunc(names, func(name string) bool { return g.Has(name) || text.IsNumber(name) })
	}})
	if err != nil {
		return nil, err
	}
	c := &Communities{Table: t, Shape: shape, Community: 1, Count: -1}
	if c.skipPajekStart(); c.Count >= 0 || shape == Lines || shape == Named {
		t.Given.Header = cmp.Or(t.Given.Header, "no")
	}
	t.Given.Comments = t.Marks // the graph's labels have told what a mark starts
	if err = t.settleSeparator(); err == nil {
		err = t.settleHeader()
	}
	if err == nil {
		err = t.split(lookRows)
	}
	if err != nil || len(t.Rows) == 0 {
		return c, err
	}
	if header := t.Header.Cell(0); text.IsInteger(header) && !isPandasHeader(t.Header) {
		return nil, text.Errorf(t.Header.Line, "%s is no header, since it starts with a number; leave out %s", text.Show(t.Header.Text), headerYes)
	}
	if c.Shape == "" {
		if c.Shape, err = c.settleShape(g); err != nil {
			return nil, err
		}
	}
	switch c.Shape {
	case Pairs:
		err = c.settlePairs(g, shape != "")
	case Column:
		c.Community = 0
	}
	return c, err
}

// skipPajekStart passes the lines above a partition's numbers.
func (c *Communities) skipPajekStart() {
	for _, r := range c.Rows {
		m := partitionStart().FindStringSubmatch(r.Text)
		if m == nil {
			return
		}
		count, _ := text.Count(m[2])
		c.Shape, c.Count, c.from, c.line = Column, int(count), r.end, r.nextLine
	}
}

// settleShape is rule 10.
func (c *Communities) settleShape(g Graph) (string, error) {
	rows, width := c.Rows, widest(c.Rows)
	firsts, later, members, cells := distinct(rows, 0), map[string]bool{}, 0, 0
	for _, r := range rows {
		cells += len(r.Cells)
		for _, cell := range r.Cells[1:] {
			if !later[cell] && g.Has(cell) {
				members++
			}
			later[cell] = true
		}
	}
	delete(later, "")
	recur := 0
	for cell := range firsts {
		if later[cell] {
			recur++
		}
	}
	layoutAs := func(shape string) string { return text.Option("Layout", shape) }
	switch {
	case c.Given.Columns != "" || c.HasHeader() && max(width, len(c.Header.Cells)) > 1 && width <= len(c.Header.Cells)+1:
		return Pairs, nil
	case width == 1 && len(firsts) == len(rows) && allIn(rows, 0, g.Has) && !c.HasHeader():
		return Lines, nil
	case width == 1 && columnNamed(c.Header.Cells, nodeNames[:3]...) == 0:
		return "", c.Doubt(c.Header.Line, "the table has nodes, and no column of their communities")
	case width == 1, width > 2 && cells == g.Nodes && (len(rows) == 1 || len(firsts) < len(rows)) && slices.ContainsFunc(rows, Row.repeats):
		return Column, nil
	case width > 2 && c.Separator != text.Blanks && c.Given.Header == "" && isPandasHeader(rows[0]) && len(rows[0].Cells) == width &&
		slices.ContainsFunc(rows[1:], func(r Row) bool { return slices.Contains(r.Cells, "0") || slices.Contains(r.Cells, "0.0") }):
		return "", c.Doubt(rows[0].Line, "%s may be the header that pandas writes; if each row is the members of a community, give %s, with %s if this one is no data",
			text.Show(rows[0].Text), layoutAs(Lines), headerYes)
	case !anyIn(rows, 0, g.Has) && 2*members > len(later) && len(later) >= len(firsts):
		return Named, nil
	case width == 2 && (2*members < len(later) || len(distinct(rows, 1)) < len(firsts) || members < len(later) && len(firsts) == g.Nodes):
		return Pairs, nil
	case width == 2 && (members < len(later) || recur > 0 || len(firsts) < len(rows) || every(rows, func(r Row) bool { return len(r.Cells) == 2 })),
		width > 2 && len(firsts) == len(rows) && (countsUp(c.Column(0)) && 2*recur >= len(rows) || len(rows) == g.Nodes || 2*members < len(later) || !distinct(rows, 1)[""] && 2*len(distinct(rows, 1)) <= len(rows)):
		return "", c.Doubt(rows[0].Line, "the rows fit more than one layout; give %s if each is a node and its communities, %s if each is the members of a community, or %s if each is a community's name and then its members",
			layoutAs(Pairs), layoutAs(Lines), layoutAs(Named))
	}
	return Lines, nil
}

// settlePairs is rule 11.
func (c *Communities) settlePairs(g Graph, chosen bool) error {
	names, rows, first := c.Header.Cells, c.Rows, c.firstColumn(2)
	switch community := columnNamed(names, communityNames...); {
	case c.Given.Columns != "":
		columns, err := c.chosenColumns(2, 2)
		if err == nil {
			c.Node, c.Community = columns[0], columns[1]
		}
		return err
	case len(names) == 1: // of the communities alone
	case c.short:
		return c.doubtShortHeader()
	case !c.HasHeader():
		if c.Several = chosen; len(rows[0].Cells) > 2 && every(rows, func(r Row) bool { return len(r.Cells) == len(rows[0].Cells) }) {
			return c.doubtColumns("every row has more than two cells")
		} else if c.Given.Header == "" && isPandasHeader(rows[0]) && (distinct(rows[1:], 0)["0"] && len(distinct(rows, 0)) == len(rows)-1 || !g.Has("0") && allIn(rows[1:], 0, g.Has) && len(rows) > g.Nodes) {
			return c.DoubtHeader("may be the header that pandas writes")
		}
	case len(names) == first+2 && (first == 0 || names[0] == "" || community < 0):
		node := columnNamed(names, nodeNames[0])
		if c.Node, c.Community = first, first+1; community == first || node == first+1 ||
			community < 0 && node < 0 && allIn(rows, first+1, g.Has) && len(distinct(rows, first+1)) > len(distinct(rows, first)) {
			c.Node, c.Community = first+1, first
		}
	case community < 0:
		return c.doubtColumns("no column has a name such as community")
	default:
		c.Community = community
		return c.settleNode(g)
	}
	return nil
}

// settleNode takes, of the columns with a name for nodes, the first that holds the graph's.
func (c *Communities) settleNode(g Graph) error {
	var named, fitting []int
	for _, name := range nodeNames {
		if i := columnNamed(c.Header.Cells, name); i >= 0 {
			if named = append(named, i); allIn(c.Rows, i, g.Has) {
				fitting = append(fitting, i)
			}
		}
	}
	switch {
	case len(named) == 0:
		return c.doubtColumns("no column has a name such as node")
	case len(fitting) > 1 && fitting[0] != columnNamed(c.Header.Cells, nodeNames[:2]...) && !slices.Equal(c.Column(fitting[0]), c.Column(fitting[1])):
		return c.doubtColumns("more than one column holds the graph's nodes")
	}
	c.Node = append(fitting, named...)[0]
	return nil
}

func (c *Communities) doubtColumns(why string) error {
	return c.Doubt(c.Rows[0].Line, "%s; give %s, with A the column of the nodes and B that of their communities", why, columnsAB)
}

// OfNodes settles a table of a graph's nodes, whose header must name their column.
func OfNodes(packed io.Reader, name, encoding string) (t *Table, column int, err error) {
	r, err := text.Open(packed, name, encoding)
	if err != nil {
		return nil, 0, err
	}
	names := slices.Insert(slices.Clone(nodeNames[:4]), 2, nodeNames[4]) // edges go by an index sooner than by a name
	if t, err = open(r, Options{}, kind{hashtags: true, knows: func(cells []string, _ []Row) bool { return columnNamed(cells, names...) >= 0 }}); err != nil {
		return nil, 0, err
	} else if !t.known || t.short {
		return nil, 0, errors.New("a node table needs a header with a column called id, node, index, name or label")
	}
	return t, columnNamed(t.Header.Cells, names...), nil
}
