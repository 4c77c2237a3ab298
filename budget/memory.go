package budget

import (
	"fmt"
	"math"
	"runtime/debug"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
	"github.com/pbnjay/memory"
)

// MemoryLimit returns the bytes that this process may use: the least of the
// machine's memory, the limits of its control group and of ulimit, and GOMEMLIMIT.
func MemoryLimit() float64 { return memoryLimit() }

var memoryLimit = sync.OnceValue(func() float64 {
	limit := min(float64(debug.SetMemoryLimit(-1)), addressSpaceLeft())
	if total := memory.TotalMemory(); total > 0 {
		limit = min(limit, float64(total))
	}
	if group, err := memlimit.FromCgroup(); err == nil {
		limit = min(limit, float64(group))
	}
	return limit
})

// CheckMemory returns an error with the estimate if a job, such as "a graph of
// 1e9 nodes", needs more bytes than MemoryLimit.
func CheckMemory(job string, bytes float64) error {
	const alwaysFits = 16 << 20 // spares small jobs the system calls
	if bytes <= alwaysFits || bytes <= MemoryLimit() {
		return nil
	}
	size := func(b float64) string { return humanize.Bytes(uint64(min(b, math.MaxInt64))) }
	return fmt.Errorf("%s needs about %s of memory, and this process may use %s", job, size(bytes), size(MemoryLimit()))
}

// Share runs as many tasks at once as there are threads and as fit in memory, if
// each takes taskBytes beside the heldBytes that all share. It returns that
// number, and the threads that are left for the inside of each task.
func (t Threads) Share(tasks int, heldBytes, taskBytes float64) (workers, inner Threads) {
	count := max(min(t.Count(), tasks), 1)
	for count > 1 && CheckMemory("", heldBytes+float64(count)*taskBytes) != nil {
		count--
	}
	return Threads(count), Threads(t.Count() / count)
}
