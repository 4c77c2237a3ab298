//go:build !linux

package budget

import "math"

// addressSpaceLeft is unbounded: only Linux enforces "ulimit -v".
func addressSpaceLeft() float64 { return math.Inf(1) }
