package text

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// LineError is a fault on one line of a file.
type LineError struct {
	Line int // from 1; less if it is not known
	Err  error
}

func (e *LineError) Error() string {
	if e.Line < 1 {
		return e.Err.Error()
	}
	return fmt.Sprintf("line %d: %v", e.Line, e.Err)
}

func (e *LineError) Unwrap() error { return e.Err }

// Errorf returns a fault on a line.
func Errorf(line int, format string, values ...any) error {
	return &LineError{line, fmt.Errorf(format, values...)}
}

// OnLine gives err, if there is one, a line number.
func OnLine(line int, err error) error {
	if err == nil {
		return nil
	}
	return &LineError{line, err}
}

// Option names a field of the readers' options in a message, with a value if that is
// not empty. Word spells it out. A user's text cannot pass for one, since Show escapes it.
func Option(field, value string) string { return "\x01" + field + "\x02" + value + "\x03" }

var option = Lazily("\x01(\\w+)\x02([^\x03]*)\x03")

// Word returns a message with each Option in it as spell has it.
func Word(message string, spell func(field, value string) string) string {
	return option().ReplaceAllStringFunc(message, func(found string) string {
		field, value, _ := strings.Cut(found[1:len(found)-1], "\x02")
		return spell(field, value)
	})
}

// CheckChoice refuses an option's value unless it is empty or one of the choices.
func CheckChoice(field, value string, choices ...string) error {
	if value == "" || slices.Contains(choices, value) {
		return nil
	}
	return fmt.Errorf("%s takes %s or %s, not %s", Option(field, ""), strings.Join(choices[:len(choices)-1], ", "), choices[len(choices)-1], Show(value))
}

// Show quotes a user's text for a message, cut to a length that fits a line.
func Show[T word](s T) string {
	const most = 60
	if len(s) > most {
		return strconv.Quote(strings.ToValidUTF8(string(s[:most]), "")) + "…"
	}
	return strconv.Quote(string(s))
}

// ShowAll is Show for the first few of a list.
func ShowAll(list []string) string {
	const most = 20
	var shown []string
	for _, s := range list[:min(len(list), most)] {
		shown = append(shown, Show(s))
	}
	if len(list) > most {
		shown = append(shown, "…")
	}
	return strings.Join(shown, ", ")
}

// Counted returns "1 loop" or "2 loops".
func Counted[N int | int64 | uint64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Notes collects what a reader tells the user about its reading.
type Notes []string

// Add adds a note.
func (n *Notes) Add(format string, values ...any) { *n = append(*n, fmt.Sprintf(format, values...)) }

// Count adds a note on some things, if there are any. The format has one %s for them.
func (n *Notes) Count(format string, things int64, noun string) {
	if things > 0 {
		n.Add(format, Counted(things, noun))
	}
}
