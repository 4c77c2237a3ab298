package chart

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/plots"
)

// labels holds the symbols of columns, in the markup of package plots.
var labels = map[string]string{
	"gamma": "γ", "Tc": "T_c", "mu": "μ", "T": "T", "nodes": "N", "mean_degree": "⟨k⟩", "energy": "ε", "energy_fraction": "ε/μ",
	"kappa": "κ", "C1": "C_1", "one_minus_C1": "1 − C_1", "C2": "C_2", "C1_deg2": "C_{1,k≥2}", "local_kappa": "κ(ε)", "c": "c(ε)",
	"limit_kappa": "Eq. 13", "limit_C1": "T → 0 limit", "limit_one_minus_C1": "T → 0 limit", "limit_C2": "T → 0 limit",
	"paper_C1": "Eq. 20", "paper_one_minus_C1": "Eq. 20", "paper_C2": "Eq. 21",
	"expected_degree": "expected ⟨k⟩", "expected_C1": "expected C_1", "expected_C1_deg2": "expected C_{1,k≥2}",
	"sampled_kappa": "sampled κ", "sampled_C1": "sampled C_1", "sampled_C1_deg2": "sampled C_{1,k≥2}", "sampled_C2": "sampled C_2",
	"graph_C2_mean": "mean C_2 of a graph", "graph_C2_median": "median C_2 of a graph", "newman_girvan_modularity": "modularity Q",
}

// Label returns how a plot names a column.
func Label(column string) string {
	return cmp.Or(labels[column], strings.ReplaceAll(column, "_", " "))
}

// label prefers the column's own.
func label(column table.Column) string { return cmp.Or(column.Label, Label(column.Name)) }

// Setting returns a legend's text for one value of a column, such as "μ = 10".
func Setting(column string, value float64) string { return setting(Label(column), value) }

func setting(label string, value float64) string { return label + " = " + number(value) }

// number returns the markup of a value, to six digits.
func number(value float64) string {
	text := strconv.FormatFloat(value, 'g', 6, 64)
	if math.IsInf(value, 1) {
		return "∞"
	} else if mantissa, exponent, ok := strings.Cut(text, "e"); ok {
		power, _ := strconv.Atoi(exponent)
		return strings.TrimPrefix(mantissa+"×10^{"+strconv.Itoa(power)+"}", "1×")
	}
	return text
}

// labelled names an axis after its columns, unless the config has named it.
func labelled(axis plots.Axis, t table.Table, columns ...string) plots.Axis {
	var symbols []string
	for _, name := range columns {
		column, _ := t.Column(name)
		symbol := cmp.Or(column.Label, Label(name))
		if len(columns) > 1 {
			symbol = strings.TrimPrefix(strings.TrimPrefix(symbol, "sampled "), "expected ")
		}
		if !slices.Contains(symbols, symbol) {
			symbols = append(symbols, symbol)
		}
	}
	axis.Label = cmp.Or(axis.Label, strings.Join(symbols, ", "))
	return axis
}
