package layout

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// separators are the candidates, in the order in which they are tried.
var separators = []byte{'\t', ';', ',', '|', text.Blanks}

var (
	separatorNames = map[byte]string{'\t': "tab", ';': "semicolon", ',': "comma", text.Blanks: "space"}
	separatorLine  = text.Lazily(`^"?sep=([,;|\t])"?[,;\t]*(\r\n|\r|\n)`) // as Excel reads it
	// unsplit matches a cell that is plainly several: numbers between spaces, a list between commas, or what comes before
	// a comment, NetworkX's attributes, or a separator inside quotes or brackets.
	unsplit       = text.Lazily(`^[-+.\d]+([ \t]+[-+.\d]+)+$|,\S.*,\S|\s\{|\s"[^"]*$|^\([^),]*$|^\S+[ \t]+\S+[ \t]+[#%] `)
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
		if split > most && (separator != text.Blanks || most == 0 || 2*most <= len(t.Rows) && !t.kind.ragged || best == '\t' && every(t.Rows, startsWithNumbers)) {
			best, most = separator, split
		}
	}
	if err := t.use(best); err != nil || best != ',' || !every(t.Rows, func(r Row) bool { return spacedDecimal().MatchString(r.Text) }) {
		return err
	}
	return t.Doubt(t.Rows[0].Line, "the commas may separate the cells, or be decimal signs; say with %s whether commas or spaces do", separatorOption)
}

// splits tells whether the separator in use cuts a row into cells.
func (t *Table) splits(r Row) bool {
	return r.width > 1 && (r.quoted&1 != 0 || !unsplit().MatchString(r.Cell(0))) && (t.kind.isOneCell == nil || !t.kind.isOneCell(r.Text))
}

func startsWithNumbers(r Row) bool { return text.IsInteger(r.Cell(0)) && text.IsInteger(r.Cell(1)) }
