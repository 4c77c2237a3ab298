package store

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/rogpeppe/go-internal/robustio"
)

// Format is the version of the folder's layout, and of what its records mean.
const Format = 2

const (
	manifestName = "manifest.json"
	savedName    = "saved"
	termPrefix   = "run-"
)

// Manifest says which run a folder holds.
type Manifest struct {
	Format  int     `json:"format"`
	Command string  `json:"command"`
	Version string  `json:"version"` // of the program that began the run, or last wrote its outputs
	Seed    *uint64 `json:"seed"`    // null until a graph is wanted
	// Files are the outputs that the run last wrote. One without a checksum may have been edited.
	Files     []string          `json:"files"`
	Checksums map[string]string `json:"checksums,omitempty"`
	// Replaceable holds further checksums of files that may go: the outputs before
	// the last, which a kill may have left in place, and those given up with --force.
	Replaceable map[string]string `json:"replaceable,omitempty"`
	Config      string            `json:"config"`
	Format1     *Format1          `json:"format1,omitempty"`
}

// errDamaged marks a file that was read, and is no manifest.
var errDamaged = errors.New("is not the manifest of a run")

// readManifest returns the zero Manifest if there is no such file.
func readManifest(path string) (m Manifest, err error) {
	text, err := robustio.ReadFile(path) // Windows refuses while another run replaces it
	if err != nil {
		return m, ignoreAbsence(err)
	}
	if json.Unmarshal(text, &m) != nil || m.Format < 1 || m.Command == "" || !m.upgrade(text) {
		return Manifest{}, fmt.Errorf("%s %w", path, errDamaged)
	}
	return m, nil
}

func ignoreAbsence(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (m Manifest) text() []byte {
	if m.Files == nil {
		m.Files = []string{}
	}
	text, _ := json.MarshalIndent(m, "", "  ") // its fields always encode
	return append(text, '\n')
}

// copyText is the manifest at the top of the folder, which holds no history.
func (m Manifest) copyText() []byte {
	m.Replaceable = nil
	return m.text()
}

// A term is the time during which a folder has one command and one seed. Each has
// a folder under saved with the manifest that counts. Term 0 is the time before the first.
type term int

func (t term) manifestPath() string {
	if t == 0 {
		return filepath.Join(savedName, manifestName)
	}
	return filepath.Join(savedName, termPrefix+strconv.Itoa(int(t)), manifestName)
}

// savedEntries lists the folder of saved work, if there is one.
func savedEntries(dir string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(filepath.Join(dir, savedName))
	return entries, ignoreAbsence(err)
}

func latestTerm(dir string) (latest term, err error) {
	entries, err := savedEntries(dir)
	for _, entry := range entries {
		if digits, ok := strings.CutPrefix(entry.Name(), termPrefix); ok {
			number, _ := strconv.ParseUint(digits, 10, 30)
			latest = max(latest, term(number))
		}
	}
	return latest, err
}

// publish begins the term with the manifest, unless another process has. It needs
// no lock: each renames a folder into place, and one that holds a file is never replaced.
func (t term) publish(dir string, m Manifest) (won bool, err error) {
	draft := filepath.Join(dir, savedName, ".ergmsim-"+rand.Text()+".tmp")
	defer func() { _ = os.RemoveAll(draft) }()
	if err := (output.Saver{Dir: draft}).Save(output.Bytes(manifestName, m.text())); err != nil {
		return false, fmt.Errorf("cannot begin a run in %s: %w", dir, errors.Unwrap(err))
	}
	target := filepath.Join(dir, filepath.Dir(t.manifestPath()))
	if err := os.Rename(draft, target); err != nil {
		if _, absent := os.Stat(target); absent != nil {
			return false, err
		}
		return false, nil
	}
	return true, nil
}
