package layout

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// Edges is the layout of an edge list.
type Edges struct {
	*Table
	Ends   [2]int // the columns of the nodes
	Weight int    // that of the weight, or −1
	Width  int    // the cells of the first row, with the empty ones at its end
	// IsMatrix tells that the table is no edge list, but an adjacency matrix; its header is then yet to be settled.
	IsMatrix bool

	fractions bool // some weights are, so a row that lacks one is still an edge
}

var (
	sourceName = text.Lazily(`^(source|src|from|row)(.*)$`)
	targetOf   = map[string][]string{"source": {"target", "destination", "dest"}, "src": {"dst", "dest", "tgt", "trg", "target"}, "from": {"to"}, "row": {"col", "column"}}
	firstOfTwo = text.Lazily(`^(node|nodeid|vertex|id|name|var|v|x|gene|protein|interactor|user|userid|actor|person|author|character|item|word)([1a])$`)

	weightNames = []text.Pattern{text.Lazily(`^weights?$`), text.Lazily(`^(w|value|values|rating|sign|count|freq|frequency|strength|cor|corr|correlation)$|weight|score$`)}
	otherNames  = text.Lazily(`^(t|key|index|year|month|day|type|layer|.*id|.*time.*|.*date.*)$`) // of numbers that are no weights
)

// namedEnds returns the columns whose names make them the nodes. A name such as
// node1 is none beside node3, or with a label that starts alike.
func namedEnds(names []string, others []Row) (ends [2]int, ok bool) {
	plain := make([]string, min(len(names), 1000))
	for i := range plain {
		if names[i] != "" && !text.IsDigit(names[i][0]) {
			plain[i] = plainName(names[i])
		}
	}
	shortest := math.MaxInt // source goes before source_type
	for i, name := range plain {
		var partners []string
		if m := sourceName().FindStringSubmatch(name); m != nil {
			for _, target := range targetOf[m[1]] {
				partners = append(partners, target+m[2])
			}
		} else if m := firstOfTwo().FindStringSubmatch(name); m != nil && !slices.Contains(plain, m[1]+string(m[2][0]+2)) && !startsLike(others, m[1], len(name)) {
			partners = []string{m[1] + string(m[2][0]+1)}
		}
		if j := slices.IndexFunc(plain, func(other string) bool { return slices.Contains(partners, other) }); j >= 0 && len(name) < shortest && (j > i || !firstOfTwo().MatchString(name)) {
			ends, ok, shortest = [2]int{i, j}, true, len(name)
		}
	}
	return ends, ok
}

// startsLike tells whether one of the first cells of some row is the stem with digits or one letter after it.
func startsLike(rows []Row, stem string, length int) bool {
	return slices.ContainsFunc(rows, func(r Row) bool {
		return slices.ContainsFunc(r.Cells[:min(len(r.Cells), 3)], func(cell string) bool {
			rest, ok := strings.CutPrefix(plainName(cell), stem)
			return ok && (text.AllDigits(rest) || len(stem+rest) == length)
		})
	})
}

// OfEdges settles an edge list. In a two-mode one, the columns of the nodes need share no labels.
// Its preamble may settle the columns, through adjust.
func OfEdges(r io.Reader, o Options, twoMode bool, adjust func(*Table) error) (*Edges, error) {
	t, err := start(r, o, kind{edges: true, knows: func(names []string, below []Row) bool {
		_, ok := namedEnds(names, below)
		return ok
	}})
	if err != nil {
		return nil, err
	}
	e := &Edges{Table: t, Ends: [2]int{0, 1}, Weight: -1}
	if err := cmp.Or(adjust(t), t.settleSeparator()); err != nil {
		return nil, err
	}
	unnamed, mayBeMatrix := *t, t.Given.Columns == ""
	if e.IsMatrix = mayBeMatrix && t.Given.Header != "no" && t.hasMatrixNames(); e.IsMatrix {
		return e, nil
	}
	err = t.settleHeader()
	if len(t.Rows) > 0 {
		e.Width = t.Rows[0].width
	}
	if e.IsMatrix = mayBeMatrix && !t.known && e.hasMatrixValues(); e.IsMatrix {
		*t = unnamed
		return e, nil
	} else if err != nil || len(t.Rows) == 0 {
		return e, err
	}
	if err := e.settleEnds(twoMode); err != nil {
		return nil, err
	}
	e.settleWeight()
	return e, nil
}

// settleEnds is rule 5.
func (e *Edges) settleEnds(twoMode bool) error {
	switch {
	case e.Given.Columns != "":
		columns, err := e.chosenColumns(2, 3)
		if len(columns) == 3 {
			e.Weight = columns[2]
		}
		copy(e.Ends[:], columns)
		return err
	case e.short:
		return e.doubtShortHeader()
	case e.known:
		e.Ends, _ = namedEnds(e.Header.Cells, nil)
		return nil
	case e.Separator != ';' && every(e.Rows, func(r Row) bool { return r.quoted == 0 && isCode(r) }):
		return e.Doubt(e.Rows[0].Line, "the rows are parts of lists or of a program; take out the brackets and semicolons around the labels, or put labels that hold them in quotes")
	}
	first := e.firstColumn(2)
	e.Ends = [2]int{first, first + 1}
	if why := e.doubtEnds(first, twoMode); why != "" {
		return e.Doubt(e.Rows[0].Line, "%s; %s", why, e.columnsAdvice())
	}
	return nil
}

// columnsAdvice lists the ways to read a table whose nodes are in doubt.
func (e *Edges) columnsAdvice() string {
	var ways []string
	if e.isOfNumbers() && (e.Width > 4 || e.rowNames() == 1 || e.isSquareAndEven()) {
		ways = append(ways, text.Option("Format", "matrix")+" if it is an adjacency matrix")
	}
	if !e.HasHeader() && len(distinct(e.Rows, 0)) == len(e.Rows) && !anyIn(e.Rows, 2, text.IsFraction) {
		ways = append(ways, text.Option("Format", "adjlist")+" if each line is a node and its neighbours")
	}
	ways = append(ways, columnsAB+" if each row is an edge between the columns A and B")
	if e.Separator == text.Blanks && anyIn(e.Rows, 0, isWord) {
		return "if names have spaces, put them in quotes or between tabs; else give " + strings.Join(ways, ", or ")
	}
	return "give " + strings.Join(ways, ", or ")
}

var (
	listPart = text.Lazily(`^\d+:$|^\d+(,\d+){2,}$|^\(.*,$|^(<?[-=]+>|--)$`) // of an adjacency list or a tuple, or an arrow
	notANode = text.Lazily(`^(weights?|time|timestamp|date|year)$`)
)

// isCode tells whether a row is like "(1, 2)", whose first cell does not close its bracket, or like "1 2;".
func isCode(r Row) bool {
	return strings.IndexAny(r.Cell(0), "([") == 0 && !strings.ContainsAny(r.Cell(0), ")]") || strings.HasSuffix(strings.TrimSpace(r.Text), ";")
}

// doubtEnds says why the column first and the next may not be the nodes, if there is a reason (rule 6).
func (e *Edges) doubtEnds(first int, twoMode bool) (why string) {
	rows, width := e.Rows, widest(e.Rows)
	isFractions := func(i int) bool { return holdsNumbers(rows, i) && anyIn(rows, i, text.IsFraction) }
	for _, end := range e.Ends {
		if notANode().MatchString(plainName(e.Header.Cell(end))) || isFractions(end) && (width > 2 || e.HasHeader()) ||
			slices.ContainsFunc(rows, func(r Row) bool { return r.quoted == 0 && listPart().MatchString(r.Cell(end)) }) {
			return fmt.Sprintf("column %d holds weights, times or parts of lists, which are no labels", end+1)
		}
	}
	if e.isOfNumbers() && (width > first+4 || e.isSquareAndEven() || width > 3 && anyIn(rows, 0, isWord)) {
		return "the table is all numbers, and shaped like a matrix"
	}
	var others []int // the columns that could be nodes
	for i := first; i < min(width, lookColumns); i++ {
		if i < first+2 || !isFractions(i) && columnNamed([]string{e.Header.Cell(i)}, weightNames...) < 0 {
			others = append(others, i)
		}
	}
	if len(others) <= 2 || twoMode && !anyIn(rows, others[2], isWord) {
		return ""
	}
	look := e.sharing()
	taken := look.share(first, first+1)
	if from, to := e.Column(first), e.Column(first+1); rises(from) && taken < 1 && !slices.Equal(from[1:], to[:len(to)-1]) { // a path rises too
		return fmt.Sprintf("column %d rises from row to row, as an index or a time does", first+1)
	}
	numbered := holdsNumbers(rows, first) && holdsNumbers(rows, first+1) // a sorted list's first nodes are then the weights' values too
	likeness := look.likeness(first, first+1)
	for i, a := range others {
		for _, b := range others[i+1:] {
			if (a > first || !numbered) && look.likeness(a, b) > likeness {
				return fmt.Sprintf("other columns share their labels more than columns %d and %d do", first+1, first+2)
			}
		}
	}
	if (taken < 0.1 || rows[0].attributes) && slices.ContainsFunc(others[2:], func(i int) bool { return anyIn(rows, i, isWord) }) {
		return fmt.Sprintf("columns %d and %d share few labels, and others hold words too", first+1, first+2)
	}
	return ""
}

// rises tells whether there are several cells, and each is a whole number above the one before.
func rises(cells []string) bool {
	var last uint64
	for i, cell := range cells {
		n, ok := text.PlainNumber(cell)
		if !ok || i > 0 && n <= last {
			return false
		}
		last = n
	}
	return len(cells) > 2
}

// settleWeight is rule 7.
func (e *Edges) settleWeight() {
	if e.Weight >= 0 {
		return
	}
	names := slices.Clone(e.Header.Cells)
	var numbers []int
	for i := range names {
		if slices.Contains(e.Ends[:], i) || i < e.firstColumn(2) {
			names[i] = ""
		} else if holdsNumbers(e.Rows, i) && !otherNames().MatchString(plainName(names[i])) {
			numbers = append(numbers, i)
		}
	}
	switch next := e.Ends[1] + 1; {
	case !e.HasHeader() || e.short:
		if next == e.Ends[0]+2 && holdsNumbers(e.Rows, next) {
			e.Weight, e.fractions = next, anyIn(e.Rows, next, text.IsFraction)
		}
	case columnNamed(names, weightNames...) >= 0:
		e.Weight = columnNamed(names, weightNames...)
	case len(numbers) == 1:
		e.Weight = numbers[0]
	}
}

// CheckWidth refuses a row whose cells past the nodes may be nodes too, or parts of their names (rule 8).
func (e *Edges) CheckWidth(s *text.Scanner) error {
	switch {
	case e.Given.Columns != "":
		return nil
	case s.Width < e.Width && s.MayBeCut(e.Source):
		return CutInRow(s)
	case e.HasHeader():
		return e.CheckNotWider(s, len(e.Header.Cells))
	case s.Width == e.Width || len(s.Cells) == len(e.Rows[0].Cells) || len(s.Cells) <= 3 && e.fractions:
		return nil
	}
	return e.Doubt(s.Line, "%s has %s, and line %d has %d; take out any title or counts above the rows, or %s", text.Show(s.RowText()), text.Counted(len(s.Cells), "cell"), e.Rows[0].Line, len(e.Rows[0].Cells), e.columnsAdvice())
}

// CutInRow returns the error for a last row that is not whole.
func CutInRow(s *text.Scanner) error {
	return text.Errorf(s.Line, "the file ends in the middle of the row %s, so it seems to be cut off; end the line if it is whole", text.Show(s.RowText()))
}

var digits = text.Lazily(`\d+`)

// CheckFirstRow refuses a first row that was read as an edge, if the whole list speaks against that (rule 9).
// It has so many edges in all, and recurs tells whether a label is in more than one.
func (e *Edges) CheckFirstRow(edges int64, recurs func(cell string) bool, highestBelow func() uint64) error {
	if e.HasHeader() || e.Given.Header != "" || len(e.Rows) < 2 {
		return nil
	}
	first := e.Rows[0]
	one, other := first.Cell(e.Ends[0]), first.Cell(e.Ends[1])
	if below := strconv.FormatInt(edges-1, 10); other == below && edges >= 5 || one == other && first.Cell(2) == below {
		if nodes, ok := text.PlainNumber(one); ok && nodes >= highestBelow() {
			return e.DoubtHeader("may be the counts of the nodes and edges below it")
		}
	}
	if isPandasHeader(first) && len(e.Preamble) == 0 && edges > 2 && e.Ends == [2]int{0, 1} {
		// A path or a tree may well start with a leaf 0, and pandas seldom writes spaces.
		if spaced := e.Separator == text.Blanks; !recurs("0") && (!recurs("1") && e.Rows[1].Cell(0) != "2" || !spaced && (e.Width > 2 || uint64(edges) > highestBelow())) {
			return e.DoubtHeader("may be the header that pandas writes, since node 0 comes nowhere else")
		} else if !spaced {
			e.Notes.Add("took line %d, %s, for an edge, not for the header that pandas writes", first.Line, text.Show(first.Text))
		}
	}
	isAlone := func(cell string) bool {
		shape := digits().ReplaceAllString(cell, "0")
		alike := func(below string) bool {
			return below != cell && digits().ReplaceAllString(below, "0") == shape || len(cell) == 1 && len(below) == 1
		}
		return !anyIn(e.Rows[1:], e.Ends[0], alike) && !anyIn(e.Rows[1:], e.Ends[1], alike) && !recurs(cell)
	}
	if isWord(one) && isWord(other) && isAlone(one) && isAlone(other) {
		return e.DoubtHeader("may be a header, since its labels come nowhere else")
	}
	return nil
}
