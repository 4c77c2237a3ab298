package main

import (
	"bytes"
	"fmt"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ergmsim/ergmsim/internal/svgtest"
	"github.com/ergmsim/ergmsim/internal/testkit"
)

const (
	curveWidth = 1.3
	firstColor = "#0072B2"
)

// paperColors are those of the curves in the paper's figures, by μ.
var paperColors = map[float64]string{2: "#0000FF", 5: "#FF0000", 10: "#008000", 20: "#000000"}

// drawn is a plot, with the rows that it is meant to show.
type drawn struct {
	*svgtest.Page
	t    *testing.T
	rows []testkit.Row
}

func readPlot(t *testing.T, dir, name string) drawn {
	return drawn{svgtest.Read(t, filepath.Join(dir, name+".svg")), t, testkit.ReadCSV(t, filepath.Join(dir, name+".csv"))}
}

// sweepPlot runs a config, and reads its first plot.
func sweepPlot(t *testing.T, config string) drawn {
	dir := t.TempDir()
	succeed(t, "sweep", writeConfig(t, "output.formats = ['svg']"+config), "-o", dir)
	return readPlot(t, dir, "plot1")
}

// tickLabels are those of one axis, separated by spaces.
type tickLabels struct {
	log    bool
	labels string
}

func (d drawn) axes(frame svgtest.Rect, x, y tickLabels) svgtest.Axes {
	d.t.Helper()
	return svgtest.Axes{Rect: frame, X: d.Scale(frame, svgtest.Bottom, x.log, x.labels), Y: d.Scale(frame, svgtest.Left, y.log, y.labels)}
}

// spans checks the values at the corners of the frame.
func (d drawn) spans(a svgtest.Axes, left, right, bottom, top float64) {
	d.t.Helper()
	if !(svgtest.Rect{Min: a.Min, Max: a.Min}).Holds(a.At(left, bottom), 0.1) || !(svgtest.Rect{Min: a.Max, Max: a.Max}).Holds(a.At(right, top), 0.1) {
		d.t.Errorf("the frame is at %v, and its range at %v to %v", a.Rect, a.At(left, bottom), a.At(right, top))
	}
}

// named checks that the labels stand by the middle of the bottom and the left side.
func (d drawn) named(frame svgtest.Rect, x, y string) {
	d.t.Helper()
	middle := frame.Centre()
	for label, room := range map[string]svgtest.Rect{
		x: {Min: svgtest.Point{X: middle.X, Y: frame.Min.Y - 25}, Max: svgtest.Point{X: middle.X, Y: frame.Min.Y - 14}},
		y: {Min: svgtest.Point{X: frame.Min.X - 55, Y: middle.Y}, Max: svgtest.Point{X: frame.Min.X - 20, Y: middle.Y}},
	} {
		if !slices.ContainsFunc(d.Find(label), func(r svgtest.Rect) bool { return room.Holds(r.Centre(), 1.5) }) {
			d.t.Errorf("%q is at %v, and not within %v", label, d.Find(label), room)
		}
	}
}

// follows checks that lines pass through each point of the rows that is in the frame.
func (d drawn) follows(a svgtest.Axes, lines []svgtest.Shape, rows []testkit.Row, x, y string) {
	d.t.Helper()
	seen := 0
	for _, row := range rows {
		if at := a.At(row.Float(x), row.Float(y)); a.Holds(at, 0.01) {
			if seen++; svgtest.Distance(at, lines) > 0.15 {
				d.t.Fatalf("the line misses %s = %s at %s = %s by %.2f points", y, row[y], x, row[x], svgtest.Distance(at, lines))
			}
		}
	}
	if seen < 3 {
		d.t.Errorf("only %d values of %s are in the frame", seen, y)
	}
}

func (d drawn) atMu(mu float64) []testkit.Row {
	return slices.DeleteFunc(slices.Clone(d.rows), func(r testkit.Row) bool { return r.Float("mu") != mu })
}

// keyed checks that the legend has the label once, right of one of the lines.
func (d drawn) keyed(label string, lines []svgtest.Shape) {
	d.t.Helper()
	keys := slices.DeleteFunc(d.Find(label), func(r svgtest.Rect) bool {
		return svgtest.Distance(svgtest.Point{X: r.Min.X - 12, Y: r.Centre().Y}, lines) > 2.5
	})
	if len(keys) != 1 {
		d.t.Errorf("the legend has %d entries %q beside that line", len(keys), label)
	}
}

// curves checks the curve and the legend's entry of each μ.
func (d drawn) curves(a svgtest.Axes, x, y string) {
	d.t.Helper()
	for mu, color := range paperColors {
		d.follows(a, d.Select(color, curveWidth), d.atMu(mu), x, y)
		d.keyed(fmt.Sprint("μ = ", mu), d.Select(color, curveWidth))
	}
}

// strips checks an inset that magnifies the true and the paper's limit of y for each μ.
func (d drawn) strips(y, yLabel, equation string, labels map[float64]string) {
	d.t.Helper()
	shades := d.Select("#F5F5F5", 0)
	if len(shades) != 4 {
		d.t.Fatalf("the inset has %d strips", len(shades))
	}
	x := d.Scale(shades[0].Rect, svgtest.Bottom, false, "0.0 0.1 0.2 0.3")
	limits, papers := d.Select("#808080", 0.5), d.Select("#FF0000", 0.7)
	for i, mu := range []float64{20, 10, 5, 2} {
		rows, strip := d.atMu(mu), shades[i].Rect
		d.Scale(strip, svgtest.Left, false, labels[mu])
		// The labels are rounded, so the scale comes from the two rules.
		level := func(lines []svgtest.Shape) float64 {
			return lines[slices.IndexFunc(lines, func(s svgtest.Shape) bool { return strip.Holds(s.Min, 0.02) })].Min.Y
		}
		limit, paper := rows[0].Float("limit_"+y), rows[0].Float("paper_"+y)
		a := svgtest.Axes{Rect: strip, X: x, Y: func(v float64) float64 {
			return level(limits) + (level(papers)-level(limits))*(v-limit)/(paper-limit)
		}}
		d.spans(a, 0, 0.3, min(limit, paper)-0.6*math.Abs(paper-limit), max(limit, paper)+0.6*math.Abs(paper-limit))
		d.follows(a, d.Select(paperColors[mu], curveWidth), rows, "T", y)
	}
	d.named(svgtest.Rect{Min: shades[0].Min, Max: shades[3].Max}, "T", yLabel)
	d.keyed(equation, papers)
	d.keyed("T → 0 limit", limits)
}

// shaded checks that each row's cell has the colour that the bar gives its value.
func (d drawn) shaded(a svgtest.Axes, barLabels, x, y, z string) {
	d.t.Helper()
	cells, bar := d.Pictures[0], d.Pictures[1]
	height := d.Scale(bar.Rect, svgtest.Right, false, barLabels)
	for _, row := range d.rows {
		got, want := cells.RGB(a.At(row.Float(x), row.Float(y))), bar.RGB(svgtest.Point{X: bar.Centre().X, Y: height(row.Float(z))})
		for i := range got {
			if max(got[i], want[i])-min(got[i], want[i]) > 8 { // one shade of 255, where they change fastest
				d.t.Fatalf("at %s = %s and %s = %s, the colour is %v, and that of %s is %v", x, row[x], y, row[y], got, row[z], want)
			}
		}
	}
}

func TestFiguresShowTheirData(t *testing.T) {
	dir := t.TempDir()
	succeed(t, "figures", "-o", dir)
	decades, halves, units := tickLabels{true, "0.01 0.1 1 10 100 1000"}, tickLabels{false, "0.0 0.1 0.2 0.3 0.4 0.5"}, tickLabels{false, "0.0 0.2 0.4 0.6 0.8 1.0"}
	t.Run("1", func(t *testing.T) {
		d := readPlot(t, dir, "fig1")
		main := d.axes(d.Frames()[0], decades, halves)
		inset := d.axes(d.Frames()[1], tickLabels{true, "0.01 0.1 1 10"}, tickLabels{true, "10^{-8} 10^{-6} 10^{-4} 10^{-2} 10^{0}"})
		d.spans(main, 0.01, 1000, -0.025, 0.5248)
		for _, a := range []svgtest.Axes{main, inset} {
			d.named(a.Rect, "T", "κ")
			d.curves(a, "T", "kappa")
			d.follows(a, d.Select("#808080", 0.5), d.rows, "T", "limit_kappa")
		}
		d.keyed("Eq. 13", d.Select("#808080", 0.5))
		if !main.Holds(inset.Min, 0) || !main.Holds(inset.Max, 0) {
			t.Errorf("the inset at %v is outside the panel", inset.Rect)
		}
	})
	t.Run("2", func(t *testing.T) {
		d := readPlot(t, dir, "fig2")
		a := d.axes(d.Frames()[0], tickLabels{false, "0 2 4 6 8 10"}, tickLabels{true, "0.01 0.1 1 10 100"})
		d.spans(a, 0, 10, 0.01, 100)
		d.named(a.Rect, "ε", "T")
		d.shaded(a, units.labels, "energy", "T", "c")
		for _, level := range []float64{0.01, 0.1, 0.3, 0.45, 0.7, 0.9, 0.99} {
			// Along the coldest row, c passes the level between two cells.
			above := slices.IndexFunc(d.rows, func(r testkit.Row) bool { return r.Float("c") > level })
			at := a.At((d.rows[above-1].Float("energy")+d.rows[above].Float("energy"))/2, 0.0125)
			if svgtest.Distance(at, slices.Concat(d.Select("#000000", 0.6), d.Select("#FFFFFF", 0.6))) > 1.2 {
				t.Errorf("no contour of %g passes %v", level, at)
			}
			if !slices.ContainsFunc(d.Find(fmt.Sprint(level)), func(r svgtest.Rect) bool { return a.Holds(r.Centre(), 0) }) {
				t.Errorf("the contour of %g has no label", level)
			}
		}
		if len(d.Find("c(ε, T)")) != 1 {
			t.Error("the colour bar has no name")
		}
	})
	t.Run("3", func(t *testing.T) {
		d := readPlot(t, dir, "fig3")
		a := d.axes(d.Frames()[0], tickLabels{false, "0 5 10 15 20"}, units)
		d.spans(a, 0, 20, -0.05, 1.05)
		d.named(a.Rect, "ε", "c(ε)")
		d.curves(a, "energy", "c")
	})
	t.Run("4", func(t *testing.T) {
		d := readPlot(t, dir, "fig4")
		a := d.axes(d.Frames()[0], decades, units)
		d.spans(a, 0.01, 1000, -0.049, 1.05)
		d.named(a.Rect, "T", "C_1")
		d.curves(a, "T", "C1")
		d.strips("one_minus_C1", "1 − C_1", "Eq. 20", map[float64]string{2: "0.0871 0.0936", 5: "0.0160 0.0255", 10: "0.00102 0.00180", 20: "4.18×10^{-6} 7.42×10^{-6}"})
	})
	t.Run("5", func(t *testing.T) {
		d := readPlot(t, dir, "fig5")
		a := d.axes(d.Frames()[0], tickLabels{true, "0.001 0.01 0.1 1 10 100"}, halves)
		d.spans(a, 0.001, 100, -0.0255, 0.5363)
		d.named(a.Rect, "T", "C_2")
		d.curves(a, "T", "C2")
		d.strips("C2", "C_2", "Eq. 21", map[float64]string{2: "0.511 0.514", 5: "0.178 0.184", 10: "0.0158 0.0225", 20: "6.68×10^{-5} 1.84×10^{-4}"})
	})
}

func TestErrorBarsSpanOneStandardError(t *testing.T) {
	d := sweepPlot(t, `
model = { mu = 2, T = [1, 2, 3] }
sampling = { nodes = 60, graphs = 40, seed = 1 }
[[plot]]
x = "T"
y = "sampled_kappa"
y_range = [0.3, 0.5]`)
	a := d.axes(d.Frames()[0], tickLabels{false, "1 2 3"}, tickLabels{false, "0.30 0.40 0.50"})
	for _, row := range d.rows {
		value, stderr := row.Float("sampled_kappa"), row.Float("sampled_kappa_stderr")
		low, high := a.At(row.Float("T"), value-stderr), a.At(row.Float("T"), value+stderr)
		if high.Y-low.Y < 1 || !slices.ContainsFunc(d.Select(firstColor, 0.8), func(s svgtest.Shape) bool {
			return math.Hypot(s.Min.X-low.X, s.Min.Y-low.Y)+math.Hypot(s.Max.X-high.X, s.Max.Y-high.Y) < 0.1
		}) {
			t.Errorf("no bar runs from %v to %v", low, high)
		}
		if !svgtest.Around(a.At(row.Float("T"), value), d.Select(firstColor, 0)) {
			t.Errorf("no point marks %g", value)
		}
	}
}

func TestTheoryIsComputedBetweenTheGridsValues(t *testing.T) {
	d := sweepPlot(t, `
model = { mu = 2, T = [0, 3] }
[[plot]]
x = "T"
y = "C2"
y_range = [0.4, 0.52]`)
	a := d.axes(d.Frames()[0], tickLabels{false, "0.0 1.0 3.0"}, tickLabels{false, "0.40 0.46 0.52"})
	var between []testkit.Row
	for _, temperature := range []string{"0.33", "0.95", "2.21"} {
		between = append(between, csvOf(t, "eval", "--mu", "2", "--temp", temperature)...)
	}
	d.follows(a, d.Select(firstColor, curveWidth), between, "T", "C2")
}

func TestTwoPanelsFillAJournalsColumn(t *testing.T) {
	dir := t.TempDir()
	succeed(t, "sweep", "../../configs/panels.toml", "-o", dir)
	// 86 × 100 mm are 243.78 × 283.46 points, or 2031 × 2362 dots at 600 an inch.
	if pdf := testkit.Must(os.ReadFile(filepath.Join(dir, "panels.pdf"))); !bytes.Contains(pdf, []byte("/MediaBox [0 0 243.78 283.46]")) {
		t.Error("the PDF's page has another size")
	}
	if size := testkit.Must(png.DecodeConfig(bytes.NewReader(testkit.Must(os.ReadFile(filepath.Join(dir, "panels.png")))))); size.Width != 2031 || size.Height != 2362 {
		t.Errorf("the PNG is %d × %d", size.Width, size.Height)
	}
	d := readPlot(t, dir, "panels")
	upper, lower := d.Frames()[0], d.Frames()[1]
	second := d.axes(lower, tickLabels{true, "0.01 0.1 1 10 100"}, tickLabels{true, "10^{-4} 10^{-3} 10^{-2} 10^{-1}"})
	first := svgtest.Axes{Rect: upper, X: second.X, Y: d.Scale(upper, svgtest.Left, false, "0.0 0.4 1.0")}
	lines := d.Select(firstColor, curveWidth*8/11)
	d.follows(first, lines, d.atMu(2), "T", "C1")
	d.follows(second, lines, d.atMu(2), "T", "C2")
	// In this font, the zero of "0.01" is 0.68 of the size high.
	if places := d.Find("0.01"); len(places) != 1 || math.Abs(places[0].Max.Y-places[0].Min.Y-0.68*8) > 0.1 {
		t.Errorf("the first tick's label is at %v, and not there once in 8 pt type", places)
	}
	for _, label := range []string{`(\a)`, `(\b)`, `T/T_\c`, "μ = 2"} {
		if len(d.Find(label)) != 1 {
			t.Errorf("%q is not there once", label)
		}
	}
}

func TestLinesLieOverAHeatMap(t *testing.T) {
	d := sweepPlot(t, `
model = { mu = 10, T = [0.5, 1, 1.5, 2], energy = [0, 2, 4, 6, 8, 10] }
[[plot]]
x = "energy"
y = "T"
z = "c"
contours = false
limits = [
  { column = "Tc", color = "red" },
  { value = 5, vertical = true, label = '$\mu/2$', color = "blue" },
  { column = "energy_fraction", value = 0.7, color = "green" },
]`)
	a := d.axes(d.Frames()[0], tickLabels{false, "0 4 10"}, tickLabels{false, "0.5 1.0 2.0"})
	d.shaded(a, "0.2 0.4 0.8", "energy", "T", "c")
	for _, line := range []struct {
		label, color string
		ends         [2]svgtest.Point
	}{
		{"T_c", "#FF0000", [2]svgtest.Point{a.At(0, 1), a.At(10, 1)}},
		{"μ/2", "#0000FF", [2]svgtest.Point{a.At(5, 0.5), a.At(5, 2)}},
		{"ε/μ = 0.7", "#008000", [2]svgtest.Point{a.At(7, 0.5), a.At(7, 2)}},
	} {
		lines := d.Select(line.color, curveWidth)
		if svgtest.Distance(line.ends[0], lines)+svgtest.Distance(line.ends[1], lines) > 0.1 {
			t.Errorf("the line %q does not join %v", line.label, line.ends)
		}
		d.keyed(line.label, lines)
	}
}
