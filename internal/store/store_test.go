package store

import (
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/testkit"
)

func claim(seed uint64) Claim {
	return Claim{Manifest: Manifest{Command: "sweep", Computation: "grid", Seed: &seed, Files: []string{"results.csv"}}}
}

// logged returns a folder with three records of 32 bytes, and the path and content of their log.
func logged(t testing.TB) (*Folder, string, []byte) {
	f := testkit.Must(Open(t.TempDir(), claim(1)))
	log := testkit.Must(f.NewLog("w"))
	for i := range 3 {
		if err := log.Append(Record{1, i, []float64{float64(i), 0.5}}); err != nil {
			t.Fatal(err)
		}
	}
	if err := log.Close(false); err != nil {
		t.Fatal(err)
	}
	return f, log.file.Name(), testkit.Must(os.ReadFile(log.file.Name()))
}

// replayed returns how many records a log of that content gives, and fails on any that was not written.
func replayed(t *testing.T, f *Folder, path string, content []byte) (count int) {
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
	err := f.Replay(func(string) bool { return true }, func(r Record) {
		if count++; r.Series != 1 || !slices.Equal(r.Values, []float64{float64(r.First), 0.5}) {
			t.Errorf("read %+v", r)
		}
	})
	if err != nil {
		t.Error(err)
	}
	return count
}

func TestTornAndDamagedRecordsAreNeverRead(t *testing.T) {
	f, path, whole := logged(t)
	for at := range whole {
		flipped := slices.Clone(whole)
		flipped[at] ^= 0x81
		for _, content := range [][]byte{whole[:at], flipped} {
			if got := replayed(t, f, path, content); got != at/32 {
				t.Errorf("a fault at byte %d left %d records", at, got)
			}
		}
	}
	if got := replayed(t, f, path, append(whole, make([]byte, 4096)...)); got != 3 {
		t.Errorf("trailing zeros left %d records", got)
	}
	if f.Seed = new(uint64(2)); replayed(t, f, path, whole) != 0 {
		t.Error("records of another seed were read")
	}
}

func FuzzReplay(f *testing.F) {
	folder, path, whole := logged(f)
	f.Add(whole)
	f.Fuzz(func(t *testing.T, content []byte) { replayed(t, folder, path, content) })
}

func TestRacingRunsAgreeOnOneSeed(t *testing.T) {
	for range 20 {
		dir, seeds := t.TempDir(), make([]uint64, 6)
		var group sync.WaitGroup
		for i := range seeds {
			group.Go(func() {
				c := claim(uint64(i))
				c.SeedPicked = true
				if f, err := Open(dir, c); err != nil {
					t.Error(err)
				} else {
					seeds[i] = *f.Seed
				}
			})
		}
		group.Wait()
		if len(slices.Compact(slices.Clone(seeds))) != 1 {
			t.Fatalf("seeds %v", seeds)
		}
	}
}

func TestReplacedRunWritesNothing(t *testing.T) {
	first, _, _ := logged(t)
	second := claim(2)
	if _, err := Open(first.Dir, second); err == nil {
		t.Fatal("another seed was accepted")
	}
	second.Force = true
	testkit.Must(Open(first.Dir, second))
	if first.Save(output.Saver{}, output.Bytes("results.csv", nil)) == nil || len(testkit.Must(logPaths(first.Dir))) != 0 {
		t.Error("the replaced run is still there")
	}
}
