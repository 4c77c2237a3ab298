package graph_test

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ergmsim/ergmsim/graph"
)

func TestSpansCoverEverythingOnce(t *testing.T) {
	for _, threads := range []graph.Threads{0, 1, 5} {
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
	graph.Threads(3).Each(100, func(_, task int) {
		if task == 7 {
			panic("task 7")
		}
	})
}

func TestRankByDegree(t *testing.T) {
	if got := graph.RankByDegree([]uint32{1, 0, 3, 1, 2, 1}, nil); !slices.Equal(got, []graph.Node{2, 5, 0, 3, 1, 4}) {
		t.Errorf("got %v", got)
	}
}

func TestTryReturnsTheFirstTasksError(t *testing.T) {
	var ran atomic.Int64
	err := graph.Threads(3).Try(100, func(task int) error {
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
	if err := graph.CheckMemory("a small job", 1e6); err != nil {
		t.Error(err)
	}
	if err := graph.CheckMemory("a huge job", graph.Bytes(0, 1e15)); err == nil || !strings.Contains(err.Error(), "a huge job needs about 16 PB") {
		t.Errorf("error %v", err)
	}
}

func Example() {
	g, dropped := graph.FromEdges(4, 0, []graph.Edge{{U: 0, V: 1}, {U: 1, V: 0}, {U: 2, V: 1}, {U: 3, V: 3}})
	fmt.Printf("%d edges, dropped %+v\n", g.Edges(), dropped)
	fmt.Println(g.Degrees(nil), g.Adjacency().Neighbours(1))
	// Output:
	// 2 edges, dropped {Loops:1 Repeats:1}
	// [1 2 1 0] [0 2]
}
