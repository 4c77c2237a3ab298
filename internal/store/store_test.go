package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/testkit"
)

func claim(dir string, seed uint64) Claim {
	return Claim{Command: "sweep", Seed: &seed, Saver: output.Saver{Dir: dir}}
}

func open(c Claim) (*Folder, error) {
	f, err := Inspect(c)
	if err != nil {
		return nil, err
	}
	return f, f.Begin([]string{"results.csv"})
}

var pair = &Layout{Fields: []Field{{Name: "pair", Version: 1, Width: 2}}}

// logThree saves three records, and returns the path of their log and where each ends.
func logThree(f *Folder) (path string, ends []int, err error) {
	log, err := f.NewLog(Writer{})
	if err != nil {
		return "", nil, err
	}
	for i := range 3 {
		err = errors.Join(err, log.Append(Record{"series", pair, i, 1, []float64{float64(i), 0.5}}))
		ends = append(ends, int(testkit.Must(log.file.Stat()).Size()))
	}
	return log.file.Name(), ends, errors.Join(err, log.Close(false))
}

func logged(t testing.TB) (f *Folder, path string, ends []int) {
	f = testkit.Must(open(claim(t.TempDir(), 1)))
	path, ends, err := logThree(f)
	if err != nil {
		t.Fatal(err)
	}
	return f, path, ends
}

// records counts those of the folder, and fails on any that was not written.
func records(t *testing.T, f *Folder) (count int) {
	err := f.Replay(Writer{}, func(r Record) {
		if count++; r.Series != "series" || !slices.Equal(r.Layout.Fields, pair.Fields) || !slices.Equal(r.Values, []float64{float64(r.First), 0.5}) {
			t.Errorf("read %+v", r)
		}
	})
	if err != nil {
		t.Error(err)
	}
	return count
}

func write(t testing.TB, path, content string) {
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestTornAndDamagedRecordsAreNeverRead(t *testing.T) {
	f, path, ends := logged(t)
	whole := testkit.Must(os.ReadFile(path))
	for at := range whole {
		flipped := slices.Clone(whole)
		flipped[at] ^= 0x81
		want, _ := slices.BinarySearch(ends, at+1)
		for _, content := range [][]byte{whole[:at], flipped} {
			if write(t, path, string(content)); records(t, f) != want {
				t.Errorf("a fault at byte %d left %d records, want %d", at, records(t, f), want)
			}
		}
	}
	if write(t, path, string(whole)+strings.Repeat("\x00", 4096)); records(t, f) != 3 {
		t.Error("trailing zeros cost records")
	}
	if f.Seed = new(uint64(2)); records(t, f) != 0 {
		t.Error("records of another seed were read")
	}
}

func FuzzReplay(f *testing.F) {
	folder, path, _ := logged(f)
	f.Add(testkit.Must(os.ReadFile(path)))
	f.Fuzz(func(t *testing.T, content []byte) {
		write(t, path, string(content))
		records(t, folder)
	})
}

// Shards without a seed race for an empty folder, for one that has no seed yet, and with Force for another command's.
func TestRacingShardsAgreeAndLoseNothing(t *testing.T) {
	const shards = 6
	for round := range 15 {
		dir := t.TempDir()
		if before := claim(dir, 99); round%3 > 0 {
			if round%3 == 1 {
				before.Seed = nil
			} else {
				before.Command = "check"
			}
			if err := testkit.Must(testkit.Must(open(before)).NewLog(Writer{})).Close(false); err != nil {
				t.Fatal(err)
			}
		}
		folders := make([]*Folder, shards)
		var group sync.WaitGroup
		for i := range folders {
			group.Go(func() {
				c := claim(dir, uint64(i))
				c.SeedPicked, c.Force = true, round%3 == 2
				f, err := open(c)
				if folders[i] = f; err == nil {
					_, _, err = logThree(f)
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		if group.Wait(); t.Failed() {
			return
		}
		for _, f := range folders {
			if got := records(t, f); got != 3*shards {
				t.Fatalf("round %d: seed %d has %d records, want %d", round, *f.Seed, got, 3*shards)
			}
		}
	}
}

func TestForceErasesOnlyWhatTheRunWrote(t *testing.T) {
	first, log, ends := logged(t)
	if err := first.Save(output.Bytes("plot.svg", []byte("12345")), output.Bytes("edited.svg", nil)); err != nil {
		t.Fatal(err)
	}
	mine := []string{"saved/notes.log", "saved/.DS_Store", "saved/1-of-1.log", "notes.txt", "edited.svg"}
	for _, name := range mine {
		write(t, first.path(name), "mine")
	}
	second := claim(first.claim.Dir, 2)
	if _, err := open(second); err == nil || !strings.Contains(err.Error(), "seed 1, and this config has seed 2") {
		t.Fatal(err)
	}
	told := false
	second.Force, second.Note = true, func(line string) {
		_, err := os.Stat(log)
		told = err == nil && strings.Contains(line, "2 files") && strings.Contains(line, fmt.Sprint(ends[2]+5, " B"))
	}
	if testkit.Must(open(second)); !told {
		t.Error("no word of how much goes, before it went")
	}
	for _, path := range []string{log, first.path("plot.svg")} {
		if _, err := os.Stat(path); err == nil {
			t.Errorf("%s is still there", path)
		}
	}
	for _, name := range mine {
		if string(testkit.Must(os.ReadFile(first.path(name)))) != "mine" {
			t.Errorf("%s has changed", name)
		}
	}
	if first.Save(output.Bytes("results.csv", nil)) == nil {
		t.Error("the replaced run wrote its results")
	}
}

func TestDamagedManifestsCostNoWork(t *testing.T) {
	own := term(1).manifestPath()
	for _, damaged := range [][]string{{manifestName}, {own}, {manifestName, own}} {
		for _, force := range []bool{false, true} {
			f, _, _ := logged(t)
			for _, name := range damaged {
				write(t, f.path(name), `{"format": 2, "comm`)
			}
			f.claim.Force = force
			again, err := open(f.claim)
			switch {
			case (err != nil) != (len(damaged) == 2 && !force):
				t.Errorf("%v, force %t: %v", damaged, force, err)
			case err == nil && (records(t, again) != 3 || *testkit.Must(readManifest(f.path(manifestName))).Seed != 1):
				t.Errorf("%v, force %t: the run was not mended", damaged, force)
			}
		}
	}
}

// A kill may come between the manifest and the files that it describes.
func TestOutputsOfAnInterruptedSaveAreNoEdits(t *testing.T) {
	f, _, _ := logged(t)
	if err := errors.Join(f.Save(output.Bytes("results.csv", []byte("old"))), f.makeWay(map[string]string{"results.csv": "3:0"})); err != nil {
		t.Fatal(err)
	}
	if _, err := open(f.claim); err != nil {
		t.Error(err)
	}
}

func TestEditDuringTheRunIsKept(t *testing.T) {
	f, _, _ := logged(t)
	write(t, f.path("results.csv"), "mine")
	if f.Save(output.Bytes("results.csv", nil)) == nil || string(testkit.Must(os.ReadFile(f.path("results.csv")))) != "mine" {
		t.Error("the file was replaced")
	}
}

func TestManifestNamesNoFileOutside(t *testing.T) {
	parent := t.TempDir()
	f := testkit.Must(open(claim(filepath.Join(parent, "run"), 1)))
	write(t, filepath.Join(parent, "mine"), "mine")
	f.Files = []string{"../mine", savedName}
	if err := f.Save(); err != nil {
		t.Fatal(err)
	}
	testkit.Must(os.Stat(filepath.Join(parent, "mine")))
	testkit.Must(os.Stat(f.path(savedName)))
}
