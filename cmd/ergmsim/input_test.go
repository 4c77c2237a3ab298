package main

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
)

// readCase runs a command on the small files of testdata/inputs. Its result is the nodes,
// edges and triangles of a graph, or the rising sizes of communities; or else its message.
func readCase(t *testing.T, arguments string) (result string, status int) {
	words := csv.NewReader(strings.NewReader(arguments + " --format csv"))
	words.Comma = ' '
	args := testkit.Must(words.Read())
	for i, arg := range args {
		if _, err := os.Stat(filepath.Join("testdata/inputs", arg)); err == nil {
			args[i] = filepath.Join("testdata/inputs", arg)
		}
	}
	stdout, stderr, status := call(t, args...)
	if status != statusOK {
		return stderr, status
	}
	rows := testkit.ParseCSV(t, []byte(stdout))
	if args[0] == "measure" {
		return rows[0]["nodes"] + " " + rows[0]["edges"] + " " + rows[0]["triangles"], status
	}
	var sizes []float64
	for _, row := range rows {
		sizes = append(sizes, row.Float("size"))
	}
	slices.Sort(sizes)
	return strings.Trim(fmt.Sprint(sizes), "[]"), status
}

func TestUsersFilesAreReadOrRefused(t *testing.T) {
	for _, c := range testkit.ReadCSV(t, "testdata/inputs/cases.csv") {
		got, status := readCase(t, c["arguments"])
		read := status == statusOK && got == c["right"] && strings.Contains(c["outcome"], "read")
		if refused := status == statusError && strings.Contains(c["outcome"], "refuse") && !strings.Contains(got, "internal error"); !read && !refused {
			t.Errorf("%s: status %d and %q; want to %s, with %q", c["arguments"], status, got, c["outcome"], c["right"])
		}
	}
}

func TestAdviceLeadsToTheRightResult(t *testing.T) {
	for _, c := range testkit.ReadCSV(t, "testdata/inputs/advice.csv") {
		message, _ := readCase(t, c["arguments"])
		if got, _ := readCase(t, c["arguments"]+" "+c["flags"]); !strings.Contains(message, c["advice"]) || got != c["right"] {
			t.Errorf("%s says %q, and with %s gives %q; want %s", c["arguments"], message, c["flags"], got, c["right"])
		}
	}
	message, _ := readCase(t, "score bridge.txt --communities from-zero.txt")
	if !strings.Contains(message, "from 0, and the graph from 1") || strings.Contains(message, "--") {
		t.Errorf("a shift must be named, and no flag advised: %s", message)
	}
}

func TestOtherProgramsReadWrittenGraphs(t *testing.T) {
	python := os.Getenv("ERGMSIM_PYTHON")
	if python == "" {
		t.Skip("set ERGMSIM_PYTHON to an interpreter with pandas, SciPy, NetworkX and igraph")
	}
	folder := t.TempDir()
	var drawn testkit.Row
	for _, name := range []string{"g.csv", "g.txt", "g.mtx", "g.graphml"} {
		drawn = csvOf(t, "sample", "--mu", "6", "--temp", "0.5", "--nodes", "300", "--seed", "4", "--observables", "isolated", "-o", filepath.Join(folder, name))[0]
	}
	nodes := map[string]float64{"all": 300, "linked": math.Round(300 * (1 - drawn.Float("isolated")))}
	printed, err := exec.CommandContext(t.Context(), python, "-W", "ignore", "testdata/read_written.py", folder).CombinedOutput()
	if err != nil || nodes["linked"] == 300 {
		t.Fatalf("%v, with %v linked nodes\n%s", err, nodes["linked"], printed)
	}
	for line := range strings.Lines(string(printed)) {
		if want := fmt.Sprintf(": %v %s %s", nodes[strings.Fields(line)[0]], drawn["edges"], drawn["triangles"]); !strings.HasSuffix(strings.TrimSpace(line), want) {
			t.Errorf("%swant%s", line, want)
		}
	}
}
