package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/check"
	"github.com/ergmsim/ergmsim/internal/format1"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/store"
	"github.com/ergmsim/ergmsim/internal/sweep"
	"github.com/ergmsim/ergmsim/sample"
)

// ErrInterrupted is the error of a run whose context ended.
var ErrInterrupted = batch.ErrInterrupted

// Status counts the points and graphs that are done (Items) and wanted (TotalItems),
// with estimates of their time on one core. It has the methods Complete and Share.
type Status = batch.Progress

// Run is a sweep or a check, for callers that take it step by step.
type Run struct {
	config  *Config
	options Options
	study   batch.Study
	seed    *uint64       // nil if no graph is drawn
	folder  *store.Folder // nil in memory
	old     *format1.Run  // nil unless the folder began in that format
	whole   *batch.Run    // nil until all is computed
}

// Prepare checks the config, and that the folder holds no other run. It writes nothing.
func Prepare(kind Kind, c *Config, o Options) (r *Run, err error) {
	r = &Run{config: c, options: o}
	if c.Sampling.Graphs > 0 {
		r.seed = cmp.Or(c.Sampling.Seed, new(sample.Derive(rand.Uint64())))
	}
	if o.Shard != (Shard{}) {
		if o.Dir == "" {
			return nil, errors.New("a shard needs a folder to save its work in")
		}
		if err := o.Shard.Validate(); err != nil {
			return nil, fmt.Errorf("shard %v: %w", &o.Shard, err)
		}
	}
	claim := store.Claim{
		Command: string(kind), Version: o.Version, Config: c.Text, Seed: r.seed, SeedPicked: c.Sampling.Seed == nil,
		Saver: output.Saver{Dir: o.Dir, Force: o.Force, Inputs: slices.Concat(o.Inputs, c.Files()), Threads: o.Threads}, Note: o.Note,
	}
	planning := sweep.Options{Threads: o.Threads}
	if o.Dir != "" {
		if r.folder, err = store.Inspect(claim); err != nil {
			return nil, err
		}
		if r.folder.Format1 != nil {
			if r.old, err = format1.Open(r.folder); err != nil {
				return nil, err
			}
			planning.Format1 = r.old.Places()
		}
	}
	switch kind {
	case KindSweep:
		r.study, err = sweep.New(c, planning)
	case KindCheck:
		r.study, err = check.New(c, planning)
	default:
		err = fmt.Errorf("unknown kind of run %q; it must be %s or %s", kind, KindSweep, KindCheck)
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Run) note(format string, args ...any) {
	if r.options.Note != nil {
		r.options.Note(fmt.Sprintf(format, args...))
	}
}

// replay passes on all saved work.
func (r *Run) replay(reader store.Writer, use func(store.Record)) error {
	if r.folder == nil {
		return nil
	}
	if r.old != nil {
		if err := r.old.Replay(use); err != nil {
			return err
		}
	}
	return r.folder.Replay(reader, use)
}

// Status reads how much of the run, or of its shard, is saved. It needs none of the memory that the run does.
func (r *Run) Status() (Status, error) {
	run := batch.NewRun(r.study, r.options.Shard)
	if _, err := run.Load(r.replay); err != nil {
		return Status{}, err
	}
	return run.Progress(), nil
}

// Begin takes the folder and settles the seed, for other processes to compute in.
// It refuses if the results would replace files that were edited. Compute calls it.
func (r *Run) Begin() error {
	if r.folder != nil {
		if err := r.folder.Begin(r.study.FileNames()); err != nil {
			return err
		}
		if r.seed != nil {
			r.seed = r.folder.Seed
		}
	}
	return nil
}

// Compute does what is missing of the run, or of its shard.
func (r *Run) Compute(ctx context.Context) error {
	o := r.options
	run := batch.NewRun(r.study, o.Shard)
	if o.Shard.Count == 0 {
		if err := run.Hold(); err != nil {
			return err
		}
	}
	notes, err := run.Load(r.replay)
	if err != nil {
		return err
	}
	work, err := run.Missing()
	if err != nil {
		return err
	}
	if err := r.Begin(); err != nil {
		return err
	}
	r.announce(run.Progress(), notes)
	if o.Progress == nil {
		o.Progress = func(int64, int64) {}
	}
	if err := work.Compute(ctx, r.seedOrZero(), r.folder, o.Threads, o.Progress); err != nil {
		if r.folder != nil {
			err = fmt.Errorf("%w; finished work is kept in %s, and the same command goes on from there", err, o.Dir)
		}
		return err
	}
	if o.Shard.Count == 0 {
		r.whole = run
	}
	return nil
}

func (r *Run) announce(before Status, notes []string) {
	switch {
	case r.seed == nil || r.config.Sampling.Seed != nil:
	case r.folder == nil:
		r.note("seed %d", *r.seed)
	default:
		r.note("seed %d, kept in the folder's manifest", *r.seed)
	}
	for _, line := range notes {
		r.note("note: %s", line)
	}
	switch {
	case before.Complete():
		r.note("resuming: everything is saved already, so nothing is computed again")
	case before.Items > 0:
		r.note("resuming: %v are saved", before)
	}
}

func (r *Run) seedOrZero() uint64 { return *cmp.Or(r.seed, new(uint64)) }

// Finish returns the results after Compute, and writes them to the folder if there is one.
func (r *Run) Finish() (*Result, error) {
	if r.whole == nil {
		return nil, errors.New("there are no results until Compute has done the whole run, without a shard")
	}
	outcome, err := r.whole.Finish(r.seedOrZero())
	if err != nil {
		return nil, err
	}
	for _, line := range outcome.Notes {
		r.note("note: %s", line)
	}
	result := newResult(outcome, r.seedOrZero(), r.config.Formats, r.options.Threads)
	if r.folder != nil {
		if err := r.folder.Save(result.Files()...); err != nil {
			return nil, err
		}
	}
	return result, nil
}
