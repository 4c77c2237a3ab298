package store

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"io"
	"os"
	"slices"
)

// Field is a named run of numbers in an item.
type Field struct {
	Name string `json:"name"`
	// Of holds the settings, beside those in the name of the series, that the values depend on.
	Of string `json:"of,omitempty"`
	// Method names what Version counts, for fields that must all be of one version. By default it is Name.
	Method  string `json:"method,omitempty"`
	Version int    `json:"version"`
	Width   int    `json:"width"`
}

// Layout says what each item of a record holds: a key, then the values of the fields.
type Layout struct {
	KeyWidth int     `json:"key_width,omitempty"` // 0 if items are known by their number
	Fields   []Field `json:"fields"`
	Blank    []Field `json:"blank,omitempty"` // were computed and have no value, so they take no room
}

// Width is the count of numbers in an item.
func (l *Layout) Width() int {
	width := l.KeyWidth
	for _, f := range l.Fields {
		width += f.Width
	}
	return width
}

// Record holds consecutive items of one series.
type Record struct {
	Series       string
	Layout       *Layout // one pointer for the records that share it
	First, Items int
	Values       []float64
}

// owner begins each log.
type owner struct {
	Command string  `json:"command"`
	Seed    *uint64 `json:"seed"`
}

// A log is a list of frames: the length of a body, the body, and a checksum of both.
// The first byte of a body is its kind.
const (
	ownerFrame  = 'O'
	layoutFrame = 'L'
	recordFrame = 'R'

	recordHead = 1 + 4*4 // the kind; the layout's number, first item, items, and length of the series' name
)

var little = binary.LittleEndian

func appendFrame(data []byte, body func([]byte) []byte) []byte {
	start := len(data)
	data = body(append(data, 0, 0, 0, 0))
	little.PutUint32(data[start:], uint32(len(data)-start-4))
	return little.AppendUint32(data, crc32.ChecksumIEEE(data[start:]))
}

func appendJSON[T owner | Layout](data []byte, kind byte, value T) []byte {
	text, _ := json.Marshal(value) // their fields always encode
	return appendFrame(data, func(data []byte) []byte { return append(append(data, kind), text...) })
}

func appendRecord(data []byte, layout int, r Record) []byte {
	return appendFrame(data, func(data []byte) []byte {
		data = append(data, recordFrame)
		for _, number := range [...]int{layout, r.First, r.Items, len(r.Series)} {
			data = little.AppendUint32(data, uint32(number))
		}
		return pack(append(data, r.Series...), r.Values, r.Layout.Width())
	})
}

// readFrames passes on each whole frame, without its checksum, until use returns
// false. The first headBytes of a frame give its size, and the checksum goes on from salt.
func readFrames(path string, salt uint32, headBytes int, size func(head []byte) int64, use func(frame []byte) bool) error {
	file, err := os.Open(path)
	if err != nil {
		return ignoreAbsence(err)
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	reader := bufio.NewReaderSize(file, 1<<16)
	var data []byte
	for left := info.Size(); left >= int64(headBytes); left -= int64(len(data)) {
		head, err := reader.Peek(headBytes)
		if err != nil {
			return err
		}
		end := size(head)
		if end+4 > left {
			break
		}
		data = slices.Grow(data[:0], int(end)+4)[:end+4]
		if _, err := io.ReadFull(reader, data); err != nil {
			return err
		}
		if crc32.Update(salt, crc32.IEEETable, data[:end]) != little.Uint32(data[end:]) || !use(data[:end]) {
			break
		}
	}
	return nil
}

// decoder reads the frames of one log.
type decoder struct {
	folder  *Manifest
	owned   bool // the log is of the folder's run
	layouts []*Layout
	record  Record
}

// decode passes on the record if the body holds one, and tells whether the log goes on.
func (d *decoder) decode(body []byte, use func(Record)) bool {
	switch {
	case len(body) == 0:
		return false
	case body[0] == ownerFrame:
		var o owner
		d.owned = json.Unmarshal(body[1:], &o) == nil && o.Command == d.folder.Command && (o.Seed == nil || sameSeed(o.Seed, d.folder.Seed))
		return d.owned
	case body[0] == layoutFrame && d.owned:
		l := new(Layout)
		d.layouts = append(d.layouts, l)
		return json.Unmarshal(body[1:], l) == nil && l.KeyWidth >= 0 && !slices.ContainsFunc(l.Fields, func(f Field) bool { return f.Width < 0 })
	case body[0] != recordFrame || len(body) < recordHead:
		return false
	}
	number := func(i int) int { return int(little.Uint32(body[1+4*i:])) }
	r, rest := &d.record, body[recordHead:]
	if number(0) >= len(d.layouts) || number(3) > len(rest) {
		return false
	}
	r.Layout, r.First, r.Items = d.layouts[number(0)], number(1), number(2)
	r.Series = string(rest[:number(3)])
	var whole bool
	if r.Values, whole = unpack(r.Values, rest[number(3):], r.Items, r.Layout.Width()); !whole {
		return false
	}
	use(*r)
	return true
}
