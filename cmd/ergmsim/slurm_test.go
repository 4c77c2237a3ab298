//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
)

// printed runs a command, and returns what it prints.
func printed(t *testing.T, name string, args ...string) string {
	t.Helper()
	text, err := exec.CommandContext(t.Context(), name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", name, args, err, text)
	}
	return string(text)
}

func TestSlurm(t *testing.T) {
	if os.Getenv("ERGMSIM_SLURM") == "" {
		t.Skip("no Slurm to test on: set ERGMSIM_SLURM=1 where sbatch reaches a cluster that may be used for tests")
	}
	config, want := reference(t, strings.Replace(longSampled, "graphs = 1000", "graphs = 15000", 1))
	dir := filepath.Join(t.TempDir(), `it's a "run" $HOME 100%j`)

	t.Run("a task is requeued", func(t *testing.T) {
		array := regexp.MustCompile(`job array (\d+)`).FindStringSubmatch(
			printed(t, "ergmsim", "sweep", config, "-o", dir, "--slurm", "--shards", "3", "--", "--time=10", "--job-name=mine"))[1]
		await(t, "the first task", func() bool {
			return csvOf(t, "sweep", config, "-o", dir, "--status", "--shard", "1/3")[0].Float("done") > 0
		})
		printed(t, "scontrol", "requeue", array+"_0")
		await(t, "the requeue", func() bool {
			return strings.Contains(printed(t, "squeue", "-h", "-j", array+"_0", "-o", "%T"), "PENDING")
		})
		printed(t, "scontrol", "update", "jobid="+array+"_0", "starttime=now")
		await(t, "the queue to empty", func() bool { return printed(t, "squeue", "-h", "--name=mine") == "" })
		sameFiles(t, want, dir, "results.csv", "graphs.csv")
		if log := testkit.Must(os.ReadFile(filepath.Join(dir, "slurm", "shard-"+array+"-0.log"))); !strings.Contains(string(log), "% of the work) are saved") {
			t.Errorf("the task did not resume:\n%s", log)
		}
	})

	t.Run("waiting", func(t *testing.T) {
		small := writeConfig(t, smallSampled)
		if text := printed(t, "ergmsim", "check", small, "-o", filepath.Join(t.TempDir(), `back\slash %a`), "--slurm", "--wait"); !strings.Contains(text, "0 disagree") {
			t.Error(text)
		}
	})

	t.Run("a refused option", func(t *testing.T) {
		command, notes := start(t, "ergmsim", "sweep", config, "-o", dir, "--slurm", "--", "--partition=none")
		if command.Wait() == nil || !strings.Contains(notes.String(), "invalid partition") {
			t.Error(notes)
		}
	})
}
