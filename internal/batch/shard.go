package batch

import (
	"cmp"
	"container/heap"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// MaxShards is the most parts that a run divides into.
const MaxShards = 1_000_000

// Shard is part Index, from 1, of Count. The zero value is the whole run. It is a flag's value.
type Shard struct{ Index, Count int }

// Set reads "I/N".
func (s *Shard) Set(text string) error {
	index, count, _ := strings.Cut(text, "/")
	s.Index, _ = strconv.Atoi(index) // 0, and so refused, on an error
	s.Count, _ = strconv.Atoi(count)
	return s.Validate()
}

// Validate returns an error unless s is one of some parts.
func (s *Shard) Validate() error {
	if s.Index < 1 || s.Index > s.Count || s.Count > MaxShards {
		return fmt.Errorf("it must be I/N with 1 <= I <= N <= %d, such as 3/10", MaxShards)
	}
	return nil
}

func (s *Shard) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// Type names the form, for help.
func (s *Shard) Type() string { return "I/N" }

// task is some consecutive items of one series: the unit of saving.
type task struct{ series, first, items int }

const (
	taskSeconds = 0.005 // makes saving cheap beside computing
	leastTasks  = 64    // of a shard, if it has the items, so that a short run spreads too
)

// tasks yields the shard's tasks. The costliest items come first, and each task
// goes to the shard with the least work so far, which every shard works out alike.
func (s Shard) tasks(series []Series) iter.Seq[task] {
	return func(yield func(task) bool) {
		order, total := make([]int, len(series)), 0.0
		for i := range order {
			order[i], total = i, total+float64(series[i].Items)*series[i].Seconds
		}
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(series[b].Seconds, series[a].Seconds) })
		shards := make(loads, max(s.Count, 1))
		for i := range shards {
			shards[i].shard = i + 1
		}
		longest := min(taskSeconds, total/float64(leastTasks*len(shards)))
		for _, i := range order {
			items, seconds := series[i].Items, series[i].Seconds
			size := max(int(min(longest/seconds, float64(items))), 1)
			for first := 0; first < items; first += size {
				t := task{i, first, min(size, items-first)}
				if shards[0].shard == max(s.Index, 1) && !yield(t) {
					return
				}
				shards[0].seconds += float64(t.items) * seconds
				heap.Fix(shards, 0)
			}
		}
	}
}

// loads is a heap of shards, the idlest first. It never grows or shrinks.
type loads []struct {
	seconds float64
	shard   int
}

func (l loads) Len() int      { return len(l) }
func (l loads) Swap(i, j int) { l[i], l[j] = l[j], l[i] }
func (l loads) Push(any)      {}
func (l loads) Pop() any      { return nil }

func (l loads) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(l[i].seconds, l[j].seconds), l[i].shard-l[j].shard) < 0
}
