package layout

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/ergmsim/ergmsim/graph/internal/text"
)

var (
	headerYes       = text.Option("Header", "yes")
	headerNo        = text.Option("Header", "no")
	columnsAB       = text.Option("Columns", "A,B")
	separatorOption = text.Option("Separator", "")
)

// Doubt returns the error for what the rules do not settle. It ends with the first rows, under numbered columns.
func (t *Table) Doubt(line int, format string, values ...any) error {
	const rows, columns, letters = 4, 16, 18
	shown := t.Rows[:min(len(t.Rows), rows)]
	if t.HasHeader() {
		shown = append([]Row{t.Header}, shown...)
	}
	var out strings.Builder
	grid := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	put := func(title string, cells int, cell func(int) string) {
		line := "\n  " + title
		for i := range min(cells, columns) {
			quoted := strconv.Quote(fmt.Sprintf("%.*s", letters, cell(i)))
			line += "\t" + quoted[1:len(quoted)-1]
		}
		if cells > columns {
			line += "\t…"
		}
		_, _ = io.WriteString(grid, line) // a Builder never fails
	}
	put("column", widest(shown), func(i int) string { return strconv.Itoa(i + 1) })
	for _, r := range shown {
		put("line "+strconv.Itoa(r.Line), len(r.Cells), r.Cell)
	}
	_ = grid.Flush()
	return text.Errorf(line, "%s%s", fmt.Sprintf(format, values...), out.String())
}

// CheckNotWider refuses a row with more cells than width, whose columns may have shifted.
func (t *Table) CheckNotWider(s *text.Scanner, width int) error {
	if len(s.Cells) <= width {
		return nil
	}
	return t.Doubt(s.Line, "%s has %d cells where %d are expected; take out any title above the rows, put quotes around a cell that holds the separator, or give %s if that is wrong",
		text.Show(s.RowText()), len(s.Cells), width, separatorOption)
}

// CheckComment refuses a comment that may be a row whose first label starts with the mark, as #tag does (rule 1).
func (t *Table) CheckComment(comment string, line int) error {
	if t.Given.Comments != "" || len(comment) < 2 || !text.StartsWord(comment[1]) || holdsNumbers(t.Rows, 0) {
		return nil
	}
	r, usual := t.uncommented(comment, line), t.Header
	if len(t.Rows) > 0 {
		usual = t.Rows[0]
	}
	if r.width != usual.width || r.width < 2 || slices.Equal(r.Cells, t.Header.Cells) || namesNumbers(r, t.Rows) {
		return nil
	}
	return t.Doubt(line, "%s may be a comment or a row; give %s if it is a comment or a header, or %s if labels start so",
		text.Show(comment), text.Option("Comments", comment[:1]), text.Option("Comments", "none"))
}
