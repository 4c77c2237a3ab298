package graphio

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/internal/testkit"
)

func allCases() []readCase {
	return slices.Concat(edgeListCases, formatCases, weightCases, matrixCases, partCases)
}

func zipped(namesAndTexts ...string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for file := range slices.Chunk(namesAndTexts, 2) {
		w, _ := archive.Create(file[0])
		_, _ = io.WriteString(w, file[1])
	}
	_ = archive.Close()
	return packed.String()
}

// signed has, in each format, the edges 1~2 of weight 2, 2~3 of weight 0.5 and 1~3 of weight −1.
var signed = map[string]string{
	"plain.txt":    "1 2 2\n2 3 0.5\n1 3 -1\n",
	"named.csv":    "Id;Source;Target;Time;Weight\n0;1;2;0;2\n1;2;3;0;0,5\n2;1;3;0;−1\n",
	"unknown.csv":  "from,to,trust\n1,2,2\n2,3,.5\n1,3,-1\n",
	"networkx.txt": "1 2 {'c': 'x', 'weight': 2}\n2 3 {'weight': np.float64(0.5)}\n1 3 {'weight': -1, 'c': 0}\n",
	"s.mtx":        mtxHead + "real symmetric\n3 3 3\n2 1 2\n3 2 5e-1\n3 1 -1\n",
	"matrix.csv":   "id,1,2,3\n1,0,2,-1\n2,2,0,0.5\n3,-1,0.5,0\n",
	"s.net":        "*Vertices 3\n*Edges\n1 2 2 c Red\n2 3 0.5\n1 3 -1\n",
	"matrix.net":   "*Vertices 3\n*Matrix\n0 2 -1\n0 0 0.5\n0 0 0\n",
	"s.graph":      "3 3 1\n2 2 3 -1\n1 2 3 0.5\n1 -1 2 0.5\n",
	"s.gml":        "graph [" + gmlNodes + "edge [ source 1 target 2 weight 2 value -9 ] edge [ value 0.5 source 2 target 3 ] edge [ source 1 target 3 weight -1 ] ]",
	"s.graphml": `<graphml><key id="i" for="edge" attr.name="weight"/><key id="f" for="edge" attr.name="weight"><default>2</default></key><graph><node id="1"/><node id="2"/><node id="3"/>` +
		`<edge source="1" target="2"/><edge source="2" target="3"><data key="f">0.5</data></edge><edge source="1" target="3"><data key="i">-1</data></edge></graph></graphml>`,
	"s.gexf": `<gexf><graph><nodes><node id="1"/><node id="2"/><node id="3"/></nodes><edges><edge source="1" target="2" weight="2"/>` +
		`<edge source="2" target="3"><attvalues><attvalue for="weight" value="0.5"/></attvalues></edge><edge source="1" target="3" weight="-1"/></edges></graph></gexf>`,
	"s.json": `{"edges": [{"source": 1, "target": 2, "weight": 2}, {"source": 2, "target": 3, "value": 0.5}, {"source": 1, "target": 3, "weight": -1}], "nodes": [{"id": 1}, {"id": 2}, {"id": 3}]}`,
}

var weightCases = func() (cases []readCase) {
	for _, name := range slices.Sorted(maps.Keys(signed)) {
		file := signed[name]
		cases = append(cases, readCase{name, file, "!1\" is not above 0…positive", Options{}}, readCase{name, file, "1~2 2~3", Options{Weights: "positive"}},
			readCase{name, file, t123, Options{Weights: "all"}}, readCase{name, file, "1~2 3", Options{MinWeight: new(2.0)}})
	}
	const dynamic = "% sym dynamic\n1 2 +1 1\n2 3 +1 2\n2 1 -1 3\n3 2 -1 4\n1 2 +1 5\n"
	return append(cases, []readCase{
		{name: "a weight of 0", text: "a b 1\nb c 0\n", want: "!line 2…not above 0"},
		{name: "a weight of 0, kept", text: "a b 1\nb c 0\n", want: "a~b b~c", options: Options{MinWeight: new(0.0)}},
		{name: "no weight", text: "from,to,weight\na,b,NA\nb,c,1\n", want: "a b~c", options: Options{Weights: "positive"}},
		{name: "minus last", text: "from,to,weight\na,b,1-\n", want: "!not a number"},
		{name: "a time of 0", text: "from,to,time\na,b,0\n", want: "a~b"},
		{name: "two columns of numbers", text: "from,to,x,y\na,b,1,2\n", want: "!A,B,W", options: Options{MinWeight: new(2.0)}},
		{name: "two columns of numbers, settled", text: "from,to,x,y\na,b,1,2\n", want: "a~b", options: Options{MinWeight: new(2.0), Columns: "1,2,y"}},
		{name: "thousands in a weight", text: "a\tb\t1,500\n", want: "!thousands", options: Options{MinWeight: new(2.0)}},
		{name: "both choices", text: "a b 1\n", want: "!either", options: Options{MinWeight: new(2.0), Weights: "all"}},
		{name: "negative.net", text: "*Vertices 3\n*Arcslist\n1 2 -3\n", want: "1~2 3", options: Options{Weights: "positive"}},
		{name: "dynamic", text: dynamic, want: "1~2 3"},
		{name: "dynamic, all times", text: dynamic, want: "1~2 2~3", options: Options{Weights: "all"}},
		{name: "two modes", text: "1 1\n1 2\n2 3\n", want: "1~1:2 1~2:2 2~3", options: Options{TwoMode: true}},
		{name: "two modes apart", text: "from,to\na,x\nb,x\n", want: "a~x b~x", options: Options{TwoMode: true}},
		{name: "two modes of a square", text: mtxHead + "pattern general\n2 2 2\n1 1\n2 1\n", want: "1~3 2~3 4", options: Options{TwoMode: true}},
	}...)
}()

var matrixCases = []readCase{
	{name: "matrix in another order", text: ",b,a,c\na,1,0,0\nb,0,1,1\nc,1,0,0\n", want: "a~b b~c"},
	{name: "matrix with R's names", text: "A.b X2 c\n\"A b\" 0 3 0\n2 3 0 0\nc 0 0 0\n", want: "2~A b c"},
	{name: "matrix with padding", text: ",a,b,\na,0,2,\nb,2,0,\n", want: "a~b"},
	{name: "matrix without names, with padding", text: "0,1,0,\n1,0,1,\n0,1,0,\n", want: "0~1 1~2"},
	{name: "matrix with empty cells", text: ",a,b,c\na,,,\nb,4,,\nc,,2,\n", want: "a~b b~c"},
	{name: "symmetric matrix", text: "5 2 0\n2 5 3\n0 3 5\n", want: "!shaped like a matrix"},
	{name: "matrix from write.csv", text: "\"V1\",\"V2\",\"V3\",\"V4\"\n0,2,0,0\n2,0,0,0\n0,0,0,3\n0,0,3,0\n", want: "V1~V2 V3~V4"},
	{name: "co-occurrences", text: "5 2 0 1\n2 7 3 0\n0 3 9 0\n1 0 0 4\n", want: "0~1 0~3 1~2"},
	{name: "upper triangle", text: "0 2 0 0\n0 0 3 0\n0 0 0 0.5\n0 0 0 0\n", want: "0~1 1~2 2~3"},
	{name: "matrix of truths", text: ",0,1,2,3\n0,False,True,False,False\n1,True,False,False,False\n2,False,False,False,True\n3,False,False,True,False\n", want: "0~1 2~3"},
	{name: "sparse matrix", text: "row,col,value\n1,2,5\n2,3,7\n", want: "1~2 2~3"},
	{name: "stacked matrix", text: ",,0\na,a,0.0\na,b,1.0\nb,a,1.0\nb,b,0.0\n", want: "a~b", options: Options{Weights: "positive"}},
	{name: "NetworkX's lists", text: "#x.py\n# GMT Sat Jan  2\n# \n1 2 3\n2 3\n3\n", want: t123},
	{name: "matrix with totals", text: ",a,b,c\na,0,1,1\nb,1,0,1\nc,1,1,0\nTotal,2,2,2\n", want: "!totals"},
	{name: "matrix with a word", text: ",a,b,c\na,0,1,x\nb,1,0,1\nc,1,1,0\n", want: `!line 2…"x"`},
	{name: "matrix with a short row", text: "0 1 1\n1 0\n", want: "!line 2", options: Options{Format: Matrix}},
	{name: "incidence", text: ",x,y,z,w\na,1,0,0,0\nb,1,1,0,0\nc,0,0,1,0\n", want: "a~x b~x b~y c~z w"},
	{name: "incidence of counts", text: "who,x,y,z\na,3,0,2\nb,0,1,0\n", want: `!"matrix"`},
	{name: "incidence of counts, settled", text: "who,x,y,z\na,3,0,2\nb,0,1,0\n", want: "a~x a~z b~y", options: Options{Format: Matrix}},
	{name: "incidence without names", text: "1 0 1\n0 1 0\n", want: "0~2 0~4 1~3", options: Options{Format: Matrix}},
	{name: "square incidence", text: ",x,y,z\na,1,0,0\nb,1,1,0\nc,0,0,1\n", want: "!TwoMode"},
	{name: "square incidence, settled", text: ",x,y,z\na,1,0,0\nb,1,1,0\nc,0,0,1\n", want: "a~x b~x b~y c~z", options: Options{TwoMode: true}},
	{name: "a tree with weights of 1", text: "2 1 1\n3 1 1\n2 0 1\n4 0 1\n", want: "0~2 0~4 1~2 1~3"},

	{name: "plain.adjlist", text: "# x\n1 2 3\n2 3\n3\n4\n", want: t123 + " 4"},
	{name: "colons.adjlist", text: "1: 2, 3\n2: [3]\n4:\n", want: t123 + " 4"},
	{name: "names.adjlist", text: "a: b, c\nb: c\n", want: tabc},
	{name: "tabs.adjlist", text: "G Fox\tW Penn\tM Fell\nW Penn\n", want: "G Fox~M Fell G Fox~W Penn"},
	{name: "multiline.adjlist", text: "a 1\nb {}\n", want: "!multiline"},
}

const (
	project   = "*Network one\n*Vertices 2\n*Edges\n1 2\n*Partition side\n*Vertices 3\n1\n1\n2\n*Network \"the other\"\n*Vertices 3\n*Edges\n2 3\n"
	relations = "*Vertices 3\n*Arcs :1 \"likes\"\n*Arcs :2 \"fights\"\n*Arcs\n1: 1 2 1\n2: 2 3 1\n*Matrix :3 \"knows\"\n0 0 1\n0 0 0\n0 0 0\n"
	gexf      = `<?xml version="1.0"?><!-- x --><gexf xmlns:viz="v"><meta><creator>x</creator></meta><graph defaultedgetype="directed">
		<attributes class="node"><attribute id="0" title="side"><default>left</default></attribute></attributes>
		<nodes><node id="0.0" label="a"><attvalues><attvalue for="0" value="right"/></attvalues><viz:size value="1"/></node><node id="1" label="b"/></nodes>
		<edges><edge source="0" target="1.0"/></edges></graph></gexf>`
)

var partCases = []readCase{
	{name: "project", text: project, want: `!2 networks…1 "one", 2 "the other"`},
	{name: "project, by number", text: project, want: "1~2", options: Options{Network: "1"}},
	{name: "project, by name", text: project, want: "1 2~3", options: Options{Network: "the other"}},
	{name: "project, no such", text: project, want: "!2 networks", options: Options{Network: "3"}},
	{name: "relations", text: relations, want: `!3 relations…"likes"…"all"`},
	{name: "a relation", text: relations, want: "1 2~3", options: Options{Relation: "fights"}},
	{name: "a relation's matrix", text: relations, want: "1~3 2", options: Options{Relation: "3"}},
	{name: "all relations", text: relations, want: t123, options: Options{Relation: "all"}},
	{name: "a relation of a list", text: "1 2\n", want: "!for Pajek", options: Options{Relation: "1"}},
	{name: "a mistyped section", text: "*Vertices 3\n*Edgs\n1 2\n", want: "!line 3"},
	{name: "a partition alone", text: "*Partition p\n*Vertices 2\n1\n2\n", want: "!no network"},

	{name: "GEXF with labels", text: gexf, want: "a~b"},
	{name: "GEXF, cut off", text: gexf[:len(gexf)-20], want: "!cut off"},
	{name: "GEXF, unknown node", text: `<gexf><graph><edges><edge source="0" target="1"/></edges></graph></gexf>`, want: "!no node has that id"},
	{name: "GEXF, deep", text: "<gexf>" + strings.Repeat("<nodes>", 200), want: "!limit of 100"},
	{name: "yEd's group", text: `<graphml><graph><node id="z" yfiles.foldertype="group"><graph>` + graphMLBody + `</graph></node></graph></graphml>`, want: tabc},
	{name: "D3 by place", text: `{"nodes": [{"name": "a"}, {"name": "b"}, {"name": "c"}], "links": [{"source": 0, "target": 2}]}`, want: "a~c b"},
	{name: "D3 without names", text: `{"nodes": [{}, {}], "links": [{"source": 0, "target": 1}]}`, want: "0~1"},
	{name: "JSON tuples", text: `{"graph": {"a": [1]}, "nodes": [{"id": [0, 1]}, {"id": "é"}], "links": [{"source": [0,1], "target": "\u00e9"}]}`, want: "[0,1]~é"},
	{name: "JSON, unknown node", text: `{"nodes": [{"id": 5}], "links": [{"source": 5, "target": 0}]}`, want: `!ends at "0"`},
	{name: "JSON, no target", text: `{"nodes": [{"id": 1}, {"id": 2}], "links": [{"source": 1, "target": 2}, {"source": 1}]}`, want: "!needs a source"},
	{name: "JSON, cut off", text: `{"nodes": [{"id": 5}], "links": [`, want: "!cut off"},
	{name: "JSON of Cytoscape", text: `{"elements": {"nodes": []}}`, want: "!node-link"},
	{name: "JSON, deep", text: `{"graph": ` + strings.Repeat("[", 20_000), want: "!depth"},

	{name: "g.zip", text: zipped("d/", "", "d/g.adjlist", "1 2 3\n2 3\n", "__MACOSX/d/._g", "x"), want: t123},
	{name: "two.zip", text: zipped("a.txt", "1 2\n", "b.txt", "1 3\n"), want: `!2 files…"a.txt", "b.txt"`},
	{name: "workbook", text: zipped("[Content_Types].xml", "<x/>"), want: "!xlsx"},
	{name: "g.adjlist.bz2", text: "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\xf5\x2d\x2f\x32\x00\x00\x02\xd8\x00\x00\x10\x40\x00\x38\x00\x20\x00\x30\xcd\x00\x92\x66\xa2\x64\xc3\x3c\x5d\xc9\x14\xe1\x42\x43\xd4\xb4\xbc\xc8", want: t123},
	{name: "LGL", text: "# a\nb 2\nc\n# b\nc 2\n", want: "!this is LGL"},
	{name: "TGF", text: "1 a\n2 b\n#\n1 2\n", want: "!this is TGF"},
	{name: "long TGF", text: strings.Repeat("1 a\n", 600) + "#\n1 2\n", want: "!line 601…this is TGF"},
	{name: "SIF", text: "a pp b c\nb pd c\n", want: "!this is SIF"},
	{name: "other.sif", text: "a binds b\n", want: "!this is SIF"},
	{name: "DOT on a line", text: "// x\ndigraph \"a b\" {a->b}\n", want: "!this is DOT"},
}

func TestTwoModesAreDeclared(t *testing.T) {
	for file, want := range map[string]bool{
		"*Vertices 3 1\n*Edges\n1 2\n": true, "% bip unweighted\n1 1\n": true, mtxHead + "pattern general\n1 2 1\n1 1\n": true, "1 2\n": false,
		"graph [ node [ id 1 bipartite 0 ] node [ id 2 bipartite 1 ] edge [ source 1 target 2 ] ]": true,
		"graph [ node [ id 1 bipartite 0 ] node [ id 2 bipartite 0 ] edge [ source 1 target 2 ] ]": false, // a projection
	} {
		if got := mustRead(t, file, Options{}).TwoMode; got != want {
			t.Errorf("%q: got %v", file, got)
		}
	}
}

func TestRestrictKeepsLabelsAndAttributes(t *testing.T) {
	const file = `{"nodes": [{"id": "a", "x": 1, "y": "p"}, {"id": "b", "x": 2, "y": "p"}, {"id": "c", "x": 1}, {"id": "d", "x": 3, "y": "q"}],
		"links": [{"source": "a", "target": "b"}, {"source": "a", "target": "c"}, {"source": "d", "target": "c"}]}`
	whole, kept := mustRead(t, file, Options{Attributes: []string{"x", "y"}}), []graph.Node{0, 2, 3}
	part := whole.Restrict(kept)
	if got := describe(part); got != "a~c c~d" {
		t.Errorf("got %s", got)
	}
	for attribute, want := range map[string]string{"x": "1:a,c 3:d", "y": "p:a q:d"} {
		after, before := testkit.Must(part.CommunitiesBy(attribute)), testkit.Must(whole.CommunitiesBy(attribute)).Restrict(kept)
		if describeCommunities(part, after) != want || describeCommunities(part, before) != want {
			t.Errorf("%s: got %v and %v, want %s", attribute, after.Members, before.Members, want)
		}
	}
}

// Weights that are small whole numbers are labels too, and must not put the nodes in doubt.
func TestWeightedListsNeedNoOption(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, nodes := range []int{30, 300, 5000, 1_000_000} {
		for _, heaviest := range []int{1, 5, 100} {
			rows := make([][3]int, min(5*nodes, 12_000))
			for i := range rows {
				u, v := random.IntN(nodes), random.IntN(nodes)
				rows[i] = [3]int{min(u, v), max(u, v), 1 + random.IntN(heaviest)}
			}
			for range 2 { // shuffled, then sorted
				var file []byte
				for _, r := range rows {
					file = fmt.Appendln(file, r[0], r[1], r[2])
				}
				if _, err := Read(bytes.NewReader(file), "", Options{}); err != nil {
					t.Errorf("%d nodes, weights to %d: %v", nodes, heaviest, err)
				}
				slices.SortFunc(rows, func(a, b [3]int) int { return slices.Compare(a[:], b[:]) })
			}
		}
	}
}
