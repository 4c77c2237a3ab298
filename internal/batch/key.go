package batch

import (
	"cmp"
	"slices"
)

// AppendKey appends the values of an item on the axes.
func AppendKey(key []float64, axes [][]float64, item int) []float64 {
	start, rest := len(key), uint32(item)
	key = slices.Grow(key, len(axes))[:start+len(axes)]
	for a, axis := range slices.Backward(axes) {
		place := uint32(0)
		if size := uint32(len(axis)); size > 1 {
			rest, place = rest/size, rest%size
		}
		key[start+a] = axis[place]
	}
	return key
}

// axisIndex finds the places at which an axis has a value.
type axisIndex struct {
	values   []float64
	order    []int32 // the places, by rising value
	from, to int     // the part of order that was found last
}

func newAxisIndex(values []float64) axisIndex {
	order := make([]int32, len(values))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(values[a], values[b]) })
	return axisIndex{values: values, order: order}
}

func (x *axisIndex) places(value float64) []int32 {
	is := func(i int) bool { return i < len(x.order) && x.values[x.order[i]] == value }
	switch { // keys come in the order of a grid
	case x.from < x.to && is(x.from):
		return x.order[x.from:x.to]
	case is(x.to):
		x.from = x.to
	default:
		x.from, _ = slices.BinarySearchFunc(x.order, value, func(place int32, value float64) int { return cmp.Compare(x.values[place], value) })
	}
	for x.to = x.from; is(x.to); {
		x.to++
	}
	return x.order[x.from:x.to]
}

// appendItems appends the items that have the key, among those whose places on the earlier axes amount to prefix.
func appendItems(items []int, axes []axisIndex, key []float64, prefix int) []int {
	if len(axes) == 0 {
		return append(items, prefix)
	}
	for _, place := range axes[0].places(key[0]) {
		items = appendItems(items, axes[1:], key[1:], prefix*len(axes[0].values)+int(place))
	}
	return items
}
