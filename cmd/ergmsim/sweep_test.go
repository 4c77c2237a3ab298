package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/internal/store"
	"github.com/ergmsim/ergmsim/internal/testkit"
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
	// Move the graphs of a run with μ off by 1% into the folder of the right one.
	var configs [2]string
	var folders [2]*store.Folder
	for i, mu := range []string{"5.05", "5"} {
		configs[i] = writeConfig(t, "model = { mu = "+mu+", T = 1 }\nsampling = { nodes = 500, graphs = 400, seed = 1 }\noutput.formats = ['svg']")
		folders[i] = &store.Folder{Dir: t.TempDir()}
		succeed(t, "check", configs[i], "-o", folders[i].Dir)
		readJSON(t, filepath.Join(folders[i].Dir, "manifest.json"), &folders[i].Manifest)
	}
	if err := os.RemoveAll(filepath.Join(folders[1].Dir, "saved")); err != nil {
		t.Fatal(err)
	}
	log := testkit.Must(folders[1].NewLog("moved"))
	err := folders[0].Replay(func(string) bool { return true }, func(r store.Record) { _ = log.Append(r) })
	if err != nil || log.Close(false) != nil {
		t.Fatal("the graphs were not moved", err)
	}
	if stdout, _, status := call(t, "check", configs[1], "-o", folders[1].Dir); status != statusDisagrees || !strings.Contains(stdout, "kappa at") {
		t.Errorf("status %d\n%s", status, stdout)
	}
}

// The folders under testdata/format1 were written by the first release, and are never regenerated.
func TestFolderOfFormat1Opens(t *testing.T) {
	for _, command := range []string{"sweep", "check"} {
		dir, stored := t.TempDir(), filepath.Join("testdata", "format1", command)
		if err := os.CopyFS(dir, os.DirFS(stored)); err != nil {
			t.Fatal(err)
		}
		if _, notes := succeed(t, command, filepath.Join(stored, "config.toml"), "-o", dir); !strings.Contains(notes, "nothing is computed again") {
			t.Errorf("%s: saved work was not found: %s", command, notes)
		}
		got := testkit.ReadCSV(t, filepath.Join(dir, "results.csv"))
		for i, want := range testkit.ReadCSV(t, filepath.Join(stored, "results.csv")) {
			for name := range want {
				if got[i][name] != want[name] {
					testkit.Close(t, command+" "+name, got[i].Float(name), want.Float(name), 1e-11)
				}
			}
		}
	}
}
