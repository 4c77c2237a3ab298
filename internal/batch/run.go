package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/internal/store"
)

// Run is one process's share of a study.
type Run struct {
	study  Study
	series []Series
	shard  Shard
	values [][]float64 // nil in a shard, which only saves
	done   [][]bool
	folder *store.Folder // nil if nothing is saved
	seed   uint64
}

// NewRun checks that the study fits in memory, and writes nothing.
func NewRun(study Study, shard Shard) (*Run, error) {
	r := &Run{study: study, series: study.Series(), shard: shard}
	if err := budget.CheckMemory("this run", r.heldBytes()+r.itemBytes()); err != nil {
		return nil, err
	}
	for _, s := range r.series {
		r.done = append(r.done, make([]bool, s.Items))
		if shard.Count == 0 {
			r.values = append(r.values, make([]float64, s.Items*s.Width))
		}
	}
	return r, nil
}

// heldBytes is the memory of all results, which the finishing run needs.
func (r *Run) heldBytes() (bytes float64) {
	for _, s := range r.series {
		bytes += float64(s.Items) * float64(8*s.Width+25)
	}
	return bytes
}

func (r *Run) itemBytes() (bytes float64) {
	for _, s := range r.series {
		bytes = max(bytes, s.Bytes)
	}
	return bytes
}

// Resume takes the folder's seed and saved work, and saves further work there.
func (r *Run) Resume(folder *store.Folder) error {
	if r.folder = folder; folder.Seed != nil {
		r.seed = *folder.Seed
	}
	return folder.Replay(r.shard.overlaps, func(record store.Record) {
		if record.Series >= len(r.series) {
			return
		}
		s := r.series[record.Series]
		end := record.First + len(record.Values)/s.Width
		if len(record.Values)%s.Width != 0 || end > s.Items {
			return
		}
		for item := record.First; item < end; item++ {
			r.done[record.Series][item] = true
		}
		if r.values != nil {
			copy(r.values[record.Series][record.First*s.Width:], record.Values)
		}
	})
}

// Progress is how much of the work is done.
type Progress struct {
	Items, TotalItems     int64
	Seconds, TotalSeconds float64 // as estimated
}

// Complete tells whether nothing is missing.
func (p Progress) Complete() bool { return p.Items == p.TotalItems }

// Share returns the part of the estimated time that is done.
func (p Progress) Share() float64 {
	if p.Complete() {
		return 1
	}
	return p.Seconds / p.TotalSeconds
}

func (p Progress) String() string {
	return fmt.Sprintf("%d of %d points and graphs (%d%% of the work)", p.Items, p.TotalItems, int(100*p.Share()))
}

// Progress returns how much of this run's share is done.
func (r *Run) Progress() (p Progress) {
	for t := range r.shard.tasks(r.series) {
		for _, done := range r.done[t.series][t.first:][:t.items] {
			p.TotalItems++
			p.TotalSeconds += r.series[t.series].Seconds
			if done {
				p.Items++
				p.Seconds += r.series[t.series].Seconds
			}
		}
	}
	return p
}

// ErrInterrupted is the error of a run whose context ended.
var ErrInterrupted = errors.New("interrupted")

// Compute does the missing work. Its threads tell progress how much of that
// is done, in units of no fixed size. If the context ends it returns at
// once, and threads still inside an item end after it.
func (r *Run) Compute(ctx context.Context, threads budget.Threads, progress func(done, total int64)) error {
	var missing []task
	var total int64
	cost := func(t task) int64 { return int64(1e6*float64(t.items)*r.series[t.series].Seconds) + 1 }
	for t := range r.shard.tasks(r.series) {
		if slices.Contains(r.done[t.series][t.first:][:t.items], false) {
			missing, total = append(missing, t), total+cost(t)
		}
	}
	if len(missing) == 0 {
		return nil
	}
	save, finish := func(store.Record) error { return nil }, func(bool) error { return nil }
	if r.folder != nil {
		log, err := r.folder.NewLog(r.shard.writer())
		if err != nil {
			return err
		}
		save, finish = log.Append, log.Close
	}
	work, fail := context.WithCancelCause(ctx)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				fail(fmt.Errorf("internal error: %v", cause))
			}
		}()
		var done atomic.Int64
		r.spread(missing, threads, func(t *thread, job task) {
			if err := t.compute(work, r, job, save); err != nil {
				fail(err)
				return
			}
			progress(done.Add(cost(job)), total)
		})
		fail(errFinished)
	}()
	<-work.Done()
	switch err := context.Cause(work); {
	case errors.Is(err, errFinished):
		return finish(r.values == nil) // a whole run's results go to the disk next
	case ctx.Err() != nil:
		return cmp.Or(finish(true), ErrInterrupted)
	default:
		return cmp.Or(err, finish(true))
	}
}

var errFinished = errors.New("finished")

// spread runs as many tasks at once as there are threads and as fit in memory.
// Spare threads work inside the items.
func (r *Run) spread(tasks []task, threads budget.Threads, do func(*thread, task)) {
	workers, inner := threads.Share(len(tasks), r.heldBytes(), r.itemBytes())
	pool := make([]thread, workers)
	for i := range pool {
		pool[i] = thread{worker: r.study.NewWorker(r.seed), inner: inner}
	}
	workers.Each(len(tasks), func(worker, i int) { do(&pool[worker], tasks[i]) })
}

type thread struct {
	worker Worker
	inner  budget.Threads
	buffer []float64
}

func (t *thread) compute(ctx context.Context, r *Run, job task, save func(store.Record) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	width := r.series[job.series].Width
	var values []float64
	if r.values != nil {
		values = r.values[job.series][job.first*width:][:job.items*width]
	} else {
		t.buffer = graph.Resize(t.buffer, job.items*width)
		values = t.buffer
	}
	clear(values)
	for i := range job.items {
		if err := t.worker(job.series, job.first+i, values[i*width:][:width], t.inner); err != nil {
			return err
		}
	}
	return save(store.Record{Series: job.series, First: job.first, Values: values})
}

// Finish returns the outcome of a whole run, after Compute.
func (r *Run) Finish() (Outcome, error) { return r.study.Finish(r.seed, r.values) }

// InMemory runs a whole study without saving it.
func InMemory(ctx context.Context, study Study, seed uint64, threads budget.Threads) (Outcome, error) {
	r, err := NewRun(study, Shard{})
	if err != nil {
		return Outcome{}, err
	}
	r.seed = seed
	if err := r.Compute(ctx, threads, func(int64, int64) {}); err != nil {
		return Outcome{}, err
	}
	return r.Finish()
}
