// Package output writes files so that they appear whole or not at all, and
// replace nothing by surprise.
package output

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/rogpeppe/go-internal/robustio"
)

// File is a path and the function that writes its content.
type File struct {
	Path  string
	Write func(io.Writer) error
}

// Bytes returns the file with the given content.
func Bytes(path string, content []byte) File {
	return File{path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}}
}

// Saver writes files.
type Saver struct {
	Dir     string   // holds the files, if their paths are relative to it
	Force   bool     // replace files whose content differs; they keep their permissions
	Inputs  []string // paths of files that are never replaced, under any name
	Threads budget.Threads
}

// ErrExists marks the refusal to replace a file.
var ErrExists = errors.New("it already exists with other content: choose another name, or pass --force to replace it")

// ErrInput marks the refusal to replace an input.
var ErrInput = errors.New("it is an input of this command: choose another name for the output")

// drafts holds the paths of the files being written.
var drafts sync.Map

// Abandon removes the drafts of unfinished files, before the process exits.
func Abandon() {
	for path := range drafts.Range {
		_ = os.Remove(path.(string))
	}
}

// Save writes all files as drafts, in parallel, and then moves them into place.
// A file that exists is an error, unless it has that content already.
func (s Saver) Save(files ...File) error { return s.SaveAfter(func() error { return nil }, files...) }

// SaveAfter is Save that calls ready once all drafts are whole, and moves none if that fails.
func (s Saver) SaveAfter(ready func() error, files ...File) error {
	targets, staged := make([]string, len(files)), make([]string, len(files))
	defer func() {
		for _, draft := range staged {
			if _, open := drafts.LoadAndDelete(draft); open {
				_ = os.Remove(draft)
			}
		}
	}()
	for i, f := range files {
		targets[i] = filepath.Join(s.Dir, f.Path)
		if err := s.Spare(targets[i]); err != nil {
			return err
		}
		if target, err := filepath.EvalSymlinks(targets[i]); err == nil {
			targets[i] = target
		}
		for _, earlier := range targets[:i] {
			if earlier == targets[i] {
				return fmt.Errorf("%s is named for two outputs: give each its own name", earlier)
			}
		}
	}
	err := s.Threads.Try(len(files), func(i int) (err error) {
		if staged[i], err = s.stage(targets[i], files[i].Write); err != nil {
			return fmt.Errorf("cannot write %s: %w", filepath.Join(s.Dir, files[i].Path), withoutPath(err))
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := ready(); err != nil {
		return err
	}
	for i, draft := range staged {
		if draft == "" {
			continue
		}
		if err := robustio.Rename(draft, targets[i]); err != nil { // Windows refuses while another process has either open
			return fmt.Errorf("cannot replace %s, which another program may have open: %w", targets[i], errors.Unwrap(err))
		}
		drafts.Delete(draft)
	}
	return nil
}

// Check returns the refusal that Save would give, and writes nothing. Long work asks it first.
func (s Saver) Check(files ...File) error {
	for _, f := range files {
		path := filepath.Join(s.Dir, f.Path)
		if err := s.Spare(path); err != nil {
			return err
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !s.Force {
			if err := compare(path, f.Write); err != nil {
				return fmt.Errorf("cannot write %s: %w", path, withoutPath(err))
			}
		}
	}
	return nil
}

// Spare returns an error if the path, which is not relative to Dir, leads to one of the inputs.
func (s Saver) Spare(path string) error {
	if target, err := os.Stat(path); err == nil && target.Mode().IsRegular() {
		for _, name := range s.Inputs {
			if input, err := os.Stat(name); err == nil && os.SameFile(input, target) {
				return fmt.Errorf("cannot write %s: %w", path, ErrInput)
			}
		}
	}
	return nil
}

// stage returns the path of the finished draft, or "" if nothing needs moving.
func (s Saver) stage(target string, write func(io.Writer) error) (draft string, err error) {
	info, err := os.Stat(target)
	switch {
	case err != nil:
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return "", err
		}
	case !info.Mode().IsRegular(): // a device or a pipe
		return "", fill(target, 0, 0, write)
	case !s.Force:
		return "", compare(target, write)
	}
	draft = filepath.Join(filepath.Dir(target), ".ergmsim-"+rand.Text()+".tmp")
	drafts.Store(draft, true)
	if info == nil {
		return draft, fill(draft, os.O_CREATE|os.O_EXCL, 0o666, write)
	}
	err = fill(draft, os.O_CREATE|os.O_EXCL, info.Mode().Perm(), write)
	_ = os.Chmod(draft, info.Mode().Perm()) // undoes the umask; some file systems have no permissions
	return draft, err
}

func fill(path string, create int, mode fs.FileMode, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|create, mode)
	if err != nil {
		return err
	}
	buffer := bufio.NewWriterSize(file, 1<<16)
	if err = cmp.Or(write(buffer), buffer.Flush()); err == nil && create != 0 {
		err = file.Sync()
	}
	return cmp.Or(err, file.Close())
}

// compare stops at the first byte that differs from the existing file.
func compare(path string, write func(io.Writer) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	existing := matcher{bufio.NewReaderSize(file, 1<<16)}
	if err := write(existing); err != nil {
		return err
	}
	if _, err := existing.ReadByte(); err != io.EOF {
		return ErrExists
	}
	return nil
}

// matcher accepts only the bytes that it would read.
type matcher struct{ *bufio.Reader }

func (m matcher) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		n := min(len(rest), m.Size())
		if old, _ := m.Peek(n); !bytes.Equal(old, rest[:n]) {
			return 0, ErrExists
		}
		_, _ = m.Discard(n) // Peek has buffered them
		rest = rest[n:]
	}
	return len(data), nil
}

// withoutPath drops the name of the draft from a system error.
func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
