package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// What a person takes in at a glance.
const (
	lineWidth   = 100
	cellWidth   = 48 // of text beside other columns
	shownRows   = 30
	shownDigits = 6
	gap         = 2
)

// text prints a section as aligned columns, under its dotted path.
func (p printer) text(s Section, path string) {
	if t := s.Table; len(t.Columns) > 0 && t.Rows > 0 && !s.Hidden {
		if p.Buffered() > 0 {
			p.put("\n")
		}
		if path != "" {
			p.put(path, "\n")
		}
		if s.Shape == Single {
			p.record(t)
		} else {
			p.rows(s)
		}
	}
	for _, part := range s.Parts {
		part.Hidden = part.Hidden || s.Hidden
		p.text(part, strings.TrimPrefix(path+"."+part.Name, "."))
	}
}

// record prints a line for each column of a table of one row.
func (p printer) record(t Table) {
	width := widest(t.Names()) + gap
	for _, c := range t.Columns {
		p.put(pad(c.Name, width), Wrap(textCell(c, 0), width), "\n")
	}
}

// rows prints the first rows. Columns that do not fit go into further blocks, each led by the first column.
func (p printer) rows(s Section) {
	shown := min(s.Table.Rows, cmp.Or(s.Shown, shownRows))
	columns := make([][]string, len(s.Table.Columns))
	for k, c := range s.Table.Columns {
		columns[k] = []string{c.Name}
		for row := range shown {
			cell := textCell(c, row)
			if runes := []rune(cell); len(runes) > cellWidth && len(columns) > 1 {
				cell = string(runes[:cellWidth/2-1]) + "…" + string(runes[len(runes)-cellWidth/2:])
			}
			columns[k] = append(columns[k], cell)
		}
	}
	for rest := columns[1:]; ; p.put("\n") {
		fitting := 0
		for width := widest(columns[0]); fitting < len(rest); fitting++ {
			if width += gap + widest(rest[fitting]); width > lineWidth && fitting > 0 {
				break
			}
		}
		p.block(slices.Concat(columns[:1], rest[:fitting]))
		if rest = rest[fitting:]; len(rest) == 0 {
			break
		}
	}
	if more := s.Table.Rows - shown; more > 0 {
		p.put(Wrap(fmt.Sprintf("… and %d more rows; %s", more, cmp.Or(s.Rest, "--format csv or json prints all")), 0), "\n")
	}
}

func (p printer) block(columns [][]string) {
	widths := make([]int, len(columns))
	for k, cells := range columns {
		widths[k] = widest(cells) + gap
	}
	for line := range columns[0] {
		var text strings.Builder
		for k, cells := range columns {
			text.WriteString(pad(cells[line], widths[k]))
		}
		p.put(strings.TrimRight(text.String(), " "), "\n")
	}
}

func widest(texts []string) (width int) {
	for _, text := range texts {
		width = max(width, utf8.RuneCountInString(text))
	}
	return width
}

func pad(text string, width int) string { return fmt.Sprintf("%-*s", width, text) }

// Wrap breaks one line at its spaces to fit the terminal. The line begins at the column indent, and so do its further parts.
func Wrap(line string, indent int) string {
	var text strings.Builder
	column := indent
	for i, word := range strings.Split(line, " ") {
		length := utf8.RuneCountInString(word)
		switch {
		case i == 0:
		case column+1+length > lineWidth:
			text.WriteString("\n" + pad("", indent))
			column = indent
		default:
			text.WriteByte(' ')
			column++
		}
		text.WriteString(word)
		column += length
	}
	return text.String()
}

func textCell(c Column, row int) string {
	switch {
	case c.Int != nil:
		return strconv.FormatInt(c.Int(row), 10)
	case c.Float != nil:
		return Round(c.Float(row), cmp.Or(c.Digits, shownDigits))
	}
	text := c.Text(row)
	if text == "" && c.Optional {
		return "undefined"
	}
	if strings.ContainsFunc(text, unicode.IsControl) { // it would steer the terminal
		return strconv.Quote(text)
	}
	return text
}

// Round returns x to so many significant digits, for people. It keeps every digit
// before the point, and two of the distance from 1, which a coefficient only nears.
func Round(x float64, digits int) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return "undefined"
	case size > 1 && size < 1e12:
		digits = max(digits, int(math.Log10(size))+1)
	case size > 0.9 && size < 1:
		digits = max(digits, 1-int(math.Floor(math.Log10(1-size))))
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64) // it has just been formatted
	if math.Abs(x) >= 1e12 && !math.IsInf(rounded, 0) {
		return strconv.FormatFloat(rounded, 'e', -1, 64)
	}
	return FormatFloat(rounded)
}
