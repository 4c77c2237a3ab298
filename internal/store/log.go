package store

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// Record holds the values of consecutive items of one series.
type Record struct {
	Series, First int
	Values        []float64
}

const (
	headerBytes = 12 // series, first item and number of values
	logSuffix   = ".log"
	syncEvery   = 10 * time.Second
)

var little = binary.LittleEndian

// checksum starts from the run's identity, so that a record of another run fails it.
func (f *Folder) checksum() uint32 { return crc32.ChecksumIEEE([]byte(f.identity())) }

func logPaths(dir string) (paths []string, err error) {
	entries, err := os.ReadDir(filepath.Join(dir, savedName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), logSuffix) {
			paths = append(paths, filepath.Join(dir, savedName, entry.Name()))
		}
	}
	return paths, err
}

// Replay passes on every whole record in the logs whose writers are wanted. A
// log ends at its first torn or damaged record. Values hold only during the call.
func (f *Folder) Replay(wanted func(writer string) bool, use func(Record)) error {
	paths, err := logPaths(f.Dir)
	if err != nil {
		return err
	}
	for _, path := range paths {
		if writer, _, _ := strings.Cut(filepath.Base(path), "."); wanted(writer) {
			if err := f.replay(path, use); err != nil && err != io.EOF && err != io.ErrUnexpectedEOF {
				return err
			}
		}
	}
	return nil
}

func (f *Folder) replay(path string, use func(Record)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	reader, start := bufio.NewReaderSize(file, 1<<16), f.checksum()
	var data []byte
	var values []float64
	for {
		header, err := reader.Peek(headerBytes)
		if err != nil {
			return err
		}
		body := headerBytes + 8*int64(little.Uint32(header[8:]))
		if body > info.Size() {
			return nil
		}
		data = slices.Grow(data[:0], int(body)+4)[:body+4]
		if _, err := io.ReadFull(reader, data); err != nil {
			return err
		}
		if crc32.Update(start, crc32.IEEETable, data[:body]) != little.Uint32(data[body:]) {
			return nil
		}
		values = values[:0]
		for word := range slices.Chunk(data[headerBytes:body], 8) {
			values = append(values, math.Float64frombits(little.Uint64(word)))
		}
		use(Record{int(little.Uint32(data)), int(little.Uint32(data[4:])), values})
	}
}

// Log is one process's file of records. It is safe for concurrent use.
type Log struct {
	mutex   sync.Mutex
	file    *os.File
	start   uint32
	buffer  []byte
	pending bool  // a sync is scheduled
	failure error // nothing may follow a torn record
}

// NewLog creates a log. The writer's name, which holds no dot, begins that of the file.
func (f *Folder) NewLog(writer string) (*Log, error) {
	dir := filepath.Join(f.Dir, savedName)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(filepath.Join(dir, writer+"."+rand.Text()+logSuffix), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	return &Log{file: file, start: f.checksum()}, nil
}

// Append hands the record to the system at once, so that it survives a kill,
// and to the disk within seconds, so that it survives the machine.
func (l *Log) Append(r Record) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.failure != nil {
		return l.failure
	}
	data := l.buffer[:0]
	for _, field := range [...]int{r.Series, r.First, len(r.Values)} {
		data = little.AppendUint32(data, uint32(field))
	}
	for _, value := range r.Values {
		data = little.AppendUint64(data, math.Float64bits(value))
	}
	l.buffer = little.AppendUint32(data, crc32.Update(l.start, crc32.IEEETable, data))
	if _, err := l.file.Write(l.buffer); err != nil {
		l.failure = fmt.Errorf("cannot save finished work: %w", err)
	}
	if !l.pending {
		l.pending = true
		time.AfterFunc(syncEvery, l.sync)
	}
	return l.failure
}

func (l *Log) sync() {
	l.mutex.Lock()
	l.pending = false
	l.mutex.Unlock()
	err := l.file.Sync()
	l.mutex.Lock()
	l.failure = cmp.Or(l.failure, err)
	l.mutex.Unlock()
}

// Close ends the log, and waits for the disk if durable is set.
func (l *Log) Close(durable bool) error {
	if durable {
		l.sync()
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	err := cmp.Or(l.failure, l.file.Close())
	l.failure = os.ErrClosed
	return err
}
