// Command ergmsim simulates the fermionic exponential random graph model, and
// measures, scores and fits real networks. Run "ergmsim help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/output"
)

// The exit statuses.
const (
	statusOK = iota
	statusDisagrees
	statusError
)

// errDisagrees ends a check that has printed its own account.
var errDisagrees = errors.New("the check disagrees with exact theory")

func main() {
	debug.SetMemoryLimit(int64(0.9 * budget.MemoryLimit())) // near a cap, collect garbage rather than grow
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

// run executes a command line and returns its exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	result := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				result <- fmt.Errorf("internal error, please report it with this command line: %v", cause)
			}
		}()
		root := a.root()
		root.SetArgs(args)
		result <- root.ExecuteContext(ctx)
	}()
	var err error
	select {
	case err = <-result:
	case <-ctx.Done():
		select { // a sweep needs a moment to close its log; nothing else has work to keep
		case err = <-result:
		case <-time.After(500 * time.Millisecond):
			output.Abandon()
			err = batch.ErrInterrupted
		}
	}
	switch {
	case err == nil:
		return statusOK
	case errors.Is(err, errDisagrees):
		return statusDisagrees
	}
	a.note("ergmsim: %v", err)
	return statusError
}
