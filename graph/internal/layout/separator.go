package layout

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// separators are the candidates, in the order in which they are tried.
var separators = []byte{'\t', ';', ',', '|', text.Blanks}

var (
	separatorNames = map[byte]string{'\t': "tab", ';': "semicolon", ',': "comma", text.Blanks: "space"}
	separatorLine  = text.Lazily(`^"?sep=([,;|\t])"?[,;\t]*(\r\n|\r|\n)`) // as Excel reads it
	// unsplit matches a cell that is plainly several: numbers between spaces, or what comes before
	// a comment, NetworkX's attributes, or a separator inside quotes or brackets.
	unsplit       = text.Lazily(`^[-+.\d]+([ \t]+[-+.\d]+)+$|\s\{|\s"[^"]*$|^\([^),]*$|^\S+[ \t]+\S+[ \t]+[#%] `)
	looseComma    = text.Lazily(`\D,\S|\d,[^\d ]|\d,\d+,\d`) // neither a decimal sign nor one before a space
	spacedDecimal = text.Lazily(`^[^,]+[ \t]-?\d+,\d+$`)
)

// SeparatorName returns the separator as the option takes it.
func (t *Table) SeparatorName() string {
	return cmp.Or(separatorNames[t.Separator], string(t.Separator))
}

// use makes a byte the separator.
func (t *Table) use(separator byte) error {
	t.Separator = separator
	return t.split(sampleRows)
}

// settleSeparator is rule 2.
func (t *Table) settleSeparator() error {
	given := t.Given.Separator
	if hint := separatorLine().FindSubmatch(t.head); hint != nil {
		given, t.from, t.line = cmp.Or(given, string(hint[1])), len(hint[0]), 2
	}
	for separator, name := range separatorNames {
		if strings.EqualFold(given, name) || given == `\t` && name == "tab" {
			return t.use(separator)
		}
	}
	if len(given) == 1 && !text.StartsWord(given[0]) && !strings.ContainsAny(given, "\"\r\n") {
		return t.use(given[0])
	} else if given != "" {
		return fmt.Errorf("%s takes comma, semicolon, tab, space or one sign, not %s", separatorOption, text.Show(given))
	}
	best, most := byte('\t'), 0 // a text that nothing splits is one column
	var even []byte             // the candidates that give each row as many cells
	for _, separator := range separators {
		if bytes.IndexByte(t.head, separator) < 0 {
			continue
		}
		_ = t.use(separator) // a fault shows again if this one wins
		if at := t.knownHeader(); at >= 0 && len(t.Rows[at].Cells) > 1 && t.Rows[at].width >= t.Rows[len(t.Rows)-1].width-1 {
			return t.use(separator)
		}
		split := 0
		for _, r := range t.Rows {
			if t.splits(r) {
				split++
			}
		}
		// Labels hold spaces far more often than they hold the others.
		if split > most && (separator != text.Blanks || most == 0 || 2*most <= len(t.Rows) && !t.kind.ragged || best == '\t' && t.startWithNumbers()) {
			best, most = separator, split
		}
		if every(t.Rows, func(r Row) bool { return t.splits(r) && r.width == t.Rows[0].width }) {
			even = append(even, separator)
		}
	}
	if err := t.use(best); err != nil || len(even) < 2 || even[0] != best {
		return err
	}
	rivals := best == '|' || best == ';' && even[1] == ',' && slices.ContainsFunc(t.Rows, func(r Row) bool { return looseComma().MatchString(r.Text) }) ||
		best == ',' && every(t.Rows, func(r Row) bool { return spacedDecimal().MatchString(r.Text) })
	if rivals {
		return t.Doubt(t.Rows[0].Line, "either %q or %q could separate the cells; say which with %s", best, even[1], separatorOption)
	}
	return nil
}

// splits tells whether the separator in use cuts a row into cells.
func (t *Table) splits(r Row) bool {
	return r.width > 1 && (r.quoted&1 != 0 || !unsplit().MatchString(r.Cell(0))) && (t.kind.isOneCell == nil || !t.kind.isOneCell(r.Text))
}

func (t *Table) startWithNumbers() bool { return every(t.Rows, startsWithNumbers) }

func startsWithNumbers(r Row) bool { return text.IsInteger(r.Cell(0)) && text.IsInteger(r.Cell(1)) }
