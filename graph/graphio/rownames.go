package graphio

// rowNames tells whether a table starts with the row names of R's write.table.
// The header has no name for those, so each of its names belongs one column further on.
type rowNames uint8

const (
	noRowNames      rowNames = iota
	rowNamesQuoted           // in quotes, as the header is
	rowNamesCounted          // 1, 2, 3, …
	rowNamesInDoubt          // the column without a name may as well be the last
)

func (t *table) findRowNames() rowNames {
	header, rows := t.names, t.sample
	wider := shareOf(rows, func(r row) bool { return len(r.cells) > len(header.cells) })
	oneMore := shareOf(rows, func(r row) bool { return len(r.cells) == len(header.cells)+1 })
	switch {
	case wider <= 0.5 || len(valuesIn(rows, 0)) < len(rows): // row names never repeat
		return noRowNames
	case oneMore == 1 && header.quoted != 0 && rows[0].quoted&1 != 0:
		return rowNamesQuoted
	case len(header.cells) == 1 && t.dialect.separator == ',': // one column with decimal commas
		return noRowNames
	case oneMore == 1 && rows[0].cell(0) == "1" && countsUp(rows):
		return rowNamesCounted
	}
	return rowNamesInDoubt
}

func (t *table) doubtRowNames() error {
	return errorAt(t.names.line, "%s has fewer cells than the rows below, which may start with row names, as R writes them; give %scolumns by number, as in 2,3 if they do and 1,2 if not",
		show(t.names.text), t.flagPrefix)
}

// checkRowNames refuses an edge list whose first column may be row names or nodes.
func (e *edgeTable) checkRowNames() error {
	// Nodes may count up too, as along a ring whose weights have no name.
	if e.rowNames == rowNamesCounted && !looksNumbered(e.sample) {
		e.rowNames = rowNamesInDoubt
	}
	if e.rowNames != rowNamesInDoubt || e.columns != "" || len(e.sample[0].cells) < 3 {
		return nil
	}
	if edgeTables.isHeader(e.names.cells) && !isInteger(e.sample[0].cell(0)) {
		return nil // likelier a separator inside a label, which checkWidth names
	}
	return e.doubtRowNames()
}
