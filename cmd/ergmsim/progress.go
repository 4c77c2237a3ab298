package main

import (
	"os"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress shows that work goes on: as a bar once move has given a total, and
// until then as a spinner. It shows on a terminal only, after half a second, and
// stop takes it away. Any thread may call move.
func (a *app) progress(title string) (move func(done, total int64), stop func()) {
	file, ok := a.stderr.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return func(int64, int64) {}, func() {}
	}
	const steps = 1000
	var reached atomic.Int64
	reached.Store(-1)
	quit, gone := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(gone)
		var bar *progressbar.ProgressBar
		for pause := 500 * time.Millisecond; ; pause = 100 * time.Millisecond {
			select {
			case <-time.After(pause):
			case <-quit:
				if bar != nil {
					_ = bar.Clear()
				}
				return
			}
			step, total := reached.Load(), int64(steps)
			if step < 0 {
				total = -1
			}
			if bar == nil || bar.GetMax64() != steps && total == steps {
				bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(file), progressbar.OptionSetDescription(title),
					progressbar.OptionSetSpinnerChangeInterval(0))
			}
			_ = bar.Set64(max(step, 0)) // it fails only past the total
		}
	}()
	return func(done, total int64) {
			reached.Store(min(int64(steps*float64(done)/float64(max(total, 1))), steps-1))
		},
		func() { close(quit); <-gone }
}
