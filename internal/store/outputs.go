package store

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/internal/output"
)

// asideName is the folder for files that are in the way, and may hold the user's edits.
const asideName = "earlier"

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// digest tells an edited file from the one that was written, at the speed of memory.
type digest struct {
	size int64
	crc  uint32
}

func (d *digest) Write(data []byte) (int, error) {
	d.size, d.crc = d.size+int64(len(data)), crc32.Update(d.crc, castagnoli, data)
	return len(data), nil
}

func (d *digest) String() string { return fmt.Sprintf("%d:%08x", d.size, d.crc) }

// checksums returns those of the named files that exist.
func (f *Folder) checksums(names []string) (map[string]string, error) {
	sums := map[string]string{}
	for _, name := range names {
		info, err := os.Stat(f.path(name))
		switch {
		case err == nil && info.Mode().IsRegular():
			sums[name], err = checksum(f.path(name))
		case err == nil:
			sums[name] = "no regular file"
		}
		if errors.Is(err, fs.ErrNotExist) {
			delete(sums, name)
		} else if err != nil {
			return nil, err
		}
	}
	return sums, nil
}

func checksum(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	var d digest
	_, err = io.Copy(&d, file)
	return d.String(), err
}

// outputs lists the run's files. A name that leads out of the folder's top is none of them.
func (m *Manifest) outputs() []string {
	return slices.DeleteFunc(slices.Clone(m.Files), func(name string) bool {
		return !filepath.IsLocal(name) || filepath.Base(name) != name || name == "." || name == savedName || name == manifestName
	})
}

// owns tells whether the run may replace or remove the file that has this checksum.
func (m *Manifest) owns(name, sum string) bool {
	return sum == m.Checksums[name] || sum == m.Replaceable[name]
}

// unvouched tells whether the file is the run's, with no record of what it held.
func (m *Manifest) unvouched(name string) bool {
	return m.Checksums[name] == "" && slices.Contains(m.Files, name)
}

// survey returns the checksums of the named files, and the folder as it is after
// that: a process that has just replaced one has recorded that first.
func (f *Folder) survey(names []string) (sums map[string]string, now *Folder, err error) {
	if sums, err = f.checksums(names); err != nil {
		return nil, nil, err
	}
	now, err = read(f.claim)
	return sums, now, err
}

// edited lists the outputs to come whose place holds something that the run did not write.
func (f *Folder) edited(outputs []string, sums map[string]string) (names []string) {
	for _, name := range outputs {
		if sum, exists := sums[name]; exists && !f.owns(name, sum) && !f.unvouched(name) {
			names = append(names, name)
		}
	}
	return names
}

func (f *Folder) refuseEdits(outputs []string, sums map[string]string) error {
	names := f.edited(outputs, sums)
	switch {
	case names == nil || f.claim.Force:
		return nil
	case !slices.Contains(f.Files, names[0]):
		return fmt.Errorf("%s is not from this run: choose another folder, or pass --force to replace it", f.path(names[0]))
	}
	return fmt.Errorf("%s was edited after the run wrote it: move it away, or pass --force to replace it, which keeps the saved work",
		f.path(strings.Join(names, ", ")))
}

func (f *Folder) checkOutputs(outputs []string) error {
	for _, name := range outputs {
		if err := f.claim.Spare(f.path(name)); err != nil {
			return err
		}
	}
	if f.claim.Force {
		return nil
	}
	sums, now, err := f.survey(outputs)
	if err != nil {
		return err
	}
	return now.refuseEdits(outputs, sums)
}

// giveUpEdits records what Force allows, for the process that finishes the run may be another.
func (f *Folder) giveUpEdits(outputs []string) error {
	sums, now, err := f.survey(outputs)
	if err != nil || now.term != f.term || now.edited(outputs, sums) == nil {
		return err
	}
	given := map[string]string{}
	maps.Copy(given, now.Replaceable)
	for _, name := range now.edited(outputs, sums) {
		given[name] = sums[name]
	}
	now.Replaceable = given
	return f.replace(output.Bytes(now.term.manifestPath(), now.text()))
}

// Save writes the run's outputs, and takes away those that the run no longer makes.
func (f *Folder) Save(files ...output.File) error {
	digests, summed := make([]digest, len(files)), make([]output.File, len(files))
	for i, file := range files {
		summed[i] = output.File{Path: file.Path, Write: func(w io.Writer) error { return file.Write(io.MultiWriter(w, &digests[i])) }}
	}
	return f.saver().SaveAfter(func() error {
		fresh := map[string]string{}
		for i, file := range files {
			fresh[file.Path] = digests[i].String()
		}
		return f.makeWay(fresh)
	}, summed...)
}

// makeWay readies the folder for outputs with the given checksums, and records them.
func (f *Folder) makeWay(fresh map[string]string) error {
	names := slices.Sorted(maps.Keys(fresh))
	sums, now, err := f.survey(slices.Compact(slices.Sorted(slices.Values(slices.Concat(names, f.outputs())))))
	if err != nil {
		return err
	}
	if !now.continues(f) {
		return f.takenOver()
	}
	maps.DeleteFunc(sums, func(name, sum string) bool { return sum == fresh[name] })
	if err := now.refuseEdits(names, sums); err != nil {
		return err
	}
	var stale, doubtful []string
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		switch _, made := fresh[name]; {
		case f.claim.Spare(f.path(name)) != nil: // an input now, and the user's from here on
			delete(sums, name)
		case !made && now.owns(name, sums[name]):
			stale = append(stale, name)
		case !made || now.unvouched(name):
			doubtful = append(doubtful, name)
		}
	}
	if stale != nil {
		f.note("removing %s, which this config does not make; the saved work is kept", strings.Join(stale, ", "))
	}
	if err := errors.Join(f.remove(stale), f.setAside(doubtful)); err != nil {
		return err
	}
	m := now.Manifest
	m.Version, m.Config, m.Files, m.Checksums, m.Replaceable = f.claim.Version, f.claim.Config, names, fresh, sums
	if err := f.replace(output.Bytes(now.term.manifestPath(), m.text()), output.Bytes(manifestName, m.copyText())); err != nil {
		return err
	}
	f.Manifest = m
	return nil
}

// setAside moves files into a new folder.
func (f *Folder) setAside(names []string) error {
	if names == nil {
		return nil
	}
	aside := f.path(asideName)
	for number := 2; ; number++ {
		err := os.Mkdir(aside, 0o777)
		if err == nil {
			break
		}
		if !errors.Is(err, fs.ErrExist) {
			return err
		}
		aside = f.path(fmt.Sprint(asideName, "-", number))
	}
	f.note("moving %s to %s, as they are out of date and may hold your edits", strings.Join(names, ", "), aside)
	for _, name := range names {
		if err := ignoreAbsence(os.Rename(f.path(name), filepath.Join(aside, name))); err != nil {
			return err
		}
	}
	return nil
}
