package plots

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"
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
		key, inks := newLegend(&f.Panel, f.Inset)
		l := layout{Figure: f, area: rectangle(0, 0, roomyWidth, roomyHeight)}
		added := func(draw func()) vg.Rectangle {
			before := len(l.shapes)
			draw()
			var s scene
			s.add(l.shapes[before:]...)
			return s.bounds
		}
		l.drawMain(inks[0])
		inset, legend := added(func() { l.drawInset(inks[1]) }), added(func() { l.drawLegend(key) })
		if overlap(inset, legend) {
			t.Fatalf("the legend at %v covers the inset at %v", legend, inset)
		}
		if overlap(legend, l.area) {
			inside++
		}
		x, y := f.scales(nil)
		v := view{l.area, x, y}
		for _, s := range f.Series {
			for i := 1; i < len(s.X); i++ {
				for _, box := range []vg.Rectangle{inset, legend} {
					if enter, leave := crossing(box, v.point(s.X[i-1], s.Y[i-1]), v.point(s.X[i], s.Y[i])); enter < leave {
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
	key, inks := newLegend(main, inset)
	var labels []string
	for _, e := range key.entries {
		labels = append(labels, e.label)
	}
	if !slices.Equal(labels, []string{"a", "b", "c", "r"}) || len(key.entries[0].keys) != 2 {
		t.Errorf("got the entries %v", key.entries)
	}
	got := append(inks[0].series, inks[1].series...)
	for i, style := range []int{0, 1, 0, 2, 1, 3} {
		if want := (Style{}).pen(AutoStyle(style), lineWidth); got[i] != want {
			t.Errorf("series %d: got %v, want %v", i, got[i], want)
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
	if x, y := p.scales(nil); x.lo != 1 || x.hi != 2 || y.lo != -1 || y.hi != 21 {
		t.Errorf("got x from %g to %g, and y from %g to %g", x.lo, x.hi, y.lo, y.hi)
	}
}

func TestGroupedRulesStandApart(t *testing.T) {
	p := &Panel{Y: Axis{Log: true}}
	for i, v := range []float64{0.514411, 0.510801, 0.177972, 0.184290, 0.0224784, 0.0157516, 1.83719e-4, 6.67876e-5} {
		p.Rules = append(p.Rules, Rule{Value: v, Group: string(rune('a' + i/2))})
	}
	x, y := p.scales(nil)
	f := newFrame(p, x, y, rectangle(0, 0, 80, 92), insetSizes)
	var got []string
	for i, v := range f.views {
		got = append(got, labelsOf(f.strips[i].ticks(ruler{v.area.Size().Y, insetSizes.tickLabel, true})))
	}
	if want := []string{"6.68×10^{-5} 1.84×10^{-4}", "0.0158 0.0225", "0.178 0.184", "0.511 0.514"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := breakAxis(p, y, 3); len(got) != 3 || len(got[2].marks) != 4 {
		t.Errorf("with room for three strips, the closest two are not joined: %v", got)
	}
}
