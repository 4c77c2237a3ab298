package graphio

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

// chunker cuts a text into chunks of whole lines.
type chunker struct {
	text    io.Reader
	ahead   []byte // read, but not yet handed out
	drained bool
	size    int64 // bytes read
	unended bool  // the last line has no line end
}

// done tells whether the last chunk has been handed out.
func (c *chunker) done() bool { return c.drained && len(c.ahead) == 0 }

// unread puts text back, to start the next chunk.
func (c *chunker) unread(text []byte) { c.ahead = slices.Concat(text, c.ahead) }

// next returns a chunk in the memory of buffer. It ends with a line end, or is empty at the end.
func (c *chunker) next(buffer []byte) ([]byte, error) {
	buffer = append(buffer[:0], c.ahead...)
	c.ahead = c.ahead[:0]
	for room := chunkSize; !c.drained; room = len(buffer) {
		had := len(buffer)
		buffer = slices.Grow(buffer, room)
		filled, err := fill(c.text, buffer[:had:had+room])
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
		const cellCost = 64 // a cell may be two bytes long, and the line twice as long when next checked
		if err := checkLength("line", len(buffer), cellCost); err != nil {
			c.drained = true
			return nil, err
		}
	}
	if len(buffer) > 0 && !isLineEnd(buffer[len(buffer)-1]) {
		buffer, c.unended = append(buffer, '\n'), true
	}
	return buffer, nil
}

// mayBeCut tells of the one sign of a cut that a file without counts can show:
// it has no last line end. Short files are typed, and often end so.
func (c *chunker) mayBeCut() bool { return c.unended && c.size >= 1024 }

func (c *chunker) warnIfUnended(n *notes) {
	if c.mayBeCut() {
		n.add("the last line has no line end: check that the file is not cut off")
	}
}

// chunkParser is the state of one thread that parses rows.
type chunkParser interface {
	// parse takes in all rows of s, forgetting the previous ones. It counts lines from 0.
	parse(s *scanner) error
	// commit adds those rows to the result. Calls come one at a time, in the file's order.
	commit(firstLine int) error
}

// parseChunks parses the rest of a text, which starts at the given line, on
// several threads. It returns the file's first fault, or the number of its last line.
//
// Each chunk is parsed as if a row began it. Where the one before turns out to
// end inside quotes, the two parts are joined and parsed again.
func parseChunks(c *chunker, d dialect, line int, threads budget.Threads, newParser func() chunkParser) (lastLine int, err error) {
	var (
		reading sync.Mutex
		turn    = make(chan struct{}) // closed once the latest chunk is committed
		failed  atomic.Bool
		open    []byte // the row in whose quotes the latest committed chunk ended
	)
	close(turn)
	commit := func(parser chunkParser, s *scanner, chunk []byte, fault error) error {
		if len(open) > 0 {
			s.reset(append(open, chunk...), s.last)
			fault = parser.parse(s)
		}
		if at, ok := errors.AsType[*lineError](fault); ok {
			at.line += line
			return at
		}
		fault = parser.commit(line)
		open, line = slices.Clone(s.text[s.pos:]), line+s.nextLine
		return fault
	}
	step := func(parser chunkParser, s *scanner, buffer []byte) []byte {
		reading.Lock()
		chunk, readErr := c.next(buffer)
		last, before, mine := c.done(), turn, make(chan struct{})
		turn = mine
		reading.Unlock()
		defer close(mine)
		s.reset(chunk, last)
		fault := parser.parse(s)
		<-before
		if err == nil {
			if err = onLine(line, readErr); err == nil {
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
		parser, s := newParser(), &scanner{dialect: d}
		for buffer := []byte(nil); !s.last && !failed.Load(); {
			buffer = step(parser, s, buffer)
		}
	})
	return line - 1, err
}
