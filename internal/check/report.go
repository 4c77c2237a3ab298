package check

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/internal/table"
)

// pointTable returns the grid's columns for rows that each belong to a point.
func (k *Check) pointTable(rows int, pointOf func(row int) int) table.Table {
	return table.Table{Columns: append(k.sweep.PointColumns(), k.sweep.NodesColumn())}.Through(rows, pointOf)
}

func (k *Check) rowTable(rows []row) table.Table {
	t := k.pointTable(len(rows), func(i int) int { return rows[i].point })
	edge := func(side int) func(int) float64 {
		return func(i int) float64 {
			if rows[i].quantity < firstBand {
				return math.NaN()
			}
			return bandsOf(k.points[rows[i].point].Point).Edge(rows[i].quantity.band() + side)
		}
	}
	// drawn returns the size and number of the graphs behind a row.
	drawn := func(i int) (nodes, graphs int64) {
		nodes, graphs = k.points[rows[i].point].Nodes, int64(k.config.Sampling.Graphs)
		if size, batch := weightedBatch(k.points[rows[i].point].Point); rows[i].method == weighted {
			return int64(size), graphs * int64(batch)
		}
		return nodes, graphs
	}
	t.Columns = append(t.Columns,
		table.Texts("quantity", func(i int) string { return rows[i].quantity.String() }),
		table.Texts("method", func(i int) string { return string(rows[i].method) }),
		table.Texts("against", func(i int) string {
			if rows[i].againstPaper {
				return "paper"
			}
			return "exact"
		}),
		table.Floats("theory", func(i int) float64 { return rows[i].theory }),
		table.Floats("sampled", func(i int) float64 { return rows[i].Value }),
		table.Floats("stderr", func(i int) float64 { return rows[i].Stderr }),
		table.Texts("verdict", func(i int) string { return string(rows[i].verdict) }),
		table.Floats("energy_from", edge(0)),
		table.Floats("energy_to", edge(1)),
		table.Floats("continuum", func(i int) float64 { return rows[i].continuum }),
		table.Floats("limit", func(i int) float64 { return rows[i].limit }),
		table.Floats("paper", func(i int) float64 { return rows[i].paper }),
		table.Ints("graphs", func(i int) int64 { _, graphs := drawn(i); return graphs }),
		table.Ints("graph_nodes", func(i int) int64 { nodes, _ := drawn(i); return nodes }),
		table.Texts("note", func(i int) string { return rows[i].note }),
	)
	return t
}

func (k *Check) degreeTable(results []result) table.Table {
	var points, bins []int
	for i, r := range results {
		for bin := range r.shares {
			points, bins = append(points, i), append(bins, bin)
		}
	}
	t := k.pointTable(len(points), func(i int) int { return points[i] })
	t.Columns = append(t.Columns,
		table.Ints("degree_from", func(i int) int64 { return k.points[points[i]].degrees[bins[i]] }),
		table.Ints("degree_to", func(i int) int64 { return k.points[points[i]].degrees[bins[i]+1] - 1 }),
		table.Floats("theory", func(i int) float64 { return results[points[i]].shares[bins[i]] }),
		table.Floats("sampled", func(i int) float64 { return results[points[i]].degrees[bins[i]].Value }),
		table.Floats("stderr", func(i int) float64 { return results[points[i]].degrees[bins[i]].Stderr }),
	)
	return t
}

// summarize returns the verdicts in words, and whether any row disagrees with exact theory.
func summarize(rows []row, points []point) (string, bool) {
	var text strings.Builder
	counts, within := map[verdict]int{}, 0
	var failed []string
	for _, r := range rows {
		if r.againstPaper {
			continue
		}
		counts[r.verdict]++
		if r.verdict != unresolved && math.Abs(r.Value-r.theory) <= 2*r.Stderr {
			within++
		}
		if p := points[r.point]; r.verdict == disagrees && len(failed) < 5 {
			failed = append(failed, fmt.Sprintf("  %v at %v, N = %d: sampled %.6g, theory %.6g; %s\n", r.quantity, p.Params, p.Nodes, r.Value, r.theory, r.note))
		}
	}
	fmt.Fprintf(&text, "Against exact theory, %d rows agree, %d disagree and %d are unresolved.\n%s",
		counts[agrees], counts[disagrees], counts[unresolved], strings.Join(failed, ""))
	if resolved := counts[agrees] + counts[disagrees]; resolved > 0 {
		fmt.Fprintf(&text, "Of the resolved rows, %.0f%% lie within two standard errors.\n", 100*float64(within)/float64(resolved))
	}
	if counts[unresolved] > 0 {
		fmt.Fprintf(&text, "The note of each unresolved row in %s.csv says what would resolve it.\n", rowsName)
	}
	for _, claim := range []struct {
		name       string
		paper      bool
		quantities []quantity
	}{
		{"Eq. 13 (kappa)", true, []quantity{kappa}}, {"Eq. 20 (C1)", true, []quantity{c1, c1Deg2}}, {"Eq. 21 (C2)", true, []quantity{c2}},
		{"the true C1, at finite N", false, []quantity{c1, c1Deg2}}, {"the true C2", false, []quantity{c2}},
	} {
		if findings := byMu(rows, points, func(r row) bool {
			return points[r.point].T == 0 && r.againstPaper == claim.paper && slices.Contains(claim.quantities, r.quantity)
		}); findings != "" {
			fmt.Fprintf(&text, "At T = 0, %s: %s.\n", claim.name, findings)
		}
	}
	return text.String(), counts[disagrees] > 0
}

// byMu lists the values of μ at which any chosen row disagrees, those at which one agrees, and the rest.
func byMu(rows []row, points []point, chosen func(row) bool) string {
	var parts []string
	var settled []float64
	for i, v := range []verdict{disagrees, agrees, unresolved} {
		var list []string
		for _, r := range rows {
			if mu := points[r.point].Mu; chosen(r) && r.verdict == v && !slices.Contains(settled, mu) {
				settled, list = append(settled, mu), append(list, fmt.Sprintf("%.6g", mu))
			}
		}
		if len(list) > 8 {
			list = append(list[:8], "...")
		}
		if list != nil {
			parts = append(parts, []string{"rejected", "confirmed", "unresolved"}[i]+" at mu = "+strings.Join(list, ", "))
		}
	}
	return strings.Join(parts, "; ")
}
