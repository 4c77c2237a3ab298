// Package store keeps a run's finished work in its output folder. Any number of
// processes may share the folder, also over a network file system: each appends
// to a log of its own, and everything else is replaced by renaming. docs/cluster.md
// describes the format.
package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/rogpeppe/go-internal/robustio"
)

// Claim is a run that asks for a folder.
type Claim struct {
	Command, Version, Config string

	Seed       *uint64 // nil if no graph is drawn
	SeedPicked bool    // the user gave none, so the folder's own will do
	// Saver names the folder. Its Force replaces another run, and outputs that were edited.
	output.Saver
	Note func(line string) // tells the user what is mended, moved or removed
}

// Folder is a run folder as a claim finds it. Its manifest is zero if it holds nothing of that run.
type Folder struct {
	Manifest
	claim Claim
	term  term
	// settled tells that the term's own manifest is whole, and of this format.
	settled bool
	damage  error     // of a manifest that another stands in for
	ousted  *Manifest // the run that Force replaces
}

// Inspect reads the folder, and changes nothing.
func Inspect(c Claim) (*Folder, error) {
	f, err := read(c)
	if err != nil {
		return nil, err
	}
	if reason := f.conflict(); reason != "" {
		if !c.Force {
			return nil, fmt.Errorf("%s: choose another folder, or pass --force to replace it", reason)
		}
		f.ousted, f.Manifest = new(f.Manifest), Manifest{}
	}
	return f, nil
}

// read takes the latest term's manifest, or else the copy at the top.
func read(c Claim) (f *Folder, err error) {
	f = &Folder{claim: c}
	if f.term, err = latestTerm(c.Dir); err != nil {
		return nil, err
	}
	own, ownErr := readManifest(filepath.Join(c.Dir, f.term.manifestPath()))
	top, topErr := readManifest(filepath.Join(c.Dir, manifestName))
	for _, err := range []error{ownErr, topErr} {
		if err != nil && !errors.Is(err, errDamaged) {
			return nil, err
		}
	}
	f.Manifest, f.settled, f.damage = own, f.term > 0 && own.Format != 0, cmp.Or(topErr, ownErr)
	switch {
	case own.Format == 0 || top.Format > Format:
		f.Manifest = top
	case !f.settled: // format 1 kept the list up to date only at the top
		f.Files = slices.Compact(slices.Sorted(slices.Values(slices.Concat(own.Files, top.Files))))
	}
	return f, nil
}

// conflict says how the folder's run differs from the claim, if it is another.
func (f *Folder) conflict() string {
	switch c := f.claim; {
	case f.Format == 0 && f.damage != nil:
		return f.damage.Error()
	case f.Format == 0:
		return ""
	case f.Format > Format:
		return fmt.Sprintf("%s holds a run in format %d, from the later release %s", c.Dir, f.Format, f.Version)
	case f.Command != c.Command:
		return fmt.Sprintf("%s holds a run of %q, and this is one of %q", c.Dir, f.Command, c.Command)
	case f.Seed != nil && c.Seed != nil && !c.SeedPicked && *f.Seed != *c.Seed:
		return fmt.Sprintf("%s holds a run with seed %d, and this config has seed %d", c.Dir, *f.Seed, *c.Seed)
	}
	return ""
}

// Begin makes the folder the run's, or joins the run. It refuses at once
// what Save would refuse for the named outputs.
func (f *Folder) Begin(outputs []string) error {
	if err := f.checkOutputs(outputs); err != nil {
		return err
	}
	if f.damage != nil && f.Format != 0 {
		f.note("%v; its copy is whole, and takes its place", f.damage)
	}
	replayable := f.Seed
	for f.ousted != nil || !f.settled || f.Seed == nil && f.claim.Seed != nil {
		if err := f.advance(); err != nil {
			return err
		}
		found, err := Inspect(f.claim)
		if err != nil {
			return err
		}
		if *f = *found; replayable != nil && !sameSeed(replayable, f.Seed) {
			return f.takenOver()
		}
	}
	if f.claim.Force {
		if err := f.giveUpEdits(outputs); err != nil {
			return err
		}
	}
	now, err := read(f.claim) // long planning may lie between Inspect and here
	if err != nil {
		return err
	}
	if !now.continues(f) {
		return f.takenOver()
	}
	if held, _ := robustio.ReadFile(f.path(manifestName)); bytes.Equal(held, now.copyText()) {
		return nil
	}
	return f.replace(output.Bytes(manifestName, now.copyText()))
}

// continues tells whether the folder still holds the run that it held before.
func (f *Folder) continues(before *Folder) bool {
	return f.Command == before.Command && (before.Seed == nil || sameSeed(before.Seed, f.Seed))
}

// advance tries to begin the next term. Only the process that does so erases the ousted run.
func (f *Folder) advance() error {
	next := f.Manifest
	if next.Format == 0 {
		next = Manifest{Format: Format, Command: f.claim.Command, Version: f.claim.Version, Config: f.claim.Config}
	}
	next.Seed = cmp.Or(next.Seed, f.claim.Seed)
	var doomed []string
	if old := f.ousted; old != nil && old.Format != 0 {
		next.Files, next.Checksums, next.Replaceable = old.Files, old.Checksums, old.Replaceable
		var err error
		if doomed, err = f.written(old); err != nil { // listed now, when none can be the next term's
			return err
		}
	}
	if won, err := (f.term + 1).publish(f.claim.Dir, next); !won || doomed == nil {
		return err
	}
	var size int64
	for _, name := range doomed {
		if info, err := os.Lstat(f.path(name)); err == nil {
			size += info.Size()
		}
	}
	f.note("erasing the earlier run in %s: %d files of saved work and outputs, %s in all", f.claim.Dir, len(doomed), humanize.Bytes(uint64(size)))
	return f.remove(doomed)
}

// written lists a run's logs, and those of its outputs that are as it wrote them.
func (f *Folder) written(m *Manifest) (names []string, err error) {
	entries, err := savedEntries(f.claim.Dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if logName.MatchString(entry.Name()) || m.wroteInFormat1(entry.Name()) {
			names = append(names, filepath.Join(savedName, entry.Name()))
		}
	}
	sums, err := f.checksums(m.outputs())
	for name, sum := range sums {
		if m.owns(name, sum) && f.claim.Spare(f.path(name)) == nil {
			names = append(names, name)
		}
	}
	if m.Format > Format { // or it would still be taken for the folder's
		names = append(names, manifestName)
	}
	return names, err
}

func sameSeed(a, b *uint64) bool { return a == b || a != nil && b != nil && *a == *b }

func (f *Folder) takenOver() error {
	return fmt.Errorf("another run has taken over %s; nothing was written", f.claim.Dir)
}

func (f *Folder) path(name string) string { return filepath.Join(f.claim.Dir, name) }

func (f *Folder) note(format string, args ...any) {
	if f.claim.Note != nil {
		f.claim.Note(fmt.Sprintf(format, args...))
	}
}

func (f *Folder) replace(files ...output.File) error { return f.saver().Save(files...) }

// saver replaces anything but an input, so its callers must know what they replace.
func (f *Folder) saver() output.Saver {
	saver := f.claim.Saver
	saver.Force = true
	return saver
}

func (f *Folder) remove(names []string) error {
	for _, name := range names {
		if err := ignoreAbsence(os.Remove(f.path(name))); err != nil {
			return err
		}
	}
	return nil
}
