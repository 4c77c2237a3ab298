package graphio

import (
	"fmt"
	"math"
	"strings"

	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// isEdge tells whether a listed pair is an edge, by the text of its weight, and counts it. Without one, it weighs 1.
func (o *Options) isEdge(weight []byte, line int, dropped *Dropped) (keep bool, err error) {
	switch {
	case len(weight) == 0:
		keep = o.MinWeight == nil || *o.MinWeight <= 1
	case o.Weights == "all" || o.MinWeight == nil && isPositive(weight):
		keep = true
	default:
		if keep, err = o.weighs(string(weight)); err != nil {
			return false, text.OnLine(line, err)
		}
	}
	if !keep {
		dropped.Light++
	} else if len(weight) > 0 {
		dropped.Weights++
	}
	return keep, nil
}

// isPositive tells, without parsing it, of a weight whose digits and point lead to one above 0.
func isPositive(weight []byte) bool {
	for _, c := range weight {
		if c != '0' && c != '.' {
			return text.IsDigit(c) && weight[len(weight)-1] != '-'
		}
	}
	return false
}

func (o *Options) weighs(weight string) (bool, error) {
	x, ok := text.Number(weight)
	if !ok {
		switch lower := strings.ToLower(weight); {
		case text.IsMissing(weight) || lower == "nan" || lower == "false":
			x, ok = math.NaN(), true
		case lower == "true" || weight == "+":
			x, ok = 1, true
		case strings.HasPrefix(lower, "inf"):
			x, ok = math.Inf(1), true
		}
	}
	switch {
	case !ok:
		return false, fmt.Errorf("the weight %s is not a number; give %s if every listed pair is an edge", text.Show(weight), text.Option("Weights", "all"))
	case o.MinWeight != nil && text.MayMarkThousands(weight) && x >= *o.MinWeight != (1000*x >= *o.MinWeight):
		return false, fmt.Errorf("the comma in the weight %s may be a decimal sign or may mark thousands; write the weights with decimal points", text.Show(weight))
	case o.MinWeight != nil:
		return x >= *o.MinWeight, nil
	case x > 0 || o.Weights == "positive":
		return x > 0, nil
	}
	return false, fmt.Errorf("the weight %s is not above 0, so it is unclear which pairs are edges; give %s to keep those above 0, %s to keep those of at least W, or %s if such pairs are edges too",
		text.Show(weight), text.Option("Weights", "positive"), text.Option("MinWeight", "W"), text.Option("Weights", "all"))
}

// isEntry is isEdge for an entry of a matrix, where 0 is no edge and 1 is no weight.
func (o *Options) isEntry(cell []byte, line int, dropped *Dropped) (bool, error) {
	if len(cell) == 0 || len(cell) == 1 && cell[0] == '0' {
		return false, nil
	} else if len(cell) == 1 && cell[0] == '1' {
		return o.isEdge(nil, line, dropped)
	}
	x, ok := text.Number(string(cell))
	switch {
	case ok && x == 0 || strings.EqualFold(string(cell), "false"):
		return false, nil
	case ok && x == 1 || strings.EqualFold(string(cell), "true"):
		cell = nil
	case !ok && !text.IsMissing(string(cell)) && !strings.EqualFold(string(cell), "inf"):
		return false, text.Errorf(line, "%s is not a number", text.Show(cell))
	}
	return o.isEdge(cell, line, dropped)
}

// fastRows returns the rows of so many cells that the scanner's fast path may take for edges, and whether there are any.
func (o *Options) fastRows(width, weight int, lowest, span uint64) (rows text.Pairs, ok bool) {
	return text.Pairs{Width: width, Lowest: lowest, Span: span, Weight: weight, Signed: o.Weights == "all"}, width >= 2 && o.MinWeight == nil
}

// weightRank is above 0 for an edge attribute that is a weight. Of several, the highest is taken.
func weightRank(name []byte) int {
	switch string(name) {
	case "weight", "Weight", "WEIGHT":
		return 3
	case "sign":
		return 2
	case "value":
		return 1
	}
	return 0
}
