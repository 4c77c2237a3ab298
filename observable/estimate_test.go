package observable

import (
	"cmp"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
	"gonum.org/v1/gonum/stat"
)

func TestJackknife(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	values := map[*Term][]float64{}
	for range 50 {
		size := 100 * random.ExpFloat64()
		values[wedges], values[triangles] = append(values[wedges], size), append(values[triangles], size*random.Float64()/3)
	}
	got := C2.Estimate(50, Outlook{}, func(t *Term) func(int) float64 { return func(g int) float64 { return values[t][g] } })
	want := testkit.Ratio(50, func(g int) (float64, float64) { return 3 * values[triangles][g], values[wedges][g] })
	testkit.Close(t, "the ratio", got.Value, want.Value, 1e-14)
	testkit.Close(t, "its error", got.Stderr, want.Stderr, 1e-11)
	testkit.Close(t, "its skewness", got.Skew, want.Skew, 1e-9)

	mean, std := stat.MeanStdDev(values[wedges], nil)
	got = Mean(append(values[wedges], math.NaN()))
	testkit.Close(t, "the mean", got.Value, mean, 1e-14)
	testkit.Close(t, "its error", got.Stderr, stat.StdErr(std, 50), 1e-11)
}

func TestListIsWhole(t *testing.T) {
	terms, columns := map[string]*Term{}, map[string]*Column{}
	for _, o := range All {
		if Find(o.Name) != o || o.Label == "" || (o.Terms == nil) != (o.Pool == nil) || (o.Terms == nil) != (o.foresee == nil) || Ego.Shows(o, Place{}) && len(o.Terms) != 2 {
			t.Errorf("%s is not unique, or lacks a part", o.Name)
		}
		for _, term := range o.Terms {
			if terms[term.Name] = cmp.Or(terms[term.Name], term); terms[term.Name] != term {
				t.Errorf("two terms are called %s", term.Name)
			}
		}
		for _, column := range o.Columns() {
			if columns[column.Name] = cmp.Or(columns[column.Name], column); columns[column.Name] != column {
				t.Errorf("two columns are called %s", column.Name)
			}
		}
	}
}
