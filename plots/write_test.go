package plots

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
	"gonum.org/v1/plot/vg"
)

func render(t *testing.T, f *Figure, format Format) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := f.Write(&file, format); err != nil {
		t.Error(err)
	}
	return file.Bytes()
}

func decodePNG(t *testing.T, file []byte) image.Image {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestGalleryIsWellFormed(t *testing.T) {
	for name, f := range gallery() {
		t.Run(name, func(t *testing.T) {
			checkScene(t, f)
			svg := xml.NewDecoder(bytes.NewReader(render(t, f, SVG)))
			for {
				token, err := svg.Token()
				if errors.Is(err, io.EOF) {
					break
				} else if err != nil {
					t.Fatal(err)
				}
				if tag, ok := token.(xml.StartElement); ok && !strings.Contains("svg g path image", tag.Name.Local) {
					t.Errorf("the SVG has a <%s> element", tag.Name.Local)
				}
			}
			if pdf := render(t, f, PDF); !bytes.HasPrefix(pdf, []byte("%PDF-")) || bytes.Contains(pdf, []byte("/BaseFont")) {
				t.Error("the PDF has no header, or needs a font")
			}
		})
	}
}

// checkScene fails if any point is missing or far from the page.
func checkScene(t *testing.T, f *Figure) {
	t.Helper()
	if bounds, page := testkit.Must(f.Draw()).scene.bounds, rectangle(-400, -2000, 1500, 500); union(page, bounds) != page {
		t.Fatalf("the ink has the bounds %v", bounds)
	}
}

func TestConcurrentWritesGiveTheSameBytes(t *testing.T) {
	for _, name := range []string{"marks", "heat-holes", "limits"} {
		f := gallery()[name]
		d := testkit.Must(f.Draw())
		for _, format := range Formats {
			var files [3][]byte
			var group sync.WaitGroup
			group.Go(func() { files[0] = render(t, f, format) })
			for i := 1; i < len(files); i++ {
				group.Go(func() {
					var file bytes.Buffer
					if err := d.Write(&file, format); err == nil {
						files[i] = file.Bytes()
					}
				})
			}
			group.Wait()
			if !bytes.Equal(files[0], files[1]) || !bytes.Equal(files[0], files[2]) {
				t.Errorf("%s.%s differs between writes", name, format)
			}
			if format == PDF && bytes.Count(files[0], []byte("(D:20000101000000)")) != 2 {
				t.Errorf("%s.pdf has no fixed dates", name)
			}
		}
	}
}

func TestPNGIsLosslessAt300DPI(t *testing.T) {
	f := gallery()["heat-holes"]
	d := testkit.Must(f.Draw())
	want, file := rasterize(d.paper, pixel, d.scene.replay), render(t, f, PNG)
	if got, ok := decodePNG(t, file).(*image.RGBA); !ok || !bytes.Equal(got.Pix, want.Pix) {
		t.Error("decoding does not give back the picture")
	}
	// 300 dots an inch are 11811 = 0x2e23 a metre.
	if !bytes.Contains(file, []byte("pHYs\x00\x00\x2e\x23\x00\x00\x2e\x23\x01")) {
		t.Error("the resolution is not recorded")
	}
}

// worstDifference returns the largest difference in a channel, out of 255,
// between the mean colours of two pictures over square blocks.
func worstDifference(a, b image.Image, block int) (worst float64) {
	both := a.Bounds().Intersect(b.Bounds())
	for top := 0; top+block < both.Max.Y; top += block {
		for left := 0; left+block < both.Max.X; left += block {
			var sums [3]float64
			for i := range block * block {
				r0, g0, b0, _ := a.At(left+i%block, top+i/block).RGBA()
				r1, g1, b1, _ := b.At(left+i%block, top+i/block).RGBA()
				sums = [3]float64{sums[0] + float64(r0) - float64(r1), sums[1] + float64(g0) - float64(g1), sums[2] + float64(b0) - float64(b1)}
			}
			for _, sum := range sums {
				worst = max(worst, math.Abs(sum)/float64(257*block*block))
			}
		}
	}
	return worst
}

func TestOtherProgramsSeeThePNGInEachFormat(t *testing.T) {
	figures := gallery()
	for format, command := range map[Format][]string{
		PDF: {"pdftoppm", "-r", "300", "-png", "-singlefile", "-"},
		SVG: {"rsvg-convert", "-d", "300", "-p", "300"},
	} {
		t.Run(string(format), func(t *testing.T) {
			t.Parallel()
			if _, err := exec.LookPath(command[0]); err != nil {
				t.Skipf("%s is not installed", command[0])
			}
			for _, name := range []string{"marks", "text", "heat-holes"} {
				convert := exec.Command(command[0], command[1:]...)
				convert.Stdin = bytes.NewReader(render(t, figures[name], format))
				seen, err := convert.Output()
				if err != nil {
					t.Fatal(err)
				}
				// pdftoppm moves each edge of a level line by up to a pixel, which is 255/32 in a block.
				if d := worstDifference(decodePNG(t, seen), decodePNG(t, render(t, figures[name], PNG)), 32); d > 24 {
					t.Errorf("%s differs from its PNG by %.0f of 255 in some place", name, d)
				}
			}
		})
	}
}

// colourAt returns the pixel of a figure at fractions of its data area.
func colourAt(f *Figure) func(x, y vg.Length) color.RGBA {
	picture := rasterize(rectangle(0, 0, dataWidth, dataHeight), pixel, testkit.Must(f.Draw()).scene.replay)
	return func(x, y vg.Length) color.RGBA {
		return picture.RGBAAt(int(x*dataWidth/pixel), int((1-y)*dataHeight/pixel))
	}
}

func TestHeatCellsAreInPlace(t *testing.T) {
	// On a log axis the edges are 0.1, 10, 1000 and 1e5; the column at 0 lies in the gutter.
	f := &Figure{Panel: Panel{X: Axis{Log: true}}, Heat: &HeatMap{
		X: []float64{0, 1, 100, 1e4}, Y: []float64{1, 2},
		Z: []float64{0.25, 0, nan, 1, 0.75, 1, 0.5, 0},
	}}
	at, palette := colourAt(f), heatPalette()
	for _, c := range []struct {
		x, y  vg.Length
		shade int
	}{
		{0.03, 0.49, shades / 4}, {0.38, 0.49, 0}, {0.39, 0.49, missingShade}, {0.7, 0.49, shades - 1},
		{0.03, 0.51, 3 * shades / 4}, {0.38, 0.51, shades - 1}, {0.69, 0.51, shades / 2}, {0.7, 0.51, 0},
	} {
		if got := at(c.x, c.y); got != palette[c.shade] {
			t.Errorf("at %v, %v: got %v, want %v", c.x, c.y, got, palette[c.shade])
		}
	}
}

func TestFlatHeatMapHasNoSeams(t *testing.T) {
	at := colourAt(heatOf(steps(0, 1, 37), steps(0, 1, 41), func(_, _ float64) float64 { return 2 }))
	for v := vg.Length(0.01); v < 0.99; v += 0.0005 {
		if got := at(v, v); got != heatPalette()[shades/2] {
			t.Fatalf("at %v: got %v", v, got)
		}
	}
}

func TestFilesStopGrowingWithTheData(t *testing.T) {
	// A million points would take 14 MB as corners of a line, and 180 MB as markers.
	for name, f := range largeFigures(300) {
		if size := len(render(t, f, SVG)); size > 4e6 {
			t.Errorf("%s takes %d bytes", name, size)
		}
	}
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestWriteErrorsAreReturned(t *testing.T) {
	for _, format := range Formats {
		if err := new(Figure).Write(brokenWriter{}, format); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}

func TestBadFiguresAreRefused(t *testing.T) {
	var none Axis
	one := []float64{1}
	for want, f := range map[string]*Figure{
		"x axis: limit 0 is not positive":   plotOf(Axis{Log: true, Min: new(0.0)}, none),
		"y axis: limit NaN":                 plotOf(none, Axis{Max: &nan}),
		"minimum 2 is not below maximum 1":  plotOf(Axis{Min: new(2.0), Max: new(1.0)}, none),
		"too close":                         plotOf(Axis{Min: new(1.0), Max: new(1 + 1e-15)}, none),
		`series 1 "s": 1 values of X`:       plotOf(none, none, Series{Label: "s", X: one}),
		"Low and High, not 1 and 0":         plotOf(none, none, Series{X: one, Y: one, Low: one}),
		"mark 9":                            plotOf(none, none, Series{Mark: 9}),
		`color "#12345"`:                    plotOf(none, none, Series{Style: Style{Color: "#12345"}}),
		`marker "star"`:                     plotOf(none, none, Series{Style: Style{Marker: "star"}}),
		"line width -1":                     plotOf(none, none, Series{Style: Style{Width: -1}}),
		`inset: rule 1 "": dash "wavy"`:     {Inset: &Panel{Rules: []Rule{{Style: Style{Dash: "wavy"}}}}},
		`x axis: the LaTeX command \foo`:    plotOf(Axis{Label: `$\foo$`}, none),
		`place "middle"`:                    {Legend: "middle"},
		"at least 37 mm wide":               {Page: Page{Width: 20}},
		"million pixels":                    {Page: Page{Width: 900, DPI: 2400}},
		"panel 2 shares an axis":            {ShareX: true, Panels: []Figure{{}, *plotOf(Axis{Log: true}, none)}},
		"no room for the data":              with(manyCurves(60), func(f *Figure) { f.Page = Page{Width: 150, Height: 150} }),
		"inset box":                         {InsetBox: &Box{0.5, 0.5, 1.1, 1}},
		"1 × 1 cells need as many values":   {Heat: &HeatMap{X: one, Y: one}},
		"values must rise, but 1 follows 1": {Heat: &HeatMap{X: []float64{1, 1}}},
	} {
		var file bytes.Buffer
		if err := f.Write(&file, PNG); err == nil || !strings.Contains(err.Error(), want) || file.Len() > 0 {
			t.Errorf("got %v and %d bytes, want %q and none", err, file.Len(), want)
		}
	}
	if err := new(Figure).Write(io.Discard, "gif"); err == nil {
		t.Error("an unknown format was accepted")
	}
}

// randomFigure mixes ordinary numbers with the worst ones.
func randomFigure(random *rand.Rand) *Figure {
	worst := []float64{nan, inf, -inf, 0, 1, 1 + 1e-15, 1 + 1e-11, -1, 5e-324, 1e-310, 1e-300, 1e300, math.MaxFloat64, -math.MaxFloat64}
	oneIn := func(n int) bool { return random.IntN(n) == 0 }
	wildness := 1 + random.IntN(6)
	number := func(float64) float64 {
		if oneIn(wildness) {
			return worst[random.IntN(len(worst))]
		}
		return random.Float64()*3 - 1
	}
	numbers := func(n int) []float64 { return apply(make([]float64, n), number) }
	axis := func() Axis {
		a := Axis{Log: oneIn(2), Label: "x_1"}
		if oneIn(3) {
			a.Min = new(number(0))
		}
		if oneIn(3) {
			a.Max = new(number(0))
		}
		if a.Validate() != nil {
			return Axis{Log: a.Log}
		}
		return a
	}
	panel := func() *Panel {
		p := &Panel{X: axis(), Y: axis()}
		for i := range random.IntN(4) {
			n := random.IntN(6)
			p.Series = append(p.Series, Series{
				Label: fmt.Sprint(i), Mark: Mark(random.IntN(5)), Hollow: oneIn(2),
				Style: Style{Width: []float64{0, 1e-300, 20}[random.IntN(3)]},
				X:     numbers(n), Y: numbers(n), Low: numbers(n), High: numbers(n),
			})
		}
		for range random.IntN(5) {
			p.Rules = append(p.Rules, Rule{Value: number(0), Vertical: oneIn(3), Group: []string{"", "", "a", "b"}[random.IntN(4)]})
		}
		return p
	}
	f := &Figure{Panel: *panel()}
	if oneIn(3) {
		f.Inset = panel()
		if oneIn(2) {
			f.InsetBox = &Box{0, 0, minInsetSide, minInsetSide}
		}
	}
	if oneIn(3) {
		rising := func() []float64 {
			return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(numbers(random.IntN(6))))), math.IsNaN)
		}
		h := &HeatMap{X: rising(), Y: rising(), Scale: axis(), Contours: true, Levels: numbers(random.IntN(3))}
		h.Z, f.Heat = numbers(len(h.X)*len(h.Y)), h
	}
	return f
}

func TestAnyValidFigureStaysOnThePage(t *testing.T) {
	for seed := range uint64(130) {
		random := rand.New(rand.NewPCG(seed, 0))
		f := randomFigure(random)
		if other := randomFigure(random); seed%5 == 0 {
			other.X, other.Y = f.X, f.Y
			f = &Figure{Panels: []Figure{*f, *other, *f}, Columns: 2, ShareX: true, ShareY: true}
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			if err := f.Validate(); err != nil {
				t.Fatal(err)
			}
			checkScene(t, f)
		})
	}
}
