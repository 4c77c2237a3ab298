package check

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/sweep"
	"github.com/ergmsim/ergmsim/internal/testkit"
	"gonum.org/v1/gonum/stat/distuv"
)

var long = flag.Bool("long", false, "also run the calibration at full size, which takes minutes")

func newCheck(model, sampling string) *Check {
	text := fmt.Sprintf("[model]\n%s\n[sampling]\n%s\n[output]\nformats = []", model, sampling)
	return testkit.Must(New(testkit.Must(config.Parse("test", strings.ReplaceAll(text, "; ", "\n"))), sweep.Options{}))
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

func TestNoFalseAlarmsAndHonestErrors(t *testing.T) {
	const seeds = 200
	configs := [][2]string{
		{"mu = [1, 4, 20]; T = [0, 0.1, 1]", "nodes = [3, 24]; graphs = 150"},
		{"gamma = [1.3, 3]; mu = 3; T = [0.02, inf]", "nodes = 60; graphs = 12"},
	}
	if *long {
		configs = append(configs, [][2]string{
			{"mu = [2, 5, 10, 20]; T = [0, 0.1, 1, 2]", "nodes = [10, 100]; graphs = 200"},
			{"mu = [6, 8, 10]; T = [0, 0.5, 1]", "nodes = 500; graphs = 60"},
			{"gamma = [1.01, 4]; mu = [1, 30, 90]; T = [0.001, 0.4, 30]", "nodes = [5, 64]; graphs = 100"},
			{"mu = [3, 7]; T = [0, 0.05, 1]", "nodes = [4, 12]; graphs = 5000"},
		}...)
	}
	for _, c := range configs {
		k := newCheck(c[0], c[1])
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
				if r["verdict"] != "unresolved" && r.Float("stderr") > 0 {
					if resolved++; math.Abs(r.Float("sampled")-r.Float("theory")) <= 2*r.Float("stderr") {
						within++
					}
				}
			}
		}
		t.Logf("%v: %v alarms in %d runs; %.0f%% of rows resolved with a spread, %.1f%% of those within 2 errors", c, alarms, seeds, 100*resolved/all, 100*within/resolved)
		want := 1 - 2*distuv.StudentsT{Sigma: 1, Nu: float64(k.config.Sampling.Graphs - 1)}.CDF(-2) // 92.9% for 12 graphs, 95.3% for 150
		if alarms > seeds/100 || resolved < all/10 || within < (want-0.03)*resolved || within > (want+0.017)*resolved {
			t.Fail()
		}
	}
}

func TestOrdinaryRowsResolve(t *testing.T) {
	model := "mu = 5; T = [0, 0.1]"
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

// misdrawn judges, by its own theory, the graphs of another check.
type misdrawn struct {
	*Check
	drawn *Check
}

func (m misdrawn) NewWorker(seed uint64) batch.Worker { return m.drawn.NewWorker(seed) }

func TestSamplerOffByOnePercentDisagrees(t *testing.T) {
	for _, c := range [][3]string{{"mu = 5; T = 1", "mu = 5.05; T = 1", "nodes = 500; graphs = 400"}, {"mu = 20; T = 0.1", "mu = 20.2; T = 0.1", "nodes = 128; graphs = 100"}} {
		if _, outcome := rowsOf(t, misdrawn{newCheck(c[0], c[2]), newCheck(c[1], c[2])}, 1); !outcome.Disagrees {
			t.Errorf("%v: %s", c, outcome.Summary)
		}
	}
}

// keeping is a check that holds on to its results.
type keeping struct {
	*Check
	results []result
}

func (k *keeping) Finish(_ uint64, values []batch.Values) (batch.Outcome, error) {
	k.results = []result{testkit.Must(k.measure(0, values))}
	return batch.Outcome{}, nil
}

func TestTheoryOffByFivePercentDisagrees(t *testing.T) {
	k := &keeping{Check: newCheck("mu = 3; T = 0.5", "nodes = 300; graphs = 400")}
	testkit.Must(batch.InMemory(t.Context(), k, 1, 0))
	for q := range quantities {
		for _, factor := range []float64{0.95, 1, 1.05} {
			wrong := k.results[0]
			wrong.rows[q].theory *= factor
			rows := judge([]result{wrong}, 400)
			if _, alarm := summarize(rows, k.points); alarm != (factor != 1) || alarm != (rows[q].verdict == disagrees) {
				t.Errorf("quantity %d, theory times %v: %s %s", q, factor, rows[q].verdict, rows[q].note)
			}
		}
	}
}

func TestZeroSpreadNeverDisagrees(t *testing.T) {
	rows, outcome := rowsOf(t, newCheck("mu = 4; T = [0, 0.03]", "nodes = 200; graphs = 30"), 1)
	seen := map[string]int{}
	for _, r := range rows {
		if r["stderr"] == "0" {
			seen[r["verdict"]]++
		}
	}
	if outcome.Disagrees || seen["agrees"] == 0 || seen["unresolved"] == 0 {
		t.Errorf("rows without a spread: %v\n%s", seen, outcome.Summary)
	}
}

func TestPaperIsJudgedOnlyBeyondFiniteN(t *testing.T) {
	rows, outcome := rowsOf(t, newCheck("mu = [5, 20]; T = 0", "nodes = 1000; graphs = 100"), 1)
	want := map[string]string{
		"5 kappa": "agrees", "5 C1": "unresolved", "5 C1_deg2": "disagrees", "20 kappa": "agrees", "20 C1": "unresolved", "20 C2": "disagrees",
	}
	for _, r := range rows {
		if key := r["mu"] + " " + r["quantity"]; r["against"] == "paper" && r["verdict"] == want[key] {
			delete(want, key)
		}
	}
	if len(want) > 0 || outcome.Disagrees {
		t.Errorf("missing verdicts %v\n%s", want, outcome.Summary)
	}
}

func TestDegreesFollowTheMixedBinomial(t *testing.T) {
	k := &keeping{Check: newCheck("mu = 4; T = 0.7", "nodes = 200; graphs = 1000")}
	testkit.Must(batch.InMemory(t.Context(), k, 1, 0))
	total := 0.0
	for bin, share := range k.results[0].shares {
		e := k.results[0].degrees[bin]
		if total += share; share > 1e-3 && math.Abs(e.Value-share) > 4*e.Stderr {
			t.Errorf("bin %d: %v ± %v, want %v", bin, e.Value, e.Stderr, share)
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
