package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/ergmsim/ergmsim/internal/testkit"
	"gonum.org/v1/gonum/stat"
)

func TestRealNetworks(t *testing.T) {
	for _, want := range testkit.ReadCSV(t, "testdata/networks.csv") {
		path := testkit.NetworkPath(t, want["file"])
		got := csvOf(t, "measure", path)[0]
		for name := range got {
			testkit.Close(t, want["file"]+" "+name, got.Float(name), want.Float(name), 1e-11)
		}
		for _, row := range csvOf(t, "fit", path, "--graphs", "0") {
			if name := "null_" + row["quantity"]; row["null"] == "fitted" && (name == "null_triangles" || name == "null_wedges") {
				testkit.Close(t, want["file"]+" "+name, row.Float("exact"), want.Float(name), 1e-10)
			}
		}
	}
}

func TestVerdictsOfRealNetworks(t *testing.T) {
	for line, want := range map[string][]string{
		"fit karate.mtx":                                   {"higher: C1, C1_deg2\n", "typical: triangles, C2\n"},
		"fit out.ego-facebook":                             {"lower: triangles, C2"},
		"score football.gml --detect --graphs 39":          {"higher: the modularity is 0.60"},
		"score football.gml --attribute value --graphs 39": {"higher: the modularity is 0.554", "11 of 12 communities have more"},
	} {
		args := strings.Fields(line + " --seed 1")
		args[1] = testkit.NetworkPath(t, args[1])
		stdout, _ := succeed(t, args...)
		for _, text := range want {
			if !strings.Contains(stdout, text) {
				t.Errorf("%s lacks %q:\n%s", line, text, stdout)
			}
		}
	}
}

// writeLopsided writes a graph whose C1 is above chance while its C2 is below: 40
// triangles apart from all else, and 8 hubs that share 30 neighbours but no edge.
func writeLopsided(t *testing.T) string {
	var text strings.Builder
	for i := range 40 {
		fmt.Fprintf(&text, "a%d b%[1]d\nb%[1]d c%[1]d\nc%[1]d a%[1]d\n", i)
	}
	for i := range 8 * 30 {
		fmt.Fprintf(&text, "hub%d spoke%d\n", i%8, i/8)
	}
	path := filepath.Join(t.TempDir(), "lopsided.txt")
	if err := os.WriteFile(path, []byte(text.String()), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// Every number and verdict stands under its own name, in each of fit's outputs.
func TestFitReportsEachQuantityByName(t *testing.T) {
	path, dir := writeLopsided(t), t.TempDir()
	common := []string{"--graphs", "39", "--seed", "5", "--observables", "assortativity"}
	rewired := csvOf(t, append([]string{"sample", "--rewire", path}, common...)...)
	run := func(flags ...string) string {
		stdout, _ := succeed(t, append(append([]string{"fit", path}, common...), flags...)...)
		return stdout
	}
	var report struct {
		Null struct {
			Swaps map[string]map[string]json.RawMessage
		}
	}
	if err := json.Unmarshal([]byte(run("--format", "json", "-o", dir)), &report); err != nil {
		t.Fatal(err)
	}
	rows, draws := testkit.ReadCSV(t, filepath.Join(dir, "report.csv")), testkit.ReadCSV(t, filepath.Join(dir, "null_graphs.csv"))
	summary, text := testkit.ReadCSV(t, filepath.Join(dir, "networks.csv"))[0], run()
	const (
		wedges = 120 + 8*435 + 30*28
		// Over the 720 ends of edges: the mean of k, of k² and of k times the degree at the other end.
		k, square, product = 9600.0 / 720, 232320.0 / 720, 116160.0 / 720
	)
	for name, want := range map[string]struct {
		observed float64
		verdict  string
	}{
		"triangles": {40, "lower"}, "C1": {120.0 / 158, "higher"}, "C2": {120.0 / wedges, "lower"},
		"assortativity": {(product - k*k) / (square - k*k), "higher"},
	} {
		var values []float64
		for i, row := range rewired {
			values = append(values, row.Float(name))
			testkit.Close(t, "null_graphs.csv "+name, draws[i].Float(name), values[i], 1e-13)
		}
		mean, deviation := stat.MeanStdDev(values, nil)
		fromJSON, fromSummary := testkit.Row{}, testkit.Row{"observed": summary[name]}
		for key, value := range report.Null.Swaps[name] {
			if fromJSON[key] = strings.Trim(string(value), `"`); key != "observed" {
				fromSummary[key] = summary[name+"_"+key]
			}
		}
		views := map[string]testkit.Row{"JSON": fromJSON, "networks.csv": fromSummary, "report.csv": nil}
		for _, row := range rows {
			if row["null"] == "swaps" && row["quantity"] == name {
				views["report.csv"] = row
			}
		}
		for view, row := range views {
			for key, value := range map[string]float64{"observed": want.observed, "mean": mean, "std": deviation, "z": (want.observed - mean) / deviation, "p_two_sided": 0.05} {
				testkit.Close(t, view+" "+name+" "+key, row.Float(key), value, 1e-11)
			}
			if row["verdict"] != want.verdict {
				t.Errorf("%s: %s is %q, want %s", view, name, row["verdict"], want.verdict)
			}
		}
		_, line, _ := strings.Cut(text, "\n"+name+" ")
		cells := strings.Fields(line)
		shown := testkit.Row{"observed": cells[0], "mean": cells[1]}
		testkit.Close(t, "the terminal's "+name, shown.Float("observed"), want.observed, 1e-3)
		if testkit.Close(t, "the terminal's mean "+name, shown.Float("mean"), mean, 1e-3); cells[5] != want.verdict {
			t.Errorf("the terminal calls %s %s", name, cells[5])
		}
	}
	if !strings.Contains(text, "5%:\n  higher: C1, C1_deg2, assortativity\n  lower: triangles, C2\n") {
		t.Errorf("the answer does not lead:\n%s", text)
	}
}

func TestTestsIgnoreThreadsAndFitTheTerminal(t *testing.T) {
	path := writeLopsided(t)
	groups := filepath.Join(t.TempDir(), "groups.csv")
	succeed(t, "score", path, "--detect", "--save-partition", groups)
	for _, line := range []string{
		"fit GRAPH --observables all --per-node -", "fit GRAPH GRAPH", "sample --rewire GRAPH --observables all",
		"score GRAPH --detect --compare GROUPS", "score GRAPH --communities GROUPS",
	} {
		run := func(flags string) (stdout, stderr string) {
			args := strings.Fields(line + " --graphs 39 --seed 1 " + flags)
			for i := range args {
				args[i] = strings.NewReplacer("GRAPH", path, "GROUPS", groups).Replace(args[i])
			}
			return succeed(t, args...)
		}
		one, oneNotes := run("--format json --threads 1")
		if many, manyNotes := run("--format json --threads 5"); one != many || oneNotes != manyNotes {
			t.Errorf("%s depends on the threads", line)
		}
		text, notes := run("")
		if strings.HasSuffix(line, "-") { // the report follows the line on how the file was read
			_, text, _ = strings.Cut(notes, "\n")
		}
		lines := strings.Split(text, "\n")
		for _, printed := range lines {
			if utf8.RuneCountInString(printed) > 100 || len(lines) > 100 {
				t.Fatalf("%s prints %d lines, among them %q", line, len(lines), printed)
			}
		}
	}
}

// TestDocs runs the page's commands. This also runs its Python, on the files that they write.
func TestStudyInPython(t *testing.T) {
	python := os.Getenv("ERGMSIM_PYTHON")
	if python == "" {
		t.Skip("set ERGMSIM_PYTHON to an interpreter with pandas and NetworkX")
	}
	page := testkit.Must(os.ReadFile(filepath.Join(root, "docs", "study.md")))
	enterCheckout(t)
	var printed []byte
	for _, block := range codeBlock.FindAllStringSubmatch(string(page), -1) {
		switch block[1] {
		case "sh":
			runLines(t, block[2])
		case "python":
			var err error
			if printed, err = exec.CommandContext(t.Context(), python, "-c", block[2]).CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, printed)
			}
		case "text":
			alike := func(got, want string) bool { // sampled means vary with the CPU
				pair := testkit.Row{"got": got, "want": want}
				return got == want || math.Abs(pair.Float("got")-pair.Float("want")) < 0.025
			}
			if !slices.EqualFunc(strings.Fields(string(printed)), strings.Fields(block[2]), alike) {
				t.Errorf("the page has\n%s\nand its Python prints\n%s", block[2], printed)
			}
		}
	}
}
