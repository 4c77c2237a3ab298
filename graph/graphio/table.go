package graphio

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// tableOptions is what the user has said of a table.
type tableOptions struct {
	header, separator, columns, comments string
	flagPrefix                           string // "--", or "--communities-"
}

func (o Options) table() tableOptions {
	return tableOptions{o.Header, o.Separator, o.Columns, o.Comments, "--"}
}

// tableKind is what tells one kind of table from another while its dialect is sought.
type tableKind struct {
	isHeader   func(cells []string) bool // the cells name the columns beyond doubt
	fits       func(r row) bool          // the row has been split as it should be
	tailsAfter int                       // see dialect
}

// row is a line from the start of a table.
type row struct {
	cells      []string
	quoted     uint64
	text       string
	line       int
	start, end int // in table.head
	nextLine   int
}

func (r row) cell(i int) string {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

// table is a text of rows and cells, of which the start has been looked at.
// Edge lists, community files and energy files are tables.
type table struct {
	tableOptions
	dialect
	source   *chunker
	head     []byte // the text that has been read
	from     int    // where in head the data begins,
	line     int    // and on which line
	sample   []row  // the first rows of data
	complete bool   // there are no other rows
	preamble []row  // the comments above the first row
	names    row    // the header, if there is one
	rowNames rowNames
	notes    notes
}

var (
	separatorNames = map[string]byte{"comma": ',', "semicolon": ';', "tab": '\t', `\t`: '\t', "space": blanks}
	separatorLine  = lazily(`^"?sep=([,;|\t])"?[,;\t]*(\r\n|\r|\n)`) // as Excel reads it
)

// openTable reads the start of a table, settles its dialect, and takes its
// header off if the user or the names say that there is one.
func openTable(text io.Reader, o tableOptions, kind tableKind) (*table, error) {
	if err := checkChoice(o.flagPrefix+"header", o.header, "yes", "no"); err != nil {
		return nil, err
	}
	t := &table{tableOptions: o, source: &chunker{text: text}, line: 1}
	t.dialect = dialect{separator: blanks, marks: cmp.Or(o.comments, "#%"), tailsAfter: kind.tailsAfter}
	if o.comments == "none" {
		t.marks = ""
	} else if strings.Trim(t.marks, "#%!/*$&") != "" {
		return nil, fmt.Errorf("--comments takes none, or some of the characters # %% ! / * $ &, not %s", show(o.comments))
	}
	for !t.source.done() && len(t.sample) == 0 && len(t.head) < 16<<20 {
		chunk, err := t.source.next(nil)
		if err != nil {
			return nil, onLine(countLines(t.head)+1, err)
		}
		t.head = append(t.head, chunk...)
		if t.split(t.dialect, 1) != nil {
			break
		}
	}
	given := o.separator
	if hint := separatorLine().FindSubmatch(t.head); hint != nil {
		given, t.from, t.line = cmp.Or(given, string(hint[1])), len(hint[0]), 2
	}
	if len(t.preamble) > 0 && t.preamble[0].text == declaration {
		t.settleAsWritten()
	}
	if err := t.chooseSeparator(cmp.Or(given, t.tableOptions.separator), kind); err != nil {
		return nil, err
	}
	if err := t.resample(); err != nil {
		return nil, err
	}
	return t, t.takeNamedHeader(kind)
}

// checkChoice refuses a flag's value unless it is empty or one of two.
func checkChoice(flag, value, one, other string) error {
	if value != "" && value != one && value != other {
		return fmt.Errorf("%s takes %s or %s, not %s", flag, one, other, show(value))
	}
	return nil
}

// settleAsWritten settles everything as it is in an edge list from Write.
func (t *table) settleAsWritten() {
	t.tableOptions.separator = cmp.Or(t.tableOptions.separator, "space")
	t.header, t.columns = cmp.Or(t.header, "no"), cmp.Or(t.columns, "1,2")
}

// resample splits the first rows anew.
func (t *table) resample() error { return t.split(t.dialect, 2000) }

// split sets the sample to at most the given number of rows in a dialect.
func (t *table) split(d dialect, most int) error {
	s := scanner{dialect: d, text: t.head, pos: t.from, nextLine: t.line, last: t.source.done()}
	t.sample, t.preamble, t.complete = nil, nil, false
	for s.next() {
		if len(t.sample) == most {
			return nil
		}
		r := row{quoted: s.quoted, line: s.line, start: s.start, end: s.pos, nextLine: s.nextLine}
		if s.comment == nil {
			r.text, r.cells = string(s.rowText()), make([]string, len(s.cells))
			for i, cell := range s.cells {
				r.cells[i] = string(cell)
			}
			t.sample = append(t.sample, r)
		} else if len(t.sample) == 0 && len(t.preamble) < 1000 {
			r.text = string(s.comment)
			t.preamble = append(t.preamble, r)
		}
	}
	t.complete = s.last
	return s.err
}

// chooseSeparator takes the separator under which a header shows, or else most rows fit.
func (t *table) chooseSeparator(given string, kind tableKind) error {
	if named, ok := separatorNames[strings.ToLower(given)]; ok {
		t.dialect.separator = named
		return nil
	} else if len(given) == 1 && !startsWord(given[0]) && !strings.ContainsAny(given, "\"\r\n") {
		t.dialect.separator = given[0]
		return nil
	} else if given != "" {
		return fmt.Errorf("%sseparator takes comma, semicolon, tab, space or one sign, not %s", t.flagPrefix, show(given))
	}
	const rows = 200
	best, bestShare := t.dialect, 0.0
	for _, separator := range []byte{'\t', ';', ',', '|', blanks} {
		if bytes.IndexByte(t.head, separator) < 0 {
			continue
		}
		d := t.dialect
		d.separator = separator
		_ = t.split(d, rows) // a fault shows again under the dialect that wins
		if at := t.headerRow(kind); at >= 0 && len(t.sample[at].cells) > 1 {
			t.dialect = d
			return nil
		}
		share := shareOf(t.sample, kind.fits)
		// Labels hold spaces far more often than they hold the other separators.
		if separator == blanks && bestShare >= 0.5 && (best.separator != '\t' || shareOf(t.sample, startsWithNumbers) <= bestShare) {
			if best.separator != '\t' && shareOf(t.sample, func(r row) bool { return splitsAlike(r, best.separator) }) == 1 {
				return t.twoSeparators(best.separator, blanks)
			}
		} else if share > bestShare {
			best, bestShare = d, share
		} else if share == bestShare && share > 0 && best.separator == ';' && separator == ',' && !t.commasAreText() {
			return t.twoSeparators(';', ',')
		}
	}
	t.dialect = best
	return nil
}

func (t *table) twoSeparators(one, other byte) error {
	return errorAt(t.sample[0].line, "either %q or %q could separate the cells of %s; say which with %sseparator", one, other, show(t.sample[0].text), t.flagPrefix)
}

var looseComma = lazily(`\D,\S|\d,[^\d ]|\d,\d+,\d`)

// commasAreText tells whether every comma is a decimal one, or has a space after it as in "Fox, George".
func (t *table) commasAreText() bool {
	return !slices.ContainsFunc(t.sample, func(r row) bool { return looseComma().MatchString(r.text) })
}

// splitsAlike tells whether the first two cells hold a separator equally often, as in "a|1 b|2".
func splitsAlike(r row, separator byte) bool {
	count := func(i int) int { return strings.Count(strings.Trim(r.cell(i), string(separator)), string(separator)) }
	return count(0) > 0 && count(0) == count(1)
}

func startsWithNumbers(r row) bool { return isInteger(r.cell(0)) && isInteger(r.cell(1)) }

// shareOf returns the share of the rows that pass a test, which is 0 without rows.
func shareOf(rows []row, test func(row) bool) float64 {
	passed := 0
	for _, r := range rows {
		if test(r) {
			passed++
		}
	}
	return float64(passed) / float64(max(len(rows), 1))
}

// allIn tells whether there are rows, and their cells in a column all pass a test.
func allIn(rows []row, column int, test func(string) bool) bool {
	return len(rows) > 0 && !slices.ContainsFunc(rows, func(r row) bool { return !test(r.cell(column)) })
}

// valuesIn returns the set of the cells in a column.
func valuesIn(rows []row, column int) map[string]bool {
	values := map[string]bool{}
	for _, r := range rows {
		values[r.cell(column)] = true
	}
	return values
}

// countsUp tells whether the first column numbers the rows, from 0 or from 1.
func countsUp(rows []row) bool {
	for i, r := range rows {
		if cell := r.cell(0); cell != strconv.Itoa(i) && rows[0].cell(0) != "1" || cell != strconv.Itoa(i+1) && rows[0].cell(0) == "1" {
			return false
		}
	}
	return len(rows) > 0
}

// isPandasHeader tells whether a row is 0, 1, …, as pandas calls columns without names.
func isPandasHeader(r row) bool {
	for i, cell := range r.cells {
		if cell != strconv.Itoa(i) {
			return false
		}
	}
	return true
}

// headerRow returns which of the first rows names the columns, or −1.
func (t *table) headerRow(kind tableKind) int {
	if t.header == "no" {
		return -1
	}
	return slices.IndexFunc(t.sample[:min(len(t.sample), 20)], func(r row) bool { return kind.isHeader(r.cells) })
}

// takeNamedHeader takes off the header that its names or the user's flags point to, and any title above it.
func (t *table) takeNamedHeader(kind tableKind) error {
	at := t.headerRow(kind)
	if at > 0 {
		// Rows as wide as the header may be data, among which it is a row like any other.
		names := t.sample[at]
		above := slices.IndexFunc(t.sample[:at], func(r row) bool {
			return len(r.cells) == len(names.cells) && !slices.Contains(r.cells, "") || startsWithNumbers(r)
		})
		if above >= 0 && t.header != "yes" {
			return errorAt(names.line, "%s looks like a header, but line %d above it could be data; give %sheader yes to skip all above it, or %[3]sheader no if every line is data",
				show(names.text), t.sample[above].line, t.flagPrefix)
		}
		t.notes.count("skipped %s above the header", int64(at), "row")
		t.sample = t.sample[at:]
	}
	namesColumns := t.header == "" && strings.ContainsFunc(t.columns, unicode.IsLetter)
	if len(t.sample) > 0 && (at >= 0 || t.header == "yes" || namesColumns) {
		t.takeHeader()
	}
	return nil
}

// skipRow takes the first row off the data.
func (t *table) skipRow() row {
	first := t.sample[0]
	t.sample, t.from, t.line = t.sample[1:], first.end, first.nextLine
	return first
}

// takeHeader makes the first row the header.
func (t *table) takeHeader() {
	t.names = t.skipRow()
	if t.rowNames = t.findRowNames(); t.rowNames == rowNamesQuoted || t.rowNames == rowNamesCounted {
		t.names.cells, t.names.quoted = slices.Insert(t.names.cells, 0, ""), t.names.quoted<<1
	}
}

func (t *table) hasHeader() bool { return t.names.cells != nil }

// noteHeader tells of a header that was taken for one on other grounds than known names.
func (t *table) noteHeader(header row) {
	if t.header == "" {
		t.notes.add("took line %d, %s, for a header", header.line, show(header.text))
	}
}

// plainName returns a column's name in lower case, without its signs and spaces.
func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// columnNamed returns the column that the earliest possible pattern matches, or −1.
func columnNamed(cells []string, patterns ...pattern) int {
	for _, pattern := range patterns {
		for i, cell := range cells[:min(len(cells), 1000)] {
			if cell != "" && !isDigit(cell[0]) && pattern().MatchString(plainName(cell)) {
				return i
			}
		}
	}
	return -1
}

var indexName = lazily(`^(|unnamed0|index|edgeid|rowid|row)$`)

// firstDataColumn returns 1 if the header shows that pandas or R numbered the rows, else 0.
func (t *table) firstDataColumn(needed int) int {
	if len(t.names.cells) > needed && indexName().MatchString(plainName(t.names.cells[0])) {
		return 1
	}
	return 0
}

// chosenColumns returns the columns that the user gave, of which there must be from least to two.
func (t *table) chosenColumns(least int) ([]int, error) {
	var columns []int
	for name := range strings.SplitSeq(t.columns, ",") {
		name = strings.TrimSpace(name)
		column := slices.IndexFunc(t.names.cells, func(cell string) bool { return strings.EqualFold(cell, name) })
		if n, ok := plainNumber(name); ok && n >= 1 && n <= maxLine {
			column = int(n) - 1
		} else if column >= 0 && t.rowNames == rowNamesInDoubt {
			return nil, t.doubtRowNames()
		} else if column < 0 || name == "" {
			return nil, fmt.Errorf("%scolumns takes numbers from 1, or names from the header (%s), not %s", t.flagPrefix, cmp.Or(showAll(t.names.cells), "there is none"), show(name))
		}
		columns = append(columns, column)
	}
	if len(columns) < least || len(columns) > 2 || len(columns) == 2 && columns[0] == columns[1] {
		return nil, fmt.Errorf("%scolumns takes two different columns, as in 1,2, not %s", t.flagPrefix, show(t.columns))
	}
	return columns, nil
}

// data returns the text from the first row of data on.
func (t *table) data() *chunker {
	t.source.unread(t.head[t.from:])
	t.head = nil
	return t.source
}

// rows returns a scanner of all data.
func (t *table) rows() *scanner { return t.data().rows(t.dialect, t.line) }

// checkNotWider refuses a row with more cells than width, whose columns may have shifted.
func (t *table) checkNotWider(s *scanner, width int) error {
	if len(s.cells) <= width {
		return nil
	}
	return errorAt(s.line, "%s has %d cells where %d are expected; put quotes around a cell that holds the separator, or give %sseparator or %[4]scolumns",
		show(s.rowText()), len(s.cells), width, t.flagPrefix)
}

var (
	spreadsheetErrors = []string{"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"}
	missingValues     = append([]string{"NA", "NaN", "nan", "N/A", "n/a", "NULL", "<NA>"}, spreadsheetErrors...)
)

// isMissing tells whether a cell is what R, pandas or a spreadsheet writes for no value.
func isMissing(cell string) bool { return cell == "" || slices.Contains(missingValues, cell) }

// isTotal tells whether a cell labels a row of sums.
func isTotal(cell string) bool {
	cell = strings.TrimSuffix(cell, ":")
	return slices.ContainsFunc([]string{"total", "totals", "grand total", "sum"}, func(word string) bool {
		return len(word) == len(cell) && strings.EqualFold(word, cell)
	})
}
