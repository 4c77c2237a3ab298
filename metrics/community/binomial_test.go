package community

import (
	"strconv"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
)

func TestBinomialAgainstMpmath(t *testing.T) {
	for _, row := range testkit.ReadCSV(t, "testdata/binomial.csv") {
		count := func(column string) int64 { return testkit.Must(strconv.ParseInt(row[column], 10, 64)) }
		b := binomial{count("trials"), count("hits"), count("good"), count("all")}
		if got, want := b.divergence(), number(row["divergence"]); !near(got, want, 1e-14, 0) {
			t.Errorf("%+v: divergence %v, want %v", b, got, want)
		}
		if got, want := b.surprise(), number(row["surprise"]); !near(got, want, 1e-11, 0) {
			t.Errorf("%+v: surprise %v, want %v", b, got, want)
		}
	}
}
