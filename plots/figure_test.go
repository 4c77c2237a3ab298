package plots_test

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"math"
	"testing"

	"github.com/ergmsim/ergmsim/internal/svgtest"
	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/plots"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
)

const blue = "#0072B2"

func lineFigure(label string, xs, ys []float64) plots.Figure {
	return plots.Figure{Panel: plots.Panel{X: plots.Axis{Label: "x"}, Series: []plots.Series{{Label: label, X: xs, Y: ys}}}}
}

func TestLogAxesShowZerosInAGutter(t *testing.T) {
	log, style := plots.Axis{Log: true}, plots.Style{Color: "#0072b2", Marker: "circle"}
	xs, ys := []float64{0, 1, 10, 100}, []float64{10, 1, 0, 100}
	for label, last := range map[string]float64{"0": 0, "≤0": -3} {
		ys[2] = last
		for _, mark := range []plots.Mark{plots.Points, plots.Line, plots.Band} {
			series := plots.Series{Mark: mark, Style: style, X: xs, Y: ys}
			if mark == plots.Band {
				series.Low, series.High = ys, []float64{100, 100, 100, 100}
			}
			page := svgtest.Draw(t, &plots.Figure{Panel: plots.Panel{X: log, Y: log, Series: []plots.Series{series}}})
			frame := page.Frames()[0]
			x, y := page.Scale(frame, svgtest.Bottom, true, "1 10 100"), page.Scale(frame, svgtest.Left, true, "1 10 100")
			low, left := svgtest.Point{X: x(10), Y: page.Tick(frame, svgtest.Left, label)}, svgtest.Point{X: page.Tick(frame, svgtest.Bottom, "0"), Y: y(10)}
			fills := page.Select(blue, 0)
			if mark == plots.Band { // its colour is translucent
				fills = page.Shapes[3:]
			}
			if mark == plots.Points && !svgtest.Around(low, fills) || mark == plots.Line && svgtest.Distance(low, page.Select(blue, 1.3)) > 0.05 ||
				mark == plots.Band && svgtest.Distance(low, fills) > 0.05 || mark != plots.Band && !svgtest.Around(left, fills) {
				t.Errorf("mark %d does not show %g at the tick %q, or x = 0 at its own", mark, last, label)
			}
		}
	}
}

func TestPageHasItsExactSize(t *testing.T) {
	f := lineFigure("a curve", []float64{0, 1}, []float64{0, 1})
	f.Title, f.Legend = "A title", "below"
	f.Page = plots.Page{Width: 3.4 * vg.Inch, Height: 2 * vg.Inch, FontSize: 9, DPI: 150}
	page := svgtest.Draw(t, &f)
	ink := page.Shapes[1].Rect
	for _, s := range page.Shapes[1:] {
		ink.Min, ink.Max = svgtest.Point{X: min(ink.Min.X, s.Min.X), Y: min(ink.Min.Y, s.Min.Y)}, svgtest.Point{X: max(ink.Max.X, s.Max.X), Y: max(ink.Max.Y, s.Max.Y)}
	}
	for _, margin := range []float64{ink.Min.X, ink.Min.Y, 244.8 - ink.Max.X, 144 - ink.Max.Y} {
		if margin < 0 || margin > 2 || page.Width != 244.8 || page.Height != 144 {
			t.Fatalf("the ink is at %v on a page of %g × %g", ink, page.Width, page.Height)
		}
	}
	var file bytes.Buffer
	err := f.Write(&file, plots.PNG)
	if size := testkit.Must(png.DecodeConfig(&file)); err != nil || size.Width != 510 || size.Height != 300 {
		t.Errorf("the PNG is %d × %d, with the error %v", size.Width, size.Height, err)
	}
}

func TestLegendTakesItsPlace(t *testing.T) {
	// The thirds of the frame, from 0 to 2, and -1 or 3 for outside.
	for place, want := range map[plots.Place][2]float64{
		"upper left": {0, 2}, "lower center": {1, 0}, "center right": {2, 1}, "auto": {0, 2}, "below": {1, -1}, "right": {3, 2},
	} {
		f := lineFigure("curve", []float64{0, 1}, []float64{0, 1})
		f.Legend = place
		page := svgtest.Draw(t, &f)
		frame, at := page.Frames()[0], page.Find("curve")[0].Centre()
		third := func(v, from, to float64) float64 { return math.Floor(3 * (v - from) / (to - from)) }
		if got := [2]float64{third(at.X, frame.Min.X, frame.Max.X), third(at.Y, frame.Min.Y, frame.Max.Y)}; got != want {
			t.Errorf("%s: got %v, want %v", place, got, want)
		}
		if f.Legend = "none"; svgtest.Draw(t, &f).Find("curve") != nil {
			t.Error("the legend was not left out")
		}
	}
}

func TestPanelsShareTheirAxes(t *testing.T) {
	f := plots.Figure{Columns: 2, ShareX: true, ShareY: true}
	for i := range 4 {
		end := float64(i + 1)
		f.Panels = append(f.Panels, lineFigure("curve", []float64{0, end}, []float64{0, 10 * end}))
	}
	page := svgtest.Draw(t, &f)
	frames := page.Frames()
	xs := []svgtest.Scale{page.Scale(frames[2], svgtest.Bottom, false, "0 1 2 3"), page.Scale(frames[3], svgtest.Bottom, false, "0 2 4")}
	ys := []svgtest.Scale{page.Scale(frames[0], svgtest.Left, false, "0 10 20"), page.Scale(frames[2], svgtest.Left, false, "0 20 40")}
	for i, frame := range frames {
		end := svgtest.Point{X: xs[i%2](float64(i + 1)), Y: ys[i/2](10 * float64(i+1))}
		if !frame.Holds(end, 0.02) || svgtest.Distance(end, page.Select(blue, 1.3)) > 0.05 {
			t.Errorf("the line of panel %d does not end at %v", i+1, end)
		}
		corner := svgtest.Point{X: frame.Min.X + 7, Y: frame.Max.Y + 7}
		if letter := page.Find(fmt.Sprintf(`(\%c)`, 'a'+i)); len(letter) != 1 || !letter[0].Holds(corner, 0) {
			t.Errorf("the letter of panel %d is at %v", i+1, letter)
		}
	}
	for label, want := range map[string]int{"curve": 1, "x": 2, "3": 2, "20": 2} {
		if got := len(page.Find(label)); got != want {
			t.Errorf("%q is there %d times, not %d", label, got, want)
		}
	}
}

func TestCallersAddToAPanel(t *testing.T) {
	f := lineFigure("curve", []float64{1, 10}, []float64{1, 10})
	f.Y.Log = true
	p := testkit.Must(f.Plot())
	line := testkit.Must(plotter.NewLine(plotter.XYs{{X: 0, Y: 0}, {X: 20, Y: 1000}}))
	line.Color = color.RGBA{R: 255, A: 255}
	p.Add(line)
	p.Legend.Add(`$\alpha$`, line)
	var file bytes.Buffer
	if err := f.Page.Write(&file, plots.SVG, p.Draw); err != nil {
		t.Fatal(err)
	}
	page := svgtest.Parse(t, file.Bytes())
	frame := page.Frames()[0]
	a := svgtest.Axes{X: page.Scale(frame, svgtest.Bottom, false, "0 10 20"), Y: page.Scale(frame, svgtest.Left, true, "10 100 1000")}
	added, zero := page.Select("#FF0000", 1), svgtest.Point{X: a.X(0), Y: page.Tick(frame, svgtest.Left, "0")}
	if svgtest.Distance(a.At(10, 10), page.Select(blue, 1.3))+svgtest.Distance(a.At(20, 1000), added)+svgtest.Distance(zero, added) > 0.1 {
		t.Error("the lines are not on the scales that the addition has widened")
	}
	if len(page.Find("curve")) != 1 || len(page.Find("α")) != 1 {
		t.Error("the legend lacks an entry")
	}
}
