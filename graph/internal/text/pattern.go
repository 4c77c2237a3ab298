package text

import (
	"regexp"
	"sync"
)

// Pattern is a regular expression that compiles on first use. Compiling all of
// them would take a quarter of the program's start.
type Pattern func() *regexp.Regexp

// Lazily returns the Pattern of an expression.
func Lazily(expression string) Pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
