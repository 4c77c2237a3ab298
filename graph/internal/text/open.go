// Package text turns a file into UTF-8, and that into rows of cells or into tags,
// within limits. It follows the dialect that it is given, and knows nothing of graphs' formats.
package text

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// PeekSize is how much of a file is looked at to tell its format.
const PeekSize = 64 << 10

// File is a text in UTF-8, unpacked and without a byte-order mark.
type File struct {
	io.Reader
	Start     []byte // holds until the first read
	Extension string // in lower case; of a packed file, that of what it holds
}

var (
	xmlEncoding = Lazily(`^<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)`)
	bzip2Start  = Lazily(`^BZh[1-9](1AY&SY|\x17rE8P)`)
	errWorkbook = errors.New("a workbook (xlsx or ods) is not read; save the sheet as CSV")
)

// Open returns the text that r holds, in the named encoding if it has no byte-order mark.
func Open(r io.Reader, name, encoding string) (*File, error) {
	f := &File{}
	err := f.peek(r)
	if err == nil {
		err = f.unpack(name)
	}
	if err == nil {
		err = f.decode(encoding)
	}
	switch {
	case err != nil:
		return nil, err
	case len(f.Start) < PeekSize && len(bytes.TrimSpace(f.Start)) == 0:
		return nil, errors.New("the file is empty")
	case bytes.IndexByte(f.Start, 0) >= 0:
		return nil, fmt.Errorf("this is not text (it holds binary data); unpack a tar, xz or zstd file, save an xls workbook as CSV, or give %s if it is UTF-16", Option("Encoding", "utf-16le"))
	}
	return f, nil
}

// peek makes r the text.
func (f *File) peek(r io.Reader) (err error) {
	buffered := bufio.NewReaderSize(r, PeekSize)
	f.Reader = buffered
	if f.Start, err = buffered.Peek(PeekSize); err == io.EOF {
		return nil
	}
	return err
}

func (f *File) unpack(name string) (err error) {
	u := &unpacker{packed: countingReader{Reader: f.Reader}}
	switch {
	case bytes.HasPrefix(f.Start, []byte("\x1f\x8b")):
		u.stream, err = gzip.NewReader(bufio.NewReaderSize(&u.packed, PeekSize))
	case bzip2Start().Match(f.Start):
		u.stream = bzip2.NewReader(&u.packed)
	case bytes.HasPrefix(f.Start, []byte("PK\x03\x04")):
		if u.stream, name, err = onlyFileIn(&u.packed); err != nil {
			return err
		}
	}
	f.Extension = filepath.Ext(strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(name), ".gz"), ".bz2"))
	if err != nil || u.stream == nil {
		return damaged(err)
	}
	return f.peek(u)
}

// onlyFileIn opens the one file of a zip archive, which is held in memory since its directory comes last.
func onlyFileIn(archive io.Reader) (content io.Reader, name string, err error) {
	packed, err := io.ReadAll(io.LimitReader(archive, int64(min(budget.MemoryLimit()/8, 1<<40))+1))
	if err = cmp.Or(err, budget.CheckMemory("so large a zip archive", 8*float64(len(packed)))); err != nil {
		return nil, "", err
	}
	directory, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, "", damaged(err)
	}
	var names []string
	files := slices.DeleteFunc(directory.File, func(f *zip.File) bool {
		return f.FileInfo().IsDir() || strings.HasPrefix(f.Name, "__MACOSX/") || strings.HasSuffix(f.Name, ".DS_Store")
	})
	for _, f := range files {
		names = append(names, f.Name)
	}
	if slices.Contains(names, "[Content_Types].xml") || slices.Contains(names, "mimetype") {
		return nil, "", errWorkbook
	} else if len(files) != 1 {
		return nil, "", fmt.Errorf("the zip archive holds %s (%s); unpack the one to read", Counted(len(files), "file"), ShowAll(names))
	}
	content, err = files[0].Open()
	return content, names[0], damaged(err)
}

func (f *File) decode(encoding string) error {
	if declared := xmlEncoding().FindSubmatch(f.Start); declared != nil && !bytes.HasPrefix(bytes.ToLower(declared[1]), []byte("utf")) {
		encoding = cmp.Or(encoding, string(declared[1]))
	}
	var decoder transform.Transformer = transform.Nop
	if encoding != "" {
		named, err := htmlindex.Get(encoding)
		if err != nil {
			return fmt.Errorf("the encoding %s is unknown; give %s a name such as windows-1252, shift_jis or utf-16le", Show(encoding), Option("Encoding", ""))
		}
		decoder = named.NewDecoder()
	} else if len(f.Start) == 0 || f.Start[0] < 0xef {
		return nil
	}
	return f.peek(transform.NewReader(f.Reader, unicode.BOMOverride(decoder)))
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

// unpacker reads a packed stream within the limit on its growth.
type unpacker struct {
	packed   countingReader
	stream   io.Reader
	unpacked int64
}

func (u *unpacker) Read(p []byte) (int, error) {
	n, err := u.stream.Read(p)
	if u.unpacked += int64(n); u.unpacked > max(freeUnpacked, maxGrowth*u.packed.count) {
		return 0, fmt.Errorf("the file unpacks to over %d times its size, which is the limit; unpack it first if it is sound", maxGrowth)
	}
	return n, damaged(err)
}

// damaged words a fault of unpacking.
func damaged(err error) error {
	if err == nil || err == io.EOF {
		return err
	}
	return fmt.Errorf("the packed file is cut off or damaged (%w); fetch or write it again", err)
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

// CountLines returns the number of line ends in text: LF, CR LF or CR.
func CountLines(text []byte) int {
	lines := bytes.Count(text, []byte("\n"))
	if returns := bytes.Count(text, []byte("\r")); returns > 0 {
		lines += returns - bytes.Count(text, []byte("\r\n"))
	}
	return lines
}
