package report

import (
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/metrics"
)

// Summaries returns the figures of measured graphs, from nodes to C2.
func Summaries(summary func(row int) metrics.Summary) []table.Column {
	return []table.Column{
		table.Ints("nodes", func(row int) int64 { return summary(row).Nodes }),
		table.Ints("edges", func(row int) int64 { return summary(row).Edges }),
		table.Ints("triangles", func(row int) int64 { return summary(row).Triangles }),
		table.Ints("wedges", func(row int) int64 { return summary(row).Wedges }),
		table.Floats("C1", func(row int) float64 { return summary(row).C1() }),
		table.Floats("C1_deg2", func(row int) float64 { return summary(row).C1Deg2() }),
		table.Floats("C2", func(row int) float64 { return summary(row).C2() }),
	}
}
