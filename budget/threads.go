// Package budget says how many threads and how much memory a computation may use.
package budget

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
)

// Threads is how many goroutines a computation may use; 0 means one for each
// CPU that the process may use. It never changes a result.
type Threads int

// Count returns the number of goroutines that t stands for.
func (t Threads) Count() int {
	if t <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return int(t)
}

// Each calls do for every task from 0 to tasks−1 and waits for all. Tasks start
// in order. No two calls with one worker number, which is below Count, overlap.
// A panic in do comes out of Each.
func (t Threads) Each(tasks int, do func(worker, task int)) {
	workers := min(t.Count(), tasks)
	if workers <= 1 {
		for task := range tasks {
			do(0, task)
		}
		return
	}
	var (
		next    atomic.Int64
		group   sync.WaitGroup
		rethrow atomic.Pointer[func()]
	)
	for worker := range workers {
		group.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					rethrow.Store(new(func() { panic(cause) }))
					next.Store(int64(tasks))
				}
			}()
			for task := next.Add(1) - 1; task < int64(tasks); task = next.Add(1) - 1 {
				do(worker, int(task))
			}
		})
	}
	group.Wait()
	if throw := rethrow.Load(); throw != nil {
		(*throw)()
	}
}

// Try is Each for tasks that can fail. All of them run, and the error is that of
// the lowest task that failed, at any thread count.
func (t Threads) Try(tasks int, do func(task int) error) error {
	failures := make([]error, tasks)
	t.Each(tasks, func(_, task int) { failures[task] = do(task) })
	return cmp.Or(failures...)
}

// Spans is Each over the spans [from, to) that cut [0, total) into pieces of the given size.
func (t Threads) Spans(total, size int, do func(worker, from, to int)) {
	t.Each((total+size-1)/size, func(worker, task int) {
		do(worker, task*size, min((task+1)*size, total))
	})
}
