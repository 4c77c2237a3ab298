package table

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
)

func TestNumbersRoundTripAtAnyThreadCount(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	values := make([]float64, 20_000)
	for i := range values {
		values[i] = math.Float64frombits(random.Uint64())
		if i%3 > 0 {
			values[i] = []float64{values[i-1], random.NormFloat64() * 1000}[i%3-1]
		}
	}
	numbers := Table{len(values), []Column{Floats("x", func(i int) float64 { return values[i] }), Ints("row", func(i int) int64 { return int64(i) })}}
	var text bytes.Buffer
	if err := numbers.WriteCSV(&text, 3); err != nil {
		t.Fatal(err)
	}
	rows := testkit.ParseCSV(t, text.Bytes())
	for i, want := range values {
		if got := rows[i].Float("x"); got != want && !math.IsNaN(want) || rows[i]["row"] != strconv.Itoa(i) {
			t.Fatalf("row %d is %v, want %v", i, rows[i], want)
		}
	}
}

func TestFormats(t *testing.T) {
	labels, values := []string{"=1+1", "a,\"b\"\n"}, []float64{math.NaN(), math.Inf(1)}
	rows := Table{2, []Column{Texts("name", func(i int) string { return labels[i] }), Floats("x", func(i int) float64 { return values[i] })}}
	report := Report{Flat: rows, Section: Section{Table: Record(Int("n", 2)), Parts: []Section{{Name: "list", Shape: List, Table: rows}, {Name: "by", Shape: Keyed, Table: rows}}}}
	const block = "name         x\n=1+1         undefined\n\"a,\\\"b\\\"\\n\"  inf\n"
	for format, want := range map[Format]string{
		CSV:  "name,x\n'=1+1,\n\"a,\"\"b\"\"\n\",inf\n",
		JSON: `{"n":2,"list":[{"name":"=1+1","x":null},{"name":"a,\"b\"\n","x":"inf"}],"by":{"=1+1":{"x":null},"a,\"b\"\n":{"x":"inf"}}}`,
		Text: "n  2\n\nlist\n" + block + "\nby\n" + block,
	} {
		var text, compact bytes.Buffer
		if err := report.Write(&text, format, 1); err != nil {
			t.Fatal(err)
		}
		if format == JSON && json.Compact(&compact, text.Bytes()) == nil {
			text = compact
		}
		if text.String() != want {
			t.Errorf("%s:\n%s\nwant\n%s", format, &text, want)
		}
	}
}
