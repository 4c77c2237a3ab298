package graphio

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/ergmsim/ergmsim/graph"
)

const benchmarkNodes = 200_000

func benchmarkGraph() *graph.Graph {
	return randomGraph(rand.New(rand.NewPCG(1, 2)), benchmarkNodes, 7*benchmarkNodes)
}

func BenchmarkRead(b *testing.B) {
	g, random := benchmarkGraph(), rand.New(rand.NewPCG(3, 4))
	pairs := make([][2]int, 7*benchmarkNodes)
	for i := range pairs {
		pairs[i] = [2]int{1 + random.IntN(benchmarkNodes), 1 + random.IntN(benchmarkNodes)}
	}
	lines := func(head, format string) (text []byte) {
		text = []byte(head)
		for _, pair := range pairs {
			text = fmt.Appendf(text, format, pair[0], pair[1])
		}
		return text
	}
	for name, file := range map[string]func() []byte{
		"numbers": func() []byte { return lines("", "%d %d\n") },
		"gzip":    func() []byte { return []byte(gzipped(string(lines("", "%d %d\n")))) },
		"sparse":  func() []byte { return lines("", "%d000000000007 %d000000000007\n") },
		"quoted":  func() []byte { return lines("from,to\n", "\"node %d\",\"node %d\"\n") },
		"pajek":   func() []byte { return lines(fmt.Sprintln("*Vertices", benchmarkNodes, "\n*Edges"), "%d %d 1\n") },
		"mtx":     func() []byte { return written(b, MatrixMarket, &Network{Graph: g}) },
		"graphml": func() []byte { return written(b, GraphML, &Network{Graph: g}) },
		"gml": func() []byte {
			head := []byte("graph [\n")
			for v := range benchmarkNodes {
				head = fmt.Appendf(head, "node [ id %d ]\n", v+1)
			}
			return append(lines(string(head), "edge [ source %d target %d ]\n"), ']')
		},
	} {
		b.Run(name, func(b *testing.B) {
			text := file()
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if _, err := Read(bytes.NewReader(text), "", Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkWrite(b *testing.B) {
	g := benchmarkGraph()
	for _, f := range writtenFormats {
		b.Run(string(f), func(b *testing.B) {
			for b.Loop() {
				if err := Write(io.Discard, f, g.Nodes(), Labels{}, g.Rows()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
