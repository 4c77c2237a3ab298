package graphio

import (
	"bytes"
	"cmp"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/label"
	"github.com/ergmsim/ergmsim/graph/internal/layout"
)

var writtenFormats = []Format{EdgeList, CSV, MatrixMarket, GraphML}

// awkwardLabels are labels that some reader or spreadsheet would take for something else.
var awkwardLabels = []string{
	"0", "1", "2", "3", "7", "007", "7.0", "1e+05", "0.5", "-1", "12345678901234567890123", "1.23457E+17", "a", "b", "Alice", "n1", "n2",
	"source", "target", "from", "to", "u", "v", "NA", "nan", "Total", "graph", "[", "{", "{}", "(a", "a:", "<graphml>", "*Vertices", "sep=;",
	"=1+1", "+a", "-a", "@a", "'=a", "''7", "'7", "'a", "#a", "# a", "%a", "%%MatrixMarket", "x#1", "a b", " a", "a ", "1 2", "a,b", "a;b", "a|b",
	"\ta", "a\nb", "a\r\nb", "a\r", `"`, `a"b`, `a\`, `a\"`, "&amp;", "&#10; x", "é", "e\u0301", "\ufeffa", "a\u00a0b", "\u0085", "漢", layout.Declaration,
}

func written(t testing.TB, f Format, n *Network) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := Write(&file, f, n.Graph.Nodes(), n.Labels, n.Graph.Rows()); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func checkRoundTrip(t *testing.T, n *Network) {
	t.Helper()
	for _, f := range writtenFormats {
		file := written(t, f, n)
		back, err := Read(bytes.NewReader(file), "", Options{})
		if f == CSV && slices.Contains(n.Graph.Degrees(nil), 0) {
			back, err = ReadFile(writtenWithNodes(t, n), Options{})
		}
		if err != nil {
			t.Fatalf("%s: %v, in %.500q", f, err, file)
		}
		if got, want := describe(back), describe(n); got != want {
			t.Fatalf("%s: got %.500q, want %.500q, from %.500q", f, got, want, file)
		}
	}
}

func randomGraph(random *rand.Rand, nodes, pairs int) *graph.Graph {
	edges := make([]graph.Edge, pairs)
	for i := range edges {
		edges[i] = graph.Edge{U: graph.Node(random.IntN(nodes)), V: graph.Node(random.IntN(nodes))}
	}
	g, _ := graph.FromEdges(nodes, 1, edges)
	return g
}

// someLabels draws distinct labels: awkward ones, or those among numbers, or numbers alone.
func someLabels(random *rand.Rand, count int) []string {
	pool := slices.Clone(awkwardLabels)
	random.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
	pool = pool[:min(count, []int{count, count, 2, 1, 0}[random.IntN(5)])]
	for i := 0; len(pool) < count; i++ {
		if !slices.Contains(pool, strconv.Itoa(i)) {
			pool = append(pool, strconv.Itoa(i))
		}
	}
	random.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
	return pool
}

func TestEveryLabelRoundTrips(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		nodes := 1 + random.IntN(8)
		checkRoundTrip(t, &Network{Graph: randomGraph(random, nodes, random.IntN(2*nodes)), Labels: NewLabels(someLabels(random, nodes))})
	}
	path, _ := graph.FromEdges(7, 1, []graph.Edge{{U: 0, V: 1}, {U: 1, V: 2}, {U: 2, V: 3}, {U: 3, V: 4}, {U: 4, V: 5}, {U: 5, V: 6}})
	checkRoundTrip(t, &Network{Graph: path, Labels: NewLabels(strings.Fields("7 5 6 4 3 2 1"))}) // 7 nodes and 5 edges?
	matching, _ := graph.FromEdges(6, 1, []graph.Edge{{U: 0, V: 1}, {U: 3, V: 4}, {U: 2, V: 5}})
	checkRoundTrip(t, &Network{Graph: matching}) // pandas' header?
	checkRoundTrip(t, &Network{Graph: &graph.Graph{}})
	checkRoundTrip(t, &Network{Graph: randomGraph(random, 30_000, 30_000)})
	checkRoundTrip(t, &Network{Graph: randomGraph(random, 300, 200), Labels: Labels{label.Names{First: label.SmallNumbers - 100}}})
}

func TestWrittenText(t *testing.T) {
	g, _ := graph.FromEdges(5, 1, []graph.Edge{{U: 0, V: 1}, {U: 1, V: 2}, {U: 2, V: 0}})
	for f, want := range map[Format]string{
		EdgeList:     "0 1\n0 2\n1 2\n# ergmsim-nodes: 3 4\n",
		CSV:          "source,target\n0,1\n0,2\n1,2\n",
		MatrixMarket: "%%MatrixMarket matrix coordinate pattern symmetric\n% ergmsim-first-label: 0\n5 5 3\n2 1\n3 1\n3 2\n",
	} {
		if got := string(written(t, f, &Network{Graph: g})); got != want {
			t.Errorf("%s: got %q, want %q", f, got, want)
		}
	}
	g, _ = graph.FromEdges(3, 1, []graph.Edge{{U: 0, V: 1}, {U: 1, V: 2}})
	if got := string(written(t, EdgeList, &Network{Graph: g, Labels: NewLabels([]string{"@ann", "bob", "é"})})); got != "@ann bob\nbob é\n" {
		t.Errorf("plain labels: got %q", got)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestWriteReportsFaults(t *testing.T) {
	g := randomGraph(rand.New(rand.NewPCG(1, 2)), 3, 9)
	for _, f := range writtenFormats {
		if err := Write(fullDisk{}, f, 3, Labels{}, g.Rows()); !matches("", err, "!disk full") {
			t.Errorf("%s: got %v", f, err)
		}
		if err := Write(&bytes.Buffer{}, f, 3, NewLabels([]string{"a", "", "c"}), g.Rows()); !matches("", err, "!empty") {
			t.Errorf("%s with an empty label: got %v", f, err)
		}
	}
}

func TestFormatOf(t *testing.T) {
	if f, gzipped, err := FormatOf("out.d/G.GraphML.GZ"); f != GraphML || !gzipped || err != nil {
		t.Errorf("got %v, %v, %v", f, gzipped, err)
	}
	if _, _, err := FormatOf("g.gml"); !matches("", err, "!g.gml….graphml") {
		t.Errorf("got %v", err)
	}
}

func TestSpreadsheetText(t *testing.T) {
	for label, want := range map[string]string{"=1+1": "'=1+1", " @a": "' @a", "-2+3": "'-2+3", "\tx": "'\tx", "-2": "-2", "'a": "'a", "'=a": "''=a", "a=b": "a=b"} {
		if got := SpreadsheetText(label); got != want {
			t.Errorf("%q: got %q, want %q", label, got, want)
		}
	}
	for _, name := range awkwardLabels {
		if back := string(label.Unguarded([]byte(SpreadsheetText(name)))); back != name {
			t.Errorf("%q came back as %q", name, back)
		}
	}
}

func TestPermuted(t *testing.T) {
	for want, labels := range map[string]Labels{"2 0": {}, "c a": NewLabels([]string{"a", "b", "c"}), "9 5": NewLabels([]string{"5", "7", "9"})} {
		if p := labels.Permuted([]graph.Node{2, 0, 1}); p.Label(0)+" "+p.Label(1) != want {
			t.Errorf("got %s %s, want %s", p.Label(0), p.Label(1), want)
		}
	}
}

// writtenWithNodes writes a CSV and its node table, and returns the path of the first.
func writtenWithNodes(t testing.TB, n *Network) string {
	path := filepath.Join(t.TempDir(), "g.csv")
	var nodes bytes.Buffer
	err := WriteNodeTable(&nodes, n.Labels, n.Graph.Degrees(nil))
	if err := cmp.Or(err, os.WriteFile(path, written(t, CSV, n), 0o666), os.WriteFile(NodeTablePath(path), nodes.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	return path
}
