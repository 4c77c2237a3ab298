package text

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// JSON walks a document one value at a time, so that none of its lists is held whole.
type JSON struct {
	*json.Decoder
	source countingReader
}

// NewJSON returns a walker at the start of the document.
func NewJSON(r io.Reader) *JSON {
	j := &JSON{source: countingReader{Reader: r}}
	j.Decoder = json.NewDecoder(j)
	j.UseNumber()
	return j
}

// Read feeds the decoder, and keeps the value that it waits for within the limit.
func (j *JSON) Read(p []byte) (int, error) {
	if err := CheckLength("JSON value", int(j.source.count-j.InputOffset()), 96); err != nil {
		return 0, err
	}
	return j.source.Read(p[:min(len(p), chunkSize)])
}

// ErrShape tells of a list, an object or a plain value where another is needed.
var ErrShape = errors.New("the JSON has another shape")

// Each calls take for each item of the list or the object that opens next, with its key in an object.
// Take must read the item.
func (j *JSON) Each(opening json.Delim, take func(key string) error) error {
	token, err := j.Token()
	if err != nil || token != opening {
		return cmp.Or(err, ErrShape)
	}
	for j.More() {
		if opening == '{' {
			if token, err = j.Token(); err != nil {
				return err
			}
		}
		key, _ := token.(string)
		if err := take(key); err != nil {
			return err
		}
	}
	_, err = j.Token()
	return err
}

// Skip passes the next value.
func (j *JSON) Skip() error { return j.Decode(new(json.RawMessage)) }

// Finish words the fault that a walk ended with, if any; shape says what the document must hold.
func (j *JSON) Finish(err error, shape string) error {
	if err == nil {
		if _, err = j.Token(); err == io.EOF {
			return nil
		}
		err = cmp.Or(err, ErrShape)
	}
	_, malformed := errors.AsType[*json.SyntaxError](err)
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); mistyped || err == ErrShape {
		return errors.New("the JSON must hold " + shape)
	} else if malformed || err == io.EOF || err == io.ErrUnexpectedEOF {
		return fmt.Errorf("the JSON is malformed or cut off after byte %d: %w", j.InputOffset(), err)
	}
	return err
}

// Value is a JSON value as text: a string without its quotes, null as nothing, and any other as it is written.
type Value struct {
	Text     []byte
	IsString bool
}

// UnmarshalJSON takes a value.
func (v *Value) UnmarshalJSON(data []byte) error {
	switch v.Text, v.IsString = v.Text[:0], data[0] == '"'; {
	case v.IsString:
		var s string
		err := json.Unmarshal(data, &s)
		v.Text = append(v.Text, s...)
		return err
	case data[0] == '[' || data[0] == '{':
		compact := bytes.NewBuffer(v.Text)
		err := json.Compact(compact, data)
		v.Text = compact.Bytes()
		return err
	case string(data) != "null":
		v.Text = append(v.Text, data...)
	}
	return nil
}
