package graphio

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/graph/internal/layout"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// Format is a file format, by its short name.
type Format string

// The formats that Read takes. Write takes the first four.
const (
	EdgeList      Format = "edgelist"
	CSV           Format = "csv"
	MatrixMarket  Format = "mtx"
	GraphML       Format = "graphml"
	GML           Format = "gml"
	GEXF          Format = "gexf"
	JSON          Format = "json"
	Pajek         Format = "pajek"
	METIS         Format = "metis"
	Matrix        Format = "matrix"
	AdjacencyList Format = "adjlist"
)

// format is all that is known of one format. Those that are not read are here to be refused by name.
type format struct {
	name       Format
	extensions string
	start      text.Pattern // how its files begin, if that tells
	read       func(d *draft, r io.Reader) error
	write      func(*writer)
}

const xmlProlog = `^\s*(<\?(?s:.*?)\?>\s*|<!--(?s:.*?)-->\s*|<!DOCTYPE[^>]*>\s*)*`

// knownFormats has them in the order in which their starts are tried.
var knownFormats []format

func init() { // the writer of edge lists asks how its text would be read
	knownFormats = []format{
		{EdgeList, ".txt .edges .edgelist .el .ncol", text.Lazily(`^` + layout.Declaration), readEdgeList, writeEdgeList},
		{CSV, ".csv", nil, readEdgeList, writeCSV},
		{MatrixMarket, ".mtx .mm", text.Lazily(`^\s*%+ ?(?i:MatrixMarket)`), readMatrixMarket, writeMatrixMarket},
		{GEXF, ".gexf", text.Lazily(xmlProlog + `<(\w+:)?gexf[\s>]`), readGEXF, nil},
		{GraphML, ".graphml", text.Lazily(`^\s*<(\?xml|!--|!DOCTYPE|(\w+:)?graphml[\s>]|html)`), readGraphML, writeGraphML},
		{Pajek, ".net .paj .pajek", text.Lazily(`^(\s*[%#][^\r\n]*[\r\n])*\s*\*(?i:vertices|network|partition|vector|description)\b`), readPajek, nil},
		{GML, ".gml", text.Lazily(`^(\s*(#[^\r\n]*[\r\n]|[A-Za-z]\w*\s+("[^"]*"|[-\d.]+)\s)){0,20}\s*graph\s*\[`), readGML, nil},
		{JSON, ".json", text.Lazily(`^\s*(\{\s*"|\[\s*[\[{])`), readJSON, nil},
		{METIS, ".graph .metis", nil, readMETIS, nil},
		{Matrix, "", nil, readMatrix, nil},
		{AdjacencyList, ".adjlist", text.Lazily(`^#.*\n# GMT .*\n`), readAdjacencyLists, nil},

		{name: "DOT", extensions: ".dot .gv", start: text.Lazily(`^(\s*(//.*|/\*(?s:.*?)\*/))*\s*(strict\s+)?(di)?graph(\s+("[^"]*"|\S+))?\s*\{(\s|\w+\s*-[->])`)},
		{name: "UCINET's DL", extensions: ".dl", start: text.Lazily(`^\s*(?i:dl[\s,]+n[rcm]?\s*=)`)},
		{name: "GDF", extensions: ".gdf", start: text.Lazily(`^\s*(?i:nodedef>)`)},
		{name: "LGL", extensions: ".lgl", start: text.Lazily(`^(# \S+\r?\n)+([^#\s]\S*( [-+.\de]+)?\r?\n)+# \S+\r?\n`)},
		{name: "TGF", extensions: ".tgf", start: text.Lazily(`^([^#%\s].*\n)+#[ \r]*\n\S+ \S`)},
		{name: "SIF", extensions: ".sif", start: text.Lazily(`^(\S+[ \t]p[pd][ \t]\S.*\n){2}`)},
		{name: "DIMACS", start: text.Lazily(`^(c\b.*\n)*p [a-z]+ +\d+ +\d+\s+[acen]\s`)},
		{name: "LEDA", start: text.Lazily(`^LEDA\.GRAPH\s`)},
		{name: "graph6 or sparse6", extensions: ".g6 .s6", start: text.Lazily(`^>>(graph|sparse)6<<`)},
		{name: "a pointer of Git LFS", start: text.Lazily(`^version https://git-lfs`)},
	}
}

// FormatNames lists the formats that Read takes.
func FormatNames() (names []string) {
	for _, f := range knownFormats {
		if f.read != nil {
			names = append(names, string(f.name))
		}
	}
	return names
}

// findFormat returns the first format that passes a test, or none.
func findFormat(test func(format) bool) format {
	if i := slices.IndexFunc(knownFormats, test); i >= 0 {
		return knownFormats[i]
	}
	return format{}
}

func formatNamed(name Format) format {
	return findFormat(func(f format) bool { return f.name == name })
}

func formatWithExtension(extension string) format {
	return findFormat(func(f format) bool { return slices.Contains(strings.Fields(f.extensions), extension) })
}

// detectFormat goes by the start of the text, and then by the extension.
func detectFormat(start []byte, extension string) (Format, error) {
	const glance = 2 << 10 // at a format that is not read, whose pattern may match on and on
	f := findFormat(func(f format) bool {
		return f.start != nil && (f.read != nil && f.start().Match(start) || f.read == nil && f.start().Match(start[:min(len(start), glance)]))
	})
	if f.name == "" {
		f = formatWithExtension(extension)
	}
	if f.name != "" && f.read == nil {
		return "", notRead(f.name)
	}
	return cmp.Or(f.name, EdgeList), nil
}

// FormatOf returns the format that the extension of an output path asks for,
// and whether ".gz" follows it. A path without one gets an edge list.
func FormatOf(path string) (f Format, gzipped bool, err error) {
	plain, gzipped := strings.CutSuffix(strings.ToLower(path), ".gz")
	if filepath.Ext(plain) == "" {
		return EdgeList, gzipped, nil
	} else if f := formatWithExtension(filepath.Ext(plain)); f.write != nil {
		return f.name, gzipped, nil
	}
	return "", false, fmt.Errorf("%s: end the name in .txt or .edges (edge list), .csv, .mtx or .graphml, with .gz after it to compress", path)
}

var otherFormat = "give " + text.Option("Format", "") + " for another format"

func notRead(name Format) error {
	return fmt.Errorf("this is %s, which is not read; export the graph as an edge list, GraphML or another format that %s lists", name, text.Option("Format", ""))
}
