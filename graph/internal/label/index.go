package label

import (
	"errors"
	"fmt"
	"hash/maphash"
	"unicode/utf8"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// key stands for a label. It is two hashes under seeds that each process draws
// anew, 96 bits in all: among 10⁸ labels, two share a key once in 10¹³ runs.
type key struct{ a, b, c uint32 }

var keySeeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

func keyOf(label []byte) key {
	h := maphash.Bytes(keySeeds[0], label)
	return key{uint32(h), uint32(h >> 32), uint32(maphash.Bytes(keySeeds[1], label))}
}

// Index numbers labels from 0, in the order that it meets them. A look-up
// reads one cache line, and none of the labels' text.
type Index struct {
	Labels List
	slots  []slot // open addressing; the count is a power of two
	warmed uint32 // keeps the loads of warm from being optimised away
}

type slot struct {
	key  key
	next uint32 // the label's number plus one; 0 in a free slot
}

// slot returns the slot that holds k, or the free one where k belongs.
func (x *Index) slot(k key) *slot {
	mask := uint32(len(x.slots) - 1)
	for i := k.a & mask; ; i = (i + 1) & mask {
		if s := &x.slots[i]; s.key == k || s.next == 0 {
			return s
		}
	}
}

// Find returns the number of a label.
func (x *Index) Find(label []byte) (id uint32, ok bool) {
	if len(x.slots) == 0 {
		return 0, false
	}
	next := x.slot(keyOf(label)).next
	return next - 1, next != 0
}

// add returns the number of a label, whose key is k, and whether it is new.
func (x *Index) add(k key, label []byte) (id uint32, isNew bool) {
	if 5*x.Labels.Count() >= 3*len(x.slots) {
		old := x.slots
		x.slots = graph.Resize[slot](nil, max(2*len(old), 64))
		for _, s := range old {
			if s.next != 0 {
				*x.slot(s.key) = s
			}
		}
	}
	s := x.slot(k)
	if isNew = s.next == 0; isNew {
		x.Labels.Add(label)
		*s = slot{k, uint32(x.Labels.Count())}
	}
	return s.next - 1, isNew
}

// Bytes returns the memory that x may take as it next grows.
func (x *Index) Bytes() int { return 3*16*len(x.slots) + x.Labels.PeakBytes() }

// Mention is a label on a line of a file.
type Mention struct {
	key   key
	ID    uint32 // set by addAll
	Line  int
	label []byte
}

// WithMention appends a mention field by field, which is faster than copying one in.
func WithMention(mentions []Mention, label []byte, line int) []Mention {
	mentions = append(text.Doubled(mentions), Mention{})
	m := &mentions[len(mentions)-1]
	m.key, m.Line, m.label = keyOf(label), line, label
	return mentions
}

// AddAll numbers the labels of all mentions. It checks each new label, and then tells met of it.
func (x *Index) AddAll(mentions []Mention, firstLine int, met func(m *Mention)) error {
	const together = 64
	for i := range mentions {
		if i%together == 0 {
			x.warm(mentions[i:min(i+together, len(mentions))])
		}
		m, isNew := &mentions[i], false
		if m.ID, isNew = x.add(m.key, m.label); isNew {
			m.Line += firstLine
			if err := Check(m.label); err != nil {
				return text.OnLine(m.Line, err)
			}
			met(m)
		}
	}
	return nil
}

// warm loads the slots of some mentions, so that their cache misses overlap.
func (x *Index) warm(mentions []Mention) {
	if len(x.slots) == 0 {
		return
	}
	sum, mask := x.warmed, uint32(len(x.slots)-1)
	for i := range mentions {
		sum += x.slots[mentions[i].key.a&mask].next
	}
	x.warmed = sum
}

// Check refuses a label that is not text, or not text that every format can hold.
func Check(label []byte) error {
	switch {
	case len(label) == 0:
		return errors.New("a label is empty")
	case len(label) > MaxBytes:
		return fmt.Errorf("the label %s is longer than the limit of %d KiB", text.Show(label), MaxBytes>>10)
	case !utf8.Valid(label):
		return fmt.Errorf("the label %s is not UTF-8; name the file's encoding, as in %s", text.Show(label), text.Option("Encoding", "windows-1252"))
	}
	for i, c := range label {
		if c < ' ' && c != '\t' && !text.IsLineEnd(c) || c == 0xef && label[i+1] == 0xbf && label[i+2] >= 0xbe {
			return fmt.Errorf("the label %s holds a control character; take it out", text.Show(label))
		}
	}
	return nil
}

// CheckOneMore is Check for one more label, beside others that take the given bytes.
func CheckOneMore(label []byte, held int) error {
	if err := Check(label); err != nil {
		return err
	}
	return budget.CheckMemory("keeping so many names", float64(held))
}

// Add returns the number of a label, and checks it if it is new.
func (x *Index) Add(label []byte) (id uint32, err error) {
	id, isNew := x.add(keyOf(label), label)
	if isNew {
		err = CheckOneMore(label, x.Bytes())
	}
	return id, err
}

// AddNew is Add for a label that must not have come before.
func (x *Index) AddNew(label []byte) error {
	before := x.Labels.Count()
	id, err := x.Add(label)
	if int(id) < before {
		return fmt.Errorf("the label %s comes twice, and each node needs its own", text.Show(label))
	}
	return err
}
