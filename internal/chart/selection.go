package chart

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/table"
)

// freeAxis is an axis on which a plot shows several places.
type freeAxis struct {
	Axis
	offsets []int // of those places, in rows
}

// selection is the rows that a plot shows: those of a product of free axes that meet all conditions.
type selection struct {
	plot       config.Plot
	table      table.Table
	axes       []Axis
	readable   func(column string) bool
	origin     int        // the row where every free axis has offset 0
	free       []freeAxis // in the grid's order
	conditions []condition
	palette    *palette // of the whole figure, once it is drawn
}

// condition asks for a value in a column that is no axis.
type condition struct {
	table.Column
	value float64
}

// choose selects the plot's rows and checks them, as far as the readable columns tell.
func choose(plot config.Plot, t table.Table, axes []Axis, readable func(string) bool) (*selection, error) {
	s := &selection{plot: plot, table: t, axes: axes, readable: readable}
	stride := t.Rows
	for _, axis := range axes {
		stride /= axis.Size
		free := freeAxis{axis, make([]int, axis.Size)}
		for place := range free.offsets {
			free.offsets[place] = place * stride
		}
		if wanted, fixed := plot.Where[axis.Name]; fixed {
			offset, err := condition{s.column(axis.Name), wanted}.first(slices.Values(free.offsets))
			if err != nil {
				return nil, err
			}
			s.origin += offset
		} else if axis.Size > 1 && slices.ContainsFunc(plot.Columns(), axis.moves) {
			s.free = append(s.free, free)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(plot.Where)) {
		if slices.ContainsFunc(axes, func(a Axis) bool { return a.Name == name }) {
			continue
		}
		if !readable(name) {
			return s, nil
		}
		if err := s.restrict(condition{s.column(name), plot.Where[name]}); err != nil {
			return nil, err
		}
	}
	if plot.Z != "" {
		return s, s.checkHeatMap()
	}
	return s, s.checkLines()
}

// Same tells whether a value of the grid is the one that a user typed.
func Same(value, typed float64) bool { return value == typed || math.Abs(value/typed-1) < 1e-9 }

// first returns the first of the rows that meets the condition.
func (c condition) first(rows iter.Seq[int]) (int, error) {
	nearest := math.NaN()
	for row := range rows {
		value := c.Number(row)
		if Same(value, c.value) {
			return row, nil
		}
		if math.IsNaN(nearest) || math.Abs(value-c.value) < math.Abs(nearest-c.value) {
			nearest = value
		}
	}
	return 0, fmt.Errorf("where.%s = %v is not on the grid; the nearest value is %v", c.Name, c.value, nearest)
}

// restrict adds a condition, and drops the places on the free axes where no row meets it.
func (s *selection) restrict(c condition) error {
	if _, err := c.first(s.kept(s.free)); err != nil {
		return err
	}
	s.conditions = append(s.conditions, c)
	var free []freeAxis
	origin := s.origin
	for i, a := range s.free {
		a.offsets = slices.DeleteFunc(slices.Clone(a.offsets), func(offset int) bool {
			for row := range product(s.origin+offset, without(s.free, i)) {
				if s.keeps(row) {
					return false
				}
			}
			return true
		})
		if len(a.offsets) > 1 {
			free = append(free, a)
		} else {
			origin += a.offsets[0]
		}
	}
	s.origin, s.free = origin, free
	return nil
}

func (s *selection) column(name string) table.Column {
	column, _ := s.table.Column(name)
	return column
}

func (s *selection) keeps(row int) bool {
	return !slices.ContainsFunc(s.conditions, func(c condition) bool { return !Same(c.Number(row), c.value) })
}

// product yields the rows at each combination of places on the axes.
func product(origin int, axes []freeAxis) iter.Seq[int] {
	return func(yield func(int) bool) { walk(origin, axes, yield) }
}

func walk(origin int, axes []freeAxis, yield func(int) bool) bool {
	if len(axes) == 0 {
		return yield(origin)
	}
	return !slices.ContainsFunc(axes[0].offsets, func(offset int) bool { return !walk(origin+offset, axes[1:], yield) })
}

// kept yields the rows of the product that meet the conditions.
func (s *selection) kept(axes []freeAxis) iter.Seq[int] {
	return func(yield func(int) bool) {
		walk(s.origin, axes, func(row int) bool { return !s.keeps(row) || yield(row) })
	}
}

func (s *selection) rows() []int { return slices.Collect(s.kept(s.free)) }

// varies tells whether a column changes along free axis i, or may do so if it cannot be read yet.
func (s *selection) varies(name string, i int) bool {
	a, column := s.free[i], s.column(name)
	if !a.moves(name) || !s.readable(name) {
		return a.moves(name)
	}
	for row := range product(s.origin, without(s.free, i)) {
		first := column.Number(row + a.offsets[0])
		for _, offset := range a.offsets[1:] {
			if value := column.Number(row + offset); !Same(value, first) && cmp.Compare(value, first) != 0 {
				return true
			}
		}
	}
	return false
}

// split returns the axis along which a column runs, and the other free ones. A
// column that is no axis, such as kappa, runs along the longest on which it varies.
func (s *selection) split(name string) (along freeAxis, others []freeAxis) {
	along, others = freeAxis{offsets: []int{0}}, s.free
	owned := slices.ContainsFunc(s.axes, func(a Axis) bool { return a.owns(name) })
	for i, a := range s.free {
		if a.owns(name) || !owned && len(a.offsets) > len(along.offsets) && s.varies(name, i) {
			along, others = a, without(s.free, i)
		}
	}
	return along, others
}

// sorted returns offsets from a row by the rising values of a column, each value once.
func sorted(offsets []int, row int, column table.Column) []int {
	compare := func(i, j int) int { return cmp.Compare(column.Number(row+i), column.Number(row+j)) }
	if offsets = slices.Clone(offsets); !slices.IsSortedFunc(offsets, compare) {
		slices.SortStableFunc(offsets, compare)
	}
	return slices.CompactFunc(offsets, func(i, j int) bool { return compare(i, j) == 0 })
}

func without(axes []freeAxis, i int) []freeAxis { return slices.Delete(slices.Clone(axes), i, i+1) }

func names(axes []freeAxis) (list []string) {
	for _, a := range axes {
		list = append(list, a.Name)
	}
	return list
}
