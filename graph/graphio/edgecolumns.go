package graphio

import (
	"slices"
	"strings"
	"unicode"
)

// This file works out which columns of an edge list hold the nodes, and
// refuses tables that only look like edge lists.

func endNames(words string) []pattern {
	return []pattern{
		lazily(`^(` + words + `)$`),
		lazily(`^(node|vertex)?(` + words + `)(node|vertex)?(id|index)?$`),
		lazily(`^(` + words + `)(node|vertex)?(name|label)$`),
	}
}

var (
	sourceNames = endNames("source|src|from")
	targetNames = endNames("target|tgt|trg|dst|dest|destination|to")
	// partners are other names that two columns of nodes go by. They may be labels too.
	partners = [][2]string{
		{"u", "v"}, {"i", "j"}, {"ego", "alter"}, {"head", "tail"}, {"tail", "head"}, {"start", "end"}, {"parent", "child"},
		{"sender", "receiver"}, {"sender", "recipient"}, {"origin", "destination"}, {"citing", "cited"}, {"follower", "followee"},
	}
	twoNumbers = lazily(`^\d+[ \t]+\d+([ \t]|$)| [{"]`)
)

var edgeTables = tableKind{
	isHeader: func(cells []string) bool {
		return columnNamed(cells, sourceNames...) >= 0 && columnNamed(cells, targetNames...) >= 0
	},
	// A first cell such as `1 2 0` or `a b {'w': 1` has been cut at a comma that separates nothing.
	fits: func(r row) bool {
		return len(r.cells) >= 2 && (r.quoted&1 != 0 || !twoNumbers().MatchString(r.cells[0]))
	},
	tailsAfter: 2,
}

// arePartners tells whether two names go together as node1 and node2, or as parent and child, do.
func arePartners(one, other string) bool {
	one, other = plainName(one), plainName(other)
	for _, ends := range []string{"12", "01", "ab"} {
		if stem, ok := strings.CutSuffix(one, ends[:1]); ok && other == stem+ends[1:] && strings.ContainsFunc(stem, unicode.IsLetter) {
			return true
		}
	}
	return slices.Contains(partners, [2]string{one, other})
}

// edgeTable is a table whose rows are edges.
type edgeTable struct {
	*table
	ends  [2]int // the columns of the nodes
	usual row    // the first row of data
	width int    // cells in a usual row
	kinds bool   // a third column of words is no part of the labels
	named bool   // the header's names gave the columns
	first *row   // the first row, where only the whole file can tell whether it is an edge
}

func planEdges(t *table) (*edgeTable, error) {
	e := &edgeTable{table: t, ends: [2]int{0, 1}, width: 2}
	if err := e.findHashtags(); err != nil {
		return nil, err
	}
	if t.columns == "" && !t.hasHeader() {
		if err := e.refuseMatrix(); err != nil {
			return nil, err
		}
	}
	if t.header == "" && !t.hasHeader() && e.startsWithHeader() {
		t.takeHeader()
		t.noteHeader(t.names)
	}
	if !t.hasHeader() && len(t.sample) > 1 && len(t.sample[0].cells) == 1 && len(t.sample[1].cells) > 1 && t.header != "no" {
		return nil, oneCell(t.sample[0].line, t.sample[0].text)
	}
	if err := e.checkRowNames(); err != nil {
		return nil, err
	}
	if err := e.chooseEnds(); err != nil {
		return nil, err
	}
	if len(t.sample) > 0 {
		e.usual, e.width = t.sample[0], len(t.sample[0].cells)
	}
	if t.hasHeader() && (e.named || e.width < len(t.names.cells) && t.dialect.separator != blanks) {
		e.width = len(t.names.cells)
	}
	if t.columns == "" && !e.named {
		if err := e.doubtColumns(); err != nil {
			return nil, err
		}
		e.kinds = e.width == 3 && hasKinds(t.sample)
	}
	if t.header == "" && !t.hasHeader() && len(t.sample) > 0 {
		e.first = &t.sample[0]
	}
	if max(e.ends[0], e.ends[1]) > 1 {
		e.tailsAfter = max(e.ends[0], e.ends[1]) + 1
	}
	return e, nil
}

func oneCell(line int, text string) error {
	return errorAt(line, "%s is one cell, and an edge needs two; take out a title or other text, give --separator if it holds both nodes, or --input-format if this is no edge list", show(text))
}

// findHashtags lets labels start with a comment mark where the table shows that they do.
func (e *edgeTable) findHashtags() error {
	if e.comments != "" || e.hasNumberedNodes() {
		return nil
	}
	d := e.dialect
	d.hashtags = true
	probe := scanner{dialect: d, text: e.head, pos: e.from}
	e.hashtags = e.hasHeader() && d.separator != blanks
	for !e.hashtags && probe.nextRow() {
		second := probe.cell(1)
		e.hashtags = len(second) > 1 && !probe.isQuoted(1) && probe.isMark(second[0]) && startsWord(second[1])
	}
	if e.hashtags && !e.hasHeader() {
		return e.resample()
	}
	return nil
}

// hasNumberedNodes tells whether the rows below the first start with two whole numbers.
func (e *edgeTable) hasNumberedNodes() bool {
	return shareOf(e.sample[min(1, max(len(e.sample)-1, 0)):], startsWithNumbers) == 1
}

// startsWithHeader tells whether the first row has names above columns of numbers.
func (e *edgeTable) startsWithHeader() bool {
	if len(e.sample) < 2 {
		return false
	}
	first, below := e.sample[0], e.sample[1:]
	if first.cell(0) == "" { // above the index of pandas or R
		return len(first.cells) > 2 && below[0].cell(0) != "" && (isWord(first.cell(1)) || first.cell(1) == "0" && first.cell(2) == "1")
	}
	if first.cell(0) == "0" && first.cell(1) == "1" { // the names that pandas gives by default
		return len(below) > 1 && allIn(below, 0, isWord) && allIn(below, 1, isWord)
	}
	if !isWord(first.cell(0)) || len(first.cells) > 1 && !isWord(first.cell(1)) {
		return false
	}
	if allIn(below, 0, isNumber) && allIn(below, 1, isNumber) {
		return true
	}
	for column, name := range first.cells {
		if len(first.cells) > 1 && isWord(name) && !isMissing(name) && (column > 1 || len(below) > 2) && allIn(below, column, isNumber) {
			return true
		}
	}
	return false
}

func (e *edgeTable) chooseEnds() error {
	names := e.names.cells
	switch {
	case e.columns != "":
		columns, err := e.chosenColumns(2)
		copy(e.ends[:], columns)
		return err
	case edgeTables.isHeader(names):
		e.ends, e.named = [2]int{columnNamed(names, sourceNames...), columnNamed(names, targetNames...)}, true
		return nil
	}
	for i := range len(names) - 1 {
		if arePartners(names[i], names[i+1]) && (i > 0 || len(names) == 2 || !countsUp(e.sample)) {
			e.ends, e.named = [2]int{i, i + 1}, len(e.sample) == 0 || len(e.sample[0].cells) <= len(names)
			return nil
		}
	}
	if columnNamed(names, sourceNames[0], targetNames[0]) >= 0 && columnNamed(names, weightName) == 1 {
		return errorAt(e.names.line, "the header %s names one column of nodes, and an edge needs two; add the other, or give --columns", show(e.names.text))
	}
	first := e.firstDataColumn(2)
	e.ends = [2]int{first, first + 1}
	if len(names) > first+2 {
		e.notes.add("took the nodes from the columns %s and %s; --columns picks others", show(names[first]), show(names[first+1]))
	}
	return nil
}

var weightName = lazily(`^weights?$`)

// refuseMatrix refuses an adjacency matrix, with or without the nodes' names around it.
func (e *edgeTable) refuseMatrix() error {
	rows := e.sample
	if len(rows) < 3 {
		return nil
	}
	// The first row lists the labels that start the others.
	labels, labelled := rows[0].cells, false
	if size := len(rows[1].cells) - 1; size >= 2 && len(labels) >= size && (len(rows)-1 == size || !e.complete) {
		labels = labels[len(labels)-size:]
		labelled = len(rows)-1 <= size && (size > 2 || rows[0].cell(0) == "") && slices.EqualFunc(labels[:len(rows)-1], rows[1:], func(label string, r row) bool {
			return strings.TrimPrefix(label, "X") == strings.TrimPrefix(r.cell(0), "X") && isNumber(r.cell(size))
		})
	}
	headed := isWord(rows[0].cell(1)) || slices.Equal(rows[0].cells[:min(3, len(rows[0].cells))], []string{"0", "1", "2"}) || rows[0].cell(0) == ""
	if labelled || e.isSquare(rows, 0) || headed && (e.isSquare(rows[1:], 0) || e.isSquare(rows[1:], 1)) || isWord(rows[0].cell(0)) && e.isSquare(rows, 1) {
		return errorAt(rows[0].line, "this looks like an adjacency matrix, not a list of edges; save it as Matrix Market or as an edge on each line, or give --columns 1,2 if each line is an edge")
	}
	return nil
}

// isSquare tells whether the rows, past some columns of names, are a square
// of numbers that is symmetric, or has a diagonal of zeros, or only zeros, ones and fractions.
func (e *edgeTable) isSquare(rows []row, skipped int) bool {
	size := len(rows[0].cells) - skipped
	if size < 3 || len(rows) > size || len(rows) < size && e.complete {
		return false
	}
	symmetric, hollow, fractions := size > 3, true, true // three edges with weights are often symmetric
	for i, r := range rows {
		for j := range rows {
			x, ok := decimal(r.cell(skipped + j))
			if !ok || len(r.cells) != skipped+size {
				return false
			}
			symmetric, hollow = symmetric && r.cells[skipped+j] == rows[j].cell(skipped+i), hollow && (i != j || x == 0)
			fractions = fractions && (x == 0 || x == 1 || isFraction(r.cells[skipped+j]))
		}
	}
	return symmetric || hollow || fractions
}

// doubtColumns returns an error if the columns that were taken for the nodes,
// for want of names, may well be something else.
func (e *edgeTable) doubtColumns() error {
	rows, a, b := e.sample, e.ends[0], e.ends[1]
	if !e.hasHeader() && len(rows) > 1 && isWord(rows[0].cell(0)) && isWord(rows[0].cell(1)) && len(valuesIn(rows, 1)) > 1 {
		rows = rows[1:] // the first may yet be a header
	}
	if len(rows) == 0 {
		return nil
	}
	doubt := func(format string, values ...any) error {
		return errorAt(rows[0].line, "in %s, "+format, slices.Insert(values, 0, any(show(rows[0].text)))...)
	}
	mostly := func(column int, test func(string) bool) bool {
		return shareOf(rows, func(r row) bool { return r.quoted>>column&1 == 0 && test(r.cell(column)) }) > 0.5
	}
	never := func(column int, test func(string) bool) bool {
		return !slices.ContainsFunc(e.sample, func(r row) bool { return test(r.cell(column)) })
	}
	switch {
	case mostly(a, isUnbalanced) || mostly(b, isUnbalanced):
		return doubt("a label seems to be cut at a separator inside its brackets; put quotes around each label, or give --separator or --columns")
	case mostly(a, func(cell string) bool { return strings.HasSuffix(cell, ":") }),
		allIn(rows, a, isInteger) && shareOf(rows, func(r row) bool { return numberList().MatchString(r.cell(b)) && !isInteger(r.cell(b)) }) > 0.2:
		return doubt("the punctuation suggests an adjacency list; write just one edge on each line, or give --columns 1,2 if each line is one")
	case mostly(a, isFraction) && never(b, isFraction) || mostly(b, isFraction) && never(a, isFraction):
		return doubt("one of the two columns holds fractions, which look like weights, not nodes; say which columns hold the nodes, as in --columns 1,2")
	case e.width > 8 && !e.hasHeader() && allIn(rows, e.width-1, isNumber):
		return doubt("there are %d cells, as in a matrix or an adjacency list; write one edge on each line, or give --columns 1,2 if each line is one", e.width)
	case shareOf(rows, func(r row) bool { return len(r.cells) > b+1 }) < 1:
		return nil // rows of other widths are judged one by one
	case a == 0 && (looksNumbered(e.sample) || looksIndexed(rows)):
		return doubt("the first column may number the rows or start an adjacency list; give --columns 2,3 if it numbers them, or --columns 1,2 if each line is an edge between its first two cells")
	}
	if one, other, found := likelierEnds(rows, a, b); found {
		return doubt("columns %d and %d share their values, and columns %d and %d share none; say which hold the nodes with --columns %[2]d,%[3]d or --columns %[4]d,%[5]d", one+1, other+1, a+1, b+1)
	}
	return nil
}

var numberList = lazily(`^\d+[ ,;|][\d ,;|]*$`)

func isUnbalanced(cell string) bool {
	return strings.Count(cell, "(")+strings.Count(cell, "[") != strings.Count(cell, ")")+strings.Count(cell, "]")
}

// looksNumbered tells whether the first column is 0, 1, 2, … and the next two
// could be the nodes. A short path or ring with weights starts so too.
func looksNumbered(rows []row) bool {
	if !countsUp(rows) || slices.ContainsFunc(rows, func(r row) bool { return len(r.cells) < 3 }) {
		return false
	}
	if allIn(rows, 1, isWord) && allIn(rows, 2, isWord) {
		return true
	}
	second, third := valuesIn(rows, 1), valuesIn(rows, 2)
	if len(third) == 1 || !allIn(rows, 2, isInteger) {
		return false
	}
	first := valuesIn(rows, 0)
	hasLoop := shareOf(rows, func(r row) bool { return r.cells[0] == r.cells[1] }) > 0
	listsBack := shareOf(rows, func(r row) bool {
		return r.cells[2] != r.cells[0] && slices.ContainsFunc(rows, func(back row) bool { return back.cells[0] == r.cells[2] && slices.Contains(back.cells[1:], r.cells[0]) })
	}) == 1
	isRing := shareOf(rows, func(r row) bool { return first[r.cells[1]] }) > 0.8 && len(second) == len(rows) && shared(second, third) < len(rows)-1
	return hasLoop || listsBack || shared(second, third) > shared(first, second) || len(rows) > 5 && !isRing
}

// looksIndexed tells whether the first column never repeats and the next two are
// alike, as when a numbered table has been filtered or sorted.
func looksIndexed(rows []row) bool {
	first := valuesIn(rows, 0)
	if len(first) < len(rows) {
		return false
	}
	second, third := valuesIn(rows, 1), valuesIn(rows, 2)
	// A few small numbers, such as ratings, meet the labels by chance.
	if shared(first, second) == 0 && shared(second, third) > 0 && (len(third) > 5 || allIn(rows, 2, isWord)) {
		return true
	}
	if len(rows) < 10 {
		return false
	}
	if len(third) > 2 && 2*shared(second, third) >= max(len(second), len(third)) {
		return true
	}
	var highest [3]uint64
	for _, r := range rows {
		for column := range highest {
			n, ok := plainNumber(r.cell(column))
			if !ok {
				return false
			}
			highest[column] = max(highest[column], n)
		}
	}
	return 4*len(third) > len(rows) && highest[2] < 2*highest[1] && highest[1] < 2*highest[2]
}

// hasKinds tells whether a third column of words names kinds of edge: the first two share labels, and it has none of them.
func hasKinds(rows []row) bool {
	first, second, third := valuesIn(rows, 0), valuesIn(rows, 1), valuesIn(rows, 2)
	return 2*shared(first, second) > min(len(first), len(second)) && shared(first, third)+shared(second, third) == 0 &&
		shareOf(rows, func(r row) bool { return len(r.cells) == 3 }) == 1
}

// likelierEnds returns two columns that share many values, where columns a and b share none.
func likelierEnds(rows []row, a, b int) (one, other int, found bool) {
	var values []map[string]bool
	for column := range min(len(rows[0].cells), b+3) {
		values = append(values, valuesIn(rows, column))
	}
	if shared(values[a], values[b]) > 0 || len(values[a]) == 1 && isInteger(rows[0].cells[a]) {
		return 0, 0, false
	}
	for other := b + 1; other < len(values); other++ {
		for one := a; one < other; one++ {
			loops := shareOf(rows, func(r row) bool { return r.cell(one) == r.cell(other) })
			if n := shared(values[one], values[other]); n >= 2 && 2*n >= max(len(values[one]), len(values[other])) && loops < 0.2 {
				return one, other, true
			}
		}
	}
	return 0, 0, false
}

func shared(one, other map[string]bool) (count int) {
	for value := range one {
		if other[value] {
			count++
		}
	}
	return count
}
