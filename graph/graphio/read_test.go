package graphio

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph/internal/label"
	"github.com/ergmsim/ergmsim/graph/internal/layout"
)

// describe lists the edges as "a~b" and the isolated nodes alone, all in sorted order.
func describe(n *Network) string {
	var parts []string
	degrees := n.Graph.Degrees(nil)
	for v, row := range n.Graph.Rows() {
		if degrees[v] == 0 {
			parts = append(parts, n.Labels.Label(v))
		}
		for _, u := range row {
			a, b := n.Labels.Label(u), n.Labels.Label(v)
			parts = append(parts, min(a, b)+"~"+max(a, b))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, " ")
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.String()
}

func utf16LE(text string) string {
	out := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

// matches compares a result with want, which for an error is "!" and the parts of its message between "…".
func matches(got string, err error, want string) bool {
	parts, wantsError := strings.CutPrefix(want, "!")
	if err == nil || !wantsError {
		return err == nil && got == want
	}
	return !slices.ContainsFunc(strings.Split(parts, "…"), func(part string) bool { return !strings.Contains(err.Error(), part) })
}

const (
	t123 = "1~2 1~3 2~3"
	tabc = "a~b a~c b~c"

	mtxHead     = "%%MatrixMarket matrix coordinate "
	gmlNodes    = "node [ id 1 ] node [ id 2 ] node [ id 3 ]\n"
	gmlEdges    = "edge [ source 1 target 2 ] edge [ source 2 target 3 ]\nedge [ source 3 target 1 ]\n"
	graphMLBody = `<node id="a"/><node id="b"/><node id="c"/>` + "\n" + `<edge source="a" target="b"/><edge source="b" target="c"/><edge target='a' source = 'c'></edge>` + "\n"
)

type readCase struct {
	name, text, want string
	options          Options
}

var edgeListCases = []readCase{
	{name: "loop", text: "1 2\n2 3\n3 1\n2 2\n", want: t123},
	{name: "both ways", text: "1 2\n2 1\n2 3\n3 1\n", want: t123},
	{name: "sparse ids", text: "7 400000000\n400000000 9000000000\n9000000000 7\n", want: "400000000~7 400000000~9000000000 7~9000000000"},
	{name: "ids past 2^63", text: "18446744073709551615 2\n2 3\n3 4\n", want: "18446744073709551615~2 2~3 3~4"},
	{name: "negative ids", text: "-1 2\n2 3\n3 4\n", want: "-1~2 2~3 3~4"},
	{name: "hash in a label", text: "x#1 y\ny z\nz x#1\n", want: "x#1~y x#1~z y~z"},
	{name: "one edge", text: "Alice Bob", want: "Alice~Bob"},
	{name: "old Mac line ends", text: "1 2\r2 3\r3 1\r", want: t123},
	{name: "mixed line ends and blanks", text: "  1  2 \r\n\n2\t3\r \n3 \t1", want: t123},
	{name: "comments", text: "# a\n% b\n1 2 # first\n#4 5\n2 3\n3 1\n", want: t123},
	{name: "byte-order mark", text: "\ufeff1,2\n2,3\n3,1\n", want: t123},
	{name: "UTF-16", text: utf16LE("Source\tTarget\r\né\tb\r\n"), want: "b~é"},
	{name: "gzip", text: gzipped("1 2\n2 3\n") + gzipped("3 1\n"), want: t123},
	{name: "Latin-1", text: "from,to\n\xe9,b\n", want: "!line 2…Encoding"},
	{name: "Latin-1, named", text: "from,to\n\xe9,b\n", want: "b~é", options: Options{Encoding: "latin1"}},
	{name: "cut gzip", text: gzipped("1 2\n2 3\n3 1\n")[:30], want: "!cut off"},
	{name: "binary", text: "PK\x03\x04\x00\x00", want: "!cut off or damaged"},
	{name: "empty", text: " \n", want: "!empty"},
	{name: "only comments", text: "# nothing\n", want: "!no edge"},
	{name: "JSON", text: `{"nodes": [], "links": []}`, want: ""},
	{name: "DOT", text: "graph G {\n a -- b\n}\n", want: "!this is DOT"},

	{name: "Gephi", text: "Source,Target,Type,Id,Label,timeset,Weight\na,b,Undirected,0,,,1\nb,c,Undirected,1,,,1\nc,a,Undirected,2,,,1\n", want: tabc},
	{name: "named columns elsewhere", text: "weight;TARGET ;id;Source\n1,5;a;7;b\n2;b;8;c\n3;c;9;a\n", want: tabc},
	{name: "pandas index", text: ",source,target\n0,1,2\n1,2,3\n2,3,1\n", want: t123},
	{name: "pandas index, default names", text: ",0,1\n0,1,2\n1,2,3\n2,3,1\n", want: t123},
	{name: "pandas index, other names", text: ",gene,partner\n0,a,b\n1,b,c\n2,c,a\n", want: tabc},
	{name: "pandas default names over text", text: "0,1\na,b\nb,c\nc,a\n", want: tabc},
	{name: "pandas index, no header", text: "0,1,2\n1,2,3\n2,3,1\n", want: "!line 1…Columns"},
	{name: "pandas index, no header, settled", text: "0,1,2\n1,2,3\n2,3,1\n", want: t123, options: Options{Columns: "2,3"}},
	{name: "pandas default names over numbers", text: "0,1\n1,2\n2,3\n3,1\n", want: "!line 1…pandas"},
	{name: "pandas default names over weights", text: "0,1,2\n0,2,0.5\n1,2,1.0\n0,3,1.0\n", want: "!line 1…pandas"},
	{name: "pandas default names with spaces", text: "0 1\n41 52\n52 63\n63 41\n", want: "!line 1…pandas"},
	{name: "pandas default names with spaces, over weights", text: "0 1 2\n0 2 0.5\n1 2 1.0\n0 3 1.0\n", want: "!line 1…pandas"},
	{name: "pandas default names over whole weights", text: "0,1,2\n1,3,2\n3,5,1\n4,5,4\n5,6,3\n", want: "!line 1…pandas"},
	{name: "sorted index over text", text: "7,a,b,1\n2,b,c,1\n4,d,e,1\n3,f,g,1\n", want: "!Columns"},
	{name: "a triangle with a leaf 0", text: "0 1\n1 2\n2 3\n3 1\n", want: "0~1 " + t123},
	{name: "a path from 0", text: "0,1\n1,2\n2,3\n", want: "0~1 1~2 2~3"},
	{name: "a triangle from 0", text: "0,1\n1,2\n2,0\n", want: "0~1 0~2 1~2"},
	{name: "index with gaps", text: "0,1,2\n2,2,3\n3,3,4\n5,4,5\n6,5,1\n8,1,3\n9,2,4\n11,3,5\n12,4,1\n14,5,2\n", want: "!Columns"},
	{name: "rising weights", text: "1 2 1\n2 3 2\n3 1 3\n", want: t123},
	{name: "kinds of edge", text: "a b friend\nb c foe\nc a friend\n", want: tabc},
	{name: "lists in a cell", text: "1\t2,3,4\n2\t3\n3\t1,4,2\n", want: "!adjlist"},
	{name: "matrix of fractions", text: "1 0.5 0.2\n0.4 1 0.3\n0.1 0.7 1\n", want: "!column 1 holds…matrix"},
	{name: "size of a matrix", text: "4 4 3\n1 2 1\n2 3 1\n3 1 1\n", want: "!line 1…counts"},
	{name: "index over text", text: "0,a,b\n1,b,c\n2,c,a\n", want: "!Columns"},
	{name: "R write.csv", text: `"","V1","V2"` + "\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"c\"\n\"3\",\"c\",\"a\"\n", want: tabc},
	{name: "R write.table", text: "\"from\" \"to\"\n\"1\" 2 3\n\"2\" 3 1\n\"3\" 1 2\n", want: t123},
	{name: "R write.table, other names", text: "\"V1\" \"V2\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n\"3\" \"c\" \"a\"\n", want: tabc},
	{name: "R write.table, unknown names", text: "\"gene\" \"mate\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n\"3\" \"c\" \"a\"\n", want: tabc},
	{name: "R without quotes", text: "from\tto\tweight\n1\t1\t2\t0.5\n2\t1\t3\t1.5\n3\t2\t3\t2\n", want: t123},
	{name: "R without quotes, other names", text: "V1,V2\n1,1,2\n2,1,3\n3,2,3\n", want: t123},
	{name: "R without quotes, by name", text: "x;y;z\n1;a;b;9\n2;b;c;9\n3;c;a;9\n", want: tabc, options: Options{Columns: "x,y"}},
	{name: "R's filtered rows", text: "from\tto\tweight\n2\t1\t2\t0.5\n5\t1\t3\t1.5\n6\t2\t3\t2\n", want: "!line 1…row names…Columns"},
	{name: "R's filtered rows, settled", text: "from to\n2 1 2\n5 1 3\n6 2 3\n", want: t123, options: Options{Columns: "2,3"}},
	{name: "R's filtered rows, by name", text: "from to\n2 1 2\n5 1 3\n6 2 3\n", want: "!row names", options: Options{Columns: "from,to"}},
	{name: "R's sorted rows", text: "gene mate\n3 a b\n1 b c\n2 c a\n", want: "!Columns"},
	{name: "R's rows with spaces", text: "from to kind\n1 1 2 old foe\n2 1 3 friend\n3 2 3 friend\n", want: "!row names"},
	{name: "ring with unnamed weights", text: "from to\n1 2 0.5\n2 3 0.7\n3 1 0.2\n", want: "!row names"},
	{name: "ring with weights under a title", text: "My network\n1 2 5\n2 3 7\n3 1 9\n", want: "!row names"},
	{name: "R escapes", text: `"from" "to"` + "\n" + `"say \"hi\"" "b"` + "\n", want: `b~say "hi"`},
	{name: "R exponents", text: "from,to\n1e+05,2\n100000,3\n", want: "100000~2 100000~3"},
	{name: "NetworkX attributes", text: "a b {'weight': 2, 'c': 'x, y'}\nb c {'u': 1, 'v': 2}\nc a {}\n", want: tabc},
	{name: "NetworkX names with spaces", text: "a b {}\na Team 1 {}\n", want: "!line 2"},
	{name: "NetworkX tuples", text: "(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", want: "!parts of lists"},
	{name: "NumPy floats", text: "1.000000e+00 2.000000e+00\n2.000000e+00 3.000000e+00\n3.000000e+00 1.000000e+00\n", want: t123},
	{name: "a column of floats", text: "1,2.0\n2,3.0\n3,1.0\n", want: t123},
	{name: "floats as text", text: "1 1.0\n", want: "1~1.0", options: Options{Labels: "text"}},
	{name: "versions", text: "1.0 1.1\n1.1 1.10\n", want: "1.0~1.1 1.1~1.10"},
	{name: "postal codes", text: "01234 12345\n12345 00007\n", want: "00007~12345 01234~12345"},
	{name: "zeros in front", text: "01 2\n2 3\n3 1\n", want: "!line 1…Labels = \"numbers"},
	{name: "zeros in front, settled", text: "01 2\n2 3\n3 1\n", want: t123, options: Options{Labels: "numbers"}},
	{name: "rounded ids", text: "from,to\n1.23457E+17,2\n", want: "!rounded"},
	{name: "two forms of an accent", text: "from,to\nJos\u00e9,a\nJose\u0301,b\n", want: "Jos\u00e9~a Jos\u00e9~b"},
	{name: "thousands", text: "from;to\n3;3.000\n4;5\n", want: "!line 2…Labels"},
	{name: "spreadsheet error", text: "#DIV/0!,2\n2,3\n3,4\n", want: "!line 1"},
	{name: "missing name", text: "\"from\",\"to\"\n\"a\",NA\n", want: "!line 2…missing value"},
	{name: "Namibia", text: "from,to\nZA,NA\n", want: "NA~ZA", options: Options{Labels: "text"}},
	{name: "first cell empty", text: "\t2\n2\t3\n3\t4\n", want: "!line 1…lacks a node"},
	{name: "title above other names", text: "Our network,,\nMentor,Pupil,years\na,b,1\n", want: "!line 1…title"},
	{name: "missing node", text: "from,to\n1,2\n2,3\n3,NA\n", want: "!line 4…\"NA\"…Labels = \"text"},
	{name: "Excel's hint", text: "sep=;\r\na,x;b\r\nb;c\r\n", want: "a,x~b b~c", options: Options{Header: "no"}},
	{name: "spreadsheet padding", text: "source,target,\na , b,\n,,\nb,c,\nc,a,\n,,\n", want: tabc},
	{name: "quotes", text: "source,target\n\"Fox, George\",\"a \"\"b\"\"\"\n\"two\nlines\",5\" disk\n", want: "5\" disk~two\nlines Fox, George~a \"b\""},
	{name: "open quote", text: "source,target\na,b\n\"c,d\ne,f\n", want: "!line 3…does not close"},
	{name: "comma in a name", text: "source,target\nFox, George,b\n", want: "!a cell short"},
	{name: "semicolons and prose", text: "Fox, G;Penn, W\nPenn, W;Fell, M\n", want: "Fell, M~Penn, W Fox, G~Penn, W"},
	{name: "two separators", text: "a,b,x;y\nb,c,x;z\n", want: "a~b b~c"},
	{name: "pipes", text: "1|2|-1\n2|3|0\n3|1|-1\n", want: "!line 1…not above 0"},
	{name: "pipes in labels", text: "sp|P1 sp|P2\nsp|P2 sp|P3\n", want: "!line 1"},
	{name: "decimal commas", text: "1 2 0,5\n2 3 1,5\n3 1 2,5\n", want: t123},
	{name: "tabs and names", text: "New York\tBoston\nBoston\tLos Angeles\n", want: "Boston~Los Angeles Boston~New York"},
	{name: "spaces and names", text: "George Fox William Penn\nWilliam Penn Margaret Fell\n", want: "!line 1…names have spaces"},
	{name: "arrows", text: "1 -> 2\n2 -> 3\n3 -> 1\n", want: "!Columns"},
	{name: "arrows between two kinds", text: "1 -> 11\n1 -> 12\n2 -> 11\n", want: "!column 2…Columns"},
	{name: "sorted, with weights like the targets", text: "1 2 4\n1 3 5\n2 3 2\n2 4 1\n3 5 1\n", want: "1~2 1~3 2~3 2~4 3~5"},
	{name: "steps before ordered pairs", text: "1 3 5\n1 2 4\n2 1 2\n2 4 6\n3 1 3\n3 2 3\n", want: "!share their labels"},
	{name: "rows that end in semicolons", text: "1 2;\n2 3;\n1 3;\n3 4;\n", want: "!take out the brackets and semicolons"},
	{name: "Python's pairs", text: "(1, 2)\n(2, 3)\n", want: "!take out the brackets"},
	{name: "Python's lists", text: "[1,2],\n[2,3]\n", want: "!take out the brackets"},
	{name: "tuples between tabs", text: "(0, 0)\t(0, 1)\n(0, 1)\t(1, 1)\n", want: "(0, 0)~(0, 1) (0, 1)~(1, 1)"},
	{name: "weighted path", text: "1 2 5\n2 3 1\n3 4 2\n", want: "1~2 2~3 3~4"},
	{name: "first node missing", text: ",2,5\n1,3,1\n1,4,2\n2,3,2\n", want: "!line 1"},
	{name: "matrix under numbers in no order", text: "7,3,5\n0,1,1\n1,0,0\n1,0,0\n", want: "3~7 5~7", options: Options{Format: Matrix}},
	{name: "DIMACS", text: "c a graph\np edge 3 2\ne 1 2\ne 2 3\n", want: "!this is DIMACS"},
	{name: "sparse6", text: ">>sparse6<<:Fa@|^\n", want: "!sparse6, which is not read"},
	{name: "weights", text: "1 2 5\n2 3 1\n3 1 2\n", want: t123},
	{name: "weights of one", text: "0 1 1\n1 2 1\n2 0 1\n", want: "0~1 0~2 1~2"},
	{name: "some weights", text: "1 2 0.5\n2 3\n3 1\n", want: t123},
	{name: "text and weights", text: "a b 1\nb c 2.5\nc a 3\n", want: tabc},
	{name: "times first", text: "140 1 2\n160 2 3\n160 3 1\n", want: "!Columns"},
	{name: "weights first", text: "0.5 1 2\n0.25 2 3\n", want: "!Columns"},
	{name: "empty target", text: "source,target\na,b\nz,\n", want: "a~b z"},
	{name: "declared nodes", text: "1 2\n" + layout.Declaration + " 5 7\n", want: "1~2 5 7"},
	{name: "header alone", text: "source,target\n", want: ""},
	{name: "header twice", text: "source,target\na,b\nsource,target\nb,c\nc,a\n", want: tabc},
	{name: "a column is missing", text: "target,weight\n1,2\n2,3\n", want: "!column 2 holds weights"},
	{name: "totals", text: "source,target,weight\na,b,1\nTotal,,1\n", want: "!line 3…totals"},
	{name: "totals in two columns", text: "source,target\na,b\nTotal,\n", want: "!line 3…totals"},

	{name: "words over numbers", text: "left right\n1 2\n2 3\n3 1\n", want: t123},
	{name: "a word over weights", text: "gene,mate,score\na,b,1\nb,c,2\nc,a,3\n", want: tabc},
	{name: "paired names", text: "node_1,node_2\na,b\nb,c\nc,a\n", want: tabc},
	{name: "paired names further on", text: "year,node1,node2\n1999,1,2\n1999,2,3\n2000,3,1\n", want: t123},
	{name: "labels like names", text: "u v\nv w\nw u\n", want: "u~v u~w v~w"},
	{name: "labels like paired names", text: "n1 n2\nn3 n4\n", want: "n1~n2 n3~n4"},
	{name: "names among pairs", text: "a b\nV1 V2\nb c\n", want: "V1~V2 a~b b~c"},
	{name: "letters", text: "a b\nc d\n", want: "a~b c~d"},
	{name: "header or edge", text: "Mentor,Pupil\nAlice,Bob\nBob,Carol\n", want: "!line 1…Header = \"yes"},
	{name: "header, settled", text: "Mentor,Pupil\na,b\n", want: "a~b", options: Options{Header: "yes"}},
	{name: "edge, settled", text: "source target\na b\n", want: "a~b source~target", options: Options{Header: "no"}},
	{name: "header words as nodes", text: "from to\nto be\nbe from\n", want: "be~from be~to"},
	{name: "columns by name", text: "x,y,z\n1,a,b\n", want: "a~b", options: Options{Columns: "y,z"}},
	{name: "unknown column", text: "x,y\na,b\n", want: `!"x", "y"…"w"`, options: Options{Columns: "y,w"}},
	{name: "title", text: "My network,,\n,,\nsource,target,weight\na,b,1\n", want: "a~b"},
	{name: "details above", text: "Exported by,me\nsource,target\na,b\n", want: "!line 2…Header = \"yes"},
	{name: "title without a header", text: "Network 1\n1 2\n2 3\n3 1\n", want: "!line 1"},
	{name: "two titles", text: "My network\nleft right\n1 2\n2 3\n3 1\n", want: "!line"},
	{name: "count of nodes", text: "3\n1 2\n2 3\n", want: "!line 1…one cell"},
	{name: "counts", text: "4 5\n1 2\n2 3\n3 1\n3 4\n4 1\n", want: "!line 1…Header = \"yes"},
	{name: "hashtags", text: "#go #rust\n#rust #c\n# a comment\n", want: "!Comments"},
	{name: "hashtags under a header", text: "source,target\n#go,a\n", want: "!line 2…Comments"},
	{name: "hashtag or comment", text: "a b\n#go a\nb c\n", want: "!line 2…Comments"},
	{name: "comment, settled", text: "a b\n#go a\nb c\n", want: "a~b b~c", options: Options{Comments: "#"}},

	{name: "adjacency list", text: "1 2 3\n2 3\n3\n", want: "!adjlist"},
	{name: "regular adjacency list", text: "0 1 2 3\n1 0 2 3\n2 0 1 3\n3 0 1 2\n", want: "!adjlist"},
	{name: "adjacency list with colons", text: "1: 2\n2: 3\n", want: "!adjlist"},
	{name: "matrix", text: "0 1 1\n1 0 1\n1 1 0\n", want: "0~1 0~2 1~2"},
	{name: "matrix under names", text: "a,b,c\n0,1,1\n1,0,1\n1,1,0\n", want: tabc},
	{name: "matrix under numbers", text: "0,1,2\n0,1,1\n1,0,1\n1,1,0\n", want: "0~1 0~2 1~2"},
	{name: "matrix among names", text: ";a;b;c\na;0;1;1\nb;1;0;1\nc;1;1;0\n", want: tabc},
	{name: "matrix from R", text: "\"V1\" \"V2\" \"V3\"\n\"1\" 0 1 1\n\"2\" 1 0 1\n\"3\" 1 1 0\n", want: t123},
	{name: "two long rows", text: "0 1 2 3 4 5 6 7 8 9\n1 2 3 4 5 6 7 8 9 0\n", want: "!shaped like a matrix"},

	{name: "SNAP", text: "# Nodes: 3 Edges: 3\n# FromNodeId\tToNodeId\n1\t2\n2\t3\n3\t1\n", want: t123},
	{name: "SNAP, cut off", text: "# Nodes: 3 Edges: 4\n1\t2\n2\t3\n3\t1\n", want: "!line 4…cut off"},
	{name: "SNAP, overruled", text: "# Nodes: 3 Edges: 4\n1\t2\n2\t3\n3\t1\n", want: t123, options: Options{Comments: "#"}},
	{name: "SNAP, too many edges", text: "# Nodes: 3 Edges: 2\n1\t2\n2\t3\n3\t1\n", want: "!line 1…promises"},
	{name: "SNAP, too many nodes", text: "# Nodes: 2 Edges: 3\n1\t2\n2\t3\n3\t1\n", want: "!line 1…promises"},
	{name: "SNAP, huge", text: "# Nodes: 3 Edges: 99999999999999\n1\t2\n", want: "!line 1…of memory"},
	{name: "KONECT, isolated node", text: "% sym unweighted\n% 3 4 4\n1 2\n2 3\n3 1\n", want: t123 + " 4"},
	{name: "KONECT, bipartite", text: "% bip unweighted\n% 3 2 2\n1 1\n1 2\n2 1\n", want: "1~3 1~4 2~3"},
}

var formatCases = []readCase{
	{name: "mtx with one %", text: "%MatrixMarket matrix coordinate pattern symmetric\n4 4 3\n2 1\n3 1\n3 2\n", want: t123 + " 4"},
	{name: "mtx with zeros", text: mtxHead + "real general\n%\n3 3 4\n1 2 1.5e-3\n2 1 -2\n3 1 0.0\n3 2 1\n", want: "!line 5…not above 0"},
	{name: "mtx, complex", text: mtxHead + "complex hermitian\n2 2 1\n2 1 0 1\n", want: "1~2"},
	{name: "mtx array", text: "%%MatrixMarket matrix array real general\n2 2\n0\n1\n0\n0\n", want: "1~2"},
	{name: "mtx array, symmetric", text: "%%MatrixMarket matrix array integer symmetric\n3 3\n0\n1\n0\n0\n1\n0\n", want: "1~2 2~3"},
	{name: "mtx array, skew", text: "%%MatrixMarket matrix array real skew-symmetric\n3 3\n0\n1\n-1\n", want: "1~3 2~3", options: Options{Weights: "all"}},
	{name: "mtx, cut off", text: mtxHead + "pattern symmetric\n4 4 3\n2 1\n3 1\n", want: "!line 4…2 of the 3"},
	{name: "mtx, too long", text: mtxHead + "pattern symmetric\n4 4 1\n2 1\n3 1\n", want: "!line 4…more entries"},
	{name: "mtx from 0", text: mtxHead + "pattern general\n4 4 1\n0 1\n", want: "!line 3…from 1 to 4"},
	{name: "mtx, not square", text: mtxHead + "pattern general\n4 5 1\n1 1\n", want: "1~5 2 3 4 6 7 8 9"},
	{name: "mtx, huge", text: mtxHead + "pattern general\n2000000000 2000000000 90000000000000\n1 1\n", want: "!line 2…of memory"},
	{name: "banner.mtx", text: "3 3 1\n1 2\n", want: "!%%MatrixMarket"},

	{name: "GML without labels", text: "graph [\n" + gmlNodes + gmlEdges + "edge [ source 2 target 1 ] ]", want: t123},
	{name: "GML, edges first", text: "Creator \"x\" # note\ngraph[" + gmlEdges + gmlNodes + "node[id 9 graphics[x 1.5 y[z 1]]]]", want: t123 + " 9"},
	{name: "GML labels", text: `graph [ node [ id 0 label "&#233;&quot;]" ] node [ id 1 label "R&D \"x\" y" ] edge [ source 0 target 1 ] ]`, want: `R&D "x" y~é"]`},
	{name: "GML from igraph", text: `graph [ node [ id 0 name "a" ] node [ id 1 name "b" ] edge [ source 0 target 1 ] ]`, want: "a~b"},
	{name: "GML, one label twice", text: `graph [ node [ id 0 label "a" ] node [ id 1 label "a" ] edge [ source 0 target 1 ] ]`, want: "0~1"},
	{name: "GML, cut off", text: "graph [\n" + gmlNodes + gmlEdges, want: "!line 4…cut off"},
	{name: "GML, unknown node", text: "graph [\n" + gmlNodes + "edge [ source 1 target 7 ] ]", want: `!line 3…"7"`},
	{name: "GML, one id twice", text: "graph [\n" + gmlNodes + gmlNodes + "]", want: "!line 3…second node"},
	{name: "GML, two graphs", text: "graph [ ]\ngraph [ ]", want: "!line 2…second graph"},
	{name: "GML, deep", text: "graph [" + strings.Repeat("a [ ", 200), want: "!limit of 100"},

	{name: "GraphML", text: `<?xml version="1.0"?><!-- <node id="x"/> --><graphml><graph>` + graphMLBody + `<node id="&lt;z&#233;>"/></graph></graphml>`, want: "<zé> " + tabc},
	{name: "GraphML with prefixes", text: `<g:graphml xmlns:g="x"><g:graph><g:node id="a"><g:data key="k"><y:node id="q"/></g:data></g:node></g:graph></g:graphml>`, want: "a"},
	{name: "GraphML from igraph", text: `<graphml><key id="v" for="node" attr.name="name"/><graph><node id="n0"><data key="v">a</data></node>` +
		`<node id="n1"><data key="v"><![CDATA[b&]]></data></node><edge source="n0" target="n1"/></graph></graphml>`, want: "a~b&"},
	{name: "GraphML, nested", text: `<graphml><graph><node id="z"><graph>` + graphMLBody + `</graph></node></graph></graphml>`, want: tabc + " z"},
	{name: "GraphML in Latin-1", text: "<?xml version='1.0' encoding='ISO-8859-1'?><graphml><graph><node id='\xe9'/></graph></graphml>", want: "é"},
	{name: "GraphML, cut off", text: "<graphml><graph>\n" + graphMLBody, want: "!line 3…cut off"},
	{name: "GraphML, misnested", text: "<graphml><graph>\n</graphml>", want: "!line 2…<graph> must close"},
	{name: "GraphML, no quotes", text: "<graphml><graph>\n<node id=a/></graph></graphml>", want: "!line 2…malformed"},
	{name: "GraphML, entities", text: `<!DOCTYPE g [<!ENTITY a "b">]><graphml/>`, want: "!entities"},
	{name: "GraphML, hyperedge", text: "<graphml><graph><hyperedge/></graph></graphml>", want: "!hyperedge"},
	{name: "GraphML, deep", text: "<graphml>" + strings.Repeat("<a>", 200), want: "!limit of 100"},
	{name: "GEXF", text: `<?xml version="1.0"?><gexf></gexf>`, want: "!no <graph>"},

	{name: "Pajek", text: "% c\n*Network x\n*Vertices 4\n1 \"a b\" 0.1 0.2\n2 \"é&#34;\"\n3 c\n*Arcs\n1 2 1\n*Edges\n2 3\n", want: `4 a b~é" c~é"`},
	{name: "Pajek lists", text: "*vertices 3\n*edgeslist\n1 2 3\n*arcslist\n2 3\n*Partition p\n*Vertices 3\n1\n1\n2\n", want: t123},
	{name: "Pajek matrix", text: "*Vertices 3\n*Matrix\n0 1 1\n0 0 2.5\n0 0 0\n", want: t123},
	{name: "Pajek, two modes", text: "*Vertices 3 1\n*Matrix\n1 1\n", want: "1~2 1~3"},
	{name: "Pajek, short matrix", text: "*Vertices 3\n*Matrix\n0 1 1\n", want: "!cut off"},
	{name: "Pajek, cut off", text: "*Vertices 3\n1 a\n2 b\n", want: "!cut off"},
	{name: "Pajek, unknown node", text: "*Vertices 3\n*Edges\n1 4\n", want: "!line 3…from 1 to 3"},
	{name: "Pajek, huge", text: "*Vertices 99999999999999999999999\n", want: "!of memory"},

	{name: "plain.graph", text: "% c\n5 3\n2 3\n1 3\n% c\n1 2\n\n\n", want: t123 + " 4 5"},
	{name: "weights.metis", text: "3 3 011 2\n7 7 2 1 3 1\n7 7 1 1 3 9\n7 7 1 1 2 9\n", want: t123},
	{name: "cut.graph", text: "3 3\n2 3\n1 3\n", want: "!line 3…cut off"},
	{name: "one-sided.graph", text: "3 2\n2\n1 3\n1\n", want: "!only one of its ends"},
	{name: "count.graph", text: "3 2\n2 3\n1 3\n1 2\n", want: "!line 1…lists 3"},
	{name: "long.graph", text: "2 1\n2\n1\n1\n", want: "!line 4…more lines"},
	{name: "huge.graph", text: "3 99999999999999\n", want: "!of memory"},
	{name: "METIS without a name", text: "4 4\n2 3\n1 3\n1 2 4\n3\n", want: "!counts"},
}

func TestRead(t *testing.T) {
	for _, c := range allCases() {
		n, err := Read(strings.NewReader(c.text), c.name, c.options)
		got := ""
		if err == nil {
			got = describe(n)
		}
		if !matches(got, err, c.want) {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestNotesCountWhatIsDropped(t *testing.T) {
	n := mustRead(t, "% asym posweighted\n1 2 5\n2 1 5\n2 2 1\n2 3 0\n", Options{Weights: "positive"})
	want := []string{
		"left out 1 listed pair by weight", "dropped the direction of 3 edges", "dropped the weight of 3 edges", "dropped 1 loop", "dropped 1 repeated edge, in either direction",
	}
	if !slices.Equal(n.Notes, want) || n.Dropped != (Dropped{Directions: 3, Weights: 3, Light: 1, Loops: 1, Repeats: 1}) {
		t.Errorf("got %q and %+v", n.Notes, n.Dropped)
	}
}

func TestLabelsThatLookAlikeGetANote(t *testing.T) {
	for _, other := range []string{"o'neill-fox", "O’Neill-Fox", "O'Neill–Fox", "O'Neill-Fox."} {
		n := mustRead(t, "from,to\nO'Neill-Fox,a\na,"+other+"\n", Options{})
		if n.Graph.Nodes() != 3 || len(n.Notes) != 1 || !strings.Contains(n.Notes[0], other) {
			t.Errorf("%s: %d nodes, and the notes %q", other, n.Graph.Nodes(), n.Notes)
		}
	}
}

// longList returns a ring of many chunks, with a row for each i and i+1 in the given format.
func longList(head, format string) string {
	var text strings.Builder
	text.WriteString(head)
	for i := range ringSize {
		_, _ = fmt.Fprintf(&text, format, i*7919%ringSize+1, (i*7919+1)%ringSize+1)
	}
	return text.String()
}

const ringSize = 60_000

func TestChunksAndThreadsChangeNothing(t *testing.T) {
	for _, c := range []struct{ head, format, label string }{
		{"", "%d %d\n", "%d"},
		{"", "%d\t%d\t1.5e-3\r\n", "%d"},
		{"", "%d  %d\r", "%d"},
		{"", "%d00000000000 %d00000000000\n", "%d00000000000"},
		{"from,to,note\n", "n%d,n%d,\"a\n\n1,2\n\"\"b\"\"\"\n", "n%d"},
		{fmt.Sprintln(mtxHead+"real general\n", ringSize, ringSize, ringSize), "%d %d 0.5\n", "%d"},
		{fmt.Sprintln("*Vertices", ringSize, "\n*Edges"), "%d %d 1\n", "%d"},
	} {
		text := longList(c.head, c.format)
		var want []string
		for i := range ringSize {
			a, b := fmt.Sprintf(c.label, i+1), fmt.Sprintf(c.label, (i+1)%ringSize+1)
			want = append(want, min(a, b)+"~"+max(a, b))
		}
		slices.Sort(want)
		var first *Network
		for _, threads := range []budget.Threads{1, 5} {
			n, err := Read(strings.NewReader(text), "", Options{Threads: threads})
			if first == nil {
				first = n
			}
			if err != nil || describe(n) != strings.Join(want, " ") || !slices.Equal(n.Graph.Links, first.Graph.Links) {
				t.Errorf("%q on %d threads: wrong graph, or %v", c.format, threads, err)
			}
			_, err = Read(strings.NewReader(text+"7\n"+text[len(c.head):]), "", Options{Threads: threads})
			if line := fmt.Sprintf("!line %d:", countLines(text)+1); !matches("", err, line) {
				t.Errorf("%q on %d threads: got %v, want %s", c.format, threads, err, line)
			}
		}
	}
}

func TestLongGMLAndGraphML(t *testing.T) {
	for _, c := range []struct{ head, node, edge, bad, tail string }{
		{"graph [\n", "node [ id %d ]\r", "edge [\r\nsource %d target %d ] # note\n", "edge [ source 0 target 1 ]", "]"},
		{"<graphml><graph>\n", "<node id='%d'/>\r\n", "<!-- note --><edge source=\"%d\"\r\ntarget=\"%d\"></edge>\n", "<edge source='0' target='1'/>", "</graph></graphml>"},
	} {
		var rising, falling []byte
		for i := range ringSize {
			rising, falling = fmt.Appendf(rising, c.node, i+1), fmt.Appendf(falling, c.node, ringSize-i)
		}
		want, edges := describe(mustRead(t, longList("", "%d %d\n"), Options{})), longList("", c.edge)
		for _, body := range []string{c.head + string(rising) + edges, c.head + edges + string(falling)} {
			if describe(mustRead(t, body+c.tail, Options{})) != want {
				t.Errorf("%s: wrong graph", c.head)
			}
			_, err := Read(strings.NewReader(body+c.bad+c.tail), "", Options{})
			if line := fmt.Sprintf("!line %d:", countLines(body)+1); !matches("", err, line) {
				t.Errorf("%s: got %v, want %s", c.head, err, line)
			}
		}
	}
}

func TestCutOffListsAreRefusedOrNoted(t *testing.T) {
	text := longList("source,target,weight\n", "%d,%d,2.5\n")[:5000]
	for cut := len(text) - 20; cut < len(text); cut++ {
		n, err := Read(strings.NewReader(text[:cut]), "", Options{})
		if text[cut-1] != '\n' && !matches("", err, "!cut off") && (err != nil || !strings.Contains(strings.Join(n.Notes, ""), "cut off")) {
			t.Errorf("ending in %q: got %v", text[cut-20:cut], err)
		}
	}
	packed := gzipped(longList("", "%d %d\n"))
	for _, cut := range []int{3, len(packed) / 2, len(packed) - 1} {
		if _, err := Read(strings.NewReader(packed[:cut]), "", Options{}); !matches("", err, "!cut off") {
			t.Errorf("gzip cut at %d: got %v", cut, err)
		}
	}
}

// endless repeats a byte for ever.
type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestLimits(t *testing.T) {
	if _, err := Read(strings.NewReader("a "+strings.Repeat("b", label.MaxBytes+1)), "", Options{}); !matches("", err, "!limit of 64 KiB") {
		t.Errorf("long label: got %v", err)
	}
	if testing.Short() {
		t.Skip("the other limits take a second to reach")
	}
	if _, err := Read(endless('x'), "", Options{}); !matches("", err, "!line 1…long") {
		t.Errorf("endless line: got %v", err)
	}
	bomb := strings.Repeat(gzipped("#"+strings.Repeat(" ", 1<<20)+"\n"), (256<<20)>>20+1)
	if _, err := Read(strings.NewReader(gzipped("1 2\n")+bomb), "", Options{}); !matches("", err, "!200 times") {
		t.Errorf("gzip bomb: got %v", err)
	}
}

func countLines(s string) int {
	return strings.Count(s, "\n") + strings.Count(s, "\r") - strings.Count(s, "\r\n")
}
