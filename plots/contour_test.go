package plots

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// contoursOf returns the lines at a level, on a page where 100 points are one unit.
func contoursOf(f *Figure, level float64) [][]vg.Point {
	p := plot.New()
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 1, 0, 1
	v := view{draw.Canvas{Rectangle: rectangle(0, 0, 100, 100)}, p}
	return newHeatGrid(f.Heat, &f.Panel, sizes{}).surface(v, f.Heat.Z, func(z float64) float64 { return z }).trace(level)
}

func TestContourOfAConeIsACircle(t *testing.T) {
	f := heatOf(steps(-2, 2, 80), steps(-2, 2, 90), math.Hypot)
	lines := contoursOf(f, 1)
	if len(lines) != 1 || lines[0][0] != lines[0][len(lines[0])-1] {
		t.Fatalf("got %d lines, want one loop", len(lines))
	}
	if got := lineLength(lines[0]); math.Abs(float64(got)-200*math.Pi) > 0.5 {
		t.Errorf("its length is %v", got)
	}
	if got := contoursOf(f, 2.5); len(got) != 4 {
		t.Errorf("got %d arcs in the corners", len(got))
	}
	f.Heat.Z[45*80+59] = nan
	if lines = contoursOf(f, 1); len(lines) != 1 || lines[0][0] == lines[0][len(lines[0])-1] {
		t.Errorf("a missing cell leaves %d lines, want one open line", len(lines))
	}
}

func TestContoursOfASaddleKeepToTheirQuadrants(t *testing.T) {
	f := heatOf([]float64{-1, 1}, []float64{-1, 1}, func(x, y float64) float64 { return x * y })
	for _, level := range []float64{-0.5, 0.5} {
		lines := contoursOf(f, level)
		if len(lines) != 2 || slices.ContainsFunc(lines, func(l []vg.Point) bool { return l[0].Dot(l[1]) <= 0 }) {
			t.Errorf("level %g: got %v", level, lines)
		}
	}
}

func TestAutomaticLevelsAvoidPlateaus(t *testing.T) {
	f := heatOf(steps(-1, 2, 30), steps(0, 1, 2), func(x, _ float64) float64 { return min(max(x, 0), 1+1e-15) })
	if got, want := newHeatGrid(f.Heat, &f.Panel, sizes{}).levels(), []float64{0.2, 0.4, 0.6, 0.8}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
