//go:build unix

package main

import (
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// longSampled takes about a second of one core.
const longSampled = "model = { mu = [4, 6], T = [0.1, 1] }\nsampling = { nodes = 400, graphs = 1000, seed = 3 }"

// reference returns a config's path, and the folder of one undisturbed run of it.
func reference(t *testing.T, text string) (config, dir string) {
	config, dir = writeConfig(t, text), t.TempDir()
	succeed(t, "sweep", config, "-o", dir)
	return config, dir
}

func start(t *testing.T, name string, args ...string) (*exec.Cmd, *bytes.Buffer) {
	t.Helper()
	command, notes := exec.CommandContext(t.Context(), name, args...), new(bytes.Buffer)
	command.Stderr = notes
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	return command, notes
}

// await polls until the condition holds.
func await(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !condition(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

func itemsDone(t *testing.T, config, dir string) float64 {
	return csvOf(t, "sweep", config, "-o", dir, "--status")[0].Float("done")
}

func TestKillsAtRandomMoments(t *testing.T) {
	config, want := reference(t, longSampled)
	dir, random, saved := t.TempDir(), rand.New(rand.NewPCG(1, 0)), 0.0
	for range 15 {
		command, _ := start(t, "ergmsim", "sweep", config, "-o", dir)
		time.Sleep(time.Duration(random.IntN(60_000)) * time.Microsecond)
		_ = command.Process.Kill() // it may have finished
		_ = command.Wait()
		done := itemsDone(t, config, dir)
		if done < saved {
			t.Fatalf("%v items are saved, and %v were", done, saved)
		}
		saved = done
	}
	succeed(t, "sweep", config, "-o", dir)
	sameFiles(t, want, dir, "results.csv", "graphs.csv")
}

func TestSignalsStopCleanly(t *testing.T) {
	config, dir := writeConfig(t, strings.Replace(longSampled, "graphs = 1000", "graphs = 1e5", 1)), t.TempDir()
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		before := itemsDone(t, config, dir)
		command, notes := start(t, "ergmsim", "sweep", config, "-o", dir)
		await(t, "saved work", func() bool { return itemsDone(t, config, dir) > before })
		if err := command.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		if _ = command.Wait(); command.ProcessState.ExitCode() != statusError || !strings.Contains(notes.String(), "interrupted") {
			t.Errorf("%v: %v: %s", signal, command.ProcessState, notes)
		}
		if _, err := os.Stat(filepath.Join(dir, "results.csv")); err == nil {
			t.Errorf("%v left results", signal)
		}
	}
}

// A limit on the size of files makes writes fail part-way, as a full disk does.
func TestFullDiskLosesNothing(t *testing.T) {
	config, want := reference(t, longSampled)
	dir := t.TempDir()
	command, notes := start(t, "sh", "-c", `ulimit -f 40 && exec ergmsim sweep "$0" -o "$1"`, config, dir)
	if _ = command.Wait(); command.ProcessState.ExitCode() != statusError || !strings.Contains(notes.String(), "cannot save finished work") {
		t.Fatalf("%v: %s", command.ProcessState, notes)
	}
	if done := itemsDone(t, config, dir); done < 300 { // 20 kB hold 500 graphs
		t.Errorf("%v items are saved", done)
	}
	succeed(t, "sweep", config, "-o", dir)
	sameFiles(t, want, dir, "results.csv", "graphs.csv")
}

func TestTwoRunsOnOneFolder(t *testing.T) {
	config, want := reference(t, longSampled)
	dir := t.TempDir()
	first, firstNotes := start(t, "ergmsim", "sweep", config, "-o", dir)
	second, secondNotes := start(t, "ergmsim", "sweep", config, "-o", dir)
	if first.Wait() != nil || second.Wait() != nil {
		t.Fatal(firstNotes, secondNotes)
	}
	sameFiles(t, want, dir, "results.csv", "graphs.csv")
}
