package table

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// text prints a section as aligned columns, under its dotted path.
func (p printer) text(s Section, path string) {
	if t := s.Table; len(t.Columns) > 0 {
		if path != "" {
			p.put("\n", path, "\n")
		}
		if s.Shape == Single {
			p.align(len(t.Columns), 2, func(line, place int) string {
				if place == 0 {
					return t.Columns[line].Name
				}
				return textCell(t.Columns[line], 0)
			})
		} else {
			p.align(t.Rows+1, len(t.Columns), func(line, place int) string {
				if line == 0 {
					return t.Columns[place].Name
				}
				return textCell(t.Columns[place], line-1)
			})
		}
	}
	for _, part := range s.Parts {
		p.text(part, strings.TrimPrefix(path+"."+part.Name, "."))
	}
}

// align makes two passes, where text/tabwriter would hold a million rows in memory.
func (p printer) align(lines, places int, cell func(line, place int) string) {
	widths := make([]int, places)
	for line := range lines {
		for place := range places - 1 {
			widths[place] = max(widths[place], utf8.RuneCountInString(cell(line, place)))
		}
	}
	for line := range lines {
		for place := range places - 1 {
			text := cell(line, place)
			p.put(text, strings.Repeat(" ", widths[place]+2-utf8.RuneCountInString(text)))
		}
		p.put(cell(line, places-1), "\n")
	}
}

func textCell(c Column, row int) string {
	switch {
	case c.Int != nil:
		return strconv.FormatInt(c.Int(row), 10)
	case c.Float != nil:
		return cmp.Or(FormatFloat(c.Float(row)), "undefined")
	}
	text := c.Text(row)
	if strings.ContainsFunc(text, unicode.IsControl) { // it would steer the terminal
		return strconv.Quote(text)
	}
	return text
}
