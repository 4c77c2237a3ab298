package check

import (
	"fmt"
	"slices"

	"github.com/ergmsim/ergmsim/observable"
	"github.com/ergmsim/ergmsim/plots"
)

// marks draws rows as points. The marker tells the method, as only plain graphs are graphs of N nodes.
var marks = map[string]struct{ marker, label string }{
	observable.Plain.Name:    {"circle", "plain graphs"},
	observable.Weighted.Name: {"square", fmt.Sprintf("weighted graphs of ≤ %d nodes", observable.WeightedNodes)},
	observable.Ego.Name:      {"diamond", "ego graphs"},
}

// addPoint draws a row in a colour: filled with its error bar, or hollow without one if that cannot be trusted.
func addPoint(figure *plots.Figure, colour string, r row, x, y, stderr float64) {
	if r.draw == nil {
		return
	}
	hollow, mark := r.Doubt(r.exact) != "", marks[r.method()]
	s := find(figure, plots.Series{Mark: plots.Points, Style: plots.Style{Color: colour, Marker: mark.marker}, Hollow: hollow})
	if s.X, s.Y = append(s.X, x), append(s.Y, y); !hollow {
		s.Low, s.High = append(s.Low, y-stderr), append(s.High, y+stderr)
	}
}

// find returns the figure's series that looks like the given one, which it adds if there is none.
func find(figure *plots.Figure, like plots.Series) *plots.Series {
	i := slices.IndexFunc(figure.Series, func(s plots.Series) bool {
		return s.Label == like.Label && s.Mark == like.Mark && s.Style == like.Style && s.Hollow == like.Hollow
	})
	if i < 0 {
		i, figure.Series = len(figure.Series), append(figure.Series, like)
	}
	return &figure.Series[i]
}

// explainMarks ends the legend with the kinds of point that the figure has.
func explainMarks(figure *plots.Figure) *plots.Figure {
	has := func(kind func(plots.Series) bool) bool {
		return slices.ContainsFunc(figure.Series, func(s plots.Series) bool { return s.Mark == plots.Points && len(s.X) > 0 && kind(s) })
	}
	for _, method := range observable.Methods {
		if mark := marks[method.Name]; has(func(s plots.Series) bool { return s.Style.Marker == mark.marker }) {
			figure.Series = append(figure.Series, plots.Series{Label: mark.label, Mark: plots.Points, Style: plots.Style{Color: "grey", Marker: mark.marker}})
		}
	}
	if has(func(s plots.Series) bool { return s.Hollow }) {
		figure.Series = append(figure.Series, plots.Series{Label: "no honest error", Mark: plots.Points, Style: plots.Style{Color: "grey", Marker: "circle"}, Hollow: true})
	}
	return figure
}
