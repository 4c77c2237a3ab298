package chart

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/ergmsim/ergmsim/internal/suggest"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxFileBytes = 1 << 30

// sheet is a CSV file whose header has been read.
type sheet struct {
	*csv.Reader
	names []string
	lines int // about as many as it has rows
}

// openSheet takes commas, semicolons or tabs, whichever the first row has most of. Lines
// that start with # are comments, but for a header such as NumPy writes.
func openSheet(path string) (*sheet, error) {
	if info, err := os.Stat(path); err == nil && (info.Size() > maxFileBytes || !info.Mode().IsRegular()) {
		return nil, fmt.Errorf("%s must be a file of at most %d bytes", path, maxFileBytes)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w (paths start at the config's folder)", err)
	}
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text) // it replaces what it cannot decode
	var comment, first []byte
	for line := range bytes.Lines(text) {
		if rest, ok := bytes.CutPrefix(line, []byte("#")); ok {
			comment = rest
		} else if first = bytes.TrimSpace(line); len(first) > 0 {
			break
		}
	}
	separator := slices.MaxFunc([]rune(";\t,"), func(a, b rune) int {
		return bytes.Count(first, []byte{byte(a)}) - bytes.Count(first, []byte{byte(b)})
	})
	open := func(text []byte) *csv.Reader {
		r := csv.NewReader(bytes.NewReader(text))
		r.Comma, r.Comment, r.ReuseRecord, r.TrimLeadingSpace = separator, '#', true, separator != '\t'
		return r
	}
	s := &sheet{Reader: open(text), lines: min(bytes.Count(text, []byte("\n")), len(text)/8)}
	header, err := s.Read()
	if err == nil && !slices.ContainsFunc(header, func(cell string) bool { _, ok := s.number(cell); return !ok }) {
		s.Reader = open(text)
		s.FieldsPerRecord = len(header)
		if header, err = open(comment).Read(); len(header) != s.FieldsPerRecord {
			err = io.EOF
		}
	}
	if errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: its first row must name the columns", path)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, name := range header {
		s.names = append(s.names, strings.TrimSpace(name))
	}
	return s, nil
}

// read returns columns of numbers by name and columns of text in order, of the rows that have the values in where.
func (s *sheet) read(numeric, textual []string, where map[string]float64) (map[string][]float64, [][]string, error) {
	var indices []int
	for _, name := range slices.Concat(numeric, textual) {
		i := slices.Index(s.names, name)
		if indices = append(indices, i); i < 0 {
			return nil, nil, fmt.Errorf("no column is called %q; %s", name, suggest.Near(name, s.names))
		} else if slices.Contains(s.names[i+1:], name) {
			return nil, nil, fmt.Errorf("two columns are called %q", name)
		}
	}
	numbers, texts, values := make([][]float64, len(numeric)), make([][]string, len(textual)), make([]float64, len(numeric))
	for i := range numbers {
		numbers[i] = make([]float64, 0, s.lines)
	}
	for i := range texts {
		texts[i] = make([]string, 0, s.lines)
	}
	latest := make([]string, len(textual)) // most cells repeat it, and a cell itself would keep its whole line in memory
	for record, err := s.Read(); !errors.Is(err, io.EOF); record, err = s.Read() {
		if err != nil {
			return nil, nil, err
		}
		kept := true
		for i, name := range numeric {
			var ok bool
			if values[i], ok = s.number(record[indices[i]]); !ok {
				line, _ := s.FieldPos(indices[i])
				return nil, nil, fmt.Errorf("line %d: %.40q in the column %q is not a number, such as 0.25 or 1e-3", line, record[indices[i]], name)
			}
			wanted, fixed := where[name]
			kept = kept && (!fixed || Same(values[i], wanted))
		}
		if !kept {
			continue
		}
		for i, value := range values {
			numbers[i] = append(numbers[i], value)
		}
		for i, index := range indices[len(numeric):] {
			if cell := strings.TrimSpace(record[index]); cell != latest[i] {
				latest[i] = strings.Clone(cell)
			}
			texts[i] = append(texts[i], latest[i])
		}
	}
	if len(numbers[0]) == 0 && len(where) > 0 {
		return nil, nil, errors.New("no row has the values that where asks for")
	} else if len(numbers[0]) == 0 {
		return nil, nil, errors.New("it has no rows")
	}
	named := map[string][]float64{}
	for i, name := range numeric {
		named[name] = numbers[i]
	}
	return named, texts, nil
}

// number reads a cell. An empty one, or NA, is NaN. Between semicolons, a comma is the decimal point.
func (s *sheet) number(cell string) (float64, bool) {
	if cell = strings.TrimSpace(cell); cell == "" || cell == "NA" {
		return math.NaN(), true
	}
	if s.Comma == ';' {
		cell = strings.Replace(cell, ",", ".", 1)
	}
	value, err := strconv.ParseFloat(cell, 64)
	return value, err == nil
}
