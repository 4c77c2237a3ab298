package format1

import (
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/store"
	"github.com/ergmsim/ergmsim/internal/sweep"
	"github.com/ergmsim/ergmsim/observable"
)

// translation picks fields from an item of format 1.
type translation struct {
	width   int // of the old item
	layout  store.Layout
	places  []int           // in the old item, of each value of the fields
	counted map[int]float64 // how many times the value at such a place counts each thing, if not once
}

// add takes the old item's next values as fields of one width, which take turns value by value.
func (t *translation) add(fields ...batch.Field) {
	for k, f := range fields {
		for i := range f.Width {
			t.places = append(t.places, t.width+i*len(fields)+k)
		}
	}
	t.layout.Fields, t.width = append(t.layout.Fields, fields...), t.width+len(fields)*fields[0].Width
}

func (t *translation) addScalars(names string) { t.add(batch.Scalars(1, strings.Fields(names)...)...) }

func (t *translation) addBands() {
	t.add(batch.Field{Name: "band_triangles", Version: 1, Width: 8}, batch.Field{Name: "band_wedges", Version: 1, Width: 8})
}

func theoryOf(m config.Model) (t translation) {
	t.addScalars("kappa C1 one_minus_C1 C2")
	const limits = "limit_kappa limit_C1 limit_one_minus_C1 limit_C2 paper_C1 paper_one_minus_C1 paper_C2"
	if m.MeanDegree == nil {
		t.addScalars(limits)
	} else {
		t.width += len(strings.Fields(limits)) // they were taken at μ(T), where μ(0) is right
	}
	if m.Nodes != nil {
		t.addScalars("expected_degree expected_edges expected_triangles expected_wedges expected_C1 expected_C1_deg2")
	}
	if energies := slices.Concat(m.Energy, m.EnergyFraction).Values(); len(energies) > 0 {
		of := sweep.PlacesName(m, observable.Energy)
		t.add(batch.Field{Name: "local_kappa", Of: of, Version: 1, Width: len(energies)}, batch.Field{Name: "c", Of: of, Version: 1, Width: len(energies)})
	}
	return t
}

func plainOf(c *config.Config, command string) (t translation) {
	t.addScalars("edges triangles wedges centres local_sum")
	for i, score := range c.Sampling.Scores {
		if i == 0 {
			t.add(sweep.ScoreField("communities", c.Sampling.Resolution, 1))
		}
		t.add(sweep.ScoreField(string(score), c.Sampling.Resolution, 1))
	}
	if command == "check" {
		t.addBands()
		t.add(batch.Field{Name: "degree_nodes by bin", Version: 1, Width: 32})
	}
	return t
}

func weighted() (t translation) {
	t.addBands()
	t.addScalars("triangles wedges edges")
	t.counted = map[int]float64{t.width - 3: 3, t.width - 1: 2} // a triangle from each corner, and an edge from each end
	t.width++                                                   // the pairs, which the batch's size fixes
	return t
}
