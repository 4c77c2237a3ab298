package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// knownHeader returns which of the first rows has known names, or −1.
func (t *Table) knownHeader() int {
	for i, r := range t.Rows[:min(len(t.Rows), titleRows)] {
		if t.Given.Header != "no" && t.kind.knows(r.Cells, slices.Concat(t.Rows[:i], t.Rows[i+1:])) &&
			(!t.isAmongPairs(i) || nameIn(r, "source") >= 0 || nameIn(r, "from") >= 0) {
			return i
		}
	}
	return -1
}

// isAmongPairs tells whether a row follows others, and all are two labels between spaces. Only the plainest names then make it a header.
func (t *Table) isAmongPairs(row int) bool {
	return t.kind.edges && t.Separator == text.Blanks && row > 0 && every(t.Rows, func(r Row) bool { return r.width == 2 })
}

// settleHeader is rules 3 and 4.
func (t *Table) settleHeader() error {
	if t.Given.Header == "no" || len(t.Rows) == 0 {
		return nil
	}
	if at := t.knownHeader(); at >= 0 {
		// Rows as wide as the header may be data, among which it is a row like any other.
		names := t.Rows[at]
		above := slices.IndexFunc(t.Rows[:at], func(r Row) bool {
			return len(r.Cells) == len(names.Cells) && !slices.Contains(r.Cells, "") || startsWithNumbers(r)
		})
		if above >= 0 && t.Given.Header != "yes" {
			return t.Doubt(names.Line, "%s looks like a header, but line %d above it could be data; give %s if all above it is a title, or %s if it is data too; else move it to the top",
				text.Show(names.Text), t.Rows[above].Line, headerYes, headerNo)
		}
		t.Notes.Count("skipped %s above the header", int64(at), "row")
		t.Rows, t.known = t.Rows[at:], true
		t.takeHeader()
		return nil
	}
	first, below := t.Rows[0], t.Rows[1:]
	comment := t.headerInComment()
	switch byName := strings.ContainsFunc(t.Given.Columns, unicode.IsLetter); {
	case t.kind.knows(comment.Cells, t.Rows):
		t.Header, t.known = comment, true
	case t.Given.Header == "yes", t.looksLikeHeader(first, below), byName && !t.namesAll(comment):
		t.takeHeader()
	case t.mayBePandasHeader(first, below):
		return t.DoubtHeader("may be the header that pandas writes")
	default:
		if n := len(t.Preamble); n > 0 && !byName {
			if err := t.CheckComment(t.Preamble[n-1].Text, t.Preamble[n-1].Line); err != nil {
				return err
			}
		}
		t.Header = comment
	}
	return nil
}

// DoubtHeader returns the error for a first row that may be no data.
func (t *Table) DoubtHeader(why string) error {
	return t.Doubt(t.Rows[0].Line, "%s %s; give %s if it is no data, or %s if it is", text.Show(t.Rows[0].Text), why, headerYes, headerNo)
}

// headerInComment returns the last comment above the rows, if it has a cell for each column. Between
// spaces any comment might, so there its names must be known, or asked for.
func (t *Table) headerInComment() Row {
	for i, comment := range slices.Backward(t.Preamble) {
		r := t.uncommented(comment.Text, comment.Line)
		if r.width == t.Rows[0].width && (t.kind.knows(r.Cells, t.Rows) || t.namesAll(r) ||
			i == len(t.Preamble)-1 && t.Separator != text.Blanks && r.width > 1 && namesNumbers(r, t.Rows)) {
			return r
		}
	}
	return Row{}
}

// namesAll tells whether the user has named columns, and the row has them all.
func (t *Table) namesAll(r Row) bool {
	return !slices.ContainsFunc(strings.Split(t.Given.Columns, ","), func(name string) bool { return name == "" || nameIn(r, name) < 0 })
}

func nameIn(r Row, name string) int {
	return slices.IndexFunc(r.Cells, func(cell string) bool { return strings.EqualFold(cell, strings.TrimSpace(name)) })
}

// looksLikeHeader tells whether a first row without known names is a header.
func (t *Table) looksLikeHeader(first Row, below []Row) bool {
	switch {
	case len(below) == 0 || len(first.Cells) > max(below[0].width, widest(below)) || first.width < below[0].width-1:
		return false
	case first.Cell(0) == "":
		names := Row{Cells: slices.DeleteFunc(slices.Clone(first.Cells), func(cell string) bool { return cell == "" })} // or data that lacks a node
		return below[0].Cell(0) != "" && (len(first.Cells) > 2 || !t.kind.edges) &&
			(isPandasHeader(names) || !slices.ContainsFunc(names.Cells, text.IsNumber) || len(distinct(below, 0)) == len(below))
	case isPandasHeader(first):
		return allIn(below, 1, isWord) && t.Separator != text.Blanks
	case t.kind.isData != nil && t.kind.isData(first.Cell(0)), comesAgain(first, below):
		return false
	}
	return namesNumbers(first, below) || hasQuotedRowNames(first, below) && allIn(below, 0, text.AllDigits)
}

// mayBePandasHeader tells whether a first row 0, 1, … is unlike the rows below, which end in no whole numbers.
func (t *Table) mayBePandasHeader(first Row, below []Row) bool {
	unlike := allIn(below, len(first.Cells)-1, func(cell string) bool { return !text.AllDigits(cell) && cell != "" })
	return isPandasHeader(first) && len(below) > 1 && unlike && (!t.kind.edges || !comesAgain(first, below))
}

// hasQuotedRowNames tells whether each row starts with a name of its own, in quotes, for which a quoted header has no cell.
func hasQuotedRowNames(header Row, rows []Row) bool {
	return header.quoted&1 != 0 && len(distinct(rows, 0)) == len(rows) && every(rows, func(r Row) bool { return r.quoted&1 != 0 && r.width == header.width+1 })
}

// comesAgain tells whether a row is two cells, of which one is in another row below.
func comesAgain(first Row, below []Row) bool {
	return len(first.Cells) == 2 && slices.ContainsFunc(below, func(r Row) bool {
		return r.Text != first.Text && (slices.Contains(r.Cells, first.Cells[0]) || slices.Contains(r.Cells, first.Cells[1]))
	})
}

// namesNumbers tells whether some columns hold numbers, and the row has a word above each of them.
func namesNumbers(names Row, below []Row) bool {
	found, shift := false, max(widest(below[:min(len(below), 1)])-names.width, 0)
	for i, name := range names.Cells[:min(len(names.Cells), 1000)] {
		if text.IsNumber(name) {
			return false
		} else if holdsNumbers(below, i+shift) {
			if found = true; !isWord(name) || !strings.ContainsFunc(name, unicode.IsLetter) {
				return false
			}
		}
	}
	return found
}

// isPandasHeader tells whether a row is 0, 1, …, as pandas calls columns without names.
func isPandasHeader(r Row) bool { return r.Cell(0) == "0" && (len(r.Cells) == 1 || countsUp(r.Cells)) }

// takeHeader makes the first row the header. If it is a cell short, R may have left the row names without one.
func (t *Table) takeHeader() {
	t.Header, t.Rows = t.Rows[0], t.Rows[1:]
	t.from, t.line = t.Header.end, t.Header.nextLine
	if t.Header.Cell(0) == "" || !every(t.Rows, func(r Row) bool { return r.width > t.Header.width }) || widest(t.Rows) <= t.Header.width {
		return
	}
	counted := t.Rows[0].Cell(0) == "1" && countsUp(t.Column(0)) && widest(t.Rows) == t.Header.width+1 && (t.Header.width < 2 || t.sharing().share(0, 1) <= 0.5)
	if t.short = !counted && !hasQuotedRowNames(t.Header, t.Rows); !t.short {
		t.Header.Cells, t.Header.width = slices.Insert(t.Header.Cells, 0, ""), t.Header.width+1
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
func columnNamed(names []string, patterns ...text.Pattern) int {
	for _, pattern := range patterns {
		for i, name := range names[:min(len(names), 1000)] {
			if name != "" && !text.IsDigit(name[0]) && pattern().MatchString(plainName(name)) {
				return i
			}
		}
	}
	return -1
}

var indexName = text.Lazily(`^(|unnamed0|index|edgeid|rowid)$`)

// firstColumn returns 1 if the first column is an index, beside so many others (rule 4), and else 0.
func (t *Table) firstColumn(needed int) int {
	if len(t.Header.Cells) > needed && indexName().MatchString(plainName(t.Header.Cells[0])) && t.Header.Cells[1] != "" {
		return 1
	}
	return 0
}

// chosenColumns returns the columns that the user gave, of which there must be from least to most.
func (t *Table) chosenColumns(least, most int) (columns []int, err error) {
	option := text.Option("Columns", "")
	for name := range strings.SplitSeq(t.Given.Columns, ",") {
		column := nameIn(t.Header, name)
		if n, ok := text.PlainNumber(strings.TrimSpace(name)); ok && n >= 1 && n <= text.MaxLine {
			column = int(n) - 1
		} else if t.short {
			return nil, t.doubtShortHeader()
		} else if column < 0 || name == "" {
			return nil, fmt.Errorf("%s takes numbers from 1, or names from the header (%s), not %s", option, cmp.Or(text.ShowAll(t.Header.Cells), "there is none"), text.Show(name))
		}
		if slices.Contains(columns, column) {
			return nil, fmt.Errorf("%s takes different columns, not %s", option, text.Show(t.Given.Columns))
		}
		columns = append(columns, column)
	}
	if len(columns) < least || len(columns) > most {
		return nil, fmt.Errorf("%s takes two columns, by name or number, not %s", option, text.Show(t.Given.Columns))
	}
	return columns, nil
}

func (t *Table) doubtShortHeader() error {
	return t.Doubt(t.Header.Line, "the header is a cell short, so the first column may be R's row names, or another may lack a name; give the columns' numbers with %s", columnsAB)
}
