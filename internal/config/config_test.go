package config

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/configs"
	"github.com/ergmsim/ergmsim/internal/testkit"
	"golang.org/x/text/encoding/unicode"
)

func TestAxes(t *testing.T) {
	for text, want := range map[string][]float64{
		`2`:                                {2},
		`[0, "0.5", inf]`:                  {0, 0.5, math.Inf(1)},
		`{from = 0, to = 0.5, points = 6}`: {0, 0.1, 0.2, 0.3, 0.4, 0.5},
		`[0, {from = 1e3, to = 1e-2, points = 6e0, spacing = "log"}]`: {0, 1000, 100, 10, 1, 0.1, 0.01},
		`{from = 1e9, to = 1e13, points = 5, spacing = "log"}`:        {1e9, 1e10, 1e11, 1e12, 1e13},
	} {
		if got := testkit.Must(Parse("c", "[model]\nmu = 1\nT = "+text)).Model.T.Values(); !slices.Equal(got, want) {
			t.Errorf("%s gave %v, want %v", text, got, want)
		}
	}
}

func TestCounts(t *testing.T) {
	for _, text := range []string{"1000000", "1e6", "1_000_000", "1.0e+6"} {
		c := testkit.Must(Parse("c", "[model]\nmu = 1\nT = 1\n[sampling]\nnodes = "+text+"\ngraphs = "+text+"\nseed = "+text))
		if c.Model.Nodes.Counts()[0] != 1e6 || c.Sampling.Graphs != 1e6 || *c.Sampling.Seed != 1e6 || testkit.Must(ParseCount(text)) != 1e6 {
			t.Errorf("%s gave %+v", text, c.Sampling)
		}
	}
	if got := testkit.Must(ParseCount("9007199254740993")); got != 1<<53+1 {
		t.Errorf("a large seed became %d", got)
	}
}

func TestFaults(t *testing.T) {
	const start = "[model]\nmu = 1\n"
	for text, message := range map[string]string{
		"":                                       "model.mu: it is missing",
		"mu = 1":                                 "mu: it belongs under the heading [model]",
		"[modle]":                                `did you mean "model"`,
		start:                                    "model.T: it is missing",
		start + "T = 1\ngama = 3":                `model.gama: unknown key; did you mean "gamma"`,
		start + "T = 1\nt = 2":                   `did you mean "T"`,
		start + "temperature = 2":                `did you mean "T"`,
		start + "T = nan":                        "model.T = NaN: it must be a number",
		start + "T = []":                         "the list is empty",
		start + "T = [1, true]":                  "model.T[2] = true",
		start + "T = 0,5":                        "line 3",
		start + "T = 1\nmean_degree = 3":         "not both",
		start + "T = {from = 0, to = 1}":         "model.T.points: it is missing",
		start + "T = {from=0, to=inf, points=3}": "finite ends",
		start + "T = {from=0, to=1, points=1}":   "at least 2",
		start + "T = {from=0, to=1, points=1e9}": "at most 10000000",
		start + "T = {from=0, to=1, points=9, spacing='log'}":                 "both ends above 0",
		start + "T = {from=1, to=2, points=9, spacing='lg'}":                  `did you mean "log"`,
		start + "T = {from=1,to=2,points=1e5}\nTc = {from=1,to=2,points=1e5}": "the grid has 1e+10 points",
		start + "T = 1\n[sampling]\ngraphs = 3":                               "sampling.nodes: it is missing",
		start + "T = 1\n[sampling]\nnodes = 2.5":                              "must be whole",
		start + "T = 1\n[sampling]\nnodes = 9\nseed = -1":                     "sampling.seed = -1",
		start + "T = 1\n[sampling]\nnodes = 9\nscores = ['sise']":             `did you mean "size"`,
		start + "T = 1\n[[plot]]\nx = 'T'\ny = 'C1'\nname = '../a'":           "no folder",
		start + "T = " + strings.Repeat("[", 1e5):                             "nest at most",
		strings.Repeat("a.", 1e5) + "a = 1":                                   "nest at most",
	} {
		if _, err := Parse("c.toml", text); err == nil || !strings.Contains(err.Error(), message) || !strings.HasPrefix(err.Error(), "c.toml: ") {
			t.Errorf("%.80q: error %v, want %q", text, err, message)
		}
	}
}

func TestFilesAsWindowsSavesThem(t *testing.T) {
	const clean = "# μ\n[model]\nmu = [2, 5]\nT = 0.1\n"
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	utf16 := testkit.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows))
	for _, text := range []string{windows, "\ufeff" + windows, utf16} {
		path := filepath.Join(t.TempDir(), "c.toml")
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if got, want := testkit.Must(Load(path)).Model, testkit.Must(Parse("c", clean)).Model; !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %v, want %v", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, entry := range testkit.Must(configs.Files.ReadDir(".")) {
		f.Add(string(testkit.Must(configs.Files.ReadFile(entry.Name()))))
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := Parse("c", text)
		if err != nil || c.Model.T.size() > 1e4 {
			return
		}
		if values := c.Model.T.Values(); len(values) == 0 || slices.ContainsFunc(values, math.IsNaN) {
			t.Errorf("temperatures %v", values)
		}
	})
}
