package layout

import (
	"errors"
	"io"
	"slices"
)

// OfNodes settles a table of a graph's nodes, whose header must name their column.
func OfNodes(r io.Reader) (t *Table, column int, err error) {
	names := slices.Insert(slices.Clone(nodeNames[:4]), 2, nodeNames[4]) // edges go by an index sooner than by a name
	if t, err = open(r, Options{}, kind{hashtags: true, knows: func(cells []string, _ []Row) bool { return columnNamed(cells, names...) >= 0 }}); err != nil {
		return nil, 0, err
	} else if !t.known || t.short {
		return nil, 0, errors.New("a node table needs a header with a column called id, node, index, name or label")
	}
	return t, columnNamed(t.Header.Cells, names...), nil
}
