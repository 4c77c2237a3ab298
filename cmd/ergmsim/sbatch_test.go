//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
)

// fakeSlurm is a folder with an sbatch that runs nothing, and keeps the arguments of each call.
type fakeSlurm string

// newFakeSlurm takes the shell code by which sbatch answers, where $n counts the calls from 1.
func newFakeSlurm(t *testing.T, answer string) fakeSlurm {
	dir := t.TempDir()
	script := `#!/bin/sh
cd "$(dirname "$0")"
n=1; while [ -e call$n ]; do n=$((n + 1)); done
printf '%s\n' "$@" ${SBATCH_WAIT+--wait} ${SBATCH_ARRAY_INX+--array=inherited} >call$n
for option; do case $option in --qui*|-Q*|-vQ) exit ;; esac; done
` + answer
	// A test's own program is refused as temporary, so the jobs get a copy.
	program := testkit.Must(os.ReadFile(testkit.Must(exec.LookPath("ergmsim"))))
	if err := errors.Join(os.WriteFile(filepath.Join(dir, "sbatch"), []byte(script), 0o777), os.WriteFile(filepath.Join(dir, "ergmsim"), program, 0o777)); err != nil {
		t.Fatal(err)
	}
	return fakeSlurm(dir)
}

// run executes a command with the fake on its PATH and further variables, and returns all that it prints.
func (f fakeSlurm) run(t *testing.T, variables []string, name string, args ...string) (string, error) {
	command := exec.CommandContext(t.Context(), name, args...)
	command.Env = slices.Concat(os.Environ(), []string{"PATH=" + string(f) + ":" + os.Getenv("PATH")}, variables)
	text, err := command.CombinedOutput()
	return string(text), err
}

func (f fakeSlurm) ergmsim(t *testing.T, variables []string, args ...string) (string, error) {
	return f.run(t, variables, filepath.Join(string(f), "ergmsim"), args...)
}

// takeCalls returns the arguments of each call so far, and forgets them.
func (f fakeSlurm) takeCalls(t *testing.T) (calls [][]string) {
	for _, path := range testkit.Must(filepath.Glob(filepath.Join(string(f), "call*"))) {
		calls = append(calls, strings.Split(strings.TrimSpace(string(testkit.Must(os.ReadFile(path)))), "\n"))
		if err := os.Remove(path); err != nil {
			t.Fatal(err)
		}
	}
	return calls
}

// option returns the value that counts of a long option: the last.
func option(call []string, name string) (value string) {
	for _, argument := range call {
		if rest, ok := strings.CutPrefix(argument, "--"+name+"="); ok {
			value = rest
		}
	}
	return value
}

func TestSubmittedScriptsDoTheWholeRun(t *testing.T) {
	slurm := newFakeSlurm(t, "echo 4$n")
	config, dir, want := writeConfig(t, smallSampled+`
[[plot]]
x = "T"
y = "C2"
where = { mu = 3 }
data = { file = "mine.csv", x = "T", y = "C2" }`), filepath.Join(t.TempDir(), `it's "a" $run`), t.TempDir()
	writeFile(t, filepath.Join(filepath.Dir(config), "mine.csv"), "T,C2\n1,0.3\n")
	succeed(t, "sweep", config, "-o", want)
	writeFile(t, filepath.Join(dir, "results.csv"), "given up with --force, which the jobs do not get")
	if text, err := slurm.ergmsim(t, nil, "sweep", config, "-o", dir, "--slurm", "--shards", "3", "--force"); err != nil {
		t.Fatal(text)
	}
	writeFile(t, config, "edited while the jobs wait")
	calls := slurm.takeCalls(t)
	job := func(call []string, variables ...string) string {
		text, err := slurm.run(t, variables, "sh", call[len(call)-2:]...)
		if err != nil {
			t.Fatalf("%v: %s", variables, text)
		}
		return text
	}
	var first, last int
	if _, err := fmt.Sscanf(option(calls[0], "array"), "%d-%d", &first, &last); err != nil || last-first != 2 || option(calls[1], "dependency") != "afterok:41" {
		t.Fatal(calls)
	}
	for index := first; index <= last; index++ {
		if text := job(calls[0], fmt.Sprint("SLURM_ARRAY_TASK_ID=", index)); strings.Contains(text, "resuming") {
			t.Errorf("task %d repeats another: %s", index, text)
		}
	}
	if text := job(calls[1]); !strings.Contains(text, "nothing is computed again") {
		t.Errorf("the tasks left work: %s", text)
	}
	sameFiles(t, want, dir, "results.csv", "graphs.csv")
}

func TestSbatchIsKeptToItsPart(t *testing.T) {
	slurm, config := newFakeSlurm(t, `echo "Welcome"; echo "4$n;east"; echo "Goodbye"`), writeConfig(t, smallSampled)
	submit := []string{"sweep", config, "-o", t.TempDir(), "--slurm", "--"}
	text, err := slurm.ergmsim(t, []string{"SBATCH_WAIT=1", "SBATCH_ARRAY_INX=0-9"}, append(submit, "--quiet", "--qui", "-Q", "-vQ", "-JQ", "--clusters=east,west")...)
	calls := slurm.takeCalls(t)
	if err != nil || len(calls) != 2 || !strings.Contains(text, "squeue -r -M east -j 41") {
		t.Fatal(err, text, calls)
	}
	array, finish := calls[0], calls[1]
	if option(array, "array") != "0-1" || option(finish, "array") != "" || slices.Contains(slices.Concat(calls...), "--wait") {
		t.Error("a variable got through:", calls)
	}
	if option(finish, "clusters") != "east" || option(finish, "dependency") != "afterok:41" || !slices.Contains(finish, "-v") || !slices.Contains(finish, "-JQ") {
		t.Error("the finishing job has", finish)
	}
	for _, own := range []string{"--array=1-2", "--arr", "-a1", "-va1", "--wait", "-W", "-vW", "--wrap=true"} {
		if _, notes, status := call(t, append(submit, own)...); status != statusError || !strings.Contains(notes, "ergmsim sets the sbatch option") {
			t.Errorf("%s: %s", own, notes)
		}
	}
}

func TestFailedSubmissionSaysWhatIsQueued(t *testing.T) {
	slurm, config := newFakeSlurm(t, `eval "$ANSWER"`), writeConfig(t, smallSampled)
	for answer, want := range map[string]string{
		`[ $n = 1 ] && echo "41;east"`:       "the shards are queued as job 41 on cluster east",
		`echo "Socket timed out" >&2; false`: "Socket timed out; one may be queued",
		`true`:                               "one may be queued",
	} {
		if text, err := slurm.ergmsim(t, []string{"ANSWER=" + answer}, "sweep", config, "-o", t.TempDir(), "--slurm"); err == nil || !strings.Contains(text, want) {
			t.Errorf("%s: %s", answer, text)
		}
		slurm.takeCalls(t)
	}
}

func TestLoginNodeNeedsNoMemoryOfTheJobs(t *testing.T) {
	slurm, small := newFakeSlurm(t, "echo 4$n"), []string{"GOMEMLIMIT=100MiB"}
	for name, sampling := range map[string]string{"one graph": "nodes = 1e7, graphs = 2", "the results": "nodes = 10, graphs = 1e7"} {
		run := []string{"sweep", writeConfig(t, "model = { mu = 14, T = 0.5 }\nsampling = { "+sampling+" }"), "-o", t.TempDir()}
		if text, err := slurm.ergmsim(t, small, run...); err == nil || !strings.Contains(text, "needs about") {
			t.Fatalf("%s fit: %s", name, text)
		}
		for _, flags := range []string{"--status", "--slurm --dry-run", "--slurm -- --mem=200G"} {
			if text, err := slurm.ergmsim(t, small, append(run, strings.Fields(flags)...)...); err != nil {
				t.Errorf("%s, %s: %s", name, flags, text)
			}
		}
	}
}
