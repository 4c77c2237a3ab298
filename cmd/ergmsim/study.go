package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/store"
	"github.com/ergmsim/ergmsim/internal/sweep"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/spf13/cobra"
)

// sweepInMemory computes a sweep that draws no graphs, without a run folder.
func (a *app) sweepInMemory(ctx context.Context, c *config.Config) (batch.Outcome, error) {
	study, err := sweep.New(c, sweep.Tally{}, a.threads)
	if err != nil {
		return batch.Outcome{}, err
	}
	return batch.InMemory(ctx, study, 0, a.threads)
}

// studyRun is one call of sweep or check.
type studyRun struct {
	*app
	dir     string
	shard   batch.Shard
	status  bool
	cluster clusterFlags

	study batch.Study
	claim store.Claim
}

// studyCommand gives a command the flags and the course that sweep and check share.
func (a *app) studyCommand(command *cobra.Command, defaultDir string, build func(*config.Config) (batch.Study, error)) *cobra.Command {
	r := &studyRun{app: a}
	flags := command.Flags()
	flags.StringVarP(&r.dir, "output", "o", defaultDir, "folder of the run")
	flags.Var(&r.shard, "shard", "do only part I of N; the plain command then finishes the run")
	flags.BoolVar(&r.status, "status", false, "print how much is done, and do nothing")
	r.cluster.register(command)
	command.MarkFlagsMutuallyExclusive("shard", "slurm")
	command.RunE = func(command *cobra.Command, args []string) error {
		args, err := r.cluster.takeOptions(command, args)
		if err != nil {
			return err
		}
		if r.dir == "" {
			return errors.New("-o is missing: name a folder for the run, as in -o run")
		}
		var c *config.Config
		if len(args) > 0 {
			c, err = config.Load(args[0])
		} else {
			c, err = embeddedConfig("check.toml")
		}
		if err != nil {
			return err
		}
		if r.study, err = build(c); err != nil {
			return err
		}
		r.claim = store.Claim{Force: a.force, SeedPicked: c.Sampling.Seed == nil, Manifest: store.Manifest{
			Command: command.Name(), Version: version(), Computation: c.Computation(), Config: c.Text, Files: r.study.FileNames(),
		}}
		if c.Sampling.Graphs > 0 {
			r.claim.Seed = cmp.Or(c.Sampling.Seed, new(pickSeed()))
		}
		switch {
		case r.status:
			return r.printStatus()
		case r.cluster.submit:
			return r.submit(command.Context())
		}
		return r.compute(command.Context())
	}
	return command
}

// load returns the run with what the folder has saved. The folder comes from store.Open or store.Inspect.
func (r *studyRun) load(open func(string, store.Claim) (*store.Folder, error)) (*batch.Run, *store.Folder, error) {
	run, err := batch.NewRun(r.study, r.shard)
	if err != nil {
		return nil, nil, err
	}
	folder, err := open(r.dir, r.claim)
	if err != nil {
		return nil, nil, err
	}
	return run, folder, run.Resume(folder)
}

func (r *studyRun) printStatus() error {
	run, _, err := r.load(store.Inspect)
	if err != nil {
		return err
	}
	p := run.Progress()
	return r.print(table.Simple(table.Record(table.Int("done", p.Items), table.Int("total", p.TotalItems), table.Float("share_of_work", p.Share()))))
}

func (r *studyRun) compute(ctx context.Context) error {
	run, folder, err := r.load(store.Open)
	if err != nil {
		return err
	}
	if folder.Seed != nil && r.claim.SeedPicked {
		r.note("seed %d, kept in the folder's manifest", *folder.Seed)
	}
	before := run.Progress()
	switch {
	case before.Complete():
		r.note("resuming: everything is saved already, so nothing is computed again")
	case before.Items > 0:
		r.note("resuming: %v are saved", before)
	}
	move, stop := r.progress("computing")
	err = run.Compute(ctx, r.threads, move)
	if stop(); err != nil {
		return fmt.Errorf("%w; finished work is kept in %s, and the same command goes on from there", err, r.dir)
	}
	if r.shard.Count > 0 {
		r.note("shard %v is done; the command without --shard finishes the run", &r.shard)
		return nil
	}
	_, stop = r.progress("writing")
	outcome, err := run.Finish()
	if err == nil {
		err = folder.Save(r.saver(), outcome.Files...)
	}
	if stop(); err != nil {
		return err
	}
	return r.report(outcome)
}

// report prints the main table in CSV and JSON, and else a summary: the table may have millions of rows.
func (r *studyRun) report(outcome batch.Outcome) (err error) {
	if r.format == table.Text {
		_, err = io.WriteString(r.stdout, outcome.Summary)
		if outcome.Summary == "" {
			err = r.listFiles(inFolder(r.dir, outcome.Files))
		} else {
			r.note("the rows and plots are in %s", r.dir)
		}
	} else {
		_, _ = io.WriteString(r.stderr, outcome.Summary)
		err = r.print(table.Rows(outcome.Table))
	}
	if err == nil && outcome.Disagrees {
		return errDisagrees
	}
	return err
}
