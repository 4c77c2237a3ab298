package plots

import (
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"gonum.org/v1/plot/vg"
)

func xy(x, y float64) vg.Point { return vg.Point{X: vg.Length(x), Y: vg.Length(y)} }

func trace(area vg.Rectangle, points ...vg.Point) [][]vg.Point {
	t := tracer{area: area}
	for _, p := range points {
		t.add(p)
	}
	return t.lines()
}

func TestLinesAreClippedAndBroken(t *testing.T) {
	got := trace(rectangle(0, 0, 10, 10),
		xy(-2, 2), xy(2, 2), xy(2, 18), xy(6, 18), xy(6, -14), xy(nan, 0), xy(8, 8), xy(1, nan), xy(1, 1), xy(2, 2), xy(3, 3))
	want := [][]vg.Point{{xy(0, 2), xy(2, 2), xy(2, 10)}, {xy(6, 10), xy(6, 0)}, {xy(8, 8)}, {xy(1, 1), xy(3, 3)}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func distanceToLine(p vg.Point, line []vg.Point) vg.Length {
	least := distance(p, line[0])
	for i := 1; i < len(line); i++ {
		a, step := line[i-1], line[i].Sub(line[i-1])
		if step.Dot(step) > 0 {
			least = min(least, distance(p, between(a, line[i], min(max(p.Sub(a).Dot(step)/step.Dot(step), 0), 1))))
		}
	}
	return least
}

func TestThinningKeepsEveryPointWithinAPixel(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for name, at := range map[string]func(float64) vg.Point{
		"wave":   func(s float64) vg.Point { return xy(40*s, 30*math.Sin(20*s)) },
		"noise":  func(s float64) vg.Point { return xy(40*s, 10*random.NormFloat64()) },
		"spiral": func(s float64) vg.Point { return xy(40*s*math.Cos(30*s), 40*s*math.Sin(30*s)) },
		"return": func(s float64) vg.Point { return xy(40*math.Sin(9*s)*s, 0) },
	} {
		var points []vg.Point
		for _, s := range steps(0, 1, 20000) {
			points = append(points, at(s))
		}
		line := trace(rectangle(-99, -99, 99, 99), points...)[0]
		if len(line) > 700 {
			t.Errorf("%s keeps %d points", name, len(line))
		}
		for _, p := range points {
			if d := distanceToLine(p, line); d > column+tolerance {
				t.Fatalf("%s strays %.2f points from %v", name, d, p)
			}
		}
	}
}

func TestCloudsLookLikeShapes(t *testing.T) {
	area := rectangle(0, 0, 60, 60)
	zigzag := []vg.Point{xy(5, 0), xy(20, 50), xy(40, 55), xy(55, 0)}
	for i := range 10 {
		ink := Style{}.pen(AutoStyle(i), lineWidth)
		var images [2]*image.RGBA
		for j, used := range []int{0, cornerBudget} {
			p := painter{view: view{area: area}, cornersUsed: used, markersUsed: used}
			p.stroke(ink, [][]vg.Point{zigzag})
			p.mark(marker{ink.marker, 2.5, i >= 5}, ink, []vg.Point{xy(30, 20), xy(30.1, 20), xy(60, 60)})
			var s scene
			p.finish(&s)
			if (p.cloud != nil) != (used > 0) {
				t.Fatal("the budget does not decide on a cloud")
			}
			images[j] = rasterize(&s, rectangle(-6, 6, 66, 66), pixel)
		}
		// Half a pixel on each of two edges is 255/12 in a block. The line's own ends,
		// which only a cloud rounds, are out of the picture.
		if d := worstDifference(images[0], images[1], 12); d > 255.0/12 {
			t.Errorf("style %d differs by %.0f of 255 in some place", i, d)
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
