// Package slurm submits a run as a job array of shards, and a job that finishes it.
package slurm

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/ergmsim/ergmsim/internal/output"
)

// folder holds the script, the config as submitted, and the jobs' logs, inside the run's folder.
const folder = "slurm"

// OriginFlag is the flag by which a job passes on Job.Origin.
const OriginFlag = "copy-of"

// Job is a run to submit.
type Job struct {
	Command    string // "sweep" or "check"
	Config     string // its text
	Origin     string // the path that it was read from, if any, where its relative paths start
	Dir        string
	Shards     int
	MaxRunning int      // 0 for no bound
	Options    []string // the user's, for sbatch

	program string
}

// DefaultShards aims at five minutes of one core for each shard, with 2 to 100 of them.
func DefaultShards(seconds float64) int { return int(min(max(math.Ceil(seconds/300), 2), 100)) }

// Prepare checks the job and settles its paths. It writes nothing.
func (j *Job) Prepare() (err error) {
	if j.Options, err = screen(j.Options); err != nil {
		return err
	}
	if j.Origin != "" {
		if j.Origin, err = filepath.Abs(j.Origin); err != nil {
			return err
		}
	}
	if j.Dir, err = filepath.Abs(j.Dir); err != nil {
		return err
	}
	j.program, err = os.Executable()
	return err
}

// configPath depends on the text, so that queued jobs keep their config when the user edits theirs.
func (j *Job) configPath() string {
	return filepath.Join(folder, fmt.Sprintf("config-%.6x.toml", sha256.Sum256([]byte(j.Config))))
}

// array and finish return sbatch's options for the two jobs.
func (j *Job) array() []string {
	tasks := fmt.Sprintf("--array=0-%d", j.Shards-1)
	if j.MaxRunning > 0 {
		tasks += fmt.Sprint("%", j.MaxRunning)
	}
	return j.options("shard-%A-%a", tasks)
}

func (j *Job) finish(array ID) []string {
	own := []string{"--dependency=afterok:" + array.Number, "--kill-on-invalid-dep=yes"}
	if array.Cluster != "" {
		own = append(own, "--clusters="+array.Cluster)
	}
	return j.options("finish-%j", own...)
}

func (j *Job) options(log string, own ...string) []string {
	// Slurm reads % in a log's path as a pattern, unless the path has a \; then the tasks share one log.
	logs := strings.ReplaceAll(j.Logs(), "%", "%%")
	if strings.Contains(logs, `\`) {
		logs = strings.ReplaceAll(j.Logs(), `\`, `\\`)
	}
	defaults := []string{"--job-name=ergmsim", "--requeue", "--open-mode=append", "--output=" + logs + "/" + log + ".log"}
	return slices.Concat(defaults, j.Options, []string{"--parsable"}, own)
}

// script serves both jobs, and takes "shard" or "finish".
func (j *Job) script() string {
	run := []string{j.program, j.Command, filepath.Join(j.Dir, j.configPath()), "-o", j.Dir}
	if j.Origin != "" {
		run = append(run, "--"+OriginFlag, j.Origin)
	}
	return fmt.Sprintf(`#!/bin/sh
[ "$1" = shard ] && set -- --shard "$((SLURM_ARRAY_TASK_ID + 1))/%d" || set --
exec %s --threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}" "$@"
`, j.Shards, shellescape.QuoteCommand(run))
}

// Describe returns the script, with the two sbatch calls that would submit it as comments.
func (j *Job) Describe() string {
	call := func(options []string, role string) string {
		line := shellescape.QuoteCommand(slices.Concat([]string{"sbatch"}, options, []string{"SCRIPT", role}))
		return "# " + strings.ReplaceAll(line, "\n", "\n# ") + "\n"
	}
	return j.script() + "\n# It is submitted twice:\n" + call(j.array(), "shard") + call(j.finish(ID{Number: "ARRAY_ID"}), "finish")
}

// CanSubmit returns why this machine cannot submit the job, if it cannot.
func (j *Job) CanSubmit() error {
	if _, err := exec.LookPath("sbatch"); err != nil {
		return errors.New("--slurm needs sbatch on the PATH: run it on the cluster's login node, or leave it out to compute here")
	}
	if strings.Contains(j.program, string(filepath.Separator)+"go-build") {
		return errors.New(`the jobs cannot use the temporary program of "go run": install ergmsim where the cluster's nodes see it`)
	}
	return nil
}

// Submit queues both jobs, and passes on the array's id as soon as it has one.
// With wait, it returns once the finishing job has ended, well or not.
func (j *Job) Submit(ctx context.Context, wait bool, queued func(array ID)) error {
	script := filepath.Join(folder, fmt.Sprintf("job-%.6x.sh", sha256.Sum256([]byte(j.script()))))
	err := output.Saver{Dir: j.Dir, Force: true}.Save(output.Bytes(j.configPath(), []byte(j.Config)), output.Bytes(script, []byte(j.script())))
	if err != nil {
		return err
	}
	script = filepath.Join(j.Dir, script)
	array, err := sbatch(ctx, append(j.array(), script, "shard"))
	if err != nil {
		return err
	}
	queued(array)
	options := j.finish(array)
	if wait {
		options = append(options, "--wait")
	}
	if _, err := sbatch(ctx, append(options, script, "finish")); err != nil {
		return fmt.Errorf("the shards are queued as job %v, but the finishing job may not be, so run the command without --slurm when they end: %w", array, err)
	}
	return nil
}

// Logs returns the folder of the jobs' logs.
func (j *Job) Logs() string { return filepath.Join(j.Dir, folder) }
