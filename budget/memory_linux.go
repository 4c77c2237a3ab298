package budget

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// addressSpaceLeft returns what "ulimit -v" and "ulimit -d" leave, after the
// space that the Go runtime has reserved.
func addressSpaceLeft() float64 {
	var space, data syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &space) != nil || syscall.Getrlimit(syscall.RLIMIT_DATA, &data) != nil {
		return math.Inf(1)
	}
	var reservedPages float64
	if status, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(status), &reservedPages) // 0 if unreadable
	}
	const unusable = 128 << 20 // the heap reserves space in arenas of 64 MiB, and a new thread may take 72
	return max(min(float64(space.Cur)-unusable-reservedPages*float64(os.Getpagesize()), float64(data.Cur)), 0)
}
