package sweep

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/internal/chart"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/formula"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/plots"
)

// addFormulas makes a column of each formula, and chooses them all.
func (c *catalogue) addFormulas(formulas []config.Formula) error {
	r := resolver{c, map[string]*formula.Formula{}, map[string]int{}}
	for _, f := range formulas {
		if c.byName[f.Name] != nil {
			return fmt.Errorf("formulas.%s: that is the name of a built-in column; choose another", f.Name)
		}
		r.formulas[f.Name] = f.Formula
		c.add(&column{name: f.Name, label: plots.Literal(strings.ReplaceAll(f.Name, "_", " ")), formula: f.Formula, cells: func(r *results) table.Column {
			return table.Floats("", r.bind(f.Formula, nil, 0))
		}})
	}
	for _, f := range formulas {
		if err := r.resolve([]string{f.Name}); err != nil {
			return err
		}
	}
	for _, f := range formulas {
		c.addError(c.byName[f.Name])
	}
	for _, f := range formulas {
		c.choose(c.byName[f.Name])
	}
	return nil
}

// samples returns the sampled columns that a column rests on, once for each use.
func (c *column) samples() (all []*column) {
	if c.sampled != nil {
		return []*column{c}
	}
	for _, used := range c.uses {
		if c.formula != nil {
			all = append(all, used.samples()...)
		}
	}
	return all
}

// addError gives a formula of sampled values a standard error: the most that one error of its one
// sampled column changes it. Several come from the same graphs, so their errors do not say what the formula's is.
func (c *catalogue) addError(own *column) {
	samples := slices.Compact(own.samples())
	if samples == nil {
		return
	}
	c.add(&column{name: own.name + chart.ErrorSuffix, label: "error of " + own.label, needs: own.needs, uses: []*column{own}, cells: func(r *results) table.Column {
		if len(samples) > 1 || c.byName[samples[0].name+chart.ErrorSuffix] == nil {
			return table.Float("", math.NaN())
		}
		value, above, below := r.column(own).Float, r.bind(own.formula, samples[0], 1), r.bind(own.formula, samples[0], -1)
		return table.Floats("", func(row int) float64 { return max(math.Abs(above(row)-value(row)), math.Abs(below(row)-value(row))) })
	}})
}

type resolver struct {
	*catalogue
	formulas map[string]*formula.Formula
	sizes    map[string]int // of the resolved ones, with all that they use written out
}

// resolve finds the columns of the last formula of a chain in which each uses the next.
func (r resolver) resolve(chain []string) error {
	name := chain[len(chain)-1]
	f, own := r.formulas[name], r.byName[name]
	if f == nil || r.sizes[name] > 0 {
		return nil
	}
	if first := slices.Index(chain, name); first < len(chain)-1 {
		return fmt.Errorf("formulas.%s is circular: %s", name, strings.Join(chain[first:], " uses "))
	}
	size := f.Size
	for _, usedName := range f.Uses {
		if err := r.resolve(append(chain, usedName)); err != nil {
			return err
		}
		used, err := r.find(usedName)
		if err == nil && usedName == methodName {
			err = fmt.Errorf("the column %q holds no numbers", usedName)
		}
		if err != nil {
			return fmt.Errorf("formulas.%s: %w", name, err)
		}
		own.uses, own.needs, size = append(own.uses, used), own.needs|used.needs, size+r.sizes[usedName]
	}
	if r.sizes[name] = size; size > formula.MaxSize {
		return fmt.Errorf("formulas.%s is too large: with the formulas that it uses it has %d parts, and may have %d", name, size, formula.MaxSize)
	}
	return nil
}

// bind returns a formula's value in each row, with one sampled column, if any, moved by so many of its errors.
func (r *results) bind(f *formula.Formula, moved *column, errors float64) func(row int) float64 {
	return formula.Bind(f, func(name string) func(int) float64 {
		used := r.columns.byName[name]
		if used.formula != nil {
			return r.bind(used.formula, moved, errors)
		}
		value := r.column(used).Number
		if used != moved {
			return value
		}
		stderr := r.column(r.columns.byName[name+chart.ErrorSuffix]).Float
		return func(row int) float64 { return value(row) + errors*stderr(row) }
	})
}
