package main

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/suggest"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/sample"
	"github.com/spf13/cobra"
)

// release is set by the linker in release archives.
var release string

// version names the release, or else the commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(release, info.Main.Version)
	}
	return release
}

const maxThreads = 4096

// app holds the streams, and the flags that every command takes.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	format         table.Format
	threads        budget.Threads
	force          bool
	inputs         []string // the files that have been read, which no output may replace
}

func (a *app) root() *cobra.Command {
	a.format = table.Text
	threads := count{value: int64(runtime.GOMAXPROCS(0)), least: 1, most: maxThreads}
	root := &cobra.Command{
		Use:   "ergmsim",
		Short: "Simulate the fermionic exponential random graph model, and compare real networks with it",
		Example: `  ergmsim figures -o figures
  ergmsim eval --mu 10 --temp 0.1`,
		Version: version(), SilenceErrors: true, SilenceUsage: true,
		Args: cobra.ArbitraryArgs,
		RunE: func(root *cobra.Command, args []string) error {
			if len(args) == 0 {
				return root.Help()
			}
			var known []string
			for _, command := range root.Commands() {
				known = append(known, command.Name())
			}
			return fmt.Errorf("unknown command %q; %s", args[0], suggest.Near(args[0], known))
		},
		PersistentPreRun: func(*cobra.Command, []string) { a.threads = budget.Threads(threads.value) },
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(explainFlag)
	flags := root.PersistentFlags()
	flags.Var(&a.format, "format", "how to print results")
	flags.Var(&threads, "threads", "threads to use; it never changes a result")
	flags.BoolVar(&a.force, "force", false, "replace files that exist with other content")
	_ = root.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(strings.Split(a.format.Type(), "|"), cobra.ShellCompDirectiveNoFileComp))
	root.AddCommand(a.figures(), a.eval(), a.sweep(), a.sample(), a.measure(), a.check(), a.score(), a.fit())
	return root
}

// note prints a line for the user, apart from the results.
func (a *app) note(format string, args ...any) { _, _ = fmt.Fprintf(a.stderr, format+"\n", args...) }

func (a *app) notes(lines []string) {
	for _, line := range lines {
		a.note("note: %s", line)
	}
}

func (a *app) print(report table.Report) error { return report.Write(a.stdout, a.format, a.threads) }

func (a *app) saver() output.Saver {
	return output.Saver{Force: a.force, Inputs: a.inputs, Threads: a.threads}
}

// listFiles prints the paths of files that a command has written.
func (a *app) listFiles(files []output.File) error {
	list := table.Table{Rows: len(files), Columns: []table.Column{table.Texts("file", func(i int) string { return files[i].Path })}}
	report := table.Rows(list)
	report.Shown = len(files)
	return a.print(report)
}

func pickSeed() uint64 { return sample.Derive(rand.Uint64()) }
