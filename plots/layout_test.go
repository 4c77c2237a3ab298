package plots

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func TestLegendCoversNeitherDataNorInset(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	inside := 0
	for range 30 {
		f := manyCurves(1 + random.IntN(8))
		for i := range f.Series {
			rate, phase := random.Float64(), random.Float64()
			f.Series[i].Y = apply(f.Series[i].X, func(x float64) float64 { return math.Sin(rate*x + phase) })
		}
		f.Inset = &Panel{}
		l := newLayout(f)
		if _, err := l.finish(); err != nil {
			t.Fatal(err)
		}
		panel := l.tiles[0]
		if len(panel.taken) == 2 && overlap(panel.taken[0], panel.taken[1]) {
			t.Fatalf("the inset and the legend are at %v", panel.taken)
		}
		inside += len(panel.taken) - 1
		v := view{draw.Canvas{Rectangle: panel.area}, panel.plot(panel.area.Size(), false, vg.Point{})}
		for _, s := range f.Series {
			for i := 1; i < len(s.X); i++ {
				for _, box := range panel.taken {
					if enter, leave := crossing(box, v.at(s.X[i-1], s.Y[i-1]), v.at(s.X[i], s.Y[i])); enter < leave {
						t.Fatalf("a curve runs through %v", box)
					}
				}
			}
		}
	}
	if inside == 0 || inside == 30 {
		t.Errorf("%d of 30 legends are inside, so one case went untested", inside)
	}
}

func TestRepeatedLabelsShareAnEntryAndAStyle(t *testing.T) {
	main := &Panel{Series: []Series{{Label: "a", Mark: Points}, {Label: "b"}, {Label: "a"}, {}}}
	inset := &Panel{Series: []Series{{Label: "b"}, {Label: "c"}}, Rules: []Rule{{Label: "r"}, {Label: "r"}}}
	panel := newLayout(&Figure{Panel: *main, Inset: inset}).tiles[0]
	var labels []string
	for _, e := range panel.entries {
		labels = append(labels, e.label)
	}
	if !slices.Equal(labels, []string{"a", "b", "c", "r"}) || len(panel.entries[0].looks) != 2 {
		t.Errorf("got the entries %v", panel.entries)
	}
	styles := map[string]int{"a": 0, "b": 1, "": 2, "c": 3}
	for _, s := range slices.Concat(panel.traces, panel.inset.traces) {
		if s.label != "r" && s.ink != (Style{Width: lineWidth}).Or(AutoStyle(styles[s.label])) {
			t.Errorf("series %q has the style %v", s.label, s.ink)
		}
	}
}

func TestFortyAutomaticLinesDiffer(t *testing.T) {
	seen := map[Style]bool{}
	for i := range 40 {
		s := AutoStyle(i)
		line := Style{Color: s.Color, Dash: s.Dash}
		if err := s.Validate(); err != nil || seen[line] {
			t.Errorf("style %d, %v, is repeated or invalid: %v", i, s, err)
		}
		seen[line] = true
	}
}

func TestYRangeFollowsTheVisibleDataAndRules(t *testing.T) {
	p := Panel{X: Axis{Max: new(2.0)}, Series: []Series{{X: []float64{1, 2, 3}, Y: []float64{10, 20, 1e6}}}, Rules: []Rule{{Value: 0}}}
	panel := newLayout(&Figure{Panel: p}).tiles[0]
	if x, y := panel.x, panel.y; x.lo != 1 || x.hi != 2 || y.lo != -1 || y.hi != 21 {
		t.Errorf("got x from %g to %g, and y from %g to %g", x.lo, x.hi, y.lo, y.hi)
	}
}

func TestGroupedRulesStandApart(t *testing.T) {
	p := &Panel{Y: Axis{Log: true}}
	for i, v := range []float64{0.514411, 0.510801, 0.177972, 0.184290, 0.0224784, 0.0157516, 1.83719e-4, 6.67876e-5} {
		p.Rules = append(p.Rules, Rule{Value: v, Group: string(rune('a' + i/2))})
	}
	y, z := scaleOf(true, 1e-5, 1), Page{}.sizes().ofInset()
	broken := breakAxis(p, y, 92, z)
	var got []string
	for _, s := range broken.strips {
		got = append(got, labelsOf(s.ticks(broken.ruler)))
	}
	if want := []string{"6.68×10^{-5} 1.84×10^{-4}", "0.0158 0.0225", "0.178 0.184", "0.511 0.514"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := breakAxis(p, y, 40, z).strips; len(got) != 3 || len(got[2].marks) != 4 {
		t.Errorf("with room for three strips, the closest two are not joined: %v", got)
	}
}

func TestBarsAndCellsAreFlushWithTheFrame(t *testing.T) {
	cells := func(series ...Series) *Figure {
		return with(heatOf([]float64{1, 2}, []float64{1, 3}, math.Hypot), func(f *Figure) { f.Series = series })
	}
	for want, f := range map[string]*Figure{
		"0 21":   plotOf(Axis{}, Axis{}, Series{Mark: Bars, X: []float64{2, 1}, Y: []float64{20, 10}}),
		"-11 11": plotOf(Axis{}, Axis{}, Series{Mark: Bars, X: []float64{1, 2}, Y: []float64{10, -10}}),
		"0 4":    cells(Series{Mark: Points, X: []float64{1}, Y: []float64{2}}),
		"0 10.5": cells(Series{Mark: Points, X: []float64{1}, Y: []float64{10}}),
	} {
		if y := newLayout(f).tiles[0].y; fmt.Sprintf("%.3g %.3g", y.lo, y.hi) != want {
			t.Errorf("y runs from %g to %g, want %s", y.lo, y.hi, want)
		}
	}
}
