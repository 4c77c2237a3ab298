package text

import (
	"fmt"
	"slices"

	"github.com/ergmsim/ergmsim/budget"
)

// The limits of docs/files.md.
const (
	MaxLine    = 128 << 20 // bytes of a line, or of a tag, a string or a JSON value
	MaxNesting = 100       // depth of GML lists and XML elements
	maxQuoted  = 1 << 20   // bytes of a quoted cell that runs over several lines
	maxContent = 128 << 10 // bytes that are kept of an XML element's text, which is more than a label may have

	// A packed file may unpack to freeUnpacked bytes, and beyond that to maxGrowth times its size.
	freeUnpacked = 256 << 20
	maxGrowth    = 200
)

// CheckLength refuses a line or a token that has grown to the given bytes,
// each of which may come to take cost bytes of memory.
func CheckLength(what string, bytes int, cost float64) error {
	if bytes > MaxLine {
		return fmt.Errorf("the %s is longer than the limit of %d MiB", what, MaxLine>>20)
	}
	return budget.CheckMemory("so long a "+what, cost*float64(bytes))
}

// Doubled returns a list with room for one more. Doubling leaves a fourth of the garbage that append does.
func Doubled[T any](list []T) []T {
	if len(list) == cap(list) {
		return slices.Grow(list, len(list)+1)
	}
	return list
}
