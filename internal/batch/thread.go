package batch

import (
	"bytes"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/internal/store"
)

// thread computes tasks, and gathers like items into records.
type thread struct {
	run    *Run
	log    *store.Log // nil if nothing is saved
	worker Worker
	item   Item

	scratch []float64 // the row of a run that holds no values
	record  store.Record
	states  []state // of the record's items
	layouts map[layoutKey]*store.Layout
}

type layoutKey struct {
	shape    *shape
	keyWidth int
	states   string
}

func (t *thread) compute(job task) error {
	r, it := t.run, &t.item
	it.Series, it.shape = job.series, r.shapes[job.series]
	it.states = graph.Resize(it.states, len(it.shape.fields))
	for number := job.first; number < job.first+job.items; number++ {
		if r.done(task{job.series, number, 1}) {
			continue
		}
		if it.Number, it.next = number, 0; r.values != nil {
			it.row = r.values[job.series].row(number)
		} else {
			t.scratch = graph.Resize(t.scratch, it.shape.width())
			it.row = t.scratch
		}
		it.reset(r.saved[job.series])
		if err := t.worker(it); err != nil {
			return err
		}
		for k, s := range it.states {
			if s == missing {
				blank(it.shape.of(it.row, k))
			}
		}
		if err := t.gather(); err != nil {
			return err
		}
	}
	return t.flush()
}

// reset marks what the item lacks, and sets that to zero.
func (it *Item) reset(saved inventory) {
	if clear(it.states); saved == nil {
		clear(it.row)
		return
	}
	for k := range it.states {
		if saved.has(it.Number*len(it.states) + k) {
			it.states[k] = held
		} else {
			clear(it.shape.of(it.row, k))
		}
	}
}

// gather adds the item in hand to the record, after saving a record that it cannot join.
func (t *thread) gather() error {
	if t.log == nil {
		return nil
	}
	it, record, series := &t.item, &t.record, &t.run.series[t.item.Series]
	if record.Items == 0 || it.Number != record.First+record.Items || !bytes.Equal(it.states, t.states) {
		if err := t.flush(); err != nil {
			return err
		}
		t.states = append(t.states[:0], it.states...)
		record.Series, record.Layout, record.First = series.Name, t.layout(len(series.Axes)), it.Number
	}
	record.Items++
	record.Values = AppendKey(record.Values, series.Axes, it.Number)
	if len(record.Layout.Fields) == len(it.states) {
		record.Values = append(record.Values, it.row...)
		return nil
	}
	for k, s := range it.states {
		if s == supplied {
			record.Values = append(record.Values, it.shape.of(it.row, k)...)
		}
	}
	return nil
}

func (t *thread) layout(keyWidth int) *store.Layout {
	key := layoutKey{t.item.shape, keyWidth, string(t.states)}
	if t.layouts[key] == nil {
		layout := &store.Layout{KeyWidth: keyWidth}
		for k, f := range key.shape.fields {
			switch t.states[k] {
			case supplied:
				layout.Fields = append(layout.Fields, f)
			case missing:
				layout.Blank = append(layout.Blank, f)
			}
		}
		t.layouts[key] = layout
	}
	return t.layouts[key]
}

func (t *thread) flush() error {
	if t.record.Items == 0 {
		return nil
	}
	record := t.record
	t.record = store.Record{Values: record.Values[:0]}
	return t.log.Append(record)
}
