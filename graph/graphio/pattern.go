package graphio

import (
	"regexp"
	"sync"
)

// pattern is a regular expression that compiles on first use. Compiling all of
// them would take a quarter of the program's start.
type pattern func() *regexp.Regexp

func lazily(expression string) pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
