package chart

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/svgtest"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/plots"
)

var (
	temperatures = []float64{4, 1, 2}
	sizes        = []int64{100, 1e6, 1e12, 1e18}
	testAxes     = []Axis{{Name: "T", Size: 3}, {Name: "nodes", Size: 4, Moves: []string{"f", "sampled_f", "sampled_f_stderr", "median"}}}
)

func f(temperature, nodes float64) float64 { return temperature * temperature * math.Log10(nodes) }

// theoryOf returns the columns that need no samples: beta follows T, and f both axes.
func theoryOf(rows int, temperature func(int) float64, nodes func(int) int64) table.Table {
	return table.Table{Rows: rows, Columns: []table.Column{
		table.Floats("T", temperature), table.Ints("nodes", nodes),
		table.Floats("beta", func(i int) float64 { return 1 / temperature(i) }).Labelled("β"),
		table.Floats("f", func(i int) float64 { return f(temperature(i), float64(nodes(i))) }).Labelled("φ"),
	}}
}

// results adds samples of f, whose error is unknown at T = 2.
func results() table.Table {
	t := theoryOf(12, func(i int) float64 { return temperatures[i/4] }, func(i int) int64 { return sizes[i%4] })
	sampled := func(i int) float64 { return f(temperatures[i/4], float64(sizes[i%4])) + 1 }
	t.Columns = append(t.Columns, table.Floats("sampled_f", sampled).Labelled("sampled φ"), table.Floats("median", sampled).Labelled("φ"),
		table.Floats("sampled_f_stderr", func(i int) float64 { return []float64{2, 0.5, math.NaN()}[i/4] }))
	return t
}

func theory(row int, axis string, values []float64) (table.Table, error) {
	if axis == "T" {
		return theoryOf(len(values), func(i int) float64 { return values[i] }, func(int) int64 { return sizes[row%4] }), nil
	}
	return theoryOf(len(values), func(int) float64 { return temperatures[row/4] }, func(i int) int64 { return int64(values[i]) }), nil
}

func newChart(name, keys string) (*Chart, error) {
	c, err := config.Parse(name, "model = { mu = 1, T = 1 }\n[[plot]]\n"+strings.ReplaceAll(keys, "; ", "\n"))
	if err != nil {
		return nil, err
	}
	return New(c.Plots[0], results(), testAxes, "beta")
}

func draw(keys string, smooth Theory) (*plots.Figure, table.Table) {
	c := testkit.Must(newChart("c.toml", keys))
	c.Theory = smooth
	return c.Draw(results())
}

func equal(t *testing.T, what string, got []float64, want ...float64) {
	t.Helper()
	if slices.Compare(got, want) != 0 {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func labelsOf(f *plots.Figure) (labels []string) {
	for _, s := range f.Series {
		labels = append(labels, s.Label)
	}
	for _, r := range f.Rules {
		labels = append(labels, r.Label)
	}
	return labels
}

func TestPointsWithoutAnErrorAreHollow(t *testing.T) {
	figure, _ := draw(`x = "T"; y = "sampled_f"; where = { nodes = 100 }`, nil)
	page := svgtest.Draw(t, figure)
	frame := page.Frames()[0]
	a := svgtest.Axes{X: page.Scale(frame, svgtest.Bottom, false, "1 2 3 4"), Y: page.Scale(frame, svgtest.Left, false, "10 20 30")}
	filled, lines := page.Select("#0072B2", 0), page.Select("#0072B2", 0.8)
	if !svgtest.Around(a.At(1, 3), filled) || !svgtest.Around(a.At(4, 33), filled) || svgtest.Distance(a.At(4, 34.5), lines) > 0.02 {
		t.Error("the points with errors are not filled, or have no bars")
	}
	if svgtest.Around(a.At(2, 9), filled) || !svgtest.Around(a.At(2, 9), lines) || svgtest.Distance(a.At(2, 9), lines) < 1 {
		t.Error("the point without an error is not a ring alone")
	}
	if figure, _ = draw(`x = "T"; y = "sampled_f"`, nil); len(svgtest.Draw(t, figure).Find("hollow: error unknown")) != 1 {
		t.Error("the legend does not say once what hollow means")
	}
}

func TestEveryLineIsNamedByItsColumnsLabel(t *testing.T) {
	for keys, want := range map[string][]string{
		`x = "T"; y = "beta"; limits = [{ value = 0.5 }]`:                   {"β", "0.5"},
		`x = "nodes"; y = ["f", "sampled_f"]; where = { T = 1 }`:            {"φ", "sampled φ"},
		`x = "nodes"; y = ["f", "median"]; where.T = 1`:                     {`φ (\f)`, "φ (median)"},
		`x = "beta"; y = "f"`:                                               {"N = 100", "N = 10^{6}", "N = 10^{12}", "N = 10^{18}"},
		`x = "nodes"; y = "f"; where.T = 2; limits = [{ column = "beta" }]`: {"φ", "β"},
	} {
		if figure, _ := draw(keys, nil); !slices.Equal(labelsOf(figure), want) || figure.Y.Label != want[0] && figure.Y.Label != "φ" {
			t.Errorf("%s: got %q, and the axis %q", keys, labelsOf(figure), figure.Y.Label)
		}
	}
}

func TestWhereKeepsRowsOfAnyColumn(t *testing.T) {
	figure, data := draw(`x = "nodes"; x_scale = "log"; y = "f"; where = { beta = 0.5 }`, nil)
	equal(t, "f at β = 1/2", figure.Series[0].Y, 8, 24, 48, 72)
	equal(t, "its rows", data.Numbers("T"), 2, 2, 2, 2)
	page := svgtest.Draw(t, figure)
	x := page.Scale(page.Frames()[0], svgtest.Bottom, true, "10^{2} 10^{10} 10^{18}")
	if line := page.Select("#0072B2", 1.3)[0]; math.Abs(line.Max.X-x(1e18))+math.Abs(line.Min.X-x(100)) > 0.05 {
		t.Errorf("the line spans %v", line.Rect)
	}

	_, data = draw(`x = "T"; y = "beta"; where = { f = 96 }`, nil)
	equal(t, "the row with f = 96", slices.Concat(data.Numbers("T"), data.Numbers("nodes")), 4, 1e6)
	if figure, data = draw(`x = "T"; y = "beta"; where = { f = 97 }`, nil); data.Rows != 0 || !strings.Contains(figure.Title, "the nearest value is 96") {
		t.Errorf("with no such row, the title is %q", figure.Title)
	}
}

func TestHeatMapOverColumnsThatFollowAxes(t *testing.T) {
	figure, _ := draw(`x = "beta"; y = "nodes"; z = "f"`, nil)
	equal(t, "x", figure.Heat.X, 0.25, 0.5, 1)
	equal(t, "y", figure.Heat.Y, 100, 1e6, 1e12, 1e18)
	equal(t, "z", figure.Heat.Z, 32, 8, 2, 96, 24, 6, 192, 48, 12, 288, 72, 18)
}

func TestTheoryIsSmoothBesideSamples(t *testing.T) {
	figure, data := draw(`x = "T"; y = ["f", "sampled_f", "median"]; where = { nodes = 1e6 }`, theory)
	line := figure.Series[0]
	for i := 1; i < len(line.X); i++ {
		testkit.Close(t, "the middle of a chord", (line.Y[i-1]+line.Y[i])/2, f((line.X[i-1]+line.X[i])/2, 1e6), 1e-3)
	}
	equal(t, "the line's ends", []float64{line.X[0], line.X[len(line.X)-1]}, 1, 4)
	equal(t, "the table", data.Numbers("T"), temperatures...)
	for _, s := range figure.Series[1:] {
		if s.Mark != plots.Points || len(s.X) > 3 {
			t.Errorf("%q has the mark %d and %d points", s.Label, s.Mark, len(s.X))
		}
	}
	if figure.Series[1].Style.Color != line.Style.Color {
		t.Error("samples do not have their theory's colour")
	}

	figure, _ = draw(`x = "nodes"; x_scale = "log"; y = "f"; where = { T = 1 }`, theory)
	for x, i := figure.Series[0].X, 1; i < len(x); i++ {
		if ratio := x[i] / x[i-1]; ratio <= 1 || ratio > 1.3 {
			t.Fatalf("N steps from %g to %g", x[i-1], x[i])
		}
	}
}

func TestPanelsTakeTheKeysOfTheirPlot(t *testing.T) {
	figure, data := draw(`title = "both"; x = "T"; y = "f"; where.nodes = 100; labels = "mine"; width = "3.5in"; share = "y"
[[plot.panel]]
[[plot.panel]]; title = "second"; x = "nodes"; where = { T = 2, nodes = 1e6 }; labels = "one point"`, nil)
	first, second := figure.Panels[0], figure.Panels[1]
	equal(t, "the panels", slices.Concat(first.Series[0].Y, second.Series[0].X, second.Series[0].Y), 2, 8, 32, 1e6, 24)
	equal(t, "the rows of both", data.Numbers("f"), 32, 2, 8, 24)
	if got := slices.Concat([]string{figure.Title, first.Title, second.Title}, labelsOf(&first), labelsOf(&second)); !slices.Equal(got, []string{"both", "", "second", "mine", "one point"}) {
		t.Errorf("the titles and labels are %q", got)
	}
	if figure.Page.Width != 252 || figure.Columns != 2 || !figure.ShareY || figure.ShareX {
		t.Errorf("the figure is %+v", figure)
	}
}

func TestAColourMeansOneThingInAllPanels(t *testing.T) {
	figure, _ := draw(`x = "T"; y = "f"; panel = [{}, { y = "sampled_f" }, { where.nodes = 1e6 }]`, nil)
	colours := map[string]string{}
	for _, panel := range figure.Panels {
		for _, s := range slices.DeleteFunc(panel.Series, func(s plots.Series) bool { return s.Hollow }) {
			if other, ok := colours[s.Style.Color]; ok && other != s.Label {
				t.Errorf("%q and %q have one colour", other, s.Label)
			}
			colours[s.Style.Color] = s.Label
		}
	}
	if len(colours) != 5 {
		t.Errorf("four sizes and one lone curve have the colours %v", colours)
	}
}

func TestBadPlotsAreRefusedBeforeAnyWork(t *testing.T) {
	for keys, want := range map[string]string{
		`x = "T"; y = "f"; labels = ["a", "b"]`:                            "2 labels for 4 curves",
		`x = "T"; y = "f"; y_label = '$\kapa$'`:                            `plot[1].y_label = "$\\kapa$": the LaTeX command \kapa is unknown`,
		`x = "T"; y = "f"; width = 86`:                                     `with its unit`,
		`x = "T"; y = "f"; width = "86 m"`:                                 `with its unit`,
		`x = "T"; y = "f"; width = "1 in"`:                                 "at least 37 mm wide",
		`x = "T"; y = ["f", "median"]; width = "4 cm"; height = "4 cm"`:    "no room for the data",
		`x = "T"; y = "f"; dpi = 0`:                                        "at least 1",
		`x = "T"; y = "f"; legend = "uper left"`:                           `did you mean "upper left"?`,
		`x = "T"; y = "f"; share = "x"`:                                    "[[plot.panel]]",
		`x = "T"; panel = [{ y = "f" }, { y = "f", where.T = 3 }]`:         "panel[2]: where.T = 3",
		`x = "T"; panel = [{ y = "f" }, { dpi = 3 }]`:                      "panel[2].dpi: unknown key",
		`x = "T"; y = "f"; share = "x"; panel = [{}, { x_scale = "log" }]`: "the same scale",
		`x = "nodes"; y = "T"; z = "f"; limits = [{ column = "beta" }]`:    "the limit beta changes with T",
		`x = "T"; y = "bet"`:                                               `did you mean "beta"?`,
		`x = "T"; y = "f"; where = { nodse = 1 }`:                          `did you mean "nodes"?`,
		`x = "T"; y = "f"; where = { nodes = 99 }`:                         "the nearest value is 100",
		`x = "T"; y = "f"; where = { beta = 0.45 }`:                        "the nearest value is 0.5",
		`x = "T"; y = "beta"; z = "f"`:                                     "two different axes",
	} {
		if _, err := newChart("c.toml", keys); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", keys, err, want)
		}
	}
}
