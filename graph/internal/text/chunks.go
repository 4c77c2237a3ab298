package text

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ergmsim/ergmsim/budget"
)

// chunkSize keeps a chunk and its edges in a core's own cache.
const chunkSize = 256 << 10

// Chunker cuts a text into chunks of whole lines.
type Chunker struct {
	Text    io.Reader
	ahead   []byte // read, but not yet handed out
	drained bool
	size    int64 // bytes read
	unended bool  // the last line has no line end
}

// Done tells whether the last chunk has been handed out.
func (c *Chunker) Done() bool { return c.drained && len(c.ahead) == 0 }

// Unread puts text back, to start the next chunk.
func (c *Chunker) Unread(text []byte) { c.ahead = slices.Concat(text, c.ahead) }

// Next returns a chunk in the memory of buffer. It ends with a line end, or is empty at the end.
func (c *Chunker) Next(buffer []byte) ([]byte, error) {
	const piece = maxQuoted + chunkSize // of a long text that was put back
	if end := bytes.IndexByte(c.ahead[min(len(c.ahead), piece):], '\n'); end >= 0 {
		buffer, c.ahead = append(buffer[:0], c.ahead[:piece+end+1]...), c.ahead[piece+end+1:]
		return buffer, nil
	}
	buffer = append(buffer[:0], c.ahead...)
	c.ahead = c.ahead[:0]
	for room := chunkSize; !c.drained; {
		had := len(buffer)
		room = max(room, chunkSize)
		buffer = slices.Grow(buffer, room)
		filled, err := fill(c.Text, buffer[:had:had+room])
		buffer, c.size = buffer[:len(filled)], c.size+int64(len(filled)-had)
		if c.drained = err != nil; err == io.EOF {
			break
		} else if err != nil {
			return nil, err
		}
		end := bytes.LastIndexByte(buffer[had:], '\n')
		if end < 0 {
			end = bytes.LastIndexByte(buffer[had:len(buffer)-1], '\r') // an LF may follow the last byte
		}
		if end >= 0 {
			c.ahead = append(c.ahead, buffer[had+end+1:]...)
			return buffer[:had+end+1], nil
		}
		line := buffer[bytes.LastIndexByte(buffer, '\n')+1:]
		room = len(line)
		if err := CheckLength("line", len(line), lineCost(line)); err != nil {
			c.drained = true
			return nil, err
		}
	}
	if len(buffer) > 0 && !IsLineEnd(buffer[len(buffer)-1]) {
		buffer, c.unended = append(buffer, '\n'), true
	}
	return buffer, nil
}

// MayBeCut tells of the one sign of a cut that a file without counts can show:
// it has no last line end. Short files are typed, and often end so.
func (c *Chunker) MayBeCut() bool { return c.unended && c.size >= 1024 }

// WarnIfUnended adds a note if the text MayBeCut.
func (c *Chunker) WarnIfUnended(n *Notes) {
	if c.MayBeCut() {
		n.Add("the last line has no line end: check that the file is not cut off")
	}
}

// Parser is the state of one thread that parses rows.
type Parser interface {
	// Parse takes in all rows of s, forgetting the previous ones. It counts lines from 0.
	Parse(s *Scanner) error
	// Commit adds those rows to the result. Calls come one at a time, in the file's order.
	Commit(firstLine int) error
}

// Parse parses the rest of a text, which starts at the given line, on
// several threads. It returns the file's first fault, or the number of its last line.
//
// Each chunk is parsed as if a row began it. Where the one before turns out to
// end inside quotes, the two parts are joined and parsed again.
func Parse(c *Chunker, d Dialect, line int, threads budget.Threads, newParser func() Parser) (lastLine int, err error) {
	var (
		reading sync.Mutex
		turn    = make(chan struct{}) // closed once the latest chunk is committed
		failed  atomic.Bool
		open    []byte // the row in whose quotes the latest committed chunk ended
	)
	close(turn)
	commit := func(parser Parser, s *Scanner, chunk []byte, fault error) error {
		if len(open) > 0 {
			s.reset(append(open, chunk...), s.Last)
			fault = parser.Parse(s)
		}
		if at, ok := errors.AsType[*LineError](fault); ok {
			at.Line += line
			return at
		}
		fault = parser.Commit(line)
		open, line = slices.Clone(s.Text[s.Pos:]), line+s.NextLine
		return fault
	}
	step := func(parser Parser, s *Scanner, buffer []byte) []byte {
		reading.Lock()
		chunk, readErr := c.Next(buffer)
		last, before, mine := c.Done(), turn, make(chan struct{})
		turn = mine
		reading.Unlock()
		defer close(mine)
		s.reset(chunk, last)
		fault := parser.Parse(s)
		<-before
		if err == nil {
			if err = OnLine(line, readErr); err == nil {
				err = commit(parser, s, chunk, fault)
			}
			failed.Store(err != nil)
		}
		return chunk
	}
	const mostWorkers = 16 // reading and committing take turns, so more would only wait
	workers := min(threads.Count(), mostWorkers)
	if c.drained {
		workers = 1
	}
	threads.Each(workers, func(_, _ int) {
		parser, s := newParser(), &Scanner{Dialect: d}
		for buffer := []byte(nil); !s.Last && !failed.Load(); {
			buffer = step(parser, s, buffer)
		}
	})
	return line - 1, err
}

// lineCost returns the memory for each byte of a line, of which any sign may end a cell.
// Several such lines are held at once, and each may be twice as long when next checked.
func lineCost(line []byte) float64 {
	signs := 0
	for _, c := range line {
		if !StartsWord(c) {
			signs++
		}
	}
	return 16 + 1024*float64(signs)/float64(len(line)+1)
}
