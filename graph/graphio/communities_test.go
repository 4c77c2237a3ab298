package graphio

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/graph"
)

func mustRead(t testing.TB, text string, o Options) *Network {
	t.Helper()
	n, err := Read(strings.NewReader(text), "graph", o)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func describeCommunities(n *Network, c Communities) string {
	var parts []string
	for i, members := range c.Members {
		var labels []string
		for _, v := range members {
			labels = append(labels, n.Labels.Label(v))
		}
		parts = append(parts, c.Names[i]+":"+strings.Join(labels, ","))
	}
	return strings.Join(parts, " ")
}

const (
	sixNumbers = "0 1\n1 2\n2 0\n2 3\n3 4\n4 5\n5 3\n"
	path       = "a b\nb c\n"
	fullNames  = "source,target\nG Fox,W Penn\nW Penn,#tag\n"
	labelled   = `graph [ node [ id 1 label "a" side 2 ] node [ id 2 label "b" side 1.0 ] node [ id 3 label "c" ] ]`
	halves     = "0:0,1,2 1:3,4,5"
)

var communityCases = []struct {
	graph, text, want string
	options           CommunityOptions
}{
	{graph: sixNumbers, text: "0 1 2\n3 4 5\n", want: halves},
	{graph: sixNumbers, text: "# found\r\n2,1,0,\r\n3,4,5,5\r\n", want: halves},
	{graph: sixNumbers, text: "0\t1\t2\n2\t3\n5\n", want: "0:0,1,2 1:2,3 2:5"},
	{graph: sixNumbers, text: "0,1,2\n3\n4\n5\n", want: "0:0,1,2 1:3 2:4 3:5"},
	{graph: sixNumbers, text: gzipped("3 1\n4 1\n5 1\n0 0\n1 0\n2 0\n"), want: halves},
	{graph: sixNumbers, text: "0 1\n1 1\n", want: "1:0,1"},
	{graph: sixNumbers, text: "0 red\n1 blue\n1 red\n", want: "red:0,1 blue:1"},
	{graph: sixNumbers, text: "0 10\n1 9\n", want: "9:1 10:0"},
	{graph: sixNumbers, text: "Community;Node\n0;1.0\n0.0;2\n", want: "0:1,2"},
	{graph: sixNumbers, text: "club,name\n0,0\n0,1\n0,2\n1,3\n1,4\n1,5\n", want: halves},
	{graph: sixNumbers, text: "label,id\n0,0\n0,1\n0,2\n1,3\n1,4\n1,5\n", want: halves},
	{graph: sixNumbers, text: "0 0 0 1 1\n0\n", want: "0:0,1,2,5 1:3,4"},
	{graph: sixNumbers, text: "0,1,2\n0,1,2\n3,4,5\n", want: "!pandas…Layout…Header"},
	{graph: sixNumbers, text: "0,1,2\n0,1,2\n3,4,5\n", want: halves, options: CommunityOptions{Layout: "lines", Header: "yes"}},
	{graph: sixNumbers, text: "cluster,gene\n7,1\n7,2\n", want: "7:1,2"},
	{graph: sixNumbers, text: "Id,Label,timeset,modularity_class\n0,x,,1\n1,y,,1\n2,z,,\n", want: "1:0,1"},
	{graph: sixNumbers, text: ",node,community\n0,4,1\n1,5,1\n", want: "1:4,5"},
	{graph: sixNumbers, text: ",0\n4,1\n5,1\n", want: "1:4,5"},
	{graph: sixNumbers, text: "\"x\"\n\"4\" 1\n\"5\" 1\n", want: "1:4,5"},
	{graph: sixNumbers, text: "person dept\n4 1\n5 2\n", want: "1:4 2:5"},
	{graph: sixNumbers, text: "0,1\n0,0\n1,0\n2,1\n", want: "!Header"},
	{graph: sixNumbers, text: "0 1\n0 0\n1 0\n2 1\n", want: "!Header"},
	{graph: sixNumbers, text: "0 1\n1 red\n2 red\n", want: "!Header"},
	{graph: sixNumbers, text: "community\n0 2\n1 2\n3 0\n", want: "0:3 2:0,1"},
	{graph: sixNumbers, text: "node\tcommunity\n1\t4\t0\n2\t5\t0\n", want: "0:4,5"},
	{graph: sixNumbers, text: "0,0,2\n1,1,2\n2,2,2\n4,4,1\n5,5,1\n3,3,1\n", want: "!Layout"},
	{graph: sixNumbers, text: "0,1\n2,3\n4,5\n", want: "!line 1…Layout"},
	{graph: sixNumbers, text: "0,1\n2,3\n", want: "0:0,1 1:2,3", options: CommunityOptions{Layout: "lines"}},
	{graph: sixNumbers, text: "0,1\n2,3\n", want: "1:0 3:2", options: CommunityOptions{Layout: "pairs"}},
	{graph: sixNumbers, text: "0 0\n0 1\n0 2\n1 3\n1 4\n1 5\n", want: "!Layout"},
	{graph: sixNumbers, text: "0 1\n1 1\n2 1 2\n3 2\n4 2\n5 2\n", want: "!Layout"},
	{graph: sixNumbers, text: "1 1\n2 1 2\n3 2\n", want: "1:1,2 2:2,3", options: CommunityOptions{Layout: "pairs"}},
	{graph: sixNumbers, text: "0 0 1 2\n1 3 4 5\n", want: "!Layout"},
	{graph: sixNumbers, text: "0\n0\n0\n1\n1\n1\n", want: halves},
	{graph: sixNumbers, text: "x\nred\nred\nred\nNA\nblue\nblue\n", want: "!7 nodes in turn"},
	{graph: sixNumbers, text: "\"x\"\n0\n0\n0\n1\n1\n1\n", want: halves},
	{graph: sixNumbers, text: "membership\nred\nred\nred\nNA\nblue\nblue\n", want: "red:0,1,2 blue:4,5"},
	{graph: sixNumbers, text: "0\n0\n1\n1\n1\n", want: "!5 nodes in turn…has 6"},
	{graph: sixNumbers, text: "% c\n*Partition p\n*vertices 6\n 0\n 0\n 0\n 1\n 1\n 1\n", want: halves},
	{graph: sixNumbers, text: "*Vertices 6\n0\n0\n0\n1\n", want: "!cut off"},
	{graph: sixNumbers, text: "# node_id module flow\n3 1 0.2\n4 1 0.1\n", want: "1:3,4"},
	{graph: sixNumbers, text: "0\t1\n1\t1 2\n2\t2\n3\t2\n", want: "1:0,1 2:1,2,3"},
	{graph: sixNumbers, text: "left 0 1 2\nright 3 4 5\n", want: "left:0,1,2 right:3,4,5"},
	{graph: sixNumbers, text: "left 0 1 2\nright 3 4 9\n", want: `!line 2…"9"`},
	{graph: sixNumbers, text: "0 0 0 1 1 1\n", want: halves},
	{graph: sixNumbers, text: "red 0\nred 1\nblue 2\n", want: "red:0,1 blue:2"},
	{graph: sixNumbers, text: "0 0 1 2\n1 3 4 5\n", want: halves, options: CommunityOptions{Layout: "named"}},
	{graph: sixNumbers, text: "100 1\n101 1\n102 2\n", want: `!"100" is not a node`},
	{graph: sixNumbers, text: "1 a\n2 a\n3 a\n4 b\n5 b\n6 b\n", want: "!line 6…from 1, and the graph from 0"},
	{graph: "1 2\n2 3\n", text: "0 1\n1 1\n2 2\n", want: "!line 1…from 0, and the graph from 1"},
	{graph: "1 2\n2 3\n", text: "0 1\n1 1\n2 2\n", want: "!from 0, and the graph from 1", options: CommunityOptions{Layout: "pairs"}},
	{graph: "1 2\n2 3\n", text: "0 a\n1 a\n2 b\n", want: "!no header", options: CommunityOptions{Header: "yes"}},
	{graph: "1 2\n2 3\n", text: "0 1\n2\n", want: "!from 0, and the graph from 1"},
	{graph: sixNumbers, text: "# index, name, groups\n0,1,x\n1,2,x\n", want: "!more than one column"},
	{graph: path, text: "1\n1\n2\n", want: "!no order"},
	{graph: path, text: "1\n1\n2\n", want: "1:a,b 2:c", options: CommunityOptions{Layout: "column"}},
	{graph: sixNumbers, text: "0 1 2\n3 4 6\n", want: `!line 2…"6" is not a node`},
	{graph: sixNumbers, text: "node,community\n0,1\n9,1\n", want: `!line 3…"9" is not a node`},
	{graph: sixNumbers, text: "node,community\n0,1\n1", want: "!line 3…no community"},
	{graph: sixNumbers, text: "node,community\n", want: "!no community"},
	{graph: sixNumbers, text: `{"communities": [[0, 1, 2], ["3", 4, 5.0]], "algorithm": "Louvain", "params": {"weight": null}}`, want: halves},
	{graph: sixNumbers, text: "[[0, 1, 2],\n[3, 4, 5]]", want: halves},
	{graph: sixNumbers, text: "[[0, 1, 2],\n[3, 4", want: "!cut off"},
	{graph: sixNumbers, text: `{"0": 1}`, want: "!lists of nodes"},
	{graph: sixNumbers, text: `[[0, 7]]`, want: `!"7" is not a node`},
	{graph: path, text: "a c\nb\n", want: "0:a,c 1:b"},
	{graph: path, text: "a 1\nb 2\nc 1\n", want: "1:a,c 2:b"},
	{graph: path, text: "a b\nc typo\n", want: "!Layout"},
	{graph: path, text: "typo 1\nb 2\n", want: `!"typo"`},
	{graph: path, text: "who,side\na,x\nb,y\n", want: "!Header"},
	{graph: fullNames, text: "G Fox,1\n#tag,2\n", want: "1:G Fox 2:#tag"},
	{graph: fullNames, text: "G Fox\nW Penn\n", want: "0:G Fox 1:W Penn"},
	{graph: labelled, text: "a b c\n", want: "0:a,b,c"},
	{graph: labelled, text: "1 2 3\n", want: "0:a,b,c"},
}

func TestReadCommunities(t *testing.T) {
	for _, c := range communityCases {
		n := mustRead(t, c.graph, Options{})
		found, err := ReadCommunities(strings.NewReader(c.text), "file", n, c.options)
		if got := describeCommunities(n, found); !matches(got, err, c.want) {
			t.Errorf("%q: got %q, %v; want %q", c.text, got, err, c.want)
		}
	}
}

func TestLayoutOfLongFiles(t *testing.T) {
	const groups = 500
	n := mustRead(t, longList("", "%d %d\n"), Options{})
	var pairs, weighted strings.Builder
	lines, numbered := make([]string, groups), make([]string, groups)
	for v := 1; v <= ringSize; v++ {
		group := (v - 1) % groups
		_, _ = fmt.Fprintln(&pairs, v, group)
		_, _ = fmt.Fprintln(&weighted, v, group+1, 1)
		lines[group] += fmt.Sprint(" ", v)
	}
	for group, members := range lines {
		numbered[group] = fmt.Sprint(group+1, members)
	}
	for _, text := range []string{pairs.String(), strings.Join(lines, "\n")} {
		c, err := ReadCommunities(strings.NewReader(text), "", n, CommunityOptions{})
		if err != nil || len(c.Members) != groups || len(c.Members[7]) != ringSize/groups || c.Members[7][1] != 7+groups {
			t.Errorf("%.30q: got %d communities, %v", text, len(c.Members), err)
		}
	}
	for _, text := range []string{weighted.String(), strings.Join(numbered, "\n")} {
		if _, err := ReadCommunities(strings.NewReader(text), "", n, CommunityOptions{}); !matches("", err, "!Layout") {
			t.Errorf("%.30q: got %v", text, err)
		}
	}
}

func TestCommunitiesFromAnAttribute(t *testing.T) {
	const withDefault = `<graphml><key id="d0" for="node" attr.name="side"><default>x</default></key><key id="d1" for="edge" attr.name="w"/>
		<graph><node id="a"><data key="d0"> y </data></node><node id="b"/></graph></graphml>`
	for _, c := range []struct{ text, attribute, want string }{
		{labelled, "side", "1:b 2:a"},
		{labelled, "Side", `!"id", "label", "side"`},
		{withDefault, "side", "y:a x:b"},
		{gexf, "side", "right:a left:b"},
		{"*Partition side\n*Vertices 2\n4\n3\n*Network n\n*Vertices 2\n*Edges\n", "side", "3:2 4:1"},
		{withDefault, "w", `!attributes are "side"`},
		{path, "side", "!only GML"},
	} {
		n := mustRead(t, c.text, Options{Attribute: c.attribute})
		found, err := n.Communities()
		if got := describeCommunities(n, found); !matches(got, err, c.want) {
			t.Errorf("%s in %q: got %q, %v; want %q", c.attribute, c.text, got, err, c.want)
		}
	}
}

func TestCommunitiesRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		nodes := 1 + random.IntN(8)
		n := &Network{Graph: randomGraph(random, nodes, 0), Labels: NewLabels(someLabels(random, nodes))}
		want := Communities{Names: []string{awkwardLabels[12+random.IntN(len(awkwardLabels)-12)]}}
		if strings.ContainsAny(want.Names[0], "\u00a0\u0301\ufeff") {
			continue // such names come back in their usual spelling
		}
		for i := range random.IntN(3) {
			want.Names = append(want.Names, strconv.Itoa(i))
		}
		for range want.Names {
			first := graph.Node(random.IntN(nodes))
			want.Members = append(want.Members, []graph.Node{first, first + 1}[:min(2, nodes-int(first))])
		}
		var file bytes.Buffer
		if err := WriteCommunities(&file, n.Labels, want); err != nil {
			t.Fatal(err)
		}
		if got, err := ReadCommunities(bytes.NewReader(file.Bytes()), "", n, CommunityOptions{}); err != nil || !slices.Equal(got.Names, want.Names) || !reflect.DeepEqual(got.Members, want.Members) {
			t.Fatalf("got %+v, %v; want %+v, from %q", got, err, want, file.String())
		}
	}
}
