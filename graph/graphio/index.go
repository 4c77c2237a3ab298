package graphio

import (
	"errors"
	"fmt"
	"hash/maphash"
	"unicode/utf8"
)

// key stands for a label. It is two hashes under seeds that each process draws
// anew, 96 bits in all: among 10⁸ labels, two share a key once in 10¹³ runs.
type key struct{ a, b, c uint32 }

var keySeeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

func keyOf(label []byte) key {
	h := maphash.Bytes(keySeeds[0], label)
	return key{uint32(h), uint32(h >> 32), uint32(maphash.Bytes(keySeeds[1], label))}
}

// index numbers labels from 0, in the order that it meets them. A look-up
// reads one cache line, and none of the labels' text.
type index struct {
	labels texts
	slots  []slot // open addressing; the count is a power of two
	warmed uint32 // keeps the loads of warm from being optimised away
}

type slot struct {
	key  key
	next uint32 // the label's number plus one; 0 in a free slot
}

// slot returns the slot that holds k, or the free one where k belongs.
func (x *index) slot(k key) *slot {
	mask := uint32(len(x.slots) - 1)
	for i := k.a & mask; ; i = (i + 1) & mask {
		if s := &x.slots[i]; s.key == k || s.next == 0 {
			return s
		}
	}
}

func (x *index) find(label []byte) (id uint32, ok bool) {
	if len(x.slots) == 0 {
		return 0, false
	}
	next := x.slot(keyOf(label)).next
	return next - 1, next != 0
}

// add returns the number of a label, whose key is k, and whether it is new.
func (x *index) add(k key, label []byte) (id uint32, isNew bool) {
	if 5*x.labels.count() >= 3*len(x.slots) {
		old := x.slots
		x.slots = make([]slot, max(2*len(old), 64))
		for _, s := range old {
			if s.next != 0 {
				*x.slot(s.key) = s
			}
		}
	}
	s := x.slot(k)
	if isNew = s.next == 0; isNew {
		x.labels.add(label)
		*s = slot{k, uint32(x.labels.count())}
	}
	return s.next - 1, isNew
}

// bytes returns the memory that x may take as it next grows.
func (x *index) bytes() int { return 3*16*len(x.slots) + x.labels.peakBytes() }

// mention is a label on a line of a file.
type mention struct {
	key   key
	id    uint32 // set by addAll
	line  int
	label []byte
}

// withMention appends a mention field by field, which is faster than copying one in.
func withMention(mentions []mention, label []byte, line int) []mention {
	mentions = append(mentions, mention{})
	m := &mentions[len(mentions)-1]
	m.key, m.line, m.label = keyOf(label), line, label
	return mentions
}

// addAll numbers the labels of all mentions. It checks each new label, and then tells met of it.
func (x *index) addAll(mentions []mention, firstLine int, met func(m *mention)) error {
	const together = 64
	for i := range mentions {
		if i%together == 0 {
			x.warm(mentions[i:min(i+together, len(mentions))])
		}
		m, isNew := &mentions[i], false
		if m.id, isNew = x.add(m.key, m.label); isNew {
			m.line += firstLine
			if err := checkLabel(m.label); err != nil {
				return onLine(m.line, err)
			}
			met(m)
		}
	}
	return nil
}

// warm loads the slots of some mentions, so that their cache misses overlap.
func (x *index) warm(mentions []mention) {
	if len(x.slots) == 0 {
		return
	}
	sum, mask := x.warmed, uint32(len(x.slots)-1)
	for i := range mentions {
		sum += x.slots[mentions[i].key.a&mask].next
	}
	x.warmed = sum
}

// checkLabel refuses a label that is not text, or not text that every format can hold.
func checkLabel(label []byte) error {
	switch {
	case len(label) == 0:
		return errors.New("a label is empty")
	case len(label) > maxLabel:
		return fmt.Errorf("the label %s is longer than the limit of %d KiB", show(label), maxLabel>>10)
	case !utf8.Valid(label):
		return fmt.Errorf("the label %s is not UTF-8; name the file's encoding, as in --encoding windows-1252", show(label))
	}
	for i, c := range label {
		if c < ' ' && c != '\t' && !isLineEnd(c) || c == 0xef && label[i+1] == 0xbf && label[i+2] >= 0xbe {
			return fmt.Errorf("the label %s holds a control character; take it out", show(label))
		}
	}
	return nil
}

// addNew adds a label that must be sound and must not have come before.
func (x *index) addNew(label []byte) error {
	if err := checkName(label, x.bytes()); err != nil {
		return err
	}
	if _, isNew := x.add(keyOf(label), label); !isNew {
		return fmt.Errorf("the label %s comes twice, and each node needs its own", show(label))
	}
	return nil
}
