package graphio

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/label"
	"github.com/ergmsim/ergmsim/graph/internal/layout"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

var jsonStart = text.Lazily(`^\s*(\{\s*["}]|\[\s*[\[\]\d"])`)

// ReadCommunities reads communities of the nodes of n, from a table in one of four
// layouts, a Pajek partition or CDlib's JSON. Those without names are numbered from 0.
func ReadCommunities(r io.Reader, name string, n *Network, o CommunityOptions) (Communities, error) {
	namings := []label.Names{n.Labels.names}
	for _, alias := range n.aliases {
		namings = append(namings, alias.names)
	}
	f := &communityFile{network: n, nodes: label.NewDirectory(n.Graph.Nodes(), namings...)}
	file, err := text.Open(r, name, o.Encoding)
	if err == nil && o.Layout == "" && jsonStart().Match(file.Start) {
		err = f.readJSON(file)
	} else if err == nil {
		err = f.readTable(file, o)
	}
	if err == nil && f.count == len(f.members) {
		err = errors.New("the file holds no community")
	}
	if err != nil {
		return Communities{}, inFile(name, err)
	}
	return f.communities(n.Graph.Nodes()), nil
}

// communityFile is a file of communities as it is read.
type communityFile struct {
	grouping
	network *Network
	nodes   *label.Directory
	some    []string // of the first members
	table   *layout.Communities
	rows    int // of a column
}

// sample picks the naming of the nodes by some members.
func (f *communityFile) sample(members []string) {
	f.some = slices.DeleteFunc(members, func(cell string) bool { return cell == "" })
	f.nodes.Settle(f.some, &f.notes)
}

func (f *communityFile) readTable(file io.Reader, o CommunityOptions) error {
	if err := text.CheckChoice("Layout", o.Layout, layout.Pairs, layout.Lines, layout.Named, layout.Column); err != nil {
		return err
	}
	g, texts := layout.Graph{Nodes: f.network.Graph.Nodes(), Has: f.nodes.Knows}, &f.network.Labels.names.Texts
	for i := range texts.Count() {
		g.Hashtags = g.Hashtags || bytes.IndexAny(texts.At(i), "#%") == 0
	}
	t, err := layout.OfCommunities(file, layout.Options{Header: o.Header, Separator: o.Separator, Columns: o.Columns}, o.Layout, g)
	if err != nil {
		return err
	}
	f.table, f.notes, f.reading = t, t.Notes, tableReading("table", t.Table)
	f.reading.Layout = t.Shape
	take := f.takeList
	switch t.Shape {
	case layout.Pairs:
		take = f.takePair
		f.reading.use(t.Table, "node", t.Node)
		f.reading.use(t.Table, "community", t.Community)
		f.sample(t.Column(t.Node))
	case layout.Column:
		if take = f.takeColumn; f.network.unordered && o.Layout == "" && t.Count < 0 {
			return t.Doubt(t.Rows[0].Line, `each line has one cell, as the nodes' communities in turn would, but this graph's file gives its nodes no order; write "node community" rows`)
		} else if f.network.unordered {
			f.notes.Add("took the nodes in the order of their first mention, after any that are numbers")
		}
	default:
		var members []string
		for _, r := range t.Rows {
			members = append(members, r.Cells[f.firstMember():min(len(r.Cells), 1000)]...)
		}
		f.sample(members)
	}
	s := t.Scan()
	for s.NextRow() {
		if err := take(s); err != nil {
			return err
		}
	}
	if t.Source.WarnIfUnended(&f.notes); s.Err == nil && t.Shape == layout.Column {
		if t.Count > 0 && t.Count != f.rows {
			return fmt.Errorf("the partition promises %s and has %d, so it seems to be cut off", text.Counted(t.Count, "node"), f.rows)
		} else if f.rows != g.Nodes {
			return fmt.Errorf(`the file gives communities for %s in turn, and the graph has %d; write "node community" rows`, text.Counted(f.rows, "node"), g.Nodes)
		}
	}
	return s.Err
}

// member returns the node in a cell. Its error advises nothing that would hide a shift of the numbers.
func (f *communityFile) member(s *text.Scanner, column int) (graph.Node, error) {
	v, ok := f.nodes.Find(s.Cell(column))
	if ok {
		return v, nil
	}
	t := f.table
	shifted, err := f.nodes.Unknown(s.Cell(column), f.some)
	if !shifted && !t.HasHeader() && s.Line == t.Rows[0].Line && !text.IsNumber(string(s.Cell(column))) {
		err = fmt.Errorf("%w; give %s if this line is a header", err, text.Option("Header", "yes"))
	}
	return 0, text.OnLine(s.Line, err)
}

// firstMember returns the column at which a line's members start.
func (f *communityFile) firstMember() int {
	if f.table.Shape == layout.Named {
		return 1
	}
	return 0
}

// takeList takes the members of one community.
func (f *communityFile) takeList(s *text.Scanner) (err error) {
	first := f.firstMember()
	if first == 0 {
		err = f.open()
	}
	for i := first; i < len(s.Cells) && err == nil; i++ {
		if len(s.Cells[i]) == 0 {
			continue
		}
		v, unknown := f.member(s, i)
		if unknown != nil {
			return unknown
		} else if first == 0 {
			err = f.add(len(f.members)-1, v)
		} else {
			err = f.join(label.Unguarded(s.Cells[0]), v)
		}
	}
	return text.OnLine(s.Line, err)
}

// takePair takes a node and its community, or its communities.
func (f *communityFile) takePair(s *text.Scanner) error {
	t := f.table
	last := t.Community
	if t.Several {
		last = len(s.Cells) - 1
	} else if t.Given.Columns == "" {
		if err := t.CheckNotWider(s, max(len(t.Header.Cells), 2)); err != nil {
			return err
		}
	}
	v, err := f.member(s, t.Node)
	if err == nil && s.Width <= t.Community {
		return text.Errorf(s.Line, "%s has no community; the file may be cut off", text.Show(s.RowText()))
	}
	for i := t.Community; i <= last && err == nil; i++ {
		err = f.place(s, i, v)
	}
	return err
}

var severalNumbers = text.Lazily(`^\d+( +\d+)* *$`)

// place puts a node into the community in a cell, if there is one; or into each of several numbers, as in LFR's files.
func (f *communityFile) place(s *text.Scanner, column int, v graph.Node) (err error) {
	switch name := s.Cell(column); {
	case len(name) == 0 || !s.IsQuoted(column) && !text.IsDigit(name[0]) && text.IsMissing(string(name)):
	case !f.table.HasHeader() && bytes.IndexByte(name, ' ') > 0 && severalNumbers().Match(name):
		for number := range bytes.FieldsSeq(name) {
			err = cmp.Or(err, f.join(number, v))
		}
	default:
		err = f.join(label.Unguarded(name), v)
	}
	return text.OnLine(s.Line, err)
}

// takeColumn takes the communities of the next nodes.
func (f *communityFile) takeColumn(s *text.Scanner) (err error) {
	if len(s.Cells) > 1 && len(f.table.Rows) > 1 && len(f.table.Rows[0].Cells) < 3 && f.table.Count < 0 {
		return f.table.CheckNotWider(s, 1)
	}
	for i := 0; i < len(s.Cells) && err == nil; i++ {
		if f.rows++; f.rows <= f.network.Graph.Nodes() {
			err = f.place(s, i, graph.Node(f.rows-1))
		}
	}
	return err
}

// readJSON reads a list of lists of nodes, alone or under the key "communities".
func (f *communityFile) readJSON(file *text.File) error {
	f.reading.Format = JSON
	var document struct{ Communities [][]text.Value }
	j := text.NewJSON(file)
	var err error
	if bytes.TrimSpace(file.Start)[0] == '[' {
		err = j.Decode(&document.Communities)
	} else if err = j.Decode(&document); err == nil && document.Communities == nil {
		err = text.ErrShape
	}
	if err := j.Finish(err, `lists of nodes, as CDlib's does: {"communities": [[1, 2], [3, 4]]}`); err != nil {
		return err
	}
	var some []string
	for _, members := range document.Communities[:min(len(document.Communities), 100)] {
		for _, member := range members[:min(len(members), 1000)] {
			some = append(some, string(member.Text))
		}
	}
	f.sample(some)
	for i, members := range document.Communities {
		err = f.open()
		for _, member := range members {
			v, ok := f.nodes.Find(member.Text)
			if !ok {
				_, err := f.nodes.Unknown(member.Text, f.some)
				return fmt.Errorf("in community %d, %w", i, err)
			}
			err = cmp.Or(err, f.add(i, v))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
