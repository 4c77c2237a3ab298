package sweep

import (
	"strings"

	"github.com/ergmsim/ergmsim/observable"
	"github.com/ergmsim/ergmsim/sample"
)

// format1Seeds follow the point's place in the grid that it was first in.
func (p Point) format1Seeds(method string) Seeds {
	place := uint64(p.Format1 - 1)
	switch {
	case method == observable.Plain.Name:
		return func(seed uint64, number int) uint64 { return sample.Derive(seed, place, uint64(number)) }
	case strings.HasPrefix(method, "weighted "):
		return func(seed uint64, number int) uint64 { return sample.Derive(seed, place, uint64(number), 1) }
	}
	p.Format1 = 0 // that format had no other method
	return p.Seeds(method)
}
