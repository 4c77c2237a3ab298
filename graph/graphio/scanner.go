package graphio

import (
	"bytes"
	"slices"
	"strings"
)

// blanks is the separator that stands for any run of spaces and tabs.
const blanks = ' '

// dialect tells how the lines of a table split into cells.
type dialect struct {
	separator  byte
	marks      string // the characters that start a comment
	hashtags   bool   // a mark that a word follows at once starts a label instead
	emptyRows  bool   // a blank line is a row
	tailsAfter int    // from this cell on, if not 0, a comment or a {…} of attributes ends the row
}

// scanner splits text into rows, and rows into trimmed, unquoted cells.
type scanner struct {
	dialect
	more     *chunker // if not nil, supplies further text
	text     []byte   // ends with a line end
	pos      int
	last     bool // no text follows
	nextLine int
	unquoted []byte // holds the cells that had escapes
	err      error

	// The current row, or comment line.
	line          int
	start         int
	cells         [][]byte
	quoted        uint64 // bit i tells that cell i had quotes
	comment       []byte
	hasAttributes bool // it ends in {…}
}

// rows returns a scanner of the rest of the text, which starts at the given line.
func (c *chunker) rows(d dialect, line int) *scanner {
	return &scanner{dialect: d, more: c, nextLine: line}
}

func (s *scanner) reset(text []byte, last bool) {
	s.text, s.pos, s.last, s.nextLine, s.unquoted, s.err = text, 0, last, 0, s.unquoted[:0], nil
}

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// nextRow is next, passing over comments.
func (s *scanner) nextRow() bool {
	for s.next() {
		if s.comment == nil {
			return true
		}
	}
	return false
}

// next moves to the next row or comment line. Once it returns false, err holds
// any fault, and text[pos:] any row whose quotes close in later text.
func (s *scanner) next() bool {
	for s.err == nil {
		if s.pos == len(s.text) || !s.scanLine() {
			if s.err != nil || s.more == nil || s.more.done() {
				return false
			}
			s.more.unread(s.text[s.pos:])
			s.text, s.err = s.more.next(s.text)
			s.pos, s.last, s.unquoted, s.err = 0, s.more.done(), s.unquoted[:0], onLine(s.nextLine, s.err)
		} else if len(s.cells) > 0 || s.comment != nil || s.emptyRows {
			return true
		}
	}
	return false
}

// rowText returns the current row as it is written.
func (s *scanner) rowText() []byte { return bytes.TrimSpace(s.text[s.start:s.pos]) }

// cell returns cell i of the row, which is empty past the row's end.
func (s *scanner) cell(i int) []byte {
	if i < len(s.cells) {
		return s.cells[i]
	}
	return nil
}

func (s *scanner) isQuoted(i int) bool { return s.quoted>>uint(i)&1 != 0 }

func (s *scanner) isMark(c byte) bool { return c < '0' && strings.IndexByte(s.marks, c) >= 0 }

// startsComment tells whether a comment starts at text[i].
func (s *scanner) startsComment(i int) bool {
	return s.isMark(s.text[i]) && (!s.hashtags || !startsWord(s.text[i+1])) &&
		!slices.ContainsFunc(spreadsheetErrors, func(value string) bool { return bytes.HasPrefix(s.text[i:], []byte(value)) })
}

func startsWord(c byte) bool { return isDigit(c) || c|0x20-'a' < 26 || c == '_' || c >= 0x80 }

// scanLine takes in one line, leaving out empty cells at its end.
func (s *scanner) scanLine() bool {
	text, i, separator := s.text, s.pos, s.separator
	s.line, s.start, s.quoted, s.comment, s.hasAttributes = s.nextLine, i, 0, nil, false
	cells, filled, inner := s.cells[:0], 0, 0
	for {
		for isBlank(text[i]) && (text[i] != separator || separator == blanks) {
			i++
		}
		c := text[i]
		if c < '0' || c == '{' {
			if isLineEnd(c) {
				break
			}
			tail := s.tailsAfter > 0 && len(cells) >= s.tailsAfter
			if (len(cells) == 0 || tail && separator == blanks) && s.startsComment(i) || tail && c == '{' {
				end := i + bytes.IndexAny(text[i:], "\r\n")
				if len(cells) == 0 {
					s.comment = text[i:end]
				}
				s.hasAttributes, i = c == '{', end
				break
			}
		}
		var cell []byte
		if from := i; c == '"' {
			if cell, i = s.scanQuoted(i); i < 0 {
				return false
			}
			if s.quoted |= 1 << uint(len(cells)); slices.ContainsFunc(cell, isLineEnd) {
				inner += countLines(cell)
			}
		} else {
			i = cellEnd(text, i, separator)
			end := i
			for end > from && isBlank(text[end-1]) {
				end--
			}
			cell = text[from:end]
		}
		if cells = append(cells, cell); len(cell) > 0 {
			filled = len(cells)
		}
		if text[i] == separator {
			i++
		}
	}
	if text[i] == '\r' && i+1 < len(text) && text[i+1] == '\n' {
		i++
	}
	s.cells, s.pos, s.nextLine = cells[:filled], i+1, s.nextLine+1+inner
	return true
}

// cellEnd returns the position of the first separator or line end from i on.
func cellEnd(text []byte, i int, separator byte) int {
	for ; ; i++ {
		i = skipOrdinary(text, i, separator)
		if c := text[i]; c == separator || isLineEnd(c) || c == '\t' && separator == blanks {
			return i
		}
	}
}

// scanQuoted returns the cell whose quote opens at text[open], and the position
// of the separator or line end after it. That is −1 if the cell does not close here.
func (s *scanner) scanQuoted(open int) (cell []byte, end int) {
	text := s.text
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
	if closing < 0 && !s.last && len(text)-open <= maxQuoted {
		return nil, -1
	}
	// R's write.table and NetworkX's Pajek files write a quote as \".
	for i := open + 1; !isLineEnd(text[i]); i++ {
		if text[i] == '\\' && (text[i+1] == '"' || text[i+1] == '\\') {
			i++
		} else if text[i] == '"' {
			if end = s.afterQuote(i); end >= 0 {
				return s.unescape(text[open+1:i], '\\'), end
			}
			break
		}
	}
	s.err = errorAt(s.line, `the quote that opens %s does not close at the end of its cell; the file is cut off, or a quote inside the cell must be written as ""`,
		show(text[open:open+bytes.IndexAny(text[open:], "\r\n")]))
	return nil, -1
}

// afterQuote returns where the cell that closes at text[i] ends, or −1 if more of it follows.
func (s *scanner) afterQuote(i int) int {
	if i < 0 {
		return -1
	}
	for i++; ; i++ {
		if c := s.text[i]; c == s.separator || isLineEnd(c) || c == '\t' && s.separator == blanks {
			return i
		} else if !isBlank(c) {
			return -1
		}
	}
}

// unescape returns cell without the escape before each quote or escape.
func (s *scanner) unescape(cell []byte, escape byte) []byte {
	from := len(s.unquoted)
	for i := 0; i < len(cell); i++ {
		if cell[i] == escape && i+1 < len(cell) && (cell[i+1] == '"' || cell[i+1] == escape) {
			i++
		}
		s.unquoted = append(s.unquoted, cell[i])
	}
	return s.unquoted[from:]
}
