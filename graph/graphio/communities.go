package graphio

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
)

// Communities lists groups of nodes, which may overlap and may leave nodes out.
// Communities with numbers for names come in rising order, others in the file's.
type Communities struct {
	Names   []string
	Members [][]graph.Node // of each community: at least one, in rising order
	Notes   []string
	Reading Reading
}

var jsonStart = lazily(`^\s*(\{\s*["}]|\[\s*[\[\]])`)

// ReadCommunities reads communities of the nodes of n: "node community" rows,
// a community on each line, or CDlib's JSON. Those without names are numbered from 0.
func ReadCommunities(r io.Reader, name string, n *Network, o CommunityOptions) (Communities, error) {
	if err := checkChoice("--layout", o.Layout, "pairs", "lines"); err != nil {
		return Communities{}, err
	}
	g := &grouping{}
	text, start, err := openText(r, o.Encoding)
	if err == nil && o.Layout == "" && jsonStart().Match(start) {
		err = g.readJSON(text, n)
	} else if err == nil {
		err = g.readTable(text, n, o)
	}
	if err == nil && len(g.members) == 0 {
		err = errors.New("the file holds no community")
	}
	if err != nil {
		return Communities{}, inFile(name, err)
	}
	return g.communities(), nil
}

// Communities groups the nodes by their value of Options.Attribute.
func (n *Network) Communities() (Communities, error) { return n.CommunitiesBy(n.attributes.first) }

// CommunitiesBy groups the nodes by their value of an attribute that Options named.
func (n *Network) CommunitiesBy(attribute string) (Communities, error) {
	a, g := &n.attributes, &grouping{}
	values := cmp.Or(a.values[attribute], &nodeTexts{})
	for v := range graph.Node(n.Graph.Nodes()) {
		// igraph writes NaN for a number that a node lacks.
		if value := values.at(v); len(value) == 0 || string(value) == "NaN" || string(value) == "NAN" {
			g.unplaced++
		} else if err := g.join(value, v); err != nil {
			return Communities{}, inFile(a.file, err)
		}
	}
	switch {
	case len(g.members) > 0:
		return g.communities(), nil
	case len(a.known) == 0:
		return Communities{}, inFile(a.file, fmt.Errorf("no node has the attribute %s, or any other; only GML and GraphML files carry attributes", show(attribute)))
	}
	return Communities{}, inFile(a.file, fmt.Errorf("no node has the attribute %s; the attributes are %s", show(attribute), showAll(a.known)))
}

// WriteCommunities writes c as CSV with the columns node and community.
func WriteCommunities(w io.Writer, labels Labels, c Communities) error {
	names := NewLabels(c.Names)
	if err := cmp.Or(labels.check(labels.texts.count()), names.check(len(c.Members))); err != nil {
		return err
	}
	nodes := spell(labels, cellSpeller(labels, ",", SpreadsheetText))
	groups := spell(names, cellSpeller(names, ",", SpreadsheetText))
	out := output{to: w}
	out.text("node,community\n")
	for i, members := range c.Members {
		for _, v := range members {
			out.label("", nodes, v, ",")
			out.label("", groups, graph.Node(i), "\n")
		}
	}
	return out.flush()
}

// grouping collects the members of communities.
type grouping struct {
	names    index // empty if the communities have none
	members  [][]graph.Node
	count    int   // of memberships
	unplaced int64 // nodes that are listed without a community
	notes    notes
}

// join puts a node into the community of a name, in which 3.0 is 3.
func (g *grouping) join(name []byte, v graph.Node) error {
	if isDigit(name[0]) && !allDigits(name) && bytes.Contains(name, []byte(".0")) {
		name = []byte(usualSpelling(string(name)))
	}
	id, isNew := g.names.add(keyOf(name), name)
	if isNew {
		if err := checkName(name, g.names.bytes()); err != nil {
			return err
		}
		g.members = append(g.members, nil)
	}
	return g.add(int(id), v)
}

func (g *grouping) add(community int, v graph.Node) error {
	g.members[community] = append(g.members[community], v)
	if g.count++; g.count%(1<<16) == 0 {
		return budget.CheckMemory(fmt.Sprintf("a list of over %d members", g.count), float64(16*g.count+160*len(g.members)))
	}
	return nil
}

func (g *grouping) communities() Communities {
	type community struct {
		name    string
		number  int64
		members []graph.Node
	}
	all, areNumbers, repeats := make([]community, 0, len(g.members)), true, int64(0)
	for i, members := range g.members {
		c := community{name: strconv.Itoa(i)}
		if g.names.labels.count() > 0 {
			c.name = string(g.names.labels.at(i))
		}
		var err error
		c.number, err = strconv.ParseInt(c.name, 10, 64)
		slices.Sort(members)
		if c.members = slices.Compact(members); len(members) > 0 {
			all, areNumbers, repeats = append(all, c), areNumbers && err == nil, repeats+int64(len(members)-len(c.members))
		}
	}
	if areNumbers {
		slices.SortStableFunc(all, func(a, b community) int { return cmp.Compare(a.number, b.number) })
	}
	g.notes.count("dropped %s", repeats, "repeated member")
	g.notes.count("dropped %s without members", int64(len(g.members)-len(all)), "list")
	g.notes.count("left out %s with no value for a community", g.unplaced, "node")
	result := Communities{Notes: g.notes}
	for _, c := range all {
		result.Names, result.Members = append(result.Names, c.name), append(result.Members, c.members)
	}
	return result
}

// jsonMember is the text of a JSON string or number.
type jsonMember string

func (m *jsonMember) UnmarshalJSON(data []byte) error {
	if *m = jsonMember(data); data[0] == '"' {
		return json.Unmarshal(data, (*string)(m))
	}
	return nil
}

// readJSON reads a list of lists of nodes, alone or under the key "communities".
func (g *grouping) readJSON(text io.Reader, n *Network) error {
	var data []byte
	for err := error(nil); err != io.EOF; {
		if err = checkLength("JSON text", len(data), 48); err == nil {
			data, err = fill(text, slices.Grow(data, max(len(data), peekSize)))
		}
		if err != nil && err != io.EOF {
			return err
		}
	}
	var file struct{ Communities [][]jsonMember }
	var err error
	if bytes.TrimSpace(data)[0] == '[' {
		err = json.Unmarshal(data, &file.Communities)
	} else {
		err = json.Unmarshal(data, &file)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return errorAt(countLines(data[:syntax.Offset])+1, "the JSON is malformed or cut off: %v", err)
	} else if err != nil || file.Communities == nil {
		return errors.New(`the JSON must hold lists of nodes, as CDlib's does: {"communities": [[1, 2], [3, 4]]}`)
	}
	var some []string
	for _, members := range file.Communities[:min(len(file.Communities), 1000)] {
		for _, member := range members[:min(len(members), 1000)] {
			some = append(some, string(member))
		}
	}
	nodes := newDirectory(n)
	nodes.settle(some, &g.notes)
	g.members = make([][]graph.Node, len(file.Communities))
	for i, members := range file.Communities {
		for _, member := range members {
			v, ok := nodes.find([]byte(member))
			if !ok {
				return fmt.Errorf("in community %d, %w", i, nodes.unknown([]byte(member), ""))
			}
			g.members[i] = append(g.members[i], v)
		}
	}
	return nil
}
