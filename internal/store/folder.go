// Package store keeps a run's finished work in its output folder. Any number of
// processes may share the folder, also over a network file system: each appends
// to a log of its own, and everything else is replaced by renaming. docs/cluster.md
// describes the format.
package store

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/rogpeppe/go-internal/robustio"
)

// Format is the version of the folder's layout, and of what its records mean.
const Format = 1

const (
	manifestName = "manifest.json"
	savedName    = "saved"
)

// Manifest says which run a folder holds.
type Manifest struct {
	Format      int      `json:"format"`
	Command     string   `json:"command"`
	Version     string   `json:"version"`     // of the program that began the run
	Computation string   `json:"computation"` // a hash of the grid and the sampling
	Seed        *uint64  `json:"seed"`        // null if no graph is drawn
	Files       []string `json:"files"`       // the outputs that belong to the run
	Config      string   `json:"config"`
}

// Claim is a run that asks for a folder.
type Claim struct {
	Manifest        // with Computation not yet hashed
	SeedPicked bool // the user gave none, so the folder's own will do
	Force      bool
}

// Folder is an open run folder.
type Folder struct {
	Dir string
	Manifest
}

// Inspect returns the folder as the claim would find it, and changes nothing.
// Its manifest has format 0 if the run has not begun.
func Inspect(dir string, c Claim) (*Folder, error) {
	// Look for outputs first: a run that wrote them had written its manifest.
	present := slices.DeleteFunc(slices.Clone(c.Files), func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err != nil
	})
	held, err := readManifest(dir)
	if err != nil {
		return nil, err
	}
	if held.Format != 0 {
		if err := c.matches(dir, held); err != nil {
			return nil, err
		}
	}
	for _, name := range present {
		if !c.Force && !slices.Contains(held.Files, name) {
			return nil, conflict{filepath.Join(dir, name) + " is not from this run"}
		}
	}
	return &Folder{dir, held}, nil
}

// conflict is a refusal that --force overrides.
type conflict struct{ reason string }

func (c conflict) Error() string {
	return c.reason + ": choose another folder, or pass --force to replace it"
}

func (c Claim) hash() string { return fmt.Sprintf("%x", sha256.Sum256([]byte(c.Computation))) }

func (c Claim) matches(dir string, held Manifest) error {
	switch {
	case held.Format > Format:
		return conflict{fmt.Sprintf("%s holds a run in format %d, from the later release %s", dir, held.Format, held.Version)}
	case held.Command != c.Command:
		return conflict{fmt.Sprintf("%s holds a run of %q", dir, held.Command)}
	case held.Computation != c.hash() || (held.Seed == nil) != (c.Seed == nil):
		return conflict{dir + " holds the run of another config"}
	case held.Seed != nil && !c.SeedPicked && *held.Seed != *c.Seed:
		return conflict{fmt.Sprintf("%s holds this config's run with seed %d", dir, *held.Seed)}
	}
	return nil
}

// readManifest returns the zero Manifest if the folder holds no run.
func readManifest(dir string) (m Manifest, err error) {
	for _, path := range []string{filepath.Join(dir, manifestName), filepath.Join(dir, savedName, manifestName)} {
		text, err := robustio.ReadFile(path) // Windows refuses while another run replaces it
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return m, err
		}
		if json.Unmarshal(text, &m) != nil || m.Format < 1 || m.Computation == "" {
			return Manifest{}, conflict{path + " is not the manifest of a run"}
		}
		break
	}
	return m, nil
}

// Open begins the run in the folder, or joins it.
func Open(dir string, c Claim) (*Folder, error) {
	f, err := Inspect(dir, c)
	if _, refused := errors.AsType[conflict](err); refused && c.Force {
		f, err = &Folder{Dir: dir}, erase(dir)
	}
	if err != nil {
		return nil, err
	}
	if f.Format == 0 {
		if f, err = begin(dir, c); err != nil {
			return nil, err
		}
	}
	f.Config = c.Config
	f.Files = slices.Compact(slices.Sorted(slices.Values(slices.Concat(f.Files, c.Files))))
	if held, _ := robustio.ReadFile(filepath.Join(dir, manifestName)); bytes.Equal(held, f.text()) {
		return f, nil
	}
	return f, output.Saver{Dir: dir, Force: true}.Save(f.file())
}

// begin settles a race between runs: each renames a folder with its manifest to
// "saved", and only the first can, as a folder that holds a file is never replaced.
func begin(dir string, c Claim) (*Folder, error) {
	draft := filepath.Join(dir, ".ergmsim-"+rand.Text()+".tmp")
	defer func() { _ = os.RemoveAll(draft) }()
	m := c.Manifest
	m.Format, m.Computation = Format, c.hash()
	if err := (output.Saver{Dir: draft}).Save(m.file()); err != nil {
		return nil, fmt.Errorf("cannot begin a run in %s: %w", dir, errors.Unwrap(err))
	}
	lost := os.Rename(draft, filepath.Join(dir, savedName))
	f, err := Inspect(dir, c)
	if err == nil && f.Format == 0 {
		return nil, fmt.Errorf("%s is in the way of the run's saved work: choose another folder (%w)", filepath.Join(dir, savedName), errors.Unwrap(lost))
	}
	return f, err
}

// erase removes a run's outputs and saved work, and nothing else. The manifests
// go last, so that what a crash leaves is still known as that run's.
func erase(dir string) error {
	held, _ := readManifest(dir) // a damaged one lists nothing
	paths, err := logPaths(dir)
	if err != nil {
		return err
	}
	for _, name := range held.Files {
		paths = append(paths, filepath.Join(dir, filepath.Base(name)))
	}
	for _, path := range append(paths, filepath.Join(dir, savedName, manifestName), filepath.Join(dir, savedName), filepath.Join(dir, manifestName)) {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (m Manifest) text() []byte {
	text, _ := json.MarshalIndent(m, "", "  ") // its fields always encode
	return append(text, '\n')
}

func (m Manifest) file() output.File { return output.Bytes(manifestName, m.text()) }

// identity is the same for all manifests of one run.
func (m Manifest) identity() string {
	if m.Seed == nil {
		return m.Command + " " + m.Computation
	}
	return fmt.Sprint(m.Command, " ", m.Computation, " ", *m.Seed)
}

// Save writes outputs of the run, unless another run has taken the folder since Open.
func (f *Folder) Save(saver output.Saver, files ...output.File) error {
	held, err := readManifest(f.Dir)
	if err != nil {
		return err
	}
	if held.identity() != f.identity() {
		return fmt.Errorf("another run has taken over %s; nothing was written", f.Dir)
	}
	saver.Dir, saver.Force = f.Dir, true
	return saver.Save(files...)
}
