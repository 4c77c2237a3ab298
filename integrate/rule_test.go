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

func TestMatrixKernelsAgree(t *testing.T) {
	var m matrix
	var v, want panelValues
	for j := range m {
		for i := range m[j] {
			m[j][i] = float64((7*i+j*j)%11 - 5)
			want[i] += float64(j+1) * m[j][i]
		}
		v[j], want[j] = float64(j+1), want[j]+float64(j+1)
	}
	fast, portable := v, v
	m.addTimes(&v, &fast)
	if addTimesPortable(&m, &v, &portable); fast != want || portable != want {
		t.Errorf("got %v and %v, want %v", fast, portable, want)
	}
}
