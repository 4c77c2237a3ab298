// Package study runs sweeps and checks: a config goes in, and tables and figures
// come out. With a folder, work is saved as it comes, so that a run can be
// stopped, split into shards, and grown. docs/configs.md describes the config.
package study

import (
	"context"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/config"
)

// Config is a grid of points, the graphs to draw at each, and the plots.
type Config = config.Config

// Load reads a config from a TOML file.
func Load(path string) (*Config, error) { return config.Load(path) }

// Parse reads a config from TOML text. The name is for messages.
func Parse(name, text string) (*Config, error) { return config.Parse(name, text) }

// Kind is what a run does with its config.
type Kind string

// The kinds, named as their commands are.
const (
	KindSweep Kind = "sweep" // theory, and graphs if the config asks
	KindCheck Kind = "check" // a sweep with verdicts
)

// Shard is part Index, from 1, of Count parts of like cost. The zero value is the whole run.
type Shard = batch.Shard

// Options says where and how to run. The zero value runs in memory, on all CPUs.
type Options struct {
	// Dir is the run's folder, for saved work and for the tables and figures as files.
	Dir string
	// Shard computes only a part of the run, which needs Dir. A run without it then finishes.
	Shard Shard
	// Force replaces outputs that were edited, and a run of another seed or kind.
	Force   bool
	Threads budget.Threads
	// Inputs are files that no output may replace.
	Inputs []string
	// Version names the calling program in the folder's manifest.
	Version string
	// Progress, if not nil, is told of the work done, in units of no fixed size. Any thread may call it.
	Progress func(done, total int64)
	// Note, if not nil, gets remarks for the user, such as the seed that was picked.
	Note func(line string)
}

// Sweep computes what is missing of a sweep, and returns its results. A shard has none, and gives nil.
func Sweep(ctx context.Context, c *Config, o Options) (*Result, error) {
	return whole(ctx, KindSweep, c, o)
}

// Check is Sweep for a check. A theory that fails it is no error: see Result.Disagrees.
func Check(ctx context.Context, c *Config, o Options) (*Result, error) {
	return whole(ctx, KindCheck, c, o)
}

func whole(ctx context.Context, kind Kind, c *Config, o Options) (*Result, error) {
	r, err := Prepare(kind, c, o)
	if err != nil {
		return nil, err
	}
	if err := r.Compute(ctx); err != nil || o.Shard != (Shard{}) {
		return nil, err
	}
	return r.Finish()
}
