package sweep

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/observable"
	"github.com/ergmsim/ergmsim/plots"
)

var long = flag.Bool("long", false, "also calibrate the errors at full size, which takes minutes")

// plan takes a config whose lines are parted by semicolons, and which begins inside [model].
func plan(text string) (*Sweep, error) {
	c, err := config.Parse("test", "[model]\n"+strings.ReplaceAll(text, "; ", "\n"))
	if err != nil {
		return nil, err
	}
	return New(c, Options{})
}

func run(t *testing.T, text string, seed uint64) ([]testkit.Row, batch.Outcome) {
	t.Helper()
	outcome := testkit.Must(batch.InMemory(t.Context(), testkit.Must(plan(text)), seed, 0))
	var csv bytes.Buffer
	if err := outcome.Table.WriteCSV(&csv, 1); err != nil {
		t.Fatal(err)
	}
	return testkit.ParseCSV(t, csv.Bytes()), outcome
}

// Each column of the reference tables, by its name, from a config.
func TestReferenceValues(t *testing.T) {
	for _, file := range []string{"continuum", "structure", "by_degree", "densities"} {
		for i, want := range testkit.ReadCSV(t, "../../integrate/testdata/"+file+".csv") {
			if i%3 > 0 { // package integrate tests them all
				continue
			}
			text := ""
			for _, key := range []string{"gamma", "Tc", "mu", "T", "nodes", "degree"} {
				if want[key] != "" {
					text += key + " = " + want[key] + "; "
				}
			}
			if want["density"] != "" {
				text += fmt.Sprintf("density = { formula = %q, from = %s, to = %s }; ", want["density"], want["from"], want["to"])
			}
			rows, _ := run(t, text+"[output]; observables = 'all'", 0)
			for name := range want {
				absolute := map[string]float64{"expected_assortativity": 1e-11, "giant": 1e-8}[name]
				if got := rows[0].Float(name); rows[0][name] != want[name] && !slices.Contains([]string{"density", "from", "to"}, name) &&
					!(math.Abs(got-want.Float(name)) <= absolute) {
					testkit.Close(t, text+name, got, want.Float(name), 1e-9)
				}
			}
		}
	}
}

func TestLimitsAndThePapersFormulas(t *testing.T) {
	for _, mu := range []string{"mu = 10", "mu = '10 + T * log(nodes)'"} { // both take μ(0)
		rows, _ := run(t, mu+"; T = [0, 2]; nodes = 100; [output]; observables = ['closed_kappa']", 0)
		for _, row := range rows {
			for name, want := range map[string]float64{"limit_C2": 0.0157516, "paper_C2": 0.0224784, "limit_one_minus_C1": 1.80386e-3, "paper_one_minus_C1": 1.02171e-3} {
				testkit.Close(t, mu+": "+name, row.Float(name), want, 1e-5)
			}
			testkit.Close(t, "paper_C1", row.Float("paper_C1"), 1-1.02171e-3, 1e-8)
			testkit.Close(t, "Eq. 11", row.Float("closed_kappa"), row.Float("kappa"), 1e-11)
		}
	}
	rows, _ := run(t, "gamma = 2.5; mean_degree = 10; nodes = [1e4, 1e6]; T = [0, 2]", 0)
	testkit.Close(t, "C2 at T = 0", rows[0].Float("C2"), 0.0411, 1e-3)
	for i, row := range rows {
		testkit.Close(t, "limit_C2 at a mean degree", row.Float("limit_C2"), rows[i%2].Float("C2"), 1e-11)
		testkit.Close(t, "paper_C2 at a mean degree", row.Float("paper_C2"), rows[i%2].Float("paper_C2"), 0)
	}
	if rows, _ := run(t, "mu = '5 * T'; T = 1", 0); rows[0]["mu"] != "5" || rows[0]["limit_C2"] != "" {
		t.Errorf("there is no model at T = 0, and yet %v", rows[0])
	}
}

func TestOtherDensities(t *testing.T) {
	const rest = "; mean_degree = 6; nodes = 1000; T = [0, 0.7]; energy_fraction = 0.25; [output]; observables = ['closed_kappa']"
	want, _ := run(t, "gamma = 2.5"+rest, 0)
	got, _ := run(t, "density = { formula = 'exp(1.5 * energy)', from = 0, to = 'mu' }"+rest, 0)
	for i := range want {
		for _, name := range []string{"mu", "C1", "c", "energy", "limit_C2", "expected_C1"} {
			testkit.Close(t, name, got[i].Float(name), want[i].Float(name), 1e-8)
		}
	}
	uniform, _ := run(t, "gamma = 1; mu = 3; T = 0; [output]; observables = ['closed_kappa']", 0)
	testkit.Close(t, "C2 of the uniform density", uniform[0].Float("C2"), 0.75, 1e-11)
	for _, row := range append(got, uniform...) {
		if row["paper_C2"] != "" || row["closed_kappa"] != "" {
			t.Errorf("the paper's columns are defined in %v", row)
		}
	}
	levels, _ := run(t, "density = { levels = [0, 2], weights = [1, 3] }; mu = 1; T = 0", 0)
	testkit.Close(t, "κ of two levels", levels[0].Float("kappa"), 1.0/16, 1e-14)
}

func TestFormulas(t *testing.T) {
	rows, outcome := run(t, "mu = [2, 4]; T = [0.5, 1]; energy = [0, 1]; [formulas]; twice = '2 * ratio'; ratio = 'c / C2 + entropy'; depth = 'D + alpha - delta'; "+
		"[[plot]]; x = 'alpha'; y = 'twice'; where = { D = 4.4, energy = 1 }", 0)
	for _, row := range rows {
		testkit.Close(t, "twice", row.Float("twice"), 2*(row.Float("c")/row.Float("C2")+row.Float("entropy")), 1e-15)
		testkit.Close(t, "depth", row.Float("depth"), 1.1*(row.Float("mu")/2+row.Float("T")), 1e-15)
	}
	curve := outcome.Outputs[1].Figure().Series[0]
	if last := len(curve.X) - 1; last < 20 || curve.X[last] != rows[7].Float("alpha") || curve.Y[last] != rows[7].Float("twice") {
		t.Errorf("the curve is %v", curve)
	}
}

func TestFormulasOfSamplesKeepHonestErrors(t *testing.T) {
	rows, _ := run(t, "mu = [2, 15]; T = 0.1; [sampling]; nodes = 100; graphs = 40; [formulas]; "+
		"ratio = 'sampled_kappa / kappa'; square = 'ratio * sampled_kappa'; gap = 'abs(ratio - 1)'; mixed = 'sampled_C1 / sampled_C2'", 1)
	stderr := rows[0].Float("sampled_kappa_stderr") / rows[0].Float("kappa")
	testkit.Close(t, "the error of a ratio", rows[0].Float("ratio_stderr"), stderr, 1e-12)
	testkit.Close(t, "that of a square", rows[0].Float("square_stderr"), (2*rows[0].Float("sampled_kappa")+rows[0].Float("sampled_kappa_stderr"))*stderr, 1e-12)
	testkit.Close(t, "that at a kink", rows[0].Float("gap_stderr"), stderr, 1e-12)
	if rows[0]["mixed_stderr"] != "" || rows[1]["ratio_stderr"] != "" {
		t.Errorf("there are errors where none is known: %v", rows)
	}
}

func TestRefusals(t *testing.T) {
	doubling := "[formulas]; f0 = 'T'"
	for i := range 60 {
		doubling += fmt.Sprintf("; f%d = 'f%d + f%d'", i+1, i, i)
	}
	const point = "mu = 2; T = 1; "
	for text, want := range map[string]string{
		point + "[formulas]; a = 'kapa'":                                                 `formulas.a: unknown column "kapa"; did you mean "kappa"`,
		point + "[formulas]; a = 'b'; b = 'a + 1'":                                       "formulas.a is circular: a uses b uses a",
		point + doubling:                                                                 "formulas.f9 is too large",
		point + "[formulas]; C1 = '1'":                                                   "formulas.C1: that is the name of a built-in column",
		point + "[formulas]; pi = '1'":                                                   "formulas.pi: choose a name",
		point + "[formulas]; a = 'giant'":                                                "it needs the key nodes",
		point + "[formulas]; a = 'exq(1)'":                                               `formulas.a: unknown function "exq"; did you mean "exp"`,
		point + "[output]; observables = 'entropi'":                                      `did you mean "entropy"`,
		point + "[output]; observables = 'assortativity'":                                "it needs the key nodes",
		point + "degree = 2":                                                             "model.nodes: it is missing",
		point + "nodes = 9; degree = 2.5":                                                "must be whole",
		"mu = 'log(node)'; T = 1; nodes = 9":                                             `model.mu: unknown name "node"; did you mean "nodes"`,
		"mu = '1 - T'; T = [0, 2, 0.5]":                                                  `model.mu = "1 - T", at T = 2`,
		point + "density = { formula = 'energy - 1', from = 0, to = 2 }":                 "at energy",
		point + "density = { formula = '0', from = 0, to = 2 }":                          "model.density",
		point + "density = { levels = [1, 2], weights = [1] }":                           "model.density",
		point + "density = { file = 'none.csv' }":                                        "none.csv",
		point + "gamma = 2; density = { levels = [1] }":                                  "not both",
		point + "energy = 3; density = { levels = [1, 2] }":                              "density's range",
		point + "[sampling]; nodes = 1e12":                                               `method = "ego"`,
		point + "[sampling]; nodes = 9; method = 'egos'":                                 `did you mean "ego"`,
		point + "[sampling]; nodes = 9; method = 'ego'; scores = 'size'":                 "scores need plain graphs",
		point + "[sampling]; nodes = 9; method = 'ego'; [formulas]; a = 'sampled_giant'": `method = "ego" does not show it`,
	} {
		if _, err := plan(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.90s: %v, want %q", text, err, want)
		}
	}
}

// misses counts the sampled values that have an error, those that lie over four of them from the exact value, and those that have none.
func misses(rows []testkit.Row) (stated, missed, withheld float64) {
	for _, row := range rows {
		for _, o := range observable.All {
			value, stderr := row.Float(SampledPrefix+o.Name), row.Float(SampledPrefix+o.Name+"_stderr")
			switch {
			case o.Exact() == nil || math.IsNaN(value):
			case math.IsNaN(stderr):
				withheld++
			case math.Abs(value-row.Float(o.Exact().Name)) > 4*stderr+1e-14*math.Abs(value):
				missed++
				fallthrough
			default:
				stated++
			}
		}
	}
	return stated, missed, withheld
}

func TestErrorsAreHonestWhereHubsAreRare(t *testing.T) {
	seeds, grids := 1, []string{"mu = [4, 7, 9, 11, 15]; T = [0, 0.1, 0.5, 1]; degree = 3; [sampling]; nodes = [100, 1000]; graphs = 60"}
	if *long {
		seeds, grids = 20, append(grids,
			"gamma = [1.5, 2.1, 3]; mean_degree = [0.5, 3, 20]; T = [0, 0.05, 0.3, 0.8]; degree = [0, 1, 2, 5, 20, 60]; [sampling]; nodes = [100, 3000]; graphs = 10",
			"mu = [3, 5, 6, 7, 8, 9, 10, 12, 15, 20]; T = [0, 0.1, 0.4, 0.9]; degree = [1, 4, 10]; [sampling]; nodes = [30, 300]; graphs = 1000",
			"density = { formula = 'exp(-(energy-5)^2/2)', from = 0, to = 10 }; mu = [3, 5, 6, 8]; T = [0, 0.1, 1]; degree = [1, 6]; [sampling]; nodes = [50, 500]",
			"mu = [2, 10, 20, 60]; T = [0, 0.1, 1, 3]; energy_fraction = [0.1, 0.7]; [sampling]; method = 'ego'; nodes = [100, 1e9, 1e18]; graphs = 20",
			"mu = [2, 10, 20]; T = [0, 0.1, 1]; [sampling]; method = 'weighted'; nodes = [10, 1e9]; graphs = 30")
	}
	for i, grid := range grids {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			var rows []testkit.Row
			for seed := range uint64(seeds) {
				some, _ := run(t, grid+"; [output]; observables = 'all'", seed)
				rows = append(rows, some...)
			}
			stated, missed, withheld := misses(rows)
			if t.Logf("%s: %v of %v errors miss, and %v are withheld", grid, missed, stated, withheld); missed > stated/100 || stated < withheld/5 {
				t.Fail()
			}
		})
	}
}

func TestPointsWithoutAnErrorAreHollowAndSaidOnce(t *testing.T) {
	rows, outcome := run(t, "mu = [3, 15]; T = 0.1; [sampling]; nodes = 1000; graphs = 20; [[plot]]; x = 'mu'; y = 'sampled_kappa'", 1)
	if stated, missed, withheld := misses(rows[:1]); stated != 7 || missed+withheld > 0 {
		t.Errorf("the easy point is %v", rows[0])
	}
	if stated, _, _ := misses(rows[1:]); stated > 0 || len(outcome.Notes) != 1 {
		t.Errorf("the hard point is %v, with the notes %q", rows[1], outcome.Notes)
	}
	for _, s := range outcome.Outputs[2].Figure().Series {
		if s.Mark != plots.Line && len(s.X) > 0 && s.Hollow != (s.X[0] == 15) {
			t.Errorf("the plot has %+v", s)
		}
	}
}

func TestEveryMethodShowsEveryDensity(t *testing.T) {
	for _, density := range []string{"gamma = 0.4", "density = { levels = [0.3, 1.9, 1], weights = [3, 6, 1] }", "density = { formula = 'energy^2', from = 0, to = 2 }"} {
		for method, least := range map[string]float64{"plain": 14, "weighted": 2, "ego": 11} {
			rows, _ := run(t, density+"; mu = 2.1; T = 0.3; energy = 1; [sampling]; nodes = 40; graphs = 60; method = '"+method+"'; [output]; observables = 'all'", 1)
			if stated, missed, _ := misses(rows); stated < least || missed > 0 {
				t.Errorf("%s, %s: %v of %v errors miss in %v", density, method, missed, stated, rows[0])
			}
		}
	}
}

func TestOnlyWhatIsAskedForIsComputed(t *testing.T) {
	fields := func(text string) (names []string) {
		for _, series := range testkit.Must(plan("mu = 2; T = 1; [sampling]; nodes = 9; " + text)).Series() {
			for _, f := range series.Fields {
				names = append(names, f.Name)
			}
		}
		return names
	}
	standard := fields("")
	more := slices.DeleteFunc(fields("[output]; observables = 'assortativity'"), func(name string) bool { return slices.Contains(standard, name) })
	if !slices.Equal(more, []string{"expected_assortativity", "stars", "walks"}) || !slices.Equal(standard, fields("[formulas]; a = 'sampled_C2 / D'")) {
		t.Errorf("beside %v, the assortativity adds %v", standard, more)
	}
}
