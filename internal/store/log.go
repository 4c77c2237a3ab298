package store

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"time"
)

const syncEvery = 10 * time.Second

// Writer is the process behind a log: shard Index of Count of the work whose hash is Plan.
type Writer struct {
	Index, Count int
	Plan         uint64
}

var logName = regexp.MustCompile(`^(\d+)-of-(\d+\.[0-9a-f]{16})\.[A-Z2-7]{26,}\.log$`)

// team is what the shards of one division of one plan share in the names of their logs.
func (w Writer) team() string { return fmt.Sprintf("%d.%016x", w.Count, w.Plan) }

// Replay passes on every whole record that may be of the reader's work. Its fellow
// shards' are not, so a thousand shards need not each read a thousand logs. A log
// ends at its first torn or damaged record. Values hold only during the call.
func (f *Folder) Replay(reader Writer, use func(Record)) error {
	if f.Format == 0 {
		return nil
	}
	entries, err := savedEntries(f.claim.Dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		parts := logName.FindStringSubmatch(entry.Name())
		if parts == nil || parts[2] == reader.team() && parts[1] != fmt.Sprint(reader.Index) {
			continue
		}
		d := decoder{folder: &f.Manifest}
		err := readFrames(f.path(filepath.Join(savedName, entry.Name())), 0, 4,
			func(head []byte) int64 { return 4 + int64(little.Uint32(head)) },
			func(frame []byte) bool { return d.decode(frame[4:], use) })
		if err != nil {
			return err
		}
	}
	return nil
}

// Log is one process's file of records. It is safe for concurrent use.
type Log struct {
	mutex   sync.Mutex
	file    *os.File
	layouts map[*Layout]int // the numbers of those that the file holds
	pending bool            // a sync is scheduled
	failure error           // nothing may follow a torn record
}

// NewLog creates a log, after Begin.
func (f *Folder) NewLog(w Writer) (*Log, error) {
	name := fmt.Sprintf("%d-of-%s.%s.log", w.Index, w.team(), rand.Text())
	file, err := os.OpenFile(f.path(filepath.Join(savedName, name)), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	log := &Log{file: file, layouts: map[*Layout]int{}}
	log.write(appendJSON(nil, ownerFrame, owner{f.Command, f.Seed})) // Append and Close report a failure
	return log, nil
}

// Append hands the record to the system at once, so that it survives a kill,
// and to the disk within seconds, so that it survives the machine.
func (l *Log) Append(r Record) error {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	*buffer = appendRecord((*buffer)[:0], l.number(r.Layout), r) // by all threads at once
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.write(*buffer); !l.pending {
		l.pending = true
		time.AfterFunc(syncEvery, l.sync)
	}
	return l.failure
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// number returns a layout's place in the log, and writes it there on first use.
func (l *Log) number(layout *Layout) int {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if _, known := l.layouts[layout]; !known {
		l.layouts[layout] = len(l.layouts)
		l.write(appendJSON(nil, layoutFrame, *layout))
	}
	return l.layouts[layout]
}

func (l *Log) write(frame []byte) {
	if l.failure != nil {
		return
	}
	if _, err := l.file.Write(frame); err != nil {
		l.failure = fmt.Errorf("cannot save finished work: %w", err)
	}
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
