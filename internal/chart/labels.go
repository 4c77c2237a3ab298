package chart

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ergmsim/ergmsim/plots"
)

// labels holds the symbols of the grid's axes, and of other columns that are met outside a sweep's table, as in a CSV file.
var labels = map[string]string{
	"gamma": "γ", "Tc": "T_c", "mu": "μ", "nodes": "N", "mean_degree": "⟨k⟩", "energy": "ε", "energy_fraction": "ε/μ", "degree": "k",
	"alpha": "α", "delta": "δ", "kappa": "κ", "C1": "C_1", "C2": "C_2", "newman_girvan_modularity": "modularity Q",
}

// plainName keeps the signs in a file's header from being read as LaTeX.
var plainName = strings.NewReplacer("_", " ", "$", `\$`, `\`, `\\`)

// Label returns how a plot names a column that has no label of its own.
func Label(column string) string {
	return cmp.Or(labels[column], plainName.Replace(column))
}

// label prefers the column's own.
func (s *selection) label(name string) string { return cmp.Or(s.column(name).Label, Label(name)) }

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
func (s *selection) labelled(axis plots.Axis, columns ...string) plots.Axis {
	var symbols []string
	for _, name := range columns {
		symbol := s.label(name)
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
