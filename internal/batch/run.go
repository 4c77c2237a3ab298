package batch

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc64"
	"math"
	"sync"
	"sync/atomic"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/internal/store"
)

// Run is one process's share of a study.
type Run struct {
	study  Study
	series []Series
	shapes []*shape
	shard  Shard
	writer func() store.Writer
	saved  []inventory
	values []Values // nil unless the run holds its results
}

// NewRun returns a run with nothing saved. It takes no memory to speak of.
func NewRun(study Study, shard Shard) *Run {
	r := &Run{study: study, series: study.Series(), shard: shard}
	r.saved, r.shapes = make([]inventory, len(r.series)), make([]*shape, len(r.series))
	type list struct {
		first  *Field
		length int
	}
	shapes := map[list]*shape{{}: newShape(nil)}
	for i, s := range r.series {
		var key list
		if len(s.Fields) > 0 {
			key = list{&s.Fields[0], len(s.Fields)}
		}
		if shapes[key] == nil {
			shapes[key] = newShape(s.Fields)
		}
		r.shapes[i] = shapes[key]
	}
	r.writer = sync.OnceValue(func() store.Writer {
		if shard.Count <= 1 {
			return store.Writer{Index: 1, Count: 1}
		}
		return store.Writer{Index: shard.Index, Count: shard.Count, Plan: r.plan()}
	})
	return r
}

// plan is a hash of all that decides which shard computes what.
func (r *Run) plan() uint64 {
	hash, seen := crc64.New(crc64.MakeTable(crc64.ECMA)), map[*shape]int{}
	var data []byte
	for i, s := range r.series {
		if _, ok := seen[r.shapes[i]]; !ok {
			seen[r.shapes[i]] = len(seen)
			_, _ = fmt.Fprint(hash, s.Fields)
		}
		_, _ = fmt.Fprintln(hash, s.Name, s.Items, s.Seconds, seen[r.shapes[i]])
		for _, axis := range s.Axes {
			data = binary.LittleEndian.AppendUint64(data[:0], uint64(len(axis)))
			for _, value := range axis {
				data = binary.LittleEndian.AppendUint64(data, math.Float64bits(value))
			}
			_, _ = hash.Write(data)
		}
	}
	return hash.Sum64()
}

// Hold makes room for all results, which Finish needs. It comes before Load.
func (r *Run) Hold() error {
	if err := budget.CheckMemory("this run", r.heldBytes()); err != nil {
		return err
	}
	r.values = make([]Values, len(r.series))
	for i, s := range r.series {
		r.values[i] = Values{r.shapes[i], make([]float64, s.Items*r.shapes[i].width())}
	}
	return nil
}

// heldBytes is the memory of all results, with their tasks and what Finish makes of them.
func (r *Run) heldBytes() (bytes float64) {
	for i, s := range r.series {
		bytes += float64(s.Items) * float64(8*r.shapes[i].width()+25)
	}
	return bytes
}

// done tells whether all fields of the task's items are saved.
func (r *Run) done(t task) bool {
	fields := len(r.series[t.series].Fields)
	return r.saved[t.series].hasAll(t.first*fields, t.items*fields)
}

// Progress is how much of the work is done. An item is done when it has all its fields.
type Progress struct {
	Items, TotalItems     int64
	Seconds, TotalSeconds float64 // on one core, as estimated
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

func (r *Run) countDone(t task) (count int) {
	if r.done(t) {
		return t.items
	}
	for item := t.first; r.saved[t.series] != nil && item < t.first+t.items; item++ {
		if r.done(task{t.series, item, 1}) {
			count++
		}
	}
	return count
}

// Progress returns how much of this run's share Load has found.
func (r *Run) Progress() (p Progress) {
	for t := range r.shard.tasks(r.series) {
		done, seconds := r.countDone(t), r.series[t.series].Seconds
		p.Items, p.Seconds = p.Items+int64(done), p.Seconds+float64(done)*seconds
		p.TotalItems, p.TotalSeconds = p.TotalItems+int64(t.items), p.TotalSeconds+float64(t.items)*seconds
	}
	return p
}

// Work is what a run has yet to compute.
type Work struct {
	run                  *Run
	tasks                []task
	cost                 int64
	heldBytes, itemBytes float64
}

// Missing returns the work that is left, or an error if that does not fit in memory.
func (r *Run) Missing() (*Work, error) {
	w, largest := &Work{run: r}, ""
	if r.values != nil {
		w.heldBytes = r.heldBytes()
	}
	for t := range r.shard.tasks(r.series) {
		if r.done(t) {
			continue
		}
		w.tasks, w.cost = append(w.tasks, t), w.cost+r.cost(t)
		if s := &r.series[t.series]; s.Bytes > w.itemBytes {
			w.itemBytes, largest = s.Bytes, s.Name
		}
	}
	return w, budget.CheckMemory(fmt.Sprintf("a graph of %q", largest), w.heldBytes+w.itemBytes)
}

func (r *Run) cost(t task) int64 { return int64(1e6*float64(t.items)*r.series[t.series].Seconds) + 1 }

// ErrInterrupted is the error of a run whose context ended.
var ErrInterrupted = errors.New("interrupted")

var errFinished = errors.New("finished")

// Compute does the work, and saves it in the folder unless that is nil. Its threads
// tell progress how much is done, in units of no fixed size. If the context ends it
// returns at once, and threads still inside a task end after it.
func (w *Work) Compute(ctx context.Context, seed uint64, folder *store.Folder, threads budget.Threads, progress func(done, total int64)) (err error) {
	if len(w.tasks) == 0 {
		return nil
	}
	r, finish := w.run, func(bool) error { return nil }
	var log *store.Log
	if folder != nil {
		if log, err = folder.NewLog(r.writer()); err != nil {
			return err
		}
		finish = log.Close
	}
	progress(0, w.cost)
	work, fail := context.WithCancelCause(ctx)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				fail(fmt.Errorf("internal error: %v", cause))
			}
		}()
		workers, inner := threads.Share(len(w.tasks), w.heldBytes, w.itemBytes)
		pool := make([]*thread, workers)
		var done atomic.Int64
		workers.Each(len(w.tasks), func(worker, i int) {
			if work.Err() != nil {
				return
			}
			if pool[worker] == nil { // made by its own thread, so that no two share a cache line
				pool[worker] = &thread{run: r, log: log, worker: r.study.NewWorker(seed), item: Item{Threads: inner}, layouts: map[layoutKey]*store.Layout{}}
			}
			if err := pool[worker].compute(w.tasks[i]); err != nil {
				fail(err)
				return
			}
			progress(done.Add(r.cost(w.tasks[i])), w.cost)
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

// Finish returns the outcome of a whole run that holds its results, after Compute.
func (r *Run) Finish(seed uint64) (Outcome, error) { return r.study.Finish(seed, r.values) }

// InMemory runs a whole study without saving it.
func InMemory(ctx context.Context, study Study, seed uint64, threads budget.Threads) (Outcome, error) {
	r := NewRun(study, Shard{})
	if err := r.Hold(); err != nil {
		return Outcome{}, err
	}
	work, err := r.Missing()
	if err == nil {
		err = work.Compute(ctx, seed, nil, threads, func(int64, int64) {})
	}
	if err != nil {
		return Outcome{}, err
	}
	return r.Finish(seed)
}
