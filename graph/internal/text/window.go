package text

import (
	"bytes"
	"io"
	"slices"
)

// Window slides over a text whose tokens pay no heed to lines.
type Window struct {
	source  io.Reader
	Text    []byte
	Pos     int // what lies before it may be dropped
	line    int // of text[counted]
	counted int
	bareCR  bool  // some line in text may end in CR alone
	err     error // io.EOF once the source is drained
}

// NewWindow returns a window at the start of a text.
func NewWindow(source io.Reader) *Window { return &Window{source: source, line: 1} }

// LineAt returns the line of text[i]. Positions must not go back.
func (w *Window) LineAt(i int) int {
	if i <= w.counted {
		return w.line
	}
	passed := w.Text[w.counted:i]
	if w.counted = i; !w.bareCR {
		w.line += bytes.Count(passed, []byte("\n"))
	} else if w.line += CountLines(passed); bytes.HasPrefix(w.Text[i-1:], []byte("\r\n")) {
		w.line-- // the LF will count
	}
	return w.line
}

// Extend drops the text before pos and reads more. It returns false if there is none.
func (w *Window) Extend() bool {
	if w.err != nil {
		return false
	}
	drop := w.Pos
	if drop > 0 && w.Text[drop-1] == '\r' {
		drop-- // its LF may be yet to come
	}
	w.LineAt(drop)
	kept := copy(w.Text, w.Text[drop:])
	w.Text, w.Pos, w.counted = w.Text[:kept], w.Pos-drop, w.counted-drop
	if w.err = CheckLength("tag, string or comment", kept, 6); w.err == nil {
		w.Text, w.err = fill(w.source, slices.Grow(w.Text, max(chunkSize, kept)))
	}
	w.bareCR = bytes.Count(w.Text, []byte("\r")) > 0 && CountLines(bytes.TrimSuffix(w.Text, []byte("\r"))) > bytes.Count(w.Text, []byte("\n"))
	if w.err != io.EOF {
		w.err = OnLine(w.LineAt(w.Pos), w.err)
	}
	return len(w.Text) > kept
}

// Find returns how far past pos the mark next starts, looking from the given distance on, or −1.
func (w *Window) Find(mark string, from int) int {
	for {
		if rest := w.Text[w.Pos:]; from <= len(rest) {
			var i int
			if len(mark) == 1 {
				i = bytes.IndexByte(rest[from:], mark[0])
			} else {
				i = bytes.Index(rest[from:], []byte(mark))
			}
			if i >= 0 {
				return from + i
			}
		}
		if !w.Extend() {
			return -1
		}
	}
}

// Fault returns the error that stopped the reading, if it was not the text's end.
func (w *Window) Fault() error {
	if w.err == io.EOF {
		return nil
	}
	return w.err
}

// CutOff returns the error for a text that ends inside something.
func (w *Window) CutOff(inside string) error {
	if err := w.Fault(); err != nil {
		return err
	}
	return Errorf(w.LineAt(max(len(w.Text)-1, 0)), "the file ends inside %s, so it seems to be cut off", inside)
}

func isSpace(c byte) bool { return c <= ' ' && (isBlank(c) || IsLineEnd(c)) }
