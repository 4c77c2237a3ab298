// Package suggest finds the name that a user meant.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// aliases are other names that users try, in lower case.
var aliases = map[string]string{
	"temp": "T", "temperature": "T", "n": "nodes", "x": "energy", "epsilon": "energy", "ε": "energy", "μ": "mu", "µ": "mu", "γ": "gamma",
	"start": "from", "stop": "to", "num": "points", "scale": "spacing", "colour": "color", "modularity": "newman_girvan_modularity",
}

// Near returns the words that follow an unknown name: the near one, or else all.
func Near(name string, known []string) string {
	name = strings.ToLower(name)
	best, least := aliases[name], 0
	if !slices.Contains(known, best) {
		best, least = "", 2+len(name)/4
	}
	for _, option := range known {
		if distance := levenshtein.ComputeDistance(name, strings.ToLower(option)); distance < least && distance < len(option) {
			best, least = option, distance
		}
	}
	if best != "" {
		return fmt.Sprintf("did you mean %q?", best)
	}
	return "the choices are " + strings.Join(known, ", ")
}
