package main

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"

	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/study"
	"github.com/spf13/cobra"
)

// studyRun is one call of sweep or check.
type studyRun struct {
	*app
	kind    study.Kind
	dir     string
	shard   study.Shard
	status  bool
	cluster clusterFlags

	configPath string // "" for the built-in one
	config     *study.Config
	bar        func() (move func(done, total int64), stop func()) // shows the bar when first called
}

// studyCommand gives a command the flags and the course that sweep and check share.
func (a *app) studyCommand(command *cobra.Command, defaultDir string, kind study.Kind) *cobra.Command {
	r := &studyRun{app: a, kind: kind}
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
		run, err := r.prepare(args)
		switch {
		case err != nil:
			return err
		case r.status:
			return r.printStatus(run)
		case r.cluster.submit:
			return r.submit(command.Context(), run)
		}
		return r.compute(command.Context(), run)
	}
	return command
}

func (r *studyRun) prepare(paths []string) (_ *study.Run, err error) {
	switch {
	case r.dir == "":
		err = errors.New("-o is missing: name a folder for the run, as in -o run")
	case len(paths) > 0:
		r.configPath, r.inputs = paths[0], append(r.inputs, paths[0])
		r.config, err = r.loadConfig()
	default:
		r.config, err = embeddedConfig("check.toml")
	}
	if err != nil {
		return nil, err
	}
	r.bar = sync.OnceValues(func() (func(done, total int64), func()) { return r.progress("computing") })
	return study.Prepare(r.kind, r.config, study.Options{
		Dir: r.dir, Shard: r.shard, Force: r.force, Threads: r.threads, Inputs: r.inputs, Version: version(),
		Note:     func(line string) { r.note("%s", line) },
		Progress: func(done, total int64) { move, _ := r.bar(); move(done, total) },
	})
}

// loadConfig reads a job's copy under the name of its original, so that relative paths mean the same.
func (r *studyRun) loadConfig() (*study.Config, error) {
	if r.cluster.origin == "" {
		return study.Load(r.configPath)
	}
	text, err := os.ReadFile(r.configPath)
	if err != nil {
		return nil, err
	}
	return study.Parse(r.cluster.origin, string(text))
}

func (r *studyRun) printStatus(run *study.Run) error {
	s, err := run.Status()
	if err != nil {
		return err
	}
	return r.print(table.Simple(table.Record(table.Int("done", s.Items), table.Int("total", s.TotalItems), table.Float("share_of_work", s.Share()))))
}

func (r *studyRun) compute(ctx context.Context, run *study.Run) error {
	err := run.Compute(ctx)
	_, stop := r.bar()
	if stop(); err != nil {
		return err
	}
	if r.shard.Count > 0 {
		r.note("shard %v is done; the command without --shard finishes the run", &r.shard)
		return nil
	}
	_, stop = r.progress("writing")
	result, err := run.Finish()
	if stop(); err != nil {
		return err
	}
	return r.report(result)
}

// report prints the main table in CSV and JSON, and else a summary: the table may have millions of rows.
func (r *studyRun) report(result *study.Result) (err error) {
	if r.format == table.Text {
		_, err = io.WriteString(r.stdout, result.Summary)
		if result.Summary == "" {
			err = r.listFiles(inFolder(r.dir, result.Files()))
		} else {
			r.note("the rows and plots are in %s", r.dir)
		}
	} else {
		_, _ = io.WriteString(r.stderr, result.Summary)
		err = r.print(table.Rows(result.Main.Table))
	}
	if err == nil && result.Disagrees {
		return errDisagrees
	}
	return err
}
