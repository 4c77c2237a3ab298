package main

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/store"
	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/study"
)

const smallSampled = `
model = { mu = [3, 12], T = [0, 1] }
sampling = { nodes = [30, 200], graphs = 40, seed = 7 }
output = { formats = [] }
`

func TestAnyDivisionGivesTheSameBytes(t *testing.T) {
	config := writeConfig(t, smallSampled)
	for command, names := range map[string][]string{"sweep": {"results.csv", "graphs.csv"}, "check": {"results.csv", "check.csv", "degrees.csv"}} {
		whole, parts, mixed := t.TempDir(), t.TempDir(), t.TempDir()
		succeed(t, command, config, "-o", whole, "--threads", "1")
		for i := range 5 {
			succeed(t, command, config, "-o", parts, "--shard", fmt.Sprint(i+1, "/5"), "--threads", "3")
		}
		if _, notes := succeed(t, command, config, "-o", parts); !strings.Contains(notes, "nothing is computed again") {
			t.Errorf("five shards left work: %s", notes)
		}
		succeed(t, command, config, "-o", mixed, "--shard", "2/3")
		succeed(t, command, config, "-o", mixed, "--shard", "1/1000")
		if _, notes := succeed(t, command, config, "-o", mixed, "--threads", "7"); !strings.Contains(notes, "% of the work) are saved") {
			t.Errorf("no word of resuming: %s", notes)
		}
		sameFiles(t, whole, parts, names...)
		sameFiles(t, whole, mixed, names...)
	}
}

func TestPickedSeedIsKept(t *testing.T) {
	config, dir, seeded := writeConfig(t, strings.Replace(smallSampled, ", seed = 7", "", 1)), t.TempDir(), t.TempDir()
	_, notes := succeed(t, "sweep", config, "-o", dir, "--shard", "1/2")
	succeed(t, "sweep", config, "-o", dir)
	seed, _, _ := strings.Cut(strings.TrimPrefix(notes, "seed "), ",")
	succeed(t, "sweep", writeConfig(t, strings.Replace(smallSampled, "seed = 7", "seed = "+seed, 1)), "-o", seeded)
	sameFiles(t, dir, seeded, "results.csv")
}

func TestSampledSweep(t *testing.T) {
	dir := t.TempDir()
	config := writeConfig(t, "model = { mean_degree = 6, T = [0.2, 2] }\nsampling = { nodes = 60, graphs = 1000, seed = 1 }")
	for _, row := range csvOf(t, "sweep", config, "-o", dir) {
		testkit.Close(t, "expected edges", row.Float("expected_edges"), 180, 1e-12)
		for sampled, theory := range map[string]string{"kappa": "kappa", "C2": "C2", "C1": "expected_C1", "C1_deg2": "expected_C1_deg2", "triangles": "expected_triangles"} {
			if gap := row.Float("sampled_"+sampled) - row.Float(theory); !(math.Abs(gap) < 4*row.Float("sampled_"+sampled+"_stderr")) {
				t.Errorf("T = %s: %s is off by %v", row["T"], sampled, gap)
			}
		}
	}
	graphs := testkit.ReadCSV(t, filepath.Join(dir, "graphs.csv"))
	for _, want := range []testkit.Row{graphs[0], graphs[1999]} {
		again := csvOf(t, "sample", "--mu", want["mu"], "--temp", want["T"], "--nodes", want["nodes"], "--seed", want["seed"])[0]
		for name, value := range again {
			if value != want[name] {
				t.Errorf("drawn again, %s is %s, want %s", name, value, want[name])
			}
		}
	}
}

func TestCheckOfWrongGraphsExitsWithOne(t *testing.T) {
	// Save the graphs of a run with μ off by 1% under the names of the right one.
	const text = "model = { mu = 5.05, T = 1 }\nsampling = { nodes = 500, graphs = 400, seed = 1 }\noutput.formats = ['svg']"
	right, dir := strings.NewReplacer("5.05", "5"), t.TempDir()
	succeed(t, "check", writeConfig(t, text), "-o", dir, "--shard", "1/1")
	folder := testkit.Must(store.Inspect(store.Claim{Command: "check", Saver: output.Saver{Dir: dir}}))
	log := testkit.Must(folder.NewLog(store.Writer{}))
	err := folder.Replay(store.Writer{}, func(r store.Record) {
		r.Series = right.Replace(r.Series)
		_ = log.Append(r)
	})
	if err != nil || log.Close(false) != nil {
		t.Fatal("the graphs were not moved", err)
	}
	if stdout, _, status := call(t, "check", writeConfig(t, right.Replace(text)), "-o", dir); status != statusDisagrees || !strings.Contains(stdout, "kappa at") {
		t.Errorf("status %d\n%s", status, stdout)
	}
}

// Small graphs and bare theory are the worst cases for the cost of saving.
func BenchmarkSaving(b *testing.B) {
	for name, text := range map[string]string{
		"graphs": "model = { mu = 5, T = 1 }\nsampling = { nodes = 200, graphs = 10000 }",
		"theory": "model = { mu = { from = 1, to = 20, points = 200 }, T = { from = 0.1, to = 3, points = 200 } }",
	} {
		config := testkit.Must(study.Parse("", text))
		for mode, dir := range map[string]func() string{"unsaved": func() string { return "" }, "saved": b.TempDir} {
			b.Run(name+"/"+mode, func(b *testing.B) {
				for b.Loop() {
					if err := testkit.Must(study.Prepare(study.KindSweep, config, study.Options{Dir: dir()})).Compute(b.Context()); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
