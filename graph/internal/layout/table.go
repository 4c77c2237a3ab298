// Package layout settles how a table is laid out, once, from its header and its first rows:
// separator, header, index and columns. docs/files.md prints the rules, and the comments here
// give their numbers. Where they do not settle it, the error shows the first rows and names the option.
package layout

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// Declaration starts a comment that lists nodes, so that those without edges are kept.
// Alone on the first line, it says that the table is a plain edge list.
const Declaration = "# ergmsim-nodes:"

// Options is what the user has said of a table.
type Options struct{ Header, Separator, Columns, Comments string }

// Row is a line from the start of a table.
type Row struct {
	Cells []string // without the empty ones at its end
	Text  string
	Line  int

	width      int // with them
	quoted     uint64
	attributes bool // it ends in {…}
	end        int  // in Table.head
	nextLine   int
}

// Cell returns cell i, which is empty past the row's end.
func (r Row) Cell(i int) string {
	if i < len(r.Cells) {
		return r.Cells[i]
	}
	return ""
}

// IsQuoted tells whether some cell has quotes.
func (r Row) IsQuoted() bool { return r.quoted != 0 }

// repeats tells whether two cells are the same.
func (r Row) repeats() bool {
	return len(slices.Compact(slices.Sorted(slices.Values(r.Cells)))) < len(r.Cells)
}

// Table is a text whose separator and header are settled.
type Table struct {
	text.Dialect
	Given    Options
	Source   *text.Chunker
	Header   Row   // its Line is 0 if there is none
	Rows     []Row // the first rows of data
	Complete bool  // there are no others
	Preamble []Row // the comments above the first row
	Notes    text.Notes

	kind  kind
	known bool   // the header's names settle the columns
	short bool   // the header is a cell short, and it is not known which column lacks a name
	head  []byte // the text that has been read
	from  int    // where in head the data begins,
	line  int    // and on which line
}

// kind is what tells edges, communities and energies apart in the rules that they share.
type kind struct {
	knows     func(names []string, others []Row) bool // the names settle the columns of the other rows
	isOneCell func(line string) bool                  // a separator in this line is none
	isData    func(cell string) bool                  // no header starts with this cell
	edges     bool                                    // two nodes are all that a row needs, and a comment or {…} may follow them
	hashtags  bool
	ragged    bool // many rows may be one cell
}

const (
	sampleRows = 200      // what the rules call the first rows
	titleRows  = 20       // how far down a known header is sought
	mostHead   = 16 << 20 // bytes in which they are sought
	mostCells  = 1 << 20  // in the first rows together
)

// open applies the rules for comments, the separator and the header.
func open(r io.Reader, o Options, k kind) (*Table, error) {
	t, err := start(r, o, k)
	if err == nil {
		err = t.settleSeparator()
	}
	if err == nil {
		err = t.settleHeader()
	}
	return t, err
}

// start reads until there are rows to look at.
func start(r io.Reader, o Options, k kind) (*Table, error) {
	t := &Table{Given: o, Source: &text.Chunker{Text: r}, kind: k, line: 1}
	t.Dialect = text.Dialect{Separator: text.Blanks, Marks: cmp.Or(o.Comments, "#%"), Hashtags: k.hashtags}
	if k.edges {
		t.TailsAfter = 2
	}
	if o.Comments == "none" {
		t.Marks = ""
	} else if strings.Trim(t.Marks, "#%!/*$&") != "" {
		return nil, fmt.Errorf("%s takes none, or some of the characters # %% ! / * $ &, not %s", text.Option("Comments", ""), text.Show(o.Comments))
	}
	for !t.Source.Done() && len(t.Rows) < 2 && len(t.head) < mostHead {
		chunk, err := t.Source.Next(nil)
		if err != nil {
			return nil, text.OnLine(text.CountLines(t.head)+1, err)
		}
		t.head = append(t.head, chunk...)
		if t.split(3) != nil {
			break // the fault may go with the right separator
		}
	}
	if len(t.Rows) == 0 && !t.Source.Done() && !bytes.HasPrefix(t.head, []byte(Declaration)) && len(t.head) >= mostHead {
		return nil, fmt.Errorf("the first %d MiB hold no row", mostHead>>20)
	} else if t.isAsWritten() {
		t.Given = Options{cmp.Or(o.Header, "no"), cmp.Or(o.Separator, "space"), cmp.Or(o.Columns, "1,2"), o.Comments}
	}
	return t, text.CheckChoice("Header", o.Header, "yes", "no")
}

// isAsWritten tells of an edge list from ergmsim, which opens with a Declaration, or has one below pairs that are no header.
func (t *Table) isAsWritten() bool {
	return len(t.Preamble) > 0 && (t.Preamble[0].Text == Declaration || len(t.Rows) == 0 && strings.HasPrefix(t.Preamble[0].Text, Declaration)) || bytes.Contains(t.head, []byte("\n"+Declaration)) &&
		every(t.Rows, func(r Row) bool { return r.width == 2 }) && !slices.Contains([]string{"source target", "from to"}, strings.ToLower(t.Rows[0].Text))
}

func (t *Table) scanner() *text.Scanner {
	return &text.Scanner{Dialect: t.Dialect, Text: t.head, Pos: t.from, NextLine: t.line, Last: t.Source.Done()}
}

// split sets Rows to at most so many, and Preamble.
func (t *Table) split(most int) error {
	s, cells := t.scanner(), 0
	t.Rows, t.Preamble, t.Complete = nil, nil, false
	for s.Next() {
		if len(t.Rows) == most || cells > mostCells && len(t.Rows) > 1 {
			return nil
		} else if s.Comment == nil {
			t.Rows, cells = append(t.Rows, rowOf(s)), cells+len(s.Cells)
		} else if len(t.Rows) == 0 && len(t.Preamble) < 1000 {
			t.Preamble = append(t.Preamble, Row{Text: string(s.Comment), Line: s.Line})
		}
	}
	t.Complete = s.Last
	return s.Err
}

func rowOf(s *text.Scanner) Row {
	r := Row{Text: string(s.RowText()), Line: s.Line, width: s.Width, quoted: s.Quoted, attributes: s.Attributes != nil, end: s.Pos, nextLine: s.NextLine}
	r.Cells = make([]string, len(s.Cells))
	for i, cell := range s.Cells {
		r.Cells[i] = string(cell)
	}
	return r
}

// uncommented returns a comment as the row that it would be, with or without its marks.
func (t *Table) uncommented(comment string, line int) Row {
	s := &text.Scanner{Dialect: text.Dialect{Separator: t.Separator}, Text: []byte(strings.TrimLeft(comment, t.Marks) + "\n"), NextLine: line, Last: true}
	if !s.Next() {
		return Row{}
	}
	return rowOf(s)
}

// Data returns the text from the first row of data on, and the number of its first line.
func (t *Table) Data() (*text.Chunker, int) {
	t.Source.Unread(t.head[t.from:])
	t.head = nil
	return t.Source, t.line
}

// Scan returns a scanner of all data.
func (t *Table) Scan() *text.Scanner {
	source, line := t.Data()
	return source.Rows(t.Dialect, line)
}

// HasHeader tells whether a line names the columns.
func (t *Table) HasHeader() bool { return t.Header.Line > 0 }

// every tells whether there are rows, and all pass a test.
func every(rows []Row, test func(Row) bool) bool {
	return len(rows) > 0 && !slices.ContainsFunc(rows, func(r Row) bool { return !test(r) })
}

// allIn is every for the cells of one column.
func allIn(rows []Row, column int, test func(string) bool) bool {
	return every(rows, func(r Row) bool { return test(r.Cell(column)) })
}

func anyIn(rows []Row, column int, test func(string) bool) bool {
	return slices.ContainsFunc(rows, func(r Row) bool { return test(r.Cell(column)) })
}

// isWord tells whether a cell is neither a number, true or false, nor the lack of a value.
func isWord(cell string) bool {
	_, notFloat := strconv.ParseFloat(cell, 64) // Inf is a float
	return !text.IsMissing(cell) && !text.IsNumber(cell) && errors.Is(notFloat, strconv.ErrSyntax) && !strings.EqualFold(cell, "true") && !strings.EqualFold(cell, "false")
}

// holdsNumbers tells whether a column has numbers, and no word.
func holdsNumbers(rows []Row, column int) bool {
	return anyIn(rows, column, text.IsNumber) && !anyIn(rows, column, isWord)
}

// distinct returns the set of the cells in a column.
func distinct(rows []Row, column int) map[string]bool {
	cells := map[string]bool{}
	for _, r := range rows {
		cells[r.Cell(column)] = true
	}
	return cells
}

// countsUp tells whether there are several cells, which count up from 0 or from 1.
func countsUp(cells []string) bool {
	for i, cell := range cells {
		if cells[0] == "1" {
			i++
		}
		if cell != strconv.Itoa(i) {
			return false
		}
	}
	return len(cells) > 1
}

// Column returns the cells of a column in the first rows.
func (t *Table) Column(i int) (cells []string) {
	for _, r := range t.Rows {
		cells = append(cells, r.Cell(i))
	}
	return cells
}

// widest returns the most cells in one of the rows.
func widest(rows []Row) (cells int) {
	for _, r := range rows {
		cells = max(cells, len(r.Cells))
	}
	return cells
}
