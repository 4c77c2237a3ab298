package graphio

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// peekSize is how much of a file is looked at to tell its format.
const peekSize = 64 << 10

var (
	xmlEncoding = lazily(`^<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)`)
	errEmpty    = errors.New("the file is empty")
)

// openText returns what r holds as UTF-8, unpacked and without a byte-order
// mark, and the start of that text, which holds until the first read.
func openText(r io.Reader, encoding string) (text io.Reader, start []byte, err error) {
	var buffered *bufio.Reader
	peek := func(r io.Reader) {
		buffered = bufio.NewReaderSize(r, peekSize)
		if start, err = buffered.Peek(peekSize); err == io.EOF {
			err = nil
		}
	}
	if peek(r); err == nil && bytes.HasPrefix(start, []byte("\x1f\x8b")) {
		peek(&unpacker{packed: countingReader{Reader: buffered}})
	}
	if err != nil {
		return nil, nil, err
	}
	if declared := xmlEncoding().FindSubmatch(start); declared != nil && !bytes.HasPrefix(bytes.ToLower(declared[1]), []byte("utf")) {
		encoding = cmp.Or(encoding, string(declared[1]))
	}
	var decoder transform.Transformer = transform.Nop
	if encoding != "" {
		named, err := htmlindex.Get(encoding)
		if err != nil {
			return nil, nil, fmt.Errorf("the encoding %s is unknown; give --encoding a name such as windows-1252, shift_jis or utf-16le", show(encoding))
		}
		decoder = named.NewDecoder()
	}
	if encoding != "" || len(start) > 0 && start[0] >= 0xef {
		peek(transform.NewReader(buffered, unicode.BOMOverride(decoder)))
	}
	switch {
	case err != nil:
		return nil, nil, err
	case len(start) < peekSize && len(bytes.TrimSpace(start)) == 0:
		return nil, nil, errEmpty
	case bytes.IndexByte(start, 0) >= 0 || bytes.HasPrefix(start, []byte("BZh91AY")):
		return nil, nil, errors.New("this is not text (it holds binary data); unpack an archive other than gzip, save a spreadsheet as CSV, or give --encoding utf-16le if it is UTF-16")
	}
	return buffered, start, nil
}

type countingReader struct {
	io.Reader
	count int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.count += int64(n)
	return n, err
}

// unpacker reads a gzip stream within the limit on its growth.
type unpacker struct {
	packed   countingReader
	stream   *gzip.Reader
	unpacked int64
	err      error
}

func (u *unpacker) Read(p []byte) (n int, err error) {
	if u.stream == nil && u.err == nil {
		u.stream, u.err = gzip.NewReader(bufio.NewReaderSize(&u.packed, peekSize))
	}
	if u.err == nil {
		n, u.err = u.stream.Read(p)
	}
	switch u.unpacked += int64(n); {
	case u.unpacked > max(freeUnpacked, maxGrowth*u.packed.count):
		return 0, fmt.Errorf("the gzip stream unpacks to over %d times its size, which is the limit; unpack it first if it is sound", maxGrowth)
	case u.err == nil || u.err == io.EOF:
		return n, u.err
	case errors.Is(u.err, io.ErrUnexpectedEOF):
		return n, errors.New("the gzip stream is cut off; fetch or write the file again")
	}
	return n, fmt.Errorf("the gzip stream is damaged: %w", u.err)
}

// fill reads until buffer is full, and returns io.EOF if the text ends first.
func fill(r io.Reader, buffer []byte) ([]byte, error) {
	for len(buffer) < cap(buffer) {
		n, err := r.Read(buffer[len(buffer):cap(buffer)])
		if buffer = buffer[:len(buffer)+n]; err != nil {
			return buffer, err
		}
	}
	return buffer, nil
}

// countLines returns the number of line ends in text: LF, CR LF or CR.
func countLines(text []byte) int {
	lines := bytes.Count(text, []byte("\n"))
	if returns := bytes.Count(text, []byte("\r")); returns > 0 {
		lines += returns - bytes.Count(text, []byte("\r\n"))
	}
	return lines
}
