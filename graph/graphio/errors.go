package graphio

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// lineError is a fault on one line of a file.
type lineError struct {
	line int
	err  error
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.err) }

func (e *lineError) Unwrap() error { return e.err }

func errorAt(line int, format string, values ...any) error {
	return &lineError{line, fmt.Errorf(format, values...)}
}

// onLine gives err, if there is one, a line number.
func onLine(line int, err error) error {
	if err == nil {
		return nil
	}
	return &lineError{line, err}
}

// inFile puts the file's name before err, if there is one.
func inFile(name string, err error) error {
	if name == "" {
		name = "standard input"
	}
	if _, hasLine := errors.AsType[*lineError](err); hasLine {
		return fmt.Errorf("%s, %w", name, err)
	} else if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// show quotes a user's text for a message, cut to a length that fits a line.
func show[T word](s T) string {
	const most = 60
	if len(s) > most {
		return strconv.Quote(strings.ToValidUTF8(string(s[:most]), "")) + "…"
	}
	return strconv.Quote(string(s))
}

// showAll is show for the first few of a list.
func showAll(list []string) string {
	const most = 20
	var shown []string
	for _, s := range list[:min(len(list), most)] {
		shown = append(shown, show(s))
	}
	if len(list) > most {
		shown = append(shown, "…")
	}
	return strings.Join(shown, ", ")
}

// counted returns "1 loop" or "2 loops".
func counted[N int | int64 | uint64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// notes collects what a reader tells the user about its reading.
type notes []string

func (n *notes) add(format string, values ...any) { *n = append(*n, fmt.Sprintf(format, values...)) }

// count adds a note on some things, if there are any. The format has one %s for them.
func (n *notes) count(format string, things int64, noun string) {
	if things > 0 {
		n.add(format, counted(things, noun))
	}
}
