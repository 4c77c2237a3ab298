package store

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"path/filepath"
	"regexp"
	"slices"
)

// Format1 is the run of format 1 that a folder began as. Its logs stay as they
// are, and package format1 gives their values names from its config.
type Format1 struct {
	Identity string `json:"identity"` // the text from which the checksums of its records start
	Config   string `json:"config"`
}

var format1LogName = regexp.MustCompile(`^\d+-of-\d+\.[A-Z2-7]{26,}\.log$`)

// wroteInFormat1 tells whether a file under saved is one that the run wrote in that format.
func (m *Manifest) wroteInFormat1(name string) bool {
	return m.Format1 != nil && (name == manifestName || format1LogName.MatchString(name))
}

// upgrade turns a manifest of format 1, read from the text, into one of this format. It tells whether the text was whole.
func (m *Manifest) upgrade(text []byte) bool {
	if m.Format != 1 {
		return true
	}
	var old struct{ Computation string }
	if json.Unmarshal(text, &old) != nil || old.Computation == "" {
		return false
	}
	m.Format, m.Format1 = Format, &Format1{m.Command + " " + old.Computation, m.Config}
	if m.Seed != nil {
		m.Format1.Identity += fmt.Sprint(" ", *m.Seed)
	}
	return true
}

// ReplayFormat1 passes on every whole record in the logs of format 1. Values hold only during the call.
func (f *Folder) ReplayFormat1(use func(series, first int, values []float64)) error {
	const headBytes = 12 // series, first item and number of values
	entries, err := savedEntries(f.claim.Dir)
	var values []float64
	for _, entry := range entries {
		if err != nil || !format1LogName.MatchString(entry.Name()) {
			continue
		}
		err = readFrames(f.path(filepath.Join(savedName, entry.Name())), crc32.ChecksumIEEE([]byte(f.Format1.Identity)), headBytes,
			func(head []byte) int64 { return headBytes + 8*int64(little.Uint32(head[8:])) },
			func(frame []byte) bool {
				values = values[:0]
				for word := range slices.Chunk(frame[headBytes:], 8) {
					values = append(values, math.Float64frombits(little.Uint64(word)))
				}
				use(int(little.Uint32(frame)), int(little.Uint32(frame[4:])), values)
				return true
			})
	}
	return err
}
