package table

import (
	"encoding/json"
	"math"
	"strconv"
)

// json prints a section; indent begins each of its lines.
func (p printer) json(s Section, indent string) {
	inner, separator := indent+"  ", ""
	item := func(texts ...string) {
		p.put(separator, inner)
		p.put(texts...)
		separator = ","
	}
	keys := make([]string, len(s.Table.Columns))
	for k, c := range s.Table.Columns {
		keys[k] = quote(c.Name) + ": "
	}
	object := func(row, firstColumn int) {
		opening := "{"
		for k := firstColumn; k < len(keys); k++ {
			p.put(opening, keys[k], jsonCell(s.Table.Columns[k], row))
			opening = ", "
		}
		p.put("}")
	}
	brackets := "{}"
	if s.Shape == List {
		brackets = "[]"
	}
	p.put(brackets[:1])
	for row := range s.Table.Rows {
		switch s.Shape {
		case Single:
			for k, c := range s.Table.Columns {
				item(keys[k], jsonCell(c, row))
			}
		case List:
			item()
			object(row, 0)
		case Keyed:
			item(jsonCell(s.Table.Columns[0], row), ": ")
			object(row, 1)
		}
	}
	for _, part := range s.Parts {
		if item(); s.Shape != List {
			p.put(quote(part.Name), ": ")
		}
		p.json(part, inner)
	}
	p.put(indent, brackets[1:])
}

// jsonCell writes NaN as null, and infinity, which JSON lacks, as the string "inf".
func jsonCell(c Column, row int) string {
	switch {
	case c.Int != nil:
		return strconv.FormatInt(c.Int(row), 10)
	case c.Optional && c.Text(row) == "":
		return "null"
	case c.Text != nil:
		return quote(c.Text(row))
	}
	switch value := c.Float(row); {
	case math.IsNaN(value):
		return "null"
	case math.IsInf(value, 0):
		return quote(FormatFloat(value))
	default:
		return FormatFloat(value)
	}
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}
