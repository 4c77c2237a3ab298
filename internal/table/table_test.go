package table

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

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

func TestRound(t *testing.T) {
	for x, want := range map[float64]string{
		0.51080050844: "0.510801", 0.99999999258: "0.9999999926", 1: "1", 12345678.9: "12345679", 6.678764e-5: "6.67876e-05", -2.5: "-2.5", 1.23456789e13: "1.23457e+13", 0: "0",
	} {
		if got := Round(x, 6); got != want {
			t.Errorf("%v is %s, want %s", x, got, want)
		}
	}
}

func TestTextFitsTheTerminal(t *testing.T) {
	wide := Table{10_000, []Column{Texts("name", func(i int) string { return strings.Repeat("long ", 40) + strconv.Itoa(i) })}}
	for k := range 25 {
		wide.Columns = append(wide.Columns, Floats("column_"+strconv.Itoa(k), func(i int) float64 { return float64(i+k) / 7 }))
	}
	report := Rows(wide)
	report.Lead, report.Rest = []string{strings.Repeat("word ", 50)}, "see all.csv"
	var text strings.Builder
	if err := report.Write(&text, Text, 1); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(text.String()) {
		if utf8.RuneCountInString(line) > 101 {
			t.Errorf("too long: %s", line)
		}
	}
	for _, want := range []string{"column_0 ", "column_24\n", " 7.57143\n", "long 29 ", "… and 9970 more rows; see all.csv\n"} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("no %q in\n%s", want, &text)
		}
	}
}
