package graphio

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/graph"
)

func describeEnergies(e Energies) string {
	var parts []string
	for v, x := range e.Values {
		parts = append(parts, fmt.Sprint(e.Labels.Label(graph.Node(v)), "=", x))
	}
	return strings.Join(parts, " ")
}

var energyCases = []readCase{
	{text: "1.5\n-2e-3\n3\n", want: "0=1.5 1=-0.002 2=3"},
	{text: "# from a fit\r\nEnergy\r\n1.5\r\n\r\n2", want: "0=1.5 1=2"},
	{text: "\"x\"\n1.5\n2\n", want: "0=1.5 1=2"},
	{text: "\"x\"\n\"1\" 1.5\n\"2\" 2\n", want: "1=1.5 2=2"},
	{text: "a 1.5\nb 2\n", want: "a=1.5 b=2"},
	{text: "G Fox,1.5\n#tag,2\n", want: "!line 2…Comments"},
	{text: "G Fox,1.5\n#tag,2\n", want: "G Fox=1.5 #tag=2", options: Options{Comments: "none"}},
	{text: "0,1.5\n1,2.5\n7,1\n", want: "0=1.5 1=2.5 7=1"},
	{text: ",0\n0,1.5\n1,2.5\n", want: "0=1.5 1=2.5"},
	{text: "node,energy,degree,c\n'=a,1.5,3,\nb,2,1,0.5\n", want: "=a=1.5 b=2"},
	{text: "degree\tenergy\tnode\n3\t1.5\ta\n", want: "a=1.5"},
	{text: ",node,energy\n0,a,1.5\n", want: "a=1.5"},
	{text: ",person,energy\n0,7,1.5\n1,9,2\n", want: "7=1.5 9=2"},
	{text: "person\tenergy\n1\ta\t1.5\n2\tb\t2\n", want: "a=1.5 b=2"},
	{text: ",age,energy\na,31,1.5\nb,45,2\n", want: "a=1.5 b=2"},
	{text: ",degree,energy\n4,3,1.5\n5,2,2\n", want: "4=1.5 5=2"},
	{text: "0\t1\n1\t1.5\n2\t0.5\n3\t2.5\n4\t0.1\n5\t1.2\n", want: "!line 1…pandas"},
	{text: "0 1\n1 1.5\n2 0.5\n", want: "0=1 1=1.5 2=0.5", options: Options{Header: "no"}},
	{text: "degree,energy\n3,1.5\n3,2\n", want: "0=1.5 1=2"},
	{text: "node,energy\n1,5\n2,7\n", want: "1=5 2=7"},
	{text: "node;energy\na;1,500\nb;2\n", want: "a=1.5 b=2"},
	{text: "a;1,5\nb;2,25\n", want: "a=1.5 b=2.25"},
	{text: "a 1,5\nb 2,25\n", want: "!Separator"},
	{text: "a\t1,5\nb\t2,25\n", want: "a=1.5 b=2.25"},
	{text: "node,energy\na,\"1,5\"\n", want: "a=1.5"},
	{text: "energy\n1,5\n2,25\n", want: "0=1.5 1=2.25"},
	{text: "1,5\n2\n", want: "0=1.5 1=2"},
	{text: "1,5\n2,25\n", want: "!Separator"},
	{text: "1,5\n2,25\n", want: "0=1.5 1=2.25", options: Options{Separator: "tab"}},
	{text: "1,5\n2,25\n", want: "1=5 2=25", options: Options{Separator: "comma"}},
	{text: "energy\n1,234\n12,000\n", want: "!thousands"},
	{text: "a;1,5\nb;2.5\n", want: "!line 2…one decimal sign"},
	{text: "0\n1.5\n2.5\n", want: "!Header"},
	{text: "0\n1.5\n2.5\n", want: "0=0 1=1.5 2=2.5", options: Options{Header: "no"}},
	{text: "nan\n1.5\n", want: `!line 1…"nan"`},
	{text: "Inf\n1.5\n", want: `!line 1…"Inf"`},
	{text: "1\n1e999\n", want: "!line 2…finite"},
	{text: "node,energy\na,\n", want: "!line 2…finite"},
	{text: "a 1\nb 2\na 3\n", want: `!line 3…"a" comes twice`},
	{text: "0 1\n1 2\n0 3\n", want: `!line 3…"0" comes twice`},
	{text: "node,energy\na,1\nTotal,1\n", want: "!line 3…totals"},
	{text: "node,degree\na,3\n", want: "!Columns"},
	{text: "node,degree\na,3\n", want: "a=3", options: Options{Columns: "degree"}},
	{text: "node\n0\n1\n", want: "!Columns"},
	{text: "1.5 2.5 3.5\n", want: "!3 cells"},
	{text: "1.5\n2.5 3.5\n", want: "!line 2"},
	{text: "energy\n", want: "!no energy"},
}

func TestReadEnergies(t *testing.T) {
	for _, c := range energyCases {
		e, err := ReadEnergies(strings.NewReader(c.text), "file", c.options)
		if got := describeEnergies(e); !matches(got, err, c.want) {
			t.Errorf("%q: got %q, %v; want %q", c.text, got, err, c.want)
		}
	}
}

func checkEnergiesRoundTrip(t *testing.T, want Energies) {
	t.Helper()
	var file bytes.Buffer
	if err := WriteEnergies(&file, want); err != nil {
		t.Fatal(err)
	}
	if got, err := ReadEnergies(bytes.NewReader(file.Bytes()), "", Options{}); err != nil || describeEnergies(got) != describeEnergies(want) {
		t.Fatalf("got %q, %v, from %q", describeEnergies(got), err, file.String())
	}
}

func TestEnergiesRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 400 {
		e := Energies{Labels: NewLabels(someLabels(random, 6))}
		for range 6 {
			e.Values = append(e.Values, math.Ldexp(random.NormFloat64(), random.IntN(2000)-1070))
		}
		checkEnergiesRoundTrip(t, e)
	}
	if err := WriteEnergies(&bytes.Buffer{}, Energies{Values: []float64{math.NaN()}}); err == nil {
		t.Error("wrote NaN")
	}
}
