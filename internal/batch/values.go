package batch

import (
	"iter"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/budget"
)

// shape places a list of fields in an item's row of values.
type shape struct {
	fields  []Field
	offsets []int // where each field begins, and then the row's width
}

func newShape(fields []Field) *shape {
	s := &shape{fields, make([]int, len(fields)+1)}
	for k, f := range fields {
		s.offsets[k+1] = s.offsets[k] + f.Width
	}
	return s
}

func (s *shape) width() int { return s.offsets[len(s.fields)] }

// of returns the part of a row that is field k.
func (s *shape) of(row []float64, k int) []float64 {
	return row[s.offsets[k]:s.offsets[k+1]:s.offsets[k+1]]
}

// find returns the place of the named field, or −1.
func (s *shape) find(name string) int {
	for k := range s.fields {
		if s.fields[k].Name == name {
			return k
		}
	}
	return -1
}

func blank(values []float64) {
	for i := range values {
		values[i] = math.NaN()
	}
}

// Values holds the results of one series. The zero value has no fields.
type Values struct {
	shape *shape
	rows  []float64
}

func (v Values) row(item int) []float64 { return v.rows[item*v.shape.width():][:v.shape.width()] }

// Has tells whether the series has the field.
func (v Values) Has(name string) bool { return v.shape != nil && v.shape.find(name) >= 0 }

// Field returns the named field of all items. If there is none, reading from it panics.
func (v Values) Field(name string) Column {
	if v.shape != nil {
		if k := v.shape.find(name); k >= 0 {
			return Column{v.rows, v.shape.width(), v.shape.offsets[k], v.shape.fields[k].Width}
		}
	}
	return Column{}
}

// Column is one field of all items of a series. What no worker supplied is NaN.
type Column struct {
	rows                  []float64
	stride, offset, width int
}

// At returns the first number of an item's field.
func (c Column) At(item int) float64 { return c.rows[item*c.stride+c.offset] }

// Of returns all numbers of an item's field.
func (c Column) Of(item int) []float64 { return c.rows[item*c.stride+c.offset:][:c.width] }

// state is what has become of one field of the item in hand.
type state = byte

const (
	missing state = iota
	held          // saved before
	supplied
)

// Item is the work in a worker's hand. It holds only during the call.
type Item struct {
	Series, Number int // places in the study's list, and in the series
	Threads        budget.Threads

	shape  *shape
	states []state
	row    []float64
	next   int // the field after the last one named, which is most often the next
}

// wanted returns the place of the named field if the item lacked it, and else −1.
func (it *Item) wanted(name string) int {
	k := it.next
	if k >= len(it.shape.fields) || it.shape.fields[k].Name != name {
		k = it.shape.find(name)
	}
	if it.next = k + 1; k < 0 || it.states[k] == held {
		return -1
	}
	return k
}

// Wants tells whether any of the named fields is one of the series that the item lacked.
func (it *Item) Wants(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return it.wanted(name) >= 0 })
}

// Wanted yields the fields that the item lacked.
func (it *Item) Wanted() iter.Seq[Field] {
	return func(yield func(Field) bool) {
		for k, f := range it.shape.fields {
			if it.states[k] != held && !yield(f) {
				return
			}
		}
	}
}

// Field returns the numbers of a field, which begin as zeros, for the worker to fill. It is nil if the field is not wanted.
func (it *Item) Field(name string) []float64 {
	k := it.wanted(name)
	if k < 0 {
		return nil
	}
	it.states[k] = supplied
	return it.shape.of(it.row, k)
}

// Set supplies a field of one number, if it is wanted.
func (it *Item) Set(name string, value float64) {
	if k := it.wanted(name); k >= 0 {
		it.states[k], it.shape.of(it.row, k)[0] = supplied, value
	}
}
