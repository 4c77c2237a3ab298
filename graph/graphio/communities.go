package graphio

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"unicode"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/label"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// Communities lists groups of nodes, which may overlap and may leave nodes out.
// Communities with numbers for names come in rising order, others in the file's.
type Communities struct {
	Names   []string
	Members [][]graph.Node // of each community: at least one, in rising order
	Notes   []string
	Reading Reading
}

// Communities groups the nodes by their value of Options.Attribute.
func (n *Network) Communities() (Communities, error) { return n.CommunitiesBy(n.attributes.first) }

// CommunitiesBy groups the nodes by their value of an attribute that Options named.
func (n *Network) CommunitiesBy(attribute string) (Communities, error) {
	a, g := &n.attributes, &grouping{reading: Reading{Format: "attribute"}}
	for v := range graph.Node(n.Graph.Nodes()) {
		// igraph writes NaN for a number that a node lacks.
		if value := a.values[attribute].at(v); len(value) > 0 && string(value) != "NaN" && string(value) != "NAN" {
			if err := g.join(value, v); err != nil {
				return Communities{}, inFile(a.file, err)
			}
		}
	}
	switch {
	case len(g.members) > 0:
		return g.communities(n.Graph.Nodes()), nil
	case len(a.known) == 0:
		return Communities{}, inFile(a.file, fmt.Errorf("no node has the attribute %s, or any other; only GML, GraphML, GEXF, JSON and Pajek projects carry attributes", text.Show(attribute)))
	}
	return Communities{}, inFile(a.file, fmt.Errorf("no node has the attribute %s; the attributes are %s", text.Show(attribute), text.ShowAll(a.known)))
}

// WriteCommunities writes c as CSV with the columns node and community.
func WriteCommunities(w io.Writer, labels Labels, c Communities) error {
	names := label.New(c.Names)
	if err := cmp.Or(labels.names.Check(0), names.Check(len(c.Members))); err != nil {
		return err
	}
	nodes, groups := spell(labels.names, label.Speller(labels.names, true)), spell(names, label.Speller(names, true))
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
	names   label.Index // empty if the communities have none
	members [][]graph.Node
	count   int // of memberships and communities
	notes   text.Notes
	reading Reading
}

// join puts a node into the community of a name, in which 3.0 is 3 and invisible differences are none.
func (g *grouping) join(name []byte, v graph.Node) error {
	if !text.AllDigits(name) && (bytes.Contains(name, []byte(".0")) || bytes.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII })) {
		name = []byte(cmp.Or(label.Usual(string(name)), string(name)))
	}
	id, err := g.names.Add(name)
	if err == nil && int(id) == len(g.members) {
		err = g.open()
	}
	if err != nil {
		return err
	}
	return g.add(int(id), v)
}

// open starts a community.
func (g *grouping) open() error {
	g.members = append(g.members, nil)
	return g.grown()
}

func (g *grouping) add(community int, v graph.Node) error {
	g.members[community] = append(g.members[community], v)
	return g.grown()
}

// grown, now and then, refuses communities that have outgrown the memory. A list that grows leaves
// several times its size behind, and each community comes to have a name and a row of scores.
func (g *grouping) grown() error {
	if g.count++; g.count%(1<<14) != 0 {
		return nil
	}
	const memberBytes, communityBytes = 32, 400
	job := fmt.Sprintf("a list of over %d members in %d communities", g.count-len(g.members), len(g.members))
	return budget.CheckMemory(job, float64(memberBytes*g.count+communityBytes*len(g.members)+g.names.Bytes()))
}

// communities returns the communities of a graph of so many nodes.
func (g *grouping) communities(nodes int) Communities {
	type community struct {
		name    string
		number  int64
		members []graph.Node
	}
	all, areNumbers, repeats := make([]community, 0, len(g.members)), true, int64(0)
	for i, members := range g.members {
		c := community{name: strconv.Itoa(i)}
		if g.names.Labels.Count() > 0 {
			c.name = string(g.names.Labels.At(i))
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
	result := Communities{Names: make([]string, len(all)), Members: make([][]graph.Node, len(all)), Reading: g.reading}
	for i, c := range all {
		result.Names[i], result.Members[i] = c.name, c.members
	}
	if !areNumbers {
		label.NoteLookalikes(&g.names.Labels, &g.notes)
	}
	g.notes.Count("dropped %s", repeats, "repeated member")
	g.notes.Count("dropped %s without members", int64(len(g.members)-len(all)), "list")
	g.notes.Count("left %s in no community", int64(result.Unplaced(nodes)), "node")
	result.Notes = g.notes
	return result
}
