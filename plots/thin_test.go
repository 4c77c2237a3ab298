package plots

import (
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/plot/vg"
)

// inkNear tells whether a picture of the data area has ink within a point of a place.
func inkNear(at func(x, y vg.Length) color.RGBA, x, y float64) bool {
	for _, offset := range []vg.Point{{}, {X: -1}, {X: 1}, {Y: -1}, {Y: 1}} {
		if at(vg.Length(x)+offset.X/dataWidth, vg.Length(y)+offset.Y/dataHeight) != white {
			return true
		}
	}
	return false
}

func TestThinningHidesNoPoint(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	noise := func(float64) float64 { return 0.5 + 0.08*random.NormFloat64() }
	along, unit := steps(0.05, 0.95, 4*fewMarks), Axis{Min: new(0.0), Max: new(1.0)}
	spiral := func(f func(float64) float64) []float64 {
		return apply(along, func(s float64) float64 { return 0.5 + 0.45*s*f(120*s) })
	}
	middles := apply(along, noise)
	for name, s := range map[string]Series{
		"noise":    {X: along, Y: apply(along, noise)},
		"broken":   {X: along, Y: apply(along, func(x float64) float64 { return 0.2 + math.Sqrt(noise(x)-0.5) })},
		"spiral":   {X: spiral(math.Cos), Y: spiral(math.Sin)},
		"scribble": {X: apply(along, noise), Y: apply(along, noise)},
		"scatter":  {Mark: Points, X: apply(along, noise), Y: apply(along, noise)},
		"bars":     {Mark: Points, X: along, Y: middles, Low: middles, High: apply(middles, func(y float64) float64 { return y + 0.1*random.Float64() })},
	} {
		at := colourAt(plotOf(unit, unit, s))
		for i, x := range s.X {
			if y := s.Y[i]; y < 0.98 && !inkNear(at, x, y) || s.High != nil && s.High[i] < 0.98 && !inkNear(at, x, s.High[i]) {
				t.Fatalf("%s: no ink shows the point at %g, %g", name, x, y)
			}
		}
	}
}

func TestLinesAreClippedAndBroken(t *testing.T) {
	unit := Axis{Min: new(0.0), Max: new(1.0)}
	at := colourAt(plotOf(unit, unit, Series{X: []float64{-1, 0.2, 0.2, 0.4, 0.4, nan, 0.6, 0.7, 0.8, 0.9}, Y: []float64{0.3, 0.3, 9, 9, 0.5, 0.5, 0.5, inf, 0.5, 0.5}}))
	for _, c := range []struct {
		x, y  float64
		inked bool
	}{{0.1, 0.3, true}, {0.2, 0.9, true}, {0.3, 0.95, false}, {0.4, 0.6, true}, {0.5, 0.5, false}, {0.6, 0.5, true}, {0.7, 0.5, false}, {0.85, 0.5, true}} {
		if inkNear(at, c.x, c.y) != c.inked {
			t.Errorf("at %g, %g: want ink to be %v", c.x, c.y, c.inked)
		}
	}
}

func TestBandsKeepSpikesAndGaps(t *testing.T) {
	xs := steps(0, 1, 100001)
	s := Series{Mark: Band, X: xs, Low: make([]float64, len(xs)), High: apply(xs, func(x float64) float64 {
		if x > 0.7 && x < 0.8 {
			return nan
		}
		return 0.2
	})}
	s.High[30020] = 1
	at := colourAt(plotOf(Axis{}, Axis{}, s))
	if at(0.3002, 0.9) == white || at(0.31, 0.9) != white || at(0.69, 0.1) == white || at(0.75, 0.1) != white {
		t.Error("the band is not where its data is")
	}
}
