package batch

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/ergmsim/ergmsim/internal/store"
)

// Source passes on saved records, at least all that may be of the reader's work.
type Source func(reader store.Writer, use func(store.Record)) error

func methodOf(f Field) string { return cmp.Or(f.Method, f.Name) }

// release is one version of a method.
type release struct {
	method  string
	version int
}

// Load finds what is saved, and returns notes for the user. All fields of a method
// are of one version: an older one if that alone covers them, and else the current one.
func (r *Run) Load(source Source) (notes []string, err error) {
	current := r.newLoader(nil)
	if err := source(r.writer(), current.take); err != nil {
		return nil, err
	}
	r.saved = current.saved
	kept, dropped := map[string]int{}, map[string]int{}
	for _, old := range slices.SortedFunc(maps.Keys(current.older), func(a, b release) int { return b.version - a.version }) {
		if _, settled := kept[old.method]; settled || r.covers(r.saved, old.method) {
			continue
		}
		trial := r.newLoader(map[string]int{old.method: old.version})
		trial.values = nil
		if err := source(r.writer(), trial.take); err != nil {
			return nil, err
		}
		if dropped[old.method] = old.version; r.covers(trial.saved, old.method) {
			kept[old.method] = old.version
		}
	}
	for _, method := range slices.Sorted(maps.Keys(dropped)) {
		outcome := "lack some of what is wanted, so all are computed by the current one"
		if _, ok := kept[method]; ok {
			outcome = "cover this run, so they are used as they are; a new folder would get the current one"
		}
		notes = append(notes, fmt.Sprintf("the values saved by version %d of the method for %s %s", dropped[method], method, outcome))
	}
	if len(kept) > 0 {
		final := r.newLoader(kept)
		r.saved, err = final.saved, source(r.writer(), final.take)
	}
	return notes, err
}

// covers tells whether every field of the method is saved, for all items of all shards.
func (r *Run) covers(saved []inventory, method string) bool {
	for i, s := range r.series {
		for k, f := range s.Fields {
			for item := 0; methodOf(f) == method && item < s.Items; item++ {
				if !saved[i].has(item*len(s.Fields) + k) {
					return false
				}
			}
		}
	}
	return true
}

// loader sorts records into a run's series.
type loader struct {
	*Run
	values   []Values       // nil to take stock only
	versions map[string]int // of the methods that are not wanted in their current one
	saved    []inventory
	older    map[release]bool // those met that are older than wanted

	named   map[string][]int
	indexes map[int][]axisIndex
	matches map[pairing][]match
	items   []int
}

type pairing struct {
	layout *store.Layout
	shape  *shape
}

// match says that the series' fields [from, to) begin at an offset in a record's item, or are blank if that is −1.
type match struct{ from, to, offset int }

func (r *Run) newLoader(versions map[string]int) *loader {
	return &loader{
		Run: r, values: r.values, versions: versions, saved: make([]inventory, len(r.series)),
		older: map[release]bool{}, indexes: map[int][]axisIndex{}, matches: map[pairing][]match{},
	}
}

func (l *loader) take(record store.Record) {
	if l.named == nil {
		l.named = make(map[string][]int, len(l.series))
		for i, s := range l.series {
			l.named[s.Name] = append(l.named[s.Name], i)
		}
	}
	width := record.Layout.Width()
	for _, i := range l.named[record.Series] {
		s := &l.series[i]
		if record.Layout.KeyWidth != len(s.Axes) {
			continue
		}
		matches := l.match(pairing{record.Layout, l.shapes[i]})
		if matches == nil {
			continue
		}
		if l.saved[i] == nil {
			l.saved[i] = make(inventory, s.Items*len(s.Fields)/64+1)
			for _, axis := range s.Axes {
				l.indexes[i] = append(l.indexes[i], newAxisIndex(axis))
			}
		}
		index := l.indexes[i]
		for n := range record.Items {
			row := record.Values[n*width:][:width]
			if index == nil {
				if record.First+n < s.Items {
					l.place(i, record.First+n, row, matches)
				}
				continue
			}
			l.items = appendItems(l.items[:0], index, row, 0)
			for _, item := range l.items {
				l.place(i, item, row, matches)
			}
		}
	}
}

func (l *loader) place(series, item int, row []float64, matches []match) {
	shape := l.shapes[series]
	for _, m := range matches {
		l.saved[series].add(item*len(shape.fields)+m.from, m.to-m.from)
		if l.values == nil {
			continue
		}
		if into := l.values[series].row(item)[shape.offsets[m.from]:shape.offsets[m.to]]; m.offset < 0 {
			blank(into)
		} else {
			copy(into, row[m.offset:])
		}
	}
}

// extend adds a match, as part of the last one if it follows that on both sides.
func (s *shape) extend(matches []match, m match) []match {
	if n := len(matches) - 1; n >= 0 && matches[n].to == m.from && m.offset == matches[n].offset+s.offsets[m.from]-s.offsets[matches[n].from] && matches[n].offset >= 0 {
		matches[n].to = m.to
		return matches
	}
	return append(matches, m)
}

func (l *loader) match(p pairing) []match {
	matches, known := l.matches[p]
	if known {
		return matches
	}
	try := func(saved Field, offset int) {
		k := p.shape.find(saved.Name)
		if k < 0 {
			return
		}
		wanted := p.shape.fields[k]
		if version, ok := l.versions[methodOf(wanted)]; ok {
			wanted.Version = version
		}
		switch {
		case saved.Of != wanted.Of || saved.Width != wanted.Width:
		case saved.Version == wanted.Version:
			matches = p.shape.extend(matches, match{k, k + 1, offset})
		case saved.Version < wanted.Version:
			l.older[release{methodOf(wanted), saved.Version}] = true
		}
	}
	offset := p.layout.KeyWidth
	for _, f := range p.layout.Fields {
		try(f, offset)
		offset += f.Width
	}
	for _, f := range p.layout.Blank {
		try(f, -1)
	}
	l.matches[p] = matches
	return matches
}
