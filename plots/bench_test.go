package plots

import (
	"bytes"
	"maps"
	"slices"
	"testing"
)

func BenchmarkWrite(b *testing.B) {
	figures := largeFigures(1000)
	figures["limits"], figures["heat"] = gallery()["limits"], gallery()["heat"]
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		for _, format := range Formats {
			b.Run(name+"/"+string(format), func(b *testing.B) {
				var file bytes.Buffer
				for b.Loop() {
					file.Reset()
					if err := figures[name].Write(&file, format); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(file.Len())/1000, "kB")
			})
		}
	}
}
