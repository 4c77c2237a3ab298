package integrate

import (
	"fmt"
	"math"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
)

func TestEveryRuleIsExact(t *testing.T) {
	for size := 4; size <= 600; size += 4 {
		r := legendre(size)
		for _, power := range []float64{0, 2, min(float64(2*size-2), 40)} {
			sum := 0.0
			for j, x := range r.nodes {
				sum += r.weights[j] * math.Pow(x, power)
			}
			testkit.Close(t, fmt.Sprintf("%d nodes, x^%v", size, power), sum, 2/(power+1), 1e-14)
		}
	}
}
