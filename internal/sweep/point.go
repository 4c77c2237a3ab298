package sweep

import (
	"fmt"
	"math"

	"github.com/ergmsim/ergmsim/model"
)

// Point is a model and a number of nodes, which is 0 if the grid has none.
type Point struct {
	model.Params               // γ and Tc are NaN if there is a Density
	Density      model.Density // nil for the paper's
	Nodes        int64
	MeanDegree   float64 // 0 unless it sets μ
	Index        int     // in the grid
	Format1      int     // 1 + its place in the grid of a format 1 run, whose graphs it keeps; else 0

	law      *law
	computed bool // μ comes from a formula
}

// Model returns the point's model.
func (p Point) Model() model.Model {
	if p.law == nil {
		return p.Params.Model()
	}
	return model.Model{Density: p.Density, Linking: p.Linking()}
}

func (p Point) String() string {
	text := p.Params.String()
	if p.law != nil {
		text = fmt.Sprintf("mu = %v, T = %v", p.Mu, p.T)
	}
	if p.Nodes > 0 {
		text += fmt.Sprint(", N = ", p.Nodes)
	}
	return text
}

// parameters holds the numbers that a point has before any work.
var parameters = []struct {
	name  string
	value func(Point) float64
}{
	{"gamma", func(p Point) float64 { return p.Gamma }},
	{"Tc", func(p Point) float64 { return p.Tc }},
	{"mu", func(p Point) float64 { return p.Mu }},
	{"T", func(p Point) float64 { return p.T }},
	{"nodes", func(p Point) float64 { return float64(p.Nodes) }},
	{"mean_degree", func(p Point) float64 { return p.MeanDegree }},
	{"alpha", Point.Alpha},
	{"D", Point.Depth},
	{"delta", func(p Point) float64 { return p.Depth() / 2 }},
}

func parameter(name string) func(Point) float64 {
	for _, p := range parameters {
		if p.name == name {
			return p.value
		}
	}
	return func(Point) float64 { return math.NaN() }
}
