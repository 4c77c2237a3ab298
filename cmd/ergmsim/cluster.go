package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/slurm"
	"github.com/ergmsim/ergmsim/study"
	"github.com/spf13/cobra"
)

// clusterFlags says how to run on Slurm.
type clusterFlags struct {
	submit, wait, dryRun bool
	shards, maxRunning   count
	options              []string
	origin               string // in a job: the config that the given one is a copy of
}

func (c *clusterFlags) register(command *cobra.Command) {
	c.shards, c.maxRunning = count{least: 1, most: batch.MaxShards}, count{least: 1}
	flags := command.Flags()
	flags.BoolVar(&c.submit, "slurm", false, "submit the run to Slurm, as an array of shards and a job that finishes it")
	flags.Var(&c.shards, "shards", "with --slurm: tasks in the array (default 2 to 100, by the run's cost)")
	flags.Var(&c.maxRunning, "max-running", "with --slurm: the most tasks at once")
	flags.BoolVar(&c.wait, "wait", false, "with --slurm: wait until the jobs end")
	flags.BoolVar(&c.dryRun, "dry-run", false, "with --slurm: print the script, and neither submit nor write anything")
	flags.StringVar(&c.origin, slurm.OriginFlag, "", "")
	_ = flags.MarkHidden(slurm.OriginFlag) // it exists
}

// takeOptions keeps what follows "--" for sbatch, and returns the other arguments.
func (c *clusterFlags) takeOptions(command *cobra.Command, args []string) ([]string, error) {
	if dash := command.ArgsLenAtDash(); dash >= 0 {
		args, c.options = args[:dash], args[dash:]
	}
	switch {
	case c.submit:
		return args, nil
	case len(c.options) > 0:
		return nil, errors.New("options after -- go to sbatch, so they need --slurm")
	}
	return args, needs(command, "--slurm", "shards", "max-running", "wait", "dry-run")
}

func (r *studyRun) submit(ctx context.Context, run *study.Run) error {
	status, err := run.Status()
	if err != nil {
		return err
	}
	job := slurm.Job{
		Command: string(r.kind), Config: r.config.Text, Origin: r.configPath, Dir: r.dir,
		Shards: int(r.cluster.shards.value), MaxRunning: int(r.cluster.maxRunning.value), Options: r.cluster.options,
	}
	if !r.cluster.shards.given {
		job.Shards = slurm.DefaultShards(status.TotalSeconds - status.Seconds)
	}
	if err := job.Prepare(); err != nil {
		return err
	}
	if r.cluster.dryRun {
		_, err := io.WriteString(r.stdout, job.Describe())
		return err
	}
	if err := job.CanSubmit(); err != nil {
		return err
	}
	if err := run.Begin(); err != nil {
		return err
	}
	const remedy = "run the same command again to submit what is missing, or without --slurm to finish it here"
	err = job.Submit(ctx, r.cluster.wait, func(array slurm.ID) {
		r.note("submitted %d shards as job array %v; a job that depends on it writes the results", job.Shards, array)
		r.note("progress: squeue -r %s, or this command with --status; the logs are in %s", array.Selector(), job.Logs())
		r.note("after a failure or a time limit: %s", remedy)
	})
	switch {
	case ctx.Err() != nil:
		return fmt.Errorf("%w; jobs that are queued go on, and scancel stops them", study.ErrInterrupted)
	case err != nil || !r.cluster.wait:
		return err
	}
	if status, err = run.Status(); err != nil {
		return err
	}
	if !status.Complete() {
		return fmt.Errorf("the jobs ended with %v done; see the logs in %s, then %s", status, job.Logs(), remedy)
	}
	err = r.compute(ctx, run) // for the summary and the exit status, which sbatch does not report faithfully
	if err != nil && !errors.Is(err, errDisagrees) {
		return fmt.Errorf("all work is saved, and the finishing job's log is in %s, but the results cannot be shown here: %w", job.Logs(), err)
	}
	return err
}
