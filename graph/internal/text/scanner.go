package text

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// Blanks is the separator that stands for any run of spaces and tabs.
const Blanks = ' '

// Dialect tells how the lines of a table split into cells.
type Dialect struct {
	Separator  byte
	Marks      string // the characters that start a comment
	Hashtags   bool   // a mark that a word follows at once starts a label instead
	EmptyRows  bool   // a blank line is a row
	TailsAfter int    // from this cell on, if not 0, a comment or a {…} of attributes ends the row
}

// Scanner splits text into rows, and rows into trimmed, unquoted cells.
type Scanner struct {
	Dialect
	more     *Chunker // if not nil, supplies further text
	Text     []byte   // ends with a line end
	Pos      int
	Last     bool // no text follows
	NextLine int
	unquoted []byte // holds the cells that had escapes
	Err      error

	// The current row, or comment line.
	Line       int
	Start      int
	Cells      [][]byte
	Quoted     uint64 // bit i tells that cell i had quotes
	Comment    []byte
	Width      int    // its cells, with any empty ones at its end
	Attributes []byte // the {…} that it ends in
}

// Rows returns a scanner of the rest of the text, which starts at the given line.
func (c *Chunker) Rows(d Dialect, line int) *Scanner {
	return &Scanner{Dialect: d, more: c, NextLine: line}
}

func (s *Scanner) reset(text []byte, last bool) {
	s.Text, s.Pos, s.Last, s.NextLine, s.unquoted, s.Err = text, 0, last, 0, s.unquoted[:0], nil
}

// IsLineEnd tells whether c is LF or CR.
func IsLineEnd(c byte) bool { return c == '\n' || c == '\r' }

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// NextRow is next, passing over comments.
func (s *Scanner) NextRow() bool {
	for s.Next() {
		if s.Comment == nil {
			return true
		}
	}
	return false
}

// Next moves to the next row or comment line. Once it returns false, err holds
// any fault, and text[pos:] any row whose quotes close in later text.
func (s *Scanner) Next() bool {
	for s.Err == nil {
		if s.Pos == len(s.Text) || !s.scanLine() {
			if s.Err != nil || s.more == nil || s.more.Done() {
				return false
			}
			s.more.Unread(s.Text[s.Pos:])
			s.Text, s.Err = s.more.Next(s.Text)
			s.Pos, s.Last, s.unquoted, s.Err = 0, s.more.Done(), s.unquoted[:0], OnLine(s.NextLine, s.Err)
		} else if len(s.Cells) > 0 || s.Comment != nil || s.EmptyRows {
			return true
		}
	}
	return false
}

// RowText returns the current row as it is written.
func (s *Scanner) RowText() []byte { return bytes.TrimSpace(s.Text[s.Start:s.Pos]) }

// Cell returns cell i of the row, which is empty past the row's end.
func (s *Scanner) Cell(i int) []byte {
	if i < len(s.Cells) {
		return s.Cells[i]
	}
	return nil
}

// IsQuoted tells whether cell i had quotes.
func (s *Scanner) IsQuoted(i int) bool { return s.Quoted>>uint(i)&1 != 0 }

func (s *Scanner) isMark(c byte) bool { return c < '0' && strings.IndexByte(s.Marks, c) >= 0 }

// startsComment tells whether a comment starts at text[i].
func (s *Scanner) startsComment(i int) bool {
	return s.isMark(s.Text[i]) && (!s.Hashtags || !StartsWord(s.Text[i+1])) &&
		!slices.ContainsFunc(spreadsheetErrors, func(value string) bool { return bytes.HasPrefix(s.Text[i:], []byte(value)) })
}

// StartsWord tells whether c is a letter, a digit or part of one.
func StartsWord(c byte) bool { return IsDigit(c) || c|0x20-'a' < 26 || c == '_' || c >= 0x80 }

// scanLine takes in one line, leaving out empty cells at its end.
func (s *Scanner) scanLine() bool {
	text, i, separator := s.Text, s.Pos, s.Separator
	s.Line, s.Start, s.Quoted, s.Comment, s.Attributes = s.NextLine, i, 0, nil, nil
	cells, filled, inner := s.Cells[:0], 0, 0
	for {
		for isBlank(text[i]) && (text[i] != separator || separator == Blanks) {
			i++
		}
		c := text[i]
		if c < '0' || c == '{' {
			if IsLineEnd(c) {
				break
			}
			tail := s.TailsAfter > 0 && len(cells) >= s.TailsAfter
			if (len(cells) == 0 || tail && separator == Blanks) && s.startsComment(i) || tail && c == '{' {
				end := cellEnd(text, i, '\n')
				if len(cells) == 0 {
					s.Comment = text[i:end]
				} else if c == '{' {
					s.Attributes = text[i:end]
				}
				i = end
				break
			}
		}
		var cell []byte
		if from := i; c == '"' {
			if cell, i = s.scanQuoted(i); i < 0 {
				return false
			}
			if s.Quoted |= 1 << uint(len(cells)); slices.ContainsFunc(cell, IsLineEnd) {
				inner += CountLines(cell)
			}
		} else {
			i = cellEnd(text, i, separator)
			end := i
			for end > from && isBlank(text[end-1]) {
				end--
			}
			cell = text[from:end]
		}
		if cells = append(Doubled(cells), cell); len(cell) > 0 {
			filled = len(cells)
		}
		if text[i] == separator {
			i++
		}
	}
	if s.Width = len(cells); separator != Blanks && i > s.Start && text[i-1] == separator {
		s.Width++
	}
	if text[i] == '\r' && i+1 < len(text) && text[i+1] == '\n' {
		i++
	}
	s.Cells, s.Pos, s.NextLine = cells[:filled], i+1, s.NextLine+1+inner
	return true
}

// cellEnd returns the position of the first separator or line end from i on.
func cellEnd(text []byte, i int, separator byte) int {
	for ; ; i++ {
		i = skipOrdinary(text, i, separator)
		if c := text[i]; c == separator || IsLineEnd(c) || c == '\t' && separator == Blanks {
			return i
		}
	}
}

// scanQuoted returns the cell whose quote opens at text[open], and the position
// of the separator or line end after it. That is −1 if the cell does not close here.
func (s *Scanner) scanQuoted(open int) (cell []byte, end int) {
	text := s.Text
	closing, doubled := open, false
	for {
		n := bytes.IndexByte(text[closing+1:], '"')
		if closing += n + 1; n < 0 {
			closing = -1
		} else if text[closing+1] == '"' {
			closing, doubled = closing+1, true
			continue
		}
		break
	}
	if end = s.afterQuote(closing); end >= 0 {
		if cell = text[open+1 : closing]; doubled {
			cell = s.unescape(cell, '"')
		}
		return cell, end
	}
	if closing < 0 && !s.Last && len(text)-open <= maxQuoted {
		return nil, -1
	}
	// R's write.table and NetworkX's Pajek files write a quote as \".
	for i := open + 1; !IsLineEnd(text[i]); i++ {
		if text[i] == '\\' && (text[i+1] == '"' || text[i+1] == '\\') {
			i++
		} else if text[i] == '"' {
			if end = s.afterQuote(i); end >= 0 {
				return s.unescape(text[open+1:i], '\\'), end
			}
			break
		}
	}
	s.Err = Errorf(s.Line, `the quote that opens %s does not close at the end of its cell; the file is cut off, or a quote inside the cell must be written as ""`,
		Show(text[open:open+bytes.IndexAny(text[open:], "\r\n")]))
	return nil, -1
}

// afterQuote returns where the cell that closes at text[i] ends, or −1 if more of it follows.
func (s *Scanner) afterQuote(i int) int {
	if i < 0 {
		return -1
	}
	for i++; ; i++ {
		if c := s.Text[i]; c == s.Separator || IsLineEnd(c) || c == '\t' && s.Separator == Blanks {
			return i
		} else if !isBlank(c) {
			return -1
		}
	}
}

// unescape returns cell without the escape before each quote or escape.
func (s *Scanner) unescape(cell []byte, escape byte) []byte {
	from := len(s.unquoted)
	for i := 0; i < len(cell); i++ {
		if cell[i] == escape && i+1 < len(cell) && (cell[i+1] == '"' || cell[i+1] == escape) {
			i++
		}
		s.unquoted = append(s.unquoted, cell[i])
	}
	return s.unquoted[from:]
}

// MayBeCut tells whether the row is the last, and lacks its line end in a file that a program wrote.
func (s *Scanner) MayBeCut(source *Chunker) bool {
	return s.Last && s.Pos == len(s.Text) && source.MayBeCut()
}

// EndsEarly returns the fault that stopped s, or else says that the text ended before something.
func (s *Scanner) EndsEarly(before string) error {
	return cmp.Or(s.Err, Errorf(max(s.NextLine-1, 1), "the file ends before %s, so it seems to be cut off", before))
}
