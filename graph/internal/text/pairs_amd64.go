package text

import (
	"math"

	"github.com/ergmsim/ergmsim/graph"
	"golang.org/x/sys/cpu"
)

// rowShape tells how to read a row from the places of its separator and its LF.
type rowShape struct {
	shuffle [16]byte // moves each number to the end of eight bytes
	least   [4]int32 // the two must be at least this, or else start with a zero
}

var (
	hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1
	rowShapes  = func() (shapes [256]rowShape) {
		for i := range shapes {
			separator, end := i%16, i/16
			for k, number := range [2][2]int{{0, separator}, {separator + 1, end}} {
				digits := number[1] - number[0]
				shapes[i].least[k] = math.MaxInt32
				if digits >= 1 && digits <= 8 {
					shapes[i].least[k] = [...]int32{0, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7}[digits-1]
				}
				for place := range 8 {
					if shapes[i].shuffle[8*k+place] = 0x80; 8-place <= digits {
						shapes[i].shuffle[8*k+place] = byte(number[1] - 8 + place)
					}
				}
			}
		}
		return shapes
	}()
)

// vectorPairs takes the rows that ScanPairs would, as long as each is two numbers and an LF
// in 16 bytes. It fills the start of edges, and returns their count and the bytes that they took.
func vectorPairs(edges []graph.Edge, text []byte, separator, other byte, lowest, span uint32) (taken, bytes int) {
	if !hasVectors {
		return 0, 0
	}
	return pairsAVX2(edges, text, &rowShapes, separator, other, lowest, lowest+span-1)
}

//go:noescape
func pairsAVX2(edges []graph.Edge, text []byte, shapes *[256]rowShape, separator, other byte, lowest, highest uint32) (taken, bytes int)
