package sweep

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/formula"
	"github.com/ergmsim/ergmsim/internal/suggest"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/observable"
)

// Needs is a set of things that a column depends on.
type Needs uint8

// The things. A column without Work is known before anything is computed.
const (
	Nodes Needs = 1 << iota
	Energies
	Degrees
	MeanDegree
	Graphs
	Work
)

var axisNeeds = map[observable.Axis]Needs{observable.Energy: Energies, observable.Degree: Degrees}

// column is one that the results may have.
type column struct {
	name, label string
	needs       Needs
	owner       *observable.Observable // nil unless it is of a quantity's theory or samples
	theory      *observable.Column
	sampled     *sampled
	formula     *formula.Formula
	uses        []*column // of a formula, or the column whose error it is
	withheld    string    // why this sweep cannot have it, beside its needs
	// cells returns its cells, and reads no value until one is asked for.
	cells func(*results) table.Column
}

// The columns that a sweep has without being asked, where it can, in their order.
const (
	standardTheory = "gamma Tc mu T kappa C1 one_minus_C1 C2 energy energy_fraction local_kappa c degree degree_share degree_c degree_knn " +
		"limit_kappa limit_C1 limit_one_minus_C1 limit_C2 paper_C1 paper_one_minus_C1 paper_C2 " +
		"nodes mean_degree expected_degree expected_edges expected_triangles expected_wedges expected_C1 expected_C1_deg2 "
	standardSamples = "graphs sampled_kappa sampled_C1 sampled_C1_deg2 sampled_C2 sampled_edges sampled_triangles sampled_wedges " +
		"graph_C2_mean graph_C2_median sampled_degree_share sampled_degree_c sampled_degree_knn "
	standardOfEgos = "expected_one_minus_C1 sampled_one_minus_C1 expected_one_minus_C1_deg2 sampled_one_minus_C1_deg2 sampled_c "
)

// catalogue holds all the columns that a config can name, and those that it has.
type catalogue struct {
	has    Needs
	all    []*column
	byName map[string]*column
	chosen []*column
}

func (c *catalogue) add(columns ...*column) {
	for _, one := range columns {
		if c.byName[one.name] == nil {
			c.all, c.byName[one.name] = append(c.all, one), one
		}
	}
}

// lack returns why the sweep cannot have a column, or "".
func (c *catalogue) lack(one *column) string {
	for _, key := range []struct {
		needs Needs
		text  string
	}{
		{Nodes, "nodes"}, {Energies, "energy or energy_fraction"}, {Degrees, "degree"}, {MeanDegree, "mean_degree"}, {Graphs, "graphs, in [sampling]"},
	} {
		if one.needs&key.needs&^c.has != 0 {
			return "it needs the key " + key.text
		}
	}
	return one.withheld
}

// find returns the named column, or why the sweep has none.
func (c *catalogue) find(name string) (*column, error) {
	one := c.byName[name]
	if one == nil {
		var known []string
		for _, other := range c.all {
			known = append(known, other.name)
		}
		return nil, fmt.Errorf("unknown column %q; %s", name, suggest.Near(name, known))
	}
	if lack := c.lack(one); lack != "" {
		return nil, fmt.Errorf("this sweep has no column %q: %s", name, lack)
	}
	return one, nil
}

// choose adds a column to the results, after those that it uses and before its error.
func (c *catalogue) choose(one *column) {
	if slices.Contains(c.chosen, one) {
		return
	}
	for _, used := range one.uses {
		c.choose(used)
	}
	if slices.Contains(c.chosen, one) { // it is the error of one of those
		return
	}
	c.chosen = append(c.chosen, one)
	if stderr := c.byName[one.name+chart.ErrorSuffix]; stderr != nil {
		c.chosen = append(c.chosen, stderr)
	}
}

// require chooses the named columns, which the sweep must be able to have.
func (c *catalogue) require(names ...string) error {
	for _, name := range names {
		one, err := c.find(name)
		if err != nil {
			return err
		}
		c.choose(one)
	}
	return nil
}

// offer chooses those of the named columns that the sweep can have.
func (c *catalogue) offer(names string) {
	for name := range strings.FieldsSeq(names) {
		_ = c.require(name)
	}
}

// ask chooses the columns of a quantity that the sweep can have, and tells why if there is none.
func (c *catalogue) ask(o *observable.Observable) (err error) {
	names := []string{}
	for _, theory := range o.Columns() {
		names = append(names, theory.Name)
	}
	if o.Terms != nil {
		names = append(names, SampledPrefix+o.Name)
	}
	found := false
	for _, name := range slices.Backward(names) {
		_, err = c.find(name)
		found = found || err == nil
	}
	if c.offer(strings.Join(names, " ")); found {
		return nil
	}
	return err
}

// names lists the chosen columns that have the property.
func (c *catalogue) names(wanted func(*column) bool) []string {
	names := []string{}
	for _, one := range c.chosen {
		if wanted(one) {
			names = append(names, one.name)
		}
	}
	return names
}
