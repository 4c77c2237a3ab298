package main

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/metrics/community"
)

// The folders under testdata/format1 were written by the first release, and are never
// regenerated. Those that are half done hold, in "want", what that release made of them.

// stored returns a copy of a folder under testdata, and the path of its config.
func stored(t *testing.T, path string) (dir, config string) {
	dir = t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", path))); err != nil {
		t.Fatal(err)
	}
	return dir, filepath.Join(dir, "config.toml")
}

// drawnColumns leaves out the errors, whose rules may change, and the limits and the theory of bins, which have their own tests.
func drawnColumns(name string) bool {
	return name != "theory" && !strings.HasSuffix(name, "stderr") && !strings.HasPrefix(name, "limit") && !strings.HasPrefix(name, "paper")
}

func sameNumbers(t *testing.T, what string, got, want testkit.Row, compared func(column string) bool) {
	t.Helper()
	for name := range want {
		if compared(name) && got[name] != want[name] {
			testkit.Close(t, what+" "+name, got.Float(name), want.Float(name), 1e-11)
		}
	}
}

func sameTables(t *testing.T, dir, wantDir string, compared func(column string) bool) {
	t.Helper()
	for _, name := range []string{"results.csv", "graphs.csv", "degrees.csv"} {
		if _, err := os.Stat(filepath.Join(wantDir, name)); err != nil && name == "degrees.csv" {
			continue
		}
		got, want := testkit.ReadCSV(t, filepath.Join(dir, name)), testkit.ReadCSV(t, filepath.Join(wantDir, name))
		if len(got) != len(want) {
			t.Fatalf("%s has %d rows, want %d", name, len(got), len(want))
		}
		for i := range want {
			sameNumbers(t, name, got[i], want[i], compared)
		}
	}
}

// sameEstimates compares the rows of check.csv that both have by the same method.
func sameEstimates(t *testing.T, dir, wantDir string) {
	t.Helper()
	got, weighted := testkit.ReadCSV(t, filepath.Join(dir, "check.csv")), 0
	for _, want := range testkit.ReadCSV(t, filepath.Join(wantDir, "check.csv")) {
		i := slices.IndexFunc(got, func(r testkit.Row) bool {
			return !slices.ContainsFunc([]string{"mu", "T", "nodes", "quantity", "method", "against", "energy_from"}, func(key string) bool { return r[key] != want[key] })
		})
		if i < 0 {
			t.Errorf("check.csv lacks %v", want)
			continue
		}
		if sameNumbers(t, "check.csv", got[i], want, func(name string) bool { return name == "sampled" || name == "graphs" }); want["method"] == "weighted" {
			weighted++
		}
	}
	if weighted == 0 {
		t.Error("no row tests the weighted graphs")
	}
}

func TestFinishedFolderOfFormat1(t *testing.T) {
	for command, wantMissing := range map[string]float64{"sweep": 3, "check": 0} { // the sweep's limits are at a mean degree
		original := filepath.Join("testdata", "format1", command)
		dir, config := stored(t, filepath.Join("format1", command))
		edited := topFiles(dir)["results.csv"] + "my own row\n"
		writeFile(t, filepath.Join(dir, "results.csv"), edited)
		before := topFiles(dir)
		if got := missingItems(t, command, config, dir); got != wantMissing || !maps.Equal(topFiles(dir), before) {
			t.Errorf("%s: %v items are missing, or --status wrote", command, got)
		}
		succeed(t, command, config, "-o", dir)
		sameTables(t, dir, original, drawnColumns)
		if command == "check" {
			sameEstimates(t, dir, original)
		}
		if topFiles(filepath.Join(dir, "earlier"))["results.csv"] != edited {
			t.Errorf("%s: the old results are not kept", command)
		}
		if _, notes := succeed(t, command, config, "-o", dir); !strings.Contains(notes, "nothing is computed again") || strings.Contains(notes, "moving") {
			t.Errorf("%s, again: %s", command, notes)
		}
	}
}

func TestLimitsOfFormat1AtAMeanDegreeAreMended(t *testing.T) {
	dir, config := stored(t, "format1/sweep")
	rows := csvOf(t, "sweep", config, "-o", dir)
	for _, row := range rows { // the first is at T = 0
		testkit.Close(t, "limit_C2 at T = "+row["T"], row.Float("limit_C2"), rows[0].Float("C2"), 1e-11)
		testkit.Close(t, "paper_C2 at T = "+row["T"], row.Float("paper_C2"), rows[0].Float("paper_C2"), 1e-11)
	}
}

func TestHalfDoneFolderOfFormat1(t *testing.T) {
	for _, command := range []string{"sweep", "check"} {
		dir, config := stored(t, "format1/half-"+command)
		writeFile(t, filepath.Join(dir, "manifest.json"), "{damaged")
		status := csvOf(t, command, config, "-o", dir, "--status")[0]
		if status.Float("done") == 0 || status.Float("done") == status.Float("total") {
			t.Errorf("%s: %v", command, status)
		}
		succeed(t, command, config, "-o", dir, "--shard", "2/3", "--force")
		succeed(t, command, config, "-o", dir)
		sameTables(t, dir, filepath.Join(dir, "want"), func(name string) bool { return !strings.HasSuffix(name, "stderr") })
		if command == "check" {
			sameEstimates(t, dir, filepath.Join(dir, "want"))
		}
	}
}

func TestFolderOfFormat1Grows(t *testing.T) {
	dir, config := stored(t, "format1/sweep")
	text := strings.NewReplacer("T = [0,", "T = [2, 0,", "graphs = 3", "graphs = 4\nseed = 322736661556357").Replace(string(testkit.Must(os.ReadFile(config))))
	writeFile(t, config, text)
	fresh := t.TempDir()
	succeed(t, "sweep", config, "-o", fresh)
	_, notes := succeed(t, "sweep", config, "-o", dir)
	if strings.Contains(notes, "computed by the current one") != (community.LeidenVersion > 1) {
		t.Error(notes)
	}
	got := testkit.ReadCSV(t, filepath.Join(dir, "graphs.csv"))
	for i, want := range testkit.ReadCSV(t, filepath.Join(fresh, "graphs.csv"))[:4] {
		sameNumbers(t, "the new point", got[i], want, drawnColumns)
	}
	for i, want := range testkit.ReadCSV(t, filepath.Join("testdata", "format1", "sweep", "graphs.csv")) {
		sameNumbers(t, "an old graph", got[4+i/3*4+i%3], want, func(name string) bool { return slices.Contains([]string{"seed", "edges", "triangles", "C1"}, name) })
	}
}

var rewriteFormat2 = flag.Bool("rewrite-format2", false, "write testdata/format2 anew, which is right only until that format is released")

// A stored run must be found whole, and a fresh one must draw the same graphs.
func TestFolderOfFormat2(t *testing.T) {
	original := filepath.Join("testdata", "format2")
	if *rewriteFormat2 {
		for _, name := range []string{"saved", "manifest.json"} {
			_ = os.RemoveAll(filepath.Join(original, name)) // what stays is replaced
		}
		succeed(t, "sweep", filepath.Join(original, "config.toml"), "-o", original, "--force")
	}
	dir, config := stored(t, "format2")
	if _, notes := succeed(t, "sweep", config, "-o", dir); !strings.Contains(notes, "nothing is computed again") {
		t.Error(notes)
	}
	sameTables(t, dir, original, drawnColumns)
	fresh := t.TempDir()
	succeed(t, "sweep", config, "-o", fresh)
	sameTables(t, fresh, original, func(name string) bool { return slices.Contains([]string{"seed", "edges", "triangles"}, name) })
}
