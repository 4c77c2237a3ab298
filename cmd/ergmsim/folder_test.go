package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
)

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
		t.Fatal(err)
	}
}

// topFiles returns the content of each file at the top of a folder.
func topFiles(dir string) map[string]string {
	files := map[string]string{}
	for _, entry := range testkit.Must(os.ReadDir(dir)) {
		if !entry.IsDir() {
			files[entry.Name()] = string(testkit.Must(os.ReadFile(filepath.Join(dir, entry.Name()))))
		}
	}
	return files
}

func missingItems(t *testing.T, command, config, dir string) float64 {
	t.Helper()
	status := csvOf(t, command, config, "-o", dir, "--status")[0]
	return status.Float("total") - status.Float("done")
}

func TestRunGrowsAndShrinksToTheBytesOfAFreshOne(t *testing.T) {
	const plot = "\nplot = { name = 'p', x = 'T', y = 'C2' }"
	dir := t.TempDir()
	for _, step := range []struct {
		temperatures, sampling, rest string
		missing                      float64
	}{
		{"0.5, 1", "graphs = 0", plot, 2},
		{"0.5, 1", "graphs = 4, seed = 5", plot, 8},
		{"0.5, 1", "graphs = 7, seed = 5", "", 6},
		{"-0.0, 1, 0.5, 1", "graphs = 7, seed = 5", "", 8},
		{"1, 0", "graphs = 3, seed = 5, scores = ['size']", "", 6},
		{"1, 0", "graphs = 3, seed = 5, scores = ['conductance', 'size']", plot, 6},
		{"1, 0", "graphs = 3, seed = 5, scores = ['size'], resolution = 2", "", 6},
		{"0", "graphs = 2, seed = 5, scores = ['conductance']", "", 0},
		{"0.5, 0, 1", "graphs = 7, seed = 5", "", 0},
	} {
		config, fresh := writeConfig(t, fmt.Sprintf("model = { mean_degree = 4, T = [%s] }\nsampling = { nodes = 40, %s }\noutput.formats = []%s",
			step.temperatures, step.sampling, step.rest)), t.TempDir()
		if got := missingItems(t, "sweep", config, dir); got != step.missing {
			t.Errorf("%v: %v items are missing", step, got)
		}
		for _, shard := range []string{"1/2", "2/2"} {
			succeed(t, "sweep", config, "-o", dir, "--shard", shard)
		}
		if _, notes := succeed(t, "sweep", config, "-o", dir); !strings.Contains(notes, "nothing is computed again") {
			t.Errorf("%v: the shards left work: %s", step, notes)
		}
		if succeed(t, "sweep", config, "-o", fresh); !maps.Equal(topFiles(dir), topFiles(fresh)) {
			t.Errorf("%v: the files differ from a fresh run's", step)
		}
	}
}

func TestCheckGrowsToTheBytesOfAFreshOne(t *testing.T) {
	const text = "model = { mu = [%s], T = 0.5 }\nsampling = { nodes = 20, graphs = %d, seed = 1 }\noutput.formats = []"
	dir, fresh, grown := t.TempDir(), t.TempDir(), writeConfig(t, fmt.Sprintf(text, "2, 12", 20))
	succeed(t, "check", writeConfig(t, fmt.Sprintf(text, "12", 10)), "-o", dir)
	if _, notes := succeed(t, "check", grown, "-o", dir); !strings.Contains(notes, "% of the work) are saved") {
		t.Error(notes)
	}
	if succeed(t, "check", grown, "-o", fresh); !maps.Equal(topFiles(dir), topFiles(fresh)) {
		t.Error("the files differ")
	}
}

func TestEditedOutputsAreKept(t *testing.T) {
	const text = "model = { mu = 3, T = [0, 1] }\nsampling = { nodes = 20, graphs = %d }\noutput.formats = ['svg']\n"
	const plot = "plot = { name = 'p', x = 'T', y = 'C2' }"
	config, more, dir := writeConfig(t, fmt.Sprintf(text, 2)+plot), writeConfig(t, fmt.Sprintf(text, 3)+plot), t.TempDir()
	succeed(t, "sweep", config, "-o", dir)
	want := topFiles(dir)
	for _, name := range []string{"results.csv", "p.svg"} {
		edited := "X" + want[name][1:] // of the same size
		writeFile(t, filepath.Join(dir, name), edited)
		if _, notes, status := call(t, "sweep", more, "-o", dir); status != statusError || !strings.Contains(notes, name+" was edited") || topFiles(dir)[name] != edited {
			t.Errorf("%s: %s", name, notes)
		}
		if missingItems(t, "sweep", more, dir) != 2 {
			t.Errorf("%s: the refusal came after the work", name)
		}
		if _, notes := succeed(t, "sweep", config, "-o", dir, "--force"); !strings.Contains(notes, "nothing is computed again") || !maps.Equal(topFiles(dir), want) {
			t.Errorf("%s, with --force: %s", name, notes)
		}
	}
	writeFile(t, filepath.Join(dir, "p.svg"), "mine")
	succeed(t, "sweep", writeConfig(t, fmt.Sprintf(text, 2)), "-o", dir)
	if left := topFiles(dir); left["p.svg"]+left["p.csv"] != "" || !maps.Equal(topFiles(filepath.Join(dir, "earlier")), map[string]string{"p.svg": "mine"}) {
		t.Error("without the plot, its edited file must move aside, and the other go")
	}
}

func TestRunNeverReplacesOrRemovesItsInputs(t *testing.T) {
	const text = "model = { mu = 3, T = [0, 1] }\noutput.formats = []\n[[plot]]\nx = 'T'\ny = 'C2'\n"
	config := writeConfig(t, text+"name = 'old'")
	dir := filepath.Dir(config)
	succeed(t, "sweep", config, "-o", dir)
	want := topFiles(dir)["old.csv"]
	const data = "\ndata = { file = 'old.csv', x = 'T', y = 'C2' }"
	writeFile(t, config, text+"name = 'old'"+data)
	if _, notes, _ := call(t, "sweep", config, "-o", dir, "--force"); !strings.Contains(notes, "it is an input") {
		t.Error(notes)
	}
	writeFile(t, config, text+"name = 'new'"+data)
	if succeed(t, "sweep", config, "-o", dir); topFiles(dir)["old.csv"] != want {
		t.Error("the plot's data is gone")
	}
}

func TestSavedWorkMayBeDeleted(t *testing.T) {
	config, dir := writeConfig(t, "model = { mu = 3, T = 1 }\nsampling = { nodes = 20, graphs = 3 }"), t.TempDir()
	succeed(t, "sweep", config, "-o", dir)
	want := topFiles(dir)
	if err := os.RemoveAll(filepath.Join(dir, "saved")); err != nil {
		t.Fatal(err)
	}
	if succeed(t, "sweep", config, "-o", dir); !maps.Equal(topFiles(dir), want) {
		t.Error("the files differ")
	}
}

func TestLaterFormatIsRefused(t *testing.T) {
	config, dir := writeConfig(t, "model = { mu = 3, T = 1 }"), t.TempDir()
	succeed(t, "sweep", config, "-o", dir)
	writeFile(t, filepath.Join(dir, "manifest.json"), `{"format": 3, "command": "sweep", "version": "v9"}`)
	if _, notes, _ := call(t, "sweep", config, "-o", dir); !strings.Contains(notes, "format 3, from the later release v9") {
		t.Error(notes)
	}
	succeed(t, "sweep", config, "-o", dir, "--force")
	succeed(t, "sweep", config, "-o", dir)
}
