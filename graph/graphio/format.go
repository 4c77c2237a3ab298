package graphio

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Format is a file format, by the name that a flag takes.
type Format string

// The formats that Read takes. Write takes the first four.
const (
	EdgeList     Format = "edgelist"
	CSV          Format = "csv"
	MatrixMarket Format = "mtx"
	GraphML      Format = "graphml"
	GML          Format = "gml"
	Pajek        Format = "pajek"
	METIS        Format = "metis"
)

var extensions = map[string]Format{
	".txt": EdgeList, ".edges": EdgeList, ".edgelist": EdgeList, ".el": EdgeList, ".ncol": EdgeList,
	".csv": CSV, ".mtx": MatrixMarket, ".mm": MatrixMarket, ".graphml": GraphML, ".gml": GML,
	".net": Pajek, ".paj": Pajek, ".pajek": Pajek, ".graph": METIS, ".metis": METIS,
}

// FormatOf returns the format that the extension of an output path asks for,
// and whether ".gz" follows it. A path without one gets an edge list.
func FormatOf(path string) (f Format, gzipped bool, err error) {
	ext, gzipped := extension(path)
	if ext == "" {
		return EdgeList, gzipped, nil
	}
	if f = extensions[ext]; writers[f] == nil {
		return "", false, fmt.Errorf("%s: end the name in .txt or .edges (edge list), .csv, .mtx or .graphml, with .gz after it to compress", path)
	}
	return f, gzipped, nil
}

// extension returns the extension of path in lower case, looking past ".gz".
func extension(path string) (ext string, gzipped bool) {
	path, gzipped = strings.CutSuffix(strings.ToLower(path), ".gz")
	return filepath.Ext(path), gzipped
}
