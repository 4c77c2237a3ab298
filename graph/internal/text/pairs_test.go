package text

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/graph"
)

func TestDigitsMatchStrconv(t *testing.T) {
	const limit = 100_000_000
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 200_000 {
		n := uint64(i)
		if i >= 100_000 {
			n = limit - 1 - random.Uint64N(limit)*uint64(min(i-100_000, 1))
		}
		text := strconv.FormatUint(n, 10)
		digits, count := EightDigits(n)
		if got := string(binary.LittleEndian.AppendUint64(nil, digits)[:count]); got != text {
			t.Fatalf("%d is written as %q", n, got)
		}
		s := Scanner{Dialect: Dialect{Separator: Blanks}, Text: []byte(text + " " + text + strings.Repeat("\n", 32))}
		if got := s.ScanPairs(nil, Pairs{Width: 2, Span: limit}); !slices.Equal(got, []graph.Edge{{U: graph.Node(n), V: graph.Node(n)}}) {
			t.Fatalf("%d is read as %v", n, got)
		}
	}
}

// FuzzScanPairs compares the fast path with the general scanner.
func FuzzScanPairs(f *testing.F) {
	f.Add("1 2\n30\t4 \r\n5 6 7\n", false, uint8(0))
	f.Add(strings.Repeat("1234567 0\n8\t12345678\n", 9)+"01 2\n"+strings.Repeat("1 2\n", 30), false, uint8(0))
	f.Add("1,2,0.5\n3,4,1e-3\n5,6,-1\n", true, uint8(1))
	f.Fuzz(func(t *testing.T, text string, commas bool, extra uint8) {
		fast := Scanner{Dialect: Dialect{Separator: Blanks, TailsAfter: 2}, Text: []byte(text + strings.Repeat("\n", 32)), Last: true}
		if commas {
			fast.Separator = ','
		}
		slow, width := fast, 2+int(extra%3)
		for _, e := range fast.ScanPairs(make([]graph.Edge, 0, len(text)), Pairs{Width: width, Span: 1e8, Weight: 2}) {
			slow.Next()
			u, uPlain := PlainNumber(slow.Cell(0))
			v, vPlain := PlainNumber(slow.Cell(1))
			weight, isNumber := Number(string(slow.Cell(2)))
			if !uPlain || !vPlain || e != (graph.Edge{U: graph.Node(u), V: graph.Node(v)}) || len(slow.Cells) != width || isNumber && weight <= 0 && !bytes.ContainsAny(slow.Cell(2), "eE") {
				t.Fatalf("took %q for %v", slow.Cells, e)
			}
		}
		if fast.Pos != slow.Pos || fast.NextLine != slow.NextLine {
			t.Fatalf("at byte %d and line %d, want %d and %d", fast.Pos, fast.NextLine, slow.Pos, slow.NextLine)
		}
	})
}

func TestVectorsTakeTheSameRows(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		var file []byte
		for range 40 {
			file = fmt.Appendf(file, "%d %d\n", random.IntN(1<<random.IntN(27)), random.IntN(1<<random.IntN(27)))
		}
		file[random.IntN(len(file)-1)] = "0 \t\n\r,/:\xb1"[random.IntN(9)]
		file = append(file, strings.Repeat("\n", 32)...)
		rows := Pairs{Width: 2, Lowest: uint64(random.IntN(8) / 7), Span: 1e8 >> random.IntN(3)}
		portable := Scanner{Dialect: Dialect{Separator: Blanks}, Text: file}
		vector := portable
		var want []graph.Edge
		for last := -1; portable.Pos > last; {
			last, portable.Text = portable.Pos, file[:min(portable.Pos+32, len(file))] // too short for a vector
			want = portable.ScanPairs(want, rows)
		}
		if got := vector.ScanPairs(make([]graph.Edge, 0, random.IntN(50)), rows); !slices.Equal(got, want) || vector.Pos != portable.Pos {
			t.Fatalf("%q: got %v, want %v", file, got, want)
		}
	}
}
