package check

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
	"github.com/ergmsim/ergmsim/internal/sweep"
	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/observable"
	"github.com/ergmsim/ergmsim/plots"
	"gonum.org/v1/gonum/stat/distuv"
)

var long = flag.Bool("long", false, "also run the calibration at full size, which takes many minutes")

// tryCheck takes the lines of [model], of [sampling] and of what follows [output], between semicolons.
func tryCheck(model, sampling string, rest ...string) (*Check, error) {
	text := fmt.Sprintf("[model]\n%s\n[sampling]\n%s\n[output]\nformats = []\n%s", model, sampling, strings.Join(rest, "\n"))
	c, err := config.Parse("test", strings.ReplaceAll(text, "; ", "\n"))
	if err != nil {
		return nil, err
	}
	return New(c, sweep.Options{})
}

func newCheck(model, sampling string, rest ...string) *Check {
	return testkit.Must(tryCheck(model, sampling, rest...))
}

func rowsOf(t *testing.T, study batch.Study, seed uint64) ([]testkit.Row, batch.Outcome) {
	t.Helper()
	outcome := testkit.Must(batch.InMemory(t.Context(), study, seed, 0))
	var text bytes.Buffer
	if err := outcome.Table.WriteCSV(&text, 1); err != nil {
		t.Fatal(err)
	}
	return testkit.ParseCSV(t, text.Bytes()), outcome
}

const everything = `observables = "all"`

func TestNoFalseAlarmsAndHonestErrors(t *testing.T) {
	seeds, configs := 4, [][3]string{
		{"mu = [1, 20]; T = [0, 1]", "nodes = [24, 1e15]; graphs = 30"},
		{"gamma = [0.5, 3]; mu = 2; T = [0.02, 1, inf]; degree = [1, 9, 25]", "nodes = 60; graphs = 30", everything},
		{"density = { levels = [0.3, 1.9], weights = [0.35, 0.65] }; mu = 2; T = [0, 0.5]; degree = [5, 12]", "nodes = [30, 1e9]; graphs = 30", everything},
	}
	if *long {
		seeds, configs = 40, append(configs, [][3]string{
			{"mu = [2, 5, 10, 20]; T = [0, 0.1, 1]", "nodes = [10, 100, 1e10]; graphs = 40"},
			{"mu = [6, 8]; T = [0, 0.5, 1]; degree = [0, 1, 2, 4, 10, 30]", "nodes = 500; graphs = 60", everything},
			{"gamma = [1.01, 4]; mu = [1, 30]; T = [0.001, 0.4, 30]", "nodes = [5, 64]; graphs = 12"},
			{"mu = [1, 3]; T = [0, 1]; degree = [0, 1, 2, 3]", "nodes = [4, 12]; graphs = 300", everything},
			{`density = { formula = "exp(-(energy-5)^2/2)", from = 0, to = 10 }; mu = [4, 7]; T = [0, 0.2, 1]; degree = [1, 5]`, "nodes = [300, 1e12]; graphs = 50", everything},
		}...)
	}
	for i, c := range configs {
		t.Run(fmt.Sprint(i), func(t *testing.T) { calibrate(t, c, seeds) })
	}
}

func calibrate(t *testing.T, c [3]string, seeds int) {
	k := newCheck(c[0], c[1], c[2])
	var alarms, all, resolved, within float64
	for seed := range uint64(seeds) {
		rows, outcome := rowsOf(t, k, seed)
		if outcome.Disagrees {
			alarms++
			t.Log(outcome.Summary)
		}
		for _, r := range rows {
			if r["against"] != "exact" {
				continue
			}
			if all++; r["verdict"] == "unresolved" && !strings.Contains(r["note"], "would") {
				t.Fatalf("no remedy in %v", r)
			}
			// Where ego graphs have no noise at all, as on a few levels, their error is only a bound.
			if r["verdict"] != "unresolved" && math.Abs(r.Float("sampled")-r.Float("theory")) > 1e-10*math.Abs(r.Float("theory"))+1e-15 {
				if resolved++; math.Abs(r.Float("sampled")-r.Float("theory")) <= 2*r.Float("stderr") {
					within++
				}
			}
		}
	}
	t.Logf("%v: %v alarms in %d runs; %.0f%% of rows resolved with a spread, %.1f%% of those within 2 errors", c, alarms, seeds, 100*resolved/all, 100*within/resolved)
	want := 1 - 2*distuv.StudentsT{Sigma: 1, Nu: float64(k.config.Sampling.Graphs - 1)}.CDF(-2) // 92.9% for 12 graphs, 95.3% for 150
	// The rows of a point share its graphs, so they count as a quarter of their number.
	if chance := 3 * math.Sqrt(want*(1-want)/(resolved/4)); alarms > 0 || resolved < all/10 || math.Abs(within/resolved-want) > max(chance, 0.02) {
		t.Fail()
	}
}

func TestOrdinaryRowsResolveOnPlainGraphs(t *testing.T) {
	model := "mu = 5; T = 0.1"
	if *long {
		model = "mu = [0.5, 2, 5]; T = [0, 0.01, 0.1, 0.5, 1, 2, 10, inf]"
	}
	rows, _ := rowsOf(t, newCheck(model, "nodes = 2000; graphs = 400"), 1)
	for _, r := range rows {
		if r["quantity"] != "c" && r["against"] == "exact" && (r["verdict"] != "agrees" || r["method"] != "plain") {
			t.Errorf("%v", r)
		}
	}
}

func TestHugeGraphsResolve(t *testing.T) {
	model, sizes := "mu = [2, 20]; T = [0, 1]", "[1e8, 1e18]"
	if *long {
		model, sizes = "mu = [2, 5, 10, 20]; T = [0, 1e-6, 0.01, 0.1, 0.5, 0.9, 1, 2, 5, 100, inf]", "[1e8, 1e10, 1e13, 1e18]"
	}
	rows, _ := rowsOf(t, newCheck(model, "nodes = "+sizes), 1)
	for _, r := range rows {
		if r["method"] != "ego" || r["quantity"] != "c" && r["against"] == "exact" && r["verdict"] != "agrees" {
			t.Errorf("%v", r)
		}
		if r["mu"] == "20" && r["T"] == "0" && r.Float("nodes") == 1e18 && r["quantity"] == "C1_deg2" && !(r.Float("stderr") < 0.01*7.42277e-6) {
			t.Errorf("1 − C1_deg2 is not resolved to 1%%: %v", r)
		}
	}
}

func TestOnlyPlainGraphsCostMoreAsTheyGrow(t *testing.T) {
	for _, nodes := range []string{"1e3", "1e6", "1e18"} {
		for _, series := range newCheck("mu = 20; T = 0.5", "nodes = "+nodes).Series() {
			if !strings.HasPrefix(series.Name, "plain") && series.Seconds > 0.003 {
				t.Errorf("%s takes %v s", series.Name, series.Seconds)
			}
		}
	}
}

// misdrawn judges, by its own theory, the graphs of another check.
type misdrawn struct {
	*Check
	drawn *Check
}

func (m misdrawn) NewWorker(seed uint64) batch.Worker { return m.drawn.NewWorker(seed) }

func TestSamplerOffByOnePercentDisagrees(t *testing.T) {
	for _, c := range [][3]string{
		{"mu = 5; T = 1", "mu = 5.05; T = 1", "nodes = 500; graphs = 400"},
		{"mu = 20; T = 0.1", "mu = 20.2; T = 0.1", "nodes = 128; graphs = 50"},
		{"mu = 20; T = 0.1", "mu = 20.2; T = 0.1", "nodes = 1e15; graphs = 20"},
	} {
		if _, outcome := rowsOf(t, misdrawn{newCheck(c[0], c[2]), newCheck(c[1], c[2])}, 1); !outcome.Disagrees {
			t.Errorf("%v: %s", c, outcome.Summary)
		}
	}
}

// keeping is a check of one point that holds on to its rows.
type keeping struct {
	*Check
	result result
}

func (k *keeping) Finish(seed uint64, values []batch.Values) (batch.Outcome, error) {
	return k.FinishWith(seed, values, func(e *sweep.Estimator) error {
		k.result = k.measure(e)
		return nil
	})
}

func TestTheoryOffByFivePercentDisagrees(t *testing.T) {
	for _, c := range [][2]string{
		{"nodes = 300; graphs = 400", `observables = ["entropy", "pair_energy", "heat_capacity", "grand_potential", "assortativity"]`},
		{"nodes = 1e12; graphs = 100", `observables = ["one_minus_C1", "triangles"]`},
	} {
		k := &keeping{Check: newCheck("mu = 3; T = 0.5", c[0], c[1])}
		testkit.Must(batch.InMemory(t.Context(), k, 1, 0))
		for i := range k.result.exact {
			for _, factor := range []float64{0.95, 1, 1.05} {
				wrong := result{exact: slices.Clone(k.result.exact)}
				wrong.exact[i].theory *= factor
				rows := pronounce([]result{wrong}, k.config.Sampling.Graphs)
				if _, alarm := k.summarize(rows); alarm != (factor != 1) || alarm != (rows[i].verdict == disagrees) {
					t.Errorf("%s, %s times %v: %s %s", c[0], rows[i].request.Name, factor, rows[i].verdict, rows[i].note)
				}
			}
		}
	}
}

func TestSharesTooFaintForEgoGraphsRaiseNoAlarm(t *testing.T) {
	for _, model := range []string{"gamma = -2; mu = [3, 17, 30]; T = 0", "density = { levels = [0, 1, 2] }; mu = 5; T = 0"} {
		if _, outcome := rowsOf(t, newCheck(model, "nodes = [4, 1e15]; graphs = 20", everything), 1); outcome.Disagrees {
			t.Error(outcome.Summary)
		}
	}
}

func TestZeroSpreadAgreesOnlyAtTheExactValue(t *testing.T) {
	b := newBar(30, 1)
	for exact, want := range map[float64]verdict{1: agrees, 1 - 1e-7: unresolved, 0.5: unresolved} {
		estimate := observable.Estimate{Value: 1, Graphs: 30, Defined: 30, Outlook: observable.Outlook{Events: 4}}
		if got, note := b.judge(row{draw: new(sweep.Draw), Estimate: estimate, theory: exact, exact: exact}); got != want {
			t.Errorf("against %v: %s, %s", exact, got, note)
		}
	}
}

func TestOnlyACloseSampleConfirmsAClaimWithoutExactTheory(t *testing.T) {
	estimate := observable.Estimate{Value: 1, Stderr: 0.01, Graphs: 20, Defined: 20, Outlook: observable.Outlook{Events: 10}}
	for claimed, want := range map[float64]verdict{1.02: agrees, 1.045: unresolved, 1.1: disagrees} {
		if got, note := newBar(20, 10).judge(row{draw: new(sweep.Draw), Estimate: estimate, claim: new(claim), theory: claimed, exact: math.NaN()}); got != want {
			t.Errorf("against %v: %s, %s", claimed, got, note)
		}
	}
}

// verdicts returns those against one theory, by the values of some columns.
func verdicts(rows []testkit.Row, against string, columns ...string) map[string]string {
	all := map[string]string{}
	for _, r := range rows {
		var key []string
		for _, column := range columns {
			key = append(key, r[column])
		}
		if r["against"] == against {
			all[strings.Join(key, " ")] = r["verdict"]
		}
	}
	return all
}

func expectVerdicts(t *testing.T, got, want map[string]string) {
	t.Helper()
	for key := range want {
		if got[key] != want[key] {
			t.Errorf("%s: %q, want %q", key, got[key], want[key])
		}
	}
}

func TestPaperIsJudgedOnlyBeyondFiniteN(t *testing.T) {
	rows, outcome := rowsOf(t, newCheck("mu = [2, 20]; T = 0", "nodes = [1000, 1e16]"), 1)
	expectVerdicts(t, verdicts(rows, "paper", "mu", "nodes", "quantity"), map[string]string{
		"2 1000 kappa": "agrees", "2 1000 C1": "unresolved", "2 1000 C1_deg2": "disagrees",
		"20 1000 kappa": "agrees", "20 1000 C1": "unresolved", "20 1000 C2": "disagrees",
		"2 10000000000000000 C2": "disagrees", "20 10000000000000000 C1": "disagrees", "20 10000000000000000 kappa": "agrees",
	})
	if outcome.Disagrees || !strings.Contains(outcome.Summary, "Eq. 20 (C1): rejected at mu = 2, 20.") {
		t.Error(outcome.Summary)
	}
}

func TestEq20IsRejectedWhereC1RoundsToOne(t *testing.T) {
	if _, outcome := rowsOf(t, newCheck("gamma = 3; mu = [17, 20]; T = 0", "nodes = 9e18; graphs = 30"), 1); !strings.Contains(outcome.Summary, "Eq. 20 (C1): rejected at mu = 17, 20.") {
		t.Error(outcome.Summary)
	}
}

func TestClaimsWhereGraphsNeverNearTheContinuum(t *testing.T) {
	claims := []string{claimOf("fifth", "C1", "0.2", ""), claimOf("half", "C1", "0.5", "")}
	rows, _ := rowsOf(t, newCheck("density = { levels = [0, 2], weights = [1, 4] }; mu = 1; T = 0", "nodes = 1e18; graphs = 20", claims...), 1)
	expectVerdicts(t, verdicts(rows, "fifth", "quantity"), map[string]string{"C1": "agrees"})
	expectVerdicts(t, verdicts(rows, "half", "quantity"), map[string]string{"C1": "disagrees"})
	rows, _ = rowsOf(t, newCheck("mean_degree = 5; T = 0", "nodes = 1e9; graphs = 20", claims...), 1)
	expectVerdicts(t, verdicts(rows, "half", "quantity"), map[string]string{"C1": "disagrees"})
}

func TestPaperTakesTheColdMu(t *testing.T) {
	rows, _ := rowsOf(t, newCheck("gamma = 2.5; mean_degree = 10; T = [0, 2]", "nodes = 1e4; graphs = 2"), 1)
	for _, r := range rows {
		if r["quantity"] == "C2" {
			testkit.Close(t, "the limit at T = "+r["T"], r.Float("limit"), 0.0411, 1e-3)
			testkit.Close(t, "Eq. 21 at T = "+r["T"], r.Float("paper"), rows[3].Float("paper"), 0)
		}
	}
}

func claimOf(name, quantity, formula, rest string) string {
	return fmt.Sprintf("[[check.claim]]; name = %q; quantity = %q; formula = %q; %s", name, quantity, formula, rest)
}

func TestClaims(t *testing.T) {
	k := newCheck("mu = [5, 20]; T = [0, 1]", "nodes = 1e15; graphs = 40", "[formulas]; leading = '4 * exp(-delta)'",
		claimOf("mine", "C2", "leading", "where = { T = 0 }; tolerance = 0.01"), claimOf("strict", "C2", "leading", "where = { alpha = 0 }"),
		claimOf("count", "edges", "nodes^2 * kappa / 2", ""), claimOf("whole", "assortativity", "0", "where = { mu = 5, T = 1 }"))
	rows, outcome := rowsOf(t, k, 1)
	for name, want := range map[string]map[string]string{
		"mine": {"5 0": "disagrees", "20 0": "agrees", "5 1": ""}, "strict": {"5 0": "disagrees", "20 0": "unresolved", "20 1": ""},
		"count": {"5 0": "agrees", "20 1": "agrees"}, "whole": {"5 1": "unresolved", "20 1": ""},
	} {
		expectVerdicts(t, verdicts(rows, name, "mu", "T"), want)
	}
	if outcome.Disagrees || !strings.Contains(outcome.Summary, "The claim mine (C2): rejected at mu = 5; confirmed at mu = 20.") {
		t.Error(outcome.Summary)
	}
	ratios := map[float64]float64{}
	for _, s := range figureOf(outcome, "claim_mine_C2").Series {
		for i, mu := range s.X {
			ratios[mu] = s.Y[i]
		}
	}
	testkit.Close(t, "the ratio at μ = 5", ratios[5], 4*math.Exp(-2.75)/0.184290, 0.01)
	testkit.Close(t, "the ratio at μ = 20", ratios[20], 1, 0.02)
}

func TestClaimsOnWhatOnlyGraphsShow(t *testing.T) {
	rows, _ := rowsOf(t, newCheck("mu = 5; T = 2; degree = [20, 30]; energy = 1", "nodes = 200; graphs = 100",
		claimOf("branches", "giant", "0.5", ""), claimOf("flat", "degree_c", "degree_c * (degree < 25 ? 1 : 2)", ""), claimOf("local", "c", "c", "")), 1)
	expectVerdicts(t, verdicts(rows, "flat", "degree"), map[string]string{"20": "agrees", "30": "disagrees"})
	expectVerdicts(t, verdicts(rows, "local", "method", "energy_from"), map[string]string{"ego 1": "agrees"})
	rows, _ = rowsOf(t, newCheck("mean_degree = 2; T = 2", "nodes = 500; graphs = 100",
		claimOf("branches", "giant", "giant", "tolerance = 0.02"), claimOf("half", "giant", "giant / 2", "")), 1)
	for against, want := range map[string]string{"branches": "agrees", "half": "disagrees", "exact": ""} {
		expectVerdicts(t, verdicts(rows, against, "quantity"), map[string]string{"giant": want})
	}
}

func TestFaultyClaimsAreRefused(t *testing.T) {
	for claim, want := range map[string]string{
		claimOf("a", "C3", "1", ""): `check.claim[1].quantity: graphs show no "C3"; did you mean`, claimOf("a", "degree_c", "1", ""): "needs the key degree",
		claimOf("a", "C2", "kapa", ""): `formula: unknown column "kapa"; did you mean "kappa"`, claimOf("a", "C2", "sampled_C2", ""): "comes from the graphs",
		claimOf("a", "C2", "c", ""): "changes from row to row", claimOf("a", "C2", "1", "where = { T = 3 }"): "no row of the grid",
		claimOf("paper", "C2", "1", ""): "is taken", claimOf("../a", "C2", "1", ""): "no folder", claimOf("a", "C2", "1", "tolerance = 5"): "relative error",
	} {
		if _, err := tryCheck("mu = 2; T = 0; energy = [0, 1]", "nodes = 10", claim); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", claim, err, want)
		}
	}
}

func figureOf(outcome batch.Outcome, name string) *plots.Figure {
	return outcome.Outputs[slices.IndexFunc(outcome.Outputs, func(o batch.Output) bool { return o.Name == name && o.Figure != nil })].Figure()
}

// Only plain graphs are graphs of the N in the title, so each point must show its method.
func TestPlotsShowTheRowsAndTheirMethods(t *testing.T) {
	rows, outcome := rowsOf(t, newCheck("mu = [3, 20]; T = [0, 0.5]", "nodes = 200; graphs = 60"), 1)
	for _, quantity := range []string{"kappa", "C1", "C2"} {
		figure := figureOf(outcome, quantity+"_vs_T")
		for _, r := range rows {
			shows := func(s plots.Series) bool {
				i := slices.Index(s.Y, r.Float("sampled"))
				return i >= 0 && s.Mark == plots.Points && s.X[i] == r.Float("T") && s.Style.Marker == marks[r["method"]].marker &&
					s.Hollow == (r["stderr"] == "") && (s.Hollow || s.High[i] == r.Float("sampled")+r.Float("stderr"))
			}
			named := func(s plots.Series) bool { return strings.HasPrefix(s.Label, r["method"]) }
			if r["quantity"] == quantity && (!slices.ContainsFunc(figure.Series, shows) || !slices.ContainsFunc(figure.Series, named)) {
				t.Errorf("the plot lacks %v", r)
			}
		}
	}
	if methods := verdicts(rows, "exact", "method"); len(methods) != 3 {
		t.Errorf("the rows have the methods %v", methods)
	}
}

func TestCurvesStaySmoothBesideTheDomainsEdge(t *testing.T) {
	_, outcome := rowsOf(t, newCheck("mean_degree = 8; T = 0", "nodes = [20, 1e18]; graphs = 2"), 1)
	curve := figureOf(outcome, "C1_vs_N").Series[0]
	i := slices.IndexFunc(curve.X, func(nodes float64) bool { return nodes >= 1e10 })
	if !math.IsNaN(curve.Y[0]) || math.Abs(curve.Y[i]-0.21) > 0.01 { // ten nodes cannot have that degree
		t.Errorf("the curve is %v", curve)
	}
	for _, s := range figureOf(outcome, "claim_paper_C1").Series {
		if i := slices.Index(s.X, 1e18); i >= 0 && s.Y[i] > 0.9 {
			t.Errorf("Eq. 20 is drawn at %v of the samples", s.Y[i])
		}
	}
}

func TestDegreesFollowTheMixedBinomial(t *testing.T) {
	k := &keeping{Check: newCheck("mu = 4; T = 0.7", "nodes = 200; graphs = 1000")}
	testkit.Must(batch.InMemory(t.Context(), k, 1, 0))
	total := 0.0
	for _, r := range k.result.bins {
		if total += r.theory; r.theory > 1e-3 && !(math.Abs(r.Value-r.theory) < 4*r.Stderr) {
			t.Errorf("%v: %v ± %v, want %v", r.at, r.Value, r.Stderr, r.theory)
		}
	}
	testkit.Close(t, "all shares", total, 1, 1e-5)
}

func TestBarFallsTowardsTheNormalQuantile(t *testing.T) {
	testkit.Close(t, "Student's 99.975% point for 9 degrees of freedom", newBar(10, 1).student, 5.2907, 1e-4)
	for tests := 1; tests < 2e6; tests *= 4 {
		last := math.Inf(1)
		for graphs := 2; graphs <= 1e9; graphs += 1 + graphs/20 {
			b := newBar(graphs, tests)
			if b.student > last || b.student < b.normal || graphs > 1000 && b.student > 1.02*b.normal {
				t.Fatalf("%d tests: %+v", tests, b)
			}
			last = b.student
		}
	}
}
