package budget_test

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ergmsim/ergmsim/budget"
)

func TestSpansCoverEverythingOnce(t *testing.T) {
	for _, threads := range []budget.Threads{0, 1, 5} {
		visits, busy := make([]int, 1003), make([]atomic.Bool, threads.Count())
		threads.Spans(len(visits), 10, func(worker, from, to int) {
			if busy[worker].Swap(true) {
				t.Errorf("worker %d runs twice at once", worker)
			}
			for i := from; i < to; i++ {
				visits[i]++
			}
			busy[worker].Store(false)
		})
		if slices.Min(visits) != 1 || slices.Max(visits) != 1 {
			t.Errorf("%d threads: visits from %d to %d", threads, slices.Min(visits), slices.Max(visits))
		}
	}
}

func TestPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "task 7" {
			t.Errorf("recovered %v", cause)
		}
	}()
	budget.Threads(3).Each(100, func(_, task int) {
		if task == 7 {
			panic("task 7")
		}
	})
}

func TestTryReturnsTheFirstTasksError(t *testing.T) {
	var ran atomic.Int64
	err := budget.Threads(3).Try(100, func(task int) error {
		if ran.Add(1); task%10 == 7 {
			return fmt.Errorf("task %d", task)
		}
		return nil
	})
	if err == nil || err.Error() != "task 7" || ran.Load() != 100 {
		t.Errorf("%d tasks ran, with the error %v", ran.Load(), err)
	}
}

func TestCheckMemory(t *testing.T) {
	if err := budget.CheckMemory("a small job", 1e6); err != nil {
		t.Error(err)
	}
	if err := budget.CheckMemory("a huge job", 16e15); err == nil || !strings.Contains(err.Error(), "a huge job needs about 16 PB") {
		t.Errorf("error %v", err)
	}
}

func TestShareFitsInMemory(t *testing.T) {
	if workers, inner := budget.Threads(8).Share(100, 0, budget.MemoryLimit()/2.5); workers != 2 || inner != 4 {
		t.Errorf("%d workers of %d threads", workers, inner)
	}
}

func ExampleThreads_Share() {
	fmt.Println(budget.Threads(8).Share(2, 0, 1e6))
	// Output: 2 4
}
