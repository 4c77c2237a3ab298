package graphio

import (
	"bytes"
	"io"
	"slices"
)

// window slides over a text whose tokens pay no heed to lines.
type window struct {
	source  io.Reader
	text    []byte
	pos     int // what lies before it may be dropped
	line    int // of text[counted]
	counted int
	bareCR  bool  // some line in text may end in CR alone
	err     error // io.EOF once the source is drained
}

func newWindow(source io.Reader) *window { return &window{source: source, line: 1} }

// lineAt returns the line of text[i]. Positions must not go back.
func (w *window) lineAt(i int) int {
	if i <= w.counted {
		return w.line
	}
	passed := w.text[w.counted:i]
	if w.counted = i; !w.bareCR {
		w.line += bytes.Count(passed, []byte("\n"))
	} else if w.line += countLines(passed); bytes.HasPrefix(w.text[i-1:], []byte("\r\n")) {
		w.line-- // the LF will count
	}
	return w.line
}

// extend drops the text before pos and reads more. It returns false if there is none.
func (w *window) extend() bool {
	if w.err != nil {
		return false
	}
	drop := w.pos
	if drop > 0 && w.text[drop-1] == '\r' {
		drop-- // its LF may be yet to come
	}
	w.lineAt(drop)
	kept := copy(w.text, w.text[drop:])
	w.text, w.pos, w.counted = w.text[:kept], w.pos-drop, w.counted-drop
	if w.err = checkLength("tag, string or comment", kept, 6); w.err == nil {
		w.text, w.err = fill(w.source, slices.Grow(w.text, max(chunkSize, kept)))
	}
	w.bareCR = bytes.Count(w.text, []byte("\r")) > 0 && countLines(bytes.TrimSuffix(w.text, []byte("\r"))) > bytes.Count(w.text, []byte("\n"))
	if w.err != io.EOF {
		w.err = onLine(w.lineAt(w.pos), w.err)
	}
	return len(w.text) > kept
}

// find returns how far past pos the mark next starts, looking from the given distance on, or −1.
func (w *window) find(mark string, from int) int {
	for {
		if rest := w.text[w.pos:]; from <= len(rest) {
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
		if !w.extend() {
			return -1
		}
	}
}

// fault returns the error that stopped the reading, if it was not the text's end.
func (w *window) fault() error {
	if w.err == io.EOF {
		return nil
	}
	return w.err
}

// cutOff returns the error for a text that ends inside something.
func (w *window) cutOff(inside string) error {
	if err := w.fault(); err != nil {
		return err
	}
	return errorAt(w.lineAt(max(len(w.text)-1, 0)), "the file ends inside %s, so it seems to be cut off", inside)
}

func isSpace(c byte) bool { return c <= ' ' && (isBlank(c) || isLineEnd(c)) }
